/* Splits the colours into boxes, worst error first, then moves the boxes' means by a few rounds of k-means. */
#include "fb/color/quantize.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/palette.h"

enum { REFINING_ROUNDS = 4 };

struct sample {
    uint32_t rgb, count;
    int shared_error; /* to the closest colour that the palette already has */
};

struct box {
    struct sample *samples;
    int count;
    uint32_t mean;
    uint64_t error; /* what is left with the mean added to the palette */
    int widest;     /* the channel that holds most of it */
};

struct total {
    uint64_t sum[3], count;
};

static void add_to(struct total *total, struct sample sample)
{
    total->count += sample.count;
    FBK_EACH_CHANNEL (c) total->sum[c] += (uint64_t)fbk_channel(sample.rgb, c) * sample.count;
}

static struct box measure(struct sample *samples, int count)
{
    struct total total = { 0 };
    for (int i = 0; i < count; i++) add_to(&total, samples[i]);
    struct box box = { .samples = samples, .count = count, .mean = fbk_rgb_mean(total.sum, FBK_MAX(total.count, 1)) };
    uint64_t spread[3] = { 0 };
    for (int i = 0; i < count; i++) {
        const int error = fbk_rgb_distance(samples[i].rgb, box.mean);
        box.error += (uint64_t)FBK_MIN(error, samples[i].shared_error) * samples[i].count;
        FBK_EACH_CHANNEL (c) {
            const int away = fbk_channel(samples[i].rgb, c) - fbk_channel(box.mean, c);
            spread[c] += (uint64_t)(away * away) * samples[i].count;
        }
    }
    for (int c = 1; c < 3; c++)
        if (spread[c] > spread[box.widest]) box.widest = c;
    return box;
}

/* Moves the samples whose widest channel is below `limit` to the front, and counts them. */
static int partition(struct box box, int limit)
{
    int below = 0;
    for (int i = 0; i < box.count; i++) {
        const struct sample sample = box.samples[i];
        if (fbk_channel(sample.rgb, box.widest) >= limit) continue;
        box.samples[i] = box.samples[below];
        box.samples[below++] = sample;
    }
    return below;
}

static int split_into_boxes(struct sample *samples, int count, int limit, uint32_t means[FBK_COLORS])
{
    struct box boxes[FBK_COLORS] = { measure(samples, count) };
    int made = 1;
    while (made < limit) {
        int worst = 0;
        for (int i = 1; i < made; i++)
            if (boxes[i].error > boxes[worst].error) worst = i;
        const struct box box = boxes[worst];
        if (!box.error) break;
        /* The rounded mean may be the lowest value itself. */
        int below = partition(box, fbk_channel(box.mean, box.widest));
        if (!below) below = partition(box, fbk_channel(box.mean, box.widest) + 1);
        boxes[worst] = measure(box.samples, below);
        boxes[made++] = measure(box.samples + below, box.count - below);
    }
    for (int i = 0; i < made; i++) means[i] = boxes[i].mean;
    return made;
}

/* Moves each mean to the middle of the samples that it serves better than any other colour. Drops the unused. */
static int refine(const struct sample *samples, int count, uint32_t *means, int mean_count, struct fbk_matcher *matcher)
{
    struct total totals[FBK_COLORS] = { 0 };
    fbk_matcher_reset(matcher);
    for (int i = 0; i < mean_count; i++) fbk_matcher_add(matcher, i, means[i]);
    for (int i = 0; i < count; i++) {
        const int closest = fbk_matcher_find(matcher, samples[i].rgb);
        if (fbk_rgb_distance(samples[i].rgb, means[closest]) < samples[i].shared_error)
            add_to(&totals[closest], samples[i]);
    }
    int kept = 0;
    for (int i = 0; i < mean_count; i++)
        if (totals[i].count) means[kept++] = fbk_rgb_mean(totals[i].sum, totals[i].count);
    return kept;
}

void fbk_matcher_use_shared(struct fbk_matcher *matcher, const fbk_palette *palette)
{
    fbk_matcher_reset(matcher);
    for (int i = 1; i < FBK_COLORS; i++)
        if (palette->use[i] == FBK_ENTRY_SHARED) fbk_matcher_add(matcher, i, palette->rgb[i]);
}

int fbk_quantize(const struct fbk_histogram *histogram, fbk_palette *palette, int limit, struct fbk_matcher *matcher)
{
    if (limit < 1) return 0;
    struct sample *samples = fbk_alloc((size_t)histogram->count, sizeof *samples);
    if (!samples) return fbk_failure();
    fbk_matcher_use_shared(matcher, palette);
    int count = 0;
    for (int i = 0; i < histogram->count; i++) {
        const struct fbk_bin *bin = &histogram->bins[i];
        const int error =
            matcher->count ? fbk_rgb_distance(bin->rgb, palette->rgb[fbk_matcher_find(matcher, bin->rgb)]) : INT32_MAX;
        if (error) samples[count++] = (struct sample){ bin->rgb, bin->count, error };
    }
    uint32_t means[FBK_COLORS] = { 0 };
    int mean_count = count ? split_into_boxes(samples, count, limit, means) : 0;
    for (int round = 0; round < REFINING_ROUNDS && mean_count; round++)
        mean_count = refine(samples, count, means, mean_count, matcher);
    for (int i = 0; i < mean_count; i++) fbk_palette_claim(palette, means[i]);
    free(samples);
    return 0;
}
