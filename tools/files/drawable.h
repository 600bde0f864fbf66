/* Images, sheets and maps, loaded as a game would load them, for `fbkit convert` and `fbkit view`. */
#ifndef TOOLS_FILES_DRAWABLE_H
#define TOOLS_FILES_DRAWABLE_H

#include "tools/files/identify.h"

#include <fbkit.h>

struct drawable {
    fbk_palette *palette;
    fbk_sheet *sheet; /* an image's frames, a sheet's sprites, or a plain map's tiles */
    fbk_map *map;
    fbk_rect bounds; /* of a map's layers, or of a sheet's sprites one below another */
};

/* What the command line adds. All may be NULL or 0. */
struct drawable_options {
    const char *palette; /* for a file that has only indices */
    const char *tiles;   /* for a plain map */
    fbk_point cell;
};

/* Reads the options --palette, --tiles and --cell. Returns false after a complaint. */
bool read_drawable_options(int argc, char **argv, struct drawable_options *options);

/* The file of --palette; else the PLT of the same name as `path`, or the only one beside it; else a ready-made spread.
 */
int load_index_colors(fbk_palette *palette, const char *path, const struct drawable_options *options);

/* Release it in any case. */
int load_drawable(const char *path, enum file_kind kind, const struct drawable_options *options,
                  struct drawable *drawable);
void release_drawable(struct drawable *drawable);

#define DRAWABLE_OPTIONS_HELP                                                                        \
    "  --palette FILE   the colours of an SPF or DAT: by default a PLT beside it\n"                  \
    "  --tiles IMAGE    the tiles of a plain map of integers: by default a colour for each number\n" \
    "  --cell WxH       the size of those tiles: 16x16\n"

#endif
