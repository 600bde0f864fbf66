/*
 * Drawing partly transparent pixels. The mix of two colours is worked out when it is first needed. It gets a close
 * entry if there is one, and else a free one. The answers are kept until the palette changes.
 */
#ifndef FB_SHARING_SOFT_H
#define FB_SHARING_SOFT_H

#include "fb/sharing/art.h"

#include <fbkit/table.h>

/* From an alpha of 0 to 255. */
static inline uint8_t fbk_opacity_of(unsigned alpha)
{
    return (uint8_t)((alpha * FBK_OPACITY_FULL + 127) / 255);
}

/* Call it before reading any pixel of the source or the target, since making room for mixes may renumber them. */
void fbk_soft_begin(fbk_palette *palette);

struct fbk_soft_job {
    uint8_t *to;
    const uint8_t *colors, *opacities; /* the pixel that lands at `to`. They have the same pitch */
    ptrdiff_t to_pitch, from_pitch;
    int width, height;
    bool mirrored; /* each row of the source is read leftwards */
    bool broad;    /* it has whole areas that are partly transparent, and not only edges */
    uint8_t color; /* for every pixel, if `colors` is NULL */
    const fbk_remap *remap;
    const fbk_blend *blend;
};

/* With no palette, the pixels that are at least half opaque are drawn solid. */
void fbk_soft_draw(fbk_palette *palette, const struct fbk_soft_job *job);

#endif
