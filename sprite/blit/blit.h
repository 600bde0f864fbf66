/* Running a sprite's program. */
#ifndef SPRITE_BLIT_BLIT_H
#define SPRITE_BLIT_BLIT_H

#include "sprite/blit/kernels.h"
#include "sprite/sprite.h"

static inline bool fbk_uses_spans(const struct fbk_compiled *compiled)
{
    return compiled->span_levels >> fbk_cpu_active & 1;
}

/* Draws the ink, flipped or not, with its corner at (left, top). */
void fbk_blit_clipped(fbk_surface *target, const struct fbk_compiled *compiled, int64_t left, int64_t top,
                      unsigned flip);

/* fbk_blit, for loops that have touched the target already. */
static inline void fbk_blit_touched(fbk_surface *target, const fbk_sprite *sprite, int x, int y)
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    const int64_t left = (int64_t)x + compiled->ink.x, top = (int64_t)y + compiled->ink.y;
    const fbk_rect clip = target->clip;
    if (((left - clip.x) | (top - clip.y) | (clip.x + clip.w - compiled->pitch - left) |
         (clip.y + clip.h - compiled->ink.h - top)) < 0 ||
        fbk_uses_spans(compiled))
        fbk_blit_clipped(target, compiled, left, top, 0);
    else
        FBK_KERNELS(fbk_blit_kernels)
            ->move[compiled->whole_move](fbk_pixel_at(target, (int)left, (int)top), target->pitch, compiled->pixels,
                                         compiled->pitch, compiled->ink.w, compiled->ink.h);
}

#endif
