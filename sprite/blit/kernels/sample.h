/* The kernels that pick pixels one by one: for stretching and turning. */
#ifndef SPRITE_BLIT_KERNELS_SAMPLE_H
#define SPRITE_BLIT_KERNELS_SAMPLE_H

#include "core/simd/cpu.h"

/* Kernels that fill a scratch patch may fill it up to a multiple of these columns and rows. */
enum { FBK_SAMPLE_OVERRUN = 16, FBK_SAMPLE_ROWS = 4 };
enum { FBK_WIDEST_PATCH = 128 };

/* A coordinate of the source as a function of the patch's, in 65,536ths of a pixel. */
struct fbk_plane {
    int64_t at_corner, across, down;
    int length; /* of the source, in pixels: beyond it all is clear */
};

/* A sprite's pixels, with their padding, and how a patch lies on them. */
struct fbk_turn {
    const uint8_t *pixels;
    int pitch;
    struct fbk_plane u, v;
};

/* A row of samples: where the first one is, and the step, in the same units. */
struct fbk_walk {
    const uint8_t *pixels;
    int pitch;
    uint32_t u, v, du, dv;
};

struct fbk_sample_kernels {
    /* to[y][x] = rows[y][columns[x]]. The columns only rise or only fall, and are repeated through the overrun. */
    void (*stretch)(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height);
    void (*turn)(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *turn, int width, int height);
};

FBK_DECLARE_KERNELS(struct fbk_sample_kernels, fbk_sample_kernels);

#endif
