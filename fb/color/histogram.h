/* Counting an image's colours. */
#ifndef FB_COLOR_HISTOGRAM_H
#define FB_COLOR_HISTOGRAM_H

#include <fbkit/base.h>

struct fbk_bin {
    uint64_t sum[3];
    uint32_t key; /* the colour, less the bits that the histogram has dropped */
    uint32_t count;
    uint32_t rgb;  /* the mean, once the histogram is finished */
    uint8_t index; /* for the caller */
};

/* A bin for each colour, in order of appearance. When there are too many, neighbouring colours come to share one. */
struct fbk_histogram {
    struct fbk_bin *bins;
    int count, capacity;
    uint32_t mask;
    uint16_t *slots; /* a hash table of bin numbers, counted from 1 */
    int slot_bits;
};

/* For at most `colors` different colours. Release it even after a failure. */
int fbk_histogram_init(struct fbk_histogram *histogram, size_t colors);
void fbk_histogram_release(struct fbk_histogram *histogram);

void fbk_histogram_add(struct fbk_histogram *histogram, uint32_t rgb, uint32_t count);
void fbk_histogram_finish(struct fbk_histogram *histogram);

/* The slot that holds a colour's bin, or the empty one that would. */
static inline uint16_t *fbk_histogram_slot(const struct fbk_histogram *histogram, uint32_t rgb)
{
    const uint32_t key = rgb & histogram->mask, last = (1U << histogram->slot_bits) - 1;
    uint32_t at = key * UINT32_C(0x9e3779b1) >> (32 - histogram->slot_bits);
    while (histogram->slots[at] && histogram->bins[histogram->slots[at] - 1].key != key) at = (at + 1) & last;
    return &histogram->slots[at];
}

/* The colour must have been added. */
static inline const struct fbk_bin *fbk_histogram_bin(const struct fbk_histogram *histogram, uint32_t rgb)
{
    return &histogram->bins[*fbk_histogram_slot(histogram, rgb) - 1];
}

#endif
