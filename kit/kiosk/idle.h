/* Idle time, and the dimming and blanking that follow from it. It counts ticks, so a replay repeats it. */
#ifndef KIT_KIOSK_IDLE_H
#define KIT_KIOSK_IDLE_H

#include "kit/kiosk/backlight.h"

#include <fbkit/kit.h>
#include <stdatomic.h>

struct fbk_idle {
    int64_t dim_seconds, blank_seconds;
    uint64_t link_until; /* the tick until which a dark screen stays on, for the sound that it may carry */
    bool is_asleep;
    uint64_t active_tick;
    int64_t last_input;
    bool resting;                     /* the screen is dim or blank */
    float darkness, applied_darkness; /* the game's own, and with idle dimming on top. 0 is full brightness */
    bool has_looked;                  /* a backlight has been searched for, which waits until one is needed */
    struct fbk_backlight backlight;
    atomic_bool was_away; /* the game was hidden, so the watcher has restored the backlight */
};

int fbk_idle_read_settings(struct fbk_idle *idle, const fbk_config *config);

/* After input is taken. */
void fbk_idle_tick(struct fbk_idle *idle, fbk_kit *kit);

#endif
