/* The move kernels in plain C, a word at a time. */
#include "sprite/blit/kernels/rows.h"
#include "sprite/blit/kernels/words.h"

typedef uint8_t one;
typedef uint32_t four;
typedef uint64_t eight;

#define DEFINE_WORD_ROWS(word, byte_swap)                   \
    FBK_DEFINE_CLEAR(word)                                  \
    static inline word word##_over(word source, word under) \
    {                                                       \
        return source | (under & word##_clear(source));     \
    }                                                       \
    static inline word word##_reverse(word pixels)          \
    {                                                       \
        return byte_swap(pixels);                           \
    }                                                       \
    FBK_DEFINE_ROWS(word)

DEFINE_WORD_ROWS(one, )
DEFINE_WORD_ROWS(four, __builtin_bswap32)
DEFINE_WORD_ROWS(eight, __builtin_bswap64)

enum { LONG_ROW = 96 }; /* from here the C library's copy is worth a call */

ALWAYS_INLINE void move_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                             ptrdiff_t from_pitch, int width, int height)
{
    const bool wide_words = sizeof(size_t) == sizeof(eight);
    if (move == FBK_MOVE_SOLID && width >= LONG_ROW)
        for (int y = 0; y < height; y++) memcpy(to + y * to_pitch, from + y * from_pitch, (size_t)width);
    else if (wide_words && width >= 8)
        eight_rows(move, 0, true, to, to_pitch, from, from_pitch, width, height);
    else if (width >= 4)
        four_rows(move, 0, true, to, to_pitch, from, from_pitch, width, height);
    else
        for (int x = 0; x < width; x++)
            one_column(move, to + x, to_pitch, from + (move == FBK_MOVE_MIRRORED ? width - 1 - x : x), from_pitch,
                       height);
}

ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int size)
{
    if (move == FBK_MOVE_SOLID)
        memcpy(to, from, (size_t)size);
    else
        for (int x = 0; x < size; x += 16) eight_block(move, to, 0, from, 0, x, size - 8, 2, 1);
}

ALWAYS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int width,
                               int height)
{
    if (move == FBK_MOVE_SOLID || width == 8)
        eight_narrow(move, to, to_pitch, from, width, height);
    else
        for (; height; height--, to += to_pitch, from += width) move_step(move, to, from, width);
}

#include "sprite/blit/kernels/move_set.h"

const struct fbk_blit_kernels fbk_blit_kernels_c = MOVE_KERNELS;
FBK_DEFINE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);
