/* The inner loops of soft drawing. Every level mixes its pixels in the same order, and so takes the same entries. */
#ifndef FB_SHARING_SOFT_KERNELS_H
#define FB_SHARING_SOFT_KERNELS_H

#include "core/simd/cpu.h"
#include "core/simd/inline.h"
#include "fb/sharing/soft.h"

enum { FBK_SOFT_STEP = 16 };
_Static_assert(FBK_OPACITY_FULL == 8, "the kernels tell opacities apart by their bits");

struct fbk_soft_kernels {
    /* Draws the whole steps of each row. The job has no tables, and is mirrored only if there are colours and a
     * palette. */
    void (*draw)(fbk_palette *palette, const struct fbk_soft_job *job);
};

FBK_DECLARE_KERNELS(struct fbk_soft_kernels, fbk_soft_kernels);

static inline int fbk_soft_row(int source, int opacity, bool broad)
{
    return (broad * (FBK_OPACITY_FULL - 1) + opacity - 1) * FBK_COLORS + source;
}

/* Works out a mix that is not known yet, and keeps it. */
uint8_t fbk_soft_find_mix(fbk_palette *palette, int source, int under, int opacity, bool broad);

ALWAYS_INLINE uint8_t fbk_soft_mix(fbk_palette *palette, int source, int under, int opacity, bool broad)
{
    const unsigned index = (unsigned)(fbk_soft_row(source, opacity, broad) * FBK_COLORS + under);
    const uint8_t known = ((const uint8_t *)palette->soft.to)[index];
    return __builtin_expect(known != 0, 1) ? known : fbk_soft_find_mix(palette, source, under, opacity, broad);
}

/* What a kernel needs for one row. With no palette, nothing is mixed, and half opaque is solid. */
struct fbk_soft_row {
    fbk_palette *palette;
    uint8_t *to;
    const uint8_t *colors, *opacities;
    uint8_t color;
    bool broad, mirrored, one_color;
};

ALWAYS_INLINE uint8_t fbk_soft_color_at(const struct fbk_soft_row *row, ptrdiff_t x)
{
    return row->one_color ? row->color : row->colors[row->mirrored ? -x : x];
}

ALWAYS_INLINE void fbk_soft_mix_at(const struct fbk_soft_row *row, ptrdiff_t x)
{
    row->to[x] = fbk_soft_mix(row->palette, fbk_soft_color_at(row, x), row->to[x],
                              row->opacities[row->mirrored ? -x : x], row->broad);
}

#endif
