/* The way out of a locked kiosk: FBKIT_STAFF_EXIT's presses, in order and without a pause. */
#ifndef KIT_KIOSK_STAFF_H
#define KIT_KIOSK_STAFF_H

#include <fbkit/kit.h>

enum { FBK_STAFF_STEPS = 32, FBK_LONGEST_PIN = 12 };

struct fbk_staff_exit {
    int steps[FBK_STAFF_STEPS], count;
    int recent[FBK_STAFF_STEPS]; /* the newest is last; 0 where there is none */
    uint64_t last_tick;
    bool is_holding; /* the newest press is still down */
};

/* Also checks FBKIT_STAFF_PIN. */
int fbk_staff_exit_read_setting(struct fbk_staff_exit *staff);

/* After input is taken. True if the gesture has just been completed, which it also notes in a file for the unit. */
bool fbk_staff_exit_watch(struct fbk_staff_exit *staff, const fbk_kit *kit);

/* Whether another program of this service, such as a game that the launcher started, has written that file. */
bool fbk_staff_have_left(void);

#endif
