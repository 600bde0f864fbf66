#include "core/clock.h"

#include <errno.h>

int64_t fbk_read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return fbk_nanoseconds(now);
}

int64_t fbk_now(void)
{
    return fbk_read_clock(CLOCK_MONOTONIC);
}

void fbk_sleep_until(int64_t deadline)
{
    const struct timespec until = fbk_timespec(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
}
