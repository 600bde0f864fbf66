/*
 * The matcher's searches, for both the plain and the vector kernels. The file that includes this defines:
 *
 *     wide_color         a colour's channels, each wide enough for sixteen times an error, and the functions on them
 *     closest        the index of the closest of some colours
 *     keep_candidates    copies the colours that `central` does not beat throughout a cell, and counts them
 *     SHORT_LIST         the length at which a list is not worth shortening
 */
#ifndef FB_COLOR_SEARCH_H
#define FB_COLOR_SEARCH_H

#include "core/memory.h"
#include "core/simd/inline.h"
#include "fb/color/match.h"

enum { LONG_LIST = FBK_MATCH_GROUP }; /* a cell with more candidates is split into eighths */

/* The colour's four upper bits of each channel, side by side. */
static inline uint32_t cell_number(uint32_t rgb)
{
    const uint32_t upper = rgb >> 4 & 0x0f0f0f;
    return (upper | upper >> 12) & 0xfff;
}

static inline struct fbk_candidates *cell_at(struct fbk_matcher *matcher, uint32_t rgb, uint32_t side)
{
    if (side == FBK_MATCH_SIDE) return &matcher->cells[cell_number(rgb)];
    if (side < FBK_MATCH_SIDE) return &matcher->eighths[cell_number(rgb)][((rgb & 0x080808) * 0x4081 >> 17 & 7)];
    /* No two of the larger cells have the same centre. */
    return &matcher->larger[cell_number((rgb & ~(0x010101 * (side - 1))) | 0x010101 * (side / 2))];
}

static __attribute__((noinline)) struct fbk_candidates list_cell(struct fbk_matcher *matcher, uint32_t rgb,
                                                                 uint32_t side)
{
    if (side == 256) return (struct fbk_candidates){ 0, (uint16_t)matcher->count };
    struct fbk_candidates parent = *cell_at(matcher, rgb, 2 * side), *cell = cell_at(matcher, rgb, side);
    if (!parent.count) parent = list_cell(matcher, rgb, 2 * side);
    if (parent.count <= SHORT_LIST || matcher->used + parent.count > FBK_MATCH_POOL) return *cell = parent;

    const uint32_t corner = rgb & (FBK_RGB_MASK - 0x010101U * (side - 1));
    const uint32_t *colors = &matcher->pool[parent.first];
    const int index = closest(colors, parent.count, corner | 0x010101U * (side / 2));
    const uint32_t central = (uint32_t)index << 24 | matcher->rgb[index];
    uint32_t *list = &matcher->pool[matcher->used];
    const int kept = keep_candidates(colors, parent.count, central, corner, (int)side, list);
    for (int i = 0; i < FBK_MATCH_GROUP; i++) list[kept + i] = central;
    *cell = (struct fbk_candidates){ (uint16_t)matcher->used, (uint16_t)kept };
    matcher->used += kept;
    return *cell;
}

ALWAYS_INLINE int search(struct fbk_matcher *matcher, uint32_t rgb)
{
    struct fbk_candidates cell = *cell_at(matcher, rgb, FBK_MATCH_SIDE);
    if (cell.count - 1U >= LONG_LIST) {
        if (!cell.count) {
            cell = list_cell(matcher, rgb, FBK_MATCH_SIDE);
            if (cell.count > LONG_LIST) memset(matcher->eighths[cell_number(rgb)], 0, sizeof matcher->eighths[0]);
        }
        if (cell.count > LONG_LIST) {
            cell = *cell_at(matcher, rgb, FBK_MATCH_SIDE / 2);
            if (!cell.count) cell = list_cell(matcher, rgb, FBK_MATCH_SIDE / 2);
        }
    }
    return closest(&matcher->pool[cell.first], cell.count, rgb);
}

static void find_among(const uint32_t *colors, int color_count, const uint32_t *rgb, int count,
                       uint8_t *restrict indices)
{
    for (int i = 0; i < count; i++) indices[i] = (uint8_t)closest(colors, color_count, rgb[i]);
}

static void find(struct fbk_matcher *restrict matcher, const uint32_t *rgb, int count, uint8_t *restrict indices)
{
    if (matcher->count <= 2 * SHORT_LIST) {
        find_among(matcher->pool, matcher->count, rgb, count, indices);
        return;
    }
    for (int i = 0; i < count; i++) indices[i] = (uint8_t)search(matcher, rgb[i]);
}

/* Each pixel waits for the last one's search, so the rows go together, each two pixels behind the one above. */
static void dither(struct fbk_matcher *restrict matcher, struct fbk_dither_band band)
{
    const wide_color none = { 0 };
    wide_color last[FBK_DITHER_ROWS] = { none }, below_last[FBK_DITHER_ROWS] = { none };
    const ptrdiff_t step = band.backwards ? -1 : 1, start = band.backwards ? band.width - 1 : 0;
    for (int lead = 0; lead < band.width + 2 * band.rows; lead++) {
        for (int row = 0; row < FBK_DITHER_ROWS; row++) {
            const ptrdiff_t done = lead - 2 * row, x = start + done * step, at = (ptrdiff_t)row * band.width + x;
            if (row >= band.rows || (size_t)done > (size_t)band.width) continue;
            wide_color error = none;
            if (done < band.width && band.argb[at] >> 24) {
                const wide_color wanted =
                    with_error(color_of(band.argb[at]), plus(load_error(&band.errors[x]), last[row], 7));
                const int index = search(matcher, rgb_of(wanted));
                band.indices[at] = (uint8_t)index;
                error = plus(wanted, color_of(matcher->rgb[index]), -1);
            }
            store_error(&band.errors[x - step], plus(below_last[row], error, 3));
            below_last[row] = plus(last[row], error, 5);
            last[row] = error;
        }
    }
}

#endif
