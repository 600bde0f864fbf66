/*
 * Filled polygons: the pixels whose centres are inside, and then the outline. That always covers the pixel nearest to
 * where an edge crosses a row, so the crossings need not be exact for the result to be.
 */
#include "core/wide.h"
#include "fb/clip.h"
#include "fb/kernels/kernels.h"

#include <fbkit/draw.h>
#include <limits.h>

enum { FRACTION_BITS = 16, BAND_SPANS = 512, BAND_WORDS = 2048 };

/* An edge's crossings of a band's rows, from `row` up to `end`. All is counted from the band's corner. */
struct edge {
    int row, end;
    int64_t x, slope;
};

static inline struct edge edge_in(fbk_rect band, fbk_point a, fbk_point b)
{
    const fbk_point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    const int first = FBK_MAX(top.y, band.y), end = FBK_MIN(bottom.y, band.y + band.h);
    if (first >= end) return (struct edge){ 0 };
    const double slope = ((double)bottom.x - top.x) / ((double)bottom.y - top.y);
    const double x = (double)top.x - band.x + slope * ((double)first - top.y) + 1;
    return (struct edge){ first - band.y, end - band.y, fbk_double_to_wide(x * (1 << FRACTION_BITS)),
                          fbk_double_to_wide(slope * (1 << FRACTION_BITS)) };
}

/* The first pixel to the right of the crossing. */
static inline int next_crossing(struct edge *edge, int width)
{
    const int64_t x = edge->x >> FRACTION_BITS;
    edge->x += edge->slope;
    return (uint64_t)x <= (unsigned)width ? (int)x : x < 0 ? 0 : width;
}

/* True if no row has more than two crossings, as in any convex shape. */
static bool has_two_sides(const fbk_point *points, int count)
{
    int turns = 0;
    for (int i = 0, before = count - 1, heading = 0; i < count; before = i++) {
        const int now = (points[i].y > points[before].y) - (points[i].y < points[before].y);
        turns += now * heading < 0;
        if (now) heading = now;
    }
    return turns <= 2;
}

static void fill_between_sides(fbk_surface *target, fbk_rect band, const fbk_point *points, int count, uint8_t color)
{
    struct fbk_span spans[BAND_SPANS];
    memset(spans, 0, (size_t)band.h * sizeof *spans);
    for (int i = 0, before = count - 1; i < count; before = i++) {
        struct edge edge = edge_in(band, points[before], points[i]);
        if (points[i].y < points[before].y)
            for (; edge.row < edge.end; edge.row++) spans[edge.row].left = (int16_t)next_crossing(&edge, band.w);
        else
            for (; edge.row < edge.end; edge.row++) spans[edge.row].right = (int16_t)next_crossing(&edge, band.w);
    }
    for (int row = 0; row < band.h; row++) {
        const int16_t a = spans[row].left, b = spans[row].right;
        spans[row] = (struct fbk_span){ (int16_t)FBK_MIN(a, b), (int16_t)FBK_MAX(a, b) };
    }
    FBK_KERNELS(fbk_draw_kernels)
        ->fill_spans(fbk_pixel_at(target, band.x, band.y), target->pitch, spans, band.h, color);
}

static int words_across(int width)
{
    return width / 64 + 1;
}

/* Each crossing flips a bit, which leaves them sorted, with no list of edges to allocate. */
static void fill_by_parity(fbk_surface *target, fbk_rect band, const fbk_point *points, int count, uint8_t color)
{
    uint64_t flips[BAND_WORDS];
    const int words = words_across(band.w);
    memset(flips, 0, (size_t)(band.h * words) * sizeof *flips);
    for (int i = 0, before = count - 1; i < count; before = i++) {
        for (struct edge edge = edge_in(band, points[before], points[i]); edge.row < edge.end; edge.row++) {
            const unsigned x = (unsigned)next_crossing(&edge, band.w);
            flips[edge.row * words + (int)(x / 64)] ^= UINT64_C(1) << x % 64;
        }
    }
    for (int row = 0; row < band.h; row++) {
        uint8_t *pixels = fbk_pixel_at(target, band.x, band.y + row);
        for (int word = 0, left = -1; word < words; word++) {
            for (uint64_t bits = flips[row * words + word]; bits; bits &= bits - 1) {
                const int x = word * 64 + __builtin_ctzll(bits);
                if (left >= 0) memset(pixels + left, color, (size_t)(x - left));
                left = left < 0 ? x : -1;
            }
        }
    }
}

void fbk_fill_polygon(fbk_surface *target, const fbk_point *points, int count, int color)
{
    if (!target || !points) return;
    fbk_point low = { INT_MAX, INT_MAX }, high = { INT_MIN, INT_MIN };
    for (int i = 0; i < count; i++) {
        low = (fbk_point){ FBK_MIN(low.x, points[i].x), FBK_MIN(low.y, points[i].y) };
        high = (fbk_point){ FBK_MAX(high.x, points[i].x), FBK_MAX(high.y, points[i].y) };
    }
    fbk_rect part;
    if (!fbk_clip_to(target->clip, low.x, low.y, (int64_t)high.x - low.x + 1, (int64_t)high.y - low.y + 1, &part))
        return;
    const bool simple = has_two_sides(points, count);
    const int rows = simple ? BAND_SPANS : BAND_WORDS / words_across(part.w);
    for (int row = 0; row < part.h; row += rows) {
        const fbk_rect band = { part.x, part.y + row, part.w, FBK_MIN(rows, part.h - row) };
        (simple ? fill_between_sides : fill_by_parity)(target, band, points, count, (uint8_t)color);
    }
    fbk_draw_polygon(target, points, count, color);
}
