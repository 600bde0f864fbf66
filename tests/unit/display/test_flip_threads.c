/* The flip logic, against a screen whose flips end when the test says. As in the kernel, none can be replaced. */
#include "core/clock.h"
#include "fb/display/display.h"
#include "tests/support/check.h"

#include <semaphore.h>
#include <stdatomic.h>

enum { SIDE = 16, PAGE_BYTES = SIDE * SIDE };

struct simulation {
    struct fbk_screen screen;
    uint8_t pages[FBK_MAX_PAGES][PAGE_BYTES];
    uint8_t on_glass[PAGE_BYTES], queued[PAGE_BYTES]; /* what those pages held when they were handed over */
    int shown;
    sem_t asked, blank;
    atomic_bool free_running, written_in_use, gone;
    atomic_int resumes;

    fbk_display *display;
    fbk_surface *picture;
    fbk_palette *palette;
};

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    struct simulation *simulation = (struct simulation *)screen;
    if (simulation->gone) return FBK_FAIL(ENODEV, "the screen has gone");
    memset(simulation->pages, 0xee, sizeof simulation->pages);
    memset(simulation->on_glass, 0xee, PAGE_BYTES);
    simulation->shown = 0;
    screen->pages = (struct fbk_pages){ .count = screen->pages.count,
                                        .pixels = { simulation->pages[0], simulation->pages[1], simulation->pages[2] },
                                        .pitch = SIDE,
                                        .width = SIDE,
                                        .height = SIDE,
                                        .format = FBK_INDEXED,
                                        .area = request->area };
    simulation->resumes++;
    return 0;
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct simulation *simulation = (struct simulation *)screen;
    if (simulation->gone) return -ENODEV;
    memcpy(simulation->queued, simulation->pages[request->page], PAGE_BYTES);
    if (!simulation->free_running) {
        sem_post(&simulation->asked);
        sem_wait(&simulation->blank);
    }
    if (memcmp(simulation->queued, simulation->pages[request->page], PAGE_BYTES) != 0 ||
        (screen->pages.count > 1 &&
         memcmp(simulation->on_glass, simulation->pages[simulation->shown], PAGE_BYTES) != 0))
        simulation->written_in_use = true;
    memcpy(simulation->on_glass, simulation->queued, PAGE_BYTES);
    simulation->shown = request->page;
    return fbk_now();
}

static void close_nothing(struct fbk_screen *screen)
{
    (void)screen;
}

/* Returns with the first, blank frame waiting for its flip. */
static struct simulation *start(int pages)
{
    static const struct fbk_screen_ops ops = { .resume = resume, .flip = flip, .close = close_nothing };
    static struct simulation simulation;
    simulation = (struct simulation){
        .screen = { .ops = &ops, .kind = FBK_DISPLAY_KMS, .width = SIDE, .height = SIDE, .pages.count = pages },
        .picture = fbk_surface_new(SIDE, SIDE),
        .palette = fbk_palette_new(),
    };
    sem_init(&simulation.asked, 0, 0);
    sem_init(&simulation.blank, 0, 0);
    simulation.display =
        fbk_display_prepare_on(&(fbk_display_options){ .width = SIDE, .height = SIDE }, &simulation.screen);
    require(simulation.display && fbk_display_start(simulation.display) == 0);
    sem_wait(&simulation.asked);
    return &simulation;
}

static void run_freely(struct simulation *simulation)
{
    simulation->free_running = true;
    sem_post(&simulation->blank);
}

static void finish(struct simulation *simulation)
{
    run_freely(simulation);
    fbk_display_close(simulation->display);
    fbk_surface_free(simulation->picture);
    fbk_palette_free(simulation->palette);
    assert_false(simulation->written_in_use);
}

static void present(struct simulation *simulation, int color)
{
    fbk_clear(simulation->picture, color);
    require(fbk_display_present(simulation->display, simulation->picture, simulation->palette, NULL) == 0);
}

/* Lets the pending flip happen, and returns the colour of the frame that is handed over next. */
static int blank_then_next(struct simulation *simulation)
{
    sem_post(&simulation->blank);
    sem_wait(&simulation->asked);
    for (int i = 1; i < PAGE_BYTES; i++) require(simulation->queued[i] == simulation->queued[0]);
    return simulation->queued[0];
}

static fbk_display_info await_frame(struct simulation *simulation)
{
    for (;; fbk_sleep(1)) {
        const fbk_display_info info = fbk_display_query(simulation->display);
        if (info.flip_frame == info.presented) return info;
    }
}

/* No blank comes while the game presents, so a present that waited for one would hang this test. */
static void the_newest_frame_wins_and_the_game_never_waits(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int pages = 1; pages <= 3; pages++) {
        struct simulation *simulation = start(pages);
        int color = 0;
        for (int blank = 0; blank < 200; blank++) {
            for (int frames = fbk_random_int(&random, 1, 4); frames; frames--)
                present(simulation, color = color % 200 + 1);
            assert_int_equal(blank_then_next(simulation), color);
        }
        run_freely(simulation);
        const fbk_display_info info = await_frame(simulation);
        assert_int_equal(info.pages, pages);
        assert_int_equal(info.flipped, 200);
        assert_int_equal(info.flipped + info.dropped, info.presented);
        finish(simulation);
    }
}

static void a_25_hz_panel_drops_pictures_only(void **state)
{
    (void)state;
    struct simulation *simulation = start(1);
    for (int tick = 1; tick <= 120; tick++) {
        present(simulation, tick);
        if (tick * 25 / 60 > (tick - 1) * 25 / 60) assert_int_equal(blank_then_next(simulation), tick);
    }
    run_freely(simulation);
    const fbk_display_info info = await_frame(simulation);
    assert_int_equal(info.presented, 120);
    assert_int_equal(info.flipped, 50);
    finish(simulation);
}

static void an_unchanged_frame_is_not_flipped(void **state)
{
    (void)state;
    struct simulation *simulation = start(3);
    run_freely(simulation);
    present(simulation, 7);
    await_frame(simulation);
    for (int i = 0; i < 50; i++) present(simulation, 7);
    present(simulation, 8);
    const fbk_display_info info = await_frame(simulation);
    assert_int_equal(info.flipped, 2);
    assert_int_equal(info.dropped, 0);
    finish(simulation);
}

/* This screen has no vertical blank, so exact frames go by the clock, at an assumed 60 Hz. */
static void exact_frames_are_never_early_and_never_dropped(void **state)
{
    (void)state;
    for (int pages = 1; pages <= 3; pages++) {
        struct simulation *simulation = start(pages);
        fbk_display *display = simulation->display;
        run_freely(simulation);
        present(simulation, 1);
        const int64_t planned = fbk_display_show_at(display, fbk_now() + 20 * FBK_MILLISECOND);
        fbk_display_show_for(display, 2);
        present(simulation, 2);
        present(simulation, 2);
        const fbk_onset end = fbk_display_onset(display);
        assert_true(end.time >= end.planned && end.planned >= planned + 33 * FBK_MILLISECOND);
        assert_true(end.previous_refreshes == 2 + end.late);
        assert_int_equal(fbk_display_query(display).flipped, 3);

        fbk_display_show_at(display, fbk_now() + 1000 * FBK_SECOND);
        present(simulation, 3);
        fbk_display_set_shown(display, false);
        assert_int_equal(fbk_display_onset(display).time, 0);
        finish(simulation);
    }
}

static void switches_at_any_moment_end_on_the_newest_frame(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    struct simulation *simulation = start(3);
    run_freely(simulation);
    for (int round = 1; round <= 100; round++) {
        for (int i = fbk_random_int(&random, 0, 20); i; i--) present(simulation, 200 + i);
        fbk_display_set_shown(simulation->display, false);
        assert_false(fbk_display_query(simulation->display).visible);
        present(simulation, round);
        fbk_display_set_shown(simulation->display, true);
        await_frame(simulation);
        assert_int_equal(simulation->on_glass[PAGE_BYTES - 1], round);
    }
    finish(simulation);
}

static void a_screen_that_fails_is_taken_up_again(void **state)
{
    (void)state;
    struct simulation *simulation = start(3);
    run_freely(simulation);
    simulation->gone = true;
    for (int color = 1; !strstr(fbk_display_query(simulation->display).note, "has gone"); color ^= 3) {
        present(simulation, color);
        fbk_sleep(1);
    }
    present(simulation, 9);
    simulation->gone = false;
    assert_string_equal(await_frame(simulation).note, "");
    assert_int_equal(simulation->on_glass[0], 9);
    assert_int_equal(simulation->resumes, 2);
    finish(simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_frame_wins_and_the_game_never_waits),
        cmocka_unit_test(a_25_hz_panel_drops_pictures_only),
        cmocka_unit_test(an_unchanged_frame_is_not_flipped),
        cmocka_unit_test(exact_frames_are_never_early_and_never_dropped),
        cmocka_unit_test(switches_at_any_moment_end_on_the_newest_frame),
        cmocka_unit_test(a_screen_that_fails_is_taken_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
