/* Sizes and places: the picture's own, and where it goes on a screen. */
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

/* Fills in the sides that are 0. `screen` is as the viewer sees it, and 0 by 0 if it has no shape of its own. */
struct fbk_size fbk_layout_picture(struct fbk_size asked, struct fbk_size screen);

/* The part of the screen, unrotated, that the picture covers. */
fbk_rect fbk_layout_area(struct fbk_size picture, struct fbk_size screen, int rotate, fbk_scale scale);

#endif
