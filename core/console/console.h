/*
 * The console: the VT or terminal that a game borrows, and the promise that it is given back.
 *
 * A watcher process does the borrowing, so that it can undo it when the game is killed or stopped. There is one console
 * to a process. While none is open, the calls of the first group below are harmless.
 */
#ifndef CORE_CONSOLE_CONSOLE_H
#define CORE_CONSOLE_CONSOLE_H

#include <fbkit/base.h>

/* For input, from any thread. */

/*
 * True while another VT is shown or the game is stopped. The watcher sets it before it lets go of the keyboards, so a
 * game that wakes from a stop sees it before it reads what was typed meanwhile.
 */
bool fbk_console_away(void);

/* Has the watcher end this event device's grab if the game dies or stops. Call it before the first grab. */
int fbk_console_guard_grab(int fd);

/* Call it before closing a guarded descriptor. */
void fbk_console_forget(int fd);

/* Shows another VT, as Ctrl+Alt+Fn would. Does nothing without rights to the VT. */
void fbk_console_switch(int number);

/* Ctrl+Z: gives the console back, stops the game as the shell expects, and takes it again afterwards. */
void fbk_console_suspend(void);

/* The VT, for reading the keyboard layout and lock states; or -1. Not to be closed. */
int fbk_console_vt_fd(void);

/*
 * The terminal of the terminal display, or -1. It is non-blocking, in raw mode, and has been asked for the kitty
 * keyboard protocol (flags 1, 2, 8 and 16, then a query of them), focus reports and SGR mouse reports of all motion.
 */
int fbk_console_terminal_fd(void);

/* Input tells whether the terminal reports key releases, so that the display can name the cure if it does not. */
void fbk_console_set_key_releases(bool reported);

#endif
