/*
 * Filling, for both the plain and the vector kernels. The file that includes this defines `block`, the widest store.
 * A span takes stores of the largest size that fits, and the last one overlaps, so no length needs a loop over bytes.
 */
#ifndef FB_KERNELS_FILL_H
#define FB_KERNELS_FILL_H

#include "fb/kernels/kernels.h"

#include <string.h>

enum { BLOCK = sizeof(block), LONG_SPAN = 32 * BLOCK }; /* from there on, the C library knows the machine better */

static inline __attribute__((always_inline)) void fill_ends(uint8_t *to, ptrdiff_t width, block colors, size_t size)
{
    memcpy(to, &colors, size);
    memcpy(to + width - size, &colors, size);
}

static inline __attribute__((always_inline)) void fill_span(uint8_t *to, ptrdiff_t width, block colors, uint8_t color)
{
    if (width > 2 * BLOCK) {
        fill_ends(to, width, colors, BLOCK);
        uint8_t *const last = to + width - BLOCK;
        for (to += BLOCK - (uintptr_t)to % BLOCK; to < last; to += BLOCK) {
            memcpy(to, &colors, BLOCK);
            __asm__(""); /* or the compiler turns this loop into a call */
        }
    } else if (width >= BLOCK) {
        fill_ends(to, width, colors, BLOCK);
    } else if (BLOCK > 16 && width >= 16) {
        fill_ends(to, width, colors, BLOCK > 16 ? 16 : 0);
    } else if (BLOCK > 8 && width >= 8) {
        fill_ends(to, width, colors, BLOCK > 8 ? 8 : 0);
    } else if (BLOCK > 4 && width >= 4) {
        fill_ends(to, width, colors, 4);
    } else if (width > 0) {
        to[0] = to[width / 2] = to[width - 1] = color;
    }
}

static void fill(uint8_t *to, ptrdiff_t pitch, int width, int rows, uint8_t color)
{
    if (width == pitch) {
        width *= rows;
        rows = 1;
    }
    const block colors = block_of(color);
    if (width >= LONG_SPAN)
        for (int row = 0; row < rows; row++) memset(to + row * pitch, color, (size_t)width);
    else if (width == 1)
        for (int row = 0; row < rows; row++) to[row * pitch] = color;
    else
        for (int row = 0; row < rows; row++) fill_span(to + row * pitch, width, colors, color);
}

static void fill_spans(uint8_t *to, ptrdiff_t pitch, const struct fbk_span *spans, int rows, uint8_t color)
{
    const block colors = block_of(color);
    for (int row = 0; row < rows; row++)
        fill_span(to + row * pitch + spans[row].left, spans[row].right - spans[row].left, colors, color);
}

#endif
