/* Drawing layers. */
#include "sprite/blit/blit.h"
#include "sprite/map/layout.h"

#include <fbkit/draw.h>
#include <fbkit/math.h>

/* The cells, or repeats of an image, that reach into the clip along one axis, in the order of drawing. */
struct run {
    int count;
    int index, length; /* the first one's place in the layer, and how many that has */
    int pixel, size;   /* where the first one is on the target, and how far apart they are */
    int direction;
};

struct painter {
    fbk_surface *target;
    const fbk_map *map;
    fbk_style style;
    bool plain; /* the layer has no tables */
    uint64_t ticks;
    int from, to;                   /* only what has a depth above `from` and at most `to` is drawn */
    const fbk_animation *animation; /* the last one looked up, and what it shows */
    const fbk_sprite *frame;
};

static int screen_origin(float offset, float parallax, int camera, int origin)
{
    return fbk_clamp_coordinate(fbk_layer_offset(offset) - (int64_t)origin -
                                fbk_floor_wide(((double)camera - origin) * parallax));
}

/* `start` is where the layer's first cell is on the target, and `from` to `to` are the pixels that matter. */
static struct run visible_run(int start, int size, int length, bool wraps, int from, int to, bool backwards)
{
    if (to < from - size) return (struct run){ 0 };
    int first = fbk_divide_down(from - start, size), last = fbk_divide_down(to - 1 - start, size);
    if (!wraps) first = FBK_MAX(first, 0), last = FBK_MIN(last, length - 1);
    if (first > last) return (struct run){ 0 };
    const int begin = backwards ? last : first;
    return (struct run){ last - first + 1,  fbk_wrap(begin, length), length, start + begin * size, size,
                         backwards ? -1 : 1 };
}

static inline void advance(struct run *run)
{
    run->count--;
    run->pixel += run->direction * run->size;
    run->index += run->direction;
    if ((unsigned)run->index >= (unsigned)run->length) run->index -= run->direction * run->length;
}

static void fill_cell(const struct painter *painter, uint8_t color, int x, int y)
{
    const int w = painter->map->cell_width, h = painter->map->cell_height;
    if (painter->style.remap) color = painter->style.remap->to[color];
    if (!color) return;
    if (painter->map->orientation != FBK_ORTHOGONAL) {
        fbk_point corners[6];
        fbk_cell_corners(painter->map, corners);
        for (int i = 0; i < 6; i++)
            corners[i] = (fbk_point){ x + FBK_MIN(corners[i].x, w - 1), y + FBK_MIN(corners[i].y, h - 1) };
        fbk_fill_polygon(painter->target, corners, 6, color);
    } else if (painter->style.blend)
        fbk_remap_rect(painter->target, x, y, w, h, painter->style.blend->to[color]);
    else
        fbk_fill_rect(painter->target, x, y, w, h, color);
}

static inline const fbk_sprite *picture_of(struct painter *painter, const fbk_tile *tile)
{
    if (tile->animation && tile->animation != painter->animation) {
        painter->animation = tile->animation;
        painter->frame = fbk_animation_sprite(tile->animation, painter->ticks);
    }
    return tile->animation ? painter->frame : tile->sprite;
}

/* (x, y) is the bottom left corner. The tile turns about its middle. */
static void draw_turned(const struct painter *painter, const fbk_sprite *sprite, fbk_cell cell, int x, int y,
                        fbk_point size)
{
    fbk_style style = painter->style;
    style.flip = fbk_cell_flip(cell) & ~(unsigned)FBK_FLIP_DIAGONAL;
    style.width = size.x, style.height = size.y;
    style.anchor = FBK_MIDDLE;
    style.angle = (cell & FBK_CELL_FLIP_DIAGONAL ? 60.0F : 0) + (cell & FBK_CELL_TURN_120 ? 120.0F : 0);
    fbk_blit_styled(painter->target, sprite, x + size.x / 2, y - size.y + size.y / 2, &style);
}

/* (x, y) is the top left corner of the cell's box, whose height is given. */
ALWAYS_INLINE void draw_cell(struct painter *painter, fbk_cell cell, int x, int y, int cell_height)
{
    const fbk_tile *tile = fbk_tile_of(painter->map, cell);
    const fbk_sprite *sprite = picture_of(painter, tile);
    if (!fbk_is_sprite(sprite)) {
        if (tile->color) fill_cell(painter, (uint8_t)tile->color, x, y);
        return;
    }
    x += tile->offset.x;
    y += tile->offset.y + cell_height;
    const unsigned flip = fbk_cell_flip(cell);
    if (painter->plain && !((cell & ~FBK_CELL_TILE) | tile->width | tile->height)) {
        fbk_blit_inline(painter->target, sprite, x, y - sprite->height);
        return;
    }
    const int width = tile->width ? tile->width : sprite->width, height = tile->height ? tile->height : sprite->height;
    if (painter->map->orientation == FBK_HEXAGONAL && cell & (FBK_CELL_FLIP_DIAGONAL | FBK_CELL_TURN_120)) {
        draw_turned(painter, sprite, cell, x, y, (fbk_point){ width, height });
        return;
    }
    painter->style.flip = flip;
    painter->style.width = flip & FBK_FLIP_DIAGONAL ? tile->height : tile->width;
    painter->style.height = flip & FBK_FLIP_DIAGONAL ? tile->width : tile->height;
    fbk_blit_styled(painter->target, sprite, x, y - (flip & FBK_FLIP_DIAGONAL ? width : height), &painter->style);
}

/* A cell's depth is its bottom edge. */
static void draw_grid(struct painter *painter, const fbk_layer *layer, fbk_point origin)
{
    const fbk_map *map = painter->map;
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    const fbk_rect clip = painter->target->clip, area = layer->area;
    const struct run columns =
        visible_run(origin.x + area.x * map->cell_width, map->cell_width, area.w, layer->wrap_x,
                    clip.x - state->overhang_right, clip.x + clip.w + state->overhang_left, map->draw_from & FBK_RIGHT);
    struct run row = visible_run(origin.y + area.y * map->cell_height, map->cell_height, area.h, layer->wrap_y,
                                 FBK_MAX(clip.y - state->overhang_down, painter->from),
                                 FBK_MIN(clip.y + clip.h + state->overhang_up, painter->to - map->cell_height + 1),
                                 map->draw_from & FBK_BOTTOM);
    for (; row.count; advance(&row)) {
        const fbk_cell *cells = layer->cells + (ptrdiff_t)row.index * area.w;
        for (struct run column = columns; column.count; advance(&column))
            if (cells[column.index]) draw_cell(painter, cells[column.index], column.pixel, row.pixel, map->cell_height);
    }
}

/* The depth of a diamond or hexagon is its middle. Turning a tile may take it half its size further out. */
static void draw_board(struct painter *painter, const fbk_layer *layer, fbk_point origin)
{
    const fbk_map *map = painter->map;
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    const fbk_rect clip = painter->target->clip;
    const int height = fbk_cell_size(map).y;
    const int turned = map->orientation == FBK_HEXAGONAL ? (height + state->overhang_up) / 2 + 1 : 0;
    const int left = clip.x - state->overhang_right - turned, right = clip.x + clip.w + state->overhang_left + turned;
    const int top = FBK_MAX(clip.y - state->overhang_down - turned, painter->from + height - height / 2);
    const int bottom = FBK_MIN(clip.y + clip.h + state->overhang_up + turned, painter->to - height / 2 + 1);
    const fbk_rect rect = fbk_clamp_rect((int64_t)left - origin.x, (int64_t)top - origin.y, right - left, bottom - top);
    for (struct fbk_cell_walk walk = fbk_cell_walk(map, layer, rect); fbk_cell_walk_next(&walk);)
        draw_cell(painter, walk.cell, origin.x + walk.corner.x, origin.y + walk.corner.y, height);
}

/* An object's position includes its layer's offset, so `origin` does not. */
static void draw_objects(struct painter *painter, const fbk_layer *layer, fbk_point origin)
{
    const struct fbk_map_state *state = (const struct fbk_map_state *)painter->map;
    const int count = state->by_depth ? painter->map->object_count : 0;
    const int64_t from = (int64_t)FBK_MAX(painter->from, painter->target->clip.y - 1) - origin.y;
    const int64_t to = (int64_t)FBK_MIN(painter->to, fbk_map_last_depth(painter->target, painter->map)) - origin.y;
    int next = 0;
    for (int high = count; next < high;) {
        const int middle = next + (high - next) / 2;
        if (fbk_compare_depth(state->by_depth[middle], layer, from) <= 0)
            next = middle + 1;
        else
            high = middle;
    }
    for (; next < count && fbk_compare_depth(state->by_depth[next], layer, to) <= 0; next++) {
        const fbk_object *object = &state->by_depth[next]->object;
        if (object->hidden || object->removed || object->shape != FBK_OBJECT_TILE) continue;
        const fbk_sprite *sprite = picture_of(painter, fbk_tile_of(painter->map, object->cell));
        fbk_style style = painter->style;
        fbk_style_as_object(&style, object, sprite);
        fbk_blit_styled(painter->target, sprite, origin.x + fbk_round(object->x), origin.y + fbk_round(object->y),
                        &style);
    }
}

static void draw_image(const struct painter *painter, const fbk_layer *layer, fbk_point origin)
{
    const fbk_rect clip = painter->target->clip;
    const fbk_sprite *image = layer->image;
    const struct run columns = visible_run(origin.x, image->width, 1, layer->wrap_x, clip.x, clip.x + clip.w, false);
    struct run row = visible_run(origin.y, image->height, 1, layer->wrap_y, clip.y, clip.y + clip.h, false);
    for (; row.count; advance(&row))
        for (struct run column = columns; column.count; advance(&column))
            fbk_blit_styled(painter->target, image, column.pixel, row.pixel, &painter->style);
}

int fbk_map_last_depth(const fbk_surface *target, const fbk_map *map)
{
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    return target->clip.y + target->clip.h +
           FBK_MAX(2 * (map->cell_height + state->overhang_up), state->tallest_object);
}

void fbk_map_draw_depths(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                         uint64_t ticks, int from, int to)
{
    if (layer->hidden) return;
    struct painter painter = { .target = target,
                               .map = map,
                               .style = { .remap = layer->remap, .blend = layer->blend },
                               .plain = !layer->remap && !layer->blend,
                               .ticks = ticks,
                               .from = from,
                               .to = to };
    const fbk_point origin = { screen_origin(layer->x, layer->parallax_x, camera.x, map->parallax_origin.x),
                               screen_origin(layer->y, layer->parallax_y, camera.y, map->parallax_origin.y) };
    if (layer->image) {
        if (from == -FBK_FAR) draw_image(&painter, layer, origin);
    } else if (layer->area.w) {
        (map->orientation == FBK_ORTHOGONAL ? draw_grid : draw_board)(&painter, layer, origin);
    } else if (layer->sort_by_y) {
        draw_objects(&painter, layer,
                     (fbk_point){ screen_origin(0, layer->parallax_x, camera.x, map->parallax_origin.x),
                                  screen_origin(0, layer->parallax_y, camera.y, map->parallax_origin.y) });
    }
}

void fbk_map_draw_layer(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                        uint64_t ticks)
{
    if (target && fbk_map_state(map) && layer)
        fbk_map_draw_depths(target, map, layer, camera, ticks, -FBK_FAR, FBK_FAR);
}

void fbk_map_draw(fbk_surface *target, const fbk_map *map, fbk_point camera, uint64_t ticks)
{
    if (!fbk_map_state(map)) return;
    for (int i = 0; i < map->layer_count; i++) fbk_map_draw_layer(target, map, map->layers[i], camera, ticks);
}
