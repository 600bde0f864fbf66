/* Turning row by row, with the sample_row of the file that includes this. No sample falls outside the source. */
#ifndef SPRITE_BLIT_KERNELS_TURN_ROWS_H
#define SPRITE_BLIT_KERNELS_TURN_ROWS_H

#include "core/memory.h"
#include "core/simd/inline.h"
#include "core/wide.h"
#include "sprite/blit/kernels/sample.h"

/* How far a row's start is from entering the source along one axis. Doubles hold these sums exactly. */
struct approach {
    double distance, length, down, per_step;
};

ALWAYS_INLINE struct approach approach_of(const struct fbk_plane *plane)
{
    const double length = plane->length * 65536.0, start = fbk_wide_to_double(plane->at_corner);
    const double across = fbk_wide_to_double(plane->across), down = fbk_wide_to_double(plane->down);
    /* A step of 0 counts as one so small that it never gets anywhere. The half keeps rounding from adding a step. */
    if (across < 0) return (struct approach){ start + 1 - length - 0.5, length, down, -1 / across };
    return (struct approach){ -start - 0.5, length, -down, across > 0 ? 1 / across : 0x1p30 };
}

static void turn_rows(uint8_t *to, ptrdiff_t pitch, const struct fbk_turn *turn, int width, int height)
{
    struct approach u = approach_of(&turn->u), v = approach_of(&turn->v);
    struct fbk_walk row = { turn->pixels,
                            turn->pitch,
                            (uint32_t)turn->u.at_corner,
                            (uint32_t)turn->v.at_corner,
                            (uint32_t)turn->u.across,
                            (uint32_t)turn->v.across };
    memset(to, 0, (size_t)(pitch * height));
    for (; height; height--, to += pitch) {
        const double enters = FBK_MAX(u.distance * u.per_step, v.distance * v.per_step);
        const double leaves = FBK_MIN((u.distance + u.length) * u.per_step, (v.distance + v.length) * v.per_step);
        const double from = FBK_MAX(enters, -1), until = FBK_MIN(leaves, width - 1);
        if (from < until) {
            const int first = (int)(from + 1), end = (int)(until + 1);
            struct fbk_walk walk = row;
            walk.u += (uint32_t)first * walk.du;
            walk.v += (uint32_t)first * walk.dv;
            sample_row(to + first, end - first, walk);
        }
        u.distance += u.down;
        v.distance += v.down;
        row.u += (uint32_t)turn->u.down;
        row.v += (uint32_t)turn->v.down;
    }
}

#endif
