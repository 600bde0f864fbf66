/*
 * The keyboard lock: a process that keeps every keyboard grabbed on a locked machine, even while no game runs.
 *
 * A grab belongs to an open descriptor, and cannot pass to another without a gap. So the lock opens the keyboards, and
 * locked programs borrow its descriptors through a socket. FBKIT_LOCK_SOCKET names the socket of a lock that is already
 * running, as the launcher's or the kiosk unit's is.
 */
#ifndef CORE_CONSOLE_GUARD_LOCK_H
#define CORE_CONSOLE_GUARD_LOCK_H

#include <fbkit/base.h>

#define FBK_LOCK_VARIABLE "FBKIT_LOCK_SOCKET"

struct fbk_keyboard_lock {
    char address[108]; /* a path, or @ and an abstract name. Empty if there is no lock */
    int lifeline;      /* the lock ends when all copies of this are closed. -1 if the lock is someone else's */
};

/* Starts a lock, with its socket at `path`, or under a new name if that is NULL. It has grabbed when this returns. */
int fbk_keyboard_lock_start(struct fbk_keyboard_lock *lock, const char *path);

/* Uses the lock that is already running, or else starts one. */
int fbk_keyboard_lock_join(struct fbk_keyboard_lock *lock);

void fbk_keyboard_lock_leave(struct fbk_keyboard_lock *lock);

/* Replaces an event device's descriptor, under the same number, with the lock's grabbed one. False if it cannot. */
bool fbk_keyboard_lock_borrow(const struct fbk_keyboard_lock *lock, int fd);

#endif
