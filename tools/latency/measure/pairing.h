/* Pairing each effect with its cause: a device's press with the reference's, or a flash of light with a press. */
#ifndef TOOLS_LATENCY_MEASURE_PAIRING_H
#define TOOLS_LATENCY_MEASURE_PAIRING_H

#include "kit/latency/delays.h"

#define NO_DELAY INT64_MIN

struct press {
    int64_t time;
    bool is_rough; /* its time is not exact enough to measure from */
};

/* In order of time. */
struct presses {
    struct press *items;
    size_t count, capacity;
};

struct pairing {
    const char *unknown;   /* why nothing was paired, or NULL */
    size_t causes, missed; /* `causes` leaves out those that the run's end may have cut off */
    size_t extra;          /* effects with no cause */
};

int presses_add(struct presses *presses, struct press press);

/* The run ended at `end`. Adds each pair's delay to `delays`. `each`, if given, gets every effect's delay or NO_DELAY.
 */
struct pairing pair_presses(const struct presses *causes, const struct presses *effects, int64_t end,
                            struct fbk_delays *delays, int64_t *each);

#endif
