/* Working out once where each of the picture's pixels goes. */
#ifndef FB_DISPLAY_PAINT_STRETCH_H
#define FB_DISPLAY_PAINT_STRETCH_H

#include "fb/display/paint/kernels.h"

/* When `size` pixels are stretched to `stretched`, this is the first new pixel that shows pixel `at`. */
static inline int fbk_stretch_start(int at, int size, int stretched)
{
    return (int)((2 * (int64_t)at * stretched + size - 1) / (2 * size));
}

struct fbk_row_stretch {
    struct fbk_stretch plan;
    struct fbk_range bytes;          /* the part of a page's row that the picture covers */
    struct fbk_range *block_sources; /* the narrow pixels that each block of that row shows */
};

/* Plans to stretch `width` pixels over the range `covered` of a page's row, which must be at least as wide. */
int fbk_row_stretch_init(struct fbk_row_stretch *stretch, int width, struct fbk_range covered, int pixel_bytes);
void fbk_row_stretch_release(struct fbk_row_stretch *stretch);

#endif
