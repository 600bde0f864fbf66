/* Finding a game's files. Every loader reads through this, so that all of them look in the same places. */
#ifndef CORE_FILES_ASSET_H
#define CORE_FILES_ASSET_H

#include <fbkit/base.h>

enum { FBK_MAX_ASSET_BYTES = 1 << 30 };

/* What a pack has made of a file. The numbers are stored. */
enum fbk_blob_kind { FBK_BLOB_FILE, FBK_BLOB_PICTURE, FBK_BLOB_SOUND, FBK_BLOB_TREE };

struct fbk_asset {
    const uint8_t *data; /* mapped, so a long piece of music costs only the pages in use */
    size_t size;
    char *path; /* where it was found: for messages, and for the files that it names */
    enum fbk_blob_kind kind;
    struct fbk_pack *pack; /* that holds it, if any */
};

/*
 * A name that starts with /, ./ or ../ is taken as it stands, and then looked for in the packs. Any other is looked for
 * in the packs, beside the program, in its data folder (../share/PROGRAM), then in the current folder. Where there is
 * no such file, backslashes count as slashes and any letter case will do, as under DOS and Windows.
 */
int fbk_asset_open(const char *name, struct fbk_asset *asset);

/* The same, but what a pack has decoded is refused unless it is of this kind. */
int fbk_asset_open_as(const char *name, enum fbk_blob_kind kind, struct fbk_asset *asset);

/* The same, but not in packs. */
int fbk_asset_open_loose(const char *name, struct fbk_asset *asset);

/* Opens a file that another file names, from the folder of that one's `path`. A name that starts with / stands alone.
 */
int fbk_asset_open_beside(const char *path, const char *name, struct fbk_asset *asset);
void fbk_asset_close(struct fbk_asset *asset);

/* For the packer: hears of each file that another one names. */
extern void (*fbk_asset_observer)(const char *path);

/* The program's own file name, and its folder. */
const char *fbk_program_name(void);
const char *fbk_program_folder(void);

#endif
