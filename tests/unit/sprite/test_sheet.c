#include "sprite/sheet.h"
#include "tests/unit/sprite/pictures.h"

/* Three columns by two rows of 4×3 cells, coloured 1 to 6, in a margin of 2 and a spacing of 1 that are coloured 99. */
static fbk_surface *grid_image(void)
{
    fbk_surface *image = fbk_surface_new(18, 11);
    fbk_clear(image, 99);
    for (int i = 0; i < 6; i++) fbk_fill_rect(image, 2 + i % 3 * 5, 2 + i / 3 * 4, 4, 3, i + 1);
    return image;
}

static void expect_cells(fbk_sheet *sheet, int count)
{
    require(sheet && sheet->count == count);
    for (int i = 0; i < count; i++) {
        require(sheet->sprites[i]->width == 4 && sheet->sprites[i]->height == 3);
        for (int p = 0; p < 12; p++) assert_int_equal(fbk_sprite_pixel(sheet->sprites[i], p % 4, p / 4), i + 1);
    }
    fbk_sheet_free(sheet);
}

static void cuts_by_size_by_count_and_by_rectangles(void **state)
{
    (void)state;
    fbk_surface *image = grid_image();
    expect_cells(fbk_sheet_cut(image, &(fbk_sheet_options){ .width = 4, .height = 3, .margin = 2, .spacing = 1 }), 6);
    expect_cells(
        fbk_sheet_cut(image, &(fbk_sheet_options){ .columns = 3, .rows = 2, .margin = 2, .spacing = 1, .count = 5 }),
        5);
    const fbk_rect rects[] = { { 2, 2, 4, 3 }, { 7, 2, 4, 3 }, { 16, 2, 4, 3 } };
    expect_cells(fbk_sheet_cut(image, &(fbk_sheet_options){ .rects = rects, .count = 2 }), 2);

    assert_null(fbk_sheet_cut(image, &(fbk_sheet_options){ .rects = rects, .count = 3 }));
    assert_error_mentions("(16, 2)");
    assert_null(fbk_sheet_cut(image, &(fbk_sheet_options){ .width = 19 }));
    assert_error_mentions("does not fit");
    assert_null(fbk_sheet_cut(image, &(fbk_sheet_options){ .width = 4, .spacing = -4 }));
    assert_null(fbk_sheet_cut(image, &(fbk_sheet_options){ .width = 9, .count = 3 }));
    assert_error_mentions("holds 2");
    fbk_surface_free(image);
}

static void loads_a_file_and_names_it_in_errors(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("built without libpng");
    fbk_surface *image = grid_image();
    fbk_palette *palette = fbk_palette_new();
    const char *path = scratch_path("grid.png");
    require(fbk_image_save(path, image, palette) == 0);
    expect_cells(fbk_sheet_load(path, NULL, &(fbk_sheet_options){ .width = 4, .height = 3, .margin = 2, .spacing = 1 }),
                 6);
    assert_null(fbk_sheet_load(path, NULL, &(fbk_sheet_options){ .height = 12 }));
    assert_error_mentions("grid.png");
    fbk_palette_free(palette);
    fbk_surface_free(image);
}

static fbk_sheet *lettered_bank(void)
{
    fbk_sheet *bank = fbk_sheet_new();
    for (int i = 0; i < 4; i++)
        assert_int_equal(
            fbk_sheet_add(bank, i == 3 ? NULL : (char[]){ (char)('a' + i), 0 }, solid_sprite(1, 1, 'a' + i)), i);
    return bank;
}

static void a_bank_goes_by_number_or_name(void **state)
{
    (void)state;
    fbk_sheet *bank = lettered_bank();
    assert_ptr_equal(fbk_sheet_sprite(bank, "c"), bank->sprites[2]);
    assert_string_equal(fbk_sheet_name(bank, 1), "b");
    require(!fbk_sheet_name(bank, 3) && !fbk_sheet_name(bank, 4) && !fbk_sheet_sprite(bank, "d"));
    assert_error_mentions("\"d\"");
    require(fbk_sheet_add(bank, "lost", fbk_sprite_load("lost.png", NULL)) < 0 && bank->count == 4);
    assert_error_mentions("lost.png");
    fbk_sheet_free(bank);
}

/* One letter for each tenth of a second. */
static void expect_frames(const fbk_animation *animation, const char *letters, int ticks)
{
    require(animation);
    for (int tick = 0; letters[tick / 6]; tick++)
        assert_int_equal(fbk_sprite_pixel(fbk_animation_sprite(animation, (uint64_t)tick), 0, 0), letters[tick / 6]);
    assert_int_equal(fbk_animation_ticks(animation), ticks);
}

#define ANIMATE(...) fbk_sheet_animate(bank, "walk", &(fbk_animation_options){ __VA_ARGS__ })

static void animations_loop_rest_and_ping_pong(void **state)
{
    (void)state;
    fbk_sheet *bank = lettered_bank();
    expect_frames(fbk_sheet_animate(bank, NULL, NULL), "abcdabcda", 24);
    expect_frames(ANIMATE(.first = 1, .count = 2, .milliseconds = 200, .plays = 2), "bbccbbcccccc", 48);
    expect_frames(ANIMATE(.first = 1, .reverse = true), "dcbdcb", 18);
    expect_frames(ANIMATE(.ping_pong = true), "abcdcbabcdcba", 36);
    expect_frames(ANIMATE(.ping_pong = true, .plays = 1), "abcdddddd", 24);
    expect_frames(ANIMATE(.ping_pong = true, .plays = 2), "abcdcbaaaaaaa", 42);
    expect_frames(ANIMATE(.ping_pong = true, .count = 1), "aaa", 6);
    expect_frames(ANIMATE(.ping_pong = true, .count = 2), "ababa", 12);
    const fbk_animation *last = ANIMATE(.frames = (int[]){ 3, 0, 1, 2 }, .durations = (int[]){ 100, 300, 200, 100 },
                                        .count = 4, .ping_pong = true);
    expect_frames(last, "daaabbcbbaaadaaa", 72);
    assert_ptr_equal(fbk_sheet_animation(bank, "walk"), last);
    assert_non_null(fbk_animation_sprite(last, UINT64_MAX));
    assert_null(ANIMATE(.first = 2, .count = 3));
    assert_error_mentions("sprite 4");
    assert_null(fbk_sheet_animation(bank, "run"));
    fbk_sheet_free(bank);
}

static void a_file_of_frames_keeps_its_times(void **state)
{
    (void)state;
    fbk_image_frame frames[2] = { { .milliseconds = 300 }, { .milliseconds = 100 } };
    for (int i = 0; i < 2; i++) {
        frames[i].surface = fbk_surface_new(2, 2);
        fbk_clear(frames[i].surface, 'a' + i);
    }
    fbk_sheet *sheet = fbk_sheet_from_images(&(fbk_images){ .frames = frames, .count = 2 }, &(fbk_sheet_options){ 0 });
    expect_frames(fbk_sheet_animation(sheet, "all"), "aaabaaab", 24);
    fbk_sheet_free(sheet);
    for (int i = 0; i < 2; i++) fbk_surface_free(frames[i].surface);
}

static void times_follow_the_open_kit(void **state)
{
    (void)state;
    fbk_sheet *bank = lettered_bank();
    const fbk_animation *walk = ANIMATE(.first = 0);
    fbk_kit *kit = fbk_open(&(fbk_config){ .fps = 30, .display = "memory" });
    require(kit);
    assert_int_equal(fbk_animation_ticks(walk), 12);
    assert_ptr_equal(fbk_animation_sprite(walk, 3), bank->sprites[1]);
    fbk_close(kit);
    assert_int_equal(fbk_animation_ticks(walk), 24);
    fbk_sheet_free(bank);
}

static void what_failed_to_load_can_be_passed_on(void **state)
{
    (void)state;
    fbk_surface *target = fbk_surface_new(4, 4);
    require(target && !fbk_paths_load("absent.txt"));
    fbk_copy(target, NULL, NULL, 0, 0);
    fbk_map_draw(target, NULL, (fbk_point){ 0 }, 0);
    fbk_map_draw_layer(target, NULL, NULL, (fbk_point){ 0 }, 0);
    require(!fbk_sheet_cut(fbk_surface_view(NULL, 0, 0, 1, 1), NULL) && !fbk_sheet_name(NULL, 0));
    require(fbk_map_set_tile(NULL, 1, NULL) == -ENOENT && fbk_map_set_flags(NULL, 1, 1, FBK_SOLID) == -ENOENT);
    assert_error_mentions("absent.txt");
    fbk_surface_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_failed_to_load_can_be_passed_on),
        cmocka_unit_test(cuts_by_size_by_count_and_by_rectangles),
        cmocka_unit_test(loads_a_file_and_names_it_in_errors),
        cmocka_unit_test(a_bank_goes_by_number_or_name),
        cmocka_unit_test(animations_loop_rest_and_ping_pong),
        cmocka_unit_test(a_file_of_frames_keeps_its_times),
        cmocka_unit_test(times_follow_the_open_kit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
