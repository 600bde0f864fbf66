/*
 * What the games share. A game describes itself and calls arcade_run, which opens the kit and supplies the title
 * screen, the demo, pause, game over and the high scores. The game supplies only the play.
 */
#ifndef GAMES_COMMON_ARCADE_H
#define GAMES_COMMON_ARCADE_H

#include "assets.h"
#include "controls.h"
#include "effects.h"
#include "lettering.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, SECOND = 60, ARCADE_MODES = 3, ARCADE_HELP_LINES = 2 };

struct arcade_mode {
    const char *name; /* in the title's menu */
    int players;      /* people, 1 or 2. Only what one person scores alone enters the high scores */
};

struct arcade_game {
    const char *name;                       /* for messages */
    struct arcade_mode modes[ARCADE_MODES]; /* the demo plays the first */
    const char *help[ARCADE_HELP_LINES];    /* at the foot of the title screen, with the controls first */
    struct arcade_keys keys[ARCADE_PLAYERS];
    const char *buttons[ARCADE_BUTTONS]; /* optional, for one player: their names. The menus then offer "Controls" */
    bool tints; /* it uses fbk_palette_tint, which must then leave the lettering and the logo alone */
    int par;    /* the best score in a new table */

    void (*load)(void);     /* called once. What it loads through assets.h is freed automatically */
    void (*unload)(void);   /* optional: frees the rest */
    void (*start)(void);    /* sets up a new game, or the demo */
    void (*step)(void);     /* one tick: reads arcade.controls, and calls arcade_finish at the end */
    void (*draw)(void);     /* the world. Drawing changes no state: it goes on in a pause, and may be skipped */
    void (*draw_hud)(void); /* over the particles, and not shaken */
    void (*backdrop)(void); /* behind the title's logo.png and the high scores, which play title.tune */

    int (*usual_mode)(void); /* optional: where the title's cursor starts. Default: the first */

    /* Plays as the first player, in the demo and for recordings. It changes nothing, and leaves kit->random alone. */
    struct arcade_controls (*autopilot)(void);
    void (*report)(void); /* prints the game's own state for --report, as lines of "name value" */
};

struct arcade {
    fbk_kit *kit;
    fbk_surface *screen;
    int mode, players;
    bool demo;
    int score;        /* the game adds to it; it starts at 0 */
    fbk_point camera; /* the game sets it: the world's point at the top left, for effects */
    struct arcade_controls controls[ARCADE_PLAYERS]; /* this tick's. One person alone has all the keys and pads */
};

extern struct arcade arcade;

/* The whole program: `return arcade_run(&game, argc, argv);` */
int arcade_run(const struct arcade_game *game, int argc, char **argv);

/* Ends the game, with a headline such as "Game over". The text is not copied. */
void arcade_finish(bool won, const char *headline);

/* The table's best, or the present score if that is higher. */
int arcade_best_score(void);

/* From low to high, by kit->random. */
float arcade_random(float low, float high);

static inline float arcade_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float arcade_abs(float value)
{
    return value < 0 ? -value : value;
}

#endif
