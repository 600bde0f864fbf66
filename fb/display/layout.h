/* Working out the picture's size, and its place on a screen. */
#ifndef FB_DISPLAY_LAYOUT_H
#define FB_DISPLAY_LAYOUT_H

#include <fbkit/display.h>

struct fbk_size {
    int width, height;
};

static inline struct fbk_size fbk_size_rotated(struct fbk_size size, int rotate)
{
    return rotate % 180 ? (struct fbk_size){ size.height, size.width } : size;
}

/* The screen's size in square pixels, which gives its shape. `pixel_aspect` is as in struct fbk_screen. */
struct fbk_size fbk_layout_shape(struct fbk_size screen, double pixel_aspect);

/* Fills in the sides that are 0. `shape` is the screen's as the viewer sees it, or 0 by 0 if it has none. */
struct fbk_size fbk_layout_picture(struct fbk_size asked, struct fbk_size shape);

/* The part of the screen that the picture covers, before the screen's rotation. */
fbk_rect fbk_layout_area(struct fbk_size picture, struct fbk_size screen, double pixel_aspect, int rotate,
                         fbk_scale scale);

#endif
