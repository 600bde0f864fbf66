#include "input/decode/classify.h"

#include "core/memory.h"

#include <stdio.h>

int fbk_count_codes(const struct libevdev *device, unsigned type, int first, int last)
{
    int count = 0;
    for (int code = first; code <= last; code++) count += libevdev_has_event_code(device, type, (unsigned)code);
    return count;
}

static int count_keys(const struct libevdev *device, int first, int last)
{
    return fbk_count_codes(device, EV_KEY, first, last);
}

static bool has_both(const struct libevdev *device, unsigned type, int x)
{
    return fbk_count_codes(device, type, x, x + 1) == 2;
}

bool fbk_is_built_in(const struct libevdev *device)
{
    return libevdev_get_id_bustype(device) == BUS_HOST;
}

bool fbk_is_digital_hat(const struct libevdev *device, int axis)
{
    bool exists = false, has_three_values = true, is_plain = true;
    for (int code = axis & ~1; code <= (axis | 1) && axis >= ABS_HAT0X && axis <= ABS_HAT3Y; code++) {
        const struct input_absinfo *info = libevdev_get_abs_info(device, (unsigned)code);
        if (!info) continue;
        exists = true;
        has_three_values &= info->minimum == -1 && info->maximum == 1;
        is_plain &= !info->fuzz && !info->flat && !info->resolution;
    }
    return exists && (has_three_values || is_plain);
}

static bool is_gpio(const struct libevdev *device)
{
    const char *place = libevdev_get_phys(device);
    return place && strncmp(place, "gpio-keys", 9) == 0;
}

static unsigned typing_role(const struct libevdev *device)
{
    if (count_keys(device, KEY_Q, KEY_P) == 10 && fbk_has_key(device, KEY_SPACE)) return FBK_ROLE_KEYBOARD;
    /* Nodes with only power, volume and other hot keys are left to the system. */
    if (count_keys(device, KEY_ESC, KEY_DELETE) || count_keys(device, KEY_F13, KEY_F24)) return FBK_ROLE_BUTTONS;
    if (!is_gpio(device)) return 0;
    for (int key = KEY_KPEQUAL; key < KEY_CNT; key++)
        if (fbk_has_key(device, key) && !fbk_is_power_key(key) && key != KEY_WAKEUP && key != KEY_RESTART)
            return FBK_ROLE_BUTTONS;
    return 0;
}

static unsigned pointing_role(const struct libevdev *device)
{
    if (has_both(device, EV_REL, REL_X) && fbk_has_key(device, BTN_LEFT)) return FBK_ROLE_MOUSE;
    /* A spinner or trackball may have no buttons, and a spinner only one axis. */
    if (fbk_count_codes(device, EV_REL, REL_X, REL_Y) && !fbk_is_built_in(device) &&
        !libevdev_has_event_type(device, EV_ABS) &&
        (fbk_has_key(device, BTN_LEFT) || !libevdev_has_event_type(device, EV_KEY)))
        return FBK_ROLE_MOUSE;
    const bool has_slots = libevdev_get_num_slots(device) > 0 && has_both(device, EV_ABS, ABS_MT_POSITION_X);
    if (!has_both(device, EV_ABS, ABS_X) && !has_slots) return 0;
    if (fbk_has_key(device, BTN_TRIGGER) || fbk_has_key(device, BTN_SOUTH)) return 0;

    const bool direct = libevdev_has_property(device, INPUT_PROP_DIRECT), touches = fbk_has_key(device, BTN_TOUCH);
    if (fbk_has_key(device, BTN_TOOL_PEN) && fbk_has_key(device, BTN_STYLUS)) return FBK_ROLE_TABLET;
    if (!direct && fbk_has_key(device, BTN_TOOL_FINGER)) return touches ? FBK_ROLE_TOUCHPAD : 0;
    if (direct || touches) return FBK_ROLE_TOUCHSCREEN;
    if (fbk_has_key(device, BTN_LEFT)) return FBK_ROLE_TABLET;
    return fbk_has_axis(device, ABS_PRESSURE) && !libevdev_has_event_type(device, EV_KEY) ? FBK_ROLE_TOUCHSCREEN : 0;
}

/* Some devices have every button and axis of a pad. Only their name shows that they are not one. */
static bool poses_as_pad(const struct libevdev *device)
{
    static const char *const signs[] = { "Consumer Control", "System Control", "Motion Sensor", "Accelerometer",
                                         "Headset",          "LED Controller", " IMU" };
    for (int i = 0; i < FBK_COUNT(signs); i++)
        if (strcasestr(libevdev_get_name(device), signs[i])) return true;
    return false;
}

static bool is_pad(const struct libevdev *device, unsigned roles)
{
    if (roles & FBK_ROLES_POINTING || poses_as_pad(device)) return false;
    const int buttons = count_keys(device, BTN_JOYSTICK, BTN_THUMBR);
    const int directions = count_keys(device, BTN_DPAD_UP, BTN_DPAD_RIGHT);
    const bool stick = has_both(device, EV_ABS, ABS_X), hat = has_both(device, EV_ABS, ABS_HAT0X);
    /* A receiver claims whatever might be paired with it, and its axes overflow past ABS_MISC. */
    if (roles & FBK_ROLE_KEYBOARD)
        return fbk_has_key(device, BTN_SOUTH) && stick && hat && !fbk_has_axis(device, ABS_MISC + 1);
    if (fbk_is_built_in(device))
        return buttons || directions || (stick && !fbk_has_axis(device, ABS_Z)) || (is_gpio(device) && roles);
    if (fbk_has_key(device, BTN_SOUTH) || fbk_has_key(device, BTN_TRIGGER))
        return stick || hat || directions || (buttons >= 2 && !fbk_has_key(device, KEY_VOLUMEUP));
    return buttons >= 2 && (stick || directions) && !fbk_has_key(device, KEY_VOLUMEUP);
}

static bool is_dial(const struct libevdev *device, unsigned roles)
{
    if (roles & ~(unsigned)FBK_ROLE_PAD) return false;
    const int axes = fbk_count_codes(device, EV_REL, 0, REL_MAX) + fbk_count_codes(device, EV_ABS, 0, ABS_MAX);
    if (libevdev_has_event_code(device, EV_REL, REL_DIAL)) return axes == 1;
    return axes == 1 && fbk_is_built_in(device) && !libevdev_has_event_type(device, EV_KEY) &&
           !fbk_count_codes(device, EV_ABS, ABS_HAT0X, ABS_MAX);
}

unsigned fbk_classify(const struct libevdev *device)
{
    if (libevdev_has_property(device, INPUT_PROP_ACCELEROMETER)) return 0;
    unsigned roles = typing_role(device) | pointing_role(device);
    if (is_pad(device, roles)) roles |= FBK_ROLE_PAD;
    if (is_dial(device, roles)) roles |= FBK_ROLE_DIAL;
    return roles;
}

const char *fbk_roles_text(unsigned roles, char text[FBK_ROLES_TEXT_SIZE])
{
    static const char names[][12] = {
        "keyboard", "buttons", "mouse", "tablet", "touchpad", "touchscreen", "pad", "dial"
    };
    snprintf(text, FBK_ROLES_TEXT_SIZE, "none");
    for (int i = 0, length = 0; i < FBK_COUNT(names); i++)
        if (roles >> i & 1)
            length += snprintf(text + length, (size_t)(FBK_ROLES_TEXT_SIZE - length), length ? ", %s" : "%s", names[i]);
    return text;
}
