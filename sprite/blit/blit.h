/* Drawing a compiled sprite without a style. */
#ifndef SPRITE_BLIT_BLIT_H
#define SPRITE_BLIT_BLIT_H

#include "sprite/blit/kernels/move.h"
#include "sprite/sprite.h"

/* Draws the ink, flipped or not, with its corner at (left, top). */
void fbk_blit_clipped(fbk_surface *target, const struct fbk_compiled *compiled, int left, int top, unsigned flip);

/* fbk_blit, for loops that draw many sprites. The sprite has passed fbk_is_sprite. */
static inline void fbk_blit_inline(fbk_surface *target, const fbk_sprite *sprite, int x, int y)
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    /* Unsigned sums wrap, so that one test for each axis covers both its edges and any int. A sum that wraps is far off
     * either way. */
    const uint32_t left = (uint32_t)x + (uint32_t)compiled->ink.x, top = (uint32_t)y + (uint32_t)compiled->ink.y;
    if ((int64_t)(left - (uint32_t)target->clip.x) + compiled->fast_path_width > target->clip.w ||
        (int64_t)(top - (uint32_t)target->clip.y) + compiled->ink.h > target->clip.h)
        fbk_blit_clipped(target, compiled, (int)left, (int)top, 0);
    else
        FBK_KERNELS(fbk_blit_kernels)
            ->move[compiled->whole_move](target->pixels + (top * (uint32_t)target->pitch + left), target->pitch,
                                         compiled->pixels, compiled->pitch, compiled->drawn_width, compiled->ink.h);
}

#endif
