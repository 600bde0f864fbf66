/* From a value of FBKIT_DISPLAY to a screen. */
#ifndef FB_DISPLAY_SCREENS_FIND_H
#define FB_DISPLAY_SCREENS_FIND_H

#include "fb/display/screens/screen.h"

bool fbk_names_auto(const char *name);

/* Try this first. It opens the memory display or a window, or fails to. Returns false if the console is to be used. */
bool fbk_screen_choose_without_console(const char *name, bool locked, struct fbk_screen **screen);

/* The console must be open for the next two. */

/* Finds the first screen, and chooses the console's VT or terminal too. A kiosk never falls back to the terminal. */
struct fbk_screen *fbk_screen_choose(const char *name, bool locked);

/* Finds a framebuffer or card, once the VT has been chosen. */
struct fbk_screen *fbk_screen_find_device(const char *name, bool avoid_kms);

/* The same for a mirror, which gets any screen but `first`. It must be closed before that one. */
struct fbk_screen *fbk_screen_find_second(const char *name, bool avoid_kms, const struct fbk_screen *first);

/* False if the name cannot be that of a framebuffer, card or connector, on any machine. */
bool fbk_screen_may_exist(const char *name);

/* The same for any value of FBKIT_DISPLAY. It opens no screen. */
bool fbk_screen_name_is_valid(const char *name);

/* Returns how many framebuffers and cards there are. */
int fbk_screen_each_device(void (*visit)(const char *path));

#endif
