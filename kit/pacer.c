#include "kit/pacer.h"

#include "core/clock.h"
#include "core/memory.h"

/* A game that is further behind than this has stalled, and does not hurry to catch up. */
enum { MAX_LATE_TICKS = 3 };

/* Ticks come this long after the blank, so that jitter cannot move a quick frame from one blank to another. */
#define AFTER_BLANK FBK_MILLISECOND

/* How many refreshes make a tick, if that is a whole number to within 1%; else 0. */
static int refreshes_per_tick(int fps, const fbk_display_info *display)
{
    const double ratio = display->vblank ? display->refresh_hz / fps : 0;
    const int whole = (int)(ratio + 0.5);
    return ratio >= whole * 0.99 && ratio <= whole * 1.01 ? whole : 0;
}

int64_t fbk_pacer_next(struct fbk_pacer *pacer, int64_t now, const fbk_display_info *display)
{
    const int refreshes = refreshes_per_tick(pacer->fps, display);
    const int64_t refresh = refreshes ? (int64_t)(FBK_SECOND / display->refresh_hz + 0.5) : 0;
    const int64_t period = refreshes ? refresh * refreshes : (FBK_SECOND + pacer->fps / 2) / pacer->fps;
    int64_t due = pacer->due + period;
    if (!pacer->due || now - due > MAX_LATE_TICKS * period) due = now;
    if (refreshes && display->flip_time != pacer->flip_time) {
        int64_t error = (due - display->flip_time - AFTER_BLANK) % refresh;
        if (error > refresh / 2) error -= refresh;
        if (error < -refresh / 2) error += refresh;
        due -= error / 4; /* in steps, since a framebuffer's flip times are only when its thread woke */
        pacer->flip_time = display->flip_time;
    }
    pacer->due = due;
    return due;
}
