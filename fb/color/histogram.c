#include "fb/color/histogram.h"

#include "core/error.h"
#include "core/memory.h"

#include <fbkit/palette.h>

/* Fewer bins than the least would cost a photo's quality. More than one for every 64 pixels cost mainly time. */
enum { LEAST_BINS = 1 << 13, MOST_BINS = 1 << 15, PIXELS_A_BIN = 64 };
enum { SAMPLES = 2048, LARGE_BIN = 4 /* the samples that a bin must be worth */ };

/* The bits that are kept, step by step. The last always fits. */
static const uint32_t masks[] = { 0xfefefe, 0xfcfcfc, 0xfcfcf8, 0xf8f8f8, 0xf8f8f0, 0xf0f8f0 };

int fbk_histogram_init(struct fbk_histogram *histogram, size_t pixels)
{
    *histogram = (struct fbk_histogram){
        .capacity = (int)FBK_MIN(pixels, FBK_CLAMP(pixels / PIXELS_A_BIN, LEAST_BINS, MOST_BINS)), .mask = FBK_RGB_MASK
    };
    do histogram->slot_bits++;
    while (1 << histogram->slot_bits < histogram->capacity * 4);
    histogram->bins = fbk_alloc_unzeroed((size_t)histogram->capacity + SAMPLES, sizeof *histogram->bins);
    histogram->slots = fbk_alloc((size_t)1 << histogram->slot_bits, sizeof *histogram->slots);
    return histogram->bins && histogram->slots ? 0 : fbk_failure();
}

void fbk_histogram_release(struct fbk_histogram *histogram)
{
    free(histogram->bins);
    free(histogram->slots);
}

/* A colour's bin, or a new one. */
static inline struct fbk_bin *bin_for(struct fbk_histogram *histogram, uint32_t rgb)
{
    uint16_t *slot = fbk_histogram_slot(histogram, rgb);
    if (*slot) return &histogram->bins[*slot - 1];
    struct fbk_bin *bin = &histogram->bins[histogram->count++];
    *slot = (uint16_t)histogram->count;
    *bin = (struct fbk_bin){ .rgb = rgb & histogram->mask };
    return bin;
}

static void coarsen(struct fbk_histogram *histogram)
{
    const uint32_t *next = masks;
    while (*next >= histogram->mask) next++;
    struct fbk_histogram coarser = *histogram;
    coarser.mask = *next;
    coarser.count = 0;
    memset(coarser.slots, 0, sizeof *coarser.slots << coarser.slot_bits);
    for (int i = 0; i < histogram->count; i++) {
        const struct fbk_bin old = coarser.bins[i];
        struct fbk_bin *bin = bin_for(&coarser, old.rgb);
        bin->count += old.count;
        FBK_EACH_CHANNEL (c) bin->sum[c] += old.sum[c];
    }
    *histogram = coarser;
}

/* False if there are too many bins now. */
static inline bool add(struct fbk_histogram *histogram, uint32_t rgb, uint32_t count)
{
    struct fbk_bin *bin = bin_for(histogram, rgb);
    bin->count += count;
    FBK_EACH_CHANNEL (c) bin->sum[c] += (uint32_t)fbk_channel(rgb, c) * count;
    return histogram->count <= histogram->capacity;
}

void fbk_histogram_add(struct fbk_histogram *histogram, uint32_t rgb, uint32_t count)
{
    add(histogram, rgb, count);
    while (histogram->count > histogram->capacity) coarsen(histogram);
}

bool fbk_histogram_add_pixels(struct fbk_histogram *histogram, const uint32_t *argb, size_t count,
                              struct fbk_clear_rule clear)
{
    bool any_clear = false;
    for (size_t i = 0; i < count;) {
        struct fbk_histogram copy = *histogram; /* which stays in registers */
        /* Drawn art has runs of one colour. In a photo, looking for them costs more than it saves. */
        while (i < count && copy.count < FBK_COLORS) {
            const size_t start = i;
            while (i < count && argb[i] == argb[start]) i++;
            if (fbk_is_clear(argb[start], clear))
                any_clear = true;
            else
                add(&copy, argb[start], (uint32_t)(i - start));
        }
        for (bool room = true; i < count && room; i++) {
            if (fbk_is_clear(argb[i], clear))
                any_clear = true;
            else
                room = add(&copy, argb[i], 1);
        }
        *histogram = copy;
        while (histogram->count > histogram->capacity) coarsen(histogram);
    }
    return any_clear;
}

/* The sum of one channel, less what the bin's `rgb` accounts for. */
static inline uint64_t above(const struct fbk_bin *bin, int channel)
{
    return (uint32_t)(bin->sum[channel] - (uint32_t)fbk_channel(bin->rgb, channel) * bin->count);
}

void fbk_histogram_split_large_bins(struct fbk_histogram *histogram, const uint32_t *argb, size_t count,
                                    struct fbk_clear_rule clear)
{
    const uint32_t weight = (uint32_t)(count / SAMPLES);
    for (uint32_t i = 0; i < SAMPLES && histogram->mask != FBK_RGB_MASK; i++) {
        /* Steps of the golden ratio fall evenly, whatever the picture's width. */
        const uint32_t pixel = argb[(uint64_t)(i * UINT32_C(0x9e3779b9)) * count >> 32];
        if (fbk_is_clear(pixel, clear)) continue;
        struct fbk_bin *large = &histogram->bins[*fbk_histogram_slot(histogram, pixel) - 1];
        if (large->count < LARGE_BIN * weight) continue;
        struct fbk_bin *own = &histogram->bins[histogram->count++];
        *own = (struct fbk_bin){ .rgb = pixel & FBK_RGB_MASK, .count = weight };
        for (int c = 0; c < 3; c++) {
            own->sum[c] = (uint32_t)fbk_channel(pixel, c) * weight;
            large->sum[c] -=
                (uint32_t)(fbk_channel(large->rgb, c) * (uint64_t)weight + above(large, c) * weight / large->count);
        }
        large->count -= weight;
    }
}

void fbk_histogram_finish(struct fbk_histogram *histogram)
{
    if (histogram->mask == FBK_RGB_MASK) return;
    for (struct fbk_bin *bin = histogram->bins; bin < histogram->bins + histogram->count; bin++) {
        const uint64_t sums[3] = { above(bin, 0), above(bin, 1), above(bin, 2) };
        bin->rgb += fbk_rgb_mean(sums, bin->count);
    }
    free(histogram->slots);
    histogram->slots = NULL;
}
