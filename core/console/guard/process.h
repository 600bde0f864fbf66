/* Starts the helper processes that must outlive a game: the console's watcher and the keyboard lock. */
#ifndef CORE_CONSOLE_GUARD_PROCESS_H
#define CORE_CONSOLE_GUARD_PROCESS_H

#include <fbkit/base.h>

struct fbk_guard_process {
    const char *name;
    int fds[2]; /* the only descriptors that it keeps */
    void (*run)(const struct fbk_guard_process *process);
    void *context;
};

/*
 * Calls `run` in a new process, with all signals blocked. The process is not the caller's child, so wait() does not
 * wait for it. No kill by the caller's group, name or path finds it. Returns 0 or a negative errno, and sets no error.
 */
int fbk_guard_process_start(const struct fbk_guard_process *process);

#endif
