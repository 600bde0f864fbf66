/* The formats of sheets. Each adds to a sheet that the caller frees after a failure. */
#ifndef SPRITE_LOAD_SHEETS_SHEETS_H
#define SPRITE_LOAD_SHEETS_SHEETS_H

#include "core/text/tree.h"
#include "fb/source.h"
#include "sprite/load/files.h"
#include "sprite/sheet.h"

static inline fbk_rect fbk_json_rect(fbk_node node, fbk_rect otherwise)
{
    return (fbk_rect){ fbk_node_int(node, "x", otherwise.x), fbk_node_int(node, "y", otherwise.y),
                       fbk_node_int(node, "w", otherwise.w), fbk_node_int(node, "h", otherwise.h) };
}

/* atlas.c: Aseprite's JSON, and XML atlases. */
int fbk_atlas_read(struct fbk_tree *tree, struct fbk_loading *loading, fbk_sheet *sheet);

/* tags.c: the tags and slices in an atlas's `meta`, or in Aseprite's own file, for a sheet that has the frames. */
int fbk_json_tags_read(fbk_node meta, const char *path, fbk_sheet *sheet);
int fbk_aseprite_tags_read(struct fbk_source source, fbk_sheet *sheet);

#endif
