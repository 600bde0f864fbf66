/* The sampling kernels in plain C. */
#include "sprite/blit/sample.h"

#include <string.h>

static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    for (int y = 0; y < height; y++, to += pitch) {
        const uint8_t *row = rows[y];
        if (y > 0 && row == rows[y - 1]) {
            memcpy(to, to - pitch, (size_t)width);
            continue;
        }
        for (int x = 0; x < width; x += 8) {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++) to[x + i] = row[columns[x + i]];
        }
    }
}

static void turn(const struct fbk_walk *walk, const struct fbk_walk_row *rows, int count)
{
    const uint8_t *pixels = walk->pixels;
    const uint32_t du = (uint32_t)walk->du, dv = (uint32_t)walk->dv, pitch = (uint32_t)walk->width;
    for (int i = 0; i < count; i++) {
        struct fbk_walk_row row = rows[i];
#pragma GCC unroll 2
        for (int x = 0; x < row.count; x++, row.u += du, row.v += dv)
            row.to[x] = pixels[(row.v >> 16) * pitch + (row.u >> 16)];
    }
}

static void blend_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width,
                       int height, const fbk_blend *blend)
{
    for (; height; height--, to += to_pitch, from += from_pitch) {
#pragma GCC unroll 4
        for (int x = 0; x < width; x++)
            if (from[x]) to[x] = blend->to[from[x]][to[x]];
    }
}

const struct fbk_sample_kernels fbk_sample_kernels_c = { .stretch = stretch, .turn = turn, .blend = blend_rows };
FBK_DEFINE_KERNELS(struct fbk_sample_kernels, fbk_sample_kernels);
