/* The shapes of objects, and those that Tiled's collision editor gives to tiles. */
#include "core/text/number.h"
#include "sprite/load/tiled/tiled.h"
#include "sprite/map/outline.h"

static int nearest(double value)
{
    return fbk_clamp_coordinate(fbk_floor_wide(value + 0.5));
}

/* XML has "x,y x,y" in one attribute, and JSON an object for each point. */
static int add_points(struct fbk_tiled *tiled, fbk_node node, const char *kind, fbk_object *object)
{
    const char *text = fbk_node_text(fbk_node_child(node, kind), "points");
    const size_t most = *text ? strlen(text) / 4 + 1 : node.at->span;
    tiled->cells += 2 * (int64_t)most; /* one template's outline may be copied many times */
    if (tiled->cells > FBK_LAYER_MAX_CELLS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d cells and coordinates", tiled->path, FBK_LAYER_MAX_CELLS);
    fbk_point *points = fbk_map_alloc(tiled->map, most, sizeof *points);
    if (!points) return fbk_failure();
    object->points = points;
    if (!*text) {
        FBK_EACH_CHILD (point, node, kind)
            if (fbk_node_child(point, "x").at)
                points[object->point_count++] =
                    (fbk_point){ nearest(fbk_node_number(point, "x", 0)), nearest(fbk_node_number(point, "y", 0)) };
    }
    for (; *text; text += strspn(text, " ")) {
        const double x = fbk_read_number(&text);
        if (*text++ != ',' || (size_t)object->point_count == most)
            return FBK_FAIL(EINVAL, "%s is corrupt: the points of object %d are not pairs", tiled->path, object->id);
        points[object->point_count++] = (fbk_point){ nearest(x), nearest(fbk_read_number(&text)) };
    }
    return 0;
}

int fbk_tiled_shape(struct fbk_tiled *tiled, fbk_node node, fbk_object *object)
{
    if (!node.at) return 0;
    FBK_EACH_CHILD (shape, node, FBK_TILED_SHAPES) {
        const char *kind = fbk_node_name(shape);
        if (*kind == 't') {
            const fbk_node member = fbk_node_child(shape, "text");
            object->shape = FBK_OBJECT_TEXT;
            object->text = fbk_map_string(tiled->map, fbk_node_value(member.at ? member : shape));
            return object->text ? 0 : fbk_failure();
        }
        if (strncmp(kind, "poly", 4) == 0) {
            object->shape = kind[4] == 'g' ? FBK_OBJECT_POLYGON : FBK_OBJECT_POLYLINE;
            return add_points(tiled, node, kind, object);
        }
        if (strcmp(fbk_node_value(shape), "false") != 0)
            object->shape = *kind == 'c' ? FBK_OBJECT_CAPSULE : *kind == 'e' ? FBK_OBJECT_ELLIPSE : FBK_OBJECT_POINT;
    }
    return 0;
}

/* An isometric map's objects are given along its two axes, in units that make a cell as long as it is high. */
static struct fbk_vertex projected(const fbk_map *map, double x, double y)
{
    return (struct fbk_vertex){ (x - y) * map->cell_width / map->cell_height / 2, (x + y) / 2 };
}

void fbk_tiled_project_position(const fbk_map *map, fbk_object *object)
{
    const struct fbk_vertex at = projected(map, object->x, object->y);
    object->x = (float)(at.x + map->origin.x + map->cell_width / 2.0);
    object->y = (float)at.y;
}

int fbk_tiled_project_shape(fbk_map *map, fbk_object *object)
{
    if (object->shape == FBK_OBJECT_TEXT || (!object->points && (object->w == 0 || object->h == 0))) return 0;
    struct fbk_vertex corners[FBK_MOST_SHAPE_POINTS];
    const int count = object->points ? object->point_count : fbk_shape_points(object, corners);
    fbk_point *points = fbk_map_alloc(map, (size_t)count, sizeof *points);
    if (!points) return fbk_failure();
    for (int i = 0; i < count; i++) {
        const struct fbk_vertex at = object->points ? projected(map, object->points[i].x, object->points[i].y)
                                                    : projected(map, corners[i].x, corners[i].y);
        points[i] = (fbk_point){ nearest(at.x), nearest(at.y) };
    }
    if (!object->points) object->shape = FBK_OBJECT_POLYGON;
    object->points = points;
    object->point_count = count;
    return 0;
}

static int add_tile_shape(struct fbk_tiled *tiled, fbk_node node, const struct fbk_outline **list)
{
    fbk_object shape = { .id = fbk_node_int(node, "id", 0),
                         .x = (float)fbk_node_number(node, "x", 0),
                         .y = (float)fbk_node_number(node, "y", 0),
                         .w = (float)fbk_node_number(node, "width", 0),
                         .h = (float)fbk_node_number(node, "height", 0),
                         .angle = (float)fbk_node_number(node, "rotation", 0) };
    if (fbk_tiled_shape(tiled, node, &shape) < 0 || fbk_tiled_properties(tiled, node, &shape.properties) < 0)
        return fbk_failure();
    const unsigned flags = fbk_tiled_flags(shape.properties, fbk_node_text(node, "type|class"));
    return fbk_outline_add_object(tiled->map, list, &shape, flags) < 0 ? fbk_tiled_prefix_error(tiled) : 0;
}

int fbk_tiled_tile_shapes(struct fbk_tiled *tiled, fbk_node node, int number)
{
    const fbk_tile *tile = fbk_tile_of(tiled->map, (fbk_cell)number);
    const struct fbk_outline *list = NULL, *drawn = NULL;
    FBK_EACH_CHILD (shape, fbk_node_child(node, "objectgroup"), "object|objects")
        if (add_tile_shape(tiled, shape, &drawn) < 0) return fbk_failure();
    const fbk_point size = fbk_tile_size(tiled->map, tile);
    const struct fbk_transform stretch = { .xx = (double)size.x / tile->sprite->width,
                                           .yy = (double)size.y / tile->sprite->height };
    if (!tile->width) list = drawn, drawn = NULL;
    for (; drawn; drawn = drawn->next)
        if (fbk_outline_add_copy(tiled->map, &list, drawn, stretch) < 0) return fbk_tiled_prefix_error(tiled);
    return list ? fbk_map_set_shapes(tiled->map, number, list, fbk_outline_bounds(list)) : 0;
}
