/* Sizes, places and settings, on the memory display. */
#include "core/memory.h"
#include "fb/display/layout.h"
#include "tests/support/check.h"

static int clear_settings(void **state)
{
    (void)state;
    return unsetenv("FBKIT_DISPLAY") | unsetenv("FBKIT_ROTATE") | unsetenv("FBKIT_SCALE");
}

static fbk_display_info info_for(fbk_display_options options)
{
    fbk_display *display = fbk_display_open(&options);
    require(display);
    const fbk_display_info info = fbk_display_query(display);
    fbk_display_close(display);
    return info;
}

static void assert_area(fbk_display_options options, fbk_rect expected)
{
    const fbk_rect area = info_for(options).area;
    assert_memory_equal(&area, &expected, sizeof area);
}

static void the_picture_is_centred_at_the_scale_asked(void **state)
{
    (void)state;
    const char *full_hd = "memory:1920x1080x8";
    assert_area((fbk_display_options){ .device = full_hd }, (fbk_rect){ 160, 40, 1600, 1000 });
    assert_area((fbk_display_options){ .device = full_hd, .scale = FBK_SCALE_FIT }, (fbk_rect){ 96, 0, 1728, 1080 });
    assert_area((fbk_display_options){ .device = full_hd, .scale = FBK_SCALE_4_3 }, (fbk_rect){ 240, 0, 1440, 1080 });
    assert_area((fbk_display_options){ .device = full_hd, .rotate = 90 }, (fbk_rect){ 660, 60, 600, 960 });
    assert_area((fbk_display_options){ .device = "memory:240x240" }, (fbk_rect){ 0, 45, 240, 150 });
    assert_area((fbk_display_options){ .device = "memory", .rotate = 270 }, (fbk_rect){ 0, 0, 200, 320 });
}

/* A 4:3 TV at 720×240 has pixels that are 4/9 as wide as they are high. */
static void pixels_that_are_not_square_are_allowed_for(void **state)
{
    (void)state;
    static const struct {
        struct fbk_size picture;
        int rotate;
        fbk_scale scale;
        fbk_rect area;
    } cases[] = {
        { { 320, 200 }, 0, FBK_SCALE_4_3, { 0, 0, 720, 240 } },
        { { 320, 200 }, 0, FBK_SCALE_FIT, { 0, 20, 720, 200 } },
        { { 320, 200 }, 0, FBK_SCALE_WHOLE, { 40, 20, 640, 200 } },
        { { 640, 200 }, 0, FBK_SCALE_WHOLE, { 40, 20, 640, 200 } },
        { { 224, 256 }, 90, FBK_SCALE_WHOLE, { 104, 8, 512, 224 } },
        { { 640, 480 }, 0, FBK_SCALE_WHOLE, { 0, 0, 720, 240 } },
    };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        const fbk_rect area =
            fbk_layout_area(cases[i].picture, (struct fbk_size){ 720, 240 }, 4.0 / 9, cases[i].rotate, cases[i].scale);
        assert_memory_equal(&area, &cases[i].area, sizeof area);
    }
}

static void a_mode_that_cannot_be_read_is_refused(void **state)
{
    (void)state;
    static const char *const right[] = { "Auto", "KEEP", "1280x720", "1280X720@59.94" };
    static const char *const wrong[] = {
        "720p", "1280x", "1280x720@", "1280x720@0", "1280x720@60Hz", "-1x5", "99999x1"
    };
    for (int i = 0; i < FBK_COUNT(right); i++) {
        setenv("FBKIT_MODE", right[i], 1);
        assert_int_equal(info_for((fbk_display_options){ .device = "memory" }).screen_width, 320);
    }
    for (int i = 0; i < FBK_COUNT(wrong); i++) {
        setenv("FBKIT_MODE", wrong[i], 1);
        assert_null(fbk_display_open(&(fbk_display_options){ .device = "memory" }));
        assert_error_mentions("1280x720@60");
    }
    unsetenv("FBKIT_MODE");
}

static void a_missing_side_follows_the_screen(void **state)
{
    (void)state;
    assert_int_equal(info_for((fbk_display_options){ .device = "memory:1920x1080x8", .width = 320 }).height, 180);
    assert_int_equal(info_for((fbk_display_options){ .device = "memory:800x480", .height = 240 }).width, 400);
    assert_int_equal(info_for((fbk_display_options){ .device = "memory:480x800", .height = 240, .rotate = 90 }).width,
                     400);
}

static void the_environment_overrides_the_program(void **state)
{
    (void)state;
    setenv("FBKIT_DISPLAY", "MEMORY:640X480X15", 1);
    setenv("FBKIT_ROTATE", "0", 1);
    setenv("FBKIT_SCALE", "4:3", 1);
    const fbk_display_info info = info_for((fbk_display_options){ .device = "terminal", .rotate = 90, .pages = 2 });
    assert_int_equal(info.kind, FBK_DISPLAY_MEMORY);
    assert_int_equal(info.bits_per_pixel, 15);
    assert_int_equal(info.pages, 2);
    assert_int_equal(info.rotate, 0);
    assert_int_equal(info.area.h, 480);
}

static void assert_refused(fbk_display_options options, const char *cure)
{
    assert_null(fbk_display_open(&options));
    assert_error_mentions(cure);
}

static void wrong_values_list_the_right_ones(void **state)
{
    (void)state;
    static const char *const names[] = { "memory:",        "memory:640",      "memory:0x10", "memory:10x10x12",
                                         "memory:99999x1", "memory:10x10x8x", "memory2",     "memory:-1x5" };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_refused((fbk_display_options){ .device = names[i] }, "8, 15, 16, 24 or 32");
    assert_refused((fbk_display_options){ .device = "memory", .width = -1 }, "1 to 16384");
    assert_refused((fbk_display_options){ .device = "memory", .pages = 4 }, "2 or 3");
    assert_refused((fbk_display_options){ .device = "memory", .rotate = 45 }, "0, 90, 180 or 270");
    setenv("FBKIT_SCALE", "huge", 1);
    assert_refused((fbk_display_options){ .device = "memory" }, "whole, fit or 4:3");
}

static uint32_t pixel_at(fbk_display *display, int x, int y)
{
    const fbk_page page = fbk_display_page(display);
    uint32_t pixel;
    memcpy(&pixel, page.pixels + y * page.pitch + x * 4, sizeof pixel);
    return pixel;
}

static void fades_reach_raster_colours_and_leave_the_border_black(void **state)
{
    (void)state;
    fbk_display *display = fbk_display_open(&(fbk_display_options){ .device = "memory:6x3", .width = 4, .height = 3 });
    fbk_surface *picture = fbk_surface_new(4, 3), *wrong = fbk_surface_new(3, 4);
    fbk_palette *palette = fbk_palette_new();
    fbk_raster *raster = fbk_raster_new(3);
    require(display && picture && wrong && palette && raster);
    fbk_raster_gradient(raster, -2, 5, 0, 0x000000, 0x804000);
    assert_int_equal(fbk_display_present(display, picture, palette, raster), 0);
    assert_int_equal(pixel_at(display, 1, 0), 0x402000);
    assert_int_equal(pixel_at(display, 1, 1), 0x603000);
    assert_int_equal(pixel_at(display, 1, 2), 0x804000);
    fbk_palette_fade(palette, 0x0000fe, 0.5F, 0);
    fbk_display_present(display, picture, palette, raster);
    assert_int_equal(pixel_at(display, 4, 2), 0x40207f);
    assert_int_equal(pixel_at(display, 5, 2), 0);
    assert_int_equal(fbk_display_present(display, wrong, palette, NULL), -EINVAL);
    fbk_raster_free(raster);
    fbk_palette_free(palette);
    fbk_surface_free(wrong);
    fbk_surface_free(picture);
    fbk_display_close(display);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_picture_is_centred_at_the_scale_asked, clear_settings),
        cmocka_unit_test_setup(pixels_that_are_not_square_are_allowed_for, clear_settings),
        cmocka_unit_test_setup(a_mode_that_cannot_be_read_is_refused, clear_settings),
        cmocka_unit_test_setup(a_missing_side_follows_the_screen, clear_settings),
        cmocka_unit_test_setup(the_environment_overrides_the_program, clear_settings),
        cmocka_unit_test_setup(wrong_values_list_the_right_ones, clear_settings),
        cmocka_unit_test_setup(fades_reach_raster_colours_and_leave_the_border_black, clear_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
