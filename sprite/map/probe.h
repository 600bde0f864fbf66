/* Asking what lies under a rectangle of the world. */
#ifndef SPRITE_MAP_PROBE_H
#define SPRITE_MAP_PROBE_H

#include "sprite/map/map.h"

struct fbk_probe {
    fbk_rect rect;  /* within FBK_FAR of 0 */
    unsigned flags; /* the cells that count */
    bool exact;     /* only a ramp's solid part counts, and only a one-way cell's top row */
    unsigned walls; /* the sides on which the map's walls count */
};

struct fbk_finding {
    bool found;
    unsigned flags;   /* of all that was found */
    fbk_spot nearest; /* to the middle */
};

struct fbk_finding fbk_map_probe(const fbk_map *map, struct fbk_probe probe);

#endif
