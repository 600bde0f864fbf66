/* Soft drawing at each CPU level, against plain C. */
#include "tests/unit/fb/sharing/paintings.h"
#include "tests/unit/sprite/styles.h"

enum { SIDE = 128 };

/* It starts with a new palette, so each level must also take the same entries for its mixes. */
static void draw(uint8_t pixels[SIDE * SIDE])
{
    fbk_random random = seeded_random();
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *target = fbk_surface_new(SIDE, SIDE);
    struct painting *veil = blank_painting(50, 12);
    /* Rows that are clear, opaque, partly transparent all along, and a mixture. */
    for (int i = 0; i < 50 * 12; i++) {
        const uint32_t alphas[] = { 0, 255, 96, (uint32_t)fbk_random_int(&random, 0, 8) * 255 / 8 };
        veil->argb[i] = alphas[(i / 50 + 1) % 4] << 24 | 0x302010U * (uint32_t)fbk_random_int(&random, 1, 5);
    }
    fbk_sprite *soft = load_painted_sprite(veil, palette, NULL);
    fbk_sprite *floor = load_painted_sprite(tiles(&random, 12), palette, NULL);
    fbk_blit(target, floor, 0, 0);
    for (int i = 0; i < 60; i++) {
        fbk_style style = i % 3 ? (fbk_style){ .flip = i / 3 % 4 } : random_style(&random);
        style.silhouette = i % 5 ? 0 : FBK_PINK;
        const int x = fbk_random_int(&random, -20, SIDE - 20), y = fbk_random_int(&random, -8, SIDE - 4);
        fbk_blit_styled(target, soft, x, y, &style);
    }
    memcpy(pixels, target->pixels, SIDE * SIDE);
    fbk_sprite_free(soft), fbk_sprite_free(floor), fbk_surface_free(target), fbk_palette_free(palette);
}

static void every_level_draws_the_same(void **state)
{
    (void)state;
    static uint8_t expected[SIDE * SIDE], got[SIDE * SIDE];
    fbk_cpu_use(FBK_CPU_C);
    draw(expected);
    FOR_EACH_CPU_LEVEL (level) {
        draw(got);
        assert_memory_equal(got, expected, sizeof expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_level_draws_the_same) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
