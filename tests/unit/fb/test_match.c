/* Searching for the closest colour, at every CPU level, beside a full search. */
#include "fb/color/histogram.h"
#include "fb/color/match.h"
#include "fb/image/picture.h"
#include "tests/support/check.h"

enum { WIDEST = 150, TALLEST = 90 };

static int channel(uint32_t rgb, int c)
{
    return (int)(rgb >> 8 * c & 255);
}

/* Among those from `first` on; the lowest index wins a tie. */
static int full_search(const uint32_t *colors, int first, int count, uint32_t rgb)
{
    int best = 0, least = INT32_MAX;
    for (int i = first; i < count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            const int away = channel(colors[i], c) - channel(rgb, c);
            distance += away * away;
        }
        if (distance < least) least = distance, best = i;
    }
    return best;
}

static void read_palette(const fbk_palette *palette, uint32_t colors[FBK_COLORS])
{
    for (int i = 0; i < FBK_COLORS; i++) colors[i] = fbk_palette_color(palette, i);
}

/* The masks crowd the colours into a few cells, or onto a lattice full of ties. */
static void the_matcher_equals_a_full_search(void **state)
{
    (void)state;
    enum { SEARCHES = 400 };
    static const uint32_t masks[] = { 0xffffff, 0x1f1f1f, 0xc0c0c0, 0x0303ff };
    static const int counts[] = { 1, 4, 9, 17, 100, 256 };
    fbk_random random = seeded_random();
    struct fbk_matcher *matcher = fbk_matcher_new();
    require(matcher);
    for (int round = 0; round < 24; round++) {
        const uint32_t mask = masks[round % 4], base = fbk_random_bits(&random) >> 8 & ~mask;
        const int count = counts[round / 4];
        uint32_t colors[FBK_COLORS], wanted[SEARCHES];
        uint8_t expected[SEARCHES], found[SEARCHES];
        for (int i = 0; i < count; i++) colors[i] = base | (fbk_random_bits(&random) & mask);
        for (int i = 0; i < SEARCHES; i++) {
            wanted[i] = i % 2 ? fbk_random_bits(&random) : base ^ (fbk_random_bits(&random) & (mask | 0x202020));
            expected[i] = (uint8_t)full_search(colors, 0, count, wanted[i]);
        }
        FOR_EACH_CPU_LEVEL (level) {
            fbk_matcher_reset(matcher);
            for (int i = 0; i < count; i++) fbk_matcher_add(matcher, i, colors[i]);
            if (round % 5 == 0) matcher->used = FBK_MATCH_POOL - 300; /* so it runs out of room */
            fbk_matcher_find(matcher, wanted, SEARCHES, found);
            assert_memory_equal(found, expected, SEARCHES);
        }
    }
    free(matcher);
}

static void blends_are_exact_where_they_are_symmetric_too(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_palette *palette = fbk_palette_new();
    uint32_t colors[FBK_COLORS];
    for (int i = 1; i < FBK_COLORS; i++) fbk_palette_set(palette, i, fbk_random_bits(&random) >> 8);
    fbk_palette_set(palette, 200, fbk_palette_color(palette, 100));
    read_palette(palette, colors);
    FOR_EACH_CPU_LEVEL (level) {
        for (int mode = FBK_BLEND_MIX; mode <= FBK_BLEND_MULTIPLY; mode++) {
            fbk_blend *blend = fbk_blend_new(palette, (fbk_blend_mode)mode, mode == FBK_BLEND_MIX ? 0.5F : 1);
            require(blend);
            for (int round = 0; round < 300; round++) {
                const int over = round < 2 ? 100 + 100 * round : fbk_random_int(&random, 1, 255);
                const int under = round < 2 ? 300 - over : round < 9 ? 0 : fbk_random_int(&random, 0, 255);
                uint32_t rgb = 0;
                for (int c = 0; c < 3; c++) {
                    const int a = channel(colors[over], c), b = channel(colors[under], c);
                    const int results[] = { (a + b + 1) / 2, a + b > 255 ? 255 : a + b, (a * b + 127) / 255 };
                    rgb |= (uint32_t)results[mode] << 8 * c;
                }
                const bool unchanged = under && rgb == colors[under];
                assert_int_equal(blend->to[over][under], unchanged ? under : full_search(colors, 1, FBK_COLORS, rgb));
            }
            fbk_blend_free(blend);
        }
    }
    fbk_palette_free(palette);
}

/* Floyd and Steinberg's method as the books give it, a whole row at a time, among the first `count` colours. */
static void convert_simply(const uint32_t *argb, int width, int height, const uint32_t *colors, int count, bool dither,
                           uint8_t *indices)
{
    static int owed[TALLEST + 1][WIDEST + 2][3];
    memset(owed, 0, sizeof owed);
    for (int i = 0; i < width * height; i++) {
        const int y = i / width, step = y / 4 % 2 ? -1 : 1, x = step > 0 ? i % width : width - 1 - i % width;
        const int at = y * width + x;
        uint32_t wanted = 0;
        for (int c = 0; c < 3; c++) {
            const int value = channel(argb[at], c) + owed[y][x + 1][c] / 16;
            wanted |= (uint32_t)(value < 0 ? 0 : value > 255 ? 255 : value) << 8 * c;
        }
        indices[at] = argb[at] >> 31 ? (uint8_t)full_search(colors, 1, count, wanted) : 0;
        for (int c = 0; c < 3 && dither && indices[at]; c++) {
            const int error = channel(wanted, c) - channel(colors[indices[at]], c);
            owed[y][x + 1 + step][c] += 7 * error;
            owed[y + 1][x + 1 - step][c] += 3 * error;
            owed[y + 1][x + 1][c] += 5 * error;
            owed[y + 1][x + 1 + step][c] += error;
        }
    }
}

/* The game's own entries leave 16 to 39 free. The largest picture has more colours than the histogram has bins. */
static void pictures_get_the_closest_colours_of_one_palette_at_every_level(void **state)
{
    (void)state;
    enum { IN_USE = 40 };
    static const fbk_point sizes[] = { { WIDEST, TALLEST }, { 1, 70 }, { 3, 30 }, { 90, 1 }, { 37, 14 } };
    static uint32_t argb[WIDEST * TALLEST];
    static uint8_t expected[WIDEST * TALLEST];
    fbk_random random = seeded_random();
    fbk_palette *palette = fbk_palette_new();
    for (int round = 0; round < 20; round++) {
        const fbk_point size = sizes[round / 4];
        const fbk_image_options options = { .dither = round & 1, .hard_edges = true };
        struct fbk_picture_frame frame = { .width = size.x, .height = size.y };
        const struct fbk_picture picture = {
            .argb = argb, .pixel_count = (size_t)size.x * size.y, .frames = &frame, .frame_count = 1
        };
        for (size_t i = 0; i < picture.pixel_count; i++)
            argb[i] = fbk_random_bits(&random) | (round & 2 && i % 7 == 0 ? 0 : 0x80000000);
        uint32_t first[FBK_COLORS], colors[FBK_COLORS];
        bool known = false;
        FOR_EACH_CPU_LEVEL (level) {
            fbk_palette_reset(palette);
            fbk_palette_gradient(palette, IN_USE, FBK_COLORS - IN_USE, 0, 0xffffff);
            fbk_images *images = fbk_picture_import(&picture, "noise", palette, &options);
            require(images);
            read_palette(palette, known ? colors : first);
            if (known) assert_memory_equal(colors, first, sizeof first);
            if (!known) convert_simply(argb, size.x, size.y, first, IN_USE, options.dither, expected);
            known = true;
            assert_memory_equal(images->frames[0].surface->pixels, expected, picture.pixel_count);
            fbk_images_free(images);
        }
    }
    fbk_palette_free(palette);
}

/* The noise has more colours than the histogram has bins, so the sky's four shades come to share one. */
static void a_sky_keeps_its_shades_beside_noise(void **state)
{
    (void)state;
    enum { SIDE = 400, NOISY_ROWS = 40, BAND = (SIDE - NOISY_ROWS) / 4 };
    static const uint32_t shades[] = { 0x4080c0, 0x4f80c0, 0x4087cf, 0x4f87cf };
    static uint32_t argb[SIDE * SIDE];
    fbk_random random = seeded_random();
    for (int i = 0; i < SIDE * SIDE; i++)
        argb[i] = 0xff000000 | (i / SIDE < 4 * BAND ? shades[i / SIDE / BAND] : fbk_random_bits(&random));
    struct fbk_picture_frame frame = { .width = SIDE, .height = SIDE };
    const struct fbk_picture picture = {
        .argb = argb, .pixel_count = (size_t)SIDE * SIDE, .frames = &frame, .frame_count = 1
    };
    fbk_palette *palette = fbk_palette_new();
    fbk_images *images = fbk_picture_import(&picture, "sky", palette, &(fbk_image_options){ 0 });
    require(images);
    for (int i = 0; i < 4; i++) {
        const uint32_t shown = fbk_palette_color(palette, images->frames[0].surface->pixels[i * BAND * SIDE]);
        for (int c = 0; c < 3; c++)
            assert_in_range(channel(shown, c), channel(shades[i], c) - 1, channel(shades[i], c) + 1);
    }
    fbk_images_free(images);
    fbk_palette_free(palette);
}

static void shared_bins_lose_no_pixel(void **state)
{
    (void)state;
    enum { COUNT = 50000 };
    static uint32_t argb[COUNT];
    fbk_random random = seeded_random();
    uint64_t sums[4] = { 0 };
    for (int i = 0; i < COUNT; i++) {
        argb[i] = i % 5 == 1 ? argb[i - 1] : fbk_random_bits(&random) | (i % 3 ? 0xff000000 : 0);
        for (int c = 0; c < 4 && argb[i] >> 31; c++) sums[c] += c < 3 ? channel(argb[i], 2 - c) : 1;
    }
    struct fbk_histogram histogram;
    require(fbk_histogram_init(&histogram, COUNT) == 0 &&
            fbk_histogram_add_pixels(&histogram, argb, COUNT, (struct fbk_clear_rule){ FBK_HALF_OPAQUE, 0 }));
    require(histogram.count <= histogram.capacity && histogram.count > histogram.capacity / 8);
    for (int i = 0; i < histogram.count; i++)
        for (int c = 0; c < 4; c++) sums[c] -= c < 3 ? histogram.bins[i].sum[c] : histogram.bins[i].count;
    for (int c = 0; c < 4; c++) assert_int_equal(sums[c], 0);

    /* The largest picture, all in one bin. */
    fbk_histogram_add(&histogram, 0xfffefd, FBK_MAX_PIXELS);
    const struct fbk_bin *full = &histogram.bins[*fbk_histogram_slot(&histogram, 0xfffefd) - 1];
    fbk_histogram_finish(&histogram);
    assert_int_equal(full->rgb, 0xfffefd);
    fbk_histogram_release(&histogram);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matcher_equals_a_full_search),
        cmocka_unit_test(blends_are_exact_where_they_are_symmetric_too),
        cmocka_unit_test(pictures_get_the_closest_colours_of_one_palette_at_every_level),
        cmocka_unit_test(a_sky_keeps_its_shades_beside_noise),
        cmocka_unit_test(shared_bins_lose_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
