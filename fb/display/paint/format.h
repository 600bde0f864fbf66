/* How a screen lays out a pixel. */
#ifndef FB_DISPLAY_PAINT_FORMAT_H
#define FB_DISPLAY_PAINT_FORMAT_H

#include "fb/color/rgb.h"

struct fbk_pixel_format {
    int bytes;
    bool indexed;           /* the hardware holds the palette */
    int shift[3], depth[3]; /* of red, green and blue, in bits */
    uint32_t opaque;        /* alpha bits, which are always set */
};

#define FBK_XRGB8888 ((struct fbk_pixel_format){ .bytes = 4, .shift = { 16, 8, 0 }, .depth = { 8, 8, 8 } })
#define FBK_RGB888 ((struct fbk_pixel_format){ .bytes = 3, .shift = { 16, 8, 0 }, .depth = { 8, 8, 8 } })
#define FBK_RGB565 ((struct fbk_pixel_format){ .bytes = 2, .shift = { 11, 5, 0 }, .depth = { 5, 6, 5 } })
#define FBK_XRGB1555 ((struct fbk_pixel_format){ .bytes = 2, .shift = { 10, 5, 0 }, .depth = { 5, 5, 5 } })
#define FBK_INDEXED ((struct fbk_pixel_format){ .bytes = 1, .indexed = true })

static inline int fbk_pixel_bits(const struct fbk_pixel_format *format)
{
    return format->bytes == 2 && format->depth[1] == 5 ? 15 : format->bytes * 8;
}

static inline uint32_t fbk_pixel_pack(const struct fbk_pixel_format *format, uint32_t rgb)
{
    uint32_t pixel = format->opaque;
    for (int channel = 0; channel < 3; channel++)
        pixel |= (uint32_t)fbk_channel(rgb, channel) * 0x101 >> (16 - format->depth[channel]) << format->shift[channel];
    return pixel;
}

#endif
