/* A map's private state, and the calls with which loaders build one. */
#ifndef SPRITE_MAP_MAP_H
#define SPRITE_MAP_MAP_H

#include "core/made.h"
#include "sprite/blit/place.h"
#include "sprite/index/index.h"
#include "sprite/names.h"

#include <fbkit/map.h>
#include <fbkit/math.h>

enum { FBK_BLOCKING = FBK_SOLID | FBK_RAMP | FBK_BREAKABLE | FBK_MOVABLE };
enum { FBK_SLOPED = 128 }; /* a private flag: a collision shape with an edge that is not level or upright */

struct fbk_outline;

struct fbk_object_state {
    fbk_object object;
    fbk_layer *layer;
    int number;      /* in the file's order */
    fbk_rect bounds; /* of its own shape or picture; the bottom is its depth */
    const struct fbk_outline *outlines;
    fbk_path *path; /* made when it is first asked for */
};

struct fbk_map_state {
    fbk_map map;
    fbk_tile *tiles; /* by number; the first is all zero */
    size_t tile_capacity, layer_capacity, object_capacity;
    int overhang_left, overhang_right, overhang_up,
        overhang_down; /* the furthest that any tile reaches past its cell */
    struct fbk_map_allocation *allocations;
    struct fbk_names object_names;

    const struct fbk_outline **shapes; /* by tile number, relative to the top left of the tile's picture */
    size_t shape_count, shape_capacity;
    int shape_reach; /* the furthest that any may reach past its cell */
    int64_t outline_points;

    struct fbk_object_state **by_depth; /* by layer, and then from the back */
    struct fbk_index *object_index;     /* item i + 1 is by_depth[i]. NULL if there are no objects */
    bool has_flagged_objects;
    int tallest_object;

    struct fbk_router *router; /* one block, made for the first route */
};

/* NULL if the map is, or if the library did not make it. */
static inline struct fbk_map_state *fbk_map_state(const fbk_map *map)
{
    return FBK_MADE_BY(map, "fbk_map_new") ? map->self : NULL;
}

static inline const fbk_tile *fbk_tile_of(const fbk_map *map, fbk_cell cell)
{
    const fbk_cell number = cell & FBK_CELL_TILE;
    return &((const struct fbk_map_state *)map)->tiles[number <= (fbk_cell)map->tile_count ? number : 0];
}

static inline const struct fbk_outline *fbk_tile_shapes(const fbk_map *map, fbk_cell cell)
{
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    return (cell & FBK_CELL_TILE) < state->shape_count ? state->shapes[cell & FBK_CELL_TILE] : NULL;
}

/* The size at which it is drawn, before any flip. */
static inline fbk_point fbk_tile_size(const fbk_map *map, const fbk_tile *tile)
{
    return (fbk_point){ tile->width    ? tile->width
                        : tile->sprite ? tile->sprite->width
                                       : map->cell_width,
                        tile->height   ? tile->height
                        : tile->sprite ? tile->sprite->height
                                       : map->cell_height };
}

static inline struct fbk_object_state *fbk_object_state(fbk_object *object)
{
    return (struct fbk_object_state *)object;
}

/* The spot of an object has a layer with no cells, and the object's place in `by_depth` as its column. */
static inline struct fbk_object_state *fbk_spot_object(const fbk_map *map, fbk_spot spot)
{
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    const bool valid =
        spot.layer && !spot.layer->area.w && state->by_depth && spot.column >= 0 && spot.column < map->object_count;
    return valid ? state->by_depth[spot.column] : NULL;
}

/* The order of `by_depth`. */
static inline int fbk_compare_depth(const struct fbk_object_state *own, const fbk_layer *layer, int64_t depth)
{
    if (own->object.layer != layer) return (uintptr_t)own->object.layer < (uintptr_t)layer ? -1 : 1;
    return (own->bounds.y + own->bounds.h > depth) - (own->bounds.y + own->bounds.h < depth);
}

/* An empty rectangle adds nothing. */
static inline fbk_rect fbk_rect_union(fbk_rect a, fbk_rect b)
{
    if (a.w <= 0 || a.h <= 0) return b;
    if (b.w <= 0 || b.h <= 0) return a;
    const int left = FBK_MIN(a.x, b.x), top = FBK_MIN(a.y, b.y);
    return (fbk_rect){ left, top, fbk_clamp_coordinate(FBK_MAX((int64_t)a.x + a.w, (int64_t)b.x + b.w) - left),
                       fbk_clamp_coordinate(FBK_MAX((int64_t)a.y + a.h, (int64_t)b.y + b.h) - top) };
}

/* As FBK_FLIP_ bits. */
static inline unsigned fbk_cell_flip(fbk_cell cell)
{
    return cell >> 29;
}

static inline int fbk_divide_down(int value, int unit)
{
    return value / unit - (value % unit < 0);
}

static inline int fbk_wrap(int value, int length)
{
    const int rest = value % length;
    return rest < 0 ? rest + length : rest;
}

/* A layer's offset in whole pixels. */
static inline int fbk_layer_offset(float offset)
{
    const int64_t whole = fbk_floor_wide(offset);
    return (int)FBK_CLAMP(whole, -FBK_MAP_MAX_REACH, FBK_MAP_MAX_REACH);
}

/* Gives a style the flips, size and angle of a tile object. */
static inline void fbk_style_as_object(fbk_style *style, const fbk_object *object, const fbk_sprite *sprite)
{
    style->flip = fbk_cell_flip(object->cell);
    style->width = FBK_MAX(fbk_round(object->w), 1);
    style->height = FBK_MAX(fbk_round(object->h), 1);
    if (sprite && style->width == sprite->width && style->height == sprite->height) style->width = style->height = 0;
    style->angle = object->angle;
}

/* draw.c: draws only those of a layer's tiles and objects whose depth on the target is above `from` and at most `to`.
 */
void fbk_map_draw_depths(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                         uint64_t ticks, int from, int to);

/* Nothing deeper than this can show on the target. */
int fbk_map_last_depth(const fbk_surface *target, const fbk_map *map);

/*
 * For loaders. What these take or return lasts until the map is freed, and so may be pointed to by its tiles, layers,
 * objects and properties. Those that take something free it if they fail, and fail if given NULL.
 */
void *fbk_map_alloc(fbk_map *map, size_t count, size_t size);
const char *fbk_map_string(fbk_map *map, const char *text);
void *fbk_map_own(fbk_map *map, void *object, void (*release)(void *object));
fbk_sheet *fbk_map_own_sheet(fbk_map *map, fbk_sheet *sheet);

/* Copies the name. The other members are zero, or empty strings. */
fbk_object *fbk_map_add_object(fbk_map *map, fbk_layer *layer, const char *name);

/* Call this once all the objects are in place. */
int fbk_map_finish_objects(fbk_map *map);

/* Gives a tile its collision shapes. `bounds` holds them all. */
int fbk_map_set_shapes(fbk_map *map, int number, const struct fbk_outline *shapes, fbk_rect bounds);

/* In a list that fbk_map_add_properties made: the first property whose name does not sort before this one. */
int fbk_property_place(fbk_properties properties, const char *name);

/* Copies the texts and works out the number. It replaces a property of the same name. Never changes a shared list. */
int fbk_map_add_properties(fbk_map *map, fbk_properties *properties, const fbk_property *more, int count);

#endif
