/* What a map works out from its objects: their collision shapes, their order of drawing, and paths. */
#include "sprite/map/outline.h"

#include <fbkit/math.h>

/* A tile object takes its tile's shapes, flipped, stretched and turned as its picture is. */
static int add_tile_shapes(fbk_map *map, struct fbk_object_state *own)
{
    const fbk_object *object = &own->object;
    const fbk_tile *tile = fbk_tile_of(map, object->cell);
    const fbk_point size = fbk_tile_size(map, tile);
    const bool mirrored = object->cell & FBK_CELL_FLIP_X, upside_down = object->cell & FBK_CELL_FLIP_Y;
    struct fbk_transform by = fbk_object_transform(object, (mirrored ? -1.0 : 1) * object->w / size.x,
                                                   (upside_down ? -1.0 : 1) * object->h / size.y);
    by.to.x -= by.xx * size.x * mirrored + by.xy * size.y * upside_down;
    by.to.y -= by.yx * size.x * mirrored + by.yy * size.y * upside_down;
    for (const struct fbk_outline *shape = fbk_tile_shapes(map, object->cell); shape; shape = shape->next)
        if (fbk_outline_add_copy(map, &own->outlines, shape, by) < 0) return fbk_failure();
    return 0;
}

static int shape_object(fbk_map *map, struct fbk_object_state *own)
{
    if (fbk_outline_add_object(map, &own->outlines, &own->object, 0) < 0) return fbk_failure();
    own->bounds = fbk_outline_bounds(own->outlines);
    if (!fbk_tile_shapes(map, own->object.cell)) return 0;
    own->outlines = NULL;
    return add_tile_shapes(map, own);
}

static int compare_depths(const void *first, const void *second)
{
    const struct fbk_object_state *a = *(struct fbk_object_state *const *)first,
                                  *b = *(struct fbk_object_state *const *)second;
    const int order = fbk_compare_depth(a, b->object.layer, b->bounds.y + b->bounds.h);
    return order ? order : a->number - b->number;
}

int fbk_map_finish_objects(fbk_map *map)
{
    struct fbk_map_state *state = fbk_map_state(map);
    if (map->object_count == 0) return 0;
    state->by_depth = fbk_map_alloc(map, (size_t)map->object_count, sizeof(struct fbk_object_state *));
    state->object_index = state->by_depth ? fbk_map_alloc(map, 1, sizeof *state->object_index) : NULL;
    if (!state->object_index) return fbk_failure();
    for (int i = 0; i < map->object_count; i++) {
        struct fbk_object_state *own = state->by_depth[i] = fbk_object_state(map->objects[i]);
        own->number = i;
        if (shape_object(map, own) < 0) return fbk_failure();
        state->has_flagged_objects |= own->object.flags != 0;
        if (own->object.shape == FBK_OBJECT_TILE) state->tallest_object = FBK_MAX(state->tallest_object, own->bounds.h);
    }
    qsort(state->by_depth, (size_t)map->object_count, sizeof(struct fbk_object_state *), compare_depths);
    int capacity = 1;
    while (capacity < map->object_count) capacity *= 2;
    if (fbk_index_reserve(state->object_index, capacity) < 0) return fbk_failure();
    for (int i = 0; i < map->object_count; i++)
        fbk_index_put(state->object_index, i + 1, fbk_outline_bounds(state->by_depth[i]->outlines), 0, 0, (uint64_t)i);
    return 0;
}

static fbk_path *trace(const fbk_object *object)
{
    fbk_path *path = fbk_path_new(NULL, 0);
    const struct fbk_transform by = fbk_object_transform(object, 1, 1);
    for (int i = 0; path && i < object->point_count + (object->shape == FBK_OBJECT_POLYGON); i++) {
        const fbk_point at = object->points[i % object->point_count];
        if (fbk_path_add(path, fbk_round((float)(by.xx * at.x + by.xy * at.y + by.to.x)),
                         fbk_round((float)(by.yx * at.x + by.yy * at.y + by.to.y))) == 0)
            continue;
        fbk_path_free(path);
        return NULL;
    }
    return path;
}

const fbk_path *fbk_map_path(fbk_map *map, const char *name)
{
    fbk_object *object = fbk_map_object(map, name);
    if (!object) return NULL;
    if (!object->point_count) return FBK_FAIL_NULL(EINVAL, "the object \"%s\" is not a polyline or a polygon", name);
    struct fbk_object_state *own = fbk_object_state(object);
    if (!own->path) own->path = trace(object);
    return own->path;
}
