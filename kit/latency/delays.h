/* The statistics of any number of delays, in fixed memory. They go in as nanoseconds, and come out as milliseconds. */
#ifndef KIT_LATENCY_DELAYS_H
#define KIT_LATENCY_DELAYS_H

#include "kit/latency/json.h"

enum { FBK_DELAY_STEPS = 2048, FBK_DELAY_BUCKETS = 21 * FBK_DELAY_STEPS };

/* Start with all zeros. It is large, but only the pages that are used cost memory. */
struct fbk_delays {
    uint64_t count;
    int32_t least, most;  /* in microseconds */
    double mean, squares; /* `squares` sums the squared distances from the mean */

    /* Exact up to 4 ms, and then to 0.05%. The first half is for negative delays. */
    uint32_t buckets[2 * FBK_DELAY_BUCKETS];
};

struct fbk_delay_summary {
    uint64_t count;
    double min, mean, deviation, median, p99, max;
};

void fbk_delays_add(struct fbk_delays *delays, int64_t delay);
struct fbk_delay_summary fbk_delays_summary(const struct fbk_delays *delays);

/* Steps through the delays in rising order. Start with *cursor at 0. Returns how many lasted *ms, or 0 at the end. */
uint32_t fbk_delays_next(const struct fbk_delays *delays, int *cursor, double *ms);

/* The summary and a histogram, or null if there are none. docs/latency.md gives the form. */
void fbk_delays_write_json(const struct fbk_delays *delays, struct fbk_json *json, const char *key);

/* The heading of a table, and one row of it. The row is left out if there are no delays. */
void fbk_delays_print_heading(FILE *out);
void fbk_delays_print(const struct fbk_delays *delays, FILE *out, const char *title);

#endif
