#include "fb/display/timing/blanks.h"

#include "core/memory.h"

/* The stated rate counts for this many refreshes of measurement. The mean looks back over about the second number. */
enum { STATED_WEIGHT = 8, LONGEST_MEAN = 1024 };

/* No stated rate is wrong by more than one part in this, so a larger error is a thread that woke late. */
enum { MAX_DRIFT_PARTS = 32 };

static int64_t rounded(double value)
{
    return (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
}

int64_t fbk_blanks_count(const struct fbk_blanks *blanks, int64_t duration)
{
    return rounded((double)duration / blanks->period);
}

int64_t fbk_blanks_duration(const struct fbk_blanks *blanks, int64_t count)
{
    return rounded((double)count * blanks->period);
}

int64_t fbk_blanks_nearest(const struct fbk_blanks *blanks, int64_t time)
{
    if (!blanks->last) return time;
    return blanks->last + fbk_blanks_duration(blanks, fbk_blanks_count(blanks, time - blanks->last));
}

int64_t fbk_blanks_after(const struct fbk_blanks *blanks, int64_t time)
{
    return blanks->last ? fbk_blanks_nearest(blanks, time + rounded(blanks->period / 2)) : time;
}

void fbk_blanks_observe(struct fbk_blanks *blanks, int64_t time)
{
    const int64_t count = blanks->last ? fbk_blanks_count(blanks, time - blanks->last) : 0;
    if (count > 0) {
        const int64_t predicted = fbk_blanks_nearest(blanks, time);
        const int64_t max_drift = fbk_blanks_duration(blanks, count) / MAX_DRIFT_PARTS;
        const int64_t drift = FBK_CLAMP(time - predicted, -max_drift, max_drift);
        blanks->refreshes = FBK_MIN(blanks->refreshes + count, LONGEST_MEAN);
        blanks->period += (double)drift / (double)(blanks->refreshes + STATED_WEIGHT);
        blanks->last = predicted + drift;
    }
    if (!blanks->last || blanks->timestamped) blanks->last = time;
}
