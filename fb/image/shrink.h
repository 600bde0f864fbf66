/* Scaling pictures down as they load. Each new pixel is the mean of the area that it covers, weighted by alpha. */
#ifndef FB_IMAGE_SHRINK_H
#define FB_IMAGE_SHRINK_H

#include "fb/image/picture.h"

/* The largest size of the same shape that is within `size` and `most`. A limit of 0 is no limit. */
fbk_point fbk_size_within(fbk_point size, fbk_point most);

/* It takes one row at a time, so that the large picture need never be in memory. */
struct fbk_image_shrinker {
    fbk_point from, to;
    uint32_t *out;       /* the next row of the result */
    int filled;          /* how much of that row has been added, in units of which it has from.y */
    uint64_t (*sums)[4]; /* for each column: blue, green and red times alpha, and alpha. Release it with free() */
};

int fbk_image_shrinker_start(struct fbk_image_shrinker *shrinker, fbk_point from, fbk_point to, uint32_t *out);
void fbk_image_shrinker_add_row(struct fbk_image_shrinker *shrinker, const uint32_t *argb);

/* Fits every frame within the options' max_width and max_height. With `keep_indices`, it picks pixels and mixes none.
 */
int fbk_picture_shrink(struct fbk_picture *picture, const char *name, const fbk_image_options *options,
                       bool keep_indices);

#endif
