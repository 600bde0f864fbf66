/* From a value of FBKIT_DISPLAY to a screen. The console must be open for all but the memory display. */
#ifndef FB_DISPLAY_SCREENS_FIND_H
#define FB_DISPLAY_SCREENS_FIND_H

#include "fb/display/screens/screen.h"

bool fbk_names_memory(const char *name);
bool fbk_names_auto(const char *name);

/* Finds the first screen, and chooses the console's VT or terminal too. A kiosk never falls back to the terminal. */
struct fbk_screen *fbk_screen_choose(const char *name, bool locked);

/* Finds a framebuffer or card, once the VT has been chosen. */
struct fbk_screen *fbk_screen_find_device(const char *name, bool avoid_kms);

/* Returns how many framebuffers and cards there are. */
int fbk_screen_each_device(void (*visit)(const char *path));

#endif
