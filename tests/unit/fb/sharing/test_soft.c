/* Partly transparent pixels, against alpha compositing in floating point. */
#include "core/memory.h"
#include "fb/image/png.h"
#include "tests/unit/fb/sharing/paintings.h"
#include "tests/unit/sprite/styles.h"

#include <math.h>

enum { CLOSE = 7 }; /* while entries are free, a mix is at most 6 from its colour */

static fbk_palette *palette;
static fbk_surface *target;

static int set_up(void **state)
{
    (void)state;
    palette = fbk_palette_new();
    target = fbk_surface_new(128, 128);
    return !palette || !target;
}

static int tear_down(void **state)
{
    (void)state;
    fbk_surface_free(target);
    fbk_palette_free(palette);
    return 0;
}

static uint32_t composite(uint32_t over, uint32_t under, double opacity)
{
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= (uint32_t)lround((over >> shift & 255) * opacity + (under >> shift & 255) * (1 - opacity)) << shift;
    return rgb;
}

static fbk_sprite *square_of(uint32_t argb, const fbk_image_options *options)
{
    struct painting *painting = blank_painting(20, 20);
    for (int i = 0; i < 400; i++) painting->argb[i] = argb;
    return load_painted_sprite(painting, palette, options);
}

static void assert_shows(int x, int y, uint32_t rgb, int tolerance)
{
    const uint32_t got = shown_color(palette, fbk_get_pixel(target, x, y));
    if (color_difference(got, rgb) > tolerance) fail_msg("(%d, %d) shows %06x, not %06x", x, y, got, rgb);
}

static void a_shadow_from_a_file_darkens_what_is_under_it(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("built without CONFIG_PNG");
    const uint32_t argb[] = { 0x66000000, 0x66000000, 0, 0xff102030 };
    require(fbk_png_write_argb(scratch_path("shadow.png"), argb, 4, 1) == 0);
    fbk_sprite *soft = fbk_sprite_load(scratch_path("shadow.png"), palette);
    fbk_sprite *hard =
        fbk_sprite_load_with(scratch_path("shadow.png"), palette, &(fbk_image_options){ .hard_edges = true });
    fbk_sheet *sheet = fbk_sheet_load(scratch_path("shadow.png"), palette, &(fbk_sheet_options){ .width = 2 });
    require(soft && hard && sheet);
    fbk_clear(target, fbk_palette_claim(palette, 0x50a0f0));
    fbk_blit(target, soft, 0, 0), fbk_blit(target, sheet->sprites[0], 0, 1), fbk_blit(target, hard, 0, 2);
    assert_shows(0, 0, 0x306090, CLOSE), assert_shows(1, 1, 0x306090, CLOSE), assert_shows(0, 2, 0x50a0f0, 0);
    assert_shows(2, 0, 0x50a0f0, 0), assert_shows(3, 0, 0x102030, 0);
    /* Collisions go by what is at least half opaque. */
    require(soft->box.x == 3 && soft->box.w == 1 && fbk_sprite_bounds(soft, 0, 0, NULL).w == 4);
    require(!fbk_overlap_sprite_rect(soft, 0, 0, NULL, (fbk_rect){ 0, 0, 3, 1 }));
    require(!fbk_overlap_sprite_rect(soft, 0, 0, &(fbk_style){ .scale = 2 }, (fbk_rect){ 0, 0, 6, 2 }));
    fbk_sprite_free(soft), fbk_sprite_free(hard), fbk_sheet_free(sheet);
}

/* Two hard sprites in the same style show where each pixel of the soft one lands, and with what opacity. */
static void every_style_puts_each_mix_in_its_place(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *colors = fbk_surface_new(128, 128), *opacities = fbk_surface_new(128, 128);
    for (int round = 0; round < 400; round++) {
        struct painting *painting = blank_painting(fbk_random_int(&random, 1, 70), fbk_random_int(&random, 1, 20));
        fbk_surface *planes[2];
        for (int i = 0; i < 2; i++) planes[i] = fbk_surface_new(painting->width, painting->height);
        for (int i = 0; i < painting->width * painting->height; i++) {
            const int color = fbk_random_int(&random, FBK_RED, FBK_BLUE), level = fbk_random_int(&random, -2, 10);
            planes[1]->pixels[i] = (uint8_t)FBK_CLAMP(level, 0, 8);
            planes[0]->pixels[i] = level > 0 ? (uint8_t)color : 0;
            painting->argb[i] = planes[1]->pixels[i] * 255U / 8 << 24 | fbk_palette_color(palette, color);
        }
        fbk_style style = random_style(&random);
        style.silhouette = round % 4 ? 0 : FBK_PINK, style.blend = NULL;
        fbk_remap swap = fbk_remap_identity();
        swap.to[FBK_RED] = 0, swap.to[FBK_BLUE] = FBK_BROWN;
        style.remap = round % 5 ? NULL : &swap;
        fbk_sprite *sprites[] = { load_painted_sprite(painting, palette, NULL), fbk_sprite_new(planes[0]),
                                  fbk_sprite_new(planes[1]) };
        const int x = fbk_random_int(&random, -20, 110), y = fbk_random_int(&random, -10, 120);
        fbk_clear(target, FBK_NAVY), fbk_clear(colors, 0), fbk_clear(opacities, 0);
        fbk_blit_styled(target, sprites[0], x, y, &style);
        fbk_blit_styled(colors, sprites[1], x, y, &style);
        style.silhouette = 0, style.remap = NULL;
        fbk_blit_styled(opacities, sprites[2], x, y, &style);
        for (int i = 0; i < 128 * 128; i++) {
            const int level = colors->pixels[i] ? opacities->pixels[i] : 0;
            if (!level && target->pixels[i] == FBK_NAVY) continue;
            const uint32_t wanted = composite(fbk_palette_color(palette, colors->pixels[i]), 0x182050, level / 8.0);
            if (color_difference(fbk_palette_color(palette, target->pixels[i]), wanted) > (level % 8 ? CLOSE : 0))
                fail_msg("round %d, pixel %d", round, i);
        }
        for (int i = 0; i < 3; i++) fbk_sprite_free(sprites[i]);
        fbk_surface_free(planes[0]), fbk_surface_free(planes[1]);
    }
    fbk_surface_free(colors), fbk_surface_free(opacities);
}

static void mixes_follow_the_palette_for_ever(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sprite *photo = load_painted_sprite(photograph(0), palette, NULL), *ray = square_of(0x40fff0c0, NULL);
    const int water = fbk_palette_reserve(palette, 2);
    fbk_palette_cycle(palette, water, 2, 1);
    for (int frame = 0; frame < 2000; frame++) {
        fbk_palette_set(palette, water + frame % 2, fbk_random_bits(&random));
        fbk_palette_advance(palette);
        fbk_clear(target, water);
        fbk_blit(target, ray, 0, 0);
        assert_shows(5, 5, composite(0xfff0c0, shown_color(palette, water), 0.25), CLOSE);
    }
    fbk_sprite_free(photo), fbk_sprite_free(ray);
}

static void a_shadow_is_right_on_tiles_and_a_photograph_at_once(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    const struct painting *flat = tiles(&random, 12), *smooth = photograph(1);
    fbk_sprite *sprites[] = { square_of(0x60000000, NULL), load_painted_sprite(smooth, palette, NULL),
                              load_painted_sprite(flat, palette, NULL) };
    fbk_blit(target, sprites[1], 0, 0), fbk_blit(target, sprites[2], 0, 0);
    /* Edges in many colours come first, and must leave the shadow its entries. */
    struct painting *edged = blank_painting(100, 3);
    for (int i = 0; i < 300; i++)
        edged->argb[i] = i / 100 == 1 ? 0xff000000 : (uint32_t)(i % 7 + 1) << 29 | 0xffffff * (i % 2);
    fbk_sprite *edges = load_painted_sprite(edged, palette, NULL);
    for (int y = 24; y < 56; y += 3) fbk_blit(target, edges, 0, y);
    fbk_sprite_free(edges);
    fbk_blit(target, sprites[0], 0, 0), fbk_blit(target, sprites[0], 60, 60);
    for (int i = 0; i < 20; i++) {
        assert_shows(i, 0, composite(0, flat->argb[i], 0.375), 12);
        assert_shows(60 + i, 60 + i, composite(0, smooth->argb[(60 + i) * 129], 0.375), 24);
    }
    for (int i = 0; i < 3; i++) fbk_sprite_free(sprites[i]);
}

static void edges_are_right_under_a_tint(void **state)
{
    (void)state;
    fbk_sprite *world = square_of(0x80ffffff, NULL), *hud = square_of(0x80ffffff, &(fbk_image_options){ .hud = true });
    const int grass = fbk_palette_claim(palette, 0x40c040);
    fbk_palette_tint(palette, 0x000080, 0.5F, 0);
    fbk_clear(target, grass);
    fbk_blit(target, world, 0, 0), fbk_blit(target, hud, 30, 0);
    assert_shows(0, 0, composite(0x000080, composite(0xffffff, 0x40c040, 0.5), 0.5), CLOSE);
    assert_shows(30, 0, composite(0xffffff, composite(0x000080, 0x40c040, 0.5), 0.5), CLOSE);
    fbk_sprite_free(world), fbk_sprite_free(hud);
}

static void a_change_to_the_picture_wins_over_its_alpha(void **state)
{
    (void)state;
    struct painting *painting = blank_painting(4, 1);
    for (int i = 0; i < 4; i++) painting->argb[i] = i < 3 ? 0xc0ffffff : 0x40ffffff;
    fbk_surface *image = load_painting(painting, palette, NULL), *view = fbk_surface_view(image, 1, 0, 3, 1);
    require(image->pixels[2] == FBK_WHITE && image->pixels[3] == 0);
    fbk_put_pixel(image, 1, 0, FBK_RED), fbk_put_pixel(image, 2, 0, 0);
    fbk_sprite *sprite = fbk_sprite_new(view);
    fbk_surface_free(image), fbk_surface_free(view);
    fbk_clear(target, FBK_BLACK);
    fbk_blit(target, sprite, 0, 0);
    require(target->pixels[0] == FBK_RED && target->pixels[1] == FBK_BLACK);
    assert_shows(2, 0, 0x404040, CLOSE);
    fbk_sprite_free(sprite);
}

static void a_soft_sprite_outlives_its_palette(void **state)
{
    (void)state;
    fbk_sprite *sprite = square_of(0x80ffffff, NULL);
    fbk_palette_free(palette);
    palette = NULL;
    fbk_clear(target, FBK_BLACK);
    fbk_blit(target, sprite, 0, 0);
    assert_int_equal(target->pixels[0], FBK_GRAY);
    fbk_sprite_free(sprite);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_shadow_from_a_file_darkens_what_is_under_it),
        TEST(every_style_puts_each_mix_in_its_place),
        TEST(mixes_follow_the_palette_for_ever),
        TEST(a_shadow_is_right_on_tiles_and_a_photograph_at_once),
        TEST(edges_are_right_under_a_tint),
        TEST(a_change_to_the_picture_wins_over_its_alpha),
        TEST(a_soft_sprite_outlives_its_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
