#include "tools/lab/statistics.h"

#include "core/memory.h"

#include <math.h>

enum { FEWEST_INTERVALS = 16 };

static int32_t microseconds(int64_t time)
{
    return (int32_t)FBK_CLAMP(time / 1000, -INT32_MAX, INT32_MAX);
}

void series_add(struct series *series, int64_t time)
{
    series->values[series->count++ % SERIES_LENGTH] = microseconds(time);
}

int32_t series_get(const struct series *series, int age)
{
    return series->values[(series->count - 1 - (uint64_t)age) % SERIES_LENGTH];
}

int series_length(const struct series *series)
{
    return (int)FBK_MIN(series->count, SERIES_LENGTH);
}

static int compare(const void *a, const void *b)
{
    const int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

/* Valid until the next call. */
static const int32_t *sorted(const struct series *series, int count)
{
    static int32_t values[SERIES_LENGTH];
    for (int age = 0; age < count; age++) values[age] = series_get(series, age);
    qsort(values, (size_t)count, sizeof *values, compare);
    return values;
}

/* The nearest rank, from 0. */
static uint64_t rank(uint64_t count, int percent)
{
    return (count * (uint64_t)percent + 99) / 100 - 1;
}

struct percentiles series_percentiles(const struct series *series)
{
    const int count = series_length(series);
    const int32_t *values = sorted(series, count);
    if (!count) return (struct percentiles){ 0 };
    return (struct percentiles){ series->count, values[rank((uint64_t)count, 50)] / 1e3,
                                 values[rank((uint64_t)count, 99)] / 1e3, values[count - 1] / 1e3 };
}

/* Pauses, and the bursts that follow a stall, are left out: only intervals near the median count. */
static struct rate stream_rate(const int32_t *intervals, int count, bool is_motion)
{
    const int middle = count / 2;
    const double median = intervals[middle];
    double sum = 0, squares = 0;
    int near = 0, very_near = 0;
    for (int i = 0; i < count; i++) {
        const double off = intervals[i] - median;
        very_near += fabs(off) <= median / 5;
        if (fabs(off) >= median * 0.75) continue;
        near++;
        sum += off;
        squares += off * off;
    }
    const bool is_stream = is_motion ? median < 50e3 || (median < 120e3 && very_near * 4 > count * 3)
                                     : median < 20e3 && very_near * 2 > count;
    if (!is_stream || !near) return (struct rate){ 0 };
    const double mean = sum / near;
    return (struct rate){ RATE_STREAM, 1e6 / (median + mean), sqrt(fmax(squares / near - mean * mean, 0)) / 1e3 };
}

/*
 * If reports can come only at multiples of a period, then so do the intervals between them. Each interval is made an
 * angle round that period, and the mean cosine is then near 1, where chance gives 0 ± 1/sqrt(2n).
 */
static struct rate grid_rate(const int32_t *intervals, int count, double period)
{
    const double same_poll = 60, longest = 4000 * period; /* beyond that, the two clocks have drifted apart */
    const double least_fit = 0.35, least_deviations = 4.5;
    double fit = 0, squares = 0;
    int used = 0;
    for (int i = 0; i < count; i++) {
        if (intervals[i] < same_poll || intervals[i] > longest) continue;
        const double off = remainder(intervals[i], period);
        fit += intervals[i] < period / 2 ? -1 : cos(2 * M_PI * off / period);
        squares += off * off;
        used++;
    }
    if (used < FEWEST_INTERVALS || fit / used < least_fit || fit / used * sqrt(2.0 * used) < least_deviations)
        return (struct rate){ 0 };
    return (struct rate){ RATE_QUANTISED, 1e6 / period, sqrt(squares / used) / 1e3 };
}

struct rate series_rate(const struct series *intervals, int most, bool is_motion)
{
    /* USB's and Bluetooth's, longest first: what fits a period fits its halves too. */
    static const int periods[] = { 32000, 16000, 15000, 11250, 10000, 8000, 7500, 4000, 2000, 1000, 500, 250, 125 };
    const int count = FBK_MIN(series_length(intervals), most);
    if (count < FEWEST_INTERVALS) return (struct rate){ 0 };
    const int32_t *values = sorted(intervals, count);
    struct rate rate = stream_rate(values, count, is_motion);
    for (int i = 0; i < FBK_COUNT(periods) && !rate.method; i++) rate = grid_rate(values, count, periods[i]);
    return rate;
}

void spread_add(struct spread *spread, int64_t time)
{
    const int32_t value = FBK_MAX(microseconds(time), 0);
    int octave = 0;
    while (value >> octave >= 2 * SPREAD_STEPS) octave++;
    spread->counts[octave * SPREAD_STEPS + (value >> octave)]++;
    spread->count++;
    spread->most = FBK_MAX(spread->most, value);
}

static double middle_ms(int index)
{
    const int octave = FBK_MAX(index / SPREAD_STEPS - 1, 0);
    return (ldexp(index - octave * SPREAD_STEPS + 0.5, octave) - 0.5) / 1e3;
}

static double spread_at(const struct spread *spread, int percent)
{
    int index = 0;
    for (uint64_t seen = spread->counts[0]; seen <= rank(spread->count, percent);) seen += spread->counts[++index];
    return fmin(middle_ms(index), (double)spread->most / 1e3);
}

struct percentiles spread_percentiles(const struct spread *spread)
{
    if (!spread->count) return (struct percentiles){ 0 };
    return (struct percentiles){ spread->count, spread_at(spread, 50), spread_at(spread, 99),
                                 (double)spread->most / 1e3 };
}

double histogram_centre_ms(int bin)
{
    return ldexp(0.125, bin);
}

void spread_histogram(const struct spread *spread, uint64_t bins[HISTOGRAM_BINS])
{
    memset(bins, 0, HISTOGRAM_BINS * sizeof *bins);
    for (int index = 0, bin = 0; index < FBK_COUNT(spread->counts); index++) {
        if (bin < HISTOGRAM_BINS - 1 && middle_ms(index) > histogram_centre_ms(bin) * M_SQRT2) bin++;
        bins[bin] += spread->counts[index];
    }
}
