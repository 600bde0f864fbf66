/*
 * Event devices without a kernel: each is a named pipe, and this answers its ioctls. All else is the real thing,
 * libevdev and both threads included. One file of the program must include fake_ioctl.h.
 */
#ifndef TESTS_UNIT_INPUT_FAKE_H
#define TESTS_UNIT_INPUT_FAKE_H

#include "input/input.h"
#include "tests/unit/input/model.h"

struct fake {
    struct libevdev *model; /* with its present state */
    ino_t inode;
    int fd;
    char path[512];
    _Atomic int grabbed;
    _Atomic int refusals; /* of grabs, still to come */
    _Atomic int ungrabs, heavy_motor, rumble_milliseconds;
};

/* Counts down with each ioctl. The one that brings it to 0 fails with EIO. */
extern _Atomic int fake_calls_until_failure;

/* Where the nodes go. */
void fake_use_folder(const char *folder);

/* It takes the model over. */
struct fake *fake_plug(struct libevdev *model);
void fake_unplug(struct fake *fake);
void fake_unplug_all(void);

/* As model_report, stamped now. */
void fake_send(struct fake *fake, const char *words);
void fake_send_events(struct fake *fake, const struct input_event *events, size_t count);

/* Changes the state as if the reports had been dropped from a full queue. */
void fake_drop(struct fake *fake, const char *words);

int fake_ioctl(int fd, unsigned long request, void *argument);

#endif
