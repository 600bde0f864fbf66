/* The move kernels in plain C, a word at a time. */
#include "sprite/blit/rows.h"

typedef uint8_t one;
typedef uint32_t four;
typedef uint64_t eight;

static inline one one_clear(one pixel)
{
    return pixel ? 0 : 0xff;
}

static inline one one_reverse(one pixel)
{
    return pixel;
}

/* A byte's top bit ends up set where the byte was 0, and then fills it. */
#define DEFINE_WORD(word, byte_swap)                               \
    static inline word word##_clear(word pixels)                   \
    {                                                              \
        const word low = (word)0x7f7f7f7f7f7f7f7f;                 \
        const word top = ~(((pixels & low) + low) | pixels | low); \
        return (top << 1) - (top >> 7);                            \
    }                                                              \
    static inline word word##_reverse(word pixels)                 \
    {                                                              \
        return byte_swap(pixels);                                  \
    }

DEFINE_WORD(four, __builtin_bswap32)
DEFINE_WORD(eight, __builtin_bswap64)
FBK_DEFINE_ROWS(one)
FBK_DEFINE_ROWS(four)
FBK_DEFINE_ROWS(eight)

enum { LONG_ROW = 96 }; /* from here the C library's copy is worth a call */

FBK_ROWS_INLINE void move_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                               ptrdiff_t from_pitch, int width, int height)
{
    const bool wide_words = sizeof(size_t) == sizeof(eight);
    if (move == FBK_MOVE_SOLID && width >= LONG_ROW)
        for (int y = 0; y < height; y++) memcpy(to + y * to_pitch, from + y * from_pitch, (size_t)width);
    else if (wide_words && width >= 8)
        eight_rows(move, true, to, to_pitch, from, from_pitch, width, height);
    else if (width >= 4)
        four_rows(move, !wide_words, to, to_pitch, from, from_pitch, width, height);
    else
        for (int x = 0; x < width; x++)
            one_rows(move, false, to + x, to_pitch, from + (move == FBK_MOVE_MIRRORED ? width - 1 - x : x), from_pitch,
                     1, height);
}

FBK_ROWS_INLINE void narrow_rows(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, int pitch,
                                 int width, int height)
{
    if (move == FBK_MOVE_SOLID || pitch == 8)
        eight_narrow(move, to, to_pitch, from, pitch, pitch, height);
    else
        fbk_blit_kernels_c.move[move](to, to_pitch, from, pitch, (width + 7) & ~7, height);
}

FBK_DEFINE_MOVES(fbk_blit_kernels_c);
FBK_DEFINE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);
