/* The sprite editor, worked as a user would. With the argument "demo", it only does what test_replay.sh records. */
#include "core/files/file.h"
#include "fb/image/picture.h"
#include "fb/image/png.h"
#include "tests/unit/editors/robot.h"
#include "tools/editors/sprites/edit.h"

#include <glob.h>
#include <limits.h>
#include <unistd.h>

enum { SAVE = UI_CTRL | KEY_S };

static char old_sheet[PATH_MAX]; /* absolute, since each test changes folder */

/* A pixel of a 4×4 sprite on the editor's screen. */
#define AT(x, y) 223 + 32 * (x), 111 + 32 * (y)

static void need_png(void)
{
    if (!CONFIG_PNG) skip_because("CONFIG_PNG is off");
}

/* One hex digit an index, with a space between rows. */
static void assert_pixels(const char *file, const char *expected)
{
    char text[200], *end = text;
    fbk_surface *image = fbk_image_load(file, NULL, NULL);
    require(image);
    for (int i = 0; i < image->width * image->height; i++)
        end += sprintf(end, "%s%x", i && i % image->width == 0 ? " " : "", image->pixels[i]);
    fbk_surface_free(image);
    assert_string_equal(text, expected);
}

static void run_small(const char *expected)
{
    unlink("a.spf");
    tap(SAVE);
    tap(KEY_ESC);
    require(robot_run(&edit_command, "--cell 4 a.spf"));
    assert_pixels("./a.spf", expected);
}

static void each_tool_works_by_mouse(void **state)
{
    (void)state;
    drag(AT(0, 0), AT(3, 0));
    click(30, 57); /* the eraser */
    click(AT(1, 0));
    run_small("5055 0000 0000 0000");
    click(30, 78); /* a line, which leaves no trace of the way there */
    point_at(AT(0, 0));
    hold(BTN_LEFT, true);
    point_at(AT(3, 0));
    point_at(AT(3, 3));
    hold(BTN_LEFT, false);
    run_small("5000 0500 0050 0005");
    click(30, 99); /* a rectangle, filled with colour 6 */
    drag(AT(2, 2), AT(0, 0));
    click(540, 116);
    click(30, 141);
    click(AT(1, 1));
    click(30, 120); /* a box in the picked colour */
    click(30, 162);
    click(AT(0, 0));
    drag(AT(2, 3), AT(5, 4));
    run_small("5550 5650 5550 0055");
}

static void keys_draw_flip_and_shift(void **state)
{
    (void)state;
    static const struct {
        int key;
        const char *expected;
    } cases[] = {
        { KEY_G, "6600 0000 0050 0000" },
        { KEY_M, "0066 0000 0500 0000" },
        { KEY_U, "0000 0050 0000 6600" },
        { UI_CTRL | KEY_LEFT, "6006 0000 0500 0000" },
        { UI_CTRL | KEY_DOWN, "0000 6600 0000 0050" },
        { UI_CTRL | KEY_Z, "0000 0000 0050 0000" },
        { KEY_DELETE, "0000 0000 0000 0000" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        static const int keys[] = { KEY_SPACE, KEY_DOT,   KEY_L,    UI_SHIFT | KEY_UP,
                                    KEY_LEFT,  KEY_SPACE, KEY_LEFT, KEY_SPACE };
        for (size_t n = 0; n < sizeof keys / sizeof *keys; n++) tap(keys[n]);
        tap(cases[i].key);
        run_small(cases[i].expected);
    }
}

static void frames_and_colors_come_back(void **state)
{
    (void)state;
    need_png();
    tap(KEY_SPACE);
    tap(KEY_D);
    tap(KEY_M);
    tap(KEY_N);
    tap(UI_SHIFT | KEY_LEFTBRACE);
    tap(KEY_C);
    answer("#12345680");
    click(485, 288); /* red to 0 */
    tap(SAVE);
    robot_run(&edit_command, "--cell 2x1 a.png");
    assert_pixels("./a.png", "050050");
    tap(UI_SHIFT | KEY_DELETE);
    tap(SAVE);
    robot_run(&edit_command, "a.png");
    assert_pixels("./a.png", "0050");
    struct fbk_picture picture;
    require(fbk_picture_load("./a.png", &picture) == 0);
    assert_int_equal(picture.colors[5], 0x80003456);
    fbk_picture_release(&picture);
}

static void palettes_go_in_and_out(void **state)
{
    (void)state;
    enum { PALETTE_MENU = 4 };
    write_text("in.hex", "000000\n111111\n222222\n333333\n444444\n204060\nffffff\n60a0e0\n");
    choose_in_menu(PALETTE_MENU, 6);
    answer("in.hex");
    tap(UI_SHIFT | KEY_C);
    answer("7");
    choose_in_menu(PALETTE_MENU, 7);
    answer("out.hex");
    tap(KEY_ESC);
    choose_button(1);
    require(robot_run(&edit_command, ""));
    require(strcasestr(contents_of("out.hex"), "444444\n204060\n4070a0\n60a0e0\n"));
}

static void a_grid_keeps_its_shape(void **state)
{
    (void)state;
    need_png();
    drag(AT(0, 0), AT(3, 3));
    tap(UI_CTRL | KEY_K);
    answer("3x3"); /* refused */
    tap(KEY_ENTER);
    tap(UI_CTRL | KEY_K);
    answer("2 2");
    tap(KEY_D);
    tap(SAVE);
    robot_run(&edit_command, "--cell 4 a.png");
    assert_pixels("./a.png", "5050 0505 0000 0000 5000 0500");
    tap(UI_SHIFT | KEY_DELETE);
    tap(SAVE);
    robot_run(&edit_command, "a.png");
    assert_pixels("./a.png", "5000 0500 0050 0005");
}

static uint32_t as_in_a_game(const struct fbk_picture *picture, size_t at)
{
    const uint32_t argb = fbk_picture_argb(picture, at);
    return argb >> 24 == 0 || (picture->magenta_is_clear && argb == 0xffff00ff) ? 0 : argb;
}

/* Saves it as it is. Returns false if the editor asked first, and so left the file alone. */
static bool survives(const char *original)
{
    struct fbk_bytes file;
    struct fbk_picture before, after;
    require(fbk_file_read(original, 1 << 24, &file) == 0 &&
            fbk_file_replace("copy.png", file.data, file.size, 0644) == 0);
    tap(KEY_ENTER);
    tap(SAVE);
    robot_run(&edit_command, "copy.png");
    struct fbk_bytes saved;
    require(fbk_file_read("copy.png", 1 << 24, &saved) == 0);
    const bool untouched = saved.size == file.size && memcmp(saved.data, file.data, file.size) == 0;
    require(fbk_picture_load(original, &before) == 0 && fbk_picture_load("./copy.png", &after) == 0);
    require(before.pixel_count == after.pixel_count && before.frames[0].width == after.frames[0].width);
    for (size_t i = 0; i < before.pixel_count; i++) require(as_in_a_game(&before, i) == as_in_a_game(&after, i));
    if (before.indices) {
        assert_memory_equal(before.indices, after.indices, before.pixel_count);
        assert_memory_equal(before.colors, after.colors, (size_t)before.color_count * sizeof *before.colors);
    }
    static const char *const chunks[] = { "gAMA", "cHRM", "pHYs", "zTXt", "iTXt", "Title" };
    for (size_t i = 0; i < sizeof chunks / sizeof *chunks; i++)
        require(!memmem(file.data, file.size, chunks[i], strlen(chunks[i])) ||
                memmem(saved.data, saved.size, chunks[i], strlen(chunks[i])));
    fbk_picture_release(&before);
    fbk_picture_release(&after);
    free(file.data);
    free(saved.data);
    return !untouched;
}

static void true_color_is_kept_or_asked_about(void **state)
{
    (void)state;
    need_png();
    uint32_t argb[300];
    for (uint32_t i = 0; i < 300; i++) argb[i] = i % 256 * 0x01010101;
    require(fbk_png_write_argb("alpha.png", argb, 20, 15) == 0 && survives("./alpha.png"));
    for (uint32_t i = 0; i < 300; i++) argb[i] = 0xffff00ff - i % 3;
    require(fbk_png_write_argb("magenta.png", argb, 20, 15) == 0 && survives("./magenta.png"));
    require(fbk_png_write_rgb("keyed.png", argb, 20, 15) == 0 && survives("./keyed.png"));
    for (uint32_t i = 0; i < 300; i++) argb[i] = 0xff000000 + i % 256;
    require(fbk_png_write_rgb("full.png", argb, 20, 15) == 0 && survives("./full.png"));
    for (uint32_t i = 0; i < 300; i++) argb[i] = 0xff000000 + i;
    require(fbk_png_write_rgb("photo.png", argb, 20, 15) == 0 && !survives("./photo.png"));

    tap(KEY_ENTER);
    tap(SAVE);
    choose_button(1);
    robot_run(&edit_command, "photo.png");
    fbk_surface *reduced = fbk_image_load("./photo.png", NULL, NULL);
    require(reduced);
    fbk_surface_free(reduced);
}

static void sample_pngs_lose_nothing(void **state)
{
    (void)state;
    need_png();
    glob_t found = { 0 };
    const char *deeper = sample_path("png");
    char pattern[4096];
    for (int depth = 0; depth < 2; depth++) {
        snprintf(pattern, sizeof pattern, "%s/%s*.png", deeper, depth ? "*/" : "");
        glob(pattern, depth ? GLOB_APPEND : 0, NULL, &found);
    }
    int saved = 0, asked = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct fbk_picture picture;
        const bool sound = fbk_picture_load(found.gl_pathv[i], &picture) == 0;
        fbk_picture_release(&picture);
        if (sound) ++*(survives(found.gl_pathv[i]) ? &saved : &asked);
    }
    globfree(&found);
    print_message("%d saved whole, %d asked about\n", saved, asked);
    require(saved > 10 && asked > 0);
}

static void an_spf_is_written_only_knowingly(void **state)
{
    (void)state;
    tap(KEY_SPACE);
    tap(KEY_N);
    tap(KEY_LEFTBRACE);
    tap(SAVE);
    choose_button(2);
    tap(KEY_ESC);
    choose_button(1);
    require(robot_run(&edit_command, "--cell 2x1 a.spf") && access("a.spf", F_OK) < 0);

    tap(KEY_SPACE);
    tap(KEY_N);
    tap(KEY_LEFTBRACE);
    tap(SAVE);
    choose_button(1);
    tap(KEY_ESC); /* the second frame is still unsaved */
    idle(2);
    choose_button(1);
    require(robot_run(&edit_command, "--cell 2x1 a.spf"));
    assert_memory_equal(contents_of("a.spf"), "\2\1\0\5", 5);

    tap(SAVE);
    tap(KEY_ESC);
    tap(KEY_ESC);
    require(robot_run(&edit_command, "--cell 256x1 wide.spf") && access("wide.spf", F_OK) < 0);
}

static void a_stroke_under_way_is_recovered(void **state)
{
    (void)state;
    need_png();
    tap(KEY_D);
    hold(KEY_SPACE, true);
    tap(KEY_LEFT);
    robot_run(&edit_command, "--cell 2x1 a.png");
    choose_button(0);
    tap(KEY_RIGHTBRACE);
    tap(KEY_D);
    tap(SAVE);
    robot_run(&edit_command, "");
    assert_pixels("./a.png", "005555");
    assert_int_equal(count_recovery_files(), 0);
}

/* Five frames of 16×16, of which the last has a box of 4×3 in a new colour. */
static int demo(void)
{
    tap(UI_CTRL | KEY_R);
    answer("16x16");
    taps(KEY_N, 4);
    tap(KEY_C);
    answer("12ef34");
    tap(KEY_B);
    drag(143 + 16 * 2, 31 + 16 * 5, 143 + 16 * 5, 31 + 16 * 7);
    tap(KEY_U);
    tap(UI_CTRL | KEY_Z);
    tap(SAVE);
    answer("balls");
    tap(KEY_ESC);
    return !robot_run(&edit_command, "");
}

/* fbkit 0.1.0 wrote this file: five frames of 3×2 in three columns, at 140 ms. Never write it again. */
static void a_sheet_from_0_1_0_keeps_its_frames(void **state)
{
    (void)state;
    need_png();
    struct fbk_bytes file;
    require(fbk_file_read(old_sheet, 4096, &file) == 0 && fbk_file_replace("a.png", file.data, file.size, 0644) == 0);
    free(file.data);
    tap(UI_SHIFT | KEY_DELETE);
    tap(SAVE);
    robot_run(&edit_command, "a.png");
    assert_pixels("./a.png", "222333444 222333444 555000000 555000000");
    require(fbk_file_read("a.png", 4096, &file) == 0 && memmem(file.data, file.size, " 3 2 4 140", 10));
    free(file.data);
}

static void draw_two_dots(void)
{
    click(AT(0, 0));
    tap(KEY_DOT);
    click(AT(1, 1));
    tap(KEY_S);
    drag(AT(0, 0), AT(1, 1));
}

static void a_selection_moves_confines_and_copies(void **state)
{
    (void)state;
    click(AT(2, 2));
    draw_two_dots();
    drag(AT(1, 0), AT(2, 1)); /* over the third dot, and off it again */
    drag(AT(2, 1), AT(3, 0));
    run_small("0050 0006 0050 0000");
    draw_two_dots();
    tap(KEY_M);
    tap(KEY_P);
    drag(AT(0, 0), AT(0, 3));
    tap(UI_CTRL | KEY_D);
    click(AT(3, 3));
    run_small("6500 6000 0000 0006");
    draw_two_dots();
    tap(UI_CTRL | KEY_C);
    tap(UI_CTRL | KEY_V);
    drag(AT(0, 0), AT(2, 2));
    run_small("5000 0600 0050 0006");
    draw_two_dots();
    tap(UI_CTRL | KEY_X);
    tap(UI_CTRL | KEY_V);
    drag(AT(0, 0), AT(0, 2));
    run_small("0000 0000 5000 0600");
}

static void clear_pixels_stay_clear_when_pasting_between_palettes(void **state)
{
    (void)state;
    static struct sprite_editor edit;
    for (int full = 0; full < 2; full++) {
        const struct art_shape shape = { .width = 2, .height = 1, .count = 1 };
        edit = (struct sprite_editor){ .art = art_new(shape, NULL), .clipboard = art_new(shape, NULL) };
        require(edit.art && edit.clipboard);
        edit.art->color_count = full ? FBK_COLORS : 1;
        for (int i = 0; i < edit.art->color_count; i++)
            edit.art->colors[i] = full ? 0xff0000ff - (uint32_t)i : 0xffff00ff;
        edit.clipboard->color_count = 2;
        edit.clipboard->colors[0] = 0;
        edit.clipboard->colors[1] = full ? 0xff000010 : 0x80000010;
        edit.clipboard->pixels[1] = 1;
        paste(&edit.editor, 0);
        uint32_t shown[FBK_COLORS];
        art_shown_colors(edit.art, shown);
        assert_int_equal(shown[edit.art->pixels[0]], full ? 0xff0000ff : 0x00ff00ff);
        assert_int_equal(shown[edit.art->pixels[1]], edit.clipboard->colors[1]);
        selection_release(&edit.selection);
        free(edit.art);
        free(edit.clipboard);
    }
}

static void a_selection_cannot_leave_the_frame(void **state)
{
    (void)state;
    click(AT(2, 2));
    draw_two_dots();
    drag(AT(0, 0), AT(6, 0));
    tap(KEY_DELETE);
    run_small("0000 0000 0050 0000");
    draw_two_dots();
    drag(AT(1, 1), AT(-3, 1));
    drag(AT(0, 1), AT(2, 1));
    run_small("0500 0060 0000 0000");
}

static void ctrl_c_does_not_quit_but_ctrl_backslash_does(void **state)
{
    (void)state;
    need_png();
    tap(UI_CTRL | KEY_C);
    idle(3);
    require(!robot_run(&edit_command, "a.png"));
    tap(UI_CTRL | KEY_BACKSLASH);
    idle(3);
    require(robot_run(&edit_command, "a.png"));
}

static void write_gapped_sheet(uint32_t corner)
{
    uint32_t argb[7 * 3];
    for (int i = 0; i < 7 * 3; i++)
        argb[i] = i == 8 || i == 9 ? 0xffff0000 : i == 11 ? 0xff00ff00 : i == 12 ? 0 : 0xff000080;
    argb[20] = corner;
    require(fbk_png_write_argb("a.png", argb, 7, 3) == 0);
}

static void a_sheet_keeps_its_margin_and_spacing(void **state)
{
    (void)state;
    need_png();
    write_gapped_sheet(0xff000080);
    tap(KEY_D);
    tap(SAVE);
    robot_run(&edit_command, "--cell 2x1 --margin 1 --spacing 1 a.png");
    assert_pixels("./a.png", "1111111111 1221221301 1111111111");
    tap(UI_SHIFT | KEY_DELETE);
    tap(SAVE);
    robot_run(&edit_command, "a.png");
    assert_pixels("./a.png", "1111111 1221301 1111111");

    write_gapped_sheet(0xffffffff);
    tap(UI_SHIFT | KEY_K);
    answer("2x1"), answer("1"), answer("1");
    tap(SAVE); /* it asks, as the white corner would be lost */
    robot_run(&edit_command, "a.png");
    struct fbk_picture picture;
    require(fbk_picture_load("./a.png", &picture) == 0 && fbk_picture_argb(&picture, 20) == 0xffffffff);
    fbk_picture_release(&picture);
}

static unsigned previewed;

/* Notes whether the preview shows a white frame, as 1, or a clear one, as 2. */
static void watch_preview(fbk_kit *kit)
{
    previewed |= fbk_palette_color(kit->palette, fbk_get_pixel(kit->screen, 555, 70)) == 0xffffff ? 1 : 2;
}

static void the_preview_plays_one_animation(void **state)
{
    (void)state;
    for (int all = 0; all < 2; all++) {
        tap(KEY_N);
        tap(KEY_SPACE);
        tap(KEY_D);
        tap(KEY_A);
        answer("1"), answer("2");
        if (all) tap(UI_SHIFT | KEY_A);
        idle(2);
        for (int i = 0; i < 20; i++) then(watch_preview);
        tap(KEY_ESC);
        choose_button(1);
        previewed = 0;
        robot_run(&edit_command, "--cell 1 a.spf");
        assert_int_equal(previewed, all ? 3 : 1);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "demo") == 0) return demo();
    if (!realpath("tests/unit/editors/data/version-1.png", old_sheet)) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_tool_works_by_mouse, enter_new_home),
        cmocka_unit_test_setup(keys_draw_flip_and_shift, enter_new_home),
        cmocka_unit_test_setup(frames_and_colors_come_back, enter_new_home),
        cmocka_unit_test_setup(palettes_go_in_and_out, enter_new_home),
        cmocka_unit_test_setup(a_grid_keeps_its_shape, enter_new_home),
        cmocka_unit_test_setup(true_color_is_kept_or_asked_about, enter_new_home),
        cmocka_unit_test_setup(sample_pngs_lose_nothing, enter_new_home),
        cmocka_unit_test_setup(an_spf_is_written_only_knowingly, enter_new_home),
        cmocka_unit_test_setup(a_stroke_under_way_is_recovered, enter_new_home),
        cmocka_unit_test_setup(a_sheet_from_0_1_0_keeps_its_frames, enter_new_home),
        cmocka_unit_test_setup(a_selection_moves_confines_and_copies, enter_new_home),
        cmocka_unit_test(clear_pixels_stay_clear_when_pasting_between_palettes),
        cmocka_unit_test_setup(a_selection_cannot_leave_the_frame, enter_new_home),
        cmocka_unit_test_setup(ctrl_c_does_not_quit_but_ctrl_backslash_does, enter_new_home),
        cmocka_unit_test_setup(a_sheet_keeps_its_margin_and_spacing, enter_new_home),
        cmocka_unit_test_setup(the_preview_plays_one_animation, enter_new_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
