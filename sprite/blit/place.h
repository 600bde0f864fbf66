/* Where a style puts a sprite. */
#ifndef SPRITE_BLIT_PLACE_H
#define SPRITE_BLIT_PLACE_H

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

/* Whether a style leaves every pixel where fbk_blit puts it. */
static inline bool fbk_style_stays(const fbk_style *style)
{
    return !(style->flip | style->anchor | style->pivot.x | style->pivot.y | style->width | style->height) &&
           style->scale == 0 && style->angle == 0;
}

static inline bool fbk_style_recolors(const fbk_style *style)
{
    return style->silhouette || style->remap || style->blend;
}

/* Keeps a coordinate so far inside an int's range that a size can be added. */
static inline int fbk_near(int64_t coordinate)
{
    return (int)FBK_CLAMP(coordinate, -FBK_FAR, FBK_FAR);
}

static inline int64_t fbk_floor_wide(double value)
{
    if (!(value > -0x1p60)) return -(INT64_C(1) << 60);
    if (value > 0x1p60) return INT64_C(1) << 60;
    const int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

/* A rectangle of a sprite, as it is when drawn at (x, y). */
static inline fbk_rect fbk_styled_rect(const fbk_sprite *sprite, fbk_rect rect, int x, int y, const fbk_style *style)
{
    if (!style || fbk_style_stays(style))
        return (fbk_rect){ fbk_near((int64_t)x + rect.x), fbk_near((int64_t)y + rect.y), fbk_near(rect.w),
                           fbk_near(rect.h) };
    struct fbk_place place;
    if (fbk_place_sprite(sprite, x, y, style, &place)) return fbk_place_rect(&place, rect);
    return (fbk_rect){ fbk_near(x), fbk_near(y), 0, 0 };
}

#endif
