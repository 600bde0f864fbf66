/* The grabs that a helper process holds, each by its own copy of the device's descriptor. */
#ifndef CORE_CONSOLE_GUARD_GRABS_H
#define CORE_CONSOLE_GUARD_GRABS_H

#include "core/console/guard/keyboard.h"

enum { FBK_ALL_GRABS = -1 };

struct fbk_grabs {
    int count;
    struct fbk_held_grab {
        int name; /* the holder's choice, or FBK_ALL_GRABS once it has been released and only lingers */
        struct fbk_lingering_grab grab;
    } held[FBK_MAX_EVENT_DEVICES];
};

/* Takes over a descriptor that has been grabbed. False if there is no room. */
bool fbk_grabs_add(struct fbk_grabs *grabs, int name, int fd);

/* Starts to end the grab of that name, or FBK_ALL_GRABS. fbk_grabs_poll finishes it. */
void fbk_grabs_release(struct fbk_grabs *grabs, int name);

/* Ends the released grabs that can safely end, or all of them if `at_once`. True while any lingers. */
bool fbk_grabs_poll(struct fbk_grabs *grabs, bool at_once);

/* Releases all, and waits until they have ended. */
void fbk_grabs_finish(struct fbk_grabs *grabs);

#endif
