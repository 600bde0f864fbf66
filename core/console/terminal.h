/* A terminal's modes, and what the game prints while its picture is there. */
#ifndef CORE_CONSOLE_TERMINAL_H
#define CORE_CONSOLE_TERMINAL_H

#include <fbkit/base.h>
#include <sys/types.h>
#include <termios.h>

struct fbk_terminal {
    int fd; /* -1 if there is none */

    /* stdout and stderr would spoil the picture, and vanish with it. So they go through a pipe to a file in memory. */
    int pipe_fd; /* the end to read; -1 once all writers have gone */
    int output_fd;
    struct termios before;
};

#define FBK_NO_TERMINAL ((struct fbk_terminal){ .fd = -1, .pipe_fd = -1, .output_fd = -1 })

static inline bool fbk_terminal_is_open(const struct fbk_terminal *terminal)
{
    return terminal->fd >= 0;
}

/* In the game. */

int fbk_terminal_open(struct fbk_terminal *terminal);
void fbk_terminal_close(struct fbk_terminal *terminal);
int fbk_terminal_divert_output(struct fbk_terminal *terminal);

/* Safe in a signal handler. */
void fbk_terminal_restore_output(void);

/* Sends `question`, then asks for the device attributes, and collects what comes back up to their answer. */
void fbk_terminal_ask(int fd, const char *question, char *answer, size_t size);

/* Waits for a slow terminal; gives up after `timeout` milliseconds without progress. Returns the bytes written. */
size_t fbk_terminal_write(int fd, const char *text, size_t size, int timeout);

/* In the watcher. */

bool fbk_terminal_in_foreground(const struct fbk_terminal *terminal, pid_t group);
void fbk_terminal_take(struct fbk_terminal *terminal);

/* Also prints the diverted output. If `game_waits`, the shell is not reading yet, so late reports can be discarded. */
void fbk_terminal_give_back(struct fbk_terminal *terminal, bool game_waits);

/* Moves what is in the pipe to the file. */
void fbk_terminal_collect_output(struct fbk_terminal *terminal);

/* The game's children, and a program that it became by exec, still write to the pipe. Prints that until they end. */
void fbk_terminal_relay_output(struct fbk_terminal *terminal);

/* Frees all but the newest of the output that a file in memory has collected. Returns where that starts. */
off_t fbk_terminal_trim_output(int output_fd);

#endif
