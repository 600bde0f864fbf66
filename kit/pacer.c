#include "kit/pacer.h"

#include "core/clock.h"
#include "core/memory.h"

/* A game that is further behind than this has stalled, and does not hurry to catch up. */
enum { MAX_LATE_TICKS = 3 };

/* On the early schedule, a tick starts this long after a blank. */
#define AFTER_BLANK FBK_MILLISECOND

/* Added to the predicted work, with a sixteenth of that work, for a frame that is a little slower than any before. */
#define SPARE_TIME (FBK_MILLISECOND / 4)

/* Returns how many refreshes make a tick, if that is a whole number to within 1%. Otherwise returns 0. */
static int64_t refreshes_per_tick(const struct fbk_blanks *blanks, int64_t tick)
{
    const int64_t whole = blanks->last ? fbk_blanks_count(blanks, tick) : 0;
    return llabs(tick - fbk_blanks_duration(blanks, whole)) <= tick / 100 ? whole : 0;
}

/* This frame's commit has not happened yet, so the last one's time stands in for it. */
static void learn_work(struct fbk_pacer *pacer, int64_t now, const struct fbk_display_timing *screen)
{
    const int64_t work = now - pacer->started - screen->waited;
    if (screen->changed)
        fbk_peak_add(&pacer->work, now, work + screen->last_commit);
    else
        fbk_peak_add_partial(&pacer->work, now, work);
}

/* The lead grows at once, and shrinks over several ticks, so that the ticks stay nearly even. */
static int64_t choose_lead(const struct fbk_pacer *pacer, int64_t now, int64_t tick, int64_t driver_lead)
{
    const int64_t work = fbk_peak_predict(&pacer->work, now);
    const int64_t needed = work + work / 16 + SPARE_TIME + driver_lead;
    /* With a lead of two ticks, a quick frame would replace the one before it. */
    return FBK_MIN(FBK_MAX(needed, pacer->lead - tick / 16), tick * 7 / 4);
}

int64_t fbk_pacer_next(struct fbk_pacer *pacer, int64_t now, const struct fbk_display_timing *screen)
{
    const struct fbk_blanks *blanks = &screen->blanks;
    int64_t tick = (int64_t)(FBK_SECOND / pacer->fps + 0.5);
    const int64_t refreshes = refreshes_per_tick(blanks, tick);
    if (refreshes) tick = fbk_blanks_duration(blanks, refreshes);
    /* On a screen that is slower than the game, ticks cannot each have a blank. */
    const bool follows_blanks = refreshes || (blanks->last && !screen->early && (double)tick > blanks->period);

    if (pacer->ideal && !screen->exact) learn_work(pacer, now, screen);
    if (!follows_blanks)
        pacer->lead = 0;
    else if (screen->early)
        pacer->lead = tick - AFTER_BLANK;
    else if (!pacer->target)
        pacer->lead = fbk_blanks_duration(blanks, 1); /* nothing is known yet */
    else
        pacer->lead = choose_lead(pacer, now, tick, screen->driver_lead);

    /* An exact frame has just appeared, perhaps after a long wait. Ticks go on from there. */
    if (screen->exact) pacer->ideal = fbk_blanks_nearest(blanks, now);
    if (!pacer->ideal)
        pacer->ideal = fbk_blanks_after(blanks, now + pacer->lead);
    else if (now - pacer->ideal > (MAX_LATE_TICKS + 1) * tick)
        pacer->ideal = follows_blanks ? fbk_blanks_after(blanks, now + pacer->lead - tick) : now;
    else
        pacer->ideal += tick;
    pacer->target = follows_blanks ? fbk_blanks_nearest(blanks, pacer->ideal) : 0;
    if (refreshes) pacer->ideal = pacer->target;

    /* The frame after an exact one may be due at the very next blank. */
    const int64_t due = screen->exact ? now : follows_blanks ? pacer->target - pacer->lead : pacer->ideal;
    pacer->started = FBK_MAX(due, now);
    return due;
}

void fbk_pacer_wait(struct fbk_pacer *pacer, fbk_display *display)
{
    const struct fbk_display_timing screen = display ? fbk_display_timing(display) : (struct fbk_display_timing){ 0 };
    const int64_t due = fbk_pacer_next(pacer, fbk_now(), &screen);
    if (display) fbk_display_set_target(display, pacer->target);
    fbk_sleep_until(due);
}
