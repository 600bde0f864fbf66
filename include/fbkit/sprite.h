/* Sprites: pictures compiled for fast drawing, with index 0 transparent. Every call clips, and any coordinate is safe.
 */
#ifndef FBKIT_SPRITE_H
#define FBKIT_SPRITE_H

#include "image.h"
#include "table.h"

FBK_BEGIN_API

/* Only the library allocates one. */
typedef struct fbk_sprite {
    int width, height; /* read-only */
    fbk_rect box;      /* Its hit box in a scene. You may change it. Default: the bounds of its opaque pixels. */
    void *self;        /* Private. */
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
    unsigned flip;          /* FBK_FLIP_ bits. The picture stays in its own rectangle. */
    fbk_anchor anchor;      /* The point that lands on (x, y), and the centre of scaling and rotation. */
    fbk_point pivot;        /* Moves the anchor by this many pixels of the flipped sprite. */
    int width, height;      /* Stretches it to this size. Default: the sprite's own size. */
    float scale;            /* Multiplies the size, up to 65,536 pixels. Negative draws nothing. Default: 1. */
    float angle;            /* Rotation, in degrees clockwise. */
    int silhouette;         /* Draws every pixel in this colour. Default: the sprite's own colours. */
    int reserved[3];        /* For future members. Leave it 0. */
    const fbk_remap *remap; /* Recolours it. A pixel that becomes index 0 is not drawn. */
    const fbk_blend *blend; /* Blends it with what is under it. */
} fbk_style;

/* Copies and compiles a whole surface. If that is a loaded image, or a view of one, its soft edges come too. */
fbk_sprite *fbk_sprite_new(const fbk_surface *source);

/*
 * Loads an image file's first picture, sharing `palette` as palette.h describes. Partly transparent pixels are drawn
 * as such. In a file with no alpha, magenta (0xff00ff) is transparent.
 */
fbk_sprite *fbk_sprite_load(const char *name, fbk_palette *palette);

fbk_sprite *fbk_sprite_load_with_sized(const char *name, fbk_palette *palette, const fbk_image_options *options,
                                       size_t size);

/* The same, with image options. */
static inline fbk_sprite *fbk_sprite_load_with(const char *name, fbk_palette *palette, const fbk_image_options *options)
{
    return fbk_sprite_load_with_sized(name, palette, options, sizeof *options);
}

/* Frees a sprite that is not a sheet's. */
void fbk_sprite_free(fbk_sprite *sprite);

/* Returns the index at (x, y), or 0 outside the sprite and where it is less than half opaque. */
int fbk_sprite_pixel(const fbk_sprite *sprite, int x, int y);

/* Draws with the top left corner at (x, y). A NULL sprite draws nothing. */
void fbk_blit(fbk_surface *target, const fbk_sprite *sprite, int x, int y);
void fbk_blit_styled(fbk_surface *target, const fbk_sprite *sprite, int x, int y, const fbk_style *style);

/* Returns a rectangle that contains all that fbk_blit_styled would draw. */
fbk_rect fbk_sprite_bounds(const fbk_sprite *sprite, int x, int y, const fbk_style *style);

FBK_END_API

#endif
