/* Drawing layers, and the camera. */
#include "sprite/map/map.h"

#include "sprite/blit/blit.h"

#include <fbkit/draw.h>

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
    if (painter->style.blend)
        fbk_remap_rect(painter->target, x, y, w, h, painter->style.blend->to[color]);
    else
        fbk_fill_rect(painter->target, x, y, w, h, color);
}

static inline void draw_cell(struct painter *painter, fbk_cell cell, int x, int y)
{
    const fbk_tile *tile = fbk_tile_of(painter->map, cell);
    if (tile->animation && tile->animation != painter->animation) {
        painter->animation = tile->animation;
        painter->frame = fbk_animation_sprite(tile->animation, painter->ticks);
    }
    const fbk_sprite *sprite = tile->animation ? painter->frame : tile->sprite;
    if (!sprite) {
        if (tile->color) fill_cell(painter, (uint8_t)tile->color, x, y);
        return;
    }
    x += tile->offset.x;
    y += tile->offset.y + painter->map->cell_height;
    const unsigned flip = fbk_cell_flip(cell);
    if (painter->plain && !(flip | tile->width | tile->height)) {
        fbk_blit_inline(painter->target, sprite, x, y - sprite->height);
        return;
    }
    const int width = tile->width ? tile->width : sprite->width, height = tile->height ? tile->height : sprite->height;
    painter->style.flip = flip;
    painter->style.width = flip & FBK_FLIP_DIAGONAL ? tile->height : tile->width;
    painter->style.height = flip & FBK_FLIP_DIAGONAL ? tile->width : tile->height;
    fbk_blit_styled(painter->target, sprite, x, y - (flip & FBK_FLIP_DIAGONAL ? width : height), &painter->style);
}

static void draw_cells(struct painter *painter, const fbk_layer *layer, fbk_point origin)
{
    const fbk_map *map = painter->map;
    const struct fbk_map_state *state = (const struct fbk_map_state *)map;
    const fbk_rect clip = painter->target->clip, area = layer->area;
    const struct run columns =
        visible_run(origin.x + area.x * map->cell_width, map->cell_width, area.w, layer->wrap_x,
                    clip.x - state->overhang_right, clip.x + clip.w + state->overhang_left, map->draw_from & FBK_RIGHT);
    struct run row =
        visible_run(origin.y + area.y * map->cell_height, map->cell_height, area.h, layer->wrap_y,
                    clip.y - state->overhang_down, clip.y + clip.h + state->overhang_up, map->draw_from & FBK_BOTTOM);
    for (; row.count; advance(&row)) {
        const fbk_cell *cells = layer->cells + (ptrdiff_t)row.index * area.w;
        for (struct run column = columns; column.count; advance(&column))
            if (cells[column.index]) draw_cell(painter, cells[column.index], column.pixel, row.pixel);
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

void fbk_map_draw_layer(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                        uint64_t ticks)
{
    if (!target || !fbk_map_state(map) || !layer || layer->hidden) return;
    struct painter painter = { .target = target,
                               .map = map,
                               .style = { .remap = layer->remap, .blend = layer->blend },
                               .plain = !layer->remap && !layer->blend,
                               .ticks = ticks };
    const fbk_point origin = { screen_origin(layer->x, layer->parallax_x, camera.x, map->parallax_origin.x),
                               screen_origin(layer->y, layer->parallax_y, camera.y, map->parallax_origin.y) };
    if (layer->image)
        draw_image(&painter, layer, origin);
    else if (layer->area.w)
        draw_cells(&painter, layer, origin);
}

void fbk_map_draw(fbk_surface *target, const fbk_map *map, fbk_point camera, uint64_t ticks)
{
    if (!fbk_map_state(map)) return;
    for (int i = 0; i < map->layer_count; i++) fbk_map_draw_layer(target, map, map->layers[i], camera, ticks);
}

static int follow(int64_t corner, int64_t view, int64_t subject, int64_t slack, int64_t start, int64_t length)
{
    const int64_t centred = subject - view / 2;
    corner = FBK_CLAMP(corner, centred - FBK_MAX(slack, 0), centred + FBK_MAX(slack, 0));
    if (length <= 0) return fbk_clamp_coordinate(corner);
    return fbk_clamp_coordinate(length < view ? start - (view - length) / 2
                                              : FBK_CLAMP(corner, start, start + length - view));
}

fbk_point fbk_camera_follow(fbk_rect view, fbk_point subject, fbk_point slack, fbk_rect world)
{
    return (fbk_point){ follow(view.x, view.w, subject.x, slack.x, world.x, world.w),
                        follow(view.y, view.h, subject.y, slack.y, world.y, world.h) };
}
