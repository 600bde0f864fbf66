/* The path editor, worked as a user would. With the argument "demo", it only does what test_replay.sh records. */
#include "tests/unit/editors/robot.h"

#include <signal.h>
#include <unistd.h>

/* Where the game's (0, 0) is on the editor's screen, while all points are within 320×200. */
enum { LEFT = 127, TOP = 60 };
enum { FILE_MENU, EDIT_MENU, PATH_MENU, PARTS_MENU };
enum { SAVE = UI_CTRL | KEY_S };

#define HEAD "fbkit paths 1\n"

static const char five[] = HEAD "path a\nmarks 1 3\n10 10\n20 10\n30 20\n40 20\n50 50\npath b\n100 100\n";

/* "10,10 20,10 | 100,100", leaving out empty paths. */
static void assert_points(const char *file, const char *expected)
{
    char text[1000] = "", *end = text;
    fbk_paths *paths = fbk_paths_load(file);
    require(paths);
    for (int i = 0; i < paths->count; i++)
        for (int n = 0; n < paths->paths[i]->count; n++)
            end += sprintf(end, "%s%d,%d",
                           end == text ? ""
                           : n         ? " "
                                       : " | ",
                           paths->paths[i]->points[n].x, paths->paths[i]->points[n].y);
    fbk_paths_free(paths);
    assert_string_equal(text, expected);
}

static void run_on_five(const char *expected)
{
    write_text("a.paths", five);
    tap(SAVE);
    tap(KEY_ESC);
    require(robot_run(&paths_command, "a.paths"));
    assert_points("./a.paths", expected);
}

static void a_mouse_alone_draws_drags_names_and_saves(void **state)
{
    (void)state;
    click(LEFT + 10, TOP + 20);
    click(LEFT + 110, TOP + 20);
    click(LEFT + 110, TOP + 20);
    click(LEFT - 5, TOP + 150);
    click(30, 57); /* Point */
    drag(LEFT + 112, TOP + 21, LEFT + 132, TOP + 21);
    drag(LEFT + 60, TOP + 20, LEFT + 60, TOP + 2);
    click(600, 166); /* Name, and the screen's q */
    click(160, 184);
    click(320, 254);
    click(570, 10); /* Save, as it suggests */
    click(320, 325);
    click(15, 10); /* File, Quit */
    click(40, 25 + 7 * 17 + 8);
    require(robot_run(&paths_command, ""));
    assert_points("./untitled.paths", "10,20 60,2 130,20 -5,150");
    require(strstr(contents_of("untitled.paths"), "path q\n"));
}

static void a_finger_alone_draws_a_trail(void **state)
{
    (void)state;
    for (int x = 0; x <= 24; x += 4) touch(LEFT + x, TOP + 5, true);
    touch(LEFT + 24, TOP + 5, false);
    for (int down = 1; down >= 0; down--) touch(15, 10, down); /* File, Save */
    for (int down = 1; down >= 0; down--) touch(40, 25 + 2 * 17 + 8, down);
    robot_run(&paths_command, "a.paths");
    assert_points("./a.paths", "0,5 12,5 24,5");
}

static void keys_alone_draw_and_move(void **state)
{
    (void)state;
    tap(KEY_SPACE);
    taps(UI_SHIFT | KEY_RIGHT, 3);
    tap(KEY_UP);
    tap(KEY_SPACE);
    tap(KEY_M);
    tap(KEY_HOME);
    tap(KEY_SPACE);
    tap(UI_SHIFT | KEY_DOWN);
    tap(KEY_SPACE);
    tap(UI_CTRL | KEY_LEFT);
    tap(KEY_SPACE); /* Esc takes this move back */
    tap(UI_SHIFT | KEY_DOWN);
    tap(KEY_ESC);
    tap(SAVE);
    robot_run(&paths_command, "a.paths");
    assert_points("./a.paths", "159,108 184,99");
}

static void parts_are_deleted_kept_copied_and_appended(void **state)
{
    (void)state;
    static const struct {
        int menu, item, answers[2]; /* buttons to the right, or -1 */
        const char *expected;
    } cases[] = {
        { PARTS_MENU, 2, { 0, -1 }, "10,10 20,10 30,20 40,20 50,50 | 100,100" }, /* Enter alone destroys nothing */
        { PARTS_MENU, 2, { 1, -1 }, "30,20 40,20 50,50 | 100,100" },
        { PARTS_MENU, 3, { 1, -1 }, "10,10 | 100,100" },
        { PARTS_MENU, 4, { 1, -1 }, "20,10 30,20 40,20 | 100,100" },
        { PARTS_MENU, 5, { 0, 1 }, "10,10 20,10 30,20 40,20 50,50 | 10,10 20,10" },
        { PARTS_MENU, 6, { 0, 1 }, "10,10 20,10 30,20 40,20 50,50 | 20,10 30,20 40,20" },
        { PARTS_MENU, 7, { 0, -1 }, "10,10 20,10 30,20 40,20 50,50 | 100,100 110,110 120,110" },
        { PARTS_MENU, 7, { 1, -1 }, "10,10 20,10 30,20 40,20 50,50 | 100,100 20,10 30,20 40,20" },
        { PARTS_MENU, 8, { -1, -1 }, "10,10 20,10 28,18 32,20 40,20 50,50 | 100,100" },
        { PATH_MENU, 5, { -1, -1 }, "50,50 40,20 30,20 20,10 10,10 | 100,100" },
        { PATH_MENU, 6, { 1, -1 }, "100,100" },
        { PATH_MENU, 7, { 1, -1 }, "" },
        { FILE_MENU, 5, { 1, -1 }, "" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        choose_in_menu(cases[i].menu, cases[i].item);
        for (int n = 0; n < 2 && cases[i].answers[n] >= 0; n++) choose_button(cases[i].answers[n]);
        run_on_five(cases[i].expected);
    }
}

/* Deleting the chosen point shows where each play stopped. */
static void plays_stop_where_they_should(void **state)
{
    (void)state;
    static const struct {
        int key, frames;
        bool backwards, stopped;
        const char *expected;
    } cases[] = {
        { KEY_P, 15, false, false, "10,10 20,10 30,20 50,50 | 100,100" },
        { KEY_P, 15, true, false, "10,10 30,20 40,20 50,50 | 100,100" },
        { KEY_U, 8, false, false, "10,10 30,20 40,20 50,50 | 100,100" },
        { KEY_ENTER, 13, false, true, "10,10 20,10 40,20 50,50 | 100,100" }, /* 2 pixels a frame */
        { KEY_ENTER, 34, false, true, "20,10 30,20 40,20 50,50 | 100,100" }, /* round again */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (cases[i].backwards) tap(KEY_W);
        tap(cases[i].key);
        idle(cases[i].frames);
        if (cases[i].stopped) tap(BTN_LEFT);
        tap(KEY_DELETE);
        run_on_five(cases[i].expected);
    }
}

static void the_definers_file_stays_one_while_it_can(void **state)
{
    (void)state;
    char file[] = { 11, 22, 33, 44, 2, 0, 100, 0, 100, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0 };
    require(rename(scratch_file("old", file, sizeof file), "OLD.PTH") == 0);
    tap(UI_CTRL | KEY_RIGHT);
    tap(SAVE);
    click(LEFT + 300, TOP + 100); /* too long a step */
    tap(SAVE);
    choose_button(0);
    tap(KEY_ENTER);
    tap(KEY_ESC);
    require(robot_run(&paths_command, "OLD.PTH"));
    file[9] = 3;
    assert_memory_equal(contents_of("OLD.PTH"), file, sizeof file);
    assert_points("./OLD.paths", "100,100 103,104 300,100");
}

static void names_and_marks_are_dropped_only_on_request(void **state)
{
    (void)state;
    for (int agree = 0; agree < 2; agree++) {
        choose_in_menu(FILE_MENU, 4);
        answer("out.pth");
        choose_button(agree ? 1 : 2);
        run_on_five("10,10 20,10 30,20 40,20 50,50 | 100,100");
        require((access("out.pth", F_OK) == 0) == agree);
    }
    assert_memory_equal(contents_of("out.pth"), "\x0b\x16\x21\x2c\x05\0\x0a\0\x0a\x0a\0", 11);
}

static void comments_are_kept(void **state)
{
    (void)state;
    write_text("a.paths", "# by me\r\n" HEAD "path no #1\r\n1 2 # start\r\n");
    tap(SAVE);
    robot_run(&paths_command, "a.paths");
    const char *text = contents_of("a.paths");
    require(strstr(text, HEAD "\n# by me\n# start\n") == text);
    assert_points("./a.paths", "1,2");
}

static void press_interrupt(fbk_kit *kit)
{
    fbk_inject_key(kit->input, KEY_LEFTCTRL, true);
    fbk_inject_key(kit->input, KEY_C, true);
}

static void unsaved_work_is_offered_until_it_is_saved_or_discarded(void **state)
{
    (void)state;
    write_text("a.paths", five);
    click(LEFT + 7, TOP + 8);
    taps(KEY_ESC, 5);
    require(!robot_run(&paths_command, "a.paths"));
    assert_string_equal(contents_of("a.paths"), five);
    tap(KEY_ESC); /* another file gets no offer */
    require(robot_run(&paths_command, "b.paths"));
    taps(KEY_ESC, 2); /* not now */
    require(robot_run(&paths_command, "a.paths"));
    assert_int_equal(count_recovery_files(), 2);

    choose_button(0);
    click(LEFT + 9, TOP + 9);
    then(press_interrupt);
    idle(3);
    require(robot_run(&paths_command, ""));
    assert_int_equal(count_recovery_files(), 2);
    choose_button(0);
    tap(KEY_ESC);
    choose_button(0);
    require(robot_run(&paths_command, "a.paths"));
    assert_points("./a.paths", "10,10 20,10 30,20 40,20 50,50 7,8 9,9 | 100,100");
    assert_int_equal(count_recovery_files(), 0);

    tap(KEY_SPACE);
    robot_run(&paths_command, "");
    choose_button(1);
    robot_run(&paths_command, "");
    assert_int_equal(count_recovery_files(), 0);
}

static void hang_up(fbk_kit *kit)
{
    (void)kit;
    raise(SIGHUP);
}

static void a_hang_up_in_a_dialog_keeps_the_work(void **state)
{
    (void)state;
    tap(KEY_SPACE);
    tap(KEY_ESC);
    tap(KEY_RIGHT);
    then(hang_up);
    idle(3);
    require(robot_run(&paths_command, "a.paths"));
    choose_button(0);
    tap(SAVE);
    robot_run(&paths_command, "a.paths");
    assert_points("./a.paths", "160,100");
}

static uint32_t colors_seen[3];
static int seen_count;

static void look(fbk_kit *kit)
{
    colors_seen[seen_count++] = fbk_palette_color(kit->palette, fbk_get_pixel(kit->screen, LEFT + 55, TOP + 55));
}

static void a_background_and_a_sprite_are_loaded_and_shown(void **state)
{
    (void)state;
    uint8_t green[32034] = { [5] = 0x70 }, red[2 + 16 * 8] = { 16, 8 };
    for (size_t at = 34; at < sizeof green; at += 8) green[at] = green[at + 1] = 0xff;
    for (int i = 0; i < 16 * 8; i++) red[2 + i] = i % 16 < 8 ? FBK_BLUE : FBK_RED;
    require(rename(scratch_file("sky", green, sizeof green), "SKY.PI1") == 0);
    require(rename(scratch_file("two", red, sizeof red), "two.spf") == 0);
    tap(UI_SHIFT | KEY_B);
    taps(KEY_DOWN, 2);
    tap(KEY_ENTER);
    then(look);
    tap(KEY_B);
    then(look);
    tap(KEY_L);
    answer("two.spf");
    answer("8");
    tap(KEY_V);
    point_at(LEFT + 58, TOP + 58);
    then(look);
    robot_run(&paths_command, "");
    fbk_palette *named = fbk_palette_new();
    require(named && colors_seen[0] == 0x00ff00 && colors_seen[1] != 0x00ff00);
    assert_int_equal(colors_seen[2], fbk_palette_color(named, FBK_RED));
    fbk_palette_free(named);
}

static void expect_recovery_files(fbk_kit *kit)
{
    (void)kit;
    assert_int_equal(count_recovery_files(), 2);
}

static void work_is_kept_in_case_of_a_crash(void **state)
{
    (void)state;
    tap(KEY_SPACE);
    tap(KEY_F1); /* which draws nothing meanwhile */
    idle(20 * 60);
    tap(BTN_LEFT);
    then(expect_recovery_files);
    tap(KEY_ESC);
    choose_button(1);
    require(robot_run(&paths_command, ""));
    assert_int_equal(count_recovery_files(), 0);
}

static void write_behind_its_back(fbk_kit *kit)
{
    (void)kit;
    write_text("a.paths", HEAD "path\n1 1\n");
}

static void another_programs_changes_are_not_overwritten(void **state)
{
    (void)state;
    then(write_behind_its_back);
    tap(SAVE);
    choose_button(0);
    answer("copy");
    run_on_five("1,1");
    assert_points("./copy.paths", "10,10 20,10 30,20 40,20 50,50 | 100,100");
}

/* In the shooter's waves: the first wave's path goes 40 pixels down, and a new one is drawn. */
static int demo(void)
{
    tap(KEY_5);
    tap(UI_SHIFT | KEY_M);
    drag(300, 100, 300, 140);
    tap(KEY_A);
    tap(KEY_N);
    answer("mine");
    tap(KEY_SPACE);
    tap(KEY_S);
    tap(SAVE);
    tap(KEY_ESC);
    return !robot_run(&paths_command, "waves.paths");
}

static void a_map_is_a_background(void **state)
{
    (void)state;
    if (!CONFIG_EXPAT) skip_because("CONFIG_EXPAT is off");
    write_text("a.tmx", "<map orientation='orthogonal' width='20' height='12' tilewidth='16' tileheight='16' "
                        "backgroundcolor='#204060'><layer width='0' height='0'><data/></layer></map>");
    seen_count = 0;
    idle(1);
    then(look);
    robot_run(&paths_command, "--background a.tmx");
    assert_int_equal(colors_seen[0], 0x204060);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "demo") == 0) return demo();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_mouse_alone_draws_drags_names_and_saves, enter_new_home),
        cmocka_unit_test_setup(a_finger_alone_draws_a_trail, enter_new_home),
        cmocka_unit_test_setup(keys_alone_draw_and_move, enter_new_home),
        cmocka_unit_test_setup(parts_are_deleted_kept_copied_and_appended, enter_new_home),
        cmocka_unit_test_setup(plays_stop_where_they_should, enter_new_home),
        cmocka_unit_test_setup(the_definers_file_stays_one_while_it_can, enter_new_home),
        cmocka_unit_test_setup(names_and_marks_are_dropped_only_on_request, enter_new_home),
        cmocka_unit_test_setup(comments_are_kept, enter_new_home),
        cmocka_unit_test_setup(unsaved_work_is_offered_until_it_is_saved_or_discarded, enter_new_home),
        cmocka_unit_test_setup(a_hang_up_in_a_dialog_keeps_the_work, enter_new_home),
        cmocka_unit_test_setup(a_background_and_a_sprite_are_loaded_and_shown, enter_new_home),
        cmocka_unit_test_setup(work_is_kept_in_case_of_a_crash, enter_new_home),
        cmocka_unit_test_setup(another_programs_changes_are_not_overwritten, enter_new_home),
        cmocka_unit_test_setup(a_map_is_a_background, enter_new_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
