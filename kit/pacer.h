/* Starting each tick as shortly before its vertical blank as is safe, so that its input is as fresh as it can be. */
#ifndef KIT_PACER_H
#define KIT_PACER_H

#include "fb/display/display.h"

/* Set `fps`, and leave the rest zero. Times are on the clock of fbk_now(). */
struct fbk_pacer {
    double fps;
    int64_t ideal;        /* when the current frame would appear, if frames came at perfectly even times */
    int64_t target;       /* the blank that it is meant for; 0 if ticks do not follow the blanks */
    int64_t lead;         /* how long before that its tick starts */
    int64_t started;      /* when its tick was meant to start */
    struct fbk_peak work; /* from then until the driver has it: waking, drawing, painting and committing */
};

/* Call it after presenting. Returns when the next tick should start, which has passed if the game is behind. */
int64_t fbk_pacer_next(struct fbk_pacer *pacer, int64_t now, const struct fbk_display_timing *screen);

/* Sleeps until then, and tells the display which blank the next frame is meant for. `display` may be NULL. */
void fbk_pacer_wait(struct fbk_pacer *pacer, fbk_display *display);

#endif
