/* Predicting a screen's vertical blanks from those that were seen. Times are on the clock of fbk_now(). */
#ifndef FB_DISPLAY_TIMING_BLANKS_H
#define FB_DISPLAY_TIMING_BLANKS_H

#include <fbkit/base.h>

struct fbk_blanks {
    double period;     /* in nanoseconds. It starts at the screen's stated rate, and is refined by measuring */
    bool timestamped;  /* the driver gives each blank's true time, and not just the time at which a thread woke */
    int64_t last;      /* 0 until a blank has been seen, and so always on a screen that has none */
    int64_t refreshes; /* how many the period has been measured over */
};

void fbk_blanks_observe(struct fbk_blanks *blanks, int64_t time);

/* While no blank has been seen, these two return `time` itself. */
int64_t fbk_blanks_nearest(const struct fbk_blanks *blanks, int64_t time);
int64_t fbk_blanks_after(const struct fbk_blanks *blanks, int64_t time);

/* Converts between a duration and the nearest whole number of refreshes. */
int64_t fbk_blanks_count(const struct fbk_blanks *blanks, int64_t duration);
int64_t fbk_blanks_duration(const struct fbk_blanks *blanks, int64_t count);

#endif
