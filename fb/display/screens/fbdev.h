/* What fbdev.c offers to the search for a screen, and to KMS. */
#ifndef FB_DISPLAY_SCREENS_FBDEV_H
#define FB_DISPLAY_SCREENS_FBDEV_H

#include "fb/display/screens/screen.h"

#define FBK_CONSOLE_FRAMEBUFFER "/dev/fb0"

/* How far the kernel rotates the console's text, clockwise. It follows fbcon=rotate, video= and the panel's hint. */
int fbk_fbdev_console_rotation(void);

/* If DRM only emulates this framebuffer, gives the path of its card. */
bool fbk_fbdev_card(const char *path, char card[FBK_NAME_SIZE]);

/* Opens the card's framebuffer, so that the watcher restores the console's text and mode. Returns -1 on failure. */
int fbk_fbdev_guard_text(const char *card);

#endif
