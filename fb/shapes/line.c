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

/* The same for a line that fits a surface. A 32-bit CPU divides doubles far more quickly, and they are precise enough.
 */
static inline uint64_t slope_of(int rise, int run)
{
    return sizeof(long) == 4 ? (uint32_t)((rise * 0x1p32 - 0.5) / run) + UINT64_C(1)
                             : fixed((uint32_t)rise, (uint32_t)run);
}

/* `position` and `slope` are along the minor axis, in 32.32 fixed point, and `position` is below 1. */
static inline void draw_run(uint8_t *start, int count, ptrdiff_t major_stride, ptrdiff_t minor_stride,
                            uint64_t position, uint64_t slope, uint8_t color)
{
    if (major_stride == 1) {
#pragma GCC unroll 4
        for (int i = 0; i < count; i++, position += slope)
            start[i + (ptrdiff_t)(position >> 32) * minor_stride] = color;
        return;
    }
    /* In a steep line the minor stride is one pixel, so one sum moves along both axes. */
    const uint64_t step = ((uint64_t)major_stride << 32) + (minor_stride < 0 ? -slope : slope);
    if (minor_stride < 0) position = UINT32_MAX - position;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, position += step) start[position >> 32] = color;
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
        draw_run(pixels + (ptrdiff_t)(start + step * major.stride + (int64_t)whole * minor.stride),
                 (int)FBK_MIN(piece, major.last - step + 1), major.stride, minor.stride,
                 fixed((uint32_t)(total - whole * run), run), slope, color);
    }
}

static __attribute__((noinline)) void draw_clipped(fbk_surface *target, int x0, int y0, int x1, int y1, int color)
{
    const int64_t dx = (int64_t)x1 - x0, dy = (int64_t)y1 - y0;
    const bool steep = llabs(dy) > llabs(dx), swapped = (steep ? dy : dx) < 0;
    const fbk_point from = { swapped ? x1 : x0, swapped ? y1 : y0 }, to = { swapped ? x0 : x1, swapped ? y0 : y1 };
    const struct axis across = axis_of(from.x, to.x, target->clip.x, target->clip.w, 1);
    const struct axis down = axis_of(from.y, to.y, target->clip.y, target->clip.h, target->pitch);
    if (across.first > across.last || down.first > down.last) return;
    if (!dx || !dy)
        fbk_fill_rect(target, (int)(from.x + across.first), (int)(from.y + down.first),
                      (int)(across.last - across.first + 1), (int)(down.last - down.first + 1), color);
    else
        draw_steps(target->pixels, (int64_t)from.y * target->pitch + from.x, steep ? down : across,
                   steep ? across : down, (uint8_t)color);
}

void fbk_line(fbk_surface *target, int x0, int y0, int x1, int y1, int color)
{
    if (!target) return;
    if (!fbk_within(target->clip, x0, y0) || !fbk_within(target->clip, x1, y1)) {
        draw_clipped(target, x0, y0, x1, y1, color);
        return;
    }
    const int dx = x1 - x0, dy = y1 - y0, run = FBK_MAX(abs(dx), abs(dy)), rise = FBK_MIN(abs(dx), abs(dy));
    if (!run || (!dy && run > 8)) {
        fbk_fill_rect(target, FBK_MIN(x0, x1), y0, run + 1, 1, color);
        return;
    }
    const bool steep = abs(dy) > abs(dx), swapped = (steep ? dy : dx) < 0, falling = (dx ^ dy) >= 0;
    const ptrdiff_t pitch = target->pitch, minor = steep ? 1 : pitch;
    uint8_t *const start = fbk_pixel_at(target, swapped ? x1 : x0, swapped ? y1 : y0);
    /* For a line that fits a surface, starting at a half gives the same pixels, with one division less. */
    draw_run(start, run + 1, steep ? pitch : 1, falling ? minor : -minor, UINT64_C(1) << 31, slope_of(rise, run),
             (uint8_t)color);
}

void fbk_polyline(fbk_surface *target, const fbk_point *points, int count, int color)
{
    if (!points) return;
    if (count == 1) fbk_put_pixel(target, points[0].x, points[0].y, color);
    for (int i = 1; i < count; i++) fbk_line(target, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y, color);
}

void fbk_draw_polygon(fbk_surface *target, const fbk_point *points, int count, int color)
{
    if (!points) return;
    fbk_polyline(target, points, count, color);
    if (count > 2) fbk_line(target, points[count - 1].x, points[count - 1].y, points[0].x, points[0].y, color);
}
