/* Gamepads, arcade sticks and GPIO buttons, all in one layout. Buttons are named by position, not by label. */
#ifndef FBKIT_PAD_H
#define FBKIT_PAD_H

#include "base.h"

FBK_BEGIN_API

/* Players count from 0. */
enum { FBK_PLAYERS = 8, FBK_ANY_PLAYER = -1 };

typedef enum fbk_button {
    FBK_PAD_SOUTH, /* Xbox A, PlayStation cross, Nintendo B */
    FBK_PAD_EAST,
    FBK_PAD_WEST,
    FBK_PAD_NORTH,
    FBK_PAD_UP,
    FBK_PAD_DOWN,
    FBK_PAD_LEFT,
    FBK_PAD_RIGHT,
    FBK_PAD_L1, /* shoulders */
    FBK_PAD_R1,
    FBK_PAD_L2, /* triggers */
    FBK_PAD_R2,
    FBK_PAD_L3, /* sticks, pushed in */
    FBK_PAD_R3,
    FBK_PAD_SELECT,
    FBK_PAD_START,
    FBK_PAD_HOME,
    FBK_PAD_BUTTONS, /* how many a gamepad has. The rest are an arcade cabinet's */
    FBK_PAD_COIN = FBK_PAD_BUTTONS,
    FBK_PAD_SERVICE,
    FBK_PAD_ALL_BUTTONS
} fbk_button;

typedef enum fbk_axis {
    FBK_AXIS_LEFT_X, /* sticks go from -1 to 1: right and down, as on the screen */
    FBK_AXIS_LEFT_Y,
    FBK_AXIS_RIGHT_X,
    FBK_AXIS_RIGHT_Y,
    FBK_AXIS_L2, /* triggers go from 0 to 1 */
    FBK_AXIS_R2,
    FBK_PAD_AXES
} fbk_axis;

/* The arrays have room for buttons and axes that later versions may add. */
enum { FBK_PAD_MAX_BUTTONS = 64, FBK_PAD_MAX_AXES = 16 };

typedef struct fbk_pad {
    bool connected;
    int device; /* for fbk_device_get, and for raw buttons and axes */
    bool held[FBK_PAD_MAX_BUTTONS], pressed[FBK_PAD_MAX_BUTTONS], released[FBK_PAD_MAX_BUTTONS];
    float axis[FBK_PAD_MAX_AXES];
    int dial; /* a rotary encoder's steps in this frame */
} fbk_pad;

/* A player's pad, or with FBK_ANY_PLAYER all pads as one. It is never NULL: a missing pad has nothing pressed.
 * The pointer stays valid until the input is closed, and each frame updates what it points to. */
const fbk_pad *fbk_pad_get(const fbk_input *input, int player);

/* How far a stick moves before it counts, from 0 to 0.9. Default: 0.2. */
void fbk_pad_set_dead_zone(fbk_input *input, int player, float radius);

/* Runs the heavy and the light motor, each from 0 to 1, for up to 32 seconds. A pad without motors ignores it. */
void fbk_pad_rumble(fbk_input *input, int player, float heavy, float light, int milliseconds);

/* Names such as "south", "start" and "left x". An unknown value gives "?". */
const char *fbk_button_name(fbk_button button);
const char *fbk_axis_name(fbk_axis axis);

FBK_END_API

#endif
