/* The plain C kernels, a word at a time. */
#include <stdint.h>

typedef uintptr_t block;

static inline block block_of(uint8_t byte)
{
    return UINTPTR_MAX / 255 * byte;
}

#include "fb/kernels/fill.h"

static void stamp(uint8_t *to, ptrdiff_t pitch, const uint8_t *columns, struct fbk_stamp job)
{
    const block colors = block_of((uint8_t)job.color);
    int x = 0;
    for (; x + BLOCK <= job.width; x += BLOCK) {
        block bits, pixels;
        memcpy(&bits, columns + x, BLOCK);
        bits = bits >> job.bit & block_of(0xff >> job.bit);
        for (int row = 0; row < job.rows && bits; row++, bits >>= job.step) {
            uint8_t *at = to + row * pitch + x;
            memcpy(&pixels, at, BLOCK);
            pixels ^= (pixels ^ colors) & (bits & block_of(1)) * 255;
            memcpy(at, &pixels, BLOCK);
        }
    }
    for (; x < job.width; x++)
        for (int row = 0, bits = columns[x] >> job.bit; row < job.rows && bits; row++, bits >>= job.step)
            if (bits & 1) to[row * pitch + x] = (uint8_t)job.color;
}

/* Some bytes are loaded and some are shifted out, which keeps both kinds of unit busy. */
static inline uint32_t look_up_four(const uint8_t *table, const uint8_t *pixels)
{
    uint16_t two;
    memcpy(&two, pixels, 2);
    return table[two & 255] | (uint32_t)table[two >> 8] << 8 | (uint32_t)table[pixels[2]] << 16 |
           (uint32_t)table[pixels[3]] << 24;
}

static void remap(uint8_t *to, ptrdiff_t pitch, int width, int rows, const uint8_t *table)
{
    for (int row = 0; row < rows; row++) {
        uint8_t *pixels = to + row * pitch;
        int x = 0;
#pragma GCC unroll 2
        for (; x + 4 <= width; x += 4) {
            const uint32_t four = look_up_four(table, pixels + x);
            memcpy(pixels + x, &four, 4);
        }
        for (; x < width; x++) pixels[x] = table[pixels[x]];
    }
}

const struct fbk_draw_kernels fbk_draw_kernels_c = { stamp, fill, fill_spans, fill_around, copy, remap };
FBK_DEFINE_KERNELS(struct fbk_draw_kernels, fbk_draw_kernels);
