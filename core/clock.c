#include "core/clock.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_int tick_rate;

int fbk_clock_tick_rate(void)
{
    const int rate = atomic_load_explicit(&tick_rate, memory_order_relaxed);
    return rate ? rate : 60;
}

void fbk_clock_set_tick_rate(int rate)
{
    tick_rate = rate;
}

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
