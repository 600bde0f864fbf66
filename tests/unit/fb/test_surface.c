/* Views, clips, pixels, copies, scrolling and flood fill. */
#include "tests/unit/fb/canvas.h"

#include <limits.h>

enum { SIZE = 40, ROUNDS = 1500 };

static void views_share_pixels_and_clips_stay_inside(void **state)
{
    (void)state;
    fbk_surface *surface = fbk_surface_new(6, 3), *view = fbk_surface_view(surface, 1, 1, 4, 2);
    fbk_surface *inner = fbk_surface_view(view, 2, 1, 2, 1);
    require(surface && view && inner);
    fbk_clear(view, 1);
    fbk_clear(inner, 2);
    const fbk_rect old = fbk_clip(surface, &(fbk_rect){ 5, -9, INT_MAX, 11 });
    require(old.x == 0 && old.y == 0 && old.w == 6 && old.h == 3);
    fbk_clear(surface, 3);
    fbk_put_pixel(surface, 0, 0, 4);
    assert_int_equal(fbk_get_pixel(surface, 3, 2), 2);
    fbk_clip(surface, &(fbk_rect){ INT_MIN, INT_MIN, INT_MAX, INT_MAX });
    fbk_clear(surface, 5);
    fbk_clip(surface, NULL);
    fbk_put_pixel(surface, 0, 2, 6);
    fbk_put_pixel(view, -1, 0, 7);
    assert_picture(surface, ".....3"
                            ".11113"
                            "61122.");
    require(fbk_get_pixel(view, 4, 0) == -1 && fbk_get_pixel(view, 0, INT_MIN) == -1);

    require(!fbk_surface_view(surface, 3, 0, 4, 1) && !fbk_surface_view(surface, INT_MAX, 0, INT_MAX, 1));
    assert_error_mentions("within the 6×3 surface");
    require(!fbk_surface_new(0, 1) && !fbk_surface_new(1, FBK_MAX_SIZE + 1));
    fbk_surface_free(inner);
    fbk_surface_free(view);
    fbk_surface_free(surface);
}

static void whole_surfaces_clear_and_copy(void **state)
{
    (void)state;
    fbk_surface *a = fbk_surface_new(3, 3), *b = fbk_surface_new(3, 3);
    require(a && b);
    fbk_clear(a, 1);
    fbk_fill_rect(a, 0, 1, 3, 1, 2);
    fbk_copy(b, a, NULL, 0, 1);
    assert_picture(b, "...111222");
    fbk_surface_free(a);
    fbk_surface_free(b);
}

static void copies_read_before_they_write(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < ROUNDS; round++) {
        use_next_level(round % FBK_CPU_LEVELS);
        const int width = round % 7 ? SIZE : 700, height = SIZE * SIZE / width;
        const struct canvas canvas = canvas_new(&random, width, height, 256),
                            other = canvas_new(&random, width, height, 256);
        const fbk_surface *source = round % 3 == 0 ? other.view : round % 3 == 1 ? canvas.view : canvas.whole;
        int n[6];
        for (int i = 0; i < 6; i++) n[i] = any_int(&random, i < 4 ? SIZE / 4 : SIZE);
        const fbk_rect area = round % 4 ? (fbk_rect){ n[2], n[3], n[4], n[5] } : (fbk_rect){ 0, 0, INT_MAX, INT_MAX };
        for (int y = 0; y < source->height; y++) {
            for (int x = 0; x < source->width; x++) {
                const int64_t across = (int64_t)x - area.x, down = (int64_t)y - area.y;
                if (across >= 0 && down >= 0 && across < area.w && down < area.h)
                    canvas_expect(canvas, n[0] + across, n[1] + down, source->pixels[y * source->pitch + x]);
            }
        }
        fbk_copy(canvas.view, source, round % 4 ? &area : NULL, n[0], n[1]);
        canvas_check(canvas);
        canvas_check(other);
    }
}

static void scrolling_fills_or_wraps(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < ROUNDS; round++) {
        const struct canvas canvas = canvas_new(&random, SIZE, SIZE, 256);
        const fbk_rect clip = canvas.view->clip;
        const int dx = any_int(&random, SIZE / 2), dy = any_int(&random, SIZE / 2);
        const int color = round % 2 ? FBK_SCROLL_WRAP : INK;
        for (int i = 0; i < clip.w * clip.h; i++) {
            int64_t x = (int64_t)(i % clip.w) - dx, y = (int64_t)(i / clip.w) - dy;
            if (color == FBK_SCROLL_WRAP) x = (x % clip.w + clip.w) % clip.w, y = (y % clip.h + clip.h) % clip.h;
            const bool gap = x < 0 || y < 0 || x >= clip.w || y >= clip.h;
            canvas_expect(canvas, clip.x + i % clip.w, clip.y + i / clip.w,
                          gap ? INK : fbk_get_pixel(canvas.view, clip.x + (int)x, clip.y + (int)y));
        }
        fbk_scroll(canvas.view, dx, dy, color);
        canvas_check(canvas);
    }
}

/* Where the clip is as wide as the pitch, the rows move as one. */
static void whole_rows_scroll(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < ROUNDS; round++) {
        const int width = fbk_random_int(&random, 1, 15), top = round % 3, height = fbk_random_int(&random, 1, 10);
        const int dx = fbk_random_int(&random, -width, width), dy = fbk_random_int(&random, -height, height);
        fbk_surface *surface = fbk_surface_new(width, height + 2 * top);
        require(surface);
        for (int i = 0; i < width * surface->height; i++) surface->pixels[i] = (uint8_t)i;
        fbk_clip(surface, &(fbk_rect){ 0, top, width, height });
        fbk_scroll(surface, dx, dy, 255);
        for (int i = 0; i < width * surface->height; i++) {
            const int row = i / width - top, x = i % width - dx, y = row - dy;
            const bool gap = x < 0 || y < 0 || x >= width || y >= height;
            assert_int_equal(surface->pixels[i], row < 0 || row >= height ? i : gap ? 255 : (y + top) * width + x);
        }
        fbk_surface_free(surface);
    }
}

static void spread(struct canvas canvas, int x, int y, int old)
{
    if (canvas_expected(canvas, x, y) != old) return;
    canvas_expect(canvas, x, y, INK);
    if (canvas_expected(canvas, x, y) != INK) return; /* outside the clip */
    for (int side = 0; side < 4; side++)
        spread(canvas, x + (side == 0) - (side == 1), y + (side == 2) - (side == 3), old);
}

static void flood_fill_equals_recursion(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < ROUNDS; round++) {
        const struct canvas canvas = canvas_new(&random, SIZE, SIZE, 2 + round % 30);
        for (int i = 0; i < canvas.whole->pitch * canvas.whole->height; i++)
            canvas.expected[i] = canvas.whole->pixels[i] = canvas.expected[i] > 0;
        const int x = any_int(&random, SIZE / 3), y = any_int(&random, SIZE / 3),
                  old = fbk_get_pixel(canvas.view, x, y);
        if (old >= 0) spread(canvas, x, y, old);
        assert_int_equal(fbk_flood_fill(canvas.view, x, y, INK), 0);
        assert_int_equal(fbk_flood_fill(canvas.view, x, y, INK), 0);
        canvas_check(canvas);
    }
}

static void flood_fill_outgrows_its_stack(void **state)
{
    (void)state;
    fbk_surface *sieve = fbk_surface_new(501, 501);
    require(sieve);
    for (int i = 0; i < 250 * 250; i++) fbk_put_pixel(sieve, i % 250 * 2 + 1, i / 250 * 2 + 1, 1);
    assert_int_equal(fbk_flood_fill(sieve, 0, 0, INK), 0);
    for (int i = 0; i < 501 * 501; i++) require(sieve->pixels[i] == (i % 501 % 2 && i / 501 % 2 ? 1 : INK));
    fbk_surface_free(sieve);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_share_pixels_and_clips_stay_inside),
        cmocka_unit_test(whole_surfaces_clear_and_copy),
        cmocka_unit_test(copies_read_before_they_write),
        cmocka_unit_test(scrolling_fills_or_wraps),
        cmocka_unit_test(whole_rows_scroll),
        cmocka_unit_test(flood_fill_equals_recursion),
        cmocka_unit_test(flood_fill_outgrows_its_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
