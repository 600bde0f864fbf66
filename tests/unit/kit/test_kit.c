/* fbk_open, fbk_frame and fbk_close, on the memory display. */
#include "core/memory.h"
#include "kit/kiosk/backlight.h"
#include "tests/support/check.h"

#include <math.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

static int clear_settings(void **state)
{
    (void)state;
    static const char *const names[] = { "FBKIT_FRAMES", "FBKIT_SHOT", "FBKIT_LOCKED",     "FBKIT_RECORD",
                                         "FBKIT_REPLAY", "FBKIT_DIM",  "FBKIT_STAFF_EXIT", "NOTIFY_SOCKET" };
    for (int i = 0; i < FBK_COUNT(names); i++) unsetenv(names[i]);
    return 0;
}

static fbk_kit *open_kit(fbk_config config)
{
    fbk_kit *kit = fbk_open(&config);
    require(kit);
    return kit;
}

static void run_frames(fbk_kit *kit, int count)
{
    while (count--) require(fbk_frame(kit));
}

static uint32_t shown_at(const fbk_kit *kit, int x, int y)
{
    const fbk_page page = fbk_display_page(kit->display);
    uint32_t rgb;
    memcpy(&rgb, page.pixels + y * page.pitch + 4 * x, sizeof rgb);
    return rgb;
}

static void frames_are_counted_and_the_last_is_the_shot(void **state)
{
    (void)state;
    setenv("FBKIT_FRAMES", "5", 1);
    setenv("FBKIT_SHOT", scratch_path("last.png"), 1);
    fbk_kit *kit = open_kit((fbk_config){ 0 });
    assert_true(kit->screen->width == 320 && kit->screen->height == 200 && kit->fps == 60);
    assert_null(fbk_open(NULL));
    int frames = 0;
    for (; fbk_frame(kit); frames++) {
        assert_int_equal(kit->ticks, frames);
        fbk_palette_set(kit->palette, 99, 0x102030U + (uint32_t)frames);
        kit->screen->pixels[frames] = 99;
    }
    assert_int_equal(frames, 5);
    fbk_clear(kit->screen, FBK_RED);
    assert_false(fbk_frame(kit));
    assert_int_equal(fbk_close(kit), 0);

    fbk_palette *palette = fbk_palette_new();
    fbk_surface *shot = fbk_image_load(scratch_path("last.png"), palette, NULL);
    require(shot && shot->width == 320 && shot->height == 200);
    for (int x = 0; x < 6; x++) assert_int_equal(fbk_palette_color(palette, shot->pixels[x]), x < 5 ? 0x102034 : 0);
    fbk_surface_free(shot);
    fbk_palette_free(palette);
}

static void wrong_settings_are_refused_at_once(void **state)
{
    static const char *const settings[][3] = {
        { "FBKIT_FRAMES", "many", "whole number" },
        { "FBKIT_SHOT", "/no/such/folder/x.png", "cannot be written" },
        { "FBKIT_LOCKED", "yes", "0 or 1" },
        { "FBKIT_DIM", "-1", "whole number" },
        { "FBKIT_STAFF_EXIT", "F1, middle", "top-left" },
    };
    for (int i = 0; i < FBK_COUNT(settings); i++) {
        setenv(settings[i][0], settings[i][1], 1);
        assert_null(fbk_open(NULL));
        assert_error_mentions(settings[i][2]);
        clear_settings(state);
    }
    assert_null(fbk_open(&(fbk_config){ .fps = -1 }));
}

static void a_config_from_an_older_program_gets_defaults(void **state)
{
    (void)state;
    const fbk_config config = { .width = 64, .height = 48, .fps = 999 };
    fbk_kit *kit = fbk_open_sized(&config, offsetof(fbk_config, fps));
    require(kit);
    assert_true(kit->screen->width == 64 && kit->fps == 60);
    fbk_close(kit);
}

static void a_rate_need_not_be_a_whole_number(void **state)
{
    (void)state;
    setenv("FBKIT_DATE", "2030-06-21 06:00:00", 1);
    fbk_kit *kit = open_kit((fbk_config){ .width = 8, .height = 1, .fps = 12.5 });
    assert_true(kit->fps == 13 && kit->exact_fps == 12.5);
    while (fbk_frame(kit) && kit->ticks < 751) continue;
    const fbk_date date = fbk_date_now();
    assert_true(date.minute == 1 && date.second == 0 && date.millisecond == 80);
    fbk_close(kit);
    unsetenv("FBKIT_DATE");
    assert_null(fbk_open(&(fbk_config){ .fps = NAN }));
    assert_null(fbk_open(&(fbk_config){ .fps = 0.5 }));
}

static void on_the_memory_display_exact_frames_are_on_time_and_do_not_wait(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit((fbk_config){ 0 });
    const int64_t in_an_hour = fbk_now() + 3600 * INT64_C(1000000000);
    assert_int_equal(fbk_display_show_at(kit->display, in_an_hour), in_an_hour);
    fbk_display_show_for(kit->display, 3);
    assert_true(fbk_frame(kit));
    assert_int_equal(fbk_display_onset(kit->display).time, in_an_hour);
    assert_true(fbk_frame(kit));
    const fbk_onset end = fbk_display_onset(kit->display);
    assert_true(end.time == in_an_hour + 50000000 && end.previous_refreshes == 3 && end.late == 0);
    fbk_close(kit);
}

static void the_overlay_leaves_the_games_pixels_alone(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit((fbk_config){ 0 });
    fbk_clear(kit->screen, FBK_WHITE);
    for (int round = 0; round < 2; round++) {
        fbk_inject_key(kit->input, KEY_LEFTCTRL, true);
        fbk_inject_key(kit->input, KEY_F11, true);
        fbk_inject_key(kit->input, KEY_F11, false);
        run_frames(kit, 3);
        assert_int_equal(shown_at(kit, 0, 0), round ? 0xffffff : 0);
        assert_int_equal(kit->screen->pixels[0], FBK_WHITE);
    }
    require(chdir(scratch_path("")) == 0);
    fbk_inject_key(kit->input, KEY_F12, true);
    run_frames(kit, 1);
    assert_int_equal(access("test_kit-1.png", R_OK), 0);
    fbk_close(kit);
}

static void rest_and_wake(bool live)
{
    fbk_kit *kit = open_kit((fbk_config){ .fps = 2, .dim_seconds = 10, .blank_seconds = 30 });
    fbk_palette_set(kit->palette, 0, 0x808080);
    static const struct {
        int seconds;
        uint32_t rgb;
    } stages[] = { { 9, 0x808080 }, { 10, 0x707070 }, { 12, 0x505050 }, { 29, 0x202020 }, { 30, 0 } };
    for (int i = 0; i < FBK_COUNT(stages); i++) {
        while (fbk_idle_seconds(kit) <= stages[i].seconds) run_frames(kit, 1);
        assert_int_equal(shown_at(kit, 5, 5), stages[i].rgb);
    }
    for (int touch = 0; touch < 2; touch++) {
        if (live) fbk_inject_touch(kit->input, 0, 50, 50, true);
        run_frames(kit, 1);
        assert_int_equal(fbk_pointer_get(kit->input)->pressed, touch == 1);
        assert_true(fbk_idle_seconds(kit) == 0);
        if (live) fbk_inject_touch(kit->input, 0, 50, 50, false);
        run_frames(kit, 1);
        assert_int_equal(fbk_pointer_get(kit->input)->released, touch == 1);
        assert_int_equal(shown_at(kit, 5, 5), 0x808080);
    }
    run_frames(kit, 70);
    fbk_wake(kit);
    fbk_set_brightness(kit, 0.5F);
    run_frames(kit, 1);
    assert_int_equal(shown_at(kit, 5, 5), 0x404040);
    assert_int_equal(fbk_close(kit), 0);
}

static void the_screen_rests_and_the_waking_touch_is_no_click_in_a_replay_too(void **state)
{
    setenv("FBKIT_RECORD", scratch_path("rest.rec"), 1);
    rest_and_wake(true);
    clear_settings(state);
    setenv("FBKIT_REPLAY", scratch_path("rest.rec"), 1);
    rest_and_wake(false);
}

static void assert_file_starts(const char *path, const char *text)
{
    char line[32] = "";
    FILE *file = fopen(path, "r");
    require(file && fgets(line, sizeof line, file) && fclose(file) == 0);
    assert_string_equal(line, text);
}

static void the_backlight_dims_from_where_its_owner_left_it(void **state)
{
    (void)state;
    require(mkdir(scratch_path("a-switch"), 0700) == 0 && mkdir(scratch_path("panel"), 0700) == 0);
    scratch_file("a-switch/brightness", "1\n", 2);
    const char *file = scratch_file("panel/brightness", "200\n", 4);
    struct fbk_backlight backlight = { 0 };
    fbk_backlight_open(&backlight, scratch_path(""));
    assert_true(fbk_backlight_set(&backlight, 0.25F));
    assert_file_starts(file, "50\n");
    assert_true(fbk_backlight_set(&backlight, 0.001F));
    assert_file_starts(file, "1\n");
    fbk_backlight_close(&backlight);
}

static void a_panels_backlight_is_not_used_for_a_screen_on_a_cable(void **state)
{
    (void)state;
    static const char *const drivers[] = { "vc4 DSI-1", "i915 eDP-1", "vc4 HDMI-A-1", "i915 DP-2" };
    for (int i = 0; i < FBK_COUNT(drivers); i++)
        assert_int_equal(fbk_backlight_may_light(&(fbk_display_info){ .kind = FBK_DISPLAY_KMS, .driver = drivers[i] }),
                         i < 2);
}

static bool after_tap(fbk_kit *kit, int x, int y)
{
    fbk_inject_touch(kit->input, 0, x, y, true);
    fbk_inject_touch(kit->input, 0, x, y, false);
    return fbk_frame(kit);
}

static void a_long_hold_lets_staff_out_and_a_shorter_one_does_not(void **state)
{
    (void)state;
    setenv("FBKIT_LOCKED", "1", 1);
    setenv("FBKIT_STAFF_EXIT", "hold-top-left", 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .fps = 10 });
    require(kit);
    while (fbk_frame(kit) && kit->ticks < 200) fbk_inject_touch(kit->input, 0, 5, 5, kit->ticks != 45);
    assert_int_equal(kit->ticks, 47 + 50);
    fbk_close(kit);
}

static void only_the_whole_gesture_without_a_pause_lets_staff_out(void **state)
{
    (void)state;
    setenv("FBKIT_LOCKED", "1", 1);
    setenv("FBKIT_STAFF_EXIT", "f10, pad-start Top-Left;bottom-right", 1);
    setenv("RUNTIME_DIRECTORY", scratch_path(""), 1);
    fbk_kit *kit = open_kit((fbk_config){ 0 });
    assert_true(fbk_locked(kit));
    enum { STRAY_TOUCH, PAUSE, RIGHT };
    for (int attempt = STRAY_TOUCH; attempt <= RIGHT; attempt++) {
        for (int down = 1; down >= 0; down--) fbk_inject_key(kit->input, KEY_F10, down);
        for (int down = 1; down >= 0; down--) fbk_inject_button(kit->input, 0, FBK_PAD_START, down);
        run_frames(kit, attempt == PAUSE ? 200 : 100);
        assert_true(after_tap(kit, 10, 10));
        if (attempt == STRAY_TOUCH) assert_true(after_tap(kit, 160, 10));
        assert_int_equal(after_tap(kit, 310, 190), attempt != RIGHT);
    }
    fbk_close(kit);
    kit = open_kit((fbk_config){ 0 });
    assert_false(fbk_frame(kit));
    fbk_close(kit);
    unsetenv("RUNTIME_DIRECTORY");
}

static void systemd_hears_of_readiness_and_of_frames(void **state)
{
    (void)state;
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("notify"));
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    require(bind(fd, (const struct sockaddr *)&address, sizeof address) == 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    setenv("WATCHDOG_USEC", "600000000", 1);
    fbk_kit *kit = open_kit((fbk_config){ 0 });
    static const char *const expected[] = { "READY=1",    "WATCHDOG_USEC=5400000000",
                                            "",           "WATCHDOG_USEC=600000000",
                                            "WATCHDOG=1", "" };
    for (int i = 0; i < FBK_COUNT(expected); i++) {
        char news[32] = "";
        if (i == 3) run_frames(kit, 10);
        (void)!read(fd, news, sizeof news - 1);
        assert_string_equal(news, expected[i]);
    }
    fbk_close(kit);
    close(fd);
}

static int64_t milliseconds_now(void)
{
    const fbk_date date = fbk_date_now();
    struct tm parts = { .tm_year = date.year - 1900,
                        .tm_mon = date.month - 1,
                        .tm_mday = date.day,
                        .tm_hour = date.hour,
                        .tm_min = date.minute,
                        .tm_sec = date.second };
    return (int64_t)timegm(&parts) * 1000 + date.millisecond;
}

/* 49.7 days is where 32 bits of milliseconds run out. */
static void fifty_one_days_pass_exactly(void **state)
{
    (void)state;
    if (is_set("EMULATOR") || is_set("SANITIZE")) skip_because("4.4 million frames run only in the plain build");
    enum { SECONDS = 51 * 86400 };
    setenv("TZ", "UTC0", 1);
    tzset();
    fbk_kit *kit = open_kit((fbk_config){ .width = 8, .height = 1, .fps = 1, .dim_seconds = 50 * 86400 });
    fbk_palette_set(kit->palette, 0, 0x808080);
    fbk_audio_pause(kit->audio, true);
    run_frames(kit, 1);
    const int64_t start = milliseconds_now();
    run_frames(kit, SECONDS);
    assert_true(milliseconds_now() - start == INT64_C(1000) * SECONDS);
    assert_true(kit->ticks == SECONDS && fbk_idle_seconds(kit) == SECONDS);
    assert_int_equal(shown_at(kit, 0, 0), 0x202020);
    fbk_close(kit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(frames_are_counted_and_the_last_is_the_shot, clear_settings),
        cmocka_unit_test_setup(wrong_settings_are_refused_at_once, clear_settings),
        cmocka_unit_test_setup(a_config_from_an_older_program_gets_defaults, clear_settings),
        cmocka_unit_test_setup(a_rate_need_not_be_a_whole_number, clear_settings),
        cmocka_unit_test_setup(on_the_memory_display_exact_frames_are_on_time_and_do_not_wait, clear_settings),
        cmocka_unit_test_setup(the_overlay_leaves_the_games_pixels_alone, clear_settings),
        cmocka_unit_test_setup(the_screen_rests_and_the_waking_touch_is_no_click_in_a_replay_too, clear_settings),
        cmocka_unit_test_setup(the_backlight_dims_from_where_its_owner_left_it, clear_settings),
        cmocka_unit_test(a_panels_backlight_is_not_used_for_a_screen_on_a_cable),
        cmocka_unit_test_setup(a_long_hold_lets_staff_out_and_a_shorter_one_does_not, clear_settings),
        cmocka_unit_test_setup(only_the_whole_gesture_without_a_pause_lets_staff_out, clear_settings),
        cmocka_unit_test_setup(systemd_hears_of_readiness_and_of_frames, clear_settings),
        cmocka_unit_test_setup(fifty_one_days_pass_exactly, clear_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
