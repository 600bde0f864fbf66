/*
 * Finding the polling period behind the intervals between a device's reports. A polled device can report only at a
 * poll, so its intervals lie on a grid: each is close to a whole number of periods. All times are in microseconds.
 */
#ifndef TOOLS_LATENCY_MEASURE_GRID_H
#define TOOLS_LATENCY_MEASURE_GRID_H

#include <fbkit/base.h>

enum { GRID_MOST_INTERVALS = 1024 };

/* What makes a device report. */
enum report_kind {
    REPORTS_KEYS,   /* a press or a release */
    REPORTS_MOTION, /* a mouse, stick or finger, at each poll that finds it moved */
    REPORTS_SENSOR  /* every poll */
};

struct grid {
    double period;
    double jitter;  /* the standard deviation of the intervals from the grid */
    bool is_stream; /* many intervals are a single period */
};

/* Uses the last GRID_MOST_INTERVALS, which are oldest first. Returns NULL, or else why no grid can be named. */
const char *grid_find(const int32_t *all, int all_count, enum report_kind kind, struct grid *grid);

#endif
