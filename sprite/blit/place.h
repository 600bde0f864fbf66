/* Where a style puts a sprite. */
#ifndef SPRITE_BLIT_PLACE_H
#define SPRITE_BLIT_PLACE_H

#include "core/simd/inline.h"
#include "core/wide.h"
#include "sprite/sprite.h"

enum { FBK_LARGEST_DRAWN = 65536, FBK_FAR = 1000000000 };

/* One direction of the picture, after the diagonal flip. */
struct fbk_extent {
    int source, drawn; /* its length before and after stretching */
    bool flipped;
    int64_t start; /* on the target, before turning */
    double pivot;  /* from `start` */
};

struct fbk_place {
    struct fbk_extent x, y;
    bool diagonal, turned;
    double cos, sin;
};

/* False if the picture has shrunk to nothing. */
bool fbk_place_sprite(const fbk_sprite *sprite, int x, int y, const fbk_style *style, struct fbk_place *place);

/* Where a rectangle of the sprite's own pixels ends up, or a rectangle round that if it is turned. */
fbk_rect fbk_place_rect(const struct fbk_place *place, fbk_rect rect);

/* Whether a style at most moves, mirrors or upturns a picture, which needs no sampling. */
static inline bool fbk_style_is_rigid(const fbk_style *style)
{
    return !((style->flip & FBK_FLIP_DIAGONAL) | style->width | style->height) &&
           (style->scale == 0 || style->scale == 1) && style->angle == 0;
}

/* How many halves of the width, and of the height, lie before the anchor. */
static inline fbk_point fbk_anchor_halves(fbk_anchor anchor)
{
    const int down = anchor == FBK_FEET ? 2 : anchor == FBK_MIDDLE;
    return (fbk_point){ down > 0, down };
}

static inline bool fbk_style_recolors(const fbk_style *style)
{
    return style->silhouette || style->remap || style->blend;
}

/* Keeps a coordinate so far inside an int's range that a size can be added. */
static inline int fbk_clamp_coordinate(int64_t coordinate)
{
    return (int)FBK_CLAMP(coordinate, -FBK_FAR, FBK_FAR);
}

static inline fbk_rect fbk_clamp_rect(int64_t x, int64_t y, int w, int h)
{
    return (fbk_rect){ fbk_clamp_coordinate(x), fbk_clamp_coordinate(y), fbk_clamp_coordinate(w),
                       fbk_clamp_coordinate(h) };
}

/* A rectangle of a sprite, as it is when drawn at (x, y). */
ALWAYS_INLINE fbk_rect fbk_styled_rect(const fbk_sprite *sprite, fbk_rect rect, int x, int y, const fbk_style *style)
{
    if (fbk_style_is_rigid(style)) {
        const fbk_point halves = fbk_anchor_halves(style->anchor);
        const int64_t left = style->flip & FBK_FLIP_X ? (int64_t)sprite->width - rect.x - rect.w : rect.x;
        const int64_t top = style->flip & FBK_FLIP_Y ? (int64_t)sprite->height - rect.y - rect.h : rect.y;
        return fbk_clamp_rect(left + x - (sprite->width * halves.x >> 1) - style->pivot.x,
                              top + y - (sprite->height * halves.y >> 1) - style->pivot.y, rect.w, rect.h);
    }
    struct fbk_place place;
    if (fbk_place_sprite(sprite, x, y, style, &place)) return fbk_place_rect(&place, rect);
    return (fbk_rect){ fbk_clamp_coordinate(x), fbk_clamp_coordinate(y), 0, 0 };
}

#endif
