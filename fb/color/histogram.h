/* Counting an image's colours. */
#ifndef FB_COLOR_HISTOGRAM_H
#define FB_COLOR_HISTOGRAM_H

#include "fb/color/rgb.h"

struct fbk_bin {
    uint32_t sum[3]; /* of each channel. It may wrap, but what it has above `rgb` is at most 15 for each pixel */
    uint32_t rgb;    /* less the bits that the histogram has dropped; the mean, once it is finished */
    uint32_t count;
};

/* A bin for each colour, in order of appearance. When there are too many, neighbouring colours come to share one. */
struct fbk_histogram {
    struct fbk_bin *bins;
    int count, capacity;
    uint32_t mask;   /* FBK_RGB_MASK while each colour has a bin of its own */
    uint16_t *slots; /* a hash table of bin numbers, counted from 1 */
    int slot_bits;
};

/* For at most this many pixels, or colours. More get more bins. Release it even after a failure. */
int fbk_histogram_init(struct fbk_histogram *histogram, size_t pixels);
void fbk_histogram_release(struct fbk_histogram *histogram);

void fbk_histogram_add(struct fbk_histogram *histogram, uint32_t rgb, uint32_t count);

/* Adds those that fbk_is_clear does not leave out, and returns whether it left out any. */
bool fbk_histogram_add_pixels(struct fbk_histogram *histogram, const uint32_t *argb, size_t count,
                              struct fbk_clear_rule clear);

/*
 * A bin that holds several colours gets at most one palette entry, which would put bands in a smooth sky. So this moves
 * the weight of the large bins to a sample of their pixels, each in a new bin. Call it last before finishing, with all
 * the pixels that were added.
 */
void fbk_histogram_split_large_bins(struct fbk_histogram *histogram, const uint32_t *argb, size_t count,
                                    struct fbk_clear_rule clear);

void fbk_histogram_finish(struct fbk_histogram *histogram);

/* The slot that holds a colour's bin, or the empty one that would. Finishing shared bins drops the slots. */
static inline uint16_t *fbk_histogram_slot(const struct fbk_histogram *histogram, uint32_t rgb)
{
    const uint32_t key = rgb & histogram->mask, last = (1U << histogram->slot_bits) - 1;
    uint32_t at = key * UINT32_C(0x9e3779b1) >> (32 - histogram->slot_bits);
    while (histogram->slots[at] && histogram->bins[histogram->slots[at] - 1].rgb != key) at = (at + 1) & last;
    return &histogram->slots[at];
}

#endif
