/* Finding a game's files. Every loader reads through this, so that all of them look in the same places. */
#ifndef CORE_ASSET_H
#define CORE_ASSET_H

#include <fbkit/base.h>

struct fbk_asset {
    const uint8_t *data; /* mapped, so a long piece of music costs only the pages in use */
    size_t size;
    char *path; /* where it was found: for messages, and for the files that it names */
};

/*
 * A name that starts with /, ./ or ../ is taken as it stands. Any other is looked for beside the program, then in its
 * data folder (../share/PROGRAM), then in the current folder.
 */
int fbk_asset_open(const char *name, struct fbk_asset *asset);
void fbk_asset_close(struct fbk_asset *asset);

/* The program's own file name, and its folder. */
const char *fbk_program_name(void);
const char *fbk_program_folder(void);

#endif
