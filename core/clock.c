#include "core/clock.h"

#include "core/error.h"
#include "core/recording/recording.h"
#include "core/settings.h"

#include <errno.h>
#include <stdatomic.h>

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

int fbk_clock_read_setting(void)
{
    const char *text = fbk_setting("FBKIT_DATE");
    if (!text) return 0;
    struct tm local = { .tm_isdst = -1 };
    const char *rest = strptime(text, "%Y-%m-%d %H:%M", &local);
    if (rest && *rest) rest = strptime(rest, ":%S", &local);
    const int day = local.tm_mday, year = local.tm_year + 1900;
    const time_t seconds = rest && !*rest && year <= 2200 ? mktime(&local) : -1;
    if (seconds < 0 || local.tm_mday != day)
        return FBK_FAIL(EINVAL, "FBKIT_DATE is '%s': use a date from 1970 to 2200, as in '2030-06-21 06:59:30'", text);
    virtual_wall_time = seconds * FBK_SECOND;
    return 0;
}

void fbk_clock_advance(int64_t nanoseconds)
{
    virtual_wall_time += nanoseconds;
}

fbk_date fbk_date_now(void)
{
    const struct timespec now = fbk_timespec(clock_is_virtual ? virtual_wall_time : read_clock(CLOCK_REALTIME));
    /* localtime_r alone would never notice that the machine's time zone was changed. */
    static atomic_int zone_minute;
    const int minute = (int)(now.tv_sec / 60);
    if (atomic_exchange(&zone_minute, minute) != minute) tzset();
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
