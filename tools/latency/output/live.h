/* The live view: every device that has been used, and the patch for a light sensor. */
#ifndef TOOLS_LATENCY_OUTPUT_LIVE_H
#define TOOLS_LATENCY_OUTPUT_LIVE_H

#include "tools/latency/run.h"

enum { LIVE_DEVICES = 20, LIVE_INTERVALS = 1024, LIVE_PRESSES = 256 };

/* Copies of a device's newest data, and the figures from them. */
struct live_sums {
    const struct subject *subject;
    enum report_kind kind;
    int32_t intervals[LIVE_INTERVALS];
    int interval_count;
    struct press presses[LIVE_PRESSES];
    size_t press_count;

    struct live_figures {
        struct rate rate;
        struct pairing pairing;
        struct fbk_delay_summary delays[STAGES];
    } figures;
};

/* Start with all zeros. The figures take milliseconds to work out, so a thread does it and no frame is delayed. */
struct live {
    struct live_figures shown[LAB_METERS]; /* in the order of the run's subjects */
    bool has_figures[LAB_METERS];
    int64_t next_update;

    pthread_t thread;
    bool has_thread;
    atomic_bool is_done; /* until then, what follows is the thread's */
    struct live_sums sums[LIVE_DEVICES];
    int count;
    struct press reference[LIVE_PRESSES];
    size_t reference_count;
    int64_t time;
    struct fbk_delays scratch;
};

/* live_figures.c */

/* The devices that have been used and are still plugged in. Returns how many there are, of which `active` gets the
 * first. */
int live_list(const struct run *run, const struct subject *active[LIVE_DEVICES]);

/* Takes the thread's results, and starts it again a few times a second. */
void live_update(struct live *live, struct run *run);
void live_stop(struct live *live);

/* live.c */

void live_draw(const struct live *live, const struct run *run, bool is_lit);

#endif
