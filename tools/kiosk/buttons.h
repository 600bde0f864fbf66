/* A page of buttons that works by keys, pad and touch. */
#ifndef TOOLS_KIOSK_BUTTONS_H
#define TOOLS_KIOSK_BUTTONS_H

#include <fbkit.h>

enum { NO_BUTTON = -1, LEFT_ALONE = -2 };

struct button_page {
    const char *title;
    const char *const *labels;
    int count, columns;
    int selected;
};

/* Call it once after opening the kit. */
void buttons_bind(fbk_kit *kit);

/*
 * Runs frames until a button is chosen, and returns its index. Typing a label of one character chooses it. Returns
 * LEFT_ALONE after a minute with no choice, or when it is time to quit.
 */
int buttons_choose(fbk_kit *kit, struct button_page *page);

#endif
