/* The kernels that pick pixels one by one: for stretching, turning and translucency. */
#ifndef SPRITE_BLIT_SAMPLE_H
#define SPRITE_BLIT_SAMPLE_H

#include "core/cpu.h"

#include <fbkit/table.h>

/* Kernels that fill a scratch patch may write zeros or more pixels, up to this many, past the end of each row. */
enum { FBK_SAMPLE_OVERRUN = 16 };

/* A walk across a picture, in 65,536ths of a pixel. */
struct fbk_walk {
    const uint8_t *pixels; /* width × height, and then a 0 */
    int width, height;
    int32_t du, dv;
};

/* A row's part of the walk, all of which lies within the picture. */
struct fbk_walk_row {
    uint8_t *to;
    uint32_t u, v;
    int count;
};

struct fbk_sample_kernels {
    /* to[y][x] = rows[y][columns[x]]. The columns only rise or only fall, and are repeated through the overrun. */
    void (*stretch)(uint8_t *to, ptrdiff_t pitch, const uint8_t *const *rows, const uint16_t *columns, int width,
                    int height);
    void (*turn)(const struct fbk_walk *walk, const struct fbk_walk_row *rows, int count);
    /* Writes only within the rectangle. */
    void (*blend)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, int height,
                  const fbk_blend *blend);
};

FBK_DECLARE_KERNELS(struct fbk_sample_kernels, fbk_sample_kernels);

#endif
