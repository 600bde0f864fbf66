/* When each tick is due. */
#ifndef KIT_PACER_H
#define KIT_PACER_H

#include <fbkit/display.h>

struct fbk_pacer {
    int fps;
    int64_t due;       /* of the last tick; 0 before the first */
    int64_t flip_time; /* the last one that set the phase */
};

/* The time of the next tick, which has passed if the game is behind. */
int64_t fbk_pacer_next(struct fbk_pacer *pacer, int64_t now, const fbk_display_info *display);

#endif
