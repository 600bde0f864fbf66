/* Choosing colours for an image that has more than a palette can take. Integers only, so every CPU chooses alike. */
#ifndef FB_COLOR_QUANTIZE_H
#define FB_COLOR_QUANTIZE_H

#include "fb/color/histogram.h"
#include "fb/color/match.h"

/*
 * Claims up to `limit` free entries, chosen to serve the histogram best beside the shared ones. There must be that many
 * free. `matcher` is scratch space. A failure leaves the palette as it was.
 */
int fbk_quantize(const struct fbk_histogram *histogram, fbk_palette *palette, int limit, struct fbk_matcher *matcher);

/* Resets the matcher to the entries that images may share. */
void fbk_matcher_use_shared(struct fbk_matcher *matcher, const fbk_palette *palette);

#endif
