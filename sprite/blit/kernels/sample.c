/* The sampling kernels in plain C. */
#include "sprite/blit/kernels/sample.h"

#include "core/memory.h"
#include "sprite/blit/kernels/words.h"

static void stretch(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height)
{
    for (int y = 0; y < height; y++, to += pitch) {
        const uint8_t *row = rows[y];
        if (y > 0 && row == rows[y - 1]) {
            memcpy(to, to - pitch, (size_t)width);
            continue;
        }
        const uint16_t *column = columns;
        uint8_t *at = to;
        GATHER(at, (width + 7) & -8, row[*column++]);
    }
}

ALWAYS_INLINE uint8_t next_sample(struct fbk_walk *walk)
{
#ifdef __ARM_FEATURE_SIMD32
    /* One instruction multiplies the upper half of a word, and adds. */
    const uint8_t *row = (const uint8_t *)__smlatb((int32_t)walk->v, walk->pitch, (int32_t)walk->pixels);
#else
    const uint8_t *row = walk->pixels + (walk->v >> 16) * (uint32_t)walk->pitch;
#endif
    const uint8_t pixel = row[walk->u >> 16];
    walk->u += walk->du;
    walk->v += walk->dv;
    __asm__("" : "+r"(walk->u), "+r"(walk->v)); /* or gcc keeps multiples of the steps, and runs out of registers */
    return pixel;
}

ALWAYS_INLINE void sample_row(uint8_t *to, int count, struct fbk_walk walk)
{
    GATHER(to, count, next_sample(&walk));
}

#include "sprite/blit/kernels/turn_rows.h"

const struct fbk_sample_kernels fbk_sample_kernels_c = { .stretch = stretch, .turn = turn_rows };
FBK_DEFINE_KERNELS(struct fbk_sample_kernels, fbk_sample_kernels);
