#include "tests/support/check.h"

enum { PLAY, SOUND, VOLUME, NAME };

static fbk_kit *kit;
static fbk_menu *menu;
static bool sound;
static int volume;
static char name[6];

static int open_menu(void **state)
{
    (void)state;
    kit = fbk_open(&(fbk_config){ .keep_escape = true });
    menu = fbk_menu_new(kit, &(fbk_menu){ .x = 100, .y = 15, .width = 160, .row_height = 20 });
    sound = false, volume = 5, name[0] = 0;
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Play" });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Sound", .toggle = &sound });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Volume", .slider = &volume, .low = -3, .high = 60 });
    return fbk_menu_add(menu, &(fbk_menu_item){ .label = "Name", .text = name, .text_size = sizeof name }) != NAME;
}

static int close_menu(void **state)
{
    (void)state;
    fbk_menu_free(menu);
    return fbk_close(kit);
}

static int frame(void)
{
    require(fbk_frame(kit));
    const int result = fbk_menu_step(menu);
    fbk_clear(kit->screen, 0);
    fbk_menu_draw(menu);
    return result;
}

static int tap(int key)
{
    fbk_inject_key(kit->input, key, true);
    const int result = frame();
    fbk_inject_key(kit->input, key, false);
    require(frame() == FBK_MENU_NOTHING);
    return result;
}

static int press(fbk_button button)
{
    fbk_inject_button(kit->input, 1, (int)button, true);
    const int result = frame();
    fbk_inject_button(kit->input, 1, (int)button, false);
    require(frame() == FBK_MENU_NOTHING);
    return result;
}

static int touch(int x, int y, bool down)
{
    fbk_inject_touch(kit->input, 0, x, y, down);
    return frame();
}

static int touch_and_lift(int x, int y)
{
    touch(x, y, true);
    return touch(x, y, false);
}

static void keys_and_actions_work_every_item(void **state)
{
    (void)state;
    require(tap(KEY_ENTER) == PLAY && tap(KEY_ESC) == FBK_MENU_BACK && tap(KEY_DOWN) == FBK_MENU_NOTHING);
    require(tap(KEY_SPACE) == SOUND && sound && tap(KEY_RIGHT) == FBK_MENU_NOTHING && tap(KEY_LEFT) == SOUND && !sound);
    fbk_action_bind_key(kit->input, 0, "down", KEY_S);
    tap(KEY_S);
    require(tap(KEY_LEFT) == VOLUME && volume == -1 && tap(KEY_LEFT) == VOLUME && volume == -3);
    require(tap(KEY_LEFT) == FBK_MENU_NOTHING && tap(KEY_S) == FBK_MENU_NOTHING && tap(KEY_ENTER) == FBK_MENU_NOTHING);
    fbk_inject_text(kit->input, "s é€!");
    require(tap(KEY_S) == NAME && strcmp(name, "s é!") == 0);
    require(tap(KEY_BACKSPACE) == NAME && tap(KEY_BACKSPACE) == NAME && strcmp(name, "s ") == 0);
    require(tap(KEY_ENTER) == NAME && tap(KEY_DOWN) == FBK_MENU_NOTHING && menu->chosen == PLAY);
}

static void a_pad_types_and_a_held_stick_repeats(void **state)
{
    (void)state;
    press(FBK_PAD_UP), press(FBK_PAD_SOUTH), press(FBK_PAD_LEFT);
    require(press(FBK_PAD_SOUTH) == NAME && strcmp(name, "J") == 0);
    press(FBK_PAD_UP), press(FBK_PAD_RIGHT), press(FBK_PAD_SOUTH); /* from OK round to the case key */
    press(FBK_PAD_DOWN), press(FBK_PAD_SOUTH), press(FBK_PAD_SOUTH);
    require(strcmp(name, "Jaa") == 0 && press(FBK_PAD_EAST) == NAME && press(FBK_PAD_START) == NAME &&
            strcmp(name, "Ja") == 0);
    require(press(FBK_PAD_EAST) == FBK_MENU_BACK);
    press(FBK_PAD_UP);
    fbk_inject_axis(kit->input, 0, FBK_AXIS_LEFT_X, 1);
    for (int tick = 0; tick <= 30; tick++) require((frame() == VOLUME) == (tick == 0 || (tick >= 20 && tick % 5 == 0)));
    assert_int_equal(volume, 5 + 4 * 6);
    require(fbk_frame(kit) && fbk_frame(kit) && frame() == FBK_MENU_NOTHING); /* held since before it reopened */
}

/* The rows start at y = 20, and the slider runs from x = 188 to 251. The keyboard's keys are 24×20, from (40, 60). */
static void a_finger_works_every_item(void **state)
{
    (void)state;
    require(touch_and_lift(110, 30) == PLAY && touch_and_lift(99, 30) == FBK_MENU_NOTHING);
    require(touch(110, 50, true) == FBK_MENU_NOTHING && touch(110, 30, false) == FBK_MENU_NOTHING && !sound);
    require(touch_and_lift(110, 50) == SOUND && sound && fbk_get_pixel(kit->screen, 248, 50) == FBK_YELLOW);
    require(touch(200, 70, true) == VOLUME && volume == 9 && touch(300, 10, true) == VOLUME && volume == 60);
    touch(300, 10, false);
    require(touch_and_lift(110, 70) == FBK_MENU_NOTHING && volume == 60);
    touch_and_lift(110, 90);
    require(touch_and_lift(70, 90) == NAME && touch_and_lift(130, 150) == NAME && touch_and_lift(270, 130) == NAME);
    require(touch_and_lift(270, 150) == NAME && strcmp(name, "L 0") == 0 && touch_and_lift(110, 30) == PLAY);
}

static void a_long_menu_scrolls(void **state)
{
    (void)state;
    for (int i = 0; i < 30; i++) fbk_menu_add(menu, &(fbk_menu_item){ .label = "Jump", .value = "Space" });
    tap(KEY_UP);
    require(menu->chosen == 33 && menu->area.y + menu->area.h <= 200 && touch_and_lift(110, 30) == 26);
    touch(110, 30, true);
    touch(110, 95, true);
    require(touch(110, 95, false) == FBK_MENU_NOTHING && touch_and_lift(110, 30) == 23);
    require(fbk_menu_add(menu, &(fbk_menu_item){ .text = name }) == -EINVAL);
    require(fbk_menu_add(&(fbk_menu){ 0 }, NULL) == -EINVAL && strstr(fbk_error(), "fbk_menu_new"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_and_actions_work_every_item, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(a_pad_types_and_a_held_stick_repeats, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(a_finger_works_every_item, open_menu, close_menu),
        cmocka_unit_test_setup_teardown(a_long_menu_scrolls, open_menu, close_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
