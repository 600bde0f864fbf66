/* The kernels that change a picture's colours as they draw it. None touches the target outside its rectangle. */
#ifndef SPRITE_BLIT_KERNELS_COLOR_H
#define SPRITE_BLIT_KERNELS_COLOR_H

#include "core/simd/cpu.h"

/* What an opaque pixel leaves on the target. */
enum fbk_coloring {
    FBK_FLAT,    /* table[0] */
    FBK_RECOLOR, /* table[source], unless that is 0, as table[0] must be */
    FBK_SHADE,   /* table[under] */
    FBK_BLEND,   /* table[source * 256 + under] */
    FBK_COLORINGS
};

/* Width and height are at least 1. */
struct fbk_color_job {
    uint8_t *to;
    const uint8_t *from, *table;
    ptrdiff_t to_pitch, from_pitch;
    int width, height;
};

struct fbk_color_kernels {
    void (*draw[FBK_COLORINGS])(const struct fbk_color_job *job);
};

FBK_DECLARE_KERNELS(struct fbk_color_kernels, fbk_color_kernels);

#endif
