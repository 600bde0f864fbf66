#include "sprite/sprite.h"
#include "tests/unit/sprite/styles.h"

#include <limits.h>

static void plain_blit(fbk_surface *target, const fbk_surface *picture, int64_t left, int64_t top,
                       const fbk_style *style)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            uint8_t color = *pixel_of(picture, style->flip & FBK_FLIP_X ? picture->width - 1 - x : x,
                                      style->flip & FBK_FLIP_Y ? picture->height - 1 - y : y);
            if (color && style->silhouette) color = (uint8_t)style->silhouette;
            if (color && style->remap) color = style->remap->to[color];
            if (!color || !inside(target->clip, left + x, top + y)) continue;
            uint8_t *pixel = pixel_of(target, left + x, top + y);
            *pixel = style->blend ? style->blend->to[color][*pixel] : color;
        }
    }
}

static void check_styled(const fbk_surface *before, const fbk_surface *picture, const fbk_sprite *sprite, int x, int y,
                         const fbk_style *style)
{
    fbk_surface *expected = twin_of(before);
    plain_blit(expected, picture, x, y, style ? style : &(fbk_style){ 0 });
    FOR_EACH_CPU_LEVEL (level) {
        fbk_surface *target = twin_of(before);
        fbk_blit_styled(target, sprite, x, y, style);
        if (!same_picture(target, expected))
            fail_msg("%s: %d×%d at %d, %d", fbk_cpu_name(level), picture->width, picture->height, x, y);
        fbk_surface_free(target);
    }
    fbk_surface_free(expected);
}

static void check_blit(const fbk_surface *before, const fbk_surface *picture, const fbk_sprite *sprite, int x, int y)
{
    check_styled(before, picture, sprite, x, y, NULL);
}

/* Runs and gaps of every length up to a limit, with some rows left empty. */
static fbk_surface *streaked_picture(fbk_random *random, int width, int height)
{
    fbk_surface *picture = fbk_surface_new(width, height);
    require(picture);
    const int longest[] = { 1 << fbk_random_int(random, 1, 9), 1 << fbk_random_int(random, 1, 9) };
    for (int y = 0; y < height; y += one_in(random, 9) ? 3 : 1)
        for (int x = 0, opaque = one_in(random, 2); x < width; opaque = !opaque)
            for (int run = fbk_random_int(random, 1, longest[opaque]); run && x < width; run--, x++)
                *pixel_of(picture, x, y) = opaque ? (uint8_t)(1 + (x * 7 + y * 31) % 255) : 0;
    return picture;
}

static void every_width_alignment_and_clip(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int width = 1; width <= 200; width++) {
        fbk_surface *target = random_target(&random, 2 * width + 131, 7);
        for (int shape = 0; shape < 2; shape++) {
            fbk_surface *picture = random_picture(&random, width, fbk_random_int(&random, 1, 5));
            *pixel_of(picture, 0, 0) = *pixel_of(picture, width - 1, 0) = 0x80;
            fbk_sprite *sprite = fbk_sprite_new(picture);
            for (int i = 0; i < 64; i++) {
                const int cut = fbk_random_int(&random, 0, width), y = fbk_random_int(&random, -2, 5);
                check_blit(target, picture, sprite, target->clip.x + i, y);
                if (i % 4 == 0)
                    check_blit(target, picture, sprite, target->clip.x + (i % 8 ? target->clip.w : 0) - cut, y);
            }
            fbk_sprite_free(sprite);
            fbk_surface_free(picture);
        }
        fbk_surface_free(target);
    }
}

/* Whichever level a sprite was compiled for, every level draws it. */
static void compiled_equals_plain_on_large_sprites(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        int with_program = 0;
        for (int round = 0; round < 80; round++) {
            const int width = fbk_random_int(&random, 17, round % 3 ? 200 : 1200);
            fbk_surface *picture =
                (round % 4 ? streaked_picture : random_picture)(&random, width, fbk_random_int(&random, 1, 24));
            fbk_surface *target = random_target(&random, fbk_random_int(&random, 10, width * 2), 20);
            require(fbk_cpu_use(level) == 0);
            fbk_sprite *sprite = fbk_sprite_new(picture);
            with_program += fbk_compiled(sprite)->spans != NULL;
            for (unsigned i = 0; i < 8; i++) {
                const int x = i & 1 ? fbk_random_int(&random, -width, target->width) : target->clip.x + (int)i;
                const int y = fbk_random_int(&random, -picture->height / 2, 10);
                check_styled(target, picture, sprite, x, y, &(fbk_style){ .flip = i & (FBK_FLIP_X | FBK_FLIP_Y) });
            }
            fbk_sprite_free(sprite);
            fbk_surface_free(picture);
            fbk_surface_free(target);
        }
        require(with_program > 3);
    }
}

static void every_coloring_at_every_width(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int step = 1; step <= 180; step++) {
        const int width = step <= 140 ? step : step + (step <= 170 ? 880 : 1875); /* and about the blend's batches */
        fbk_surface *picture = streaked_picture(&random, width + 20, fbk_random_int(&random, 1, width < 140 ? 70 : 3));
        fbk_surface *target = random_target(&random, width + 9, picture->height);
        target->clip = (fbk_rect){ 4, 0, width, target->height };
        fbk_sprite *sprite = fbk_sprite_new(picture);
        for (int i = 0; i < 8; i++) {
            fbk_style style =
                colored_style(i & 1 ? fbk_random_int(&random, 1, 255) : 0, i & 2, i & 4, one_in(&random, 4));
            if (one_in(&random, 3)) style.flip = (unsigned)fbk_random_int(&random, 1, 3) * FBK_FLIP_Y;
            check_styled(target, picture, sprite, fbk_random_int(&random, -16, 4), 0, &style);
        }
        fbk_sprite_free(sprite);
        fbk_surface_free(picture);
        fbk_surface_free(target);
    }
}

static void far_coordinates_and_no_sprite_draw_nothing(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *picture = random_picture(&random, 20, 20), *target = random_target(&random, 40, 40);
    fbk_sprite *sprite = fbk_sprite_new(picture);
    const int far[] = { INT_MIN, INT_MIN + 10, 5, INT_MAX - 10, INT_MAX };
    for (int i = 0; i < 25; i++) check_blit(target, picture, sprite, far[i % 5], far[i / 5]);
    fbk_clear(picture, 0);
    check_blit(target, picture, NULL, 5, 5);
    fbk_sprite_free(sprite);
    fbk_surface_free(picture);
    fbk_surface_free(target);
}

static void a_part_keeps_its_place_and_its_box(void **state)
{
    (void)state;
    fbk_surface *atlas = fbk_surface_new(20, 20);
    fbk_fill_rect(atlas, 10, 11, 3, 2, 7);
    fbk_fill_rect(atlas, 0, 0, 9, 20, 9);
    fbk_sprite *sprite = fbk_sprite_from_part(atlas, (fbk_rect){ 9, 9, 30, 30 }, (fbk_point){ 4, 1 }, 16, 12);
    require(sprite && sprite->width == 16 && sprite->height == 12);
    assert_memory_equal(&sprite->box, (&(fbk_rect){ 5, 3, 3, 2 }), sizeof(fbk_rect));
    for (int y = -1; y < 13; y++)
        for (int x = -1; x < 17; x++) assert_int_equal(fbk_sprite_pixel(sprite, x, y), inside(sprite->box, x, y) * 7);
    assert_null(fbk_sprite_load("no-such-ship.png", NULL));
    assert_error_mentions("no-such-ship.png");
    fbk_sprite_free(sprite);
    fbk_surface_free(atlas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_alignment_and_clip),
        cmocka_unit_test(compiled_equals_plain_on_large_sprites),
        cmocka_unit_test(every_coloring_at_every_width),
        cmocka_unit_test(far_coordinates_and_no_sprite_draw_nothing),
        cmocka_unit_test(a_part_keeps_its_place_and_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
