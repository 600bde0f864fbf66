/* Splits the colours into boxes, worst error first, then moves the boxes' means by a few rounds of k-means. */
#include "fb/color/quantize.h"

#include "core/error.h"
#include "core/memory.h"

enum { ROUNDS = 5, OVERSHOOT = 6, BATCH = 256 };
enum { REACH = 7 }; /* in mean errors of a box: takes in those that touch it, even by a corner */

struct sample {
    uint32_t rgb, count;
    uint32_t shared_error; /* to the closest colour that the palette already has */
};

struct total {
    uint64_t sum[3], count;
};

/* Its sums are additive, so one half of a box is measured and the other is what remains. */
struct box {
    struct sample *samples;
    int count;
    struct total total;
    uint64_t squares[3], shared_error;
    uint32_t mean;
    uint64_t error;
    uint32_t neighbours[FBK_COLORS / 32]; /* a bit for each colour that its samples may move to */
};

static inline void add_to(struct total *total, uint32_t rgb, uint32_t count)
{
    total->count += count;
    FBK_EACH_CHANNEL (c) total->sum[c] += (uint64_t)fbk_channel(rgb, c) * count;
}

static struct box measure(struct sample *samples, int count)
{
    struct box box = { .samples = samples, .count = count };
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        add_to(&box.total, sample->rgb, sample->count);
        box.shared_error += (uint64_t)sample->shared_error * sample->count;
        FBK_EACH_CHANNEL (c)
            box.squares[c] += (uint64_t)fbk_channel(sample->rgb, c) * sample->count * fbk_channel(sample->rgb, c);
    }
    return box;
}

static uint64_t spread_of(const struct box *box, int channel)
{
    const uint64_t middle = (uint64_t)fbk_channel(box->mean, channel);
    return box->squares[channel] + middle * (middle * box->total.count - 2 * box->total.sum[channel]);
}

/* Sets its mean and error. Returns how much it needs a split, above two bits for the channel to cut. */
static uint64_t rank(struct box *box)
{
    box->mean = fbk_rgb_mean(box->total.sum, FBK_MAX(box->total.count, 1));
    box->error = 0;
    uint64_t widest = 0;
    FBK_EACH_CHANNEL (c) {
        box->error += spread_of(box, c);
        widest = FBK_MAX(widest, spread_of(box, c) << 2 | (uint64_t)c);
    }
    if (!box->error) return 0;
    /* Each sample takes the better of the mean and a shared colour, which leaves less than either would alone. */
    const uint64_t share = (box->shared_error << 10) / (box->shared_error + box->error);
    return ((box->error * share >> 10) + 1) << 2 | (widest & 3);
}

/* Cuts a box at the mean of one channel. It keeps the upper part, and the lower is returned. */
static struct box split(struct box *box, int channel)
{
    const int limit = (int)(box->total.sum[channel] / box->total.count), count = box->count;
    struct sample *samples = box->samples;
    int below = 0;
    for (int i = 0; i < count; i++) {
        const struct sample sample = samples[i];
        samples[i] = samples[below];
        samples[below] = sample;
        below += fbk_channel(sample.rgb, channel) <= limit;
    }
    const struct box lower = measure(samples, below);
    box->samples += below;
    box->count -= below;
    box->total.count -= lower.total.count;
    box->shared_error -= lower.shared_error;
    FBK_EACH_CHANNEL (c) {
        box->total.sum[c] -= lower.total.sum[c];
        box->squares[c] -= lower.squares[c];
    }
    return lower;
}

static int split_into_boxes(struct sample *samples, int count, int limit, struct box *boxes)
{
    boxes[0] = measure(samples, count);
    uint64_t ranks[FBK_COLORS] = { rank(&boxes[0]) << 8 }; /* each above its box's number */
    int made = 1;
    for (; made < limit; made++) {
        uint64_t highest = 0;
        for (int i = 0; i < made; i++) highest = FBK_MAX(highest, ranks[i]);
        if (!(highest >> 10)) break;
        const int worst = (int)(highest & 255);
        boxes[made] = split(&boxes[worst], (int)(highest >> 8 & 3));
        ranks[worst] = rank(&boxes[worst]) << 8 | (uint64_t)worst;
        ranks[made] = rank(&boxes[made]) << 8 | (uint64_t)made;
    }
    return made;
}

/* Links the colours that are within a few times their boxes' size. The first `shared` have no box. */
static void find_neighbours(struct box *boxes, int shared, int count)
{
    int reach[FBK_COLORS];
    for (int i = shared; i < count; i++) {
        struct box *box = &boxes[i];
        reach[i] = (int)(box->error * REACH / box->total.count);
        for (int j = 0; j <= i; j++) {
            if (fbk_rgb_distance(box->mean, boxes[j].mean) > reach[i] + reach[j < shared ? i : j]) continue;
            box->neighbours[j / 32] |= 1U << j % 32;
            boxes[j].neighbours[i / 32] |= 1U << i % 32;
        }
    }
}

/* Adds each of a box's samples to the total of the closest neighbour. */
static void assign(const struct box *box, const struct box *boxes, struct total *totals)
{
    uint32_t colors[FBK_COLORS + FBK_MATCH_GROUP];
    int count = 0;
    for (uint32_t word = 0; word < FBK_COLORS / 32; word++) {
        for (uint32_t bits = box->neighbours[word]; bits; bits &= bits - 1) {
            const uint32_t number = word * 32 + (uint32_t)__builtin_ctz(bits);
            colors[count++] = number << 24 | boxes[number].mean;
        }
    }
    for (int i = 0; i < FBK_MATCH_GROUP; i++) colors[count + i] = colors[0];
    for (int first = 0; first < box->count; first += BATCH) {
        const int batch = FBK_MIN(box->count - first, BATCH);
        uint32_t rgb[BATCH];
        uint8_t closest[BATCH];
        for (int i = 0; i < batch; i++) rgb[i] = box->samples[first + i].rgb;
        FBK_KERNELS(fbk_match_kernels)->find_among(colors, count, rgb, batch, closest);
        for (int i = 0; i < batch; i++) add_to(&totals[closest[i]], rgb[i], box->samples[first + i].count);
    }
}

/* The middle of a total, and `beyond` eighths of the way further from where the mean was. */
static uint32_t moved(uint32_t mean, const struct total *total, int beyond)
{
    int to[3];
    FBK_EACH_CHANNEL (c) {
        const int middle = (int)(total->sum[c] * 64 / total->count), old = fbk_channel(mean, c) * 64;
        const int value = (middle + (middle - old) * beyond / 8 + 32) / 64;
        to[c] = FBK_CLAMP(value, 0, 255);
    }
    return fbk_rgb(to[0], to[1], to[2]);
}

/* Rounds of k-means. Each but the last overshoots, which about halves the number needed. Lists the means in use. */
static int refine(struct box *boxes, int shared, int count, struct fbk_weighted_color *chosen)
{
    struct total totals[FBK_COLORS];
    find_neighbours(boxes, shared, count);
    for (int round = 1; round <= ROUNDS; round++) {
        memset(totals, 0, sizeof totals);
        for (int i = shared; i < count; i++) assign(&boxes[i], boxes, totals);
        for (int i = shared; i < count; i++)
            if (totals[i].count) boxes[i].mean = moved(boxes[i].mean, &totals[i], round < ROUNDS ? OVERSHOOT : 0);
    }
    int listed = 0;
    for (int i = shared; i < count; i++)
        if (totals[i].count) chosen[listed++] = (struct fbk_weighted_color){ boxes[i].mean, (uint32_t)totals[i].count };
    return listed;
}

/* Leaves out the bins that a shared colour serves exactly. */
static int list_samples(const struct fbk_histogram *histogram, struct fbk_matcher *matcher, struct sample *samples)
{
    int count = 0;
    for (int first = 0; first < histogram->count; first += BATCH) {
        const struct fbk_bin *bins = &histogram->bins[first];
        const int batch = FBK_MIN(histogram->count - first, BATCH);
        uint32_t rgb[BATCH];
        uint8_t closest[BATCH];
        for (int i = 0; i < batch; i++) rgb[i] = bins[i].rgb;
        if (matcher->count) fbk_matcher_find(matcher, rgb, batch, closest);
        for (int i = 0; i < batch; i++) {
            const int error = matcher->count ? fbk_rgb_distance(rgb[i], matcher->rgb[closest[i]]) : 3 * 255 * 255;
            if (error) samples[count++] = (struct sample){ rgb[i], bins[i].count, (uint32_t)error };
        }
    }
    return count;
}

int fbk_quantize(const struct fbk_histogram *histogram, struct fbk_matcher *matcher, int limit,
                 struct fbk_weighted_color *chosen)
{
    if (limit < 1) return 0;
    struct sample *samples = fbk_alloc((size_t)histogram->count, sizeof *samples);
    struct box *boxes = samples ? fbk_alloc(FBK_COLORS, sizeof *boxes) : NULL;
    int result = boxes ? 0 : fbk_failure();
    const int count = boxes ? list_samples(histogram, matcher, samples) : 0, shared = matcher->count;
    if (count) {
        /* The shared colours come first, and so win ties. */
        for (int i = 0; i < shared; i++) boxes[i].mean = matcher->pool[i] & FBK_RGB_MASK;
        result = refine(boxes, shared, shared + split_into_boxes(samples, count, limit, boxes + shared), chosen);
    }
    free(boxes);
    free(samples);
    return result;
}
