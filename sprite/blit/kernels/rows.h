/*
 * The loops of the move kernels. They work in units of `size` bytes, which is always a constant, so the compiler makes
 * a loop for each size. The file that includes this defines:
 *
 *     unit            a type that holds one unit of any size
 *     unit_result     what a move leaves at `to`, given the source's unit at `from`
 *     unit_store      writes a unit
 */
#ifndef SPRITE_BLIT_KERNELS_ROWS_H
#define SPRITE_BLIT_KERNELS_ROWS_H

#include "core/memory.h"
#include "core/simd/inline.h"
#include "sprite/blit/kernels/move.h"

/* How many rows of a narrow sprite go together. x86 reorders by itself, and more would spill its registers. */
#if defined(__x86_64__) || defined(__i386__)
enum { BLOCK_ROWS = 2 };
#else
enum { BLOCK_ROWS = 4 };
#endif

/* The result for column `x` of a row whose last unit is at column `last`. */
ALWAYS_INLINE unit result_at(enum fbk_move move, int size, const uint8_t *to, const uint8_t *from, ptrdiff_t x,
                             ptrdiff_t last)
{
    return unit_result(move, size, to + x, from + (move == FBK_MOVE_MIRRORED ? last - x : x));
}

/* Loads a block of up to 4×4 units before it stores any, so that an in-order CPU can overlap them. */
ALWAYS_INLINE void move_block(enum fbk_move move, int size, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                              ptrdiff_t from_pitch, ptrdiff_t x, ptrdiff_t last, int units, int rows)
{
    unit results[4][4];
    UNROLLED for (int y = 0; y < rows; y++) UNROLLED for (int i = 0; i < units; i++) results[y][i] =
        result_at(move, size, to + y * to_pitch, from + y * from_pitch, x + i * size, last);
    UNROLLED for (int y = 0; y < rows; y++) UNROLLED for (int i = 0; i < units; i++)
        unit_store(size, to + y * to_pitch + x + i * size, results[y][i]);
}

/* For rows of a constant number of whole units, which follow each other in the source with no gap. */
ALWAYS_INLINE void move_narrow(enum fbk_move move, int size, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                               ptrdiff_t width, int height)
{
    const int units = (int)(width / size), rows = units > 2 ? 1 : BLOCK_ROWS;
    const uint8_t *end = from + height * width;
    if (height & (rows - 1)) {
        UNROLLED for (int part = 1; part < rows; part *= 2)
        {
            if (!(height & part)) continue;
            move_block(move, size, to, to_pitch, from, width, 0, 0, units, part);
            to += part * to_pitch;
            from += part * width;
        }
    }
    for (; from != end; to += rows * to_pitch, from += rows * width)
        move_block(move, size, to, to_pitch, from, width, 0, 0, units, rows);
}

/* Moves `width` pixels of one row, a constant. */
ALWAYS_INLINE void move_step(enum fbk_move move, uint8_t *to, const uint8_t *from, int width);

/*
 * Moves part of one row in steps that shrink to `least` pixels. Only what is left after those overlaps, as loading
 * from a store that has not finished is slow. If mirrored, it goes leftwards from `to`.
 */
ALWAYS_INLINE void move_span(enum fbk_move move, int least, uint8_t *to, const uint8_t *from, ptrdiff_t length)
{
    const int back = move == FBK_MOVE_MIRRORED, direction = back ? -1 : 1;
    const uint8_t *const end = from + (length & -FBK_LONG_STEP);
    for (; from != end; to += direction * FBK_LONG_STEP, from += FBK_LONG_STEP) {
        move_step(move, to - back * (FBK_LONG_STEP - 1), from, FBK_LONG_STEP);
        FBK_KEEP_LOOP();
    }
    UNROLLED for (int size = FBK_SHORT_STEP; size >= least; size /= 2)
    {
        if (!(length & size)) continue;
        move_step(move, to - back * (size - 1), from, size);
        to += direction * size;
        from += size;
    }
    const ptrdiff_t rest = length & (least - 1);
    if (rest) move_step(move, to + (back ? 1 - rest : rest - least), from + rest - least, least);
}

/* For rows of one unit. */
ALWAYS_INLINE void move_column(enum fbk_move move, int size, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                               ptrdiff_t from_pitch, int height)
{
    for (; height >= 2; height -= 2, to += 2 * to_pitch, from += 2 * from_pitch)
        move_block(move, size, to, to_pitch, from, from_pitch, 0, 0, 1, 2);
    if (height) move_block(move, size, to, 0, from, 0, 0, 0, 1, 1);
}

/* How a row that is wider than one unit is cut up: some units, and then a tail that may overlap the last of them. */
struct row_shape {
    int size, tail_size;
    int unrolled;   /* counts of units up to this, at most 3, get a loop of their own */
    bool any_count; /* if false, there is always one unit before the tail */
};

/* The tail is loaded first. Otherwise its load would wait for the store of the unit that it overlaps. */
ALWAYS_INLINE void move_wide_block(enum fbk_move move, struct row_shape shape, ptrdiff_t units, bool unrolled, int rows,
                                   uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                                   ptrdiff_t width)
{
    const ptrdiff_t size = shape.size, last = width - size, tail_at = width - shape.tail_size;
    unit tails[2];
    UNROLLED for (int y = 0; y < rows; y++) tails[y] =
        result_at(move, shape.tail_size, to + y * to_pitch, from + y * from_pitch, tail_at, tail_at);
    if (unrolled) {
        move_block(move, shape.size, to, to_pitch, from, from_pitch, 0, last, (int)units, rows);
    } else {
        if (units & 1) move_block(move, shape.size, to, 0, from, 0, 0, last, 1, 1);
        for (ptrdiff_t x = (units & 1) * size; x < units * size; x += 2 * size) {
            move_block(move, shape.size, to, 0, from, 0, x, last, 2, 1);
            FBK_KEEP_LOOP();
        }
    }
    UNROLLED for (int y = 0; y < rows; y++) unit_store(shape.tail_size, to + y * to_pitch + tail_at, tails[y]);
}

ALWAYS_INLINE void move_wide_rows(enum fbk_move move, struct row_shape shape, ptrdiff_t units, bool unrolled,
                                  uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                                  ptrdiff_t width, int height)
{
    const int rows = unrolled && units * shape.size <= 32 && move != FBK_MOVE_SOLID ? BLOCK_ROWS / 2 : 1;
    for (; height >= rows; height -= rows, to += rows * to_pitch, from += rows * from_pitch)
        move_wide_block(move, shape, units, unrolled, rows, to, to_pitch, from, from_pitch, width);
    if (rows > 1 && height) move_wide_block(move, shape, units, unrolled, 1, to, to_pitch, from, from_pitch, width);
}

/* For rows that are wider than one unit. */
ALWAYS_INLINE void move_wide(enum fbk_move move, struct row_shape shape, uint8_t *to, ptrdiff_t to_pitch,
                             const uint8_t *from, ptrdiff_t from_pitch, int width, int height)
{
    const ptrdiff_t units = (ptrdiff_t)((size_t)(width - 1) / (size_t)shape.size);
    if (shape.unrolled >= 1 && (units == 1 || !shape.any_count))
        move_wide_rows(move, shape, 1, true, to, to_pitch, from, from_pitch, width, height);
    else if (shape.unrolled >= 2 && units == 2)
        move_wide_rows(move, shape, 2, true, to, to_pitch, from, from_pitch, width, height);
    else if (shape.unrolled >= 3 && units == 3)
        move_wide_rows(move, shape, 3, true, to, to_pitch, from, from_pitch, width, height);
    else
        move_wide_rows(move, shape, units, false, to, to_pitch, from, from_pitch, width, height);
}

#endif
