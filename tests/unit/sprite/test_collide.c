#include "tests/unit/sprite/styles.h"

#include <limits.h>

static void rectangles_and_circles(void **state)
{
    (void)state;
    const fbk_rect box = { 0, 0, 10, 10 };
    assert_true(fbk_overlap_rects(box, (fbk_rect){ 9, 9, 5, 5 }));
    assert_false(fbk_overlap_rects(box, (fbk_rect){ 10, 0, 5, 5 }));
    assert_false(fbk_overlap_rects(box, (fbk_rect){ 0, -5, 5, 5 }));
    assert_false(fbk_overlap_rects(box, (fbk_rect){ 4, 4, 0, 3 }));
    assert_true(fbk_overlap_rects((fbk_rect){ 5, 5, INT_MAX, INT_MAX }, (fbk_rect){ INT_MAX, INT_MAX, 9, 9 }));

    assert_false(fbk_overlap_circles((fbk_circle){ 0, 0, 2 }, (fbk_circle){ 3, 4, 3 }));
    assert_true(fbk_overlap_circles((fbk_circle){ 0, 0, 2.01F }, (fbk_circle){ 3, 4, 3 }));
    assert_false(fbk_overlap_circles((fbk_circle){ 0, 0, 9 }, (fbk_circle){ 1, 1, 0 }));
    assert_false(fbk_overlap_circle_rect((fbk_circle){ 13, 14, 5 }, box));
    assert_true(fbk_overlap_circle_rect((fbk_circle){ 13, 14, 5.01F }, box));
    assert_true(fbk_overlap_circle_rect((fbk_circle){ 5, 5, 1 }, box));
}

enum { SIZE = 200 };

static fbk_style shape_only(fbk_random *random)
{
    const unsigned flip = (one_in(random, 2) ? FBK_FLIP_X : 0U) | (one_in(random, 2) ? FBK_FLIP_Y : 0U);
    if (!one_in(random, 3)) return (fbk_style){ .flip = flip, .anchor = (fbk_anchor)fbk_random_int(random, 0, 2) };
    fbk_style style = random_style(random);
    style.remap = NULL;
    style.blend = NULL;
    return style;
}

static void pixel_collisions_are_what_the_drawings_show(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *a = fbk_surface_new(SIZE, SIZE), *b = fbk_surface_new(SIZE, SIZE);
    const fbk_rect whole = { 0, 0, SIZE, SIZE };
    int hits = 0, near_misses = 0;
    for (int round = 0; round < 1200; round++) {
        fbk_sprite *first = random_sprite(&random, 90), *second = random_sprite(&random, 70);
        const fbk_style first_style = shape_only(&random), second_style = shape_only(&random);
        const int x = fbk_random_int(&random, 50, 130), y = fbk_random_int(&random, 50, 130);
        const fbk_rect bounds = fbk_sprite_bounds(first, 90, 90, &first_style), rect = { x, y, round % 40, round % 7 };
        if (inside(whole, bounds.x, bounds.y) && inside(whole, bounds.x + bounds.w, bounds.y + bounds.h)) {
            fbk_clear(a, 0);
            fbk_clear(b, 0);
            fbk_blit_styled(a, first, 90, 90, &first_style);
            fbk_blit_styled(b, second, x, y, &second_style);
            bool both = false, in_rect = false;
            for (int row = bounds.y; row < bounds.y + bounds.h; row++) {
                for (int column = bounds.x; column < bounds.x + bounds.w; column++) {
                    both |= *pixel_of(a, column, row) && *pixel_of(b, column, row);
                    in_rect |= *pixel_of(a, column, row) && inside(rect, column, row);
                }
            }
            assert_int_equal(fbk_overlap_sprites(first, 90, 90, &first_style, second, x, y, &second_style), both);
            assert_int_equal(fbk_overlap_sprites(second, x, y, &second_style, first, 90, 90, &first_style), both);
            assert_int_equal(fbk_overlap_sprite_rect(first, 90, 90, &first_style, rect), in_rect);
            hits += both;
            near_misses += !both && fbk_overlap_rects(bounds, fbk_sprite_bounds(second, x, y, &second_style));
        }
        fbk_sprite_free(first);
        fbk_sprite_free(second);
    }
    require(hits > 50 && near_misses > 20);
    fbk_surface_free(a);
    fbk_surface_free(b);
}

static void far_sprites_and_none(void **state)
{
    (void)state;
    fbk_sprite *block = solid_sprite(8, 8, 1);
    assert_true(fbk_overlap_sprites(block, INT_MAX, INT_MIN, NULL, block, INT_MAX - 7, INT_MIN + 7, NULL));
    assert_false(fbk_overlap_sprites(block, INT_MAX, 0, NULL, block, INT_MAX - 8, 0, NULL));
    assert_false(fbk_overlap_sprites(block, INT_MAX, 0, NULL, block, INT_MIN, 0, NULL));
    assert_false(fbk_overlap_sprites(block, 0, 0, NULL, NULL, 2, 2, NULL));
    fbk_sprite_free(block);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_and_circles),
        cmocka_unit_test(pixel_collisions_are_what_the_drawings_show),
        cmocka_unit_test(far_sprites_and_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
