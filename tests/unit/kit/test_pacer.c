/*
 * The pacer and the schedule together, on a simulated clock. As in the kernel, the simulated driver takes one flip at a
 * time and never replaces it. tests/guest/test_timing.py measures the same things on a real driver.
 */
#include "core/clock.h"
#include "core/memory.h"
#include "kit/pacer.h"
#include "tests/support/check.h"

#include <math.h>

enum { STEP = 50000 };

/* Times are in milliseconds. */
struct run {
    double refresh_hz, stated_hz, fps;
    bool no_vblank, early;
    bool framebuffer;   /* a blank's time is only when the flip thread woke */
    int slow_tick;      /* it takes `slow` */
    double driver_lead; /* what the driver needs */
    double wake;        /* threads wake up to this late */
    double work, spike; /* one frame in 30 takes `spike` */
    double slow;
    double seconds, since; /* only what comes after `since` seconds is counted */
};

struct outcome {
    int ticks, pictures, missed, reported;
    double lag; /* the mean, from a press to its flip */
};

struct simulation {
    struct run run;
    fbk_random random;
    double refresh;
    int64_t start, counted_from;
    struct fbk_schedule schedule;
    struct frame {
        struct fbk_scheduled_frame timing;
        int64_t input_at; /* 0 if there is no frame */
    } waiting, pending, shown;
    struct fbk_flip_plan plan;
    int64_t commit_delay, committed_at, pending_blank, shown_blank, flip_heard;
    double lag_sum, lag_time;
    struct outcome outcome;
};

static int64_t nanoseconds(double milliseconds)
{
    return (int64_t)(milliseconds * 1e6);
}

static int64_t wake_delay(struct simulation *it)
{
    return fbk_random_int(&it->random, 20000, 20000 + (int)nanoseconds(it->run.wake));
}

static int64_t blank_time(const struct simulation *it, int64_t number)
{
    return (int64_t)((double)number * it->refresh);
}

static void finish_flip(struct simulation *it)
{
    const int64_t time = blank_time(it, it->pending_blank);
    const int reported = fbk_schedule_flipped(&it->schedule, &it->pending.timing, it->plan, it->committed_at,
                                              it->run.framebuffer ? it->flip_heard : time);
    if (it->shown.input_at >= it->counted_from) {
        /* This frame is the first to show any press since the last frame's input was taken. */
        const double span = (double)(it->pending.input_at - it->shown.input_at);
        it->lag_sum += span * (span / 2 + (double)(time - it->pending.input_at));
        it->lag_time += span;
        const int allowed = (int)ceil(it->run.refresh_hz / it->run.fps - 0.02);
        it->outcome.missed += FBK_MAX((int)(it->pending_blank - it->shown_blank) - allowed, 0);
        it->outcome.reported += reported;
        it->outcome.pictures++;
    }
    it->shown = it->pending;
    it->shown_blank = it->pending_blank;
    it->pending.input_at = 0;
}

static void run_flip_thread(struct simulation *it, int64_t until)
{
    for (;;) {
        if (it->pending.input_at && it->flip_heard > until) return;
        if (it->pending.input_at) finish_flip(it);
        if (!it->waiting.input_at) return;
        it->plan = fbk_schedule_plan(&it->schedule, &it->waiting.timing, until);
        it->committed_at = FBK_MAX(it->plan.due + it->commit_delay, it->flip_heard);
        if (it->committed_at > until) return;
        it->pending_blank = (int64_t)((double)(it->committed_at + nanoseconds(it->run.driver_lead)) / it->refresh) + 1;
        it->flip_heard = blank_time(it, it->pending_blank) + wake_delay(it);
        it->commit_delay = wake_delay(it);
        it->pending = it->waiting;
        it->waiting.input_at = 0;
    }
}

static double work_of(struct simulation *it, int tick)
{
    if (it->run.slow > 0 && tick == it->run.slow_tick) return it->run.slow;
    return it->run.spike > 0 && fbk_random_int(&it->random, 1, 30) == 1 ? it->run.spike : it->run.work;
}

static struct outcome simulate(struct run run)
{
    if (run.fps == 0) run.fps = 60;
    if (run.refresh_hz == 0) run.refresh_hz = 60;
    if (run.seconds == 0) run.seconds = 100;
    struct simulation it = { run, seeded_random(), 1e9 / run.refresh_hz, .schedule.early = run.early };
    /* Seven weeks after boot, when 32 bits of milliseconds have run out. */
    it.start = 50 * 86400 * FBK_SECOND + fbk_random_int(&it.random, 0, 16000000);
    it.counted_from = it.start + nanoseconds(run.since * 1000);
    fbk_schedule_start(&it.schedule, run.stated_hz > 0 ? run.stated_hz : run.refresh_hz, !run.framebuffer);
    if (!run.no_vblank)
        fbk_blanks_observe(&it.schedule.blanks, blank_time(&it, (int64_t)((double)it.start / it.refresh)));
    struct fbk_pacer pacer = { .fps = run.fps };
    for (int64_t now = it.start, waited = 0;; it.outcome.ticks++) {
        const struct fbk_display_timing screen = { it.schedule.blanks,      waited,
                                                   it.schedule.last_commit, it.schedule.driver_lead,
                                                   .early = run.early,      .changed = true };
        const int64_t due = fbk_pacer_next(&pacer, now, &screen);
        const int64_t input_at = due > now ? due + wake_delay(&it) : now;
        if ((double)(input_at - it.start) >= run.seconds * 1e9) break;
        now = input_at + nanoseconds(work_of(&it, it.outcome.ticks));
        run_flip_thread(&it, now);
        /* Presenting waits for a frame that can still make its own blank. */
        for (waited = 0; it.waiting.input_at && now < it.waiting.timing.target; waited += STEP)
            run_flip_thread(&it, now += STEP);
        const int64_t first_target = it.waiting.input_at ? it.waiting.timing.first_target : pacer.target;
        it.waiting = (struct frame){ { now, pacer.target, first_target, false }, input_at };
    }
    it.outcome.lag = it.lag_sum / it.lag_time / 1e6;
    return it.outcome;
}

/* `most_lag` is in milliseconds. Under 0.5% of the blanks may be missed. */
static void assert_smooth(struct run run, double most_lag)
{
    const struct outcome outcome = simulate(run);
    assert_in_range((int)(outcome.lag * 1000), 0, (int)(most_lag * 1000));
    assert_in_range(outcome.missed, 0, outcome.pictures / 200);
}

static void speed_does_not_depend_on_the_screen(void **state)
{
    (void)state;
    static const double screens[] = { 25, 50, 59, 60, 61, 75, 120, 144 };
    for (int i = 0; i < FBK_COUNT(screens); i++) {
        for (int way = 0; way < 4; way++) {
            const struct run run = { .refresh_hz = screens[i], .no_vblank = way & 1, .early = way & 2, .work = 2 };
            assert_in_range(simulate(run).ticks, 5998, 6002);
        }
    }
    assert_in_range(simulate((struct run){ .fps = 12.5, .no_vblank = true }).ticks, 1249, 1251);
    assert_in_range(simulate((struct run){ .fps = 70.086, .refresh_hz = 144 }).ticks, 7007, 7010);
}

static void near_a_whole_multiple_every_frame_gets_its_own_blank(void **state)
{
    (void)state;
    static const struct run runs[] = {
        { .refresh_hz = 59.94, .fps = 60 },
        { .refresh_hz = 60.5, .fps = 60 },
        { .refresh_hz = 119.88, .fps = 60 },
        { .refresh_hz = 60, .fps = 30 },
        { .refresh_hz = 60, .stated_hz = 60.4, .fps = 60 },
        { .refresh_hz = 60, .stated_hz = 58.5, .fps = 60, .framebuffer = true, .since = 5 },
    };
    for (int i = 0; i < 2 * FBK_COUNT(runs); i++) {
        struct run run = runs[i / 2];
        run.early = i % 2;
        const struct outcome outcome = simulate(run);
        assert_int_equal(outcome.missed, 0);
        const double ticks_a_second = run.refresh_hz / round(run.refresh_hz / run.fps);
        assert_true(fabs(outcome.pictures - (100 - run.since) * ticks_a_second) <= 3);
    }
}

/* A press waits half a tick on average, so the floor is 8.3 ms at 60 ticks a second. */
static void lag_is_close_to_the_floor(void **state)
{
    (void)state;
    static const struct run screens[] = {
        { .fps = 60 },
        { .fps = 30 },
        { .fps = 60, .refresh_hz = 120 },
        { .fps = 120, .refresh_hz = 120 },
        { .fps = 60, .refresh_hz = 144 },
        { .fps = 60, .framebuffer = true },
    };
    for (int i = 0; i < FBK_COUNT(screens); i++) {
        struct run run = screens[i];
        const double extra = 500 / run.fps - 500.0 / 60 + (run.refresh_hz == 144 ? 0.3 : 0);
        run.driver_lead = 1;
        assert_smooth(run, 11 + extra);
        run.work = 3;
        assert_smooth(run, 14 + extra);
        run.work = 2;
        run.spike = 7;
        assert_smooth(run, 19 + extra);
    }
}

static void a_late_frame_costs_one_blank_and_no_lasting_lag(void **state)
{
    (void)state;
    for (int tick = 0; tick <= 120; tick += 7) {
        struct run run = { .slow_tick = tick, .slow = 17, .seconds = 6 };
        const struct outcome whole = simulate(run);
        assert_in_range(whole.missed, tick > 20, 1);
        if (tick) assert_int_equal(whole.reported, whole.missed);
        run.slow = 45;
        run.since = tick / 60.0 + 2;
        assert_smooth(run, 11);
    }
}

static void the_early_schedule_keeps_its_queue(void **state)
{
    (void)state;
    assert_float_equal(simulate((struct run){ .early = true }).lag, 24, 0.1);
    assert_float_equal(simulate((struct run){ .early = true, .work = 1, .slow_tick = 9, .slow = 17, .since = 1 }).lag,
                       40.7, 0.1);
}

static void a_slow_driver_and_late_wakes_are_learnt(void **state)
{
    (void)state;
    for (int lead = 2; lead <= 11; lead++) assert_smooth((struct run){ .driver_lead = lead }, 10 + 1.4 * lead);
    for (int wake = 1; wake <= 4; wake++) {
        assert_smooth((struct run){ .wake = wake, .driver_lead = 1.4, .work = 3 }, 14 + 2 * wake);
        assert_smooth((struct run){ .wake = wake, .driver_lead = 1.4, .framebuffer = true }, 12 + 2.5 * wake);
    }
}

static void heavy_frames_still_get_every_blank(void **state)
{
    (void)state;
    assert_smooth((struct run){ .work = 16 }, 28);
    assert_smooth((struct run){ .work = 25, .fps = 30 }, 46);
    assert_smooth((struct run){ .work = 2, .spike = 20 }, 33);
}

static void slow_frames_do_not_halve_the_rate(void **state)
{
    (void)state;
    const struct outcome slow = simulate((struct run){ .work = 18, .seconds = 18 });
    assert_in_range(slow.ticks, 990, 1001);
    assert_in_range(slow.pictures, 980, 1001);
}

static void a_hiccup_is_caught_up_but_a_stall_is_not(void **state)
{
    (void)state;
    struct run run = { .work = 2, .seconds = 10, .slow_tick = 100, .slow = 40 };
    assert_in_range(simulate(run).ticks, 598, 601);
    run.slow = 2000;
    assert_in_range(simulate(run).ticks, 478, 483);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_does_not_depend_on_the_screen),
        cmocka_unit_test(near_a_whole_multiple_every_frame_gets_its_own_blank),
        cmocka_unit_test(lag_is_close_to_the_floor),
        cmocka_unit_test(a_late_frame_costs_one_blank_and_no_lasting_lag),
        cmocka_unit_test(the_early_schedule_keeps_its_queue),
        cmocka_unit_test(a_slow_driver_and_late_wakes_are_learnt),
        cmocka_unit_test(heavy_frames_still_get_every_blank),
        cmocka_unit_test(slow_frames_do_not_halve_the_rate),
        cmocka_unit_test(a_hiccup_is_caught_up_but_a_stall_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
