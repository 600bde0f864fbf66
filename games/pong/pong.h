#ifndef GAMES_PONG_PONG_H
#define GAMES_PONG_PONG_H

#include "games/common/arcade.h"

enum side { LEFT, RIGHT, SIDES };

enum {
    COURT_TOP = 32,
    COURT_BOTTOM = 192,
    COURT_MIDDLE = (COURT_TOP + COURT_BOTTOM) / 2,
    BAT_INSET = 16, /* from the screen's side to a bat's middle */
    BAT_REACH = 17, /* from its middle to either tip */
    BAT_FACE = 8,   /* from its middle to that of a ball that touches it */
    BALL_RADIUS = 4,
    TRAIL = 14,
    WINNING_POINTS = 11
};

struct ball {
    float x, y, dx, dy;
    float spin; /* bends its flight: added to dy in each tick */
    float turn; /* in degrees, for the picture */
};

struct bat {
    float x, y, dy;
    int points;
    int glow; /* ticks left of the flash after a hit */
};

struct match {
    struct ball ball, trail[TRAIL];
    struct bat bats[SIDES];
    int serve_in; /* ticks */
    int rally, longest_rally;
    float misjudgement; /* how far off the computer is about this shot, in pixels */
};

extern struct match match;

/* match.c: the rules */
void match_load(void);
void match_start(void);
void match_step(void);
bool ball_fly(struct ball *ball); /* one tick; true if it met a wall */

/* computer.c: how each pushes its bat, from -1 to 1 */
float computer_opponent(void);
struct arcade_controls computer_autopilot(void);

/* draw.c */
void draw_load(void);
void draw_court(void);
void draw_scoreboard(void);
void draw_backdrop(void);

#endif
