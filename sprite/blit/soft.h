/* Drawing sprites that have partly transparent pixels. */
#ifndef SPRITE_BLIT_SOFT_H
#define SPRITE_BLIT_SOFT_H

#include "sprite/sprite.h"

/* The library's scratch surfaces, such as those that test collisions, get the pixels that are at least half opaque. */
static inline bool fbk_draws_soft(const fbk_surface *target, const struct fbk_compiled *compiled)
{
    return __builtin_expect(compiled->art.soft, false) && target->art;
}

/* Draws a rectangle of colours and opacities in the style's colours. Call fbk_soft_begin first. */
void fbk_draw_soft_area(fbk_surface *target, fbk_rect area, struct fbk_soft_job source, const fbk_style *style);

/* Draws the ink, with its corner at (left, top). The style may flip and recolour it, but not stretch or rotate it. */
void fbk_blit_soft(fbk_surface *target, const struct fbk_compiled *compiled, int left, int top, const fbk_style *style);

#endif
