/* Packs, as named and typed blobs. docs/packs.md gives the layout; each part decodes its own kinds. */
#ifndef CORE_FILES_PACK_H
#define CORE_FILES_PACK_H

#include "core/files/asset.h"

#include <fbkit/pack.h>

#define FBK_PACK_SIGNATURE "FBKITPAK"
enum { FBK_PACK_VERSION = 1, FBK_PACK_ALIGNMENT = 16 };

/* Numbers have their low byte first, and offsets count from the start of the pack. */
struct fbk_pack_header {
    char signature[8];
    uint32_t version;
    uint32_t checksum; /* from the next member to the end of the names */
    uint32_t size, count, names_end;
};

/* These follow the header, in the order of fbk_compare_names. Then come the names, and the blobs. */
struct fbk_pack_entry {
    uint32_t name, kind, offset, size, checksum;
};

/* Looks in the open packs. Returns 1 if one has the name, 0 if none has, or an error. */
int fbk_packs_find(const char *name, struct fbk_asset *asset);

/* The same for a name that the file `path` gives, if that is in a pack. Then a missing one is an error. */
int fbk_packs_find_beside(const char *path, const char *name, struct fbk_asset *asset);

/* Each asset holds its pack open. */
void fbk_pack_release(fbk_pack *pack);

/* In place: slashes for backslashes, and no empty, "." or needless ".." parts. */
void fbk_normalise_name(char *name);

/* As strcasecmp, but the same in every locale. */
int fbk_compare_names(const char *first, const char *second);

#endif
