/* The system's clocks, in nanoseconds. */
#ifndef CORE_CLOCK_H
#define CORE_CLOCK_H

#include <fbkit/clock.h>
#include <time.h>

#define FBK_MILLISECOND INT64_C(1000000)
#define FBK_SECOND INT64_C(1000000000)

static inline struct timespec fbk_timespec(int64_t nanoseconds)
{
    return (struct timespec){ .tv_sec = nanoseconds / FBK_SECOND, .tv_nsec = (long)(nanoseconds % FBK_SECOND) };
}

static inline int64_t fbk_nanoseconds(struct timespec time)
{
    return time.tv_sec * FBK_SECOND + time.tv_nsec;
}

int64_t fbk_read_clock(clockid_t clock);

/* `deadline` is on the clock of fbk_now(). */
void fbk_sleep_until(int64_t deadline);

/* The open kit's rate, in ticks a second, or 60. Setting 0 restores that. Any thread may read it. */
void fbk_clock_set_tick_rate(double rate);
int fbk_clock_ticks_in_1000_seconds(void);

#endif
