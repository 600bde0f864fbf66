/* Building a map from Tiled's files. Where XML and JSON name a thing differently, both names are looked for. */
#ifndef SPRITE_LOAD_TILED_TILED_H
#define SPRITE_LOAD_TILED_TILED_H

#include "core/error.h"
#include "core/text/tree.h"
#include "sprite/load/files.h"
#include "sprite/map/map.h"

/* A map names tilesets and templates, and a template names a tileset. Nothing else is followed, so nothing loops. */
enum {
    FBK_TILED_MAX_FILES = 1024, /* of each kind */
    FBK_TILED_MAX_LAYERS = 1024,
    FBK_TILED_MAX_PROPERTIES = 1 << 22 /* in all, with those that are inherited */
};

struct fbk_tileset {
    char *path; /* normalised; NULL if it is in the map's own file */
    int first, end;
    fbk_point alignment; /* the point that places its objects, in halves of their size */
};

struct fbk_template {
    struct fbk_template *next;
    const char *name; /* as the map spells it */
    struct fbk_tree tree;
    int shift; /* from its tile numbers to the map's */
};

/* What a layer's picture needs once all images have their colours. */
struct fbk_shading {
    float tint[3], opacity;
    fbk_blend_mode mode;
};

struct fbk_tiled {
    struct fbk_loading loading;
    const char *path;
    fbk_map *map;
    struct fbk_tileset tilesets[FBK_TILED_MAX_FILES];
    int tileset_count, template_count;
    struct fbk_template *templates;
    struct fbk_shading shadings[FBK_TILED_MAX_LAYERS];
    int64_t cells, properties; /* so far */
};

/* Makes tiled->map, from a struct that is zero but for `loading`. A failure leaves it NULL. */
fbk_map *fbk_tiled_build(struct fbk_tiled *tiled, struct fbk_tree *tree, const fbk_map_options *options);

/* Puts the map's name before the last error. */
static inline int fbk_tiled_prefix_error(const struct fbk_tiled *tiled)
{
    return FBK_FAIL(-fbk_failure(), "%s: %s", tiled->path, fbk_error());
}

/* "#RRGGBB" or "#AARRGGBB" as 0xAARRGGBB; 0 if there is none. */
uint32_t fbk_tiled_color(fbk_node parent, const char *names);

/* Adds a node's properties to those that it inherits. A member of a class is "name.member". */
int fbk_tiled_properties(struct fbk_tiled *tiled, fbk_node owner, fbk_properties *properties);
int fbk_tiled_pairs(struct fbk_tiled *tiled, fbk_node pairs, fbk_properties *properties); /* the node is the list */

/* A property's number, by a name in small letters that matches with any case and with or without "_", "-" and " ". */
int fbk_tiled_setting(fbk_properties properties, const char *name);
bool fbk_tiled_has_setting(fbk_properties properties, const char *name);
unsigned fbk_tiled_flags(fbk_properties properties, const char *type);

/* The image of a tileset, tile or layer. */
fbk_surface *fbk_tiled_image(struct fbk_tiled *tiled, fbk_node owner);

/* Gives a tileset's tiles their numbers from `first`. With 0 it finds those that they have, or takes the next. */
int fbk_tiled_tileset(struct fbk_tiled *tiled, fbk_node reference, int first);

/* Fails, naming the layer, if no tileset has the cell's tile. */
int fbk_tiled_check_cell(const struct fbk_tiled *tiled, const fbk_layer *layer, fbk_cell cell);

/* The names of what makes an object other than a rectangle. */
#define FBK_TILED_SHAPES "capsule|ellipse|point|polygon|polyline|text"

/* Sets an object's shape, with its points or text. */
int fbk_tiled_shape(struct fbk_tiled *tiled, fbk_node node, fbk_object *object);

/* These take an object from an isometric map's axes to the world's. What has an area becomes a polygon. */
void fbk_tiled_project_position(const fbk_map *map, fbk_object *object);
int fbk_tiled_project_shape(fbk_map *map, fbk_object *object);

/* Reads the collision shapes of a tile that is already defined. */
int fbk_tiled_tile_shapes(struct fbk_tiled *tiled, fbk_node node, int number);

int fbk_tiled_objects(struct fbk_tiled *tiled, fbk_node group, fbk_layer *layer);

/* Gives the layers their tables for tints and opacity. */
int fbk_tiled_shade(struct fbk_tiled *tiled, uint32_t background);

#endif
