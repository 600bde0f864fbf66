/*
 * Where the cells of isometric, staggered and hexagonal maps are. All three lie like the dark squares of a chessboard:
 * on horizontal lines, at every second step along each. They differ in the distances, and in how cells are numbered.
 */
#ifndef SPRITE_MAP_LAYOUT_H
#define SPRITE_MAP_LAYOUT_H

#include "sprite/map/map.h"

/* The size of the box round a cell. Tiled rounds that of a staggered or hexagonal one down to even numbers. */
fbk_point fbk_cell_size(const fbk_map *map);

/* The box round all the cells of an area. */
fbk_rect fbk_area_bounds(const fbk_map *map, fbk_rect area);

/* The corners of a cell, from the top left of its box. Some coincide in a diamond. */
void fbk_cell_corners(const fbk_map *map, fbk_point corners[6]);

/* Goes through the cells of a layer whose boxes overlap a rectangle, from the top line down and from left to right. */
struct fbk_cell_walk {
    const fbk_map *map;
    const fbk_layer *layer;
    int first_step, last_step, last_line;
    int step, line;
    fbk_point place, corner; /* the current cell's column and row, and the top left of its box */
    fbk_point stride;        /* from a place to the next on its line */
    int spacing;             /* and from a corner to the next */
    fbk_cell cell;
};

struct fbk_cell_walk fbk_cell_walk(const fbk_map *map, const fbk_layer *layer, fbk_rect rect);

/* Goes to the first cell of the next line that has any. False at the end. */
bool fbk_cell_walk_down(struct fbk_cell_walk *walk);

/* Skips empty cells. False at the end. */
static inline bool fbk_cell_walk_next(struct fbk_cell_walk *walk)
{
    const fbk_rect area = walk->layer->area;
    for (;;) {
        if ((walk->step += 2) <= walk->last_step) {
            walk->place.x += walk->stride.x;
            walk->place.y += walk->stride.y;
            walk->corner.x += walk->spacing;
        } else if (!fbk_cell_walk_down(walk)) {
            return false;
        }
        if (!fbk_within(area, walk->place.x, walk->place.y)) continue;
        walk->cell = walk->layer->cells[(ptrdiff_t)(walk->place.y - area.y) * area.w + walk->place.x - area.x];
        if (walk->cell & FBK_CELL_TILE) return true;
    }
}

#endif
