/* What `fbkit watch` prints. While the game has the terminal, it is held back, so that it spoils no picture. */
#ifndef TOOLS_WATCH_OUTPUT_H
#define TOOLS_WATCH_OUTPUT_H

#include <fbkit/base.h>

void output_add(const char *text, size_t size);

/* A line of our own. */
void output_say(const char *format, ...) FBK_PRINTF(1);

/* The game is starting, or has ended. Its end prints what was held. */
void output_share(bool with_game);

/* Forgets what is held, which a new build makes stale. */
void output_forget(void);

#endif
