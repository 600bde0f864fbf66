/* Finding the closest of up to 256 colours, many times over. */
#ifndef FB_COLOR_MATCH_H
#define FB_COLOR_MATCH_H

#include "fb/color/rgb.h"

#include <fbkit/palette.h>

enum { FBK_MATCH_CELLS = 8 * 8 * 8 };

/*
 * The colour cube is cut into cells. The first search in a cell lists the few colours that can be closest to any point
 * in it, and later searches try only those. The answer is exact, and the earliest wins a tie.
 */
struct fbk_matcher {
    int count;
    uint32_t colors[FBK_COLORS]; /* the index to answer with, above 24 bits of colour */
    uint16_t listed[FBK_MATCH_CELLS];
    uint8_t lists[FBK_MATCH_CELLS][FBK_COLORS];
};

/* Add all the colours, one at least, between this and the first search. */
void fbk_matcher_reset(struct fbk_matcher *matcher);

static inline void fbk_matcher_add(struct fbk_matcher *matcher, int index, uint32_t rgb)
{
    matcher->colors[matcher->count++] = (uint32_t)index << 24 | rgb;
}

int fbk_matcher_find(struct fbk_matcher *matcher, uint32_t rgb);

#endif
