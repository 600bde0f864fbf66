/* The plain C kernels, a word at a time. */
#include <stdint.h>

typedef uint64_t lane;
typedef uintptr_t word;

/* ARMv6 stores a lane at once where it is aligned, which pays for a longer loop. */
enum { WORD = sizeof(word), BLOCK = WORD == 4 ? 16 : 8 };

static inline word word_of(uint8_t byte)
{
    return UINTPTR_MAX / 255 * byte;
}

static inline lane lane_of(uint8_t byte)
{
    return (lane)word_of(byte) << 32 | word_of(byte);
}

#include "fb/kernels/fill.h"

static void stamp(uint8_t *to, ptrdiff_t pitch, const uint8_t *columns, struct fbk_stamp job)
{
    const word colors = word_of((uint8_t)job.color);
    int x = 0;
    for (; x + WORD <= job.width; x += WORD) {
        word bits, pixels;
        memcpy(&bits, columns + x, WORD);
        bits = bits >> job.bit & word_of(0xff >> job.bit);
        for (int row = 0; row < job.rows && bits; row++, bits >>= job.step) {
            uint8_t *at = to + row * pitch + x;
            memcpy(&pixels, at, WORD);
            pixels ^= (pixels ^ colors) & (bits & word_of(1)) * 255;
            memcpy(at, &pixels, WORD);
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
