/*
 * Showing pixels that the kit did not draw, for porting an engine or an emulator. They get the same comparison,
 * scaling, rotation and pages as kit->screen. docs/porting.md has an example.
 */
#ifndef FBKIT_PIXELS_H
#define FBKIT_PIXELS_H

#include "display.h"

FBK_BEGIN_API

struct fbk_kit;

typedef enum fbk_pixel_type {
    FBK_PIXELS_INDEXED, /* a byte each, through the palette */
    FBK_PIXELS_RGB565,  /* a uint16_t each, with red in the top five bits */
    FBK_PIXELS_XRGB8888 /* a uint32_t each, as 0xRRGGBB. The top byte is ignored */
} fbk_pixel_type;

typedef struct fbk_pixels {
    const void *data;
    int width, height;
    int pitch; /* Bytes from one row to the next, which may be negative. Default: the rows have no gap */
    fbk_pixel_type type;
} fbk_pixels;

int fbk_present_pixels_sized(struct fbk_kit *kit, const fbk_pixels *pixels, size_t size);
int fbk_display_present_pixels_sized(fbk_display *display, const fbk_pixels *pixels, size_t size,
                                     const fbk_palette *palette);

/*
 * Shows your own pixels as this frame, in place of kit->screen. Call fbk_frame next, as usual. The pixels are yours
 * again when this returns. If their size is new, it first calls fbk_resize. Of the palette, direct colour obeys only
 * the fade.
 */
static inline int fbk_present_pixels(struct fbk_kit *kit, const fbk_pixels *pixels)
{
    return fbk_present_pixels_sized(kit, pixels, sizeof *pixels);
}

/* Changes the picture's size. kit->screen and kit->raster are replaced by blank ones. A failure changes nothing. */
int fbk_resize(struct fbk_kit *kit, int width, int height);

/* Shows your own pixels on a display that you opened. It takes on their size. Only indexed pixels need a palette. */
static inline int fbk_display_present_pixels(fbk_display *display, const fbk_pixels *pixels, const fbk_palette *palette)
{
    return fbk_display_present_pixels_sized(display, pixels, sizeof *pixels, palette);
}

FBK_END_API

#endif
