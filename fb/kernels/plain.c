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
    const block colors = block_of(job.color);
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
            if (bits & 1) to[row * pitch + x] = job.color;
}

static void remap(uint8_t *to, ptrdiff_t pitch, int width, int rows, const uint8_t *table)
{
    for (int row = 0; row < rows; row++) {
        uint8_t *pixels = to + row * pitch;
        int x = 0;
        for (uint32_t four; x + 4 <= width; x += 4) {
            memcpy(&four, pixels + x, 4);
            four = table[four & 255] | (uint32_t)table[four >> 8 & 255] << 8 | (uint32_t)table[four >> 16 & 255] << 16 |
                   (uint32_t)table[four >> 24] << 24;
            memcpy(pixels + x, &four, 4);
        }
        for (; x < width; x++) pixels[x] = table[pixels[x]];
    }
}

const struct fbk_draw_kernels fbk_draw_kernels_c = { stamp, fill, fill_spans, fill_around, copy, remap };
FBK_DEFINE_KERNELS(struct fbk_draw_kernels, fbk_draw_kernels);
