/* Finding the closest of up to 256 colours, many times over. */
#ifndef FB_COLOR_MATCH_H
#define FB_COLOR_MATCH_H

#include "fb/color/rgb.h"

#include <fbkit/palette.h>

enum { FBK_MATCH_DEPTH = 4, FBK_MATCH_CELLS = 2 << 3 * FBK_MATCH_DEPTH, FBK_MATCH_POOL = 1 << 15 };

/* A run of the pool. */
struct fbk_candidates {
    uint16_t first, count;
};

/*
 * The colour cube is halved on each side, four times over. The first search in a cell picks from its parent's colours
 * the few that can be closest to any point in it, and later searches try only those. The answer is exact, and the
 * lowest index wins a tie.
 */
struct fbk_matcher {
    int count, used;
    struct fbk_candidates cells[FBK_MATCH_CELLS];
    uint32_t pool[FBK_MATCH_POOL]; /* the index to answer with, above 24 bits of colour. All of them come first */
};

/* Add all the colours, one at least, between this and the first search. */
void fbk_matcher_reset(struct fbk_matcher *matcher);

static inline void fbk_matcher_add(struct fbk_matcher *matcher, int index, uint32_t rgb)
{
    matcher->pool[matcher->count++] = (uint32_t)index << 24 | rgb;
    matcher->used = matcher->count;
}

int fbk_matcher_find(struct fbk_matcher *matcher, uint32_t rgb);

#endif
