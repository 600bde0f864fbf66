/* What the loaders of maps and sheets share. */
#ifndef SPRITE_LOAD_FILES_H
#define SPRITE_LOAD_FILES_H

#include "core/files/asset.h"
#include "core/text/lines.h"

#include <fbkit/image.h>
#include <fbkit/map.h>
#include <fbkit/surface.h>

struct fbk_picture;

/* The state of one load. It counts pixels, so that a file cannot use up memory by naming an image many times. */
struct fbk_loading {
    fbk_palette *palette;
    fbk_image_options image;
    int64_t pixels;
    fbk_surface *(*import)(struct fbk_loading *loading, const struct fbk_picture *picture); /* a tool's own, or NULL */
};

/* As fbk_asset_open_beside. A missing file with a full path, as from another machine, is tried beside `path` too. */
int fbk_open_named(const char *path, const char *name, struct fbk_asset *file);

/* What follows the last slash or backslash. */
const char *fbk_last_name(const char *name);

/* Decodes and closes an image file. `clear` is a colour to make transparent, as 0xffRRGGBB, or 0. */
fbk_surface *fbk_loading_image(struct fbk_loading *loading, struct fbk_asset *file, uint32_t clear);

/* Adds fbk_sprite_from_part to a sheet, if the part lies in the image. `path` is the file that asks for it. */
int fbk_loading_cut(struct fbk_loading *loading, const char *path, fbk_sheet *sheet, const char *name,
                    const fbk_surface *image, fbk_rect part, fbk_rect place);

/* The lines of a text file. Fails for what a pack has decoded. */
int fbk_asset_lines(struct fbk_lines *lines, const struct fbk_asset *file);

/* The formats. */
struct fbk_tree;

/* As fbk_tree_open. If it is a Tiled map, the data of each layer and chunk then has the decoded cells as its text. */
int fbk_tiled_open_tree(struct fbk_tree *tree, struct fbk_asset *file);

fbk_map *fbk_grid_read(const struct fbk_asset *file, const fbk_map_options *options);
fbk_map *fbk_tiled_read(struct fbk_tree *tree, fbk_palette *palette, const fbk_map_options *options);

#endif
