/* Turning direct colour into a screen's pixels. The usual pairs of formats have vector kernels. */
#ifndef FB_DISPLAY_PAINT_DIRECT_CONVERT_H
#define FB_DISPLAY_PAINT_DIRECT_CONVERT_H

#include "core/simd/cpu.h"
#include "fb/display/paint/format.h"

/* Both work on single pixels and on vectors of them. Widening repeats each channel's top bits, so white stays white. */
#define FBK_RGB565_TO_RGB(p) \
    (((p) << 8 & 0xf80000) | ((p) << 3 & 0x0700f8) | ((p) << 5 & 0x00fc00) | ((p) >> 1 & 0x000300) | ((p) >> 2 & 0x7))
#define FBK_RGB_TO_RGB565(p) (((p) >> 8 & 0xf800) | ((p) >> 5 & 0x07e0) | ((p) >> 3 & 0x001f))

struct fbk_convert_kernels {
    /* Each returns how many pixels it converted. The caller does the rest. */
    int (*widen)(uint8_t *to, const uint8_t *from, int count);
    int (*narrow)(uint8_t *to, const uint8_t *from, int count);
};

FBK_DECLARE_KERNELS(struct fbk_convert_kernels, fbk_convert_kernels);

/* What each level of red, green and blue shows as, after a fade or dimming. */
struct fbk_levels {
    uint8_t of[3][256];
};

/* The palette that an 8-bit screen needs for direct colour: three bits of red and green, and two of blue. */
#define FBK_RGB332 ((struct fbk_pixel_format){ .bytes = 1, .shift = { 5, 2, 0 }, .depth = { 3, 3, 2 } })
void fbk_rgb332_palette(uint32_t rgb[256]);

/* `from_bytes` is 2 for RGB565, and 4 for XRGB8888. `levels` is NULL if each shows as itself. */
bool fbk_convert_is_copy(const struct fbk_pixel_format *format, int from_bytes, const struct fbk_levels *levels);
void fbk_convert_row(uint8_t *to, struct fbk_pixel_format format, const uint8_t *from, int from_bytes, int count,
                     const struct fbk_levels *levels);

#endif
