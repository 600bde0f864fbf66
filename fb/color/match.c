#include "fb/color/match.h"

#include "core/memory.h"

#include <limits.h>

enum { CELL_SIDE = 32 };

void fbk_matcher_reset(struct fbk_matcher *matcher)
{
    matcher->count = 0;
    memset(matcher->listed, 0, sizeof matcher->listed);
}

/* True if `rival` is closer than `color` to every point of the cell. The worst point for it is a corner. */
static bool beaten_throughout(uint32_t color, uint32_t rival, uint32_t low_corner)
{
    uint32_t corner = low_corner;
    for (int c = 0; c < 3; c++)
        if (fbk_channel(color, c) > fbk_channel(rival, c)) corner |= (CELL_SIDE - 1U) << (16 - 8 * c);
    return fbk_rgb_distance(rival, corner) < fbk_rgb_distance(color, corner);
}

static void list_cell(struct fbk_matcher *matcher, int cell, uint32_t low_corner)
{
    const uint32_t centre = low_corner | 0x010101U * (CELL_SIDE / 2);
    uint32_t central = 0;
    for (int i = 0, least = INT_MAX; i < matcher->count; i++) {
        const int distance = fbk_rgb_distance(matcher->colors[i], centre);
        if (distance >= least) continue;
        least = distance;
        central = matcher->colors[i];
    }
    for (int i = 0; i < matcher->count; i++)
        if (!beaten_throughout(matcher->colors[i], central, low_corner))
            matcher->lists[cell][matcher->listed[cell]++] = (uint8_t)i;
}

int fbk_matcher_find(struct fbk_matcher *matcher, uint32_t rgb)
{
    const int cell = (int)((rgb >> 15 & 0700) | (rgb >> 10 & 070) | (rgb >> 5 & 07));
    if (!matcher->listed[cell]) list_cell(matcher, cell, rgb & 0xe0e0e0);
    /* The position rides below the distance, so that one minimum finds both without a branch. */
    int best = INT_MAX;
    for (int i = 0; i < matcher->listed[cell]; i++) {
        const int position = matcher->lists[cell][i];
        const int score = fbk_rgb_distance(matcher->colors[position], rgb) << 8 | position;
        best = FBK_MIN(best, score);
    }
    return (int)(matcher->colors[best & 255] >> 24);
}
