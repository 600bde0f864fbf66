/* A map's private state, and the calls with which loaders build one. */
#ifndef SPRITE_MAP_MAP_H
#define SPRITE_MAP_MAP_H

#include "core/made.h"
#include "sprite/blit/place.h"
#include "sprite/names.h"

#include <fbkit/map.h>

enum { FBK_BLOCKING = FBK_SOLID | FBK_RAMP | FBK_BREAKABLE | FBK_MOVABLE };

struct fbk_map_state {
    fbk_map map;
    fbk_tile *tiles; /* by number; the first is all zero */
    size_t tile_capacity, layer_capacity, object_capacity;
    int overhang_left, overhang_right, overhang_up,
        overhang_down; /* the furthest that any tile reaches past its cell */
    struct fbk_map_allocation *allocations;
    struct fbk_names object_names;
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

/*
 * For loaders. What these take or return lasts until the map is freed, and so may be pointed to by its tiles, layers,
 * objects and properties. Those that take something free it if they fail, and fail if given NULL.
 */
void *fbk_map_alloc(fbk_map *map, size_t count, size_t size);
const char *fbk_map_string(fbk_map *map, const char *text);
void *fbk_map_own(fbk_map *map, void *object, void (*release)(void *object));
fbk_sheet *fbk_map_own_sheet(fbk_map *map, fbk_sheet *sheet);

/* Copies the name. The other members are zero, or empty strings. */
fbk_object *fbk_map_add_object(fbk_map *map, const fbk_layer *layer, const char *name);

/* In a list that fbk_map_add_properties made: the first property whose name does not sort before this one. */
int fbk_property_place(fbk_properties properties, const char *name);

/* Copies the texts and works out the number. It replaces a property of the same name. Never changes a shared list. */
int fbk_map_add_properties(fbk_map *map, fbk_properties *properties, const fbk_property *more, int count);

#endif
