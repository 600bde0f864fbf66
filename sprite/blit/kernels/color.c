/* The colouring kernels in plain C, a word at a time. */
#include "sprite/blit/kernels/color.h"

#include "core/simd/inline.h"
#include "sprite/blit/kernels/words.h"

#include <string.h>

#define ONES (UINTPTR_MAX / 255)

/* The entries of the table that the pixels of a word ask for. */
ALWAYS_INLINE word ink_of(enum fbk_coloring coloring, const uint8_t *table, int count, word source, word under,
                          const uint8_t *to, const uint8_t *from)
{
    if (coloring == FBK_FLAT) return ONES * table[0];
    /* For a blend, these hold whole indices of 16 bits: those of the even pixels, and those of the odd. */
    const word even = UINTPTR_MAX / 0x101,
               pairs[] = { (source & even) << 8 | (under & even), (source & ~even) | (under >> 8 & even) };
    word ink = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        const size_t index =
            coloring == FBK_BLEND ? (uint16_t)(pairs[i % 2] >> i / 2 * 16) : (coloring == FBK_SHADE ? to : from)[i];
        ink |= (word)table[index] << i * 8;
    }
    return ink;
}

ALWAYS_INLINE void draw_word(enum fbk_coloring coloring, const uint8_t *table, int count, uint8_t *to,
                             const uint8_t *from)
{
    word source = 0, under = 0;
    memcpy(&source, from, (size_t)count);
    if (!source && (coloring != FBK_FLAT || !WORD_SELECT_IS_QUICK)) return;
    memcpy(&under, to, (size_t)count);
    word ink = ink_of(coloring, table, count, source, under, to, from);
    const word drawn = coloring == FBK_RECOLOR ? ink : source;
    if (WORD_SELECT_IS_QUICK || (drawn - ONES) & ~drawn & ONES << 7) ink = word_select(drawn, ink, under);
    memcpy(to, &ink, (size_t)count);
}

ALWAYS_INLINE void draw(enum fbk_coloring coloring, struct fbk_color_job job)
{
    enum { STEP = 8, WORD = sizeof(word) };
    const uint8_t color = job.table[0], *table = coloring == FBK_FLAT ? &color : job.table;
    const int whole = job.width & -STEP;
    for (int y = 0; y < job.height && whole; y++) {
        uint8_t *to = job.to + y * job.to_pitch;
        for (const uint8_t *from = job.from + y * job.from_pitch, *end = from + whole; from != end;
             from += STEP, to += STEP)
#pragma GCC unroll 2
            for (int x = 0; x < STEP; x += WORD) draw_word(coloring, table, WORD, to + x, from + x);
    }
    for (int x = whole; x < job.width; x++)
        for (int y = 0; y < job.height; y++)
            draw_word(coloring, table, 1, job.to + y * job.to_pitch + x, job.from + y * job.from_pitch + x);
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
