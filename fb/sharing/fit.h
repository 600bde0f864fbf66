/* Finding palette entries for an image's colours. */
#ifndef FB_SHARING_FIT_H
#define FB_SHARING_FIT_H

#include "fb/color/quantize.h"
#include "fb/palette.h"

#include <fbkit/image.h>

struct fbk_fit {
    bool soft; /* set by the caller: the image has partly transparent pixels */
    enum fbk_art_kind kind;
    uint8_t indices[FBK_COLORS]; /* of the histogram's bins, if every colour has an entry */
    struct fbk_matcher *matcher; /* if not, the entries to choose from. The caller frees it, even after a failure */
};

/* `may_use_zero` says that the image has no transparent pixel, so that with own_palette it can have all 256 entries. */
int fbk_palette_fit(fbk_palette *palette, const struct fbk_histogram *histogram, const fbk_image_options *options,
                    bool may_use_zero, struct fbk_fit *fit);

#endif
