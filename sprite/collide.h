/* Overlap between shapes of any two sorts. */
#ifndef SPRITE_COLLIDE_H
#define SPRITE_COLLIDE_H

#include <fbkit/collide.h>
#include <fbkit/scene.h>

struct fbk_figure {
    fbk_shape shape;
    fbk_rect box; /* for pixels, their fbk_sprite_bounds */
    const fbk_sprite *sprite;
    int x, y;
    const fbk_style *style;
};

bool fbk_figures_overlap(const struct fbk_figure *a, const struct fbk_figure *b);

#endif
