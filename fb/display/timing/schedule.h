/*
 * Deciding when to commit each frame to the driver. It reads no clock and touches no device.
 *
 * A driver takes one flip at a time, and a committed flip cannot be replaced. If a late frame were committed at once,
 * it would take the next frame's blank, and so would every frame after it. So a frame that has lost its own blank is
 * held back until the last safe moment, and the next frame usually replaces it.
 */
#ifndef FB_DISPLAY_TIMING_SCHEDULE_H
#define FB_DISPLAY_TIMING_SCHEDULE_H

#include "fb/display/timing/blanks.h"
#include "fb/display/timing/peak.h"

struct fbk_scheduled_frame {
    int64_t presented_at;
    int64_t target;       /* when it should appear; 0 for as soon as it can */
    int64_t first_target; /* the same, but of the earliest frame that it replaced */
    bool exact;           /* it must appear, so nothing may replace it */
};

struct fbk_schedule {
    bool early; /* FBKIT_SCHEDULE=early: every frame is committed as soon as the driver takes one */
    struct fbk_blanks blanks;
    int64_t last_commit;    /* how long it took, from the time that it was due until the driver had it */
    struct fbk_peak commit; /* how long the next may take */
    int64_t driver_lead;    /* how long before a blank the driver must have a commit */
    int64_t flip_time;      /* of the last flip */
};

/* What was decided for one frame. */
struct fbk_flip_plan {
    int64_t due;   /* when to commit it */
    int64_t blank; /* when it will then appear */
};

/* Starts afresh on a screen. `refresh_hz` is 0 if it is unknown. */
void fbk_schedule_start(struct fbk_schedule *schedule, double refresh_hz, bool timestamped);

struct fbk_flip_plan fbk_schedule_plan(const struct fbk_schedule *schedule, const struct fbk_scheduled_frame *frame,
                                       int64_t now);

/* Learns from a finished flip. Returns how many blanks kept an old picture although a newer one was due. */
int fbk_schedule_flipped(struct fbk_schedule *schedule, const struct fbk_scheduled_frame *frame,
                         struct fbk_flip_plan plan, int64_t committed_at, int64_t flip_time);

#endif
