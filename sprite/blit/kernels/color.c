/* The colouring kernels in plain C, a word at a time. */
#include "sprite/blit/kernels/color.h"

#include "sprite/blit/kernels/words.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

typedef uintptr_t word;
FBK_DEFINE_CLEAR(word)

/* Each of `count` bytes becomes table[high * 256 + low]. They go in pairs, so that one mask and shift serve many. */
INLINE word look_up(const uint8_t *table, word high, word low, int count)
{
    const word alternate = UINTPTR_MAX / 0xffff * 0xff;
    const word even = (high & alternate) << 8 | (low & alternate), odd = (high & ~alternate) | (low >> 8 & alternate);
    word found = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) found |= (word)table[(i & 1 ? odd : even) >> i / 2 * 16 & 0xffff] << i * 8;
    return found;
}

INLINE word colored(enum fbk_coloring coloring, const uint8_t *table, word source, word under, int count)
{
    word clear = word_clear(source), ink;
    switch (coloring) {
    case FBK_FLAT: ink = UINTPTR_MAX / 255 * table[0]; break;
    case FBK_RECOLOR:
        ink = look_up(table, 0, source, count);
        clear |= word_clear(ink);
        break;
    case FBK_SHADE: ink = look_up(table, 0, under, count); break;
    default: ink = look_up(table, source, under, count); break;
    }
    return ink ^ ((ink ^ under) & clear);
}

INLINE void draw(enum fbk_coloring coloring, struct fbk_color_job job)
{
    for (; job.height; job.height--, job.to += job.to_pitch, job.from += job.from_pitch) {
        ptrdiff_t x = 0;
        for (word source, under; x + (ptrdiff_t)sizeof(word) <= job.width; x += sizeof(word)) {
            memcpy(&source, job.from + x, sizeof source);
            if (!source) continue;
            memcpy(&under, job.to + x, sizeof under);
            under = colored(coloring, job.table, source, under, sizeof(word));
            memcpy(job.to + x, &under, sizeof under);
        }
        for (; x < job.width; x++) job.to[x] = (uint8_t)colored(coloring, job.table, job.from[x], job.to[x], 1);
    }
}

static void flat(const struct fbk_color_job *job)
{
    draw(FBK_FLAT, *job);
}

static void recolor(const struct fbk_color_job *job)
{
    draw(FBK_RECOLOR, *job);
}

static void shade(const struct fbk_color_job *job)
{
    draw(FBK_SHADE, *job);
}

static void blend(const struct fbk_color_job *job)
{
    draw(FBK_BLEND, *job);
}

const struct fbk_color_kernels fbk_color_kernels_c = { { flat, recolor, shade, blend } };
FBK_DEFINE_KERNELS(struct fbk_color_kernels, fbk_color_kernels);
