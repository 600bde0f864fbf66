/* Asking what lies under a rectangle of the world. */
#ifndef SPRITE_MAP_PROBE_H
#define SPRITE_MAP_PROBE_H

#include "sprite/map/outline.h"

struct fbk_probe {
    fbk_rect rect;     /* within FBK_FAR of 0 */
    unsigned flags;    /* the cells and objects that count */
    bool exact;        /* only a ramp's solid part counts, and only the top surface of what is one-way */
    unsigned walls;    /* the sides on which the map's walls count */
    fbk_spot *nearest; /* optional: gets the cell or object that is nearest to the middle, if one is found */
};

struct fbk_probe_result {
    int found;      /* how many cells, objects and walls; an object may count twice */
    unsigned flags; /* of all that was found, with FBK_SLOPED if any was a shape with a slope */
};

struct fbk_probe_result fbk_map_probe(const fbk_map *map, const struct fbk_probe *probe);

/* False if no object has flags, so that probes need not search for any. */
bool fbk_map_objects_may_stop(const fbk_map *map);

enum { FBK_PATCH_OBSTACLES = 24 };

/* A cell or an object, placed in the world. */
struct fbk_obstacle {
    fbk_spot spot;
    fbk_cell cell;                      /* its flips apply to the outlines */
    fbk_rect box;                       /* the cell's, or the picture's if the tile has outlines. Empty for an object */
    const struct fbk_outline *outlines; /* relative to the box; NULL if it fills that */
};

/* What can stop things in one part of the world, gathered once for a series of probes close together. */
struct fbk_patch {
    fbk_rect area;
    int count;      /* if more than fit, probes go to the map */
    unsigned flags; /* of all of them and their outlines */
    struct fbk_obstacle obstacles[FBK_PATCH_OBSTACLES];
    struct fbk_outline cell_outline;
    fbk_point cell_corners[6];
};

void fbk_patch_gather(struct fbk_patch *patch, const fbk_map *map, fbk_rect area);

/* As fbk_map_probe, for a rectangle within the patch's area and flags that can stop things. */
struct fbk_probe_result fbk_patch_probe(const struct fbk_patch *patch, const fbk_map *map,
                                        const struct fbk_probe *probe);

/* The line of pixels just outside one side of a box. */
static inline fbk_rect fbk_edge_beside(fbk_rect box, enum fbk_side side)
{
    if (side & (FBK_LEFT | FBK_RIGHT))
        return (fbk_rect){ side == FBK_LEFT ? box.x - 1 : box.x + box.w, box.y, 1, box.h };
    return (fbk_rect){ box.x, side == FBK_TOP ? box.y - 1 : box.y + box.h, box.w, 1 };
}

/* move.c: things outside the map that stop a body too. */
struct fbk_blockers {
    bool (*overlap)(struct fbk_blockers *blockers, fbk_rect rect);
};

/* As fbk_map_move. Either `map` or `blockers` may be NULL. */
fbk_contact fbk_body_move(fbk_body *body, const fbk_map *map, struct fbk_blockers *blockers);

#endif
