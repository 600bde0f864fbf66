/* What a sprite is made of. */
#ifndef SPRITE_SPRITE_H
#define SPRITE_SPRITE_H

#include "core/made.h"
#include "fb/surface.h"
#include "sprite/blit/kernels/move.h"

#include <fbkit/sprite.h>

enum {
    FBK_MASK_BITS = 32,     /* pixels to a word of the mask */
    FBK_STRIP_WIDTH = 512,  /* spans are filed by strip and row, so that a huge sprite costs only what is visible */
    FBK_SPRITE_PADDING = 64 /* bytes that may be read after the last row */
};

struct fbk_compiled {
    fbk_sprite sprite;
    fbk_rect ink;             /* the bounds of the pixels that show: only these are kept */
    uint8_t *pixels;          /* those that are at least half opaque. The mask and collisions go by these */
    int pitch;                /* rows are padded with zeros to whole vectors */
    int drawn_width;          /* the width that is drawn: masking the padding too is quicker than ending exactly */
    int fast_path_width;      /* the same, or wider than any surface if the sprite must go to fbk_blit_clipped */
    uint8_t move, whole_move; /* the fbk_move for any part of the rows, and for their whole width */
    bool cut_by_spans, mirror_by_spans; /* whether spans are still quicker when it is clipped, and mirrored */
    struct fbk_sprite_span *spans;      /* NULL if masking the whole rectangle is as quick */
    uint32_t *row_start;                /* each row's first span, strip after strip, and then the count */
    uint32_t *mask;                     /* a bit for each pixel, lowest first; each row ends in a spare zero word */
    int mask_pitch;
    bool broad; /* as in fbk_soft_job */
    struct fbk_art art;
};

/* False for NULL too. */
static inline bool fbk_is_sprite(const fbk_sprite *sprite)
{
    return FBK_MADE_BY(sprite, "fbk_sprite_new or a loader");
}

static inline const struct fbk_compiled *fbk_compiled(const fbk_sprite *sprite)
{
    return (const struct fbk_compiled *)sprite;
}

/* A soft sprite has two more planes like `pixels`: the indices of all that shows, and the opacities. */
static inline const uint8_t *fbk_soft_colors(const struct fbk_compiled *compiled)
{
    return compiled->pixels + compiled->art.count / 2;
}

static inline const uint8_t *fbk_soft_opacities(const struct fbk_compiled *compiled)
{
    return compiled->pixels + compiled->art.count;
}

/* Whether drawing it must tell the target its palette. Such a sprite does not take the fast path. */
static inline bool fbk_passes_on_palette(const struct fbk_compiled *compiled)
{
    return __builtin_expect(compiled->art.soft | (compiled->art.kind != FBK_ART_FLAT), false);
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

/* Fills in the rest from the pixels, to suit the CPU level in use. Any other level draws the sprite rightly too. */
int fbk_sprite_compile(struct fbk_compiled *compiled);

#endif
