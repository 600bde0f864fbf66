#include "core/files/file.h"
#include "core/memory.h"
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/rig.h"

#define STICKS " ABS_X-ABS_Y:0:255 ABS_Z:0:255 ABS_RZ:0:255 "
#define KERNEL_PAD " BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_TL-BTN_THUMBR "
#define GPIO "id=19:1:1:100 phys=gpio-keys/input0 "
#define PLAIN_PAD "id=3:79:11:110 BTN_TRIGGER-BTN_BASE4 ABS_X-ABS_Y:0:255"
#define PLAIN_GUID "03000000790000001100000010010000"

/* Which raw control is which, by the drivers' sources and by SDL's and RetroArch's mappings for these ids. */
static const struct layout {
    const char *words, *south, *west, *north, *start, *up, *right_trigger, *right_stick_right;
} layouts[] = {
    { MODEL_XBOX, "BTN_A=1", "BTN_X=1", "BTN_Y=1", "BTN_START=1", "ABS_HAT0Y=-1", "ABS_RZ=255", "ABS_RX=32767" },
    { "id=5:45e:b13:509 BTN_SOUTH-BTN_THUMBR ABS_GAS-ABS_BRAKE:0:1023" STICKS MODEL_HAT, "BTN_A=1", "BTN_X=1",
      "BTN_Y=1", "BTN_START=1", "ABS_HAT0Y=-1", "ABS_GAS=1023", "ABS_Z=255" },
    { "id=3:54c:5c4:8111 ABS_RX-ABS_RY:0:255" KERNEL_PAD STICKS MODEL_HAT, "BTN_SOUTH=1", "BTN_WEST=1", "BTN_NORTH=1",
      "BTN_START=1", "ABS_HAT0Y=-1", "ABS_RZ=255", "ABS_RX=255" },
    { "id=3:54c:5c4:111 BTN_SOUTH-BTN_THUMBL ABS_RX-ABS_RY:0:255" STICKS MODEL_HAT, "BTN_B=1", "BTN_A=1", "BTN_X=1",
      "BTN_TR2=1", "ABS_HAT0Y=-1", "ABS_RY=255", "ABS_Z=255" },
    { "id=3:57e:2009:8111 BTN_Z ABS_X-ABS_Y:-32767:32767 ABS_RX-ABS_RY:-32767:32767" KERNEL_PAD MODEL_HAT,
      "BTN_SOUTH=1", "BTN_WEST=1", "BTN_NORTH=1", "BTN_START=1", "ABS_HAT0Y=-1", "BTN_TR2=1", "ABS_RX=32767" },
    { "id=3:e6f:130:111 BTN_SOUTH-BTN_MODE" STICKS MODEL_HAT, "BTN_B=1", "BTN_A=1", "BTN_X=1", "BTN_TR2=1",
      "ABS_HAT0Y=-1", "BTN_TR=1", "ABS_Z=255" },
    { "id=3:79:6:110 BTN_TRIGGER-BTN_BASE6" STICKS MODEL_HAT, "BTN_THUMB2=1", "BTN_TOP=1", "BTN_TRIGGER=1",
      "BTN_BASE4=1", "ABS_HAT0Y=-1", "BTN_BASE2=1", "ABS_Z=255" },
    { PLAIN_PAD, "BTN_THUMB2=1", "BTN_TOP=1", "BTN_TRIGGER=1", "BTN_BASE4=1", "ABS_Y=0", "BTN_BASE2=1", NULL },
};

static void assert_presses(struct fake *fake, const char *words, int player, fbk_button button)
{
    play(fake, words);
    for (int i = 0; i < FBK_PAD_ALL_BUTTONS; i++)
        if (fbk_pad_get(input, player)->pressed[i] != (i == (int)button))
            fail_msg("%s and %s", words, fbk_button_name((fbk_button)i));
}

static void all_kinds_have_one_layout(void **state)
{
    for (const struct layout *layout = layouts; layout < layouts + FBK_COUNT(layouts); layout++) {
        struct fake *fake = plug("pad", layout->words);
        rig_open(FBK_INPUT_GRABBING, false);
        const fbk_pad *pad = fbk_pad_get(input, 0), at_rest = { .connected = true, .device = 1 };
        assert_memory_equal(pad->held, at_rest.held, sizeof pad->held);
        for (int axis = 0; axis < FBK_PAD_AXES; axis++) assert_true(pad->axis[axis] == 0);
        assert_presses(fake, layout->south, 0, FBK_PAD_SOUTH);
        assert_presses(fake, layout->west, 0, FBK_PAD_WEST);
        assert_presses(fake, layout->north, 0, FBK_PAD_NORTH);
        assert_presses(fake, layout->start, 0, FBK_PAD_START);
        assert_presses(fake, layout->up, 0, FBK_PAD_UP);
        assert_presses(fake, layout->right_trigger, 0, FBK_PAD_R2);
        assert_float_equal(pad->axis[FBK_AXIS_R2], 1, 0.001f);
        if (layout->right_stick_right) play(fake, layout->right_stick_right);
        assert_float_equal(pad->axis[FBK_AXIS_RIGHT_X], (layout->right_stick_right ? 1 : 0), 0.001f);
        rig_close(state);
    }
}

static void posers_are_not_pads(void **state)
{
    (void)state;
    static const char *const posers[][2] = {
        { "Wireless Controller Motion Sensors", "INPUT_PROP_ACCELEROMETER ABS_X-ABS_RZ:-32768:32767" },
        { "ST LIS3LV02DL", "id=19:0:0:0 ABS_X-ABS_Z:-2304:2304" },
        { "USB Audio", "KEY_MUTE-KEY_VOLUMEUP BTN_0-BTN_9 BTN_TRIGGER-BTN_TOP ABS_MISC:0:1" },
        { "ASRock LED Controller", "BTN_TRIGGER-BTN_DEAD" STICKS MODEL_HAT },
        { "Receiver Consumer Control", "BTN_SELECT BTN_START KEY_VOLUMEUP" STICKS },
        { "Gaming Mouse", MODEL_MOUSE " BTN_TRIGGER-BTN_BASE6" STICKS },
        { "Virtual Mouse", "BTN_LEFT-BTN_MIDDLE ABS_X-ABS_Y:0:65535" },
    };
    for (int i = 0; i < FBK_COUNT(posers); i++) {
        struct libevdev *model = model_new(posers[i][0], posers[i][1]);
        if (fbk_classify(model) & FBK_ROLES_PLAYING) fail_msg("%s", posers[i][0]);
        libevdev_free(model);
    }
}

static void the_dead_zone_is_round_and_spares_raw_axes(void **state)
{
    (void)state;
    struct fake *fake = plug("pad", MODEL_XBOX);
    rig_open(FBK_INPUT_GRABBING, false);
    const fbk_pad *pad = fbk_pad_get(input, 0);
    play(fake, "ABS_X=4000 ABS_Y=-4000");
    assert_true(pad->axis[FBK_AXIS_LEFT_X] == 0 && pad->axis[FBK_AXIS_LEFT_Y] == 0);
    assert_float_equal(fbk_device_axis(input, pad->device, ABS_X), 0.122f, 0.001f);
    play(fake, "ABS_X=11796 ABS_Y=-15728"); /* 0.6 long, so half way from 0.2 to 1 */
    assert_float_equal(pad->axis[FBK_AXIS_LEFT_X], 0.3f, 0.001f);
    assert_float_equal(pad->axis[FBK_AXIS_LEFT_Y], -0.4f, 0.001f);
    fbk_pad_set_dead_zone(input, FBK_ANY_PLAYER, 0);
    play(fake, "BTN_X=1");
    assert_float_equal(fbk_pad_get(input, FBK_ANY_PLAYER)->axis[FBK_AXIS_LEFT_X], 0.36f, 0.001f);
    assert_true(fbk_device_key(input, pad->device, BTN_X));
    fbk_pad_rumble(input, 0, 0.5f, 1, 99999);
    take_until(fake->rumble_milliseconds == 32767);
    assert_int_equal(fake->heavy_motor, 32767);
}

static void slots_survive_a_replug(void **state)
{
    (void)state;
    struct fake *first = plug("pad", MODEL_XBOX "phys=usb-1"), *second = plug("pad", MODEL_XBOX "phys=usb-2");
    rig_open(FBK_INPUT_GRABBING, false);
    assert_presses(second, "BTN_A=1 ABS_X=32767", 1, FBK_PAD_SOUTH);
    fake_unplug(first);
    fake_unplug(second);
    fbk_input_take(input);
    const fbk_pad *pad = fbk_pad_get(input, 1);
    assert_true(!pad->connected && pad->released[FBK_PAD_SOUTH] && pad->axis[FBK_AXIS_LEFT_X] == 0);
    second = plug("pad", MODEL_XBOX "phys=usb-2");
    take_until(count_devices() == 1);
    assert_presses(second, "BTN_A=1", 1, FBK_PAD_SOUTH);
    first = plug("pad", MODEL_XBOX "phys=usb-3");
    take_until(count_devices() == 2);
    assert_presses(first, "BTN_B=1", 0, FBK_PAD_EAST);
}

static void gpio_buttons_and_encoders_are_one_pad(void **state)
{
    (void)state;
    struct fake *up = plug("button@11", GPIO "KEY_UP"), *fire = plug("button@12", GPIO "BTN_SOUTH");
    struct fake *relative = plug("rotary@4", "id=19:0:0:0 REL_X"),
                *absolute = plug("rotary@5", "id=19:0:0:0 ABS_X:0:24");
    struct fake *power = plug("shutdown_button", GPIO "KEY_POWER"), *usb = plug("pad", MODEL_XBOX);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_true(up->grabbed && !power->grabbed && count_devices() == 5);
    assert_presses(up, "KEY_UP=1", 0, FBK_PAD_UP);
    assert_true(fbk_key_get(input, KEY_UP).pressed);
    assert_presses(fire, "BTN_SOUTH=1", 0, FBK_PAD_SOUTH);
    assert_true(fbk_pad_get(input, 0)->held[FBK_PAD_UP]);
    assert_presses(usb, "BTN_A=1", 1, FBK_PAD_SOUTH);
    play(relative, "REL_X=1, REL_X=1");
    assert_true(fbk_pad_get(input, 0)->dial == 2 && fbk_pointer_get(input)->dx == 0);
    play(absolute, "ABS_X=23");
    assert_int_equal(fbk_pad_get(input, 0)->dial, -1);
}

static void start_and_select_quit_after_a_second(void **state)
{
    (void)state;
    struct fake *fake = plug("pad", MODEL_XBOX);
    rig_open(FBK_INPUT_GRABBING, false);
    play(fake, "BTN_START=1 BTN_SELECT=1, BTN_START=0");
    assert_int_equal(quits, 0);
    const int64_t nearly_a_second_ago = fbk_now() - 950000000;
    const struct input_event held[] = { { .type = EV_KEY, .code = BTN_START, .value = 1 },
                                        { .input_event_sec = (uint32_t)(nearly_a_second_ago / 1000000000),
                                          .input_event_usec = (int)(nearly_a_second_ago % 1000000000 / 1000) } };
    fake_send_events(fake, held, 2);
    for (int tries = 0; !quits && tries < 20000; tries++) fbk_sleep(1);
    assert_int_equal(quits, 1);
    assert_true(fbk_now() - nearly_a_second_ago >= 1000000000);
}

static void a_users_mapping_wins(void **state)
{
    write_setting(FBK_PAD_FILE,
                  "\xef\xbb\xbf# mine\r\n\r\n" PLAIN_GUID ",Windows twin,a:b5,platform:Windows,\r\n"
                  "03000000790000001100000099010000,Other version,a:b6,\r\n  " PLAIN_GUID
                  ", Mine , A : B0, lefty:a1~, dpleft:-a0, +rightx:b3, -rightx:b4, righttrigger:+a0, paddle1:b7, "
                  "platform:Linux\r\n");
    struct fake *fake = plug("pad", PLAIN_PAD);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_presses(fake, "BTN_TRIGGER=1", 0, FBK_PAD_SOUTH);
    assert_presses(fake, "ABS_X=0", 0, FBK_PAD_LEFT);
    assert_presses(fake, "ABS_X=255 ABS_Y=0 BTN_TOP2=1", 0, FBK_PAD_R2);
    assert_true(fbk_pad_get(input, 0)->axis[FBK_AXIS_LEFT_Y] == 1 &&
                fbk_pad_get(input, 0)->axis[FBK_AXIS_RIGHT_X] == -1);
    fbk_input_close(input);
    setenv("SDL_GAMECONTROLLERCONFIG", PLAIN_GUID ",From the environment,y:b1,", 1);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_presses(fake, "BTN_THUMB=1", 0, FBK_PAD_NORTH);
    rig_close(state);
    unsetenv("SDL_GAMECONTROLLERCONFIG");
}

static void a_bad_setting_stops_a_game_but_not_a_kiosk(void **state)
{
    write_setting(FBK_PAD_FILE, PLAIN_GUID ",Pad,a:q7,");
    plug("A pad", "id=3:79:11:110 BTN_TRIGGER-BTN_TOP ABS_X-ABS_Y:0:255");
    require(!rig_try(FBK_INPUT_GRABBING, false));
    assert_error_mentions("gamecontrollerdb.txt, line 1: 'a:q7'");
    rig_open(FBK_INPUT_GRABBING, true);
    assert_int_equal(count_devices(), 1);
    rig_close(state);
    write_setting("touch.conf", "version 1\n1 0 0 A screen\n");
    plug("A screen", "BTN_TOUCH ABS_X-ABS_Y:0:4095");
    require(!rig_try(FBK_INPUT_GRABBING, false));
    assert_error_mentions("touch.conf, line 2");
}

static void mistakes_are_named_before_the_pad_is_plugged_in(void **state)
{
    static const char *const cases[][2] = {
        { PLAIN_GUID ",Pad,a:b0,strat:b1,", "line 2: there is no control 'strat'" },
        { "0300000079000000110000001001,Pad,a:b0,", "line 2: '0300000079000000110000001001' is not a pad's id" },
        { PLAIN_GUID ",Pad,a:b0,platform:Linus,", "line 2: there is no platform 'Linus'" },
        { PLAIN_GUID ",a:b0,b:b1", "line 2: the pad's name is missing" },
        { PLAIN_GUID ",Pad,a:q7,", "line 2: 'a:q7'" },
    };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "# mine\n%s\n", cases[i][0]);
        write_setting(FBK_PAD_FILE, text);
        require(!rig_try(FBK_INPUT_GRABBING, false));
        assert_error_mentions(cases[i][1]);
    }
    rig_close(state);
    write_setting("touch.conf", "1 0 0 A screen\n");
    require(!rig_try(FBK_INPUT_GRABBING, false));
    assert_error_mentions("touch.conf, line 1");
}

static void a_quoted_line_is_read(void **state)
{
    (void)state;
    write_setting(FBK_PAD_FILE, "\"" PLAIN_GUID ",Pad,y:b0,steam:2,sdk>=:29,platform:Linux,\"\n");
    struct fake *fake = plug("pad", PLAIN_PAD);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_presses(fake, "BTN_TRIGGER=1", 0, FBK_PAD_NORTH);
}

static void a_button_that_the_pad_lacks_is_named(void **state)
{
    (void)state;
    static const char line[] = PLAIN_GUID ",Pad,y:b0,a:b77,\n";
    write_setting(FBK_PAD_FILE, line);
    rig_open(FBK_INPUT_GRABBING, false);
    assert_int_equal(fbk_input_check_devices(input), 0);
    struct fake *fake = plug("pad", PLAIN_PAD);
    take_until(count_devices() == 1);
    assert_presses(fake, "BTN_TRIGGER=1", 0, FBK_PAD_NORTH);
    assert_int_equal(fbk_input_check_devices(input), -EINVAL);
    assert_error_mentions("line 1: the pad has no button b77 for 'a'");
    fbk_input_close(input);
    require(!rig_try(FBK_INPUT_GRABBING, false));
    assert_error_mentions("no button b77");

    char database[100 * sizeof line], *end = database;
    for (int i = 0; i < 100; i++) end = stpcpy(end, line);
    write_setting(FBK_PAD_FILE, database);
    require(rig_try(FBK_INPUT_GRABBING, false));
}

/* Xbox pads send BTN_NORTH for their west button, and no key at all for the D-pad. */
static void a_chosen_button_answers_only_to_its_players_pad(void **state)
{
    (void)state;
    struct fake *pads[] = { plug("first", MODEL_XBOX), plug("second", MODEL_XBOX) };
    static const char *const presses[][2] = { { "BTN_X=1", "BTN_X=0" },
                                              { "BTN_Y=1", "BTN_Y=0" },
                                              { "ABS_HAT0Y=-1", "ABS_HAT0Y=0" } };
    rig_open(FBK_INPUT_GRABBING, false);
    for (int chosen = 0; chosen < FBK_COUNT(presses); chosen++) {
        fbk_action_unbind(input, FBK_ANY_PLAYER, NULL);
        play(pads[1], presses[chosen][0]);
        static const fbk_button places[] = { FBK_PAD_WEST, FBK_PAD_NORTH, FBK_PAD_UP };
        const fbk_control control = fbk_control_pressed(input);
        require(control.player == 1 && control.type == FBK_CONTROL_BUTTON && control.code == (int)places[chosen]);
        require(fbk_action_bind_key(input, 1, "fire", fbk_input_first_press(input)) == 0);
        play(pads[1], presses[chosen][1]);
        for (int i = 0; i < 2 * FBK_COUNT(presses); i++) {
            const bool fires = i % 2 == 1 && i / 2 == chosen;
            play(pads[i % 2], presses[i / 2][0]);
            assert_true(fbk_action_get(input, 1, "fire").pressed == fires &&
                        fbk_action_get(input, 1, "fire").held == fires);
            play(pads[i % 2], presses[i / 2][1]);
            assert_int_equal(fbk_action_get(input, FBK_ANY_PLAYER, "fire").released, fires);
        }
    }
}

static void a_bad_line_is_named_and_storing_keeps_the_rest(void **state)
{
    (void)state;
    struct libevdev *model = model_new("123456789", "id=3:79:11:110 BTN_TRIGGER-BTN_TOP ABS_X-ABS_Y:0:255" MODEL_HAT);
    struct fbk_mapping mapping;
    assert_int_equal(fbk_mapping_search("\n" PLAIN_GUID ",Pad,a:q7,", "pads.txt", model, &mapping), -EINVAL);
    assert_error_mentions("pads.txt, line 2: 'a:q7'");
    assert_int_equal(fbk_mapping_search(PLAIN_GUID ",Pad,a:b1,crc:1234", "pads.txt", model, &mapping), 0);
    /* bb3d is CRC-16's published check value for that name. */
    assert_int_equal(
        fbk_mapping_search(PLAIN_GUID ",Pad,a:b1,dpup:h0.1,leftx:a1~,x:-a0,crc:bb3d", "pads.txt", model, &mapping), 1);
    char line[FBK_MAPPING_LINE_SIZE];
    fbk_mapping_format(&mapping, model, line);
    const char *path =
        write_setting(FBK_PAD_FILE, "# kept\n03003DBB790000001100000010010000,Old,a:b0,\nxinput,Kept,a:b0");
    struct fbk_bytes stored;
    require(fbk_mapping_store(path, line) == 0 && fbk_file_read(path, 4096, &stored) == 0);
    assert_string_equal(stored.data,
                        "# kept\nxinput,Kept,a:b0\n"
                        "03003dbb790000001100000010010000,123456789,a:b1,dpup:h0.1,leftx:a1~,x:-a0,platform:Linux,\n");
    free(stored.data);
    libevdev_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bad_setting_stops_a_game_but_not_a_kiosk),
        RIG_TEST(all_kinds_have_one_layout),
        RIG_TEST(posers_are_not_pads),
        RIG_TEST(the_dead_zone_is_round_and_spares_raw_axes),
        RIG_TEST(slots_survive_a_replug),
        RIG_TEST(gpio_buttons_and_encoders_are_one_pad),
        RIG_TEST(start_and_select_quit_after_a_second),
        RIG_TEST(a_users_mapping_wins),
        RIG_TEST(mistakes_are_named_before_the_pad_is_plugged_in),
        RIG_TEST(a_quoted_line_is_read),
        RIG_TEST(a_button_that_the_pad_lacks_is_named),
        RIG_TEST(a_chosen_button_answers_only_to_its_players_pad),
        RIG_TEST(a_bad_line_is_named_and_storing_keeps_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
