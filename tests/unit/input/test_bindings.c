/* Listing, removing, choosing and saving bindings. */
#include "tests/support/check.h"

enum { ENTRY = 37, ACTIONS = 3, CONTROLS = 5 };

static fbk_kit *kit;
static const char *const actions[ACTIONS] = { "jump", "jumped", "a b\n" };
static const fbk_control controls[CONTROLS] = { { 0, FBK_CONTROL_KEY, KEY_1, 0 },
                                                { 0, FBK_CONTROL_KEY, BTN_RIGHT, 0 },
                                                { 0, FBK_CONTROL_BUTTON, FBK_PAD_WEST, 0 },
                                                { 0, FBK_CONTROL_AXIS, FBK_AXIS_RIGHT_X, -1 },
                                                { 0, FBK_CONTROL_AXIS, FBK_AXIS_RIGHT_X, 1 } };

static int open_kit(void **state)
{
    (void)state;
    setenv("STATE_DIRECTORY", scratch_path("saves"), 1);
    kit = fbk_open(&(fbk_config){ .width = 64, .height = 48, .display = "memory:64x48", .keep_escape = true });
    return kit && fbk_frame(kit) ? 0 : -1;
}

static int close_kit(void **state)
{
    (void)state;
    return fbk_close(kit);
}

static void hold(fbk_control control, int player, bool down)
{
    if (control.type == FBK_CONTROL_KEY) fbk_inject_key(kit->input, control.code, down);
    if (control.type == FBK_CONTROL_BUTTON) fbk_inject_button(kit->input, player, control.code, down);
    if (control.type == FBK_CONTROL_AXIS)
        fbk_inject_axis(kit->input, player, control.code, (float)(control.sign * down));
    require(fbk_frame(kit));
}

static bool same(fbk_control first, fbk_control second)
{
    return first.type == second.type && first.code == second.code && first.sign == second.sign;
}

/* The names of an action's controls, each followed by a comma. */
static const char *listed(int player, const char *action)
{
    static char names[200];
    names[0] = 0;
    fbk_control control;
    for (int i = 0; (control = fbk_action_control(kit->input, player, action, i)).type; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s,", fbk_control_name(control));
    return names;
}

static void a_press_gives_its_player_and_control(void **state)
{
    (void)state;
    for (int i = 0; i < CONTROLS; i++) {
        hold(controls[i], 3, true);
        const fbk_control pressed = fbk_control_pressed(kit->input);
        require(same(pressed, controls[i]) && pressed.player == (i < 2 ? FBK_ANY_PLAYER : 3));
        require(fbk_frame(kit) && !fbk_control_pressed(kit->input).type);
        hold(controls[i], 3, false);
        require(!fbk_control_pressed(kit->input).type && fbk_action_add(kit->input, "jump", pressed) == 0);
    }
    assert_string_equal(listed(3, "jump"), "1,BTN_RIGHT,west,right stick left,right stick right,");
    assert_string_equal(listed(0, "jump"), "1,BTN_RIGHT,");
    fbk_inject_touch(kit->input, 0, 5, 5, true);
    fbk_inject_axis(kit->input, 0, FBK_AXIS_LEFT_Y, 0.3F);
    require(fbk_frame(kit) && !fbk_control_pressed(kit->input).type);
    require(fbk_action_add(kit->input, "jump", (fbk_control){ 0 }) == -EINVAL);
    require(fbk_action_remove(kit->input, NULL, controls[0]) == -EINVAL &&
            !fbk_action_control(kit->input, 3, "jump", -1).type);
}

static void a_held_action_repeats(void **state)
{
    (void)state;
    for (int i = 0; i < CONTROLS; i++) {
        require(fbk_action_add(kit->input, "down", controls[i]) == 0);
        hold(controls[i], 0, true);
        for (int tick = 0; tick < 44; tick++) {
            require(fbk_action_repeated(kit->input, 0, "down") == (tick == 0 || (tick >= 20 && tick % 5 == 0)));
            require(!fbk_action_repeated(kit->input, 1, "down") && fbk_frame(kit));
        }
        hold(controls[i], 0, false);
        require(!fbk_action_repeated(kit->input, 0, "down"));
    }
}

/* For each action and control, a bit for each player whom it serves. */
struct model {
    unsigned players[ACTIONS][CONTROLS];
};

static void compare_with(const struct model *model, int player, int control)
{
    hold(controls[control], player, true);
    for (int action = 0; action < ACTIONS; action++) {
        bool is_listed = false;
        fbk_control found;
        for (int i = 0; (found = fbk_action_control(kit->input, player, actions[action], i)).type; i++)
            is_listed |= same(found, controls[control]);
        const bool expected = model->players[action][control] >> player & 1;
        require(is_listed == expected && fbk_action_get(kit->input, player, actions[action]).pressed == expected);
    }
    hold(controls[control], player, false);
}

static void random_changes_match_a_table(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    struct model model = { 0 }, saved = { 0 };
    for (int action = 0; action < ACTIONS; action++) fbk_action_add(kit->input, actions[action], controls[0]);
    fbk_action_unbind(kit->input, FBK_ANY_PLAYER, NULL);
    require(fbk_action_save(kit->input, "random") == 0);
    for (int round = 0; round < 2000; round++) {
        const int action = fbk_random_int(&random, 0, ACTIONS - 1), which = fbk_random_int(&random, 0, CONTROLS - 1);
        const int dice = fbk_random_int(&random, 0, 199);
        fbk_control control = controls[which];
        control.player = fbk_random_int(&random, FBK_ANY_PLAYER, 2);
        const unsigned bits = control.player == FBK_ANY_PLAYER ? 255 : 1U << control.player;
        if (dice < 95) {
            require(fbk_action_add(kit->input, actions[action], control) == 0);
            model.players[action][which] |= bits;
        } else if (dice < 194) {
            require(fbk_action_remove(kit->input, actions[action], control) == 0);
            model.players[action][which] &= ~bits;
        } else if (dice < 196) {
            require(fbk_action_save(kit->input, "random") == 0);
            saved = model;
        } else {
            require(fbk_action_load(kit->input, "random") == 0);
            model = saved;
        }
        compare_with(&model, fbk_random_int(&random, 0, 3), which);
    }
}

/* Spelt out from docs/input.md. Never change it: it stands for what users have stored. */
static const uint8_t version_1[3][ENTRY] = { { 'j', 'u', 'm', 'p', [32] = 0, 1, 0x11, 0x01, 0 },
                                             { 'j', 'u', 'm', 'p', [32] = 2, 3, 1, 0, 1 },
                                             { 'd', 'u', 'c', 'k' } };

static void bind_defaults(void)
{
    fbk_action_unbind(kit->input, FBK_ANY_PLAYER, NULL);
    fbk_action_bind_key(kit->input, 1, "jump", KEY_J);
    fbk_action_bind_key(kit->input, 1, "duck", KEY_D);
    fbk_action_bind_key(kit->input, 1, "new", KEY_N);
}

static void version_1_loads_over_the_defaults(void **state)
{
    (void)state;
    bind_defaults();
    require(fbk_action_load(kit->input, "old") == -ENOENT &&
            fbk_save_write("old", 2, version_1, sizeof version_1) == 0);
    require(fbk_action_load(kit->input, "old") == -ENOMSG && strcmp(listed(1, "jump"), "J,") == 0);
    require(fbk_save_write("old", 1, version_1, sizeof version_1) == 0 && fbk_action_load(kit->input, "old") == 0);
    assert_string_equal(listed(1, "jump"), "BTN_RIGHT,left stick down,");
    assert_string_equal(listed(0, "jump"), "BTN_RIGHT,");
    assert_string_equal(listed(1, "duck"), "");
    assert_string_equal(listed(1, "new"), "N,");
}

static void a_bad_record_changes_nothing(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int refused = 0;
    for (int round = 0; round < 100; round++) {
        uint8_t bytes[3][ENTRY];
        memcpy(bytes, version_1, sizeof bytes);
        bytes[1][fbk_random_int(&random, 30, ENTRY - 1)] = (uint8_t)fbk_random_bits(&random);
        const bool is_cut = round % 10 == 0;
        bind_defaults();
        require(fbk_save_write("bad", 1, bytes, sizeof bytes - is_cut) == 0);
        const int result = fbk_action_load(kit->input, "bad");
        require((result == 0 && !is_cut) || (result == -EBADMSG && strcmp(listed(1, "jump"), "J,") == 0));
        require(!strchr(listed(FBK_ANY_PLAYER, "jump"), '?'));
        refused += result < 0;
    }
    require(refused > 50);
}

static void a_replay_loads_what_the_recording_did(void **state)
{
    require(fbk_save_write("replayed", 1, version_1, sizeof version_1) == 0);
    static const char *const settings[] = { "FBKIT_RECORD", "FBKIT_REPLAY" };
    for (int run = 0; run < 2; run++) {
        require(close_kit(state) == 0 && setenv(settings[run], scratch_path("run.rec"), 1) == 0 &&
                open_kit(state) == 0);
        require(fbk_action_load(kit->input, "replayed") == 0);
        hold(controls[1], 0, run == 0);
        require(fbk_action_get(kit->input, 0, "jump").pressed);
        bind_defaults();
        require(fbk_action_save(kit->input, "replayed") == 0 && close_kit(state) == 0);
        require(unsetenv(settings[run]) == 0 && open_kit(state) == 0);
    }
}

static int tap(fbk_menu *menu, fbk_control control)
{
    int result = FBK_MENU_NOTHING;
    for (int down = 1; down >= 0; down--) {
        hold(control, control.player, down);
        if (down) result = fbk_menu_step(menu);
        for (int tick = 0; down && tick < 8; tick++) require(fbk_frame(kit) && fbk_menu_step(menu) == FBK_MENU_NOTHING);
    }
    require(fbk_menu_step(menu) == FBK_MENU_NOTHING);
    fbk_menu_draw(menu);
    return result;
}

static fbk_control key(int code)
{
    return (fbk_control){ 0, FBK_CONTROL_KEY, code, 0 };
}

static fbk_control button(int player, fbk_button code)
{
    return (fbk_control){ player, FBK_CONTROL_BUTTON, (int)code, 0 };
}

static void a_menu_changes_and_exchanges_controls(void **state)
{
    (void)state;
    fbk_action_bind_directions(kit->input, FBK_ANY_PLAYER, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN);
    fbk_menu *menu = fbk_menu_new(kit, NULL);
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Up", .action = "up" });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Down", .action = "down" });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Done" });
    require(fbk_menu_add(menu, &(fbk_menu_item){ .action = "up", .player = FBK_PLAYERS }) == -EINVAL);
    require(tap(menu, key(KEY_ENTER)) == FBK_MENU_NOTHING && tap(menu, key(KEY_DOWN)) == 0 && menu->chosen == 0);
    assert_string_equal(listed(0, "up"), "up,left stick up,DOWN,");
    assert_string_equal(listed(0, "down"), "down,left stick down,UP,");
    assert_string_equal(listed(1, "up"), "up,left stick up,UP,");
    require(tap(menu, key(KEY_DOWN)) == FBK_MENU_NOTHING && menu->chosen == 1); /* the arrows still work the menu */

    tap(menu, button(0, FBK_PAD_SOUTH));
    require(tap(menu, button(1, FBK_PAD_NORTH)) == FBK_MENU_NOTHING && tap(menu, button(0, FBK_PAD_EAST)) == 1);
    assert_string_equal(listed(0, "down"), "UP,east,");

    tap(menu, key(KEY_ENTER));
    require(tap(menu, key(KEY_ESC)) == FBK_MENU_NOTHING);
    require(tap(menu, key(KEY_ESC)) == FBK_MENU_BACK);
    tap(menu, key(KEY_ENTER));
    for (int tick = 0; tick < 300; tick++) require(fbk_frame(kit) && fbk_menu_step(menu) == FBK_MENU_NOTHING);
    require(tap(menu, key(KEY_Q)) == FBK_MENU_NOTHING && strcmp(listed(0, "down"), "UP,east,") == 0);

    tap(menu, key(KEY_ENTER));
    for (int tick = 1; tick <= 60; tick++) { /* a stick that is pushed slowly and held is chosen, and moves nothing */
        fbk_inject_axis(kit->input, 0, FBK_AXIS_LEFT_Y, (float)tick / 20);
        require(fbk_frame(kit) && (fbk_menu_step(menu) == 1) == (tick == 11) && menu->chosen == 1);
    }
    assert_string_equal(listed(0, "down"), "UP,left stick down,");
    fbk_menu_free(menu);
}

#define KIT_TEST(name) cmocka_unit_test_setup_teardown(name, open_kit, close_kit)

int main(void)
{
    const struct CMUnitTest tests[] = {
        KIT_TEST(a_press_gives_its_player_and_control),  KIT_TEST(a_held_action_repeats),
        KIT_TEST(random_changes_match_a_table),          KIT_TEST(version_1_loads_over_the_defaults),
        KIT_TEST(a_bad_record_changes_nothing),          KIT_TEST(a_replay_loads_what_the_recording_did),
        KIT_TEST(a_menu_changes_and_exchanges_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
