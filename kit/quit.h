/* Quitting: by key, by signal, and by force when the game's loop hangs. */
#ifndef KIT_QUIT_H
#define KIT_QUIT_H

#include "input/input.h"

#include <stdatomic.h>
#include <time.h>

struct fbk_quit_watch {
    struct fbk_quit_listener listener; /* for input. A second Ctrl+C gives the console back and ends the process */
    atomic_bool requested, interrupted, terminated;
    pid_t process;
    timer_t grace_timer;
    bool has_grace_timer;
};

/* From now until the stop, SIGINT, SIGTERM and SIGHUP ask the game to quit. One watch runs at a time. */
void fbk_quit_watch_start(struct fbk_quit_watch *watch);

/* Safe on a zeroed watch. */
void fbk_quit_watch_stop(struct fbk_quit_watch *watch);

bool fbk_quit_requested(const struct fbk_quit_watch *watch);

#endif
