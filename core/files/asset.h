/*
 * Finding and reading a game's files. Every loader goes through this, so that all look in the same places:
 *
 * 1. the packs that the game has opened, newest first;
 * 2. loose files beside the program, in data/ there, and in ../share/PROGRAM;
 * 3. the program's own pack;
 * 4. the current folder.
 *
 * A name that starts with /, ./ or ../ is taken as it stands, and then looked for in the packs.
 */
#ifndef CORE_FILES_ASSET_H
#define CORE_FILES_ASSET_H

#include "core/files/loose.h"

#include <stdlib.h>
#include <string.h>

/* What a pack has made of a file. The numbers are stored. */
enum fbk_blob_kind { FBK_BLOB_FILE, FBK_BLOB_PICTURE, FBK_BLOB_SOUND, FBK_BLOB_TREE };

/* The bytes are a copy, not a mapping, so nothing that happens to the file can harm the program. */
struct fbk_asset {
    const uint8_t *data;
    size_t size;
    char *path; /* where it was found: for messages, and for the files that it names */
    enum fbk_blob_kind kind;
    uint8_t *owned;              /* `data`, unless that lies in a pack in the program's memory */
    struct fbk_loose_file large; /* still open if `data` is only the start of it: see `most_bytes` */
    bool lost;                   /* `large` has been overwritten, or could not be read */
};

/*
 * The state of one load call. A build may lack the library for a loose file, and then the program's pack stands in. So
 * a loader that needs a library tries each copy in turn:
 *
 *     struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_SOUND };
 *     while (!sound && fbk_asset_next(&search, &file)) {
 *         sound = decode(&file);
 *         fbk_asset_close(&file);
 *     }
 */
struct fbk_asset_search {
    const char *name;
    enum fbk_blob_kind kind; /* what a pack has decoded is refused unless it is of this kind */
    bool any_kind, may_be_empty;
    size_t most_bytes; /* to hold in memory. Default: all */
    int attempts;
};

/* False when there is nothing more to try. The error is then that of the search, or of the first decoding. */
bool fbk_asset_next(struct fbk_asset_search *search, struct fbk_asset *asset);

/* The first copy, whatever a pack has made of it. */
int fbk_asset_open(const char *name, struct fbk_asset *asset);

/* The same, but what a pack has decoded is refused. */
int fbk_asset_open_plain(const char *name, struct fbk_asset *asset);

/* Opens a file that another file names, from the folder of that one's `path`. A name that starts with / stands alone.
 */
int fbk_asset_open_beside(const char *path, const char *name, struct fbk_asset *asset);

/* Reads what `most_bytes` left out. */
int fbk_asset_read_rest(struct fbk_asset *asset);

/* Copies a part, whether it is held or not. False once the asset is lost. */
bool fbk_asset_read(struct fbk_asset *asset, size_t offset, void *to, size_t size);

static inline size_t fbk_asset_whole_size(const struct fbk_asset *asset)
{
    return asset->large.path ? asset->large.size : asset->size;
}

static inline void fbk_asset_close(struct fbk_asset *asset)
{
    fbk_loose_close(&asset->large);
    free(asset->owned);
    free(asset->path);
    memset(asset, 0, sizeof *asset);
}

/* For the packer: called with each file that another one names. */
extern void (*fbk_asset_observer)(const char *path);

#endif
