/* Ctrl+F10's GIF, read back and compared with what the game meant to show. */
#include "core/memory.h"
#include "fb/image/picture.h"
#include "kit/clip/history.h"
#include "kit/open_kit.h"
#include "tests/support/check.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WIDTH = 70, HEIGHT = 30, PIXELS = WIDTH * HEIGHT };
#define GIF(number) "./test_clip_threads-" #number ".gif"

static fbk_kit *open_kit(const char *seconds)
{
    if (!CONFIG_GIF) skip_because("built without CONFIG_GIF");
    char folder[] = "caseXXXXXX";
    require(chdir(scratch_path("")) == 0 && mkdtemp(folder) && chdir(folder) == 0);
    setenv("FBKIT_GIF", seconds, 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = WIDTH, .height = HEIGHT });
    require(kit && fbk_frame(kit));
    return kit;
}

static void press(fbk_kit *kit)
{
    for (int down = 1; down >= 0; down--) {
        fbk_inject_key(kit->input, KEY_LEFTCTRL, down);
        fbk_inject_key(kit->input, KEY_F10, down);
    }
    require(fbk_frame(kit));
}

static const char *await_outcome(fbk_kit *kit)
{
    const struct fbk_overlay *overlay = &fbk_kit_inside(kit)->overlay;
    while (overlay->clip.writing) require(fbk_frame(kit) && usleep(1000) == 0);
    return overlay->message;
}

static uint32_t pixel_of(const struct fbk_picture *gif, int frame, int at)
{
    return fbk_picture_argb(gif, (size_t)frame * PIXELS + (size_t)at) ^ 0xff000000;
}

/* A dot moves all the time. Behind it come, for 20 ticks each, changing colours, changing lines and a finished fade. */
static void draw(fbk_kit *kit, int tick, uint32_t expected[PIXELS])
{
    const int phase = tick / 20 % 3;
    uint32_t colors[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        colors[i] = (uint32_t)i * 0x010001 + (phase == 0 ? (uint32_t)tick << 8 : 0);
        fbk_palette_set(kit->palette, i, colors[i]);
    }
    fbk_raster_clear(kit->raster);
    if (phase == 1) fbk_raster_color(kit->raster, HEIGHT - 1 - tick % 2 - tick % 20 / 2, 7, 0x00ff00 + (uint32_t)tick);
    const bool faded = phase == 2 && tick % 4 == 0;
    fbk_palette_fade(kit->palette, 0x123456, faded, 0);
    for (int at = 0; at < PIXELS; at++) {
        const int index = at == tick ? 0 : at % (phase == 1 ? 50 : FBK_COLORS), y = at / WIDTH;
        kit->screen->pixels[y * kit->screen->pitch + at % WIDTH] = (uint8_t)index;
        const bool recolored = phase == 1 && index == 7 && y >= HEIGHT - 1 - tick % 2 - tick % 20 / 2;
        expected[at] = faded ? 0x123456 : recolored ? 0x00ff00 + (uint32_t)tick : colors[index];
    }
}

static void it_holds_the_last_seconds_exactly_and_overwrites_nothing(void **state)
{
    (void)state;
    static uint32_t expected[200][PIXELS];
    fbk_kit *kit = open_kit("2");
    require(symlink("absent", GIF(1)) == 0);
    for (int tick = 0; tick < FBK_COUNT(expected); tick++) {
        draw(kit, tick, expected[tick]);
        if (tick + 1 < FBK_COUNT(expected)) require(fbk_frame(kit));
    }
    press(kit);
    assert_string_equal(await_outcome(kit), "Saved test_clip_threads-2.gif");
    require(fbk_frame(kit));
    press(kit);
    require(fbk_close(kit) == 0 && access("absent", F_OK) < 0);

    struct fbk_picture gif = { 0 };
    require(fbk_picture_load(GIF(2), &gif) == 0 && gif.frame_count == 60 && gif.plays == 0);
    int milliseconds = 0;
    for (int frame = 0; frame < gif.frame_count; frame++) {
        milliseconds += gif.frames[frame].milliseconds;
        for (int at = 0; at < PIXELS; at++) assert_int_equal(pixel_of(&gif, frame, at), expected[80 + 2 * frame][at]);
    }
    assert_int_equal(milliseconds, 2000);
    fbk_picture_release(&gif);
    gif = (struct fbk_picture){ 0 };
    require(fbk_picture_load(GIF(3), &gif) == 0); /* closing waited for it */
    for (int at = 0; at < PIXELS; at++) assert_int_equal(pixel_of(&gif, gif.frame_count - 1, at), expected[199][at]);
    fbk_picture_release(&gif);
}

static void direct_colour_comes_close_and_a_still_picture_is_one_frame(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit("1");
    static uint32_t pixels[PIXELS];
    for (int at = 0; at < PIXELS; at++) pixels[at] = (uint32_t)(at % WIDTH * 2 << 16 | at / WIDTH * 2);
    for (int tick = 0; tick < 100; tick++) {
        require(fbk_present_pixels(kit, &(fbk_pixels){ pixels, WIDTH, HEIGHT, 0, FBK_PIXELS_XRGB8888 }) == 0);
        if (tick < 99) require(fbk_frame(kit));
    }
    press(kit);
    fbk_close(kit);
    struct fbk_picture gif = { 0 };
    require(fbk_picture_load(GIF(1), &gif) == 0 && gif.frame_count == 1 && gif.frames[0].milliseconds == 1000);
    for (int at = 0; at < PIXELS; at++)
        for (int shift = 0; shift < 24; shift += 8)
            require(abs((int)(pixel_of(&gif, 0, at) >> shift & 255) - (int)(pixels[at] >> shift & 255)) <= 8);
    fbk_picture_release(&gif);
}

static void a_shipped_game_keeps_nothing_until_asked_and_a_kiosk_never(void **state)
{
    (void)state;
    static const struct {
        const char *seconds, *locked;
        bool saves;
    } cases[] = { { "", "0", true }, { "0", "0", false }, { "5", "1", false } };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        setenv("FBKIT_LOCKED", cases[i].locked, 1);
        fbk_kit *kit = open_kit(cases[i].seconds);
        press(kit);
        require(!fbk_kit_inside(kit)->overlay.clip.history);
        press(kit);
        fbk_close(kit);
        assert_int_equal(access(GIF(1), F_OK) == 0, cases[i].saves);
    }
    unsetenv("FBKIT_LOCKED");
}

static void a_failed_write_says_why_and_leaves_no_file(void **state)
{
    (void)state;
    fbk_kit *kit = open_kit("1");
    struct rlimit before;
    require(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    fbk_inject_key(kit->input, KEY_LEFTCTRL, true); /* a frame ahead of the rest of the chord */
    require(fbk_frame(kit));
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 20, before.rlim_max }) == 0);
    press(kit);
    const char *outcome = await_outcome(kit);
    setrlimit(RLIMIT_FSIZE, &before);
    require(strstr(outcome, strerror(EFBIG)) && access(GIF(1), F_OK) < 0);
    fbk_close(kit);
}

/* Each picture changes 4 MiB, so about 14 fit in 64 MiB. */
static void large_pictures_shorten_the_history(void **state)
{
    (void)state;
    enum { SIDE = 1024, ADDED = 20 };
    struct fbk_history *history = fbk_history_new(SIDE, SIDE, 4, 300);
    uint32_t *pixels = fbk_alloc((size_t)SIDE * SIDE, sizeof *pixels);
    require(history && pixels);
    for (int i = 1; i <= ADDED; i++) {
        memset(pixels, i, sizeof *pixels * SIDE * SIDE);
        fbk_history_add(history, (struct fbk_rows){ (uint8_t *)pixels, SIDE * 4 }, NULL, NULL);
    }
    const int count = fbk_history_rewind(history);
    assert_in_range(count, 14, 17);
    fbk_history_take(history, pixels);
    for (int at = 0; at < SIDE * SIDE; at++) require(pixels[at] == (uint32_t)(ADDED - count + 1) * 0x010101);
    fbk_history_free(history);
    free(pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(it_holds_the_last_seconds_exactly_and_overwrites_nothing),
                                        cmocka_unit_test(direct_colour_comes_close_and_a_still_picture_is_one_frame),
                                        cmocka_unit_test(a_shipped_game_keeps_nothing_until_asked_and_a_kiosk_never),
                                        cmocka_unit_test(a_failed_write_says_why_and_leaves_no_file),
                                        cmocka_unit_test(large_pictures_shorten_the_history) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
