/* Percentiles and rates, in fixed memory however long a run lasts. Times go in as nanoseconds and come out as ms. */
#ifndef TOOLS_LAB_STATISTICS_H
#define TOOLS_LAB_STATISTICS_H

#include <fbkit/base.h>

enum { SERIES_LENGTH = 1 << 15, SPREAD_STEPS = 64, SPREAD_OCTAVES = 26 };

/* The newest times, in microseconds. */
struct series {
    int32_t values[SERIES_LENGTH];
    uint64_t count;
};

/* All times of a run, to within 1%: exact below 128 µs, then 64 steps to each doubling. */
struct spread {
    uint64_t counts[SPREAD_STEPS * SPREAD_OCTAVES], count;
    int64_t most;
};

struct percentiles {
    uint64_t count;
    double median, p99, max;
};

enum rate_method {
    RATE_UNKNOWN,
    RATE_STREAM,   /* the device reports at every poll */
    RATE_QUANTISED /* it reports only changes, and their times fall on a grid */
};

struct rate {
    enum rate_method method;
    double hz, jitter_ms;
};

void series_add(struct series *series, int64_t time);

/* 0 is the newest. */
int32_t series_get(const struct series *series, int age);
int series_length(const struct series *series);
struct percentiles series_percentiles(const struct series *series);

/* The rate behind the newest `most` intervals. `is_motion` says that most reports came from a mouse, stick or finger.
 */
struct rate series_rate(const struct series *intervals, int most, bool is_motion);

void spread_add(struct spread *spread, int64_t time);
struct percentiles spread_percentiles(const struct spread *spread);

/* The histogram's bins are doublings, centred on USB's intervals: 0.125 ms is in the first, and the last has the rest.
 */
enum { HISTOGRAM_BINS = 12 };
double histogram_centre_ms(int bin);
void spread_histogram(const struct spread *spread, uint64_t bins[HISTOGRAM_BINS]);

#endif
