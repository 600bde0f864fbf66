#include "fb/display/timing/schedule.h"

#include "core/clock.h"
#include "core/memory.h"

/* Hardware takes a new page when its blanking interval starts. In common modes that is up to 1.4 ms before scan-out. */
#define LEAST_DRIVER_LEAD (3 * FBK_MILLISECOND / 2)

/* A lead that proved too short grows at once. It then shrinks so slowly that testing it costs a blank in ten seconds.
 */
enum { DRIVER_LEAD_DECAY_SECONDS = 40 };

enum { ASSUMED_HZ = 60 };

void fbk_schedule_start(struct fbk_schedule *schedule, double refresh_hz, bool timestamped)
{
    *schedule = (struct fbk_schedule){
        .early = schedule->early,
        .blanks = { .period = FBK_SECOND / (refresh_hz > 0 ? refresh_hz : ASSUMED_HZ), .timestamped = timestamped },
        .driver_lead = LEAST_DRIVER_LEAD,
    };
}

struct fbk_flip_plan fbk_schedule_plan(const struct fbk_schedule *schedule, const struct fbk_scheduled_frame *frame,
                                       int64_t now)
{
    const struct fbk_blanks *blanks = &schedule->blanks;
    const int64_t ready_at = FBK_MAX(frame->presented_at, schedule->flip_time);
    if (!blanks->last) {
        const int64_t due = FBK_MAX(ready_at, frame->exact ? frame->target : 0);
        return (struct fbk_flip_plan){ due, due };
    }
    const int64_t period = fbk_blanks_duration(blanks, 1);
    const int64_t soonest = fbk_blanks_after(blanks, frame->presented_at);
    const int64_t first_free = FBK_MAX(soonest, fbk_blanks_nearest(blanks, schedule->flip_time + period));
    const int64_t target = frame->target ? fbk_blanks_nearest(blanks, frame->target) : soonest;
    const int64_t blanks_ahead = fbk_blanks_count(blanks, target - first_free);

    /* Unless a flip has just marked the blank before its own, it waits until that blank has surely passed. */
    const bool follows_flip = fbk_blanks_count(blanks, target - schedule->flip_time) == 1;
    if (frame->target && blanks_ahead >= 0 && !follows_flip && (frame->exact || !schedule->early))
        return (struct fbk_flip_plan){ FBK_MAX(target - period + period / 8, ready_at), target };
    const bool held = blanks_ahead < 0 && !frame->exact && !schedule->early;
    const int64_t due = held ? first_free - schedule->driver_lead - fbk_peak_predict(&schedule->commit, now) : 0;
    return (struct fbk_flip_plan){ FBK_MAX(due, ready_at), first_free };
}

/* A driver does not say how long it needs. That shows only when a flip comes later than it could have. */
static void learn_driver_lead(struct fbk_schedule *schedule, struct fbk_flip_plan plan, int64_t committed_at,
                              int64_t flip_time)
{
    const struct fbk_blanks *blanks = &schedule->blanks;
    const int64_t period = fbk_blanks_duration(blanks, 1);
    const int64_t expected = FBK_MAX(plan.blank, fbk_blanks_after(blanks, committed_at));
    int64_t lead = schedule->driver_lead;
    if (fbk_blanks_count(blanks, flip_time - expected) > 0) {
        const int64_t too_short = expected - committed_at;
        const int64_t enough = too_short + FBK_MAX(too_short / 3, FBK_MILLISECOND);
        lead = FBK_CLAMP(enough, lead, 2 * lead);
    } else {
        lead -= lead * FBK_MIN(flip_time - schedule->flip_time, FBK_SECOND) / (DRIVER_LEAD_DECAY_SECONDS * FBK_SECOND);
    }
    schedule->driver_lead = FBK_MAX(FBK_MIN(lead, period * 3 / 4), LEAST_DRIVER_LEAD);
}

int fbk_schedule_flipped(struct fbk_schedule *schedule, const struct fbk_scheduled_frame *frame,
                         struct fbk_flip_plan plan, int64_t committed_at, int64_t flip_time)
{
    struct fbk_blanks *blanks = &schedule->blanks;
    int64_t missed = 0;
    if (blanks->last) {
        const int64_t due = FBK_MAX(frame->first_target, schedule->flip_time + fbk_blanks_duration(blanks, 1));
        if (frame->first_target) missed = fbk_blanks_count(blanks, flip_time - due);
        schedule->last_commit = committed_at - plan.due;
        fbk_peak_add(&schedule->commit, flip_time, schedule->last_commit);
        learn_driver_lead(schedule, plan, committed_at, flip_time);
        fbk_blanks_observe(blanks, flip_time);
    }
    schedule->flip_time = flip_time;
    return (int)FBK_CLAMP(missed, 0, INT32_MAX);
}
