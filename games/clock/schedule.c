/*
 * What is due when. Local time can jump either way: summer time, a corrected clock, a machine that slept. So this
 * looks at the span since the last call, and remembers what has sounded.
 */
#include "clock.h"

enum {
    FIRST_STRIKING_HOUR = 8,
    LAST_STRIKING_HOUR = 22,
    LATE_STRIKE_SECONDS = 10, /* a later one would tell the wrong time */
    LATE_ALARM_MINUTES = 120  /* a missed alarm still rings, unless it is hours late */
};

/* All in minutes, as minute_number counts them. */
static int64_t last_seen, last_struck, last_rung[ALARMS];

static int64_t minute_number(fbk_date date)
{
    /* In years that start in March, the leap day comes last and the months' lengths follow a pattern. */
    const int64_t year = date.year - (date.month < 3), month = (date.month + 9) % 12;
    const int64_t days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date.day;
    return days * DAY_MINUTES + date.hour * 60 + date.minute;
}

static int minutes_since(struct alarm alarm, fbk_date now)
{
    return ((now.hour - alarm.hour) * 60 + now.minute - alarm.minute + DAY_MINUTES) % DAY_MINUTES;
}

struct due schedule_step(fbk_date now)
{
    struct due due = { .alarm = NONE };
    const int64_t minute = minute_number(now);
    /* After a start or a step back this minute is new, so a restart at 07:00 does not lose the alarm. */
    const int64_t passed = last_seen && last_seen <= minute ? minute - last_seen : 1;
    last_seen = minute;

    for (int i = 0; i < ALARMS; i++) {
        const int late = minutes_since(settings.alarms[i], now);
        if (settings.alarms[i].on && late < passed && late <= LATE_ALARM_MINUTES && last_rung[i] != minute - late) {
            last_rung[i] = minute - late;
            due.alarm = i;
        }
    }

    const bool resting = settings.quiet || now.hour < FIRST_STRIKING_HOUR || now.hour > LAST_STRIKING_HOUR;
    if (passed && now.minute % 30 == 0 && now.second < LATE_STRIKE_SECONDS && !resting && last_struck != minute) {
        last_struck = minute;
        due.chime = now.minute == 30;
        due.gongs = due.chime ? 0 : (now.hour + 11) % 12 + 1;
    }
    return due;
}

void schedule_rearm(int alarm)
{
    last_rung[alarm] = 0;
}

int schedule_next_alarm(fbk_date now)
{
    int next = NONE; /* the one whose time passed longest ago */
    for (int i = 0; i < ALARMS; i++)
        if (settings.alarms[i].on &&
            (next == NONE || minutes_since(settings.alarms[i], now) > minutes_since(settings.alarms[next], now)))
            next = i;
    return next;
}
