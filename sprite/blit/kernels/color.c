/* The colouring kernels in plain C, a word at a time. */
#include "sprite/blit/kernels/color.h"

#include "core/simd/inline.h"
#include "sprite/blit/kernels/words.h"

#include <string.h>

#define ONES (UINTPTR_MAX / 255)

ALWAYS_INLINE uint8_t ink_of(enum fbk_coloring coloring, const uint8_t *table, uint8_t source, uint8_t under)
{
    return table[coloring == FBK_FLAT      ? 0
                 : coloring == FBK_RECOLOR ? source
                 : coloring == FBK_SHADE   ? under
                                           : (size_t)source * 256 + under];
}

ALWAYS_INLINE bool has_clear(word pixels)
{
    return (pixels - ONES) & ~pixels & ONES << 7;
}

ALWAYS_INLINE void draw_word(enum fbk_coloring coloring, const uint8_t *table, uint8_t *to, const uint8_t *from)
{
    word source, under, ink = coloring == FBK_FLAT ? ONES * table[0] : 0;
    memcpy(&source, from, sizeof source);
    if (!source) return;
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof(word); i++)
        if (coloring != FBK_FLAT) ink |= (word)ink_of(coloring, table, from[i], to[i]) << i * 8;
    const word drawn = coloring == FBK_RECOLOR ? ink : source;
    if (has_clear(drawn)) {
        memcpy(&under, to, sizeof under);
        ink ^= (ink ^ under) & word_clear(drawn);
    }
    memcpy(to, &ink, sizeof ink);
}

ALWAYS_INLINE void draw(enum fbk_coloring coloring, struct fbk_color_job job)
{
    const ptrdiff_t whole = job.width & -(ptrdiff_t)sizeof(word);
    for (; job.height; job.height--, job.to += job.to_pitch, job.from += job.from_pitch) {
        for (ptrdiff_t x = 0; x < whole; x += sizeof(word)) draw_word(coloring, job.table, job.to + x, job.from + x);
        for (ptrdiff_t x = whole; x < job.width; x++) {
            const uint8_t ink = ink_of(coloring, job.table, job.from[x], job.to[x]);
            if (coloring == FBK_RECOLOR ? ink : job.from[x]) job.to[x] = ink;
        }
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
