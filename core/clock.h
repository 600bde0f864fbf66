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

/* `deadline` is on the clock of fbk_now(). */
void fbk_sleep_until(int64_t deadline);

/* Stops the wall clock and fbk_sleep, so that time passes only through fbk_clock_advance; or starts them again. */
void fbk_clock_set_virtual(bool is_virtual);
void fbk_clock_advance(int64_t nanoseconds);

/* Moves the virtual clock to FBKIT_DATE, if that is set. */
int fbk_clock_read_setting(void);

#endif
