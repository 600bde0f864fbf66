/* Collision shapes: the polygons and lines that tiles, objects and cells that are not square come down to. */
#ifndef SPRITE_MAP_OUTLINE_H
#define SPRITE_MAP_OUTLINE_H

#include "sprite/map/map.h"

enum { FBK_SUBPIXELS = 16, FBK_MOST_SHAPE_POINTS = 28 };

struct fbk_outline {
    const struct fbk_outline *next; /* of the same tile or object */
    fbk_rect bounds;
    bool open;      /* a line, with no inside */
    unsigned flags; /* FBK_SLOPED and FBK_ONE_WAY */
    int count;
    const fbk_point *points; /* in subpixels, from the corner of the bounds */
};

struct fbk_vertex {
    double x, y;
};

/* Takes (x, y) to (xx * x + xy * y + to.x, yx * x + yy * y + to.y). */
struct fbk_transform {
    double xx, xy, yx, yy;
    struct fbk_vertex to;
};

/* The corners of a rectangle, or points round an ellipse or a capsule, from its top left. Returns how many. */
int fbk_shape_points(const fbk_object *object, struct fbk_vertex points[FBK_MOST_SHAPE_POINTS]);

/* Scales, turns by the object's angle, and moves to its position. */
struct fbk_transform fbk_object_transform(const fbk_object *object, double scale_x, double scale_y);

/* These add to the front of a list that the map owns. An object that has no area or length adds nothing. */
int fbk_outline_add_object(fbk_map *map, const struct fbk_outline **list, const fbk_object *object, unsigned flags);
int fbk_outline_add_copy(fbk_map *map, const struct fbk_outline **list, const struct fbk_outline *from,
                         struct fbk_transform transform);

/* Fills in an outline for a cell of a map that is not orthogonal. */
void fbk_outline_of_cell(const fbk_map *map, struct fbk_outline *outline, fbk_point points[6]);

fbk_rect fbk_outline_bounds(const struct fbk_outline *list);

/* For one outline, not its list. Touching is no overlap. */
bool fbk_outline_overlaps(const struct fbk_outline *outline, fbk_rect rect);

#endif
