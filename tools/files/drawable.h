/* Images, sheets and maps, loaded as a game would load them, for `fbkit convert` and `fbkit view`. */
#ifndef TOOLS_FILES_DRAWABLE_H
#define TOOLS_FILES_DRAWABLE_H

#include "tools/files/identify.h"

#include <fbkit.h>

struct drawable {
    fbk_palette *palette;
    fbk_sheet *sheet; /* an image's frames, a sheet's sprites, or a plain map's tiles */
    fbk_map *map;
    fbk_font *font;
    fbk_rect bounds; /* of a map's layers, or of a sheet's sprites one below another */
};

/* What the command line adds. All may be NULL or 0. */
struct drawable_options {
    const char *palette; /* for a file that has only indices */
    const char *tiles;   /* for a plain map */
    fbk_point cell;
    fbk_image_options image; /* the size to fit */
    fbk_font_options font;
};

/* Reads the options of DRAWABLE_OPTIONS_HELP. Returns false after a complaint. */
bool read_drawable_options(int argc, char **argv, struct drawable_options *options);

/* Reads SIZE or SIZE:sharp. */
bool read_font_size(const char *text, fbk_font_options *options);

/* The file of --palette; else the PLT of the same name as `path`, or the only one beside it; else a ready-made spread.
 */
int load_index_colors(fbk_palette *palette, const char *path, const struct drawable_options *options);

/* In the file's own colours, and no larger than the options say. Release it in any case. */
struct fbk_picture;
int load_picture(const char *path, const fbk_image_options *options, struct fbk_picture *picture);

/* Release it in any case. */
int load_drawable(const char *path, enum file_kind kind, const struct drawable_options *options,
                  struct drawable *drawable);
void release_drawable(struct drawable *drawable);

#define DRAWABLE_OPTIONS_HELP                                                                        \
    "  --palette FILE   the colours of an SPF or DAT: by default a PLT beside it\n"                  \
    "  --tiles IMAGE    the tiles of a plain map of integers: by default a colour for each number\n" \
    "  --cell WxH       the size of those tiles: 16x16\n"                                            \
    "  --fit WxH        scale a larger image down to fit\n"                                          \
    "  --font SIZE      a font's size in pixels, such as 16, or 12:sharp for hard edges\n"

#endif
