/* Quitting: by key, by signal, and by force when the game's loop hangs. kit/parts.h has the calls for input. */
#ifndef KIT_QUIT_H
#define KIT_QUIT_H

#include <fbkit/base.h>

/* From now until the stop, SIGINT, SIGTERM and SIGHUP ask the game to quit. */
void fbk_quit_watch_start(void);
void fbk_quit_watch_stop(void);

bool fbk_quit_requested(void);

#endif
