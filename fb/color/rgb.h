/* Arithmetic on 0xRRGGBB. */
#ifndef FB_COLOR_RGB_H
#define FB_COLOR_RGB_H

#include <fbkit/base.h>

#define FBK_RGB_MASK UINT32_C(0xffffff)

/* Unrolled, so that each channel's shift is a constant. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares c */
#define FBK_EACH_CHANNEL(c) _Pragma("GCC unroll 3") for (int c = 0; (c) < 3; (c)++)

static inline uint32_t fbk_rgb(int red, int green, int blue)
{
    return (uint32_t)red << 16 | (uint32_t)green << 8 | (uint32_t)blue;
}

/* From three bytes, red first. */
static inline uint32_t fbk_rgb_at(const uint8_t *bytes)
{
    return fbk_rgb(bytes[0], bytes[1], bytes[2]);
}

/* 0 is red, 1 green and 2 blue. */
static inline int fbk_channel(uint32_t rgb, int channel)
{
    return (int)(rgb >> (16 - 8 * channel) & 255);
}

#define FBK_MAGENTA_KEY UINT32_C(0xffff00ff)

/* Which colours of a picture are transparent. */
struct fbk_clear_rule {
    uint32_t faintest; /* the least 0xAA000000 that shows */
    uint32_t key;      /* an opaque 0xAARRGGBB that is transparent all the same, or 0 */
};

#define FBK_HALF_OPAQUE UINT32_C(0x80000000)
#define FBK_BARELY_OPAQUE UINT32_C(0x10000000) /* rounds to the first level of opacity */

static inline bool fbk_is_clear(uint32_t argb, struct fbk_clear_rule rule)
{
    return argb < rule.faintest || argb == rule.key;
}

/* The square of the distance. */
static inline int fbk_rgb_distance(uint32_t a, uint32_t b)
{
    const int red = fbk_channel(a, 0) - fbk_channel(b, 0);
    const int green = fbk_channel(a, 1) - fbk_channel(b, 1);
    const int blue = fbk_channel(a, 2) - fbk_channel(b, 2);
    return red * red + green * green + blue * blue;
}

/* `weight` 256ths of the way from a to b, rounded. */
static inline uint32_t fbk_rgb_mix(uint32_t a, uint32_t b, int weight)
{
    const uint32_t of_b = (uint32_t)weight, of_a = 256 - of_b;
    const uint32_t red_blue = (a & 0xff00ff) * of_a + (b & 0xff00ff) * of_b + 0x800080;
    const uint32_t green = (a & 0xff00) * of_a + (b & 0xff00) * of_b + 0x8000;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* A caller's fraction as a weight for fbk_rgb_mix. NaN gives 0. */
static inline int fbk_mix_weight(float amount)
{
    if (amount >= 1) return 256;
    return amount > 0 ? (int)(amount * 256 + 0.5F) : 0;
}

/* From the sums of each channel over `count` pixels. */
static inline uint32_t fbk_rgb_mean(const uint64_t sum[3], uint64_t count)
{
    const uint64_t half = count / 2;
    return fbk_rgb((int)((sum[0] + half) / count), (int)((sum[1] + half) / count), (int)((sum[2] + half) / count));
}

/* Widens a channel that runs from 0 to `full`. */
static inline int fbk_channel_from(uint32_t value, uint32_t full)
{
    return (int)(((uint64_t)value * 255 + full / 2) / full);
}

#endif
