/* A terminal's modes, and what the game prints while its picture is there. */
#ifndef CORE_CONSOLE_TERMINAL_H
#define CORE_CONSOLE_TERMINAL_H

#include <fbkit/base.h>
#include <sys/types.h>
#include <termios.h>

struct fbk_terminal {
    int fd;        /* -1 if there is none */
    int output_fd; /* collects stdout and stderr, which would scribble on the picture and vanish with it */
    struct termios before;
};

static inline bool fbk_terminal_is_open(const struct fbk_terminal *terminal)
{
    return terminal->fd >= 0;
}

/* In the game. */

int fbk_terminal_open(struct fbk_terminal *terminal);
void fbk_terminal_close(struct fbk_terminal *terminal);
void fbk_terminal_divert_output(const struct fbk_terminal *terminal);

/* Safe in a signal handler. */
void fbk_terminal_restore_output(void);

/* Sends `question`, then asks for the device attributes, and collects what comes back up to their answer. */
void fbk_terminal_ask(int fd, const char *question, char *answer, size_t size);

/* Waits for a slow terminal; gives up after `patience` milliseconds without progress. Returns the bytes written. */
size_t fbk_terminal_write(int fd, const char *text, size_t size, int patience);

/* In the watcher. */

bool fbk_terminal_in_foreground(const struct fbk_terminal *terminal, pid_t group);
void fbk_terminal_take(struct fbk_terminal *terminal);

/* Also prints the diverted output. While the game waits for it, the shell does not, so there is time to tidy. */
void fbk_terminal_give_back(const struct fbk_terminal *terminal, bool game_waits);

/* Frees all but the newest of the output that a file in memory has collected. Returns where that starts. */
off_t fbk_terminal_trim_output(int output_fd);

#endif
