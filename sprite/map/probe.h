/* Asking what lies under a rectangle of the world. */
#ifndef SPRITE_MAP_PROBE_H
#define SPRITE_MAP_PROBE_H

#include "sprite/map/map.h"

struct fbk_probe {
    fbk_rect rect;     /* within FBK_FAR of 0 */
    unsigned flags;    /* the cells that count */
    bool exact;        /* only a ramp's solid part counts, and only a one-way cell's top row */
    unsigned walls;    /* the sides on which the map's walls count */
    fbk_spot *nearest; /* optional: gets the cell that is nearest to the middle, if one is found */
};

struct fbk_probe_result {
    bool found;
    unsigned flags; /* of all that was found */
};

struct fbk_probe_result fbk_map_probe(const fbk_map *map, const struct fbk_probe *probe);

enum { FBK_PATCH_CELLS = 24 };

struct fbk_placed_cell {
    fbk_spot spot;
    fbk_cell cell;
    fbk_point corner; /* in the world */
};

/* The cells in one part of the world that can stop things, for a series of probes close together. */
struct fbk_patch {
    fbk_rect area;
    int count; /* if more than fit, probes go to the map */
    struct fbk_placed_cell cells[FBK_PATCH_CELLS];
};

void fbk_patch_gather(struct fbk_patch *patch, const fbk_map *map, fbk_rect area);

/* As fbk_map_probe, for a rectangle within the patch's area and flags that can stop things. */
struct fbk_probe_result fbk_patch_probe(const struct fbk_patch *patch, const fbk_map *map,
                                        const struct fbk_probe *probe);

#endif
