/* The kernels that move rectangles of pixels. None reads or writes the target outside its rectangle. */
#ifndef SPRITE_BLIT_KERNELS_H
#define SPRITE_BLIT_KERNELS_H

#include "core/cpu.h"

enum fbk_move {
    FBK_MOVE_MASKED,
    FBK_MOVE_SOLID,
    FBK_MOVE_MIRRORED, /* masked too. `from` is still the source's leftmost pixel */
    FBK_MOVES
};

/* Width and height are at least 1. A negative `from_pitch` turns the picture upside down. */
typedef void fbk_move_kernel(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width,
                             int height);

struct fbk_blit_kernels {
    fbk_move_kernel *move[FBK_MOVES];
};

FBK_DECLARE_KERNELS(struct fbk_blit_kernels, fbk_blit_kernels);

#endif
