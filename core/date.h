/* The time of day that a game sees. On the memory display it is virtual: it passes only with the game's ticks. */
#ifndef CORE_DATE_H
#define CORE_DATE_H

#include "core/clock.h"

/* Starts or ends virtual time. It belongs to the calling thread: only there does fbk_sleep advance it. */
void fbk_clock_set_virtual(bool is_virtual);
void fbk_clock_advance(int64_t nanoseconds);

/* Moves the virtual clock to FBKIT_DATE, if that is set. */
int fbk_clock_read_setting(void);

#endif
