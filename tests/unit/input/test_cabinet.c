/* Arcade control panels, on fake devices. */
#include "core/memory.h"
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/rig.h"

#define ENCODER "id=3:d209:450:0 " MODEL_KEYBOARD
#define GPIO "id=19:1:1:0 phys=gpio-keys/input0 "

static void assert_button(struct fake *panel, const char *key, int player, fbk_button button)
{
    char report[64];
    for (int down = 1; down >= 0; down--) {
        snprintf(report, sizeof report, "KEY_%s=%d", key, down);
        play(panel, report);
        const fbk_event *event = fbk_event_get(input, 0);
        require(event && !fbk_event_get(input, 1) && event->type == FBK_EVENT_BUTTON);
        assert_true(event->player == player && event->code == (int)button && event->value == down);
    }
}

static void a_known_encoder_is_two_pads_and_a_keyboard_is_none(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD), *panel = plug("Ultimarc J-PAC", ENCODER);
    plug("Ultimarc J-PAC", ENCODER); /* its second interface */
    rig_open(FBK_INPUT_GRABBING, false);
    play(panel, "KEY_UP=1, KEY_UP=0");
    assert_true(fbk_key_get(input, KEY_UP).pressed); /* so far the game reads only keys */
    assert_true(fbk_pad_get(input, 0)->pressed[FBK_PAD_UP] && fbk_pad_get(input, 1)->connected &&
                !fbk_pad_get(input, 2)->connected);
    assert_button(panel, "LEFTCTRL", 0, FBK_PAD_SOUTH);
    assert_button(panel, "5", 0, FBK_PAD_COIN);
    assert_button(panel, "9", 0, FBK_PAD_SERVICE);
    assert_button(panel, "G", 1, FBK_PAD_RIGHT);
    assert_button(panel, "I", 1, FBK_PAD_L1);
    assert_button(panel, "2", 1, FBK_PAD_START);
    play(keyboard, "KEY_G=1");
    assert_true(fbk_key_get(input, KEY_G).pressed && !fbk_pad_get(input, 1)->held[FBK_PAD_RIGHT]);
    fbk_input_keep(input, FBK_SHORTCUT_PANEL_KEYS, true);
    play(panel, "KEY_A=1");
    assert_true(fbk_key_get(input, KEY_A).pressed);
    fake_unplug(panel);
    fbk_input_take(input);
    assert_true(fbk_pad_get(input, 1)->released[FBK_PAD_SOUTH]);
}

static void the_setting_makes_any_keyboard_four_pads(void **state)
{
    (void)state;
    struct fake *panel = plug("encoder", MODEL_KEYBOARD);
    setenv("FBKIT_PANEL", "5", 1);
    require(!rig_try(FBK_INPUT_GRABBING, false));
    assert_error_mentions("FBKIT_PANEL is '5'");
    setenv("FBKIT_PANEL", "4", 1);
    rig_open(FBK_INPUT_GRABBING, false);
    unsetenv("FBKIT_PANEL");
    assert_true(fbk_pad_get(input, 3)->connected);
    assert_button(panel, "I", 2, FBK_PAD_UP);
    assert_button(panel, "KP0", 3, FBK_PAD_SOUTH);
    assert_button(panel, "8", 3, FBK_PAD_COIN);
}

/* The reader thread serves Ctrl+C, so what the game received is the sign. */
static bool is_play(struct fake *device, const char *ctrl, const char *key)
{
    char report[128];
    snprintf(report, sizeof report, "KEY_%s=1, KEY_%s=1, KEY_%s=0, KEY_%s=0", ctrl, key, key, ctrl);
    play(device, report);
    return fbk_key_get(input, fbk_key_from_name(key)).pressed;
}

static void ctrl_makes_no_shortcut_where_it_is_a_button(void **state)
{
    (void)state;
    struct fake *keyboard = plug("keyboard", MODEL_KEYBOARD), *panel = plug("panel", ENCODER);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_true(is_play(panel, "LEFTCTRL", "C") && is_play(panel, "LEFTCTRL", "Z") &&
                !is_play(keyboard, "LEFTCTRL", "C"));
    fbk_action_bind_key(input, 0, "fire", KEY_LEFTCTRL);
    assert_true(is_play(keyboard, "LEFTCTRL", "C") && !is_play(keyboard, "RIGHTCTRL", "C"));
    fbk_action_unbind(input, 0, NULL);
    assert_false(is_play(keyboard, "LEFTCTRL", "C"));
    fbk_input_keep(input, FBK_SHORTCUT_INTERRUPT, true);
    assert_true(is_play(keyboard, "RIGHTCTRL", "C"));
    take_until(interrupts == 3);
    fake_send(keyboard, "KEY_LEFTCTRL=1, KEY_LEFTALT=1, KEY_BACKSPACE=1");
    take_until(interrupts == 4);
}

static void two_gpio_panels_are_two_players(void **state)
{
    (void)state;
    struct fake *devices[] = { plug("stick", GPIO "BTN_DPAD_UP-BTN_DPAD_RIGHT"), plug("fire", GPIO "BTN_SOUTH"),
                               plug("second", GPIO "BTN_DPAD_UP-BTN_DPAD_RIGHT BTN_SOUTH"),
                               plug("start", GPIO "BTN_START") };
    rig_open(FBK_INPUT_GRABBING, false);
    play(devices[1], "BTN_SOUTH=1");
    play(devices[3], "BTN_START=1");
    play(devices[2], "BTN_DPAD_UP=1");
    const fbk_pad *first = fbk_pad_get(input, 0), *second = fbk_pad_get(input, 1);
    assert_true(first->held[FBK_PAD_SOUTH] && first->held[FBK_PAD_START] && !first->held[FBK_PAD_UP]);
    assert_true(second->held[FBK_PAD_UP] && !second->held[FBK_PAD_SOUTH] && !fbk_pad_get(input, 2)->connected);
}

static void gpio_keys_for_two_are_a_panel(void **state)
{
    (void)state;
    struct fake *panel = plug("gpio", GPIO "KEY_UP KEY_DOWN KEY_LEFT KEY_RIGHT KEY_R KEY_F KEY_D KEY_G KEY_A");
    rig_open(FBK_INPUT_GRABBING, false);
    assert_false(fbk_pad_get(input, 2)->connected);
    assert_button(panel, "A", 1, FBK_PAD_SOUTH);
}

static void spinners_and_trackballs_count_the_same_on_any_screen(void **state)
{
    (void)state;
    struct fake *ball = plug("trackball", MODEL_MOUSE), *spinner = plug("spinner", "REL_X");
    rig_open(FBK_INPUT_GRABBING, false);
    for (int scale = 1; scale <= 5; scale += 4) {
        fbk_input_set_view(
            input, &(fbk_input_view){ 320, 200, 320 * scale, 200 * scale, .area = { 0, 0, 320 * scale, 200 * scale } });
        fake_send(ball, "REL_X=3 REL_Y=-1, REL_Y=-1");
        play(spinner, "REL_X=-1");
        assert_true(fbk_device_motion(input, 1).x == 3 && fbk_device_motion(input, 1).y == -2);
        assert_true(fbk_device_motion(input, 2).x == -1 && fbk_device_motion(input, 0).x == 2);
    }
}

/* As hid-steam describes it: the trackpads and the triggers use the hats' codes. */
static struct fake *plug_steam_deck(void)
{
    struct fake *deck =
        plug("Steam Deck", "id=3:28de:1205:110 BTN_THUMB BTN_THUMB2 BTN_BASE BTN_A BTN_B BTN_X BTN_Y BTN_TL-BTN_THUMBR "
                           "BTN_DPAD_UP-BTN_DPAD_RIGHT ABS_X-ABS_Y:-32767:32767 ABS_RX-ABS_RY:-32767:32767 "
                           "ABS_HAT0X-ABS_HAT1Y:-32767:32767 ABS_HAT2X-ABS_HAT2Y:0:32767");
    for (unsigned code = ABS_HAT0X; code <= ABS_HAT2Y; code++) libevdev_set_abs_resolution(deck->model, code, 1638);
    return deck;
}

static void the_steam_deck_has_its_face_buttons_and_triggers(void **state)
{
    for (int has_line = 0; has_line < 2; has_line++) {
        struct fake *deck = plug_steam_deck();
        if (has_line)
            write_setting(FBK_PAD_FILE, "03000000de2800000512000010010000,Deck,x:b5,lefttrigger:a9,righttrigger:a8,\n");
        rig_open(FBK_INPUT_GRABBING, false);
        play(deck, "BTN_X=1 ABS_HAT2Y=32767 ABS_HAT0X=30000");
        const fbk_pad *pad = fbk_pad_get(input, 0);
        assert_true(pad->held[FBK_PAD_WEST] && pad->axis[FBK_AXIS_L2] == 1 && pad->axis[FBK_AXIS_R2] == 0 &&
                    !pad->held[FBK_PAD_RIGHT]);
        rig_close(state);
    }
}

static void an_8bitdo_pad_in_d_input_mode_goes_by_position(void **state)
{
    (void)state;
    struct fake *pad = plug("8BitDo SN30 Pro", "id=3:2dc8:6001:111 BTN_SOUTH-BTN_THUMBR ABS_X-ABS_Y:0:255" MODEL_HAT);
    rig_open(FBK_INPUT_GRABBING, false);
    play(pad, "BTN_B=1 BTN_X=1");
    assert_true(fbk_pad_get(input, 0)->held[FBK_PAD_SOUTH] && fbk_pad_get(input, 0)->held[FBK_PAD_NORTH]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_known_encoder_is_two_pads_and_a_keyboard_is_none),
        RIG_TEST(the_setting_makes_any_keyboard_four_pads),
        RIG_TEST(ctrl_makes_no_shortcut_where_it_is_a_button),
        RIG_TEST(two_gpio_panels_are_two_players),
        RIG_TEST(gpio_keys_for_two_are_a_panel),
        RIG_TEST(spinners_and_trackballs_count_the_same_on_any_screen),
        RIG_TEST(the_steam_deck_has_its_face_buttons_and_triggers),
        RIG_TEST(an_8bitdo_pad_in_d_input_mode_goes_by_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
