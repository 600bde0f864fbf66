/*
 * The console: the VT or terminal that a game borrows, and that is always given back.
 *
 * A watcher process does the borrowing, so that it can undo it when the game is killed or stopped. There is one console
 * to a process. While none is open, the calls of the first group below are harmless.
 */
#ifndef CORE_CONSOLE_CONSOLE_H
#define CORE_CONSOLE_CONSOLE_H

#include <fbkit/base.h>

/* For input, from any thread. */

bool fbk_console_is_open(void);

/*
 * True while another VT is shown or the game is stopped. The watcher sets it before it lets go of the keyboards, so a
 * game that wakes from a stop sees it before it reads what was typed meanwhile.
 */
bool fbk_console_away(void);

/* Grabs an event device. The watcher ends the grab when the game's screen goes, or the game stops or dies. */
bool fbk_console_grab(int fd);

/* Ends the grab, once the keys that are down have come up. It does not wait for that. Call it before closing `fd`. */
void fbk_console_ungrab(int fd);

/* If the keyboards are locked, makes `fd` a descriptor of the same device that is grabbed for good, and says so. */
bool fbk_console_borrow_keyboard(int fd);

/* Shows another VT, as Ctrl+Alt+Fn would. Does nothing without rights to the VT. */
void fbk_console_switch(int number);

/* Ctrl+Z: gives the console back, stops the game as the shell expects, and takes it again afterwards. */
void fbk_console_suspend(void);

/* The VT, for reading the keyboard layout and lock states; or -1. Not to be closed. */
int fbk_console_vt_fd(void);

/*
 * The terminal of the terminal display, or -1. It is non-blocking, in raw mode, and has been asked for the kitty
 * keyboard protocol (all five flags, then a query of them), focus reports and SGR mouse reports of all motion.
 */
int fbk_console_terminal_fd(void);

/* For displays. The order is: open, choose the VT or the terminal, lend devices, listen, take. */

/* Starts the watcher. Nothing is changed yet. */
int fbk_console_open(void);

/* Keeps every keyboard from the console until it is closed, whether or not there is a screen. */
int fbk_console_lock_keyboards(void);

/* If they are locked, keeps them so until this process ends, and lets the programs that it starts use them. */
void fbk_console_share_keyboard_lock(void);

/* Tells the listeners that the console is going for good. Loans can still be ended. */
void fbk_console_leave(void);

/* Gives everything back. Listeners have been told first. */
void fbk_console_close(void);

/*
 * Finds the game's VT: its own, or else the one being shown. -EBUSY if a desktop or another game shows graphics there.
 * Call it only once a screen is known to exist.
 */
int fbk_console_choose_vt(void);

/* Opens the terminal, which fbk_console_terminal_fd then gives. */
int fbk_console_choose_terminal(void);

/* Whether the VT, if there is one, can be put in graphics mode and switched. */
bool fbk_console_has_vt_rights(void);

/* Opens a device in the watcher, since only the opener may drop and retake DRM master. Sets no error. */
int fbk_console_open_device(const char *path);

enum { FBK_LOAN_BYTES = 160 };

/* A device on loan to the game: the ioctls that the watcher runs on it when the game is shown and when it is hidden. */
struct fbk_loan {
    uint32_t take, give_back; /* `take` may be 0, and has no argument. If `give_back` is 0, its text is written */
    bool has_argument;
    _Alignas(8) uint8_t argument[FBK_LOAN_BYTES]; /* of `give_back` */
};

/* Loans are given back in the order of lending. */
int fbk_console_lend(int fd, const struct fbk_loan *loan);

/* Ends a loan. Call it before closing `fd`. */
void fbk_console_forget(int fd);

struct fbk_console_listener {
    /* Calls never overlap. All but the first and the last come on the console's own thread. */
    void (*show)(struct fbk_console_listener *listener, bool shown);
    struct fbk_console_listener *next;
};

/* Listeners hear "shown" in this order, and "hidden" in the reverse. They stay until the console is closed. */
void fbk_console_listen(struct fbk_console_listener *listener);

/* Harmless if it is not listening. */
void fbk_console_unlisten(struct fbk_console_listener *listener);

/* Takes the console, and tells the listeners if it is the one being shown. */
int fbk_console_take(void);

/* Gives the console back, for a process that is about to end. Safe in a signal handler. */
void fbk_console_abandon(void);

/* True if the console is gone for good: the watcher was killed, and the game should end. */
bool fbk_console_lost(void);

#endif
