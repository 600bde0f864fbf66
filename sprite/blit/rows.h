/* The loops of the move kernels, written once for units of any size: bytes, words and vectors. */
#ifndef SPRITE_BLIT_ROWS_H
#define SPRITE_BLIT_ROWS_H

#include "core/memory.h"
#include "sprite/blit/kernels.h"

#include <string.h>

#define FBK_ROWS_INLINE static inline __attribute__((always_inline, unused))
#define FBK_UNROLLED _Pragma("GCC unroll 4")

/*
 * Defines UNIT_rows, for widths from one unit up to two, or up to any if `widest`; and UNIT_narrow, for a constant
 * whole number of units. They need UNIT_reverse, and
 * UNIT_clear, which sets the bytes that were 0 and clears the others.
 *
 * A block is loaded whole before any of it is stored, so that an in-order CPU can overlap its units.
 * A row's last unit overlaps the one before. It is loaded before any is stored, or the load would wait for that store.
 */
#define FBK_DEFINE_ROWS(unit)                                                                                       \
    FBK_ROWS_INLINE unit unit##_result(enum fbk_move move, const uint8_t *to, const uint8_t *from, ptrdiff_t x,     \
                                       ptrdiff_t last)                                                              \
    {                                                                                                               \
        unit source, under;                                                                                         \
        memcpy(&source, from + (move == FBK_MOVE_MIRRORED ? last - x : x), sizeof source);                          \
        if (move == FBK_MOVE_SOLID) return source;                                                                  \
        if (move == FBK_MOVE_MIRRORED) source = unit##_reverse(source);                                             \
        memcpy(&under, to + x, sizeof under);                                                                       \
        return (unit)((under & unit##_clear(source)) | source);                                                     \
    }                                                                                                               \
                                                                                                                    \
    FBK_ROWS_INLINE void unit##_move(enum fbk_move move, uint8_t *to, const uint8_t *from, ptrdiff_t x,             \
                                     ptrdiff_t last)                                                                \
    {                                                                                                               \
        const unit result = unit##_result(move, to, from, x, last);                                                 \
        memcpy(to + x, &result, sizeof result);                                                                     \
    }                                                                                                               \
                                                                                                                    \
    FBK_ROWS_INLINE void unit##_block(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,     \
                                      ptrdiff_t from_pitch, ptrdiff_t x, ptrdiff_t last, int units, int rows)       \
    {                                                                                                               \
        unit results[4][4];                                                                                         \
        FBK_UNROLLED for (int y = 0; y < rows; y++) FBK_UNROLLED for (int i = 0; i < units; i++) results[y][i] =    \
            unit##_result(move, to + y * to_pitch, from + y * from_pitch, x + i * (ptrdiff_t)sizeof(unit), last);   \
        FBK_UNROLLED for (int y = 0; y < rows; y++) FBK_UNROLLED for (int i = 0; i < units; i++)                    \
            memcpy(to + y * to_pitch + x + i * sizeof(unit), &results[y][i], sizeof(unit));                         \
    }                                                                                                               \
                                                                                                                    \
    FBK_ROWS_INLINE void unit##_narrow(enum fbk_move move, uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,    \
                                       ptrdiff_t pitch, ptrdiff_t width, int height)                                \
    {                                                                                                               \
        const int units = (int)(width / sizeof(unit)), rows = units > 2 ? 1 : 4;                                    \
        for (; height >= rows; height -= rows, to += rows * to_pitch, from += rows * pitch)                         \
            unit##_block(move, to, to_pitch, from, pitch, 0, 0, units, rows);                                       \
        for (; height; height--, to += to_pitch, from += pitch) unit##_block(move, to, 0, from, 0, 0, 0, units, 1); \
    }                                                                                                               \
                                                                                                                    \
    FBK_ROWS_INLINE void unit##_rows(enum fbk_move move, bool widest, uint8_t *to, ptrdiff_t to_pitch,              \
                                     const uint8_t *from, ptrdiff_t from_pitch, int width, int height)              \
    {                                                                                                               \
        const ptrdiff_t size = sizeof(unit), last = width - size;                                                   \
        if (last == 0) {                                                                                            \
            for (; height >= 2; height -= 2, to += 2 * to_pitch, from += 2 * from_pitch)                            \
                unit##_block(move, to, to_pitch, from, from_pitch, 0, 0, 1, 2);                                     \
            if (height) unit##_move(move, to, from, 0, 0);                                                          \
        } else if (!widest || last <= size) {                                                                       \
            for (; height; height--, to += to_pitch, from += from_pitch) {                                          \
                const unit end = unit##_result(move, to, from, last, last);                                         \
                unit##_move(move, to, from, 0, last);                                                               \
                memcpy(to + last, &end, sizeof end);                                                                \
            }                                                                                                       \
        } else {                                                                                                    \
            for (; height; height--, to += to_pitch, from += from_pitch) {                                          \
                const unit end = unit##_result(move, to, from, last, last);                                         \
                ptrdiff_t x = 0;                                                                                    \
                for (; x + size < last; x += 2 * size) {                                                            \
                    unit##_move(move, to, from, x, last);                                                           \
                    unit##_move(move, to, from, x + size, last);                                                    \
                }                                                                                                   \
                if (x < last) unit##_move(move, to, from, x, last);                                                 \
                memcpy(to + last, &end, sizeof end);                                                                \
            }                                                                                                       \
        }                                                                                                           \
    }

#define FBK_DEFINE_MOVE(name, statement)                                                                    \
    static void name(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, \
                     int height)                                                                            \
    {                                                                                                       \
        statement;                                                                                          \
    }

#define FBK_DEFINE_ANY_MOVE(name, move) \
    FBK_DEFINE_MOVE(name, move_rows(move, to, to_pitch, from, from_pitch, width, height))
#define FBK_DEFINE_NARROW_MOVE(name, move, pitch) \
    FBK_DEFINE_MOVE(name, (void)from_pitch; narrow_rows(move, to, to_pitch, from, pitch, width, height))

/* Defines a level's kernels from its move_rows and narrow_rows. */
#define FBK_DEFINE_MOVES(kernels)                                                                                     \
    FBK_DEFINE_ANY_MOVE(move_masked, FBK_MOVE_MASKED)                                                                 \
    FBK_DEFINE_ANY_MOVE(move_solid, FBK_MOVE_SOLID)                                                                   \
    FBK_DEFINE_ANY_MOVE(move_mirrored, FBK_MOVE_MIRRORED)                                                             \
    FBK_DEFINE_NARROW_MOVE(masked_8, FBK_MOVE_MASKED, 8)                                                              \
    FBK_DEFINE_NARROW_MOVE(masked_16, FBK_MOVE_MASKED, 16)                                                            \
    FBK_DEFINE_NARROW_MOVE(masked_32, FBK_MOVE_MASKED, 32)                                                            \
    FBK_DEFINE_NARROW_MOVE(solid_8, FBK_MOVE_SOLID, 8)                                                                \
    FBK_DEFINE_NARROW_MOVE(solid_16, FBK_MOVE_SOLID, 16)                                                              \
    FBK_DEFINE_NARROW_MOVE(solid_32, FBK_MOVE_SOLID, 32)                                                              \
                                                                                                                      \
    static void move_spans(const struct fbk_span_job *given, const struct fbk_span *span, const struct fbk_span *end) \
    {                                                                                                                 \
        const struct fbk_span_job job = *given;                                                                       \
        for (; span < end; span++) {                                                                                  \
            const int x = FBK_MAX(span->x, job.left), width = FBK_MIN(span->end, job.right) - x;                      \
            if (width <= 0) continue;                                                                                 \
            const ptrdiff_t row = span->y * job.to_pitch + job.shift;                                                 \
            const uint8_t *from = job.from + span->y * job.from_pitch + x;                                            \
            if (job.mirrored)                                                                                         \
                move_rows(FBK_MOVE_MIRRORED, job.to + (row - x - width + 1), 0, from, 0, width, 1);                   \
            else if (span->solid)                                                                                     \
                move_rows(FBK_MOVE_SOLID, job.to + (row + x), 0, from, 0, width, 1);                                  \
            else                                                                                                      \
                move_rows(FBK_MOVE_MASKED, job.to + (row + x), 0, from, 0, width, 1);                                 \
        }                                                                                                             \
    }                                                                                                                 \
                                                                                                                      \
    const struct fbk_blit_kernels kernels = {                                                                         \
        .move = { move_masked, move_solid, move_mirrored, masked_8, masked_16, masked_32, solid_8, solid_16,          \
                  solid_32 },                                                                                         \
        .spans = move_spans,                                                                                          \
    }

#endif
