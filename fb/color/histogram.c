#include "fb/color/histogram.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/color/rgb.h"

enum { MAX_BINS = 1 << 15 }; /* five bits a channel always fit */

int fbk_histogram_init(struct fbk_histogram *histogram, size_t colors)
{
    *histogram = (struct fbk_histogram){ .capacity = (int)FBK_MIN(colors, MAX_BINS), .mask = FBK_RGB_MASK };
    do histogram->slot_bits++;
    while (1 << histogram->slot_bits < histogram->capacity * 4);
    /* Not zeroed: most images use only the first few. */
    size_t capacity = 0;
    histogram->bins = fbk_grow(NULL, &capacity, (size_t)histogram->capacity, sizeof *histogram->bins);
    histogram->slots = fbk_alloc((size_t)1 << histogram->slot_bits, sizeof *histogram->slots);
    return histogram->bins && histogram->slots ? 0 : fbk_failure();
}

void fbk_histogram_release(struct fbk_histogram *histogram)
{
    free(histogram->bins);
    free(histogram->slots);
}

static void merge(struct fbk_histogram *histogram, uint16_t *slot, struct fbk_bin from)
{
    if (!*slot) {
        from.key &= histogram->mask;
        histogram->bins[histogram->count++] = from;
        *slot = (uint16_t)histogram->count;
        return;
    }
    struct fbk_bin *bin = &histogram->bins[*slot - 1];
    bin->count += from.count;
    FBK_EACH_CHANNEL (c) bin->sum[c] += from.sum[c];
}

/* Drops one more bit from each channel. */
static void coarsen(struct fbk_histogram *histogram)
{
    const int old_count = histogram->count;
    histogram->mask &= histogram->mask << 1 & 0xfefefe;
    histogram->count = 0;
    memset(histogram->slots, 0, sizeof *histogram->slots << histogram->slot_bits);
    for (int i = 0; i < old_count; i++)
        merge(histogram, fbk_histogram_slot(histogram, histogram->bins[i].key), histogram->bins[i]);
}

void fbk_histogram_add(struct fbk_histogram *histogram, uint32_t rgb, uint32_t count)
{
    uint16_t *slot = fbk_histogram_slot(histogram, rgb);
    while (!*slot && histogram->count == histogram->capacity) {
        coarsen(histogram);
        slot = fbk_histogram_slot(histogram, rgb);
    }
    struct fbk_bin bin = { .key = rgb, .count = count };
    FBK_EACH_CHANNEL (c) bin.sum[c] = (uint64_t)fbk_channel(rgb, c) * count;
    merge(histogram, slot, bin);
}

void fbk_histogram_finish(struct fbk_histogram *histogram)
{
    for (int i = 0; i < histogram->count; i++) {
        struct fbk_bin *bin = &histogram->bins[i];
        bin->rgb = histogram->mask == FBK_RGB_MASK ? bin->key : fbk_rgb_mean(bin->sum, bin->count);
    }
}
