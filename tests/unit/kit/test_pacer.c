/* Pacing, on a simulated clock and a simulated triple-buffered screen. */
#include "core/clock.h"
#include "core/memory.h"
#include "kit/pacer.h"
#include "tests/support/check.h"

#include <math.h>

struct run {
    double refresh_hz, stated_hz;
    bool vblank;
    int fps;
    double work_ms, seconds;
    int slow_tick;
    double slow_ms;
};

struct outcome {
    int ticks, pictures;
    int uneven; /* after the first second: frames that did not follow the last by the same number of blanks */
};

static struct outcome simulate(struct run run)
{
    fbk_random random = seeded_random();
    struct fbk_pacer pacer = { .fps = run.fps };
    fbk_display_info info = { .vblank = run.vblank, .refresh_hz = run.stated_hz > 0 ? run.stated_hz : run.refresh_hz };
    struct outcome outcome = { 0 };
    /* Seven weeks after boot, where 32 bits of milliseconds have run out. */
    const int64_t start = 50 * 86400 * FBK_SECOND + fbk_random_int(&random, 0, 16000000);
    const double refresh = 1e9 / run.refresh_hz;
    int64_t last_blank = 0, last_step = 0;
    for (int64_t now = start;; outcome.ticks++) {
        const int64_t due = fbk_pacer_next(&pacer, now, &info);
        if (due > now) now = due + fbk_random_int(&random, 0, 300000);
        if ((double)(now - start) >= run.seconds * 1e9) return outcome;
        if (last_blank && (double)last_blank * refresh <= (double)now)
            info.flip_time = (int64_t)((double)last_blank * refresh);
        now += (int64_t)((outcome.ticks == run.slow_tick ? run.slow_ms : run.work_ms) * 1e6);
        const int64_t blank = (int64_t)((double)now / refresh) + 1;
        outcome.pictures += blank != last_blank;
        outcome.uneven += outcome.ticks > run.fps && blank - last_blank != last_step;
        last_step = blank - last_blank;
        last_blank = blank;
    }
}

static void speed_does_not_depend_on_the_screen(void **state)
{
    (void)state;
    static const double screens[] = { 25, 50, 59, 60, 61, 75, 120, 144 };
    for (int i = 0; i < FBK_COUNT(screens); i++) {
        for (int vblank = 0; vblank < 2; vblank++) {
            const struct run run = {
                .refresh_hz = screens[i], .vblank = vblank, .fps = 60, .work_ms = 2, .seconds = 100
            };
            assert_in_range(simulate(run).ticks, 5999, 6001);
        }
    }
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
    };
    for (int i = 0; i < FBK_COUNT(runs); i++) {
        struct run run = runs[i];
        run.seconds = 100;
        run.work_ms = 0.1;
        assert_true(run.stated_hz > 0 || run.refresh_hz == 60 || simulate(run).uneven > 0);
        run.vblank = true;
        assert_int_equal(simulate(run).uneven, 0);
        assert_true(fabs(simulate(run).ticks - 100.0 * run.fps) <= run.fps);
    }
}

static void slow_frames_do_not_halve_the_rate(void **state)
{
    (void)state;
    const struct outcome slow = simulate(
        (struct run){ .refresh_hz = 60, .vblank = true, .fps = 60, .work_ms = 18, .seconds = 18, .slow_tick = -1 });
    assert_in_range(slow.ticks, 995, 1001);
    assert_in_range(slow.pictures, 995, 1001);
}

static void a_hiccup_is_caught_up_but_a_stall_is_not(void **state)
{
    (void)state;
    struct run run = { .refresh_hz = 60, .vblank = true, .fps = 60, .work_ms = 2, .seconds = 10, .slow_tick = 100 };
    run.slow_ms = 40;
    assert_in_range(simulate(run).ticks, 599, 601);
    run.slow_ms = 2000;
    assert_in_range(simulate(run).ticks, 480, 483);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_does_not_depend_on_the_screen),
        cmocka_unit_test(near_a_whole_multiple_every_frame_gets_its_own_blank),
        cmocka_unit_test(slow_frames_do_not_halve_the_rate),
        cmocka_unit_test(a_hiccup_is_caught_up_but_a_stall_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
