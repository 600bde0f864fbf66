/* Entries, fades, cycling and colour tables. */
#include "fb/palette.h"
#include "tests/support/check.h"

#include <limits.h>
#include <math.h>

static fbk_palette *palette;

static int start_afresh(void **state)
{
    (void)state;
    fbk_palette_reset(palette);
    return 0;
}

static uint32_t shown(int index)
{
    uint32_t rgb[FBK_COLORS];
    fbk_palette_shown(palette, rgb);
    return rgb[index];
}

static void advance(int ticks)
{
    while (ticks--) fbk_palette_advance(palette);
}

static double channel(uint32_t rgb, int c)
{
    return rgb >> (16 - 8 * c) & 255;
}

static double distance(int index, const double wanted[3])
{
    double sum = 0;
    for (int c = 0; c < 3; c++) {
        const double away = channel(fbk_palette_color(palette, index), c) - wanted[c];
        sum += away * away;
    }
    return sqrt(sum);
}

/* In a full palette, no entry is closer than this one by more than rounding explains. */
static void assert_closest(int index, const double wanted[3], double rounding)
{
    assert_int_not_equal(index, 0);
    const double found = distance(index, wanted);
    for (int i = 1; i < FBK_COLORS; i++) require(found <= distance(i, wanted) + rounding);
}

static void claim_all(fbk_random *random)
{
    for (int i = 0; i < 300; i++) fbk_palette_claim(palette, fbk_random_bits(random));
}

static void claims_share_and_keep_off_the_games_entries(void **state)
{
    (void)state;
    require(fbk_palette_color(palette, 0) == 0 && fbk_palette_color(palette, FBK_WHITE) == 0xffffff);
    require(fbk_palette_claim(palette, 0) == FBK_BLACK && fbk_palette_nearest(palette, 0x010000) == FBK_BLACK);
    fbk_palette_set(palette, 255, 0xff123456);
    fbk_palette_set(palette, 256, 1);
    fbk_palette_set(palette, -1, 1);
    require(fbk_palette_color(palette, 255) == 0x123456 && fbk_palette_color(palette, 256) == 0);
    assert_int_equal(fbk_palette_nearest(palette, 0x123456), 255);
    require(fbk_palette_claim(palette, 0x123456) == 254 && fbk_palette_claim(palette, 0xff123456) == 254);
    fbk_palette_cycle(palette, 253, 2, 1);
    assert_int_equal(fbk_palette_claim(palette, 0x123456), 252);

    assert_int_equal(fbk_palette_reserve(palette, 6), 16);
    require(fbk_palette_reserve(palette, 231) == -ENOSPC && fbk_palette_reserve(palette, 0) == -EINVAL);
    assert_int_equal(fbk_palette_reserve(palette, 230), 22);
    assert_int_equal(fbk_palette_claim(palette, 0x123457), 252);

    fbk_palette *copy = fbk_palette_new();
    require(copy);
    fbk_palette_copy(copy, palette);
    fbk_palette_reset(palette);
    require(fbk_palette_color(copy, 252) == 0x123456 && fbk_palette_claim(palette, 0x654321) == 255);
    fbk_palette_free(copy);
}

static void a_copy_leaves_the_fade_alone(void **state)
{
    (void)state;
    fbk_palette *room = fbk_palette_new();
    require(room);
    fbk_palette_set(room, 40, 0x80c0fe);
    fbk_palette_fade(palette, 0, 1, 4);
    fbk_palette_advance(palette), fbk_palette_advance(palette);
    fbk_palette_copy(palette, room);
    uint32_t shown[FBK_COLORS];
    fbk_palette_shown(palette, shown);
    require(shown[40] == 0x40607f && fbk_palette_fading(palette));
    fbk_palette_free(room);
}

static void nearest_is_nearest(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    claim_all(&random);
    for (int i = 0; i < 500; i++) {
        const uint32_t rgb = fbk_random_bits(&random) >> 8;
        assert_closest(fbk_palette_nearest(palette, rgb),
                       (double[]){ channel(rgb, 0), channel(rgb, 1), channel(rgb, 2) }, 1e-9);
    }
}

static void gradients_and_the_ready_made_palette(void **state)
{
    (void)state;
    fbk_palette_fill(palette);
    for (uint32_t i = 0; i < 216; i++)
        assert_int_equal(fbk_palette_color(palette, 16 + (int)i),
                         i / 36 * 0x330000 + i / 6 % 6 * 0x3300 + i % 6 * 0x33);
    require(fbk_palette_color(palette, 232) == 0x0a0a0a && fbk_palette_color(palette, 255) == 0xf5f5f5);
    fbk_palette_gradient(palette, 253, 5, 0x000080, 0x400000);
    require(shown(253) == 0x000080 && shown(254) == 0x100060 && shown(255) == 0x200040);
    fbk_palette_gradient(palette, INT_MIN, INT_MAX, 1, 1);
    fbk_palette_gradient(palette, INT_MAX, INT_MAX, 1, 1);
    require(shown(0) == 0 && shown(255) == 0x200040);
}

static void fades_change_only_what_is_shown(void **state)
{
    (void)state;
    fbk_palette_set(palette, 20, 0x804020);
    fbk_palette_fade(palette, 0x000000, 1, 4);
    require(fbk_palette_fading(palette) && shown(20) == 0x804020);
    advance(1);
    assert_int_equal(shown(20), 0x603018);
    advance(3);
    require(!fbk_palette_fading(palette) && shown(20) == 0 && fbk_palette_color(palette, 20) == 0x804020);
    fbk_palette_fade(palette, 0xffffff, 0, 2);
    advance(1);
    assert_int_equal(shown(20), 0x402010);
    advance(9);
    assert_int_equal(shown(20), 0x804020);
    fbk_palette_fade(palette, 0xff0000, 7, 0);
    require(shown(20) == 0xff0000 && shown(0) == 0xff0000);
    fbk_palette_fade(palette, 0xff0000, NAN, -1);
    assert_int_equal(shown(20), 0x804020);
}

static void cycles_turn_both_ways_and_stop(void **state)
{
    (void)state;
    for (int i = 20; i < 40; i++) fbk_palette_set(palette, i, (uint32_t)i);
    fbk_palette_cycle(palette, 30, 3, -1);
    for (int tick = 0; tick < 20; tick++) {
        fbk_palette_cycle(palette, 20, 5, 3);
        for (int i = 0; i < 5; i++) assert_int_equal(shown(20 + (i + tick / 3) % 5), 20 + i);
        for (int i = 0; i < 3; i++) assert_int_equal(shown(30 + i), 30 + (i + tick) % 3);
        require(shown(25) == 25 && fbk_palette_color(palette, 20) == 20);
        advance(1);
    }
    fbk_palette_cycle(palette, 24, 1, 0);
    require(shown(20) == 20 && shown(30) == 32);
    fbk_palette_cycle(palette, -5, INT_MAX, INT_MIN);
    advance(2);
    assert_int_equal(shown(30), 30);
}

static void remaps_choose_the_closest_colour(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    claim_all(&random);
    const uint32_t lamp = 0xffa020;
    const fbk_remap light = fbk_remap_light(palette, lamp, 0.25F), tint = fbk_remap_tint(palette, lamp);
    require(light.to[0] == 0 && tint.to[0] == 0);
    for (int i = 1; i < FBK_COLORS; i++) {
        const uint32_t rgb = fbk_palette_color(palette, i);
        const double luma = (0.299 * channel(rgb, 0) + 0.587 * channel(rgb, 1) + 0.114 * channel(rgb, 2)) / 255;
        double lit[3], tinted[3];
        for (int c = 0; c < 3; c++) {
            lit[c] = 0.75 * channel(rgb, c) + 0.25 * channel(lamp, c);
            tinted[c] = luma * channel(lamp, c);
        }
        assert_closest(light.to[i], lit, 1.8);
        assert_closest(tint.to[i], tinted, 3.5);
        require(fbk_remap_identity().to[i] == i);
    }
}

static void blends_choose_the_closest_colour(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    claim_all(&random);
    for (int mode = FBK_BLEND_MIX; mode <= FBK_BLEND_MULTIPLY; mode++) {
        fbk_blend *blend = fbk_blend_new(palette, (fbk_blend_mode)mode, 0.75F);
        require(blend);
        for (int round = 0; round < 600; round++) {
            const int over = fbk_random_int(&random, 1, 255), under = fbk_random_int(&random, 0, 255);
            double wanted[3];
            for (int c = 0; c < 3; c++) {
                const double a = channel(fbk_palette_color(palette, over), c),
                             b = channel(fbk_palette_color(palette, under), c);
                wanted[c] = 0.25 * b + 0.75 * (double[]){ a, fmin(a + b, 255), a * b / 255 }[mode];
            }
            assert_closest(blend->to[over][under], wanted, 3.5);
            assert_int_equal(blend->to[0][under], under);
        }
        fbk_blend_free(blend);
    }
    require(!fbk_blend_new(palette, (fbk_blend_mode)3, 1));
}

static void tables_keep_off_cycling_and_free_entries(void **state)
{
    (void)state;
    fbk_palette_gradient(palette, 16, 64, 0, 0xffffff);
    fbk_palette_cycle(palette, 16, 64, 1);
    const fbk_remap dim = fbk_remap_light(palette, 0, 0.4F);
    fbk_blend *glass = fbk_blend_new(palette, FBK_BLEND_MIX, 0.4F);
    require(glass);
    for (int i = 1; i < 16; i++) require(dim.to[i] < 16 && glass->to[FBK_WHITE][i] < 16);
    fbk_blend_free(glass);
}

#define TEST(name) cmocka_unit_test_setup(name, start_afresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(claims_share_and_keep_off_the_games_entries),
        TEST(a_copy_leaves_the_fade_alone),
        TEST(nearest_is_nearest),
        TEST(gradients_and_the_ready_made_palette),
        TEST(fades_change_only_what_is_shown),
        TEST(cycles_turn_both_ways_and_stop),
        TEST(remaps_choose_the_closest_colour),
        TEST(blends_choose_the_closest_colour),
        TEST(tables_keep_off_cycling_and_free_entries),
    };
    palette = fbk_palette_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fbk_palette_free(palette);
    return failures;
}
