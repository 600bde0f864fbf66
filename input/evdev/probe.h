/* Looking at the event nodes. Opening and closing one can take half a second, so this is not for the game's thread. */
#ifndef INPUT_EVDEV_PROBE_H
#define INPUT_EVDEV_PROBE_H

#include <fbkit/base.h>
#include <libevdev/libevdev.h>

#define FBK_INPUT_FOLDER "/dev/input"

/* Calls `visit` with the path of each event node, in the order of their numbers. */
void fbk_probe_each(const char *folder, void (*visit)(const char *path, void *context), void *context);

/* Opens a node, for writing too if it may, on the monotonic clock. A refusal names the group. */
struct libevdev *fbk_probe_open(const char *path);
void fbk_probe_close(struct libevdev *device);

/* What sysfs says of a node, even one that cannot be opened: `file` is such as "name". */
bool fbk_probe_attribute(const char *path, const char *file, char *line, size_t size);

/* By sysfs alone, so that a game in a terminal need not open the desktop's keyboard and mouse to find out. */
bool fbk_probe_is_keyboard(const char *path);
bool fbk_probe_may_be_pad(const char *path);

/* Fails on a bad line among the pad mappings or touch calibrations, whether or not its device is plugged in. */
int fbk_input_check_settings(void);

/* For `fbkit doctor`. */
struct fbk_device_report {
    const char *path, *name;
    unsigned roles;         /* fbk_role bits. 0 if games have no use for it, or if it cannot be opened */
    const char *roles_text; /* such as "keyboard, mouse" */
    const char *layout;     /* of a pad: "from a mapping" or "guessed"; of a touch screen: "calibrated" or not */
    int failure;            /* the errno of opening it, or 0 */
    const char *problem;    /* why it cannot be opened, or what is wrong with its mapping, with the cure; or "" */
};

/* Reports on each device, and returns how many there are. Nothing is grabbed or read. */
int fbk_input_survey(void (*report)(const struct fbk_device_report *device, void *context), void *context);

#endif
