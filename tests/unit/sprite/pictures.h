/* Random pictures and targets for the sprite tests. */
#ifndef TESTS_UNIT_SPRITE_PICTURES_H
#define TESTS_UNIT_SPRITE_PICTURES_H

#include "tests/support/check.h"

/* Solid, noisy, round, sparse, blocky or empty, by chance. */
fbk_surface *random_picture(fbk_random *random, int width, int height);
fbk_sprite *random_sprite(fbk_random *random, int largest);
fbk_sprite *solid_sprite(int width, int height, int color);

/* Noise with a random clip rectangle. The pixels round that are the guard bytes. */
fbk_surface *random_target(fbk_random *random, int width, int height);
fbk_surface *twin_of(const fbk_surface *surface);

uint8_t *pixel_of(const fbk_surface *surface, int64_t x, int64_t y);
bool inside(fbk_rect rect, int64_t x, int64_t y);
bool same_picture(const fbk_surface *a, const fbk_surface *b);

#endif
