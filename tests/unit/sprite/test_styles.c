/* Styled blits against the header's description, worked out one pixel at a time with the C library's maths. */
#include "tests/unit/sprite/styles.h"

#include <limits.h>
#include <math.h>

struct layout {
    int w, h, drawn_w, drawn_h;
    double left, top, pivot_x, pivot_y, cos, sin;
};

static struct layout lay_out(const fbk_surface *picture, int x, int y, const fbk_style *style)
{
    const bool swap = style->flip & FBK_FLIP_DIAGONAL;
    struct layout at = { .w = swap ? picture->height : picture->width, .h = swap ? picture->width : picture->height };
    const float scale = style->scale == 0 ? 1 : style->scale;
    at.drawn_w = (int)floor((float)(style->width ? style->width : at.w) * scale + 0.5);
    at.drawn_h = (int)floor((float)(style->height ? style->height : at.h) * scale + 0.5);
    at.pivot_x = (style->anchor ? at.drawn_w / 2.0 : 0) + floor((double)style->pivot.x * at.drawn_w / at.w + 0.5);
    at.pivot_y = style->anchor * at.drawn_h / 2.0 + floor((double)style->pivot.y * at.drawn_h / at.h + 0.5);
    at.left = x - floor(at.pivot_x);
    at.top = y - floor(at.pivot_y);
    at.cos = cos(style->angle * M_PI / 180);
    at.sin = sin(style->angle * M_PI / 180);
    /* After a quarter turn, a picture that would lie between pixels moves half a pixel up and to the left. */
    if (fabs(at.cos) < 1e-9 && fmod(at.pivot_x + at.pivot_y, 1) != 0) at.left -= 0.5, at.top -= 0.5;
    return at;
}

static uint8_t expected_pixel(const fbk_surface *picture, const struct layout *at, const fbk_style *style, int x, int y,
                              double nudge_u, double nudge_v, uint8_t under)
{
    if (at->drawn_w < 1 || at->drawn_h < 1) return under;
    const double dx = x + 0.5 - at->left - at->pivot_x, dy = y + 0.5 - at->top - at->pivot_y;
    int u = (int)floor((dx * at->cos + dy * at->sin + at->pivot_x) * at->w / at->drawn_w + nudge_u);
    int v = (int)floor((dy * at->cos - dx * at->sin + at->pivot_y) * at->h / at->drawn_h + nudge_v);
    if (u < 0 || v < 0 || u >= at->w || v >= at->h) return under;
    if (style->flip & FBK_FLIP_X) u = at->w - 1 - u;
    if (style->flip & FBK_FLIP_Y) v = at->h - 1 - v;
    uint8_t color = style->flip & FBK_FLIP_DIAGONAL ? *pixel_of(picture, v, u) : *pixel_of(picture, u, v);
    if (color && style->silhouette) color = (uint8_t)style->silhouette;
    if (color && style->remap) color = style->remap->to[color];
    return !color ? under : style->blend ? style->blend->to[color][under] : color;
}

/* A turned picture is walked in fixed point, so a sample within a hair of a pixel's edge may fall on either side. */
static void check_pixels(const fbk_surface *drawn, const fbk_surface *before, const fbk_surface *picture,
                         fbk_point place, const fbk_style *style, fbk_rect bounds)
{
    const struct layout at = lay_out(picture, place.x, place.y, style);
    const double hair = style->angle != 0 || style->flip & FBK_FLIP_DIAGONAL ? 0.01 : 0;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            const uint8_t got = *pixel_of(drawn, x, y), under = *pixel_of(before, x, y);
            if (!inside(drawn->clip, x, y) || !inside(bounds, x, y)) require(got == under);
            bool right = !inside(drawn->clip, x, y);
            for (int i = 0; i < 4 && !right; i++)
                right =
                    got == expected_pixel(picture, &at, style, x, y, i & 1 ? hair : -hair, i & 2 ? hair : -hair, under);
            if (!right)
                fail_msg("(%d, %d): flip %u, angle %g, scale %g", x, y, style->flip, style->angle, style->scale);
        }
    }
}

static void any_combination_matches_the_description_at_every_level(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 700; round++) {
        const int width = fbk_random_int(&random, 1, round % 8 ? 70 : 260);
        fbk_surface *picture = random_picture(&random, width, fbk_random_int(&random, 1, 50));
        fbk_surface *before = random_target(&random, 170, 48), *first = NULL;
        fbk_sprite *sprite = fbk_sprite_new(picture);
        const fbk_style style = random_style(&random);
        const int x = fbk_random_int(&random, -20, 120), y = fbk_random_int(&random, -10, 40);
        FOR_EACH_CPU_LEVEL (level) {
            fbk_surface *target = twin_of(before);
            fbk_blit_styled(target, sprite, x, y, &style);
            if (first) {
                require(same_picture(target, first));
                fbk_surface_free(target);
            } else {
                first = target;
                check_pixels(target, before, picture, (fbk_point){ x, y }, &style,
                             fbk_sprite_bounds(sprite, x, y, &style));
            }
        }
        fbk_sprite_free(sprite);
        fbk_surface_free(picture);
        fbk_surface_free(before);
        fbk_surface_free(first);
    }
}

static void clipping_changes_no_pixel(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 300; round++) {
        fbk_sprite *sprite = random_sprite(&random, 80);
        fbk_surface *whole = fbk_surface_new(150, 90), *parts = fbk_surface_new(150, 90);
        const fbk_style style = random_style(&random);
        fbk_blit_styled(whole, sprite, 60, 40, &style);
        const int x = fbk_random_int(&random, 0, 150), y = fbk_random_int(&random, 0, 90);
        for (int i = 0; i < 4; i++) {
            fbk_clip(parts, &(fbk_rect){ i & 1 ? x : x - 150, i & 2 ? y : y - 90, 150, 90 });
            fbk_blit_styled(parts, sprite, 60, 40, &style);
        }
        require(same_picture(whole, parts));
        fbk_sprite_free(sprite);
        fbk_surface_free(whole);
        fbk_surface_free(parts);
    }
}

static void a_quarter_turn_goes_clockwise_about_the_pivot(void **state)
{
    (void)state;
    fbk_surface *picture = fbk_surface_new(3, 2), *target = fbk_surface_new(4, 4);
    memcpy(picture->pixels, "abcdef", 6);
    fbk_sprite *sprite = fbk_sprite_new(picture);
    fbk_clear(target, '.');
    fbk_blit_styled(target, sprite, 2, 1, &(fbk_style){ .angle = 90, .pivot = { 1, 1 } });
    assert_memory_equal(target->pixels, ".da..eb..fc.....", 16);
    fbk_sprite_free(sprite);
    fbk_surface_free(picture);
    fbk_surface_free(target);
}

static void right_angles_keep_every_pixel(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *target = fbk_surface_new(160, 160);
    for (int round = 0; round < 600; round++) {
        fbk_surface *picture = fbk_surface_new(fbk_random_int(&random, 1, 15), fbk_random_int(&random, 1, 16));
        const int count = picture->width * picture->height, scale = fbk_random_int(&random, 1, 3);
        for (int i = 0; i < count; i++) picture->pixels[i] = (uint8_t)(i + 1);
        fbk_sprite *sprite = fbk_sprite_new(picture);
        const fbk_style style = { .flip = round % 8,
                                  .anchor = round % 3,
                                  .pivot = { round % 5, -(round % 7) },
                                  .scale = (float)scale,
                                  .angle = 90.0F * (float)fbk_random_int(&random, -5, 5) };
        fbk_clear(target, 0);
        fbk_blit_styled(target, sprite, 80, 80, &style);
        int drawn[FBK_COLORS] = { 0 };
        for (int i = 0; i < 160 * 160; i++) drawn[target->pixels[i]]++;
        for (int i = 1; i <= count; i++) assert_int_equal(drawn[i], scale * scale);
        const fbk_rect bounds = fbk_sprite_bounds(sprite, 80, 80, &style);
        assert_int_equal(bounds.w * bounds.h, count * scale * scale);
        fbk_sprite_free(sprite);
        fbk_surface_free(picture);
    }
    fbk_surface_free(target);
}

static void extreme_styles_stay_within_the_clip(void **state)
{
    (void)state;
    const int ints[] = { 0, 0, 1, 7, -1, 70000, INT_MAX, INT_MIN, 1000000000 };
    const float floats[] = { 0, 0, 1e-30F, 0.01F, -3, 45, 9000, 1e30F, INFINITY, NAN };
    fbk_random random = seeded_random();
    fbk_sprite *sprite = solid_sprite(300, 5, 3);
    fbk_surface *target = fbk_surface_new(30, 30);
    fbk_clip(target, &(fbk_rect){ 5, 5, 20, 20 });
    for (int round = 0; round < 20000; round++) {
        int n[6];
        for (int i = 0; i < 6; i++) n[i] = ints[fbk_random_int(&random, 0, 8)];
        fbk_style style = {
            .flip = round % 8, .anchor = round % 3, .pivot = { n[0], n[1] }, .width = n[2], .height = n[3]
        };
        style.scale = floats[fbk_random_int(&random, 0, 9)];
        style.angle = floats[fbk_random_int(&random, 0, 9)];
        fbk_blit_styled(target, sprite, n[4], n[5], &style);
    }
    for (int i = 0; i < 900; i++) assert_int_equal(target->pixels[i], inside(target->clip, i % 30, i / 30) ? 3 : 0);
    fbk_sprite_free(sprite);
    fbk_surface_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_combination_matches_the_description_at_every_level),
        cmocka_unit_test(clipping_changes_no_pixel),
        cmocka_unit_test(a_quarter_turn_goes_clockwise_about_the_pivot),
        cmocka_unit_test(right_angles_keep_every_pixel),
        cmocka_unit_test(extreme_styles_stay_within_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
