/* The kernels that move rectangles of pixels. None reads or writes the target outside its rectangle. */
#ifndef SPRITE_BLIT_KERNELS_MOVE_H
#define SPRITE_BLIT_KERNELS_MOVE_H

#include "core/simd/cpu.h"

enum fbk_move {
    FBK_MOVE_MASKED,
    FBK_MOVE_SOLID,
    FBK_MOVE_MIRRORED, /* masked too. `from` is still the source's leftmost pixel */

    /* For whole rows of a narrow sprite, whose width and pitch are the number. The height may be 0. */
    FBK_MOVE_MASKED_8,
    FBK_MOVE_MASKED_16,
    FBK_MOVE_MASKED_32,
    FBK_MOVE_SOLID_8,
    FBK_MOVE_SOLID_16,
    FBK_MOVE_SOLID_32,
    FBK_MOVES
};

enum { FBK_SHORT_STEP = 16, FBK_LONG_STEP = 32 };

/* A stretch of a row to copy or to mask, at least a short step long. What no span covers is skipped. */
struct fbk_sprite_span {
    uint16_t x, y, length;
    bool solid;
};

/* Pixel x of row 0 would land at to[x], or at to[-x] if mirrored. */
struct fbk_span_job {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t to_pitch, from_pitch;
    ptrdiff_t left, right; /* the source's columns that show: a short step or more */
    bool cut, mirrored;
};

/* Width and height are at least 1. A negative `from_pitch` turns the picture upside down. */
typedef void fbk_move_kernel(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width,
                             int height);

struct fbk_blit_kernels {
    fbk_move_kernel *move[FBK_MOVES];
    void (*spans)(const struct fbk_span_job *job, const struct fbk_sprite_span *span,
                  const struct fbk_sprite_span *end);
};

FBK_DECLARE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);

#endif
