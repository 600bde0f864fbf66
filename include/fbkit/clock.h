/* Clocks. A game's own time is kit->ticks: it is the same on every screen and in every replay. */
#ifndef FBKIT_CLOCK_H
#define FBKIT_CLOCK_H

#include "base.h"

FBK_BEGIN_API

/* Nanoseconds on CLOCK_MONOTONIC, the clock of input and flip times. For measuring: a replay does not repeat it. */
int64_t fbk_now(void);

/* Sleeps for that long, whatever signals arrive. On the memory display, the game's own thread only advances the date.
 */
void fbk_sleep(int milliseconds);

typedef struct fbk_date {
    int32_t year, month, day; /* month and day count from 1 */
    int32_t weekday;          /* 0 is Sunday */
    int32_t hour, minute, second, millisecond;
} fbk_date;

/* The local date and time. A replay repeats it. On the memory display it advances with the ticks, from FBKIT_DATE. */
fbk_date fbk_date_now(void);

FBK_END_API

#endif
