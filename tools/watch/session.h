/* The folder that carries the recording, the saves and messages from one run of the game to the next. */
#ifndef TOOLS_WATCH_SESSION_H
#define TOOLS_WATCH_SESSION_H

#include <stdbool.h>

/* Makes the folder, and names it in the environment. With `replays`, the game gets a copy of the user's saves. */
int session_open(bool replays);
void session_close(void);

/* In the game's process, before it becomes the game. */
void session_enter(void);

/* Before each run: it is to repeat the input so far, or else to start afresh with the saves that the last run left. */
int session_prepare(bool resume);

/* A line for the game to show, or NULL for none. */
void session_show(const char *message);

#endif
