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

/* In a layer that wraps, cells more than one layer's length from the middle only repeat nearer ones. */
static struct span cells_under(int from, int length, int size, int start, int count, bool wraps)
{
    const struct span span = { fbk_divide_down(from, size), fbk_divide_down(from + length - 1, size) };
    const int middle = span.first + (span.last - span.first) / 2;
    const int low = wraps ? middle - count - 1 : start, high = wraps ? middle + count + 1 : start + count - 1;
    return (struct span){ FBK_MAX(span.first, low), FBK_MIN(span.last, high) };
}

struct search {
    const struct fbk_probe *probe;
    bool found;
    int64_t least;
    unsigned flags;
};

static inline void consider(const fbk_map *map, const struct fbk_placed_cell *placed, struct search *search)
{
    const struct fbk_probe *probe = search->probe;
    const int width = map->cell_width, height = map->cell_height;
    const int64_t x = (int64_t)probe->rect.x - placed->corner.x, y = (int64_t)probe->rect.y - placed->corner.y;
    const unsigned flags = placed->spot.flags;
    fbk_rect part;
    if (!fbk_clip_to((fbk_rect){ 0, 0, width, height }, x, y, probe->rect.w, probe->rect.h, &part) ||
        !counts(flags, probe) || (probe->exact && !meets_cell(map, placed->cell, flags, part)))
        return;
    search->found = true;
    search->flags |= flags;
    if (!probe->nearest) return;
    const int64_t distance = llabs(2 * x + probe->rect.w - width) + llabs(2 * y + probe->rect.h - height);
    if (distance < search->least) *probe->nearest = placed->spot;
    search->least = FBK_MIN(search->least, distance);
}

/* Gives the cells under a rectangle to the search if there is one, and else to the patch. */
static void visit_layer(const fbk_map *map, fbk_layer *layer, fbk_rect rect, struct search *search,
                        struct fbk_patch *patch)
{
    const int width = map->cell_width, height = map->cell_height;
    const fbk_rect area = layer->area;
    const fbk_point origin = { fbk_layer_offset(layer->x), fbk_layer_offset(layer->y) };
    const struct span columns = cells_under(rect.x - origin.x, rect.w, width, area.x, area.w, layer->wrap_x);
    const struct span rows = cells_under(rect.y - origin.y, rect.h, height, area.y, area.h, layer->wrap_y);
    /* A patch serves probes with different middles, so it cannot skip the repeats of a wrapping layer. */
    if (!search && ((layer->wrap_x && columns.last - columns.first > 2 * area.w) ||
                    (layer->wrap_y && rows.last - rows.first > 2 * area.h)))
        patch->count = FBK_PATCH_CELLS + 1;
    for (int row = rows.first; row <= rows.last && (search || patch->count <= FBK_PATCH_CELLS); row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            const fbk_cell cell = fbk_layer_cell(layer, column, row);
            if (!(cell & FBK_CELL_TILE)) continue;
            const struct fbk_placed_cell placed = {
                { layer, column, row, fbk_tile_of(map, cell)->flags | layer->flags },
                cell,
                { (int)((int64_t)column * width + origin.x), (int)((int64_t)row * height + origin.y) },
            };
            if (search)
                consider(map, &placed, search);
            else if (placed.spot.flags & (FBK_BLOCKING | FBK_ONE_WAY) && patch->count++ < FBK_PATCH_CELLS)
                patch->cells[patch->count - 1] = placed;
        }
    }
}

static void visit(const fbk_map *map, fbk_rect rect, struct search *search, struct fbk_patch *patch)
{
    for (int i = 0; i < map->layer_count; i++) {
        fbk_layer *layer = map->layers[i];
        if (layer->area.w && !layer->scenery && layer->parallax_x == 1 && layer->parallax_y == 1)
            visit_layer(map, layer, rect, search, patch);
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

static inline struct search start(const fbk_map *map, const struct fbk_probe *probe)
{
    const bool walled = probe->walls & map->walls && probe->walls & walls_passed(map, probe->rect);
    return (struct search){ probe, walled, INT64_MAX, 0 };
}

struct fbk_probe_result fbk_map_probe(const fbk_map *map, const struct fbk_probe *probe)
{
    struct search search = start(map, probe);
    visit(map, probe->rect, &search, NULL);
    return (struct fbk_probe_result){ search.found, search.flags };
}

void fbk_patch_gather(struct fbk_patch *patch, const fbk_map *map, fbk_rect area)
{
    patch->area = area;
    patch->count = 0;
    visit(map, area, NULL, patch);
}

struct fbk_probe_result fbk_patch_probe(const struct fbk_patch *patch, const fbk_map *map,
                                        const struct fbk_probe *probe)
{
    if (patch->count > FBK_PATCH_CELLS) return fbk_map_probe(map, probe);
    struct search search = start(map, probe);
    const fbk_rect rect = probe->rect;
    const fbk_rect corners = { rect.x - map->cell_width + 1, rect.y - map->cell_height + 1,
                               rect.w + map->cell_width - 1, rect.h + map->cell_height - 1 };
    for (const struct fbk_placed_cell *cell = patch->cells; cell < patch->cells + patch->count; cell++)
        if (fbk_within(corners, cell->corner.x, cell->corner.y)) consider(map, cell, &search);
    return (struct fbk_probe_result){ search.found, search.flags };
}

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
    if (!map || !spot.layer) return (fbk_rect){ 0 };
    return (fbk_rect){ fbk_clamp_coordinate((int64_t)spot.column * map->cell_width + fbk_layer_offset(spot.layer->x)),
                       fbk_clamp_coordinate((int64_t)spot.row * map->cell_height + fbk_layer_offset(spot.layer->y)),
                       map->cell_width, map->cell_height };
}

/* Reads the cell again, since it may have changed since the spot was found. */
static bool has_flag(const fbk_map *map, fbk_spot spot, unsigned flag)
{
    const fbk_cell cell = fbk_layer_cell(spot.layer, spot.column, spot.row);
    return fbk_map_state(map) && cell & FBK_CELL_TILE && (fbk_tile_of(map, cell)->flags | spot.layer->flags) & flag;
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
    next.column = fbk_clamp_coordinate(spot.column) + (towards == FBK_RIGHT) - (towards == FBK_LEFT);
    next.row = fbk_clamp_coordinate(spot.row) + (towards == FBK_BOTTOM) - (towards == FBK_TOP);
    const struct fbk_probe room = { .rect = fbk_map_spot_rect(map, next),
                                    .flags = FBK_BLOCKING | FBK_ONE_WAY,
                                    .walls = towards };
    if (fbk_layer_cell(next.layer, next.column, next.row) || fbk_map_probe(map, &room).found) return false;
    fbk_layer_set(next.layer, next.column, next.row, fbk_layer_cell(spot.layer, spot.column, spot.row));
    if (!fbk_layer_cell(next.layer, next.column, next.row)) return false; /* the layer ends there */
    fbk_layer_set(spot.layer, spot.column, spot.row, 0);
    return true;
}
