/* The names of keys, buttons and axes. */
#include "core/error.h"
#include "core/memory.h"

#include <ctype.h>
#include <fbkit/action.h>
#include <libevdev/libevdev.h>

static const char key_prefix[] = "KEY_";
enum { PREFIX_LENGTH = sizeof key_prefix - 1 };

const char *fbk_key_name(int key)
{
    const char *name = key > 0 ? libevdev_event_code_get_name(EV_KEY, (unsigned)key) : NULL;
    if (!name) return "?";
    return strncmp(name, key_prefix, PREFIX_LENGTH) == 0 ? name + PREFIX_LENGTH : name;
}

int fbk_key_from_name(const char *name)
{
    if (!name) return FBK_FAIL_GIVEN_NULL();
    char spelled[64] = "KEY_";
    size_t length = PREFIX_LENGTH;
    for (const char *at = name; *at && length < sizeof spelled - 1; at++)
        if (!isspace((unsigned char)*at)) spelled[length++] = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    int key = libevdev_event_code_from_name(EV_KEY, spelled);
    if (key <= 0) key = libevdev_event_code_from_name(EV_KEY, spelled + PREFIX_LENGTH);
    return key > 0 ? key : FBK_FAIL(EINVAL, "there is no key named '%s': `fbkit keys` shows the names", name);
}

const char *fbk_button_name(fbk_button button)
{
    static const char names[FBK_PAD_ALL_BUTTONS][8] = { "south",  "east",  "west", "north", "up",     "down", "left",
                                                        "right",  "L1",    "R1",   "L2",    "R2",     "L3",   "R3",
                                                        "select", "start", "home", "coin",  "service" };
    return (unsigned)button < FBK_PAD_ALL_BUTTONS ? names[button] : "?";
}

const char *fbk_axis_name(fbk_axis axis)
{
    static const char names[FBK_PAD_AXES][8] = { "left x", "left y", "right x", "right y", "L2", "R2" };
    return (unsigned)axis < FBK_PAD_AXES ? names[axis] : "?";
}

const char *fbk_control_name(fbk_control control)
{
    static const char directions[FBK_AXIS_L2][2][18] = { { "left stick left", "left stick right" },
                                                         { "left stick up", "left stick down" },
                                                         { "right stick left", "right stick right" },
                                                         { "right stick up", "right stick down" } };
    if (control.type == FBK_CONTROL_KEY) return fbk_key_name(control.code);
    if (control.type == FBK_CONTROL_BUTTON) return fbk_button_name((fbk_button)control.code);
    if (control.type != FBK_CONTROL_AXIS) return "?";
    return (unsigned)control.code < FBK_AXIS_L2 ? directions[control.code][control.sign > 0]
                                                : fbk_axis_name((fbk_axis)control.code);
}
