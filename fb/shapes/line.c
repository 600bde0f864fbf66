/*
 * Lines. Counted from the lower end of the longer axis, step i lies (i × rise + run / 2) / run pixels along the other
 * one. That fits 64 bits for any ints, so clipping solves it for i and never moves a pixel.
 */
#include "fb/clip.h"

#include <fbkit/draw.h>

/* The steps along one axis, counted from the line's start in its own direction, that lie inside the clip. */
struct axis {
    int64_t first, last;
    uint32_t length;
    ptrdiff_t stride;
};

static inline struct axis axis_of(int64_t from, int64_t to, int low, int size, ptrdiff_t stride)
{
    const bool forwards = to >= from;
    const int64_t length = forwards ? to - from : from - to, first = forwards ? low - from : from - (low + size - 1);
    return (struct axis){ FBK_MAX(first, 0), FBK_MIN(first + size - 1, length), (uint32_t)length,
                          forwards ? stride : -stride };
}

/* A fraction in 32.32 fixed point, rounded up. */
static inline uint64_t fixed(uint32_t numerator, uint32_t denominator)
{
    return (((uint64_t)numerator << 32) + denominator - 1) / denominator;
}

static void draw_steps(uint8_t *pixels, int64_t start, struct axis major, struct axis minor, uint8_t color)
{
    const uint32_t run = major.length, rise = minor.length, half = run / 2;
    if (minor.first > 0) {
        const int64_t entry = (int64_t)(((uint64_t)minor.first * run - half + rise - 1) / rise);
        major.first = FBK_MAX(major.first, entry);
    }
    if (minor.last < rise) {
        const int64_t leaving = (int64_t)(((uint64_t)(minor.last + 1) * run - half - 1) / rise);
        major.last = FBK_MIN(major.last, leaving);
    }
    /* Fixed point is exact while steps × run stays below 2^32, so a very long line is drawn in pieces. */
    const int64_t piece = run < 1 << 17 ? FBK_MAX_SIZE : UINT32_MAX / run;
    const uint64_t slope = fixed(rise, run);
    for (int64_t step = major.first; step <= major.last; step += piece) {
        const uint64_t total = (uint64_t)step * rise + half, whole = step ? total / run : 0;
        uint64_t position = fixed((uint32_t)(total - whole * run), run);
        ptrdiff_t at = (ptrdiff_t)(start + step * major.stride + (int64_t)whole * minor.stride);
#pragma GCC unroll 4
        for (int left = (int)FBK_MIN(piece, major.last - step + 1); left > 0; left--) {
            pixels[at + (ptrdiff_t)(position >> 32) * minor.stride] = color;
            at += major.stride;
            position += slope;
        }
    }
}

void fbk_line(fbk_surface *target, int x0, int y0, int x1, int y1, int color)
{
    const int64_t dx = (int64_t)x1 - x0, dy = (int64_t)y1 - y0;
    const bool steep = llabs(dy) > llabs(dx), swapped = (steep ? dy : dx) < 0;
    const fbk_point from = { swapped ? x1 : x0, swapped ? y1 : y0 }, to = { swapped ? x0 : x1, swapped ? y0 : y1 };
    const struct axis across = axis_of(from.x, to.x, target->clip.x, target->clip.w, 1);
    const struct axis down = axis_of(from.y, to.y, target->clip.y, target->clip.h, target->pitch);
    if (across.first > across.last || down.first > down.last) return;
    fbk_surface_touch(target);
    if (!dx || !dy)
        fbk_fill_rect(target, (int)(from.x + across.first), (int)(from.y + down.first),
                      (int)(across.last - across.first + 1), (int)(down.last - down.first + 1), color);
    else
        draw_steps(target->pixels, (int64_t)from.y * target->pitch + from.x, steep ? down : across,
                   steep ? across : down, (uint8_t)color);
}

void fbk_polyline(fbk_surface *target, const fbk_point *points, int count, int color)
{
    if (count == 1) fbk_put_pixel(target, points[0].x, points[0].y, color);
    for (int i = 1; i < count; i++) fbk_line(target, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y, color);
}

void fbk_draw_polygon(fbk_surface *target, const fbk_point *points, int count, int color)
{
    fbk_polyline(target, points, count, color);
    if (count > 2) fbk_line(target, points[count - 1].x, points[count - 1].y, points[0].x, points[0].y, color);
}
