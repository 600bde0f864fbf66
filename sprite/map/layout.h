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
    fbk_cell cell;
};

struct fbk_cell_walk fbk_cell_walk(const fbk_map *map, const fbk_layer *layer, fbk_rect rect);

/* Skips empty cells. False at the end. */
bool fbk_cell_walk_next(struct fbk_cell_walk *walk);

#endif
