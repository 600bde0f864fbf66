#include "sprite/blit/place.h"

#include <fbkit/math.h>

/* `halves` is how many halves of the length lie before the anchor. */
static bool place_axis(struct fbk_extent *axis, int at, int size, float scale, int halves, int pivot)
{
    if (size == 0) size = axis->source;
    if (size < 0) return false;
    axis->drawn = FBK_MIN(scale == 0 ? size : fbk_round((float)size * scale), FBK_LARGEST_DRAWN);
    if (axis->drawn < 1) return false;
    const int64_t moved = pivot ? fbk_floor_wide((double)pivot * axis->drawn / axis->source + 0.5) : 0;
    axis->start = (int64_t)at - axis->drawn * halves / 2 - moved;
    axis->pivot = axis->drawn * halves * 0.5 + fbk_wide_to_double(moved);
    return true;
}

/*
 * A rotation by right angles becomes flips and a swap of the axes. Rotating would put the samples exactly on the edges
 * of pixels when one side is odd, and lose a row.
 */
static void turn_by_quarters(struct fbk_place *place, int quarters)
{
    const double x = (double)place->x.start + place->x.pivot, y = (double)place->y.start + place->y.pivot;
    for (int i = 0; i < quarters; i++) {
        const struct fbk_extent down = place->y;
        place->y = place->x;
        place->x = down;
        place->x.flipped = !down.flipped;
        place->x.pivot = down.drawn - down.pivot;
        place->diagonal = !place->diagonal;
    }
    place->x.start = -fbk_floor_wide(place->x.pivot + 0.5 - x);
    place->y.start = -fbk_floor_wide(place->y.pivot + 0.5 - y);
    place->cos = 1;
    place->sin = 0;
}

bool fbk_place_sprite(const fbk_sprite *sprite, int x, int y, const fbk_style *style, struct fbk_place *place)
{
    place->diagonal = style->flip & FBK_FLIP_DIAGONAL;
    place->x.source = place->diagonal ? sprite->height : sprite->width;
    place->y.source = place->diagonal ? sprite->width : sprite->height;
    place->x.flipped = style->flip & FBK_FLIP_X;
    place->y.flipped = style->flip & FBK_FLIP_Y;
    place->cos = style->angle == 0 ? 1 : fbk_cos(style->angle);
    place->sin = style->angle == 0 ? 0 : fbk_sin(style->angle);
    place->turned = place->sin != 0 && place->cos != 0;
    const fbk_point halves = fbk_anchor_halves(style->anchor);
    if (!place_axis(&place->x, x, style->width, style->scale, halves.x, style->pivot.x) ||
        !place_axis(&place->y, y, style->height, style->scale, halves.y, style->pivot.y))
        return false;
    if (!place->turned && place->cos < 1) turn_by_quarters(place, place->cos < 0 ? 2 : place->sin > 0 ? 1 : 3);
    return true;
}

struct stretch {
    double from, to;
};

static struct stretch stretched(const struct fbk_extent *axis, double from, double length)
{
    if (axis->flipped) from = axis->source - from - length;
    if (axis->drawn == axis->source) return (struct stretch){ from, from + length };
    return (struct stretch){ from * axis->drawn / axis->source, (from + length) * axis->drawn / axis->source };
}

/* The first pixel whose middle is at or past an edge. */
static int first_pixel(const struct fbk_extent *axis, double edge)
{
    return fbk_clamp_coordinate(axis->start - fbk_floor_wide(0.5 - edge));
}

static struct stretch weighted(struct stretch range, double pivot, double weight)
{
    const double a = (range.from - pivot) * weight, b = (range.to - pivot) * weight;
    return (struct stretch){ FBK_MIN(a, b), FBK_MAX(a, b) };
}

fbk_rect fbk_place_rect(const struct fbk_place *place, fbk_rect rect)
{
    if (place->diagonal) rect = (fbk_rect){ rect.y, rect.x, rect.h, rect.w };
    struct stretch across = stretched(&place->x, rect.x, rect.w), down = stretched(&place->y, rect.y, rect.h);
    if (place->turned) {
        const double px = place->x.pivot, py = place->y.pivot;
        const struct stretch xx = weighted(across, px, place->cos), xy = weighted(down, py, -place->sin);
        const struct stretch yx = weighted(across, px, place->sin), yy = weighted(down, py, place->cos);
        across = (struct stretch){ px + xx.from + xy.from, px + xx.to + xy.to };
        down = (struct stretch){ py + yx.from + yy.from, py + yx.to + yy.to };
    }
    const int left = first_pixel(&place->x, across.from), top = first_pixel(&place->y, down.from);
    if (rect.w <= 0 || rect.h <= 0) return (fbk_rect){ left, top, 0, 0 };
    return (fbk_rect){ left, top, fbk_clamp_coordinate(first_pixel(&place->x, across.to) - left),
                       fbk_clamp_coordinate(first_pixel(&place->y, down.to) - top) };
}

fbk_rect fbk_sprite_bounds(const fbk_sprite *sprite, int x, int y, const fbk_style *style)
{
    static const fbk_style plain;
    if (!fbk_is_sprite(sprite)) return (fbk_rect){ x, y, 0, 0 };
    return fbk_styled_rect(sprite, fbk_compiled(sprite)->ink, x, y, style ? style : &plain);
}
