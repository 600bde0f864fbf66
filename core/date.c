#include "core/date.h"

#include "core/error.h"
#include "core/recording/recording.h"
#include "core/settings.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool clock_is_virtual;
static int64_t virtual_time;
static _Thread_local bool owns_virtual_time;

static int64_t wall_time(void)
{
    pthread_mutex_lock(&lock);
    const int64_t time = clock_is_virtual ? virtual_time : fbk_read_clock(CLOCK_REALTIME);
    pthread_mutex_unlock(&lock);
    return time;
}

void fbk_clock_set_virtual(bool is_virtual)
{
    pthread_mutex_lock(&lock);
    clock_is_virtual = owns_virtual_time = is_virtual;
    virtual_time = fbk_read_clock(CLOCK_REALTIME);
    pthread_mutex_unlock(&lock);
}

void fbk_clock_advance(int64_t nanoseconds)
{
    pthread_mutex_lock(&lock);
    virtual_time += nanoseconds;
    pthread_mutex_unlock(&lock);
}

void fbk_sleep(int milliseconds)
{
    if (milliseconds <= 0) return;
    if (owns_virtual_time)
        fbk_clock_advance(milliseconds * FBK_MILLISECOND);
    else if (!fbk_resuming())
        fbk_sleep_until(fbk_now() + milliseconds * FBK_MILLISECOND);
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
    fbk_clock_advance(seconds * FBK_SECOND - wall_time());
    return 0;
}

fbk_date fbk_date_now(void)
{
    const struct timespec now = fbk_timespec(wall_time());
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
