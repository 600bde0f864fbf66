/*
 * Predicting how long a job may take, from how long it has taken. A single slow run is remembered for a second. Slow
 * runs that recur are remembered for ten, so that about one run in 200 at most takes longer than predicted.
 */
#ifndef FB_DISPLAY_TIMING_PEAK_H
#define FB_DISPLAY_TIMING_PEAK_H

#include <fbkit/base.h>

enum { FBK_PEAK_SLOTS = 40 };

/* All zero to begin with. Times are in nanoseconds. */
struct fbk_peak {
    int64_t recent, recent_until;
    int64_t recurring;
    int64_t slots[FBK_PEAK_SLOTS]; /* the slowest run of each quarter second that had a run */
    int64_t slots_begun, slot_until;
};

void fbk_peak_add(struct fbk_peak *peak, int64_t now, int64_t duration);

/* For a run that did less than the whole job. It does not make the earlier, whole runs be forgotten. */
void fbk_peak_add_partial(struct fbk_peak *peak, int64_t now, int64_t duration);

int64_t fbk_peak_predict(const struct fbk_peak *peak, int64_t now);

#endif
