/* What a player does in one tick, whether by keyboard, by pad or as the computer. */
#ifndef GAMES_COMMON_CONTROLS_H
#define GAMES_COMMON_CONTROLS_H

#include <stdbool.h>

enum { ARCADE_PLAYERS = 2 };

/* On a pad: south, west and east. */
enum arcade_button { BUTTON_A, BUTTON_B, BUTTON_C, ARCADE_BUTTONS };

struct arcade_controls {
    float x, y;                   /* from -1 to 1, right and down */
    bool held[ARCADE_BUTTONS];    /* an autopilot sets only these and x and y */
    bool pressed[ARCADE_BUTTONS]; /* went down in this tick */
};

/* KEY_ codes, or 0. The arrows also steer the second player, or one person alone. */
struct arcade_keys {
    int left, right, up, down;
    int buttons[ARCADE_BUTTONS];
};

/* Rumbles a player's pad, with a strength from 0 to 1. */
void arcade_rumble(int player, float strength, int milliseconds);

#endif
