/* Keyboards, through libevdev and both threads. */
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/rig.h"

#include <poll.h>
#include <stdatomic.h>

static struct fake *open_with_keyboard(void)
{
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
    rig_open(FBK_INPUT_GRABBING, false);
    return keyboard;
}

static void assert_key(int key, bool held, bool pressed, bool released)
{
    const fbk_press press = fbk_key_get(input, key);
    assert_int_equal(press.held * 100 + press.pressed * 10 + press.released, held * 100 + pressed * 10 + released);
}

static void a_tap_inside_a_frame_counts(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    const int64_t before = fbk_input_now();
    play(keyboard, "KEY_A=1, KEY_A=0, KEY_B=1");
    assert_key(KEY_A, true, true, true);
    assert_key(KEY_B, true, true, false);
    const fbk_event *event = fbk_event_get(input, 0);
    require(event && event->type == FBK_EVENT_KEY && event->code == KEY_A && event->time >= before &&
            event->time <= fbk_now());
    assert_string_equal(fbk_device_get(input, event->device)->name, "keyboard");
    play(keyboard, "KEY_B=2");
    assert_key(KEY_A, false, false, false);
    assert_key(KEY_B, true, false, false);
    assert_int_equal(fbk_key_typed(input, KEY_B), 1);
    assert_string_equal(fbk_key_text(input), "b");
}

static void two_keyboards_hold_one_key(void **state)
{
    (void)state;
    struct fake *second = plug("second", MODEL_KEYBOARD), *first = open_with_keyboard();
    play(first, "KEY_A=1");
    play(second, "KEY_A=1 KEY_B=1");
    assert_key(KEY_A, true, false, false);
    play(first, "KEY_A=0");
    assert_key(KEY_A, true, false, false);
    fake_unplug(second);
    fbk_input_take(input);
    assert_key(KEY_A, false, false, true);
    assert_key(KEY_B, false, false, true);
    assert_int_equal(count_events(FBK_EVENT_REMOVED), 1);
}

static void dropped_events_leave_no_key_stuck(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    play(keyboard, "KEY_A=1");
    fake_drop(keyboard, "KEY_A=0 KEY_B=1");
    fbk_input_take(input);
    assert_key(KEY_A, false, false, true);
    assert_key(KEY_B, true, true, false);
}

static void devices_come_and_go(void **state)
{
    (void)state;
    rig_open(FBK_INPUT_GRABBING, false); /* the folder does not exist yet */
    const int descriptors = count_descriptors();
    for (int cycle = 0; cycle < FBK_DEVICES + 6; cycle++) {
        struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
        take_until(count_devices() == 1);
        play(keyboard, "KEY_A=1");
        assert_key(KEY_A, true, true, false);
        fake_unplug(keyboard);
        fbk_input_take(input);
        assert_key(KEY_A, false, false, true);
    }
    take_until(count_descriptors() == descriptors);
}

/* Leaks of memory are for the sanitizer's build to find. */
static void every_device_call_may_fail(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    const struct fbk_input_setup setup = input->setup;
    fbk_input_close(input);
    const int descriptors = count_descriptors();
    int refusals = 0;
    for (int failing = 1, reached = true; reached; failing++) {
        fake_calls_until_failure = failing;
        input = fbk_input_start(&setup);
        refusals += !input;
        if (input) {
            fbk_input_show(input, true);
            fake_drop(keyboard, "KEY_A=0");
            fbk_input_take(input);
        } else {
            assert_error_mentions(strerror(EIO));
        }
        fbk_input_close(input);
        input = NULL;
        reached = atomic_exchange(&fake_calls_until_failure, 0) <= 0;
        assert_int_equal(count_descriptors(), descriptors);
    }
    assert_true(refusals > 10);
}

static void the_grab_waits_for_keys_to_come_up(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
    libevdev_set_event_value(keyboard->model, EV_KEY, KEY_ENTER, 1);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_false(keyboard->grabbed);
    assert_key(KEY_ENTER, false, false, false);
    play(keyboard, "KEY_ENTER=0");
    assert_true(keyboard->grabbed);
    assert_key(KEY_ENTER, false, false, false);
}

static void a_keyboard_is_not_read_until_its_last_holder_lets_go(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
    keyboard->refusals = 3;
    rig_open(FBK_INPUT_GRABBING, false);
    play(keyboard, "KEY_LEFTALT=1");
    assert_true(keyboard->grabbed || !fbk_key_get(input, KEY_LEFTALT).held);
    take_until(keyboard->grabbed);
    play(keyboard, "KEY_A=1");
    assert_key(KEY_A, true, true, false);
}

static void what_is_typed_while_hidden_never_arrives(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    play(keyboard, "KEY_A=1");
    fbk_input_show(input, false);
    assert_false(keyboard->grabbed);
    play(keyboard, "KEY_A=0, KEY_B=1, KEY_B=0, KEY_ESC=1, KEY_ESC=0");
    assert_key(KEY_A, false, false, true);
    assert_int_equal(count_events(FBK_EVENT_KEY), 1);
    fake_send(keyboard, "KEY_C=1, KEY_C=0");
    fbk_input_show(input, true);
    fbk_input_take(input);
    assert_true(keyboard->grabbed);
    assert_int_equal(count_events(FBK_EVENT_KEY) + count_events(FBK_EVENT_TEXT) + quits, 0);
}

static void quit_keys_work_while_the_game_hangs(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    fbk_input_keep(input, FBK_SHORTCUT_ESCAPE, true);
    play(keyboard, "KEY_ESC=1, KEY_ESC=0");
    assert_int_equal(quits, 0);
    fbk_input_keep(input, FBK_SHORTCUT_ESCAPE, false);
    play(keyboard, "KEY_ESC=1, KEY_ESC=0");
    assert_int_equal(quits, 1);
    fake_send(keyboard, "KEY_RIGHTCTRL=1, KEY_C=1, KEY_C=2, KEY_C=0, KEY_C=1");
    for (int tries = 0; interrupts < 2 && tries < 20000; tries++) fbk_sleep(1);
    assert_int_equal(interrupts, 2);
}

static void a_game_may_keep_the_first_request_to_quit(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    fbk_input_keep(input, FBK_SHORTCUT_FIRST_QUIT, true);
    play(keyboard, "KEY_LEFTCTRL=1, KEY_C=1, KEY_C=0, KEY_LEFTCTRL=0");
    assert_true(count_events(FBK_EVENT_QUIT) == 1 && quits + interrupts == 0);
    play(keyboard, "KEY_ESC=1, KEY_ESC=0");
    assert_int_equal(quits, 1);
}

static void a_locked_kit_has_no_way_out(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
    libevdev_set_event_value(keyboard->model, EV_KEY, KEY_ENTER, 1);
    rig_open(FBK_INPUT_GRABBING, true);
    assert_true(keyboard->grabbed);
    play(keyboard, "KEY_ESC=1, KEY_LEFTCTRL=1, KEY_C=1, KEY_Z=1, KEY_LEFTALT=1, KEY_F2=1, KEY_POWER=1");
    assert_int_equal(quits + interrupts + keyboard->ungrabs, 0);
    assert_true(fbk_key_get(input, KEY_C).held && fbk_key_get(input, KEY_F2).held);
}

static void power_keys_stay_with_the_system(void **state)
{
    (void)state;
    struct fake *button = plug("Power Button", "id=19:0:1:0 KEY_POWER"),
                *lid = plug("Lid Switch", "id=19:0:5:0 SW_LID");
    struct fake *keyboard = open_with_keyboard();
    assert_false(button->grabbed || lid->grabbed);
    play(keyboard, "KEY_POWER=1");
    assert_int_equal(keyboard->ungrabs, 1);
    assert_true(keyboard->grabbed);
}

static void beside_a_terminal_only_pads_are_read(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD);
    plug("mouse", MODEL_MOUSE);
    plug("pad", MODEL_XBOX);
    rig_open(FBK_INPUT_PADS, false);
    assert_int_equal(count_devices(), 1);
    assert_true(fbk_pad_get(input, 0)->connected && !keyboard->grabbed);
}

static void text_follows_shift_and_the_locks(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    play(keyboard,
         "KEY_LEFTSHIFT=1 KEY_H=1, KEY_H=0 KEY_1=1, KEY_1=0 KEY_LEFTSHIFT=0, KEY_CAPSLOCK=1, KEY_CAPSLOCK=0, "
         "KEY_I=1, KEY_2=1, KEY_ENTER=1, KEY_KP7=1, KEY_NUMLOCK=1, KEY_KP8=1, KEY_KPPLUS=1, KEY_LEFTCTRL=1, KEY_X=1");
    assert_string_equal(fbk_key_text(input), "H!I27+");
    assert_int_equal(fbk_key_modifiers(input), FBK_MOD_CAPS_LOCK | FBK_MOD_SHIFT | FBK_MOD_CTRL);
}

static void a_long_stall_loses_no_motion_and_sticks_no_key(void **state)
{
    (void)state;
    struct fake *mouse = plug("mouse", MODEL_MOUSE), *keyboard = open_with_keyboard();
    fake_send(keyboard, "KEY_A=1");
    for (int i = 0; i < FBK_QUEUE_MOTION + 500; i++) fake_send(mouse, "REL_X=2 REL_WHEEL=1 REL_WHEEL_HI_RES=120");
    for (int i = 0; i < FBK_QUEUE_SIZE / 4; i++) fake_send(keyboard, "KEY_B=1, KEY_B=0");
    play(keyboard, "KEY_A=0");
    assert_key(KEY_A, true, true, true);
    const fbk_pointer first = *fbk_pointer_get(input);
    play(mouse, "REL_X=2");
    assert_key(KEY_B, false, false, false);
    assert_int_equal(first.dx + fbk_pointer_get(input)->dx, 2 * (FBK_QUEUE_MOTION + 501));
    assert_int_equal(first.wheel + fbk_pointer_get(input)->wheel, FBK_QUEUE_MOTION + 500);
}

static void the_descriptor_is_readable_while_events_wait(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    struct pollfd ready = { fbk_input_fd(input), POLLIN, 0 };
    assert_int_equal(poll(&ready, 1, 0), 0);
    fake_send(keyboard, "KEY_A=1");
    assert_int_equal(poll(&ready, 1, 20000), 1);
    fbk_input_take(input);
    assert_int_equal(poll(&ready, 1, 0), 0);
}

static void the_waking_key_reaches_the_game(void **state)
{
    (void)state;
    struct fake *keyboard = open_with_keyboard();
    const int64_t opened = fbk_input_last_time(input);
    fbk_input_swallow_next(input, true);
    fbk_input_take(input);
    assert_true(fbk_input_last_time(input) == opened);
    play(keyboard, "KEY_5=1");
    assert_key(KEY_5, true, true, false);
    assert_true(fbk_input_last_time(input) > opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_tap_inside_a_frame_counts),
        RIG_TEST(two_keyboards_hold_one_key),
        RIG_TEST(dropped_events_leave_no_key_stuck),
        RIG_TEST(devices_come_and_go),
        RIG_TEST(every_device_call_may_fail),
        RIG_TEST(the_grab_waits_for_keys_to_come_up),
        RIG_TEST(a_keyboard_is_not_read_until_its_last_holder_lets_go),
        RIG_TEST(what_is_typed_while_hidden_never_arrives),
        RIG_TEST(quit_keys_work_while_the_game_hangs),
        RIG_TEST(a_game_may_keep_the_first_request_to_quit),
        RIG_TEST(a_locked_kit_has_no_way_out),
        RIG_TEST(power_keys_stay_with_the_system),
        RIG_TEST(beside_a_terminal_only_pads_are_read),
        RIG_TEST(text_follows_shift_and_the_locks),
        RIG_TEST(a_long_stall_loses_no_motion_and_sticks_no_key),
        RIG_TEST(the_descriptor_is_readable_while_events_wait),
        RIG_TEST(the_waking_key_reaches_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
