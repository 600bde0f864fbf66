/* Choosing colours for an image that has more than a palette can take. Integers only, so every CPU chooses alike. */
#ifndef FB_COLOR_QUANTIZE_H
#define FB_COLOR_QUANTIZE_H

#include "fb/color/histogram.h"
#include "fb/color/match.h"

struct fbk_weighted_color {
    uint32_t rgb, pixels;
};

/*
 * Chooses up to `limit` colours that serve the histogram best beside those that the matcher has. Together they must be
 * at most 256. Returns how many it chose.
 */
int fbk_quantize(const struct fbk_histogram *histogram, struct fbk_matcher *matcher, int limit,
                 struct fbk_weighted_color *chosen);

#endif
