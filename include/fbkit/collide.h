/* Whether two things overlap. Those that only touch do not, and neither does anything empty. */
#ifndef FBKIT_COLLIDE_H
#define FBKIT_COLLIDE_H

#include "sprite.h"

FBK_BEGIN_API

typedef struct fbk_circle {
    float x, y, radius;
} fbk_circle;

/* Whether two shapes overlap. */
bool fbk_overlap_rects(fbk_rect a, fbk_rect b);
bool fbk_overlap_circles(fbk_circle a, fbk_circle b);
bool fbk_overlap_circle_rect(fbk_circle circle, fbk_rect rect);

/* Exact to the pixel, as fbk_blit_styled would draw them. The styles may be NULL. */
bool fbk_overlap_sprites(const fbk_sprite *a, int ax, int ay, const fbk_style *a_style, const fbk_sprite *b, int bx,
                         int by, const fbk_style *b_style);
bool fbk_overlap_sprite_rect(const fbk_sprite *sprite, int x, int y, const fbk_style *style, fbk_rect rect);

FBK_END_API

#endif
