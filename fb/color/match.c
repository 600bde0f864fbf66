#include "fb/color/match.h"

#include "core/memory.h"

#include <limits.h>

void fbk_matcher_reset(struct fbk_matcher *matcher)
{
    matcher->count = matcher->used = 0;
    memset(matcher->cells, 0, sizeof matcher->cells);
}

/* The index rides below the distance, so that one minimum finds both without a branch. */
static inline int score(uint32_t color, uint32_t rgb)
{
    return fbk_rgb_distance(color, rgb) << 8 | (int)(color >> 24);
}

/* True if `rival` is closer than `color` to every point of the cell. The worst point for it is a corner. */
static inline bool beaten_throughout(uint32_t color, uint32_t rival, uint32_t low_corner, int side)
{
    int lead = 0;
    FBK_EACH_CHANNEL (c) {
        const int ours = fbk_channel(color, c), theirs = fbk_channel(rival, c);
        const int corner = fbk_channel(low_corner, c) + (-(ours > theirs) & (side - 1));
        lead += (ours - theirs) * (ours + theirs - 2 * corner);
    }
    return lead > 0;
}

static inline struct fbk_candidates *cell_of(struct fbk_matcher *matcher, uint32_t rgb, int depth)
{
    uint32_t cell = 1;
    FBK_EACH_CHANNEL (c) cell = cell << depth | (uint32_t)fbk_channel(rgb, c) >> (8 - depth);
    return &matcher->cells[cell];
}

static struct fbk_candidates list_cell(struct fbk_matcher *matcher, uint32_t rgb, int depth)
{
    if (!depth) return (struct fbk_candidates){ 0, (uint16_t)matcher->count };
    struct fbk_candidates *cell = cell_of(matcher, rgb, depth);
    if (cell->count) return *cell;
    const struct fbk_candidates parent = list_cell(matcher, rgb, depth - 1);
    if (matcher->used + parent.count > FBK_MATCH_POOL) return *cell = parent;

    const int side = 256 >> depth;
    const uint32_t *colors = &matcher->pool[parent.first], low_corner = rgb & ~(0x010101U * (side - 1));
    int best = INT_MAX, kept = 0;
    for (int i = 0; i < parent.count; i++) {
        const int here = fbk_rgb_distance(colors[i], low_corner | 0x010101U * (side / 2)) << 8 | i;
        best = FBK_MIN(best, here);
    }
    const uint32_t central = colors[best & 255];
    uint32_t *list = &matcher->pool[matcher->used];
    for (int i = 0; i < parent.count; i++) {
        list[kept] = colors[i];
        kept += !beaten_throughout(colors[i], central, low_corner, side);
    }
    *cell = (struct fbk_candidates){ (uint16_t)matcher->used, (uint16_t)kept };
    matcher->used += kept;
    return *cell;
}

int fbk_matcher_find(struct fbk_matcher *matcher, uint32_t rgb)
{
    struct fbk_candidates cell = *cell_of(matcher, rgb, FBK_MATCH_DEPTH);
    if (!cell.count) cell = list_cell(matcher, rgb, FBK_MATCH_DEPTH);
    int best = INT_MAX;
    for (int i = 0; i < cell.count; i++) {
        const int here = score(matcher->pool[cell.first + i], rgb);
        best = FBK_MIN(best, here);
    }
    return best & 255;
}
