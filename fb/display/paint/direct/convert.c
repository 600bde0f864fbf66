#include "fb/display/paint/direct/convert.h"

#include <string.h>

static uint32_t rgb_at(const uint8_t *from, int from_bytes)
{
    uint16_t narrow;
    uint32_t wide;
    if (from_bytes == 4) return memcpy(&wide, from, sizeof wide), wide;
    memcpy(&narrow, from, sizeof narrow);
    wide = narrow;
    return FBK_RGB565_TO_RGB(wide);
}

static int widen(uint8_t *to, const uint8_t *from, int count)
{
    for (int i = 0; i < count; i++) memcpy(to + 4 * i, &(uint32_t){ rgb_at(from + 2 * i, 2) }, 4);
    return count;
}

static int narrow(uint8_t *to, const uint8_t *from, int count)
{
    for (int i = 0; i < count; i++) {
        const uint32_t rgb = rgb_at(from + 4 * i, 4);
        memcpy(to + 2 * i, &(uint16_t){ (uint16_t)FBK_RGB_TO_RGB565(rgb) }, 2);
    }
    return count;
}

const struct fbk_convert_kernels fbk_convert_kernels_c = { .widen = widen, .narrow = narrow };
FBK_DEFINE_KERNELS(struct fbk_convert_kernels, fbk_convert_kernels);

void fbk_rgb332_palette(uint32_t rgb[256])
{
    for (uint32_t i = 0; i < 256; i++) rgb[i] = (i >> 5) * 255 / 7 << 16 | (i >> 2 & 7) * 255 / 7 << 8 | (i & 3) * 85;
}

/* Whether the screen's pixels are plain RGB565 or XRGB8888. */
static bool is_usual(const struct fbk_pixel_format *format)
{
    const struct fbk_pixel_format usual = format->bytes == 2 ? FBK_RGB565 : FBK_XRGB8888;
    return format->bytes == usual.bytes && !format->opaque &&
           memcmp(format->shift, usual.shift, sizeof usual.shift) == 0 &&
           memcmp(format->depth, usual.depth, sizeof usual.depth) == 0;
}

bool fbk_convert_is_copy(const struct fbk_pixel_format *format, int from_bytes, const struct fbk_levels *levels)
{
    return !levels && format->bytes == from_bytes && is_usual(format);
}

void fbk_convert_row(uint8_t *to, struct fbk_pixel_format format, const uint8_t *from, int from_bytes, int count,
                     const struct fbk_levels *levels)
{
    int done = 0;
    if (format.indexed) format = FBK_RGB332;
    if (fbk_convert_is_copy(&format, from_bytes, levels)) {
        memcpy(to, from, (size_t)count * (size_t)from_bytes);
        return;
    }
    if (!levels && is_usual(&format)) {
        const struct fbk_convert_kernels *kernels = FBK_KERNELS(fbk_convert_kernels);
        done = (from_bytes == 2 ? kernels->widen : kernels->narrow)(to, from, count);
    }
    for (int i = done; i < count; i++) {
        uint32_t rgb = rgb_at(from + i * from_bytes, from_bytes);
        if (levels)
            rgb = (uint32_t)(levels->of[0][rgb >> 16 & 255] << 16 | levels->of[1][rgb >> 8 & 255] << 8 |
                             levels->of[2][rgb & 255]);
        const uint32_t pixel = fbk_pixel_pack(&format, rgb);
        for (int byte = 0; byte < format.bytes; byte++) to[i * format.bytes + byte] = (uint8_t)(pixel >> 8 * byte);
    }
}
