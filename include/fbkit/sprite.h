/* Sprites: pictures compiled for drawing, with index 0 transparent. Every call clips and takes any int. */
#ifndef FBKIT_SPRITE_H
#define FBKIT_SPRITE_H

#include "table.h"

FBK_BEGIN_API

/* Only the library allocates one. */
typedef struct fbk_sprite {
    int width, height; /* read-only */
    fbk_rect box;      /* its hit box in a scene, yours to set: at first, the bounds of its opaque pixels */
} fbk_sprite;

enum fbk_flip {
    FBK_FLIP_DIAGONAL = 1, /* swaps x and y, before the other two */
    FBK_FLIP_Y = 2,        /* upside down */
    FBK_FLIP_X = 4         /* mirrored */
};

typedef enum fbk_anchor {
    FBK_TOP_LEFT,
    FBK_MIDDLE,
    FBK_FEET /* the middle of the bottom edge */
} fbk_anchor;

/* How to draw a sprite. The members combine freely, and apply in this order. */
typedef struct fbk_style {
    unsigned flip;          /* FBK_FLIP_ bits; the picture stays in its own rectangle */
    fbk_anchor anchor;      /* the point that lands on (x, y), and about which it grows and turns */
    fbk_point pivot;        /* moves that point, in the pixels of the flipped sprite */
    int width, height;      /* stretches to this size: the sprite's own */
    float scale;            /* multiplies the size, up to 65,536 pixels: 1. Below 0 nothing is drawn */
    float angle;            /* degrees clockwise */
    int silhouette;         /* every opaque pixel takes this colour */
    int reserved[3];        /* room to grow, as actors hold a style: leave it 0 */
    const fbk_remap *remap; /* recolours; what becomes 0 is not drawn */
    const fbk_blend *blend; /* translucency */
} fbk_style;

/* Copies and compiles a whole surface. */
fbk_sprite *fbk_sprite_new(const fbk_surface *source);

/* Loads an image file's first picture, sharing `palette` as palette.h describes. */
fbk_sprite *fbk_sprite_load(const char *name, fbk_palette *palette);
void fbk_sprite_free(fbk_sprite *sprite);

/* The index at (x, y); 0 outside. */
int fbk_sprite_pixel(const fbk_sprite *sprite, int x, int y);

/* Draws with the top left corner at (x, y). A NULL sprite draws nothing. */
void fbk_blit(fbk_surface *target, const fbk_sprite *sprite, int x, int y);
void fbk_blit_styled(fbk_surface *target, const fbk_sprite *sprite, int x, int y, const fbk_style *style);

/* A rectangle round all that fbk_blit_styled would draw. */
fbk_rect fbk_sprite_bounds(const fbk_sprite *sprite, int x, int y, const fbk_style *style);

FBK_END_API

#endif
