/* What a device is, from what it says that it can send. */
#ifndef INPUT_DECODE_CLASSIFY_H
#define INPUT_DECODE_CLASSIFY_H

#include <fbkit/input.h>
#include <libevdev/libevdev.h>

enum {
    FBK_ROLES_TYPING = FBK_ROLE_KEYBOARD | FBK_ROLE_BUTTONS,
    FBK_ROLES_ABSOLUTE = FBK_ROLE_TABLET | FBK_ROLE_TOUCHPAD | FBK_ROLE_TOUCHSCREEN,
    FBK_ROLES_POINTING = FBK_ROLE_MOUSE | FBK_ROLES_ABSOLUTE,
    FBK_ROLES_PLAYING = FBK_ROLE_PAD | FBK_ROLE_DIAL,
    FBK_ROLES_TEXT_SIZE = 80
};

/* fbk_role bits; 0 for a device of no use to a game. */
unsigned fbk_classify(const struct libevdev *device);

/* Wired to the board, as GPIO buttons, rotary encoders and ADC sticks are. */
bool fbk_is_built_in(const struct libevdev *device);

/* Whether an axis is half of a hat of switches. As in SDL, a trackpad or trigger that uses a hat's codes is not. */
bool fbk_is_digital_hat(const struct libevdev *device, int axis);

/* Such as "keyboard, mouse", or "none". Returns `text`. */
const char *fbk_roles_text(unsigned roles, char text[FBK_ROLES_TEXT_SIZE]);

/* A key of a keyboard, as against a button of a mouse or pad. */
static inline bool fbk_is_typing_key(int code)
{
    return code < BTN_MISC || (code >= KEY_OK && code < BTN_DPAD_UP) ||
           (code > BTN_DPAD_RIGHT && code < BTN_TRIGGER_HAPPY);
}

static inline bool fbk_is_power_key(int code)
{
    return code == KEY_POWER || code == KEY_POWER2 || code == KEY_SLEEP || code == KEY_SUSPEND;
}

static inline bool fbk_has_key(const struct libevdev *device, int code)
{
    return libevdev_has_event_code(device, EV_KEY, (unsigned)code);
}

static inline bool fbk_has_axis(const struct libevdev *device, int code)
{
    return libevdev_has_event_code(device, EV_ABS, (unsigned)code);
}

/* How many of the codes from first to last it has. */
int fbk_count_codes(const struct libevdev *device, unsigned type, int first, int last);

#endif
