/* Colours come out right whatever the order of loading, and entries are found again. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"
#include "tests/unit/fb/sharing/paintings.h"

#include <math.h>

static fbk_palette *palette;

static int new_palette(void **state)
{
    (void)state;
    return !(palette = fbk_palette_new());
}

static int free_palette(void **state)
{
    (void)state;
    fbk_palette_free(palette);
    return 0;
}

/* The error of a painting that has so many entries of a palette to itself. */
static double error_alone(const struct painting *painting, int entries)
{
    fbk_palette *own = fbk_palette_new();
    fbk_surface *surface = load_painting(painting, own, &(fbk_image_options){ .max_colors = entries });
    const double error = surface_error(surface, own, painting);
    fbk_surface_free(surface);
    fbk_palette_free(own);
    return error;
}

static void flat_art_is_exact_and_smooth_art_good_in_every_order(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    const struct painting *paintings[] = { tiles(&random, 64), ramp(40, 0x301080), photograph(0), coin(20, 0xffd040),
                                           coin(32, 0x40a0ff) };
    /* The smooth three have 136 entries between them. */
    const double allowed[] = { 0, 0, error_alone(paintings[2], 64), 7, 7 };
    for (int order = 0; order < 120; order++) {
        fbk_palette_reset(palette);
        fbk_sprite *sprites[5] = { NULL };
        for (int left = 5, rest = order; left; rest /= left--) {
            int at = -1;
            for (int skip = rest % left; skip >= 0; skip -= !sprites[at]) at++;
            sprites[at] = load_painted_sprite(paintings[at], palette, NULL);
        }
        for (int i = 0; i < 5; i++) {
            const double error = sprite_error(sprites[i], palette, paintings[i]);
            if (error > allowed[i]) fail_msg("order %d, painting %d: %g, past %g", order, i, error, allowed[i]);
            fbk_sprite_free(sprites[i]);
        }
    }
}

static void many_small_smooth_sprites_give_way_too(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int size = 8; size <= 16; size += 4) {
        fbk_sprite *coins[60];
        for (int i = 0; i < 60; i++)
            coins[i] = load_painted_sprite(coin(size, 0xc08020 + 0x010203U * i), palette, NULL);
        const struct painting *flat = tiles(&random, 100);
        fbk_sprite *sprite = load_painted_sprite(flat, palette, NULL);
        require(sprite_error(sprite, palette, flat) == 0 && fbk_palette_load_distance(palette) == 0);
        for (int i = 0; i < 60; i++) {
            require(sprite_error(coins[i], palette, coin(size, 0xc08020 + 0x010203U * i)) < 10);
            fbk_sprite_free(coins[i]);
        }
        fbk_sprite_free(sprite);
    }
}

/* Two fills with an anti-aliased border. Each has only 32 colours, but together they have far more than a palette. */
static const struct painting *sticker(uint32_t number)
{
    struct painting *painting = blank_painting(64, 64);
    const uint32_t fills[] = { (number + 1) * 0x9e3779U & 0xffffff, (number + 1) * 0x61c886U & 0xffffff };
    for (int i = 0; i < 64 * 64; i++)
        painting->argb[i] = 0xff000000 | fbk_rgb_mix(fills[0], fills[1], i < 30 ? 8 * (i + 1) : i / 2048 * 256);
    return painting;
}

static void a_pack_of_anti_aliased_art_keeps_its_main_colours(void **state)
{
    (void)state;
    fbk_sprite *sprites[40];
    for (uint32_t i = 0; i < 40; i++) {
        struct painting *soft = blank_painting(64, 64);
        *soft = *sticker(i);
        soft->argb[100] &= 0xc0ffffff;
        sprites[i] = load_painted_sprite(soft, palette, NULL);
    }
    for (uint32_t i = 0; i < 40; i++) {
        require(sprite_error(sprites[i], palette, sticker(i)) < 3);
        fbk_sprite_free(sprites[i]);
    }
}

static void smooth_art_survives_a_palette_full_of_flat_art(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    const struct painting *photo = photograph(0);
    fbk_sprite *sprites[7] = { load_painted_sprite(photo, palette, NULL) };
    for (int i = 1; i < 7; i++) {
        sprites[i] = load_painted_sprite(tiles(&random, 50), palette, NULL);
        assert_int_equal(fbk_palette_load_distance(palette) == 0, i <= 4);
    }
    require(sprite_error(sprites[0], palette, photo) < error_alone(photo, 20));
    for (int i = 0; i < 7; i++) fbk_sprite_free(sprites[i]);
}

static void a_photograph_alone_gets_the_whole_palette(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        const struct painting *photo = photograph(i);
        fbk_surface *surface = load_painting(photo, palette, NULL);
        const double error = surface_error(surface, palette, photo);
        require(fbk_palette_free_entries(palette) < 4 && error < 1.02 * error_alone(photo, 240));
        require(fabs(fbk_palette_load_distance(palette) - error) < 0.05 * error);
        fbk_surface_free(surface);
        assert_int_equal(fbk_palette_free_entries(palette), 240);
    }
}

static void three_hundred_levels_load_exactly_and_spare_what_lives(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    static struct painting hero, backdrop;
    hero = *tiles(&random, 20), backdrop = *photograph(1);
    const double allowed = error_alone(&backdrop, 100);
    fbk_sprite *kept[] = { load_painted_sprite(&backdrop, palette, NULL), load_painted_sprite(&hero, palette, NULL) };
    const int claimed = fbk_palette_claim(palette, 0x123456);
    for (uint32_t level = 0; level < 300; level++) {
        const struct painting *art = level % 2 ? tiles(&random, 64) : ramp(64, level * 0x10001 & 0xff00ff);
        fbk_sprite *sprite = load_painted_sprite(art, palette, NULL);
        require(sprite_error(sprite, palette, art) == 0);
        fbk_palette_nearest(palette, art->argb[0]);
        fbk_sprite_free(sprite);
    }
    require(sprite_error(kept[1], palette, &hero) == 0 && fbk_palette_color(palette, claimed) == 0x123456);
    require(sprite_error(kept[0], palette, &backdrop) < allowed);
    fbk_sprite_free(kept[0]), fbk_sprite_free(kept[1]);
}

static void copies_of_freed_art_keep_their_colours(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    static struct painting flat, smooth;
    flat = *tiles(&random, 30), smooth = *coin(32, 0xffd040);
    fbk_surface *by_hand = fbk_surface_new(32, 32), *copied = fbk_surface_new(32, 32), *drawn = fbk_surface_new(32, 32);
    fbk_surface *image = load_painting(&flat, palette, NULL);
    memcpy(by_hand->pixels, image->pixels, 32 * 32);
    fbk_surface_free(image);
    image = load_painting(&smooth, palette, NULL);
    fbk_sprite *sprite = fbk_sprite_new(image);
    fbk_font *font = fbk_font_new(image, 32, 32, &(fbk_font_options){ .characters = "A" });
    fbk_copy(copied, image, NULL, 0, 0);
    fbk_blit(drawn, sprite, 0, 0);
    fbk_surface_free(image), fbk_sprite_free(sprite);

    for (int level = 0; level < 5; level++) {
        const struct painting *art = tiles(&random, 120);
        sprite = load_painted_sprite(art, palette, NULL);
        require(sprite_error(sprite, palette, art) == 0);
        fbk_sprite_free(sprite);
    }
    require(surface_error(by_hand, palette, &flat) == 0 && surface_error(copied, palette, &smooth) < 4);
    assert_memory_equal(copied->pixels, drawn->pixels, 32 * 32);
    fbk_clear(drawn, 0);
    fbk_text_with(drawn, 0, 0, &(fbk_text_options){ .font = font }, "A");
    assert_memory_equal(copied->pixels, drawn->pixels, 32 * 32);
    fbk_font_free(font), fbk_surface_free(by_hand), fbk_surface_free(copied), fbk_surface_free(drawn);
}

static void data_and_other_palettes_are_never_renumbered(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_palette *other = fbk_palette_new();
    const struct painting *photo = photograph(2);
    fbk_surface *theirs = load_painting(photo, other, NULL), *ours = load_painting(photo, palette, NULL);
    fbk_surface *data = fbk_surface_new(40, 1);
    for (int i = 0; i < 40; i++) data->pixels[i] = (uint8_t)(200 + i);
    const double before = surface_error(theirs, other, photo);
    const struct painting *art = tiles(&random, 100);
    fbk_surface *flat = load_painting(art, palette, NULL);
    require(surface_error(flat, palette, art) == 0 && surface_error(theirs, other, photo) == before);
    for (int i = 0; i < 40; i++) require(data->pixels[i] == 200 + i);
    fbk_palette_free(other);
    fbk_surface_free(theirs), fbk_surface_free(ours), fbk_surface_free(data), fbk_surface_free(flat);
}

static void a_surface_of_data_keeps_no_entries(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *heights = fbk_surface_new(256, 1), *marked = fbk_surface_new(200, 1);
    for (int i = 0; i < 256; i++) heights->pixels[i] = (uint8_t)i;
    memcpy(marked->pixels, heights->pixels + 56, 200);
    fbk_surface_set_palette(marked, NULL);
    fbk_sprite *photo = load_painted_sprite(photograph(0), palette, NULL);
    for (int level = 0; level < 8; level++) {
        fbk_sprite_free(load_painted_sprite(tiles(&random, 64), palette, NULL));
        require(fbk_palette_load_distance(palette) == 0);
    }
    for (int i = 0; i < 256; i++) require(heights->pixels[i] == i && (i < 56 || marked->pixels[i - 56] == i));
    fbk_sprite_free(photo), fbk_surface_free(heights), fbk_surface_free(marked);
}

static void hard_art_with_a_shading_ramp_is_flat(void **state)
{
    (void)state;
    const struct painting *art = sticker(3);
    fbk_sprite *sprites[] = { load_painted_sprite(photograph(0), palette, NULL),
                              load_painted_sprite(art, palette, NULL),
                              load_painted_sprite(photograph(1), palette, NULL) };
    require(sprite_error(sprites[1], palette, art) == 0);
    for (int i = 0; i < 3; i++) fbk_sprite_free(sprites[i]);
}

static void a_copy_of_the_world_is_tinted_too(void **state)
{
    (void)state;
    struct painting *art = blank_painting(1, 1);
    art->argb[0] = 0xffffffff;
    fbk_surface *image = load_painting(art, palette, NULL), *layer = fbk_surface_new(1, 1);
    fbk_copy(layer, image, NULL, 0, 0);
    fbk_palette_tint(palette, 0, 0.5F, 0);
    assert_int_equal(shown_color(palette, layer->pixels[0]), 0x808080);
    fbk_surface_free(image), fbk_surface_free(layer);
}

static void flat_art_never_changes_for_later_art(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    const struct painting *first = tiles(&random, 200), *second = tiles(&random, 100);
    fbk_sprite *a = load_painted_sprite(first, palette, NULL), *b = load_painted_sprite(second, palette, NULL);
    require(sprite_error(a, palette, first) == 0);
    require(fabs(fbk_palette_load_distance(palette) - sprite_error(b, palette, second)) < 0.01);
    require(fbk_palette_load_distance(palette) > 5);
    fbk_sprite_free(a), fbk_sprite_free(b);
}

static void the_game_gets_entries_after_a_photograph(void **state)
{
    (void)state;
    const struct painting *photo = photograph(0);
    fbk_surface *surface = load_painting(photo, palette, NULL);
    const int first = fbk_palette_reserve(palette, 24), claimed = fbk_palette_claim(palette, 0xfe01fd);
    require(first >= FBK_NAMED_COLORS && fbk_palette_color(palette, claimed) == 0xfe01fd);
    fbk_palette_gradient(palette, first, 24, 0, 0xff);
    require(surface_error(surface, palette, photo) < error_alone(photo, 180));
    fbk_surface_free(surface);
}

static void a_kept_copy_stays_right_for_art_that_gives_way(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    const struct painting *photo = photograph(0);
    fbk_surface *surface = load_painting(photo, palette, &(fbk_image_options){ .max_colors = 200 });
    fbk_palette *base = fbk_palette_new();
    fbk_palette_copy(base, palette);
    fbk_sprite *level[] = { load_painted_sprite(tiles(&random, 40), palette, NULL),
                            load_painted_sprite(photograph(3), palette, NULL),
                            load_painted_sprite(tiles(&random, 40), palette, NULL) };
    fbk_palette_copy(palette, base);
    require(surface_error(surface, palette, photo) < error_alone(photo, 40));
    for (int i = 0; i < 3; i++) fbk_sprite_free(level[i]);
    fbk_surface_free(surface), fbk_palette_free(base);
}

static void a_blend_follows_later_loads_unless_written_to(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sprite *photo = load_painted_sprite(photograph(0), palette, NULL);
    fbk_blend *blend = fbk_blend_new(palette, FBK_BLEND_MIX, 0.25F), *own = fbk_blend_new(palette, FBK_BLEND_ADD, 1);
    memset(own, 7, sizeof *own);
    fbk_sprite *flat = load_painted_sprite(tiles(&random, 90), palette, NULL);
    for (int i = 0; i < 4000; i++) {
        const int over = fbk_random_int(&random, 1, 255), under = fbk_random_int(&random, 1, 255);
        uint32_t wanted = 0;
        for (int shift = 0; shift < 24; shift += 8)
            wanted |= ((palette->rgb[over] >> shift & 255) + 3 * (palette->rgb[under] >> shift & 255) + 2) / 4 << shift;
        require(color_difference(palette->rgb[blend->to[over][under]], wanted) < 64 && own->to[over][under] == 7);
        if (palette->rgb[over] == wanted) require(palette->rgb[blend->to[over][under]] == wanted);
    }
    fbk_blend_free(blend), fbk_blend_free(own), fbk_sprite_free(photo), fbk_sprite_free(flat);
}

static void a_tint_is_exact_and_spares_the_hud(void **state)
{
    (void)state;
    struct painting *art = blank_painting(2, 1);
    art->argb[0] = 0xffffffff, art->argb[1] = 0xff80c040;
    const fbk_image_options for_hud = { .hud = true };
    fbk_sprite *world[2] = { load_painted_sprite(art, palette, NULL) },
               *hud = load_painted_sprite(art, palette, &for_hud);
    fbk_sprite *photo = load_painted_sprite(photograph(0), palette, NULL);
    fbk_palette_tint(palette, 0x000040, 0.5F, 2);
    world[1] = load_painted_sprite(art, palette, NULL);
    fbk_palette_advance(palette);
    assert_int_equal(shown_color(palette, fbk_sprite_pixel(world[0], 1, 0)), 0x609040);
    fbk_palette_advance(palette);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(shown_color(palette, fbk_sprite_pixel(world[i], 0, 0)), 0x8080a0);
        assert_int_equal(shown_color(palette, fbk_sprite_pixel(world[i], 1, 0)), 0x406040);
        assert_int_equal(shown_color(palette, fbk_sprite_pixel(hud, i, 0)), art->argb[i] & 0xffffff);
    }
    require(shown_color(palette, FBK_WHITE) == 0xffffff && shown_color(palette, 0) == 0);
    fbk_palette_fade(palette, 0, 0.5F, 0);
    require(shown_color(palette, fbk_sprite_pixel(world[0], 1, 0)) == 0x203020);
    require(shown_color(palette, FBK_GRAY) == 0x404040);
    fbk_palette_set_tinted(palette, FBK_GRAY, 1, true);
    require(shown_color(palette, FBK_GRAY) == 0x202030);
    fbk_sprite_free(world[0]), fbk_sprite_free(world[1]), fbk_sprite_free(hud), fbk_sprite_free(photo);
}

static void a_full_palette_is_not_searched_for_every_sprite(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sprite *sprites[600];
    for (int i = 0; i < FBK_COUNT(sprites); i++)
        sprites[i] = load_painted_sprite(i % 2 ? tiles(&random, 4) : coin(20, fbk_random_bits(&random)), palette, NULL);
    require(palette->reclaims < 300);
    for (int i = 0; i < FBK_COUNT(sprites); i++) fbk_sprite_free(sprites[i]);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, new_palette, free_palette)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(flat_art_is_exact_and_smooth_art_good_in_every_order),
        TEST(many_small_smooth_sprites_give_way_too),
        TEST(a_pack_of_anti_aliased_art_keeps_its_main_colours),
        TEST(smooth_art_survives_a_palette_full_of_flat_art),
        TEST(a_photograph_alone_gets_the_whole_palette),
        TEST(three_hundred_levels_load_exactly_and_spare_what_lives),
        TEST(copies_of_freed_art_keep_their_colours),
        TEST(data_and_other_palettes_are_never_renumbered),
        TEST(a_surface_of_data_keeps_no_entries),
        TEST(hard_art_with_a_shading_ramp_is_flat),
        TEST(a_copy_of_the_world_is_tinted_too),
        TEST(flat_art_never_changes_for_later_art),
        TEST(the_game_gets_entries_after_a_photograph),
        TEST(a_kept_copy_stays_right_for_art_that_gives_way),
        TEST(a_blend_follows_later_loads_unless_written_to),
        TEST(a_tint_is_exact_and_spares_the_hud),
        TEST(a_full_palette_is_not_searched_for_every_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
