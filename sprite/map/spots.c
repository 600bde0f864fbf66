/* Finding, breaking and pushing single cells and objects. */
#include "sprite/map/probe.h"

fbk_spot fbk_map_find(const fbk_map *map, fbk_rect rect, unsigned flags)
{
    const fbk_rect reach = { -3 * FBK_MAP_MAX_REACH, -3 * FBK_MAP_MAX_REACH, 6 * FBK_MAP_MAX_REACH,
                             6 * FBK_MAP_MAX_REACH };
    if (!fbk_map_state(map) || !fbk_clip_to(reach, rect.x, rect.y, rect.w, rect.h, &rect)) return (fbk_spot){ 0 };
    fbk_spot nearest = { 0 };
    fbk_map_probe(map, &(struct fbk_probe){ .rect = rect, .flags = flags, .nearest = &nearest });
    return nearest;
}

fbk_rect fbk_map_spot_rect(const fbk_map *map, fbk_spot spot)
{
    if (!fbk_map_state(map) || !spot.layer) return (fbk_rect){ 0 };
    if (fbk_spot_object(map, spot)) return fbk_spot_object(map, spot)->bounds;
    const fbk_rect box = fbk_map_cell_rect(map, spot.column, spot.row);
    return fbk_clamp_rect((int64_t)box.x + fbk_layer_offset(spot.layer->x),
                          (int64_t)box.y + fbk_layer_offset(spot.layer->y), box.w, box.h);
}

fbk_object *fbk_map_spot_object(const fbk_map *map, fbk_spot spot)
{
    struct fbk_object_state *own = fbk_map_state(map) ? fbk_spot_object(map, spot) : NULL;
    return own ? &own->object : NULL;
}

/* Reads the cell again, since it may have changed since the spot was found. */
static bool has_flag(const fbk_map *map, fbk_spot spot, unsigned flag)
{
    const fbk_cell cell = fbk_layer_cell(spot.layer, spot.column, spot.row);
    return fbk_map_state(map) && cell & FBK_CELL_TILE && (fbk_tile_of(map, cell)->flags | spot.layer->flags) & flag;
}

bool fbk_map_break(fbk_map *map, fbk_spot spot)
{
    fbk_object *object = fbk_map_spot_object(map, spot);
    if (object && spot.flags & FBK_BREAKABLE && !object->removed) return object->removed = true;
    if (!has_flag(map, spot, FBK_BREAKABLE)) return false;
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    return true;
}

bool fbk_map_push(fbk_map *map, fbk_spot spot, enum fbk_side towards)
{
    if (!has_flag(map, spot, FBK_MOVABLE)) return false;
    fbk_spot next = spot;
    next.column = fbk_clamp_coordinate(spot.column) + (towards == FBK_RIGHT) - (towards == FBK_LEFT);
    next.row = fbk_clamp_coordinate(spot.row) + (towards == FBK_BOTTOM) - (towards == FBK_TOP);
    fbk_rect box = fbk_map_spot_rect(map, next);
    /* The corners of any other cell's box belong to its neighbours. */
    if (map->orientation != FBK_ORTHOGONAL) box = (fbk_rect){ box.x + box.w / 2, box.y + box.h / 2, 1, 1 };
    const struct fbk_probe room = { .rect = box, .flags = FBK_BLOCKING | FBK_ONE_WAY, .walls = towards };
    if (fbk_layer_cell(next.layer, next.column, next.row) || fbk_map_probe(map, &room).found) return false;
    fbk_layer_set(next.layer, next.column, next.row, fbk_layer_cell(spot.layer, spot.column, spot.row));
    if (!fbk_layer_cell(next.layer, next.column, next.row)) return false; /* the layer ends there */
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    return true;
}
