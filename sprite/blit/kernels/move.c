/* The move kernels in plain C, a word at a time. */
#include "sprite/blit/kernels/move.h"
#include "core/simd/inline.h"
#include "sprite/blit/kernels/words.h"

#include <string.h>

/* A unit of 1, 4 or 8 pixels fills the low bytes of a word. */
typedef word unit;
enum { WORD = sizeof(word) };

ALWAYS_INLINE unit unit_load(int size, const uint8_t *from)
{
    word pixels;
    uint32_t four;
    if (size == 1) return *from;
    if (size == WORD) return *(word *)memcpy(&pixels, from, sizeof pixels);
    return *(uint32_t *)memcpy(&four, from, sizeof four);
}

ALWAYS_INLINE unit unit_result(enum fbk_move move, int size, const uint8_t *to, const uint8_t *from)
{
    word source = unit_load(size, from);
    if (move == FBK_MOVE_SOLID) return source;
    if (move == FBK_MOVE_MIRRORED && size > 1)
        source = size == 8 ? (word)__builtin_bswap64(source) : __builtin_bswap32((uint32_t)source);
    return word_select(source, source, unit_load(size, to));
}

ALWAYS_INLINE void unit_store(int size, uint8_t *to, unit pixels)
{
    memcpy(to, &pixels, (size_t)size);
}

#include "sprite/blit/kernels/rows.h"

enum { LONG_ROW = 96 }; /* from this width, the C library's copy is worth a call */

ALWAYS_INLINE void move_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                             ptrdiff_t from_pitch, int width, int height)
{
    if (move == FBK_MOVE_SOLID && width >= LONG_ROW)
        for (int y = 0; y < height; y++) memcpy(to + y * to_pitch, from + y * from_pitch, (size_t)width);
    else if (WORD == 4 && move != FBK_MOVE_MIRRORED && width >= 16)
        for (; height; height--, to += to_pitch, from += from_pitch) move_span(move, 8, to, from, width);
    else if (width >= WORD)
        move_wide(move, (struct row_shape){ WORD, WORD, 0, true }, to, to_pitch, from, from_pitch, width, height);
    else if (width >= 4)
        move_wide(move, (struct row_shape){ 4, 4, 0, true }, to, to_pitch, from, from_pitch, width, height);
    else
        for (int x = 0; x < width; x++)
            move_column(move, 1, to + x, to_pitch, from + (move == FBK_MOVE_MIRRORED ? width - 1 - x : x), from_pitch,
                        height);
}

ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int size)
{
    if (move == FBK_MOVE_SOLID)
        memcpy(to, from, (size_t)size);
    else if (size < 4 * WORD)
        move_block(move, WORD, to, 0, from, 0, 0, size - WORD, size / WORD, 1);
    else
        for (int x = 0; x < size; x += size / 2)
            move_block(move, WORD, to, 0, from, 0, x, size - WORD, size / 2 / WORD, 1);
}

ALWAYS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int width,
                               int height)
{
    if (move == FBK_MOVE_SOLID ? width <= 4 * WORD : width == 8)
        move_narrow(move, WORD, to, to_pitch, from, width, height);
    else
        for (; height; height--, to += to_pitch, from += width) move_step(move, to, from, width);
}

ALWAYS_INLINE void copy_span(uint8_t *to, const uint8_t *from, ptrdiff_t x, ptrdiff_t length)
{
    move_span(FBK_MOVE_SOLID, FBK_SHORT_STEP, to + x, from + x, length);
}

#include "sprite/blit/kernels/move_set.h"

const struct fbk_blit_kernels fbk_blit_kernels_c = MOVE_KERNELS;
FBK_DEFINE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);
