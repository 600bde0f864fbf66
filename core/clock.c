#include "core/clock.h"

#include "core/observe.h"

#include <errno.h>

static bool clock_is_virtual;
static int64_t virtual_wall_time;

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * FBK_SECOND + now.tv_nsec;
}

int64_t fbk_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void fbk_sleep_until(int64_t deadline)
{
    const struct timespec until = fbk_timespec(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
}

void fbk_sleep(int milliseconds)
{
    if (milliseconds <= 0) return;
    if (clock_is_virtual)
        fbk_clock_advance(milliseconds * FBK_MILLISECOND);
    else
        fbk_sleep_until(fbk_now() + milliseconds * FBK_MILLISECOND);
}

void fbk_clock_set_virtual(bool is_virtual)
{
    clock_is_virtual = is_virtual;
    virtual_wall_time = read_clock(CLOCK_REALTIME);
}

void fbk_clock_advance(int64_t nanoseconds)
{
    virtual_wall_time += nanoseconds;
}

fbk_date fbk_date_now(void)
{
    const struct timespec now = fbk_timespec(clock_is_virtual ? virtual_wall_time : read_clock(CLOCK_REALTIME));
    struct tm local = { 0 };
    localtime_r(&now.tv_sec, &local);
    fbk_date date = {
        .year = local.tm_year + 1900,
        .month = local.tm_mon + 1,
        .day = local.tm_mday,
        .weekday = local.tm_wday,
        .hour = local.tm_hour,
        .minute = local.tm_min,
        .second = local.tm_sec,
        .millisecond = (int32_t)(now.tv_nsec / FBK_MILLISECOND),
    };
    fbk_observe(FBK_OBSERVED_DATE, &date, sizeof date);
    return date;
}
