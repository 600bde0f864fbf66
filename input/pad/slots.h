/* Which player a pad belongs to. A slot remembers its last pad, so that a replug finds the same player. */
#ifndef INPUT_PAD_SLOTS_H
#define INPUT_PAD_SLOTS_H

#include <fbkit/pad.h>
#include <libevdev/libevdev.h>

enum { FBK_SLOT_CONTROLS = KEY_CNT + ABS_CNT + REL_CNT };

struct fbk_pad_slot {
    char unit[96];                    /* model, and serial number or port */
    int devices;                      /* that fill it now */
    bool controls[FBK_SLOT_CONTROLS]; /* the keys and axes that they have, if they are on the board */
};

/* Returns the player, or -1 if all slots are taken. */
int fbk_pad_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, unsigned roles);

/* The same for one pad of a control panel. All that give a NULL device share one panel. */
int fbk_panel_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, int pad);

#endif
