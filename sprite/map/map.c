/* Building maps, and looking things up in them. */
#include "sprite/map/layout.h"

#include "core/sized.h"
#include "sprite/sheet.h"

/* A block of memory, or another object, that is freed with the map. */
struct fbk_map_allocation {
    struct fbk_map_allocation *next;
    void *object;
    void (*release)(void *object);
    max_align_t block[];
};

static struct fbk_map_state *state_of(fbk_map *map)
{
    return (struct fbk_map_state *)map;
}

static int make_tiles(fbk_map *map, int64_t first, int64_t count)
{
    struct fbk_map_state *state = state_of(map);
    const int64_t last = first + count - 1;
    if (first < 1 || last > FBK_MAP_MAX_TILES)
        return FBK_FAIL(ERANGE, "tiles are numbered from 1 to %d", FBK_MAP_MAX_TILES);
    const int old = state->tiles ? map->tile_count + 1 : 0;
    if (last < old) return 0;
    fbk_tile *tiles = fbk_grow(state->tiles, &state->tile_capacity, (size_t)last + 1, sizeof *tiles);
    if (!tiles) return fbk_failure();
    memset(tiles + old, 0, (size_t)(last + 1 - old) * sizeof *tiles);
    state->tiles = tiles;
    map->tile_count = (int)last;
    return 0;
}

fbk_map *fbk_map_new(int cell_width, int cell_height)
{
    if (cell_width < 1 || cell_height < 1 || cell_width > FBK_MAX_SIZE || cell_height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a map with cells of %d×%d: each side must be from 1 to %d",
                             cell_width, cell_height, FBK_MAX_SIZE);
    struct fbk_map_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    state->map = (fbk_map){ .cell_width = cell_width, .cell_height = cell_height, .self = state };
    if (make_tiles(&state->map, 1, 0) == 0) return &state->map;
    free(state);
    return NULL;
}

void fbk_map_free(fbk_map *map)
{
    if (!fbk_map_state(map)) return;
    fbk_names_release(&state_of(map)->object_names);
    for (int i = 0; i < map->object_count; i++) fbk_path_free(fbk_object_state(map->objects[i])->path);
    if (state_of(map)->object_index) fbk_index_release(state_of(map)->object_index);
    free(state_of(map)->shapes);
    free(state_of(map)->router);
    for (struct fbk_map_allocation *allocation = state_of(map)->allocations, *next; allocation; allocation = next) {
        next = allocation->next;
        if (allocation->release) allocation->release(allocation->object);
        free(allocation);
    }
    free(state_of(map)->tiles);
    free(map->layers);
    free(map->objects);
    free(map);
}

void *fbk_map_alloc(fbk_map *map, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return FBK_FAIL_NULL(ENOMEM, "out of memory");
    struct fbk_map_allocation *allocation = fbk_alloc(1, sizeof *allocation + bytes);
    if (!allocation) return NULL;
    allocation->next = state_of(map)->allocations;
    state_of(map)->allocations = allocation;
    return allocation->block;
}

const char *fbk_map_string(fbk_map *map, const char *text)
{
    if (!text || !*text) return text ? "" : NULL;
    const size_t size = strlen(text) + 1;
    char *copy = fbk_map_alloc(map, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *fbk_map_own(fbk_map *map, void *object, void (*release)(void *object))
{
    if (!object || !fbk_map_alloc(map, 0, 0)) {
        if (object) release(object);
        return NULL;
    }
    state_of(map)->allocations->release = release;
    return state_of(map)->allocations->object = object;
}

static void release_sheet(void *sheet)
{
    fbk_sheet_free(sheet);
}

fbk_sheet *fbk_map_own_sheet(fbk_map *map, fbk_sheet *sheet)
{
    return fbk_map_own(map, sheet, release_sheet);
}

static bool within_reach(int64_t first, int64_t count, int size)
{
    return first * size >= -FBK_MAP_MAX_REACH && (first + count) * size <= FBK_MAP_MAX_REACH;
}

fbk_layer *fbk_map_add_layer(fbk_map *map, const char *name, fbk_rect area)
{
    if (!fbk_map_state(map)) return NULL;
    if (area.w < 0 || area.h < 0 || (int64_t)area.w * area.h > FBK_LAYER_MAX_CELLS ||
        !within_reach(area.x, area.w, map->cell_width) || !within_reach(area.y, area.h, map->cell_height))
        return FBK_FAIL_NULL(ERANGE,
                             "cannot make a layer of %d×%d cells at (%d, %d): it may have %d, within %d pixels of 0",
                             area.w, area.h, area.x, area.y, FBK_LAYER_MAX_CELLS, FBK_MAP_MAX_REACH);
    if (area.w == 0 || area.h == 0) area = (fbk_rect){ 0 };
    fbk_layer **layers =
        fbk_grow(map->layers, &state_of(map)->layer_capacity, (size_t)map->layer_count + 1, sizeof(fbk_layer *));
    if (!layers) return NULL;
    map->layers = layers;
    fbk_layer *layer = fbk_map_alloc(map, 1, sizeof *layer + (size_t)area.w * (size_t)area.h * sizeof(fbk_cell));
    name = fbk_map_string(map, name ? name : "");
    if (!layer || !name) return NULL;
    *layer =
        (fbk_layer){ .name = name, .area = area, .cells = (fbk_cell *)(layer + 1), .parallax_x = 1, .parallax_y = 1 };
    if (area.w) map->bounds = fbk_rect_union(map->bounds, fbk_area_bounds(map, area));
    return layers[map->layer_count++] = layer;
}

fbk_object *fbk_map_add_object(fbk_map *map, fbk_layer *layer, const char *name)
{
    fbk_object **objects =
        fbk_grow(map->objects, &state_of(map)->object_capacity, (size_t)map->object_count + 1, sizeof(fbk_object *));
    if (!objects) return NULL;
    map->objects = objects;
    fbk_object *object = fbk_map_alloc(map, 1, sizeof(struct fbk_object_state));
    name = fbk_map_string(map, name);
    if (!object || !name || fbk_names_add(&state_of(map)->object_names, name, object, false) < 0) return NULL;
    *object = (fbk_object){ .name = name, .type = "", .text = "", .layer = layer };
    fbk_object_state(object)->layer = layer;
    return objects[map->object_count++] = object;
}

/* A diagonal flip swaps a picture's sides, so either may reach either way. */
static void allow_for(struct fbk_map_state *state, const fbk_tile *tile, const fbk_sprite *sprite)
{
    if (!sprite) return;
    const int side = FBK_MAX(tile->width ? tile->width : sprite->width, tile->height ? tile->height : sprite->height);
    state->overhang_left = FBK_MAX(state->overhang_left, -tile->offset.x);
    state->overhang_right = FBK_MAX(state->overhang_right, tile->offset.x + side - state->map.cell_width);
    state->overhang_up = FBK_MAX(state->overhang_up, side - state->map.cell_height - tile->offset.y);
    state->overhang_down = FBK_MAX(state->overhang_down, tile->offset.y);
}

int fbk_map_set_tile_sized(fbk_map *map, int number, const fbk_tile *tile, size_t size)
{
    if (!fbk_map_state(map)) return fbk_failure();
    fbk_tile own;
    if (fbk_take_sized(&own, sizeof own, tile, size) < 0) return fbk_failure();
    const int measures[] = { own.offset.x, own.offset.y, own.width, own.height, own.ramp_left, own.ramp_right };
    for (int i = 0; i < FBK_COUNT(measures); i++)
        if (measures[i] > FBK_MAX_SIZE || measures[i] < (i < 2 ? -FBK_MAX_SIZE : 0))
            return FBK_FAIL(ERANGE, "tile %d: its offset, size and ramp must be within %d pixels", number,
                            FBK_MAX_SIZE);
    if (make_tiles(map, number, 1) < 0) return fbk_failure();
    struct fbk_map_state *state = state_of(map);
    state->tiles[number] = own;
    allow_for(state, &own, own.sprite);
    for (int i = 0; own.animation && i < own.animation->count; i++)
        allow_for(state, &own, own.animation->frames[i].sprite);
    return 0;
}

int fbk_map_set_shapes(fbk_map *map, int number, const struct fbk_outline *shapes, fbk_rect bounds)
{
    struct fbk_map_state *state = state_of(map);
    const struct fbk_outline **all =
        fbk_grow(state->shapes, &state->shape_capacity, (size_t)number + 1, sizeof(struct fbk_outline *));
    if (!all) return fbk_failure();
    state->shapes = all;
    while (state->shape_count <= (size_t)number) all[state->shape_count++] = NULL;
    all[number] = shapes;
    const fbk_tile *tile = &state->tiles[number];
    const fbk_point size = fbk_tile_size(map, tile), cell = fbk_cell_size(map);
    const int past_picture =
        FBK_MAX(FBK_MAX(-bounds.x, -bounds.y), FBK_MAX(bounds.x + bounds.w - size.x, bounds.y + bounds.h - size.y));
    const int past_cell = FBK_MAX(size.x, size.y) - FBK_MIN(cell.x, cell.y);
    const int offset = FBK_MAX(abs(tile->offset.x), abs(tile->offset.y));
    state->shape_reach =
        FBK_MAX(state->shape_reach, FBK_MIN(FBK_MAX(past_picture, 0), FBK_MAX_SIZE) + FBK_MAX(past_cell, 0) + offset);
    return 0;
}

int fbk_map_add_tiles(fbk_map *map, const fbk_sheet *sheet)
{
    if (!fbk_map_state(map) || !sheet) return fbk_failure();
    const int first = map->tile_count + 1;
    if (make_tiles(map, first, sheet->count) < 0) return fbk_failure();
    for (int i = 0; i < sheet->count; i++) fbk_map_set_tile(map, first + i, &(fbk_tile){ .sprite = sheet->sprites[i] });
    return first;
}

int fbk_map_set_flags(fbk_map *map, int first, int count, unsigned flags)
{
    if (!fbk_map_state(map)) return fbk_failure();
    if (make_tiles(map, first, count) < 0) return fbk_failure();
    for (int i = 0; i < count; i++) state_of(map)->tiles[first + i].flags = flags;
    return 0;
}

const fbk_tile *fbk_map_tile(const fbk_map *map, fbk_cell cell)
{
    static const fbk_tile none;
    return fbk_map_state(map) ? fbk_tile_of(map, cell) : &none;
}

fbk_layer *fbk_map_layer(const fbk_map *map, const char *name)
{
    if (!map) return NULL;
    if (!name) name = "";
    for (int i = 0; i < map->layer_count; i++)
        if (strcmp(map->layers[i]->name, name) == 0) return map->layers[i];
    return FBK_FAIL_NULL(ENOENT, "the map has no layer named \"%s\"", name);
}

fbk_object *fbk_map_object(const fbk_map *map, const char *name)
{
    const struct fbk_map_state *state = fbk_map_state(map);
    return state ? fbk_names_find(&state->object_names, name, "the map has no object") : NULL;
}

static fbk_cell *cell_at(const fbk_layer *layer, int column, int row)
{
    if (!layer || layer->area.w == 0) return NULL;
    const fbk_rect area = layer->area;
    if (layer->wrap_x) column = area.x + fbk_wrap(fbk_wrap(column, area.w) - area.x, area.w);
    if (layer->wrap_y) row = area.y + fbk_wrap(fbk_wrap(row, area.h) - area.y, area.h);
    return fbk_within(area, column, row) ? &layer->cells[(ptrdiff_t)(row - area.y) * area.w + column - area.x] : NULL;
}

fbk_cell fbk_layer_cell(const fbk_layer *layer, int column, int row)
{
    const fbk_cell *cell = cell_at(layer, column, row);
    return cell ? *cell : 0;
}

void fbk_layer_set(fbk_layer *layer, int column, int row, fbk_cell cell)
{
    fbk_cell *place = cell_at(layer, column, row);
    if (place) *place = cell;
}
