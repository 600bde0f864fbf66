/* What a sprite is made of. */
#ifndef SPRITE_SPRITE_H
#define SPRITE_SPRITE_H

#include "fb/clip.h"

#include <fbkit/sprite.h>

enum {
    FBK_MASK_BITS = 32,    /* pixels to a word of the mask */
    FBK_BLOCK_WIDTH = 512, /* pieces are filed by block, so that a huge sprite costs only what is visible */
    FBK_BLOCK_HEIGHT = 128,
    FBK_SPRITE_PADDING = 64 /* readable bytes after the last pixel */
};

/* One step of a sprite's program: a rectangle to copy or to mask. What no piece covers is skipped. */
struct fbk_piece {
    uint16_t x, y, w, h; /* within the ink */
    bool solid;
};

struct fbk_compiled {
    fbk_sprite sprite;
    fbk_rect ink; /* the bounds of the opaque pixels. Only these are kept, and ink.w is their pitch */
    uint8_t *pixels;
    bool solid;               /* all of the ink is opaque */
    struct fbk_piece *pieces; /* NULL where it is quickest to draw the ink in one go */
    uint32_t *block_start;    /* each block's first piece, by rows, and then the count */
    uint32_t *mask;           /* a bit for each pixel, lowest first; each row ends in a spare zero word */
    int mask_pitch;
};

static inline const struct fbk_compiled *fbk_compiled(const fbk_sprite *sprite)
{
    return (const struct fbk_compiled *)sprite;
}

static inline int fbk_divide_up(int count, int unit)
{
    return (count + unit - 1) / unit;
}

/*
 * A sprite of width × height that shows `part` of the source with its corner at `at`, and is clear elsewhere, as the
 * trimmed frame of an atlas is. Whatever lies outside the source or the sprite is left out.
 */
fbk_sprite *fbk_sprite_from_part(const fbk_surface *source, fbk_rect part, fbk_point at, int width, int height);

/* Fills in the mask and the program from the pixels. */
int fbk_sprite_compile(struct fbk_compiled *compiled);

#endif
