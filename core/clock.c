#include "core/clock.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_int ticks_in_1000_seconds;

int fbk_clock_ticks_in_1000_seconds(void)
{
    const int ticks = atomic_load_explicit(&ticks_in_1000_seconds, memory_order_relaxed);
    return ticks ? ticks : 60 * 1000;
}

void fbk_clock_set_tick_rate(double rate)
{
    ticks_in_1000_seconds = (int)(rate * 1000 + 0.5);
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
