/*
 * Filling and copying, for both the plain and the vector kernels. The file that includes this defines `lane`, the
 * widest store, and BLOCK, the bytes of those that go together. A span takes blocks of the largest size that fits, and
 * the last one overlaps, so no length needs a loop over bytes.
 */
#ifndef FB_KERNELS_FILL_H
#define FB_KERNELS_FILL_H

#include "core/simd/inline.h"
#include "fb/kernels/kernels.h"

#include <string.h>

enum { LANE = sizeof(lane), LONG_SPAN = 32 * BLOCK }; /* from this length, memset and memmove are quicker */

/* Rows get `colors`, or if `copying`, the rows at `from`. */
struct ink {
    lane colors;
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t pitch, from_pitch;
    bool copying, aligned;
};

ALWAYS_INLINE void put(const struct ink *ink, int row, ptrdiff_t x, size_t size)
{
    typedef lane __attribute__((aligned(1), may_alias)) unaligned;
    const lane colors = ink->colors; /* with no address taken, the ink stays in registers */
    uint8_t *to = ink->to + row * ink->pitch + x;
    const uint8_t *from = ink->copying ? ink->from + row * ink->from_pitch + x : NULL;
    if (size <= LANE) {
        memcpy(to, ink->copying ? from : (const uint8_t *)&colors, size);
        return;
    }
    lane first = colors, second = colors;
    if (ink->copying) first = ((const unaligned *)from)[0], second = ((const unaligned *)from)[1];
    if (ink->aligned) to = __builtin_assume_aligned(to, LANE);
    ((unaligned *)to)[0] = first;
    ((unaligned *)to)[1] = second;
}

ALWAYS_INLINE void put_ends(const struct ink *ink, int row, ptrdiff_t x, ptrdiff_t width, size_t size)
{
    put(ink, row, x, size);
    put(ink, row, x + width - (ptrdiff_t)size, size);
}

/* For rows wider than `size`. A store that crosses a cache line costs double, so all but the ends are aligned. */
ALWAYS_INLINE void put_aligned(ptrdiff_t width, int rows, struct ink ink, ptrdiff_t size)
{
    for (; rows > 0; rows--, ink.to += ink.pitch) {
        put(&ink, 0, 0, size);
        for (ptrdiff_t at = size - (ptrdiff_t)((uintptr_t)ink.to % size); at < width - size; at += size) {
            put(&ink, 0, at, size);
            FBK_KEEP_LOOP();
        }
        put(&ink, 0, width - size, size);
        if (ink.copying) ink.from += ink.from_pitch;
    }
}

ALWAYS_INLINE void put_rows(ptrdiff_t width, int rows, struct ink ink)
{
    if (width > 4 * BLOCK) {
        for (int row = 0; row < rows; row++) {
            const ptrdiff_t last = width - 2 * BLOCK;
            put(&ink, row, 0, BLOCK);
            ink.aligned = true;
            for (ptrdiff_t at = BLOCK - (ptrdiff_t)((uintptr_t)(ink.to + row * ink.pitch) % BLOCK); at < last;
                 at += 2 * BLOCK) {
                put_ends(&ink, row, at, 2 * BLOCK, BLOCK);
                FBK_KEEP_LOOP();
            }
            ink.aligned = false;
            put_ends(&ink, row, last, 2 * BLOCK, BLOCK);
        }
    } else if (width > 2 * BLOCK) {
        for (int row = 0; row < rows; row++) {
            put_ends(&ink, row, 0, 2 * BLOCK, BLOCK);
            put_ends(&ink, row, width - 2 * BLOCK, 2 * BLOCK, BLOCK);
        }
    } else if (width >= BLOCK) {
        for (int row = 0; row < rows; row++) put_ends(&ink, row, 0, width, BLOCK);
    } else if (BLOCK > 16 && width >= 16) {
        for (int row = 0; row < rows; row++) put_ends(&ink, row, 0, width, BLOCK > 16 ? 16 : 0);
    } else if (BLOCK > 8 && width >= 8) {
        for (int row = 0; row < rows; row++) put_ends(&ink, row, 0, width, BLOCK > 8 ? 8 : 0);
    } else if (BLOCK > 4 && width >= 4) {
        for (int row = 0; row < rows; row++) put_ends(&ink, row, 0, width, 4);
    } else if (width >= 2) {
        for (int row = 0; row < rows; row++) put_ends(&ink, row, 0, width, 2);
    } else if (width == 1) {
        for (int row = 0; row < rows; row++) put(&ink, row, 0, 1);
    }
}

static void fill(uint8_t *to, ptrdiff_t pitch, int width, int rows, uint8_t color)
{
    if (width == pitch) {
        width *= rows;
        rows = 1;
    }
    const struct ink ink = { .colors = lane_of(color), .to = to, .pitch = pitch };
    if (width >= LONG_SPAN)
        for (int row = 0; row < rows; row++) memset(to + row * pitch, color, (size_t)width);
    else if (width > 2 * BLOCK && LANE == 32)
        put_aligned(width, rows, ink, BLOCK);
    else
        put_rows(width, rows, ink);
}

static void fill_spans(uint8_t *to, ptrdiff_t pitch, const struct fbk_span *spans, int rows, uint8_t color)
{
    const lane colors = lane_of(color);
    for (int i = 0; i < rows; i++)
        put_rows(spans[i].right - spans[i].left, 1,
                 (struct ink){ .colors = colors, .to = to + i * pitch + spans[i].left });
}

static void fill_around(uint8_t *centre, ptrdiff_t pitch, const int *reaches, int rows, uint8_t color)
{
    const lane colors = lane_of(color);
    for (ptrdiff_t i = 0, down = 0; i < rows; i++, down += pitch)
        put_rows(2 * reaches[i] + 1, 2,
                 (struct ink){ .colors = colors, .to = centre - down - reaches[i], .pitch = 2 * down });
}

static void copy(uint8_t *to, ptrdiff_t pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, int rows)
{
    const bool rows_overlap = (uintptr_t)from - (uintptr_t)to + (uintptr_t)width < 2 * (uintptr_t)width;
    const struct ink ink = { .to = to, .from = from, .pitch = pitch, .from_pitch = from_pitch, .copying = true };
    const int size = BLOCK > 16 ? 16 : BLOCK; /* half of all wider loads would cross a cache line */
    if (width >= LONG_SPAN / 2 || rows_overlap)
        for (int row = 0; row < rows; row++) memmove(to + row * pitch, from + row * from_pitch, (size_t)width);
    else if (width > 2 * size && BLOCK >= 16 && (int)LANE == BLOCK)
        put_aligned(width, rows, ink, size);
    else
        put_rows(width, rows, ink);
}

#endif
