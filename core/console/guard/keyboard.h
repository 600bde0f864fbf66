/*
 * Grabbing a keyboard and ending the grab, so that no key of the game's reaches the console.
 *
 * A key that is down when its grab ends repeats into the shell. A made-up release does not stop that, since a PS/2
 * keyboard does its own repeating. So the grab lingers until the keys that were down have come up.
 */
#ifndef CORE_CONSOLE_GUARD_KEYBOARD_H
#define CORE_CONSOLE_GUARD_KEYBOARD_H

#include <fbkit/base.h>
#include <limits.h>
#include <linux/input.h>

enum { FBK_MAX_EVENT_DEVICES = 1024 }; /* the kernel's own limit */
enum { FBK_LINGER_POLL_MILLISECONDS = 5 };

struct fbk_key_set {
    unsigned long words[KEY_CNT / (sizeof(long) * CHAR_BIT)];
};

struct fbk_lingering_grab {
    int fd;
    struct fbk_key_set down; /* since the game let go */
    int64_t deadline;
};

/* Opens an event device, for writing too if that is allowed, with its times on the monotonic clock. -1 sets errno. */
int fbk_keyboard_open(const char *path);

/* Sends an event as if the device had. False if it was opened only for reading. */
bool fbk_keyboard_inject(int fd, int type, int code, int value);

/* Whether it has keys that the console acts on. */
bool fbk_keyboard_can_type(int fd);

/* Whether any of those keys is down. The kernel drops the descriptor's unread key events when it is asked. */
bool fbk_keyboard_any_down(int fd);

/* Tells the console that all keys are up, since it will miss their real release, and grabs. */
bool fbk_keyboard_grab(int fd);

struct fbk_lingering_grab fbk_grab_linger(int fd);

/* Ends the grab if that is safe now, and then returns true. */
bool fbk_grab_try_to_end(struct fbk_lingering_grab *grab);

/* Waits until it is safe, and ends the grab. */
void fbk_grab_end_when_safe(struct fbk_lingering_grab grab);

#endif
