/* Presenting a caller's own pixels. The reference is worked out pixel by pixel, from the page's geometry alone. */
#include "tests/support/check.h"

enum { LARGEST = 90, PITCH = 4 * LARGEST + 12 };
static uint8_t source[LARGEST][PITCH];

static uint32_t expected_rgb(const fbk_pixels *pixels, int x, int y)
{
    const int bytes = 1 << pixels->type;
    uint32_t value = 0;
    memcpy(&value, (const uint8_t *)pixels->data + y * pixels->pitch + x * bytes, (size_t)bytes);
    if (pixels->type == FBK_PIXELS_INDEXED) return value * 0x010101;
    if (pixels->type == FBK_PIXELS_XRGB8888) return value & 0xffffff;
    const uint32_t red = value >> 11, green = value >> 5 & 63, blue = value & 31;
    return (red * 33 >> 2) << 16 | (green * 65 >> 4) << 8 | blue * 33 >> 2;
}

static uint32_t packed(uint32_t rgb, int bits)
{
    const uint32_t red = rgb >> 16, green = rgb >> 8 & 255, blue = rgb & 255;
    if (bits == 16) return red / 8 << 11 | green / 4 << 5 | blue / 8;
    return bits == 15 ? red / 8 << 10 | green / 8 << 5 | blue / 8 : rgb;
}

static void check_page(fbk_display *display, const fbk_pixels *pixels)
{
    const fbk_display_info info = fbk_display_query(display);
    const fbk_page page = fbk_display_page(display);
    const int bytes = (info.bits_per_pixel + 7) / 8, w = pixels->width, h = pixels->height;
    const int scale = info.area.w / (info.rotate % 180 ? h : w);
    require(info.width == w && info.height == h);
    for (int y = 0; y < info.screen_height; y++) {
        for (int x = 0; x < info.screen_width; x++) {
            const int across = (x - info.area.x) / scale, down = (y - info.area.y) / scale, turn = info.rotate / 90;
            const int from_x[] = { across, down, w - 1 - across, w - 1 - down };
            const int from_y[] = { down, h - 1 - across, h - 1 - down, across };
            const bool inside = fbk_overlap_rects(info.area, (fbk_rect){ x, y, 1, 1 });
            uint32_t got = 0;
            memcpy(&got, page.pixels + y * page.pitch + x * bytes, (size_t)bytes);
            const uint32_t rgb = inside ? expected_rgb(pixels, from_x[turn], from_y[turn]) : 0;
            require((got & 0xffffff) == packed(rgb, info.bits_per_pixel));
        }
    }
}

static void any_type_size_and_rotation_reaches_every_page(void **state)
{
    (void)state;
    static const char *const screens[] = { "memory:150x120x32", "memory:150x120x16", "memory:150x120x24",
                                           "memory:150x120x15" };
    unsetenv("FBKIT_DISPLAY");
    fbk_palette *greys = fbk_palette_new();
    fbk_palette_gradient(greys, 0, 256, 0, 0xffffff);
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int round = 0; round < 16; round++) {
            fbk_display *display =
                fbk_display_open(&(fbk_display_options){ .device = screens[round % 4], .rotate = round / 4 * 90 });
            fbk_pixels pixels = { 0 };
            for (int frame = 0; frame < 15; frame++) {
                if (frame % 5 == 0) {
                    const bool upwards = fbk_random_int(&random, 0, 1);
                    pixels = (fbk_pixels){ source[upwards ? LARGEST - 1 : 0], fbk_random_int(&random, 1, LARGEST),
                                           fbk_random_int(&random, 1, LARGEST), upwards ? -PITCH : PITCH,
                                           (fbk_pixel_type)((frame / 5 + round) % 3) };
                }
                for (int change = frame % 5 ? 30 : 20000; change > 0; change--)
                    source[fbk_random_int(&random, 0, LARGEST - 1)][fbk_random_int(&random, 0, PITCH - 1)] =
                        (uint8_t)fbk_random_bits(&random);
                require(fbk_display_present_pixels(display, &pixels, greys) == 0);
                check_page(display, &pixels);
            }
            fbk_display_close(display);
        }
    }
    fbk_palette_free(greys);
}

/* A row's marks take several words, and those of its bytes more. */
static void a_wide_picture_shows_whole_and_single_changes(void **state)
{
    (void)state;
    enum { WIDTH = 1100, BYTES = 2 * 4 * WIDTH };
    static uint8_t bytes[BYTES];
    unsetenv("FBKIT_DISPLAY");
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int kind = 0; kind < 4; kind++) {
            fbk_display *display = fbk_display_open(
                &(fbk_display_options){ .device = kind % 2 ? "memory:2240x4x32" : "memory:1100x2x16" });
            const fbk_pixels pixels = { bytes, WIDTH, 2, 4 * WIDTH,
                                        kind / 2 ? FBK_PIXELS_RGB565 : FBK_PIXELS_XRGB8888 };
            for (int frame = 0; frame < 20; frame++) {
                for (int at = 0; at < BYTES; at++)
                    if (frame % 10 == 0 || fbk_random_int(&random, 0, 999) == 0) bytes[at]++;
                require(fbk_display_present_pixels(display, &pixels, NULL) == 0);
                check_page(display, &pixels);
            }
            fbk_display_close(display);
        }
    }
}

static uint32_t shown_at(fbk_kit *kit, int x, int y)
{
    const fbk_page page = fbk_display_page(kit->display);
    uint32_t pixel;
    memcpy(&pixel, page.pixels + y * page.pitch + x * 4, sizeof pixel);
    return pixel & 0xffffff;
}

static void the_kit_resizes_fades_and_skips_what_is_unchanged(void **state)
{
    (void)state;
    setenv("FBKIT_DISPLAY", "memory:200x100", 1);
    fbk_kit *kit = fbk_open(NULL);
    uint32_t colors[] = { 0x804020, 0x0000fe };
    const fbk_pixels pixels = { colors, 2, 1, .type = FBK_PIXELS_XRGB8888 };
    require(fbk_present_pixels(kit, &pixels) == 0 && fbk_frame(kit));
    require(kit->screen->width == 2 && shown_at(kit, 99, 99) == 0x804020 && shown_at(kit, 100, 0) == 0x0000fe);
    const uint64_t flips = fbk_display_query(kit->display).flipped;
    require(fbk_present_pixels(kit, &pixels) == 0 && fbk_frame(kit) &&
            fbk_display_query(kit->display).flipped == flips);
    fbk_palette_fade(kit->palette, 0, 0.5F, 0);
    require(fbk_present_pixels(kit, &pixels) == 0 && fbk_frame(kit) && shown_at(kit, 0, 0) == 0x402010);

    fbk_palette_fade(kit->palette, 0, 0, 0);
    require(fbk_resize(kit, 0, 5) == -EINVAL && kit->screen->width == 2 && fbk_resize(kit, 50, 50) == 0);
    fbk_clear(kit->screen, FBK_WHITE);
    require(fbk_frame(kit) && shown_at(kit, 49, 0) == 0 && shown_at(kit, 50, 0) == 0xffffff);
    require(fbk_present_pixels(kit, &(fbk_pixels){ colors, 2, 1, 2, FBK_PIXELS_XRGB8888 }) == -EINVAL);
    assert_error_mentions("give it in bytes");
    fbk_close(kit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_type_size_and_rotation_reaches_every_page),
        cmocka_unit_test(a_wide_picture_shows_whole_and_single_changes),
        cmocka_unit_test(the_kit_resizes_fades_and_skips_what_is_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
