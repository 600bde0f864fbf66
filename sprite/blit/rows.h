/* The loops of the move kernels, written once for units of any size: bytes, words and vectors. */
#ifndef SPRITE_BLIT_ROWS_H
#define SPRITE_BLIT_ROWS_H

#include "sprite/blit/kernels.h"

#include <string.h>

#define FBK_ROWS_INLINE static inline __attribute__((always_inline))

/*
 * Defines UNIT_rows, for widths from one unit up to two, or up to any if `widest`. It needs UNIT_reverse, and
 * UNIT_clear, which sets the bytes that were 0 and clears the others.
 *
 * A row's last unit overlaps the one before. It is loaded before any is stored, or the load would wait for that store.
 */
#define FBK_DEFINE_ROWS(unit)                                                                                   \
    FBK_ROWS_INLINE unit unit##_result(enum fbk_move move, const uint8_t *to, const uint8_t *from, ptrdiff_t x, \
                                       ptrdiff_t last)                                                          \
    {                                                                                                           \
        unit source, under;                                                                                     \
        memcpy(&source, from + (move == FBK_MOVE_MIRRORED ? last - x : x), sizeof source);                      \
        if (move == FBK_MOVE_SOLID) return source;                                                              \
        if (move == FBK_MOVE_MIRRORED) source = unit##_reverse(source);                                         \
        memcpy(&under, to + x, sizeof under);                                                                   \
        return (unit)((under & unit##_clear(source)) | source);                                                 \
    }                                                                                                           \
                                                                                                                \
    FBK_ROWS_INLINE void unit##_move(enum fbk_move move, uint8_t *to, const uint8_t *from, ptrdiff_t x,         \
                                     ptrdiff_t last)                                                            \
    {                                                                                                           \
        const unit result = unit##_result(move, to, from, x, last);                                             \
        memcpy(to + x, &result, sizeof result);                                                                 \
    }                                                                                                           \
                                                                                                                \
    FBK_ROWS_INLINE void unit##_rows(enum fbk_move move, bool widest, uint8_t *to, ptrdiff_t to_pitch,          \
                                     const uint8_t *from, ptrdiff_t from_pitch, int width, int height)          \
    {                                                                                                           \
        const ptrdiff_t size = sizeof(unit), last = width - size;                                               \
        if (last == 0) {                                                                                        \
            for (; height >= 2; height -= 2, to += 2 * to_pitch, from += 2 * from_pitch) {                      \
                unit##_move(move, to, from, 0, 0);                                                              \
                unit##_move(move, to + to_pitch, from + from_pitch, 0, 0);                                      \
            }                                                                                                   \
            if (height) unit##_move(move, to, from, 0, 0);                                                      \
        } else if (!widest || last <= size) {                                                                   \
            for (; height; height--, to += to_pitch, from += from_pitch) {                                      \
                const unit end = unit##_result(move, to, from, last, last);                                     \
                unit##_move(move, to, from, 0, last);                                                           \
                memcpy(to + last, &end, sizeof end);                                                            \
            }                                                                                                   \
        } else {                                                                                                \
            for (; height; height--, to += to_pitch, from += from_pitch) {                                      \
                const unit end = unit##_result(move, to, from, last, last);                                     \
                ptrdiff_t x = 0;                                                                                \
                for (; x + size < last; x += 2 * size) {                                                        \
                    unit##_move(move, to, from, x, last);                                                       \
                    unit##_move(move, to, from, x + size, last);                                                \
                }                                                                                               \
                if (x < last) unit##_move(move, to, from, x, last);                                             \
                memcpy(to + last, &end, sizeof end);                                                            \
            }                                                                                                   \
        }                                                                                                       \
    }

/* Defines a kernel from the file's own move_rows. */
#define FBK_DEFINE_MOVE(name, move)                                                                         \
    static void name(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, \
                     int height)                                                                            \
    {                                                                                                       \
        move_rows(move, to, to_pitch, from, from_pitch, width, height);                                     \
    }

#endif
