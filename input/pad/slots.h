/* Which player a pad belongs to. A slot remembers its last pad, so that a replug finds the same player. */
#ifndef INPUT_PAD_SLOTS_H
#define INPUT_PAD_SLOTS_H

#include <fbkit/pad.h>
#include <libevdev/libevdev.h>

struct fbk_pad_slot {
    char unit[96]; /* model, and serial number or port */
    int devices;   /* that fill it now */
};

/* Returns the player, or -1 if all slots are taken. */
int fbk_pad_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, unsigned roles);

#endif
