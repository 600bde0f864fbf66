/* The layout of a pad that no file describes. */
#include "core/memory.h"
#include "input/decode/classify.h"
#include "input/pad/mapping.h"

enum {
    MICROSOFT = 0x045e,
    SONY = 0x054c,
    NINTENDO = 0x057e,
    VALVE = 0x28de,
    EIGHT_BIT_DO = 0x2dc8,
    DUALSHOCK_3 = 0x0268
};

/* Short names for targets, so that a layout reads as a row. */
enum {
    S = FBK_PAD_SOUTH,
    E = FBK_PAD_EAST,
    W = FBK_PAD_WEST,
    N = FBK_PAD_NORTH,
    UP = FBK_PAD_UP,
    DOWN = FBK_PAD_DOWN,
    LEFT = FBK_PAD_LEFT,
    RIGHT = FBK_PAD_RIGHT,
    L1 = FBK_PAD_L1,
    R1 = FBK_PAD_R1,
    L3 = FBK_PAD_L3,
    R3 = FBK_PAD_R3,
    SELECT = FBK_PAD_SELECT,
    START = FBK_PAD_START,
    HOME = FBK_PAD_HOME,
    LEFT_X = FBK_FIRST_AXIS_TARGET,
    LEFT_Y,
    RIGHT_X,
    RIGHT_Y,
    L2,
    R2,
    NONE,
    END
};

/* What each button is, from BTN_SOUTH or BTN_TRIGGER on. Generic HID pads only number theirs. */
static const uint8_t by_place[] = { S, E, NONE, N, W, NONE, L1, R1, L2, R2, SELECT, START, HOME, L3, R3, END };
static const uint8_t by_xbox_label[] = { S, E, NONE, W, N, NONE, L1, R1, L2, R2, SELECT, START, HOME, L3, R3, END };
static const uint8_t by_nintendo_label[] = { E, S, NONE, N, W, NONE, L1, R1, L2, R2, SELECT, START, HOME, L3, R3, END };
static const uint8_t numbered_as_xbox[] = { S, E, W, N, L1, R1, SELECT, START, L3, R3, END };
static const uint8_t numbered_as_playstation[] = { W, S, E, N, L1, R1, L2, R2, SELECT, START, L3, R3, HOME, END };
static const uint8_t numbered_as_nintendo[] = { S, E, W, N, L1, R1, L2, R2, SELECT, START, L3, R3, HOME, END };
static const uint8_t numbered_clockwise[] = { N, E, S, W, L1, R1, L2, R2, SELECT, START, L3, R3, HOME, END };
static const uint8_t numbered_plainly[] = { S, E, W, N, L1, R1, SELECT, START, END };
static const uint8_t old_dualshock_3[] = {
    SELECT, L3, R3, START, UP, RIGHT, DOWN, LEFT, L2, R2, L1, R1, N, E, S, W, END
};

struct named_key {
    uint16_t code, target;
};

static const struct named_key pad_keys[] = {
    { BTN_DPAD_UP, UP },  { BTN_DPAD_DOWN, DOWN }, { BTN_DPAD_LEFT, LEFT }, { BTN_DPAD_RIGHT, RIGHT },
    { KEY_BACK, SELECT }, { KEY_HOMEPAGE, HOME },  { KEY_MENU, HOME },
};

/* GPIO buttons are often given keyboard codes: arrows, and the keys of arcade cabinets. */
static const struct named_key cabinet_keys[] = {
    { KEY_UP, UP },       { KEY_DOWN, DOWN },         { KEY_LEFT, LEFT },
    { KEY_RIGHT, RIGHT }, { KEY_LEFTCTRL, S },        { KEY_LEFTALT, E },
    { KEY_SPACE, W },     { KEY_LEFTSHIFT, N },       { KEY_Z, L1 },
    { KEY_X, R1 },        { KEY_ENTER, START },       { KEY_1, START },
    { KEY_5, SELECT },    { KEY_RIGHTSHIFT, SELECT }, { KEY_A, S },
    { KEY_B, E },
};

struct guess {
    const struct libevdev *device;
    struct fbk_mapping *mapping;
};

static bool has_target(const struct guess *guess, int target)
{
    for (int i = 0; i < guess->mapping->count; i++)
        if (guess->mapping->links[i].target == target) return true;
    return false;
}

static void add(const struct guess *guess, enum fbk_pad_source source, int code, int half, int target)
{
    const bool present = source == FBK_FROM_KEY ? fbk_has_key(guess->device, code) : fbk_has_axis(guess->device, code);
    if (!present || target == NONE || guess->mapping->count == FBK_MOST_LINKS) return;
    guess->mapping->links[guess->mapping->count++] = (struct fbk_link){
        .source = (uint8_t)source, .target = (uint8_t)target, .source_half = (int8_t)half, .code = (uint16_t)code
    };
}

static void add_row(const struct guess *guess, int first_code, const uint8_t *row)
{
    for (int i = 0; row[i] != END; i++) add(guess, FBK_FROM_KEY, first_code + i, 0, row[i]);
}

static void add_named(const struct guess *guess, const struct named_key *keys, int count)
{
    for (int i = 0; i < count; i++) add(guess, FBK_FROM_KEY, keys[i].code, 0, keys[i].target);
}

static void add_directions(const struct guess *guess, enum fbk_pad_source source, int x)
{
    add(guess, source, x, -1, LEFT);
    add(guess, source, x, 1, RIGHT);
    add(guess, source, x + 1, -1, UP);
    add(guess, source, x + 1, 1, DOWN);
}

/* In D-input mode, 8BitDo's pads send the letters on their buttons. On these models the letters stand as Nintendo's do.
 */
static bool has_nintendo_labels(const struct libevdev *device)
{
    static const struct {
        uint16_t vendor, first, last;
    } models[] = {
        { EIGHT_BIT_DO, 0x2810, 0x2865 }, { EIGHT_BIT_DO, 0x3010, 0x3010 }, { EIGHT_BIT_DO, 0x3101, 0x3104 },
        { EIGHT_BIT_DO, 0x3810, 0x3820 }, { EIGHT_BIT_DO, 0x5103, 0x5104 }, { EIGHT_BIT_DO, 0x5109, 0x5112 },
        { EIGHT_BIT_DO, 0x6000, 0x6007 }, { EIGHT_BIT_DO, 0x6100, 0x6102 }, { EIGHT_BIT_DO, 0x9000, 0x9020 },
        { 0x1002, 0x9000, 0x9000 },       { 0x1235, 0xab21, 0xab21 },       { 0x2002, 0x9000, 0x9000 },
        { 0x2810, 0x0009, 0x0009 },
    };
    const int vendor = libevdev_get_id_vendor(device), product = libevdev_get_id_product(device);
    for (int i = 0; i < FBK_COUNT(models); i++)
        if (vendor == models[i].vendor && product >= models[i].first && product <= models[i].last) return true;
    return false;
}

static const uint8_t *gamepad_row(const struct libevdev *device)
{
    const int vendor = libevdev_get_id_vendor(device), buttons = fbk_count_codes(device, EV_KEY, BTN_SOUTH, BTN_THUMBR);
    if (fbk_is_built_in(device)) return by_place;
    /* A driver that knows the pad leaves BTN_C out. In xpad and hid-steam, BTN_X is the left button, though it equals
     * BTN_NORTH. */
    if (!fbk_has_key(device, BTN_C)) {
        const bool follows_kernel_rules =
            vendor != VALVE && fbk_has_key(device, BTN_DPAD_UP) && fbk_has_key(device, BTN_TL2);
        return vendor == SONY || vendor == NINTENDO || follows_kernel_rules ? by_place : by_xbox_label;
    }
    if (vendor == NINTENDO) return numbered_as_nintendo;
    if (buttons == 15) return has_nintendo_labels(device) ? by_nintendo_label : by_xbox_label;
    if (vendor == MICROSOFT || (buttons <= 11 && fbk_has_axis(device, ABS_RY))) return numbered_as_xbox;
    return buttons >= 10 ? numbered_as_playstation : numbered_plainly;
}

static const uint8_t *joystick_row(const struct libevdev *device)
{
    if (libevdev_get_id_vendor(device) == SONY && libevdev_get_id_product(device) == DUALSHOCK_3)
        return old_dualshock_3;
    const bool is_pad =
        fbk_count_codes(device, EV_KEY, BTN_TRIGGER, BTN_DEAD) >= 10 && !fbk_has_axis(device, ABS_THROTTLE);
    return is_pad && !fbk_is_built_in(device) ? numbered_clockwise : numbered_plainly;
}

static void add_pair(const struct guess *guess, int first, int second, int target)
{
    if (has_target(guess, target) || !fbk_has_axis(guess->device, first) || !fbk_has_axis(guess->device, second))
        return;
    add(guess, FBK_FROM_AXIS, first, 0, target);
    add(guess, FBK_FROM_AXIS, second, 0, target + 1);
}

static void add_axes(const struct guess *guess, const uint8_t *row)
{
    add_pair(guess, ABS_X, ABS_Y, LEFT_X);
    add_pair(guess, ABS_BRAKE, ABS_GAS, L2);
    const bool stick_is_on_z = row == numbered_as_playstation || row == numbered_clockwise || has_target(guess, L2);
    if (stick_is_on_z) add_pair(guess, ABS_Z, ABS_RZ, RIGHT_X);
    if (!has_target(guess, RIGHT_X) && fbk_has_axis(guess->device, ABS_RY)) add_pair(guess, ABS_Z, ABS_RZ, L2);
    if (has_target(guess, RIGHT_X) && libevdev_get_id_vendor(guess->device) == SONY)
        add_pair(guess, ABS_RX, ABS_RY, L2);
    add_pair(guess, ABS_RX, ABS_RY, RIGHT_X);
    add_pair(guess, ABS_Z, ABS_RZ, RIGHT_X);
    add_pair(guess, ABS_HAT2Y, ABS_HAT2X, L2);
}

void fbk_mapping_guess(const struct libevdev *device, struct fbk_mapping *mapping)
{
    const struct guess guess = { device, mapping };
    const bool is_gamepad = fbk_count_codes(device, EV_KEY, BTN_SOUTH, BTN_THUMBR) > 0;
    const uint8_t *row = is_gamepad ? gamepad_row(device) : joystick_row(device);
    mapping->count = 0;
    add_axes(&guess, row);

    /* A trigger that has an axis would jump to full as its button closed. */
    const bool analog_triggers = has_target(&guess, L2);
    for (int i = 0; row[i] != END; i++)
        if (!analog_triggers || (row[i] != L2 && row[i] != R2))
            add(&guess, FBK_FROM_KEY, (is_gamepad ? BTN_SOUTH : BTN_TRIGGER) + i, 0, row[i]);
    for (int key = BTN_TRIGGER_HAPPY; row == old_dualshock_3 && key < KEY_CNT && !has_target(&guess, HOME); key++)
        add(&guess, FBK_FROM_KEY, key, 0, HOME);
    add_named(&guess, pad_keys, FBK_COUNT(pad_keys));
    if (fbk_is_digital_hat(device, ABS_HAT0X)) add_directions(&guess, FBK_FROM_HAT, ABS_HAT0X);
    if (fbk_is_built_in(device)) {
        add_named(&guess, cabinet_keys, FBK_COUNT(cabinet_keys));
        add_row(&guess, BTN_0, numbered_plainly);
    } else if (!has_target(&guess, UP) && row == by_xbox_label) {
        add_row(&guess, BTN_TRIGGER_HAPPY1, (const uint8_t[]){ LEFT, RIGHT, UP, DOWN, END });
    }
    /* Arcade sticks and copies of 8-bit and 16-bit pads send their four switches as X and Y. */
    if (!has_target(&guess, UP)) add_directions(&guess, FBK_FROM_AXIS, ABS_X);
}
