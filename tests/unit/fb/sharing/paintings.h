/* Made-up art of each kind, loaded as a file would be, and how far what is alive has moved from it. */
#ifndef TESTS_UNIT_FB_SHARING_PAINTINGS_H
#define TESTS_UNIT_FB_SHARING_PAINTINGS_H

#include "tests/support/check.h"

struct painting {
    int width, height;
    uint32_t argb[128 * 128];
};

/* Each stays valid for the next 15 calls of these. */
struct painting *blank_painting(int width, int height);
const struct painting *photograph(int variant);
const struct painting *coin(int size, uint32_t rgb); /* a shaded ball */
const struct painting *tiles(fbk_random *random, int colors);
const struct painting *ramp(int colors, uint32_t first_rgb); /* in steps of one green */

fbk_surface *load_painting(const struct painting *painting, fbk_palette *palette, const fbk_image_options *options);
fbk_sprite *load_painted_sprite(const struct painting *painting, fbk_palette *palette,
                                const fbk_image_options *options);

/* The root mean square error of a channel, over the opaque pixels. */
double surface_error(const fbk_surface *surface, const fbk_palette *palette, const struct painting *painting);
double sprite_error(const fbk_sprite *sprite, const fbk_palette *palette, const struct painting *painting);

/* The largest difference in a channel. */
int color_difference(uint32_t a, uint32_t b);

/* After cycling, tint and fade. */
uint32_t shown_color(const fbk_palette *palette, int index);

#endif
