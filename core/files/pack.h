/* Packs, as named and typed blobs. docs/packs.md gives the layout; each part decodes its own kinds. */
#ifndef CORE_FILES_PACK_H
#define CORE_FILES_PACK_H

#include "core/files/asset.h"
#include "core/files/respell.h"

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

/* These three give -ENOENT, with no message, if the name is not there. `most_bytes` is as in asset.h. */

/* Looks in the packs that the game has opened, newest first. */
int fbk_packs_find(const char *name, struct fbk_asset *asset, size_t most_bytes);

/* Looks in PROGRAM.pack, which opens by itself. */
int fbk_own_pack_find(const char *name, struct fbk_asset *asset, size_t most_bytes);

/* Looks in the pack that the asset `path` came from. */
int fbk_packs_find_with(const char *path, const char *name, struct fbk_asset *asset);

/* The name that an asset's path has within its pack, or NULL if it is not from one. */
const char *fbk_packs_name_of(const char *path, bool *is_own);

/* In place: slashes for backslashes, and no empty, "." or needless ".." parts. */
void fbk_normalise_name(char *name);

#endif
