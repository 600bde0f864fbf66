#include "sprite/map/probe.h"

#include "sprite/map/layout.h"

#include <fbkit/scene.h>

/* Takes a rectangle from a flipped picture of this size back to the picture as it was drawn. */
static fbk_rect unflipped(fbk_rect part, unsigned flip, int width, int height)
{
    if (flip & FBK_FLIP_X) part.x = fbk_clamp_coordinate((int64_t)width - part.x - part.w);
    if (flip & FBK_FLIP_Y) part.y = fbk_clamp_coordinate((int64_t)height - part.y - part.h);
    return flip & FBK_FLIP_DIAGONAL ? (fbk_rect){ part.y, part.x, part.h, part.w } : part;
}

/* Whether a part of a cell, given from the cell's corner, has a solid pixel of its ramp. */
static bool meets_ramp(const fbk_map *map, fbk_cell cell, fbk_rect part)
{
    const fbk_tile *tile = fbk_tile_of(map, cell);
    const bool diagonal = cell & FBK_CELL_FLIP_DIAGONAL;
    const int width = diagonal ? map->cell_height : map->cell_width,
              height = diagonal ? map->cell_width : map->cell_height;
    int left = tile->ramp_left, right = tile->ramp_right;
    part = unflipped(part, fbk_cell_flip(cell), map->cell_width, map->cell_height);
    if (left == 0 && right == 0) right = height;
    const int highest_at = right > left ? part.x + part.w : part.x;
    return left * width + (right - left) * highest_at > (height - part.y - part.h) * width;
}

/* `outline` is one of the obstacle's, or NULL for its box or ramp. */
ALWAYS_INLINE bool overlaps(const fbk_map *map, const struct fbk_obstacle *obstacle, const struct fbk_outline *outline,
                            fbk_rect rect, bool exact)
{
    const fbk_rect box = obstacle->box;
    if (!outline && !(exact && obstacle->spot.flags & FBK_RAMP)) return fbk_boxes_overlap(box, rect);
    rect = fbk_clamp_rect((int64_t)rect.x - box.x, (int64_t)rect.y - box.y, rect.w, rect.h);
    if (outline) return fbk_outline_overlaps(outline, unflipped(rect, fbk_cell_flip(obstacle->cell), box.w, box.h));
    return fbk_clip_to((fbk_rect){ 0, 0, box.w, box.h }, rect.x, rect.y, rect.w, rect.h, &rect) &&
           meets_ramp(map, obstacle->cell, rect);
}

/* What is one-way stays so in a layer that is solid. A row of pixels meets its surface if the row above is clear. */
ALWAYS_INLINE bool meets(const fbk_map *map, const struct fbk_obstacle *obstacle, const struct fbk_outline *outline,
                         const struct fbk_probe *probe)
{
    const unsigned flags = obstacle->spot.flags | (outline ? outline->flags & FBK_ONE_WAY : 0);
    const bool surface_only = probe->exact && flags & FBK_ONE_WAY;
    const fbk_rect rect = probe->rect;
    return (surface_only ? FBK_ONE_WAY : flags) & probe->flags &&
           overlaps(map, obstacle, outline, rect, probe->exact) &&
           !(surface_only && overlaps(map, obstacle, outline, (fbk_rect){ rect.x, rect.y - 1, rect.w, 1 }, true));
}

struct span {
    int first, last;
};

/* In a layer that wraps, cells more than one layer's length from the middle only repeat nearer ones. */
static inline struct span cells_under(int from, int length, int size, int start, int count, bool wraps)
{
    const struct span span = { fbk_divide_down(from, size), fbk_divide_down(from + length - 1, size) };
    const int middle = span.first + (span.last - span.first) / 2;
    const int low = wraps ? middle - count - 1 : start, high = wraps ? middle + count + 1 : start + count - 1;
    return (struct span){ FBK_MAX(span.first, low), FBK_MIN(span.last, high) };
}

/* What a probe has found so far. */
struct tally {
    int found;
    int64_t least; /* the distance of the nearest */
    unsigned flags;
};

/* Obstacles go to a probe if there is one, and otherwise into the patch. */
struct search {
    struct fbk_index_search objects;
    const fbk_map *map;
    const struct fbk_probe *probe;
    struct fbk_patch *patch;
    const struct fbk_outline *cell_outline; /* NULL if cells are rectangles */
    struct tally tally;
};

ALWAYS_INLINE void consider(const fbk_map *map, const struct fbk_probe *probe, const struct fbk_obstacle *obstacle,
                            struct tally *tally)
{
    const struct fbk_outline *outline = obstacle->outlines;
    while (!meets(map, obstacle, outline, probe))
        if (!outline || !(outline = outline->next)) return;
    tally->found++;
    tally->flags |= obstacle->spot.flags | (outline ? outline->flags : 0);
    if (!probe->nearest) return;
    const struct fbk_object_state *object = fbk_spot_object(map, obstacle->spot);
    const fbk_rect rect = probe->rect, box = object ? object->bounds : obstacle->box;
    const int64_t distance =
        llabs(2 * ((int64_t)rect.x - box.x) + rect.w - box.w) + llabs(2 * ((int64_t)rect.y - box.y) + rect.h - box.h);
    if (distance < tally->least) *probe->nearest = obstacle->spot;
    tally->least = FBK_MIN(tally->least, distance);
}

/* A search reaches as far as the largest tile's shapes may, so most of what it finds is elsewhere. */
static bool reaches_into(const fbk_map *map, const struct fbk_obstacle *obstacle, fbk_rect area)
{
    const struct fbk_outline *outline = obstacle->outlines;
    while (!overlaps(map, obstacle, outline, area, false))
        if (!outline || !(outline = outline->next)) return false;
    return true;
}

ALWAYS_INLINE void offer(struct search *search, const struct fbk_obstacle *obstacle)
{
    struct fbk_patch *patch = search->patch;
    if (!patch) {
        consider(search->map, search->probe, obstacle, &search->tally);
    } else if (obstacle->spot.flags & (FBK_BLOCKING | FBK_ONE_WAY) &&
               reaches_into(search->map, obstacle, patch->area)) {
        if (patch->count < FBK_PATCH_OBSTACLES) patch->obstacles[patch->count] = *obstacle;
        patch->count++;
        patch->flags |= obstacle->spot.flags;
        for (const struct fbk_outline *outline = obstacle->outlines; outline; outline = outline->next)
            patch->flags |= outline->flags;
    }
}

/* A tile's shapes lie where its picture does. A hexagonal map's turns do not apply to them. */
static void place_shapes(const fbk_map *map, struct fbk_obstacle *obstacle)
{
    const fbk_tile *tile = fbk_tile_of(map, obstacle->cell);
    fbk_point size = fbk_tile_size(map, tile);
    if (map->orientation == FBK_HEXAGONAL) obstacle->cell &= ~FBK_CELL_FLIP_DIAGONAL;
    if (obstacle->cell & FBK_CELL_FLIP_DIAGONAL) size = (fbk_point){ size.y, size.x };
    const fbk_rect cell = obstacle->box;
    obstacle->box = (fbk_rect){ cell.x + tile->offset.x, cell.y + cell.h - size.y + tile->offset.y, size.x, size.y };
}

ALWAYS_INLINE void offer_cell(struct search *search, fbk_layer *layer, fbk_point place, fbk_cell cell, fbk_rect box)
{
    const unsigned flags = fbk_tile_of(search->map, cell)->flags | layer->flags;
    if (!flags) return;
    struct fbk_obstacle obstacle = {
        { layer, place.x, place.y, flags }, cell, box, fbk_tile_shapes(search->map, cell)
    };
    if (obstacle.outlines)
        place_shapes(search->map, &obstacle);
    else if (search->cell_outline)
        obstacle.outlines = search->cell_outline, obstacle.cell = 0;
    offer(search, &obstacle);
}

static bool is_full(const struct search *search)
{
    return search->patch && search->patch->count > FBK_PATCH_OBSTACLES;
}

/* `rect` is relative to the layer's `origin`. */
static void visit_grid(struct search *search, fbk_layer *layer, fbk_rect rect, fbk_point origin)
{
    const int width = search->map->cell_width, height = search->map->cell_height;
    const fbk_rect area = layer->area;
    const bool wraps = layer->wrap_x || layer->wrap_y;
    const struct span columns = cells_under(rect.x, rect.w, width, area.x, area.w, layer->wrap_x);
    const struct span rows = cells_under(rect.y, rect.h, height, area.y, area.h, layer->wrap_y);
    /* A patch serves probes with different middles, so it cannot skip the repeats of a wrapping layer. */
    if (search->patch && ((layer->wrap_x && columns.last - columns.first > 2 * area.w) ||
                          (layer->wrap_y && rows.last - rows.first > 2 * area.h)))
        search->patch->count = FBK_PATCH_OBSTACLES + 1;
    for (int row = rows.first; row <= rows.last && !is_full(search); row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            const fbk_cell cell = wraps ? fbk_layer_cell(layer, column, row)
                                        : layer->cells[(ptrdiff_t)(row - area.y) * area.w + column - area.x];
            if (cell & FBK_CELL_TILE)
                offer_cell(search, layer, (fbk_point){ column, row }, cell,
                           (fbk_rect){ (int)((int64_t)column * width + origin.x),
                                       (int)((int64_t)row * height + origin.y), width, height });
        }
    }
}

static void visit_board(struct search *search, fbk_layer *layer, fbk_rect rect, fbk_point origin)
{
    const fbk_point size = fbk_cell_size(search->map);
    for (struct fbk_cell_walk walk = fbk_cell_walk(search->map, layer, rect);
         !is_full(search) && fbk_cell_walk_next(&walk);)
        offer_cell(search, layer, walk.place, walk.cell,
                   (fbk_rect){ walk.corner.x + origin.x, walk.corner.y + origin.y, size.x, size.y });
}

static bool stops_things(const fbk_layer *layer)
{
    return !layer->scenery && layer->parallax_x == 1 && layer->parallax_y == 1;
}

/* A tile object has its tile's flags only where the map draws it. Elsewhere the game makes something of it. */
static void offer_object(struct fbk_index_search *objects, int item)
{
    struct search *search = (struct search *)objects;
    struct fbk_object_state *own = ((const struct fbk_map_state *)search->map)->by_depth[item - 1];
    fbk_layer *layer = own->layer;
    const unsigned flags =
        own->object.flags | layer->flags | (layer->sort_by_y ? fbk_tile_of(search->map, own->object.cell)->flags : 0);
    if (!own->object.removed && stops_things(layer))
        offer(search, &(struct fbk_obstacle){ .spot = { layer, item - 1, 0, flags }, .outlines = own->outlines });
}

bool fbk_map_objects_may_stop(const fbk_map *map)
{
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    if (!state->object_index) return false;
    for (int i = 0; i < map->layer_count; i++)
        if (!map->layers[i]->area.w && (map->layers[i]->flags || map->layers[i]->sort_by_y)) return true;
    return state->has_flagged_objects;
}

static void visit(struct search *search, fbk_rect rect)
{
    const fbk_map *map = search->map;
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    const int reach = state->shape_reach;
    for (int i = 0; i < map->layer_count; i++) {
        fbk_layer *layer = map->layers[i];
        if (!layer->area.w || !stops_things(layer)) continue;
        const fbk_point origin = { fbk_layer_offset(layer->x), fbk_layer_offset(layer->y) };
        const fbk_rect near = { rect.x - origin.x - reach, rect.y - origin.y - reach, rect.w + 2 * reach,
                                rect.h + 2 * reach };
        if (search->cell_outline)
            visit_board(search, layer, near, origin);
        else
            visit_grid(search, layer, near, origin);
    }
    if (!fbk_map_objects_may_stop(map)) return;
    search->objects = (struct fbk_index_search){ rect, FBK_EVERY_ROOM, FBK_ANY_KIND, 0, UINT64_MAX, offer_object };
    fbk_index_search(state->object_index, &search->objects);
}

static unsigned walls_passed(const fbk_map *map, fbk_rect rect)
{
    const fbk_rect world = map->bounds;
    const unsigned sides = (rect.x < world.x ? FBK_LEFT : 0U) | (rect.y < world.y ? FBK_TOP : 0U) |
                           (rect.x + rect.w > (int64_t)world.x + world.w ? FBK_RIGHT : 0U) |
                           (rect.y + rect.h > (int64_t)world.y + world.h ? FBK_BOTTOM : 0U);
    return sides & map->walls;
}

static inline struct tally start(const fbk_map *map, const struct fbk_probe *probe)
{
    return (struct tally){ probe->walls & map->walls && probe->walls & walls_passed(map, probe->rect), INT64_MAX, 0 };
}

struct fbk_probe_result fbk_map_probe(const fbk_map *map, const struct fbk_probe *probe)
{
    struct search search;
    struct fbk_outline outline;
    fbk_point corners[6];
    search.map = map, search.probe = probe, search.patch = NULL, search.tally = start(map, probe);
    search.cell_outline = map->orientation == FBK_ORTHOGONAL ? NULL : &outline;
    if (map->orientation != FBK_ORTHOGONAL) fbk_outline_of_cell(map, &outline, corners);
    visit(&search, probe->rect);
    return (struct fbk_probe_result){ search.tally.found, search.tally.flags };
}

void fbk_patch_gather(struct fbk_patch *patch, const fbk_map *map, fbk_rect area)
{
    struct search search;
    search.map = map, search.probe = NULL, search.patch = patch;
    search.cell_outline = map->orientation == FBK_ORTHOGONAL ? NULL : &patch->cell_outline;
    if (map->orientation != FBK_ORTHOGONAL) fbk_outline_of_cell(map, &patch->cell_outline, patch->cell_corners);
    patch->area = area;
    patch->count = 0;
    patch->flags = 0;
    visit(&search, area);
    if (patch->count > FBK_PATCH_OBSTACLES) patch->flags = ~0U;
}

struct fbk_probe_result fbk_patch_probe(const struct fbk_patch *patch, const fbk_map *map,
                                        const struct fbk_probe *probe)
{
    if (patch->count > FBK_PATCH_OBSTACLES) return fbk_map_probe(map, probe);
    struct tally tally = start(map, probe);
    for (const struct fbk_obstacle *obstacle = patch->obstacles; obstacle < patch->obstacles + patch->count; obstacle++)
        if (obstacle->outlines || fbk_boxes_overlap(obstacle->box, probe->rect)) consider(map, probe, obstacle, &tally);
    return (struct fbk_probe_result){ tally.found, tally.flags };
}
