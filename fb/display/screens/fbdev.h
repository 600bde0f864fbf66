/* What fbdev.c offers to the search for a screen, and to KMS. */
#ifndef FB_DISPLAY_SCREENS_FBDEV_H
#define FB_DISPLAY_SCREENS_FBDEV_H

#include "fb/display/screens/screen.h"

/* If DRM only emulates this framebuffer, gives the path of its card. */
bool fbk_fbdev_card(const char *path, char card[FBK_NAME_SIZE]);

/* Opens the card's framebuffer, and has the watcher put its text back whenever the game lets go. -1 if it cannot. */
int fbk_fbdev_guard_text(const char *card);

#endif
