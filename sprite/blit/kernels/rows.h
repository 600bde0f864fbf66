/* The loops of the move kernels, written once for units of any size: bytes, words and vectors. */
#ifndef SPRITE_BLIT_KERNELS_ROWS_H
#define SPRITE_BLIT_KERNELS_ROWS_H

#include "core/memory.h"
#include "core/simd/inline.h"
#include "sprite/blit/kernels/move.h"

#include <string.h>

/* Left alone, gcc loads a source vector twice, and may store to falling addresses, which takes x86 twice as long. */
#if defined(FBK_SIMD_LEVEL) && !defined(FBK_SIMD_NEON) && !defined(__clang__)
#define FBK_KEEP_LOADED(vector) __asm__("" : "+x"(vector))
#define FBK_KEEP_ORDER() __asm__("" ::: "memory")
#else
#define FBK_KEEP_LOADED(vector)
#define FBK_KEEP_ORDER()
#endif

/* Of a narrow sprite's block. x86 reorders by itself, and more would make it save registers on the stack. */
#if defined(__x86_64__) || defined(__i386__)
enum { FBK_BLOCK_ROWS = 2 };
#else
enum { FBK_BLOCK_ROWS = 4 };
#endif

#define FBK_UNROLLED _Pragma("GCC unroll 4")

/*
 * Defines UNIT_narrow, for whole rows of a constant number of units; UNIT_column, for rows of one; and UNIT_rows. They
 * need UNIT_reverse, and UNIT_over, which lets its second argument through where the first has a 0.
 *
 * A block is loaded whole before any of it is stored, so that an in-order CPU can overlap its units.
 */
#define FBK_DEFINE_ROWS(unit)                                                                                         \
    ALWAYS_INLINE unit unit##_result(enum fbk_move move, const uint8_t *to, const uint8_t *from, ptrdiff_t x,         \
                                     ptrdiff_t last)                                                                  \
    {                                                                                                                 \
        unit source, under;                                                                                           \
        memcpy(&source, from + (move == FBK_MOVE_MIRRORED ? last - x : x), sizeof source);                            \
        if (move == FBK_MOVE_SOLID) return source;                                                                    \
        if (move == FBK_MOVE_MIRRORED) source = unit##_reverse(source);                                               \
        FBK_KEEP_LOADED(source);                                                                                      \
        memcpy(&under, to + x, sizeof under);                                                                         \
        return unit##_over(source, under);                                                                            \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void unit##_move(enum fbk_move move, uint8_t *to, const uint8_t *from, ptrdiff_t x, ptrdiff_t last) \
    {                                                                                                                 \
        const unit result = unit##_result(move, to, from, x, last);                                                   \
        memcpy(to + x, &result, sizeof result);                                                                       \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void unit##_block(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,         \
                                    ptrdiff_t from_pitch, ptrdiff_t x, ptrdiff_t last, int units, int rows)           \
    {                                                                                                                 \
        unit results[4][4];                                                                                           \
        FBK_UNROLLED for (int y = 0; y < rows; y++) FBK_UNROLLED for (int i = 0; i < units; i++) results[y][i] =      \
            unit##_result(move, to + y * to_pitch, from + y * from_pitch, x + i * (ptrdiff_t)sizeof(unit), last);     \
        FBK_UNROLLED for (int y = 0; y < rows; y++) FBK_UNROLLED for (int i = 0; i < units; i++)                      \
        {                                                                                                             \
            memcpy(to + y * to_pitch + x + i * sizeof(unit), &results[y][i], sizeof(unit));                           \
            FBK_KEEP_ORDER();                                                                                         \
        }                                                                                                             \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void unit##_narrow(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,        \
                                     ptrdiff_t width, int height)                                                     \
    {                                                                                                                 \
        const int units = (int)(width / sizeof(unit)), rows = units > 2 ? 1 : FBK_BLOCK_ROWS;                         \
        const uint8_t *end = from + height * width;                                                                   \
        if (height & (rows - 1)) {                                                                                    \
            FBK_UNROLLED for (int part = 1; part < rows; part *= 2)                                                   \
            {                                                                                                         \
                if (!(height & part)) continue;                                                                       \
                unit##_block(move, to, to_pitch, from, width, 0, 0, units, part);                                     \
                to += part * to_pitch;                                                                                \
                from += part * width;                                                                                 \
            }                                                                                                         \
        }                                                                                                             \
        for (; from != end; to += rows * to_pitch, from += rows * width)                                              \
            unit##_block(move, to, to_pitch, from, width, 0, 0, units, rows);                                         \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void unit##_column(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,        \
                                     ptrdiff_t from_pitch, int height)                                                \
    {                                                                                                                 \
        for (; height >= 2; height -= 2, to += 2 * to_pitch, from += 2 * from_pitch)                                  \
            unit##_block(move, to, to_pitch, from, from_pitch, 0, 0, 1, 2);                                           \
        if (height) unit##_move(move, to, from, 0, 0);                                                                \
    }                                                                                                                 \
                                                                                                                      \
    FBK_DEFINE_ROWS_ENDING(unit##_rows, unit, unit)

/*
 * Defines a function for rows that are wider than a `unit` and end in a `tail`. It has a loop of its own for each
 * count of units before the tail up to `unrolled`, which is at most 3. Unless it takes `any` count, there is one unit.
 *
 * The tail may overlap the unit before it. It is loaded before any is stored, or the load would wait for that store.
 */
#define FBK_DEFINE_ROWS_ENDING(name, unit, tail)                                                                      \
    ALWAYS_INLINE void name##_block(ptrdiff_t units, bool constant, int rows, enum fbk_move move, uint8_t *to,        \
                                    ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, ptrdiff_t width)   \
    {                                                                                                                 \
        const ptrdiff_t size = sizeof(unit), last = width - size, tail_at = width - (ptrdiff_t)sizeof(tail);          \
        tail ends[2];                                                                                                 \
        FBK_UNROLLED for (int y = 0; y < rows; y++) ends[y] =                                                         \
            tail##_result(move, to + y * to_pitch, from + y * from_pitch, tail_at, tail_at);                          \
        if (constant) {                                                                                               \
            unit##_block(move, to, to_pitch, from, from_pitch, 0, last, (int)units, rows);                            \
        } else {                                                                                                      \
            if (units & 1) unit##_move(move, to, from, 0, last);                                                      \
            for (ptrdiff_t x = (units & 1) * size; x < units * size; x += 2 * size) {                                 \
                unit##_block(move, to, 0, from, 0, x, last, 2, 1);                                                    \
                FBK_KEEP_LOOP();                                                                                      \
            }                                                                                                         \
        }                                                                                                             \
        FBK_UNROLLED for (int y = 0; y < rows; y++) memcpy(to + y * to_pitch + tail_at, &ends[y], sizeof(tail));      \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void name##_of(ptrdiff_t units, bool constant, enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, \
                                 const uint8_t *from, ptrdiff_t from_pitch, ptrdiff_t width, int height)              \
    {                                                                                                                 \
        const int rows = constant && units <= 2 && move != FBK_MOVE_SOLID ? FBK_BLOCK_ROWS / 2 : 1;                   \
        for (; height >= rows; height -= rows, to += rows * to_pitch, from += rows * from_pitch)                      \
            name##_block(units, constant, rows, move, to, to_pitch, from, from_pitch, width);                         \
        if (rows > 1 && height) name##_block(units, constant, 1, move, to, to_pitch, from, from_pitch, width);        \
    }                                                                                                                 \
                                                                                                                      \
    ALWAYS_INLINE void name(enum fbk_move move, int unrolled, bool any, uint8_t *to, ptrdiff_t to_pitch,              \
                            const uint8_t *from, ptrdiff_t from_pitch, int width, int height)                         \
    {                                                                                                                 \
        const ptrdiff_t units = (ptrdiff_t)((size_t)(width - 1) / sizeof(unit));                                      \
        if (unrolled >= 1 && (units == 1 || !any))                                                                    \
            name##_of(1, true, move, to, to_pitch, from, from_pitch, width, height);                                  \
        else if (unrolled >= 2 && units == 2)                                                                         \
            name##_of(2, true, move, to, to_pitch, from, from_pitch, width, height);                                  \
        else if (unrolled >= 3 && units == 3)                                                                         \
            name##_of(3, true, move, to, to_pitch, from, from_pitch, width, height);                                  \
        else                                                                                                          \
            name##_of(units, false, move, to, to_pitch, from, from_pitch, width, height);                             \
    }

#endif
