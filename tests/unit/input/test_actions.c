/* What a game calls, through the kit on the memory display. */
#include "tests/support/check.h"

static fbk_kit *kit;

static int open_kit(void **state)
{
    (void)state;
    kit = fbk_open(&(fbk_config){ .width = 64, .height = 48, .display = "memory:64x48" });
    return kit && fbk_frame(kit) ? 0 : -1;
}

static int close_kit(void **state)
{
    (void)state;
    return fbk_close(kit);
}

static void an_action_has_several_ways(void **state)
{
    (void)state;
    fbk_input *input = kit->input;
    require(fbk_action_bind_key(input, 1, "jump", KEY_SPACE) == 0 &&
            fbk_action_bind_button(input, FBK_ANY_PLAYER, "jump", FBK_PAD_SOUTH) == 0);
    fbk_inject_key(input, KEY_SPACE, true);
    fbk_frame(kit);
    assert_true(kit->pressed[KEY_SPACE] && fbk_action_get(input, 1, "jump").pressed &&
                fbk_action_get(input, FBK_ANY_PLAYER, "jump").pressed);
    assert_false(fbk_action_get(input, 0, "jump").held || fbk_action_get(input, 1, "jam").held);
    fbk_inject_button(input, 1, FBK_PAD_SOUTH, true);
    fbk_inject_button(input, 0, FBK_PAD_SOUTH, true);
    fbk_frame(kit);
    assert_true(fbk_action_get(input, 0, "jump").pressed && !fbk_action_get(input, 1, "jump").pressed &&
                fbk_pad_get(input, 1)->connected);
    fbk_inject_key(input, KEY_SPACE, false);
    fbk_frame(kit);
    assert_true(fbk_action_get(input, 1, "jump").held && !fbk_action_get(input, 1, "jump").released);
    fbk_inject_button(input, 1, FBK_PAD_SOUTH, false);
    fbk_frame(kit);
    assert_true(fbk_action_get(input, 1, "jump").released);
    fbk_action_unbind(input, FBK_ANY_PLAYER, "jump");
    assert_false(fbk_action_get(input, 0, "jump").held);
}

static void directions_take_keys_the_dpad_and_the_stick(void **state)
{
    (void)state;
    fbk_input *input = kit->input;
    require(fbk_action_bind_directions(input, 0, KEY_A, KEY_D, 0, 0) == 0);
    fbk_inject_axis(input, 0, FBK_AXIS_LEFT_X, -0.4f);
    fbk_frame(kit);
    assert_float_equal(fbk_action_axis(input, 0, "left", "right"), -0.25f, 0.001f);
    assert_false(fbk_action_get(input, 0, "left").held);
    fbk_inject_axis(input, 0, FBK_AXIS_LEFT_X, -1);
    fbk_inject_axis(input, 0, FBK_AXIS_LEFT_X, 0);
    fbk_inject_key(input, KEY_D, true);
    fbk_inject_button(input, 0, FBK_PAD_UP, true);
    fbk_frame(kit);
    assert_true(fbk_action_get(input, 0, "left").pressed); /* a flick inside one frame */
    assert_true(fbk_action_axis(input, 0, "left", "right") == 1 && fbk_action_axis(input, 0, "up", "down") == -1);
}

static void bad_arguments_are_refused_or_ignored(void **state)
{
    (void)state;
    fbk_input *input = kit->input;
    assert_int_equal(fbk_action_bind_key(input, FBK_PLAYERS, "jump", KEY_A), -EINVAL);
    assert_int_equal(fbk_action_bind_key(input, 0, "jump", fbk_key_from_name("no such")), -EINVAL);
    assert_int_equal(fbk_action_bind_axis(input, 0, "a name that is far too long for it", FBK_AXIS_L2, 1), -EINVAL);
    fbk_inject_key(input, 9999, true);
    fbk_inject_button(input, 99, 0, true);
    fbk_inject_button(input, 0, 99, true);
    fbk_inject_axis(input, -5, -5, 7);
    fbk_inject_touch(input, 99, 0, 0, true);
    fbk_inject_text(input, "\n\033");
    fbk_frame(kit);
    assert_null(fbk_event_get(input, 0));
    assert_false(fbk_pad_get(input, 99)->connected || fbk_key_get(input, -1).held || fbk_device_get(input, 99));
}

static void keys_have_names(void **state)
{
    (void)state;
    assert_string_equal(fbk_key_name(KEY_LEFTSHIFT), "LEFTSHIFT");
    assert_string_equal(fbk_key_name(-4), "?");
    assert_int_equal(fbk_key_from_name("Left Shift"), KEY_LEFTSHIFT);
    assert_int_equal(fbk_key_from_name("key_1"), KEY_1);
    for (int key = 1; key < FBK_KEYS - 1; key++)
        if (*fbk_key_name(key) != '?') assert_int_equal(fbk_key_from_name(fbk_key_name(key)), key);
}

static void flush_and_wait(void **state)
{
    (void)state;
    fbk_inject_key(kit->input, KEY_A, true);
    fbk_frame(kit);
    fbk_inject_key(kit->input, KEY_B, true);
    fbk_inject_text(kit->input, "b");
    fbk_key_flush(kit);
    assert_true(kit->key[KEY_A] && !kit->pressed[KEY_A]);
    fbk_inject_button(kit->input, 3, FBK_PAD_START, true);
    assert_int_equal(fbk_key_wait(kit), BTN_START);
    assert_false(kit->key[KEY_B] || *fbk_key_text(kit->input));
    fbk_inject_key(kit->input, KEY_ESC, true);
    assert_int_equal(fbk_key_wait(kit), 0);
}

#define KIT_TEST(name) cmocka_unit_test_setup_teardown(name, open_kit, close_kit)

int main(void)
{
    const struct CMUnitTest tests[] = {
        KIT_TEST(an_action_has_several_ways),
        KIT_TEST(directions_take_keys_the_dpad_and_the_stick),
        KIT_TEST(bad_arguments_are_refused_or_ignored),
        KIT_TEST(keys_have_names),
        KIT_TEST(flush_and_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
