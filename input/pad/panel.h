/* An arcade control panel: a keyboard encoder, or GPIO keys, whose MAME default keys act as up to four pads. */
#ifndef INPUT_PAD_PANEL_H
#define INPUT_PAD_PANEL_H

#include <fbkit/pad.h>
#include <libevdev/libevdev.h>

enum { FBK_PANEL_PLAYERS = 4, FBK_PANEL_AUTO = -1 };

struct fbk_panel {
    int count;                      /* of its pads; 0 if the device is no panel */
    int players[FBK_PANEL_PLAYERS]; /* whose pad each is, or -1 */
};

/* FBKIT_PANEL: sets *count to a number of pads, or to FBK_PANEL_AUTO. */
int fbk_panel_read_setting(int *count);

/* How many pads a device with keys stands for. */
int fbk_panel_count(const struct libevdev *device, int setting);

/* Finds which pad of `count`, and which of its buttons, a key is. False if it is none. */
bool fbk_panel_control(int count, int key, int *pad, int *button);

#endif
