/*
 * Circles and ellipses. One that is W×H pixels holds the pixels (x, y) from its centre with (2x/W)² + (2y/H)² < 1, and
 * its outline is those of them with a side on the outside.
 */
#include "fb/clip.h"
#include "fb/kernels/kernels.h"

#include <fbkit/draw.h>

enum { BATCH = 128, EXACT_AREA = 1 << 24 }; /* below it, no pixel is near enough to the edge for a double to misjudge */

typedef double double_pair __attribute__((vector_size(16)));

struct wide {
    uint64_t high, low;
};

static struct wide multiply(uint64_t a, uint64_t b)
{
    const uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b, a_high = a >> 32, b_high = b >> 32;
    const uint64_t first = a_high * b_low + (a_low * b_low >> 32), second = a_low * b_high + (uint32_t)first;
    return (struct wide){ a_high * b_high + (first >> 32) + (second >> 32), a * b };
}

static bool holds(uint64_t width, uint64_t height, uint64_t x, uint64_t y)
{
    const struct wide used = multiply(2 * x * height, 2 * x * height);
    const struct wide room = multiply(width * width, height * height - 4 * y * y);
    return used.high != room.high ? used.high < room.high : used.low < room.low;
}

/* How far each of `count` rows, from `first` rows off the centre, reaches to either side. -1 beyond the last. */
static inline void find_reaches(int radius_x, int radius_y, int first, int count, int *reaches)
{
    const double half_height = radius_y + 0.5, ratio = (radius_x + 0.5) / half_height;
    const bool beyond = count - 1 > radius_y - first;
    count -= beyond;
    for (int i = 0; i < count; i += 2) {
        const double y = first + i;
        const double_pair rows = { y, y + (i + 1 < count) }, squares = (half_height - rows) * (half_height + rows);
        for (int j = 0; j < 2; j++) reaches[i + j] = (int)(ratio * __builtin_sqrt(squares[j]));
    }
    if (beyond) reaches[count] = -1;
    const uint64_t width = 2 * (uint64_t)radius_x + 1, height = 2 * (uint64_t)radius_y + 1;
    for (int i = 0; i < count && width * height >= EXACT_AREA; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the loop above sets them in pairs */
        reaches[i] += reaches[i] < radius_x;
        while (!holds(width, height, (uint64_t)reaches[i], (uint64_t)first + (uint64_t)i)) reaches[i]--;
    }
}

/* The same for all of a small circle, whose rule is x² + y² ≤ r² + r. It may write three past the last row. */
static inline void find_circle_reaches(int radius, int *reaches)
{
    for (int first = 0; first <= radius; first += 4)
        for (int i = 0, y = first; i < 4; i++, y++)
            reaches[y] = (int)__builtin_sqrtf(__builtin_fabsf((float)(radius * radius + radius) - (float)y * (float)y));
    reaches[radius + 1] = -1;
}

static inline struct fbk_span span_within(fbk_rect part, int64_t left, int64_t right)
{
    return (struct fbk_span){ (int16_t)FBK_CLAMP(left, part.x, part.x + part.w),
                              (int16_t)FBK_CLAMP(right + 1, part.x, part.x + part.w) };
}

/* Draws spans[i] at first + i rows above y, and as many below, where those are within `part`. */
static void draw_mirrored(fbk_surface *target, fbk_rect part, int64_t y, int first, int count,
                          const struct fbk_span *spans, uint8_t color)
{
    for (int side = -1; side <= 1; side += 2) {
        const int64_t nearest = (side > 0 ? part.y - y : y - (part.y + part.h - 1)) - first;
        const int64_t from = FBK_MAX(nearest, 0), to = FBK_MIN(nearest + part.h, count);
        if (from >= to) continue;
        FBK_KERNELS(fbk_draw_kernels)
            ->fill_spans(fbk_pixel_at(target, 0, (int)(y + side * (first + from))), side * target->pitch, spans + from,
                         (int)(to - from), color);
    }
}

/* The usual case: not too tall for one batch, and nothing to clip. */
static void draw_whole(fbk_surface *target, uint8_t *centre, int radius_x, int radius_y, uint8_t color, bool filled)
{
    const ptrdiff_t pitch = target->pitch;
    int reaches[BATCH + 4];
    if (radius_x == radius_y)
        find_circle_reaches(radius_y, reaches);
    else
        find_reaches(radius_x, radius_y, 0, radius_y + 2, reaches);
    if (filled) {
        FBK_KERNELS(fbk_draw_kernels)->fill_around(centre, pitch, reaches, radius_y + 1, color);
        return;
    }
    for (int row = 0; row <= radius_y; row++) {
        uint8_t *above = centre - row * pitch, *below = centre + row * pitch;
        int x = reaches[row];
        do above[x] = above[-x] = below[x] = below[-x] = color;
        while (--x > reaches[row + 1]);
    }
}

static void ellipse(fbk_surface *target, int64_t x, int64_t y, int radius_x, int radius_y, uint8_t color, bool filled)
{
    if (!target) return;
    fbk_rect part;
    if (radius_x < 0 || radius_y < 0) return;
    if (!fbk_clip_to(target->clip, x - radius_x, y - radius_y, 2LL * radius_x + 1, 2LL * radius_y + 1, &part)) return;
    if (radius_y < BATCH && part.w > 2LL * radius_x && part.h > 2 * radius_y) {
        draw_whole(target, fbk_pixel_at(target, (int)x, (int)y), radius_x, radius_y, color, filled);
        return;
    }
    const int64_t above = y - part.y, below = part.y + part.h - 1 - y, farthest = FBK_MAX(above, below);
    for (int64_t first = FBK_MAX(-FBK_MIN(above, below), 0); first <= farthest; first += BATCH) {
        const int count = (int)FBK_MIN(farthest - first + 1, BATCH);
        int reaches[BATCH + 2];
        struct fbk_span spans[2][BATCH];
        find_reaches(radius_x, radius_y, (int)first, count + 1, reaches);
        for (int i = 0; i < count && filled; i++) spans[0][i] = span_within(part, x - reaches[i], x + reaches[i]);
        for (int i = 0; i < count && !filled; i++) {
            const int64_t inner = FBK_MIN((int64_t)reaches[i + 1] + 1, reaches[i]);
            spans[0][i] = span_within(part, x - reaches[i], x - inner);
            spans[1][i] = span_within(part, x + inner, x + reaches[i]);
        }
        draw_mirrored(target, part, y, (int)first, count, spans[0], color);
        if (!filled) draw_mirrored(target, part, y, (int)first, count, spans[1], color);
    }
}

void fbk_draw_ellipse(fbk_surface *target, int x, int y, int radius_x, int radius_y, int color)
{
    ellipse(target, x, y, radius_x, radius_y, (uint8_t)color, false);
}

void fbk_fill_ellipse(fbk_surface *target, int x, int y, int radius_x, int radius_y, int color)
{
    ellipse(target, x, y, radius_x, radius_y, (uint8_t)color, true);
}

void fbk_draw_circle(fbk_surface *target, int x, int y, int radius, int color)
{
    fbk_draw_ellipse(target, x, y, radius, radius, color);
}

void fbk_fill_circle(fbk_surface *target, int x, int y, int radius, int color)
{
    fbk_fill_ellipse(target, x, y, radius, radius, color);
}
