#include "sprite/map/probe.h"

/* Whether a part of a cell, given from the cell's corner, has a solid pixel of its ramp. */
static bool meets_ramp(const fbk_map *map, const fbk_tile *tile, unsigned flip, fbk_rect part)
{
    int width = map->cell_width, height = map->cell_height;
    int left = tile->ramp_left, right = tile->ramp_right;
    if (flip & FBK_FLIP_X) part.x = width - part.x - part.w;
    if (flip & FBK_FLIP_Y) part.y = height - part.y - part.h;
    if (flip & FBK_FLIP_DIAGONAL) {
        part = (fbk_rect){ part.y, part.x, part.h, part.w };
        width = map->cell_height, height = map->cell_width;
    }
    if (left == 0 && right == 0) right = height;
    const int highest_at = right > left ? part.x + part.w : part.x;
    return left * width + (right - left) * highest_at > (height - part.y - part.h) * width;
}

static bool meets_cell(const fbk_map *map, fbk_cell cell, unsigned flags, fbk_rect part)
{
    if (flags & FBK_RAMP) return meets_ramp(map, fbk_tile_of(map, cell), fbk_cell_flip(cell), part);
    return !(flags & FBK_ONE_WAY) || part.y == 0;
}

/* A cell has one way of stopping things: a ramp or a one-way tile stays so in a layer that is solid. */
static bool counts(unsigned flags, const struct fbk_probe *probe)
{
    if (probe->exact && (flags & (FBK_ONE_WAY | FBK_RAMP)) == FBK_ONE_WAY) flags = FBK_ONE_WAY;
    return flags & probe->flags;
}

struct span {
    int first, last;
};

/* In a layer that wraps, cells more than one round from the middle only repeat nearer ones. */
static struct span cells_under(int from, int length, int size, int start, int count, bool wraps)
{
    const struct span span = { fbk_divide_down(from, size), fbk_divide_down(from + length - 1, size) };
    const int middle = span.first + (span.last - span.first) / 2;
    const int low = wraps ? middle - count - 1 : start, high = wraps ? middle + count + 1 : start + count - 1;
    return (struct span){ FBK_MAX(span.first, low), FBK_MIN(span.last, high) };
}

static void probe_layer(const fbk_map *map, fbk_layer *layer, const struct fbk_probe *probe,
                        struct fbk_finding *finding, int64_t *least)
{
    const int width = map->cell_width, height = map->cell_height;
    const fbk_rect area = layer->area;
    const fbk_rect rect = { probe->rect.x - fbk_layer_offset(layer->x), probe->rect.y - fbk_layer_offset(layer->y),
                            probe->rect.w, probe->rect.h };
    const struct span columns = cells_under(rect.x, rect.w, width, area.x, area.w, layer->wrap_x);
    const struct span rows = cells_under(rect.y, rect.h, height, area.y, area.h, layer->wrap_y);
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            const fbk_cell cell = fbk_layer_cell(layer, column, row);
            if (!(cell & FBK_CELL_TILE)) continue;
            const unsigned flags = fbk_tile_of(map, cell)->flags | layer->flags;
            const int64_t x = rect.x - (int64_t)column * width, y = rect.y - (int64_t)row * height;
            fbk_rect part;
            if (!counts(flags, probe) || !fbk_clip_to((fbk_rect){ 0, 0, width, height }, x, y, rect.w, rect.h, &part) ||
                (probe->exact && !meets_cell(map, cell, flags, part)))
                continue;
            const int64_t distance = llabs(2 * x + rect.w - width) + llabs(2 * y + rect.h - height);
            if (distance < *least) finding->nearest = (fbk_spot){ layer, column, row, flags };
            *least = FBK_MIN(*least, distance);
            finding->found = true;
            finding->flags |= flags;
        }
    }
}

static unsigned walls_passed(const fbk_map *map, fbk_rect rect)
{
    const fbk_rect world = map->bounds;
    const unsigned sides = (rect.x < world.x ? FBK_LEFT : 0U) | (rect.y < world.y ? FBK_TOP : 0U) |
                           (rect.x + rect.w > (int64_t)world.x + world.w ? FBK_RIGHT : 0U) |
                           (rect.y + rect.h > (int64_t)world.y + world.h ? FBK_BOTTOM : 0U);
    return sides & map->walls;
}

struct fbk_finding fbk_map_probe(const fbk_map *map, struct fbk_probe probe)
{
    struct fbk_finding finding = { .found = probe.walls & walls_passed(map, probe.rect) };
    int64_t least = INT64_MAX;
    for (int i = 0; i < map->layer_count; i++) {
        fbk_layer *layer = map->layers[i];
        if (layer->area.w && !layer->scenery && layer->parallax_x == 1 && layer->parallax_y == 1)
            probe_layer(map, layer, &probe, &finding, &least);
    }
    return finding;
}

fbk_spot fbk_map_find(const fbk_map *map, fbk_rect rect, unsigned flags)
{
    const fbk_rect reach = { -3 * FBK_MAP_MAX_REACH, -3 * FBK_MAP_MAX_REACH, 6 * FBK_MAP_MAX_REACH,
                             6 * FBK_MAP_MAX_REACH };
    if (!fbk_clip_to(reach, rect.x, rect.y, rect.w, rect.h, &rect)) return (fbk_spot){ 0 };
    return fbk_map_probe(map, (struct fbk_probe){ .rect = rect, .flags = flags }).nearest;
}

fbk_rect fbk_map_spot_rect(const fbk_map *map, fbk_spot spot)
{
    if (!spot.layer) return (fbk_rect){ 0 };
    return (fbk_rect){ fbk_near((int64_t)spot.column * map->cell_width + fbk_layer_offset(spot.layer->x)),
                       fbk_near((int64_t)spot.row * map->cell_height + fbk_layer_offset(spot.layer->y)),
                       map->cell_width, map->cell_height };
}

/* As the cell is now, which may not be what the spot remembers. */
static bool has_flag(const fbk_map *map, fbk_spot spot, unsigned flag)
{
    const fbk_cell cell = fbk_layer_cell(spot.layer, spot.column, spot.row);
    return cell & FBK_CELL_TILE && (fbk_tile_of(map, cell)->flags | spot.layer->flags) & flag;
}

bool fbk_map_break(fbk_map *map, fbk_spot spot)
{
    if (!has_flag(map, spot, FBK_BREAKABLE)) return false;
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    return true;
}

bool fbk_map_push(fbk_map *map, fbk_spot spot, enum fbk_side towards)
{
    if (!has_flag(map, spot, FBK_MOVABLE)) return false;
    fbk_spot next = spot;
    next.column = fbk_near(spot.column) + (towards == FBK_RIGHT) - (towards == FBK_LEFT);
    next.row = fbk_near(spot.row) + (towards == FBK_BOTTOM) - (towards == FBK_TOP);
    const struct fbk_probe room = { .rect = fbk_map_spot_rect(map, next),
                                    .flags = FBK_BLOCKING | FBK_ONE_WAY,
                                    .walls = towards };
    if (fbk_layer_cell(next.layer, next.column, next.row) || fbk_map_probe(map, room).found) return false;
    fbk_layer_set(next.layer, next.column, next.row, fbk_layer_cell(spot.layer, spot.column, spot.row));
    if (!fbk_layer_cell(next.layer, next.column, next.row)) return false; /* the layer ends there */
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    return true;
}
