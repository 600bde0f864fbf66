/* What a file is, for the commands that take any. */
#ifndef TOOLS_FILES_IDENTIFY_H
#define TOOLS_FILES_IDENTIFY_H

#include "core/files/asset.h"

enum file_kind {
    FILE_OTHER,
    FILE_IMAGE,
    FILE_SHEET, /* Aseprite's JSON, or a DAT list */
    FILE_MAP,
    FILE_MAP_PART, /* a tileset or a template */
    FILE_PALETTE,
    FILE_FONT,
    FILE_PATHS,
    FILE_SOUND,
    FILE_TUNE
};

/* By its signature, else by its extension, else by what can read it. A damaged file still has its kind. */
enum file_kind identify(const struct fbk_asset *file);

/* A path as the user typed it, in the form that loaders take as it stands. free() it. */
char *typed_path(const char *argument);

/* Returns the kind, or a negative errno. */
int identify_path(const char *path);

#endif
