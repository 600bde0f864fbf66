#include "sprite/sprite.h"
#include "tests/unit/sprite/pictures.h"

#include <limits.h>

static void plain_blit(fbk_surface *target, const fbk_surface *picture, int64_t left, int64_t top)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (*pixel_of(picture, x, y) && inside(target->clip, left + x, top + y))
                *pixel_of(target, left + x, top + y) = *pixel_of(picture, x, y);
}

static void check_blit(const fbk_surface *before, const fbk_surface *picture, const fbk_sprite *sprite, int x, int y)
{
    fbk_surface *expected = twin_of(before);
    plain_blit(expected, picture, x, y);
    FOR_EACH_CPU_LEVEL (level) {
        fbk_surface *target = twin_of(before);
        fbk_blit(target, sprite, x, y);
        if (!same_picture(target, expected))
            fail_msg("%s: %d×%d at %d, %d", fbk_cpu_name(level), picture->width, picture->height, x, y);
        fbk_surface_free(target);
    }
    fbk_surface_free(expected);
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
        for (int round = 0; round < 30; round++) {
            const int width = fbk_random_int(&random, 17, round % 3 ? 200 : 1200);
            const int height = fbk_random_int(&random, 1, 120);
            fbk_surface *picture = random_picture(&random, width, height), *target = random_target(&random, 640, 100);
            require(fbk_cpu_use(level) == 0);
            fbk_sprite *sprite = fbk_sprite_new(picture);
            with_program += fbk_compiled(sprite)->spans != NULL;
            for (int i = 0; i < 3; i++) {
                const int x = fbk_random_int(&random, -width, 640);
                check_blit(target, picture, sprite, x, fbk_random_int(&random, -height / 2, 50));
            }
            fbk_sprite_free(sprite);
            fbk_surface_free(picture);
            fbk_surface_free(target);
        }
        require(with_program > 1);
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
        cmocka_unit_test(far_coordinates_and_no_sprite_draw_nothing),
        cmocka_unit_test(a_part_keeps_its_place_and_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
