/* Shared by the files of this folder. Games need only arcade.h. */
#ifndef GAMES_COMMON_CABINET_H
#define GAMES_COMMON_CABINET_H

#include "arcade.h"

enum page { PAGE_TITLE, PAGE_PLAY, PAGE_PAUSE, PAGE_ENDING, PAGE_NAME, PAGE_SCORES, PAGE_CONTROLS };

struct cabinet {
    const struct arcade_game *game;
    enum page page;
    int ticks;  /* on this page */
    int choice; /* the cursor in a name */
    int frozen; /* ticks until a hit-stop ends */
    int finished_games;
    bool won;
    const char *headline;
    const fbk_surface *ramps;
    const fbk_sound *move_sound, *choose_sound;
};

extern struct cabinet cabinet;

/* pages.c */
void pages_load(void);
void pages_free(void);
void pages_turn(enum page page);
void pages_step(void);
void pages_draw(void);

/* scores.c */
void scores_load(void);
bool scores_enter(int score); /* false if it is too low */
void scores_name_step(void);
void scores_name_draw(void);
void scores_table_draw(void);
void scores_close(void);
void scores_report(void);

/* controls.c. The menus' actions are "choose", "back", "pause" and the four directions. */
extern const fbk_button controls_pad_buttons[ARCADE_BUTTONS];
extern const char *const controls_actions[ARCADE_BUTTONS];
void controls_bind(void); /* the defaults, in place of any others */
struct arcade_controls controls_read(int player);
bool controls_pressed(const char *action);
bool controls_any_pressed(void);
int controls_vertical_step(void); /* -1, 0 or 1, repeating while it is held */

/* remapping.c */
bool remapping_offered(void);
bool remapping_changed(void); /* the controls are not the defaults */
void remapping_load(void);
void remapping_free(void);
bool remapping_step(void); /* true when the player is done */
void remapping_draw(void);

/* rehearsal.c: simulated input for the next frame */
void rehearse_autoplay(void);
void rehearse_random(void);

void effects_clear(void);
void effects_step(void);
void effects_draw(void);
void effects_draw_banner(void);
void lettering_load(void);
void lettering_for_menu(fbk_menu *menu);
void assets_free(void);

#endif
