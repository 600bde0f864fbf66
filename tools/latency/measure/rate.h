/* How often a device is polled, and how often its reports arrive. docs/latency.md gives the method. */
#ifndef TOOLS_LATENCY_MEASURE_RATE_H
#define TOOLS_LATENCY_MEASURE_RATE_H

#include "tools/latency/measure/grid.h"

enum { RATE_MOST_INTERVALS = 1 << 15 };

struct rate {
    const char *unknown; /* why there is no polling rate, or NULL if there is one */
    double polling_hz, jitter_ms;
    bool is_stream; /* it reports at many of its polls, not only now and then */

    /* While it was moving. All are 0 for keys, which have no rate of their own. */
    double delivered_hz;
    double burst_size;             /* reports that arrive together. 0 if they come singly */
    int polls, missed_polls, gaps; /* a gap is a run of polls with no report. These need the polling rate */
    double longest_gap_ms;
};

/* The intervals between reports are in microseconds, oldest first. Safe on any thread. */
struct rate rate_estimate(const int32_t *intervals, int count, enum report_kind kind);

#endif
