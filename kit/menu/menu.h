/* A menu's private state. */
#ifndef KIT_MENU_MENU_H
#define KIT_MENU_MENU_H

#include "core/made.h"
#include "fb/clip.h"
#include "input/frame/bindings.h"

#include <fbkit.h>

/* One axis of the arrows, the D-pad and the stick. */
struct fbk_menu_axis {
    int held;  /* -1, 0 or 1 */
    int ticks; /* for which it has been */
};

/* What the player asks for in one frame. */
struct fbk_menu_input {
    fbk_point move;
    bool choose, back;
};

struct fbk_menu_state {
    fbk_menu menu;
    fbk_kit *kit;
    fbk_menu_item *items;
    size_t capacity;
    int count;
    int first, rows; /* the items that show */

    uint64_t next_tick; /* if a step comes at any other, the menu has just been opened */
    struct fbk_menu_axis across, down;
    int armed;    /* the item or key on which the pointer went down, or -1 */
    bool sliding; /* the pointer holds the chosen slider */
    int grip;     /* the pointer's y when it last scrolled */

    bool typing; /* the keyboard is open, for the chosen item */
    bool small_letters;
    fbk_point key; /* the column and row of its cursor */

    int waiting;   /* the ticks that are left to press a control for the chosen item */
    bool settling; /* that press moves nothing until it is let go */
};

/* layout.c */

/* Works out `area` and which items show. */
void fbk_menu_lay_out(struct fbk_menu_state *state);
int fbk_menu_scale(const fbk_menu *menu);
fbk_text_options fbk_menu_lettering(const fbk_menu *menu, bool chosen, fbk_align align);
fbk_rect fbk_menu_row(const struct fbk_menu_state *state, int item);

/* The right part of a row, where a slider or a field goes. */
fbk_rect fbk_menu_control(const struct fbk_menu_state *state, int item);

/* The text is centred from top to bottom, and cut to the area's sides. */
void fbk_menu_text(const struct fbk_menu_state *state, fbk_rect area, bool chosen, fbk_align align, const char *text);
void fbk_menu_paper(const struct fbk_menu_state *state, fbk_rect area);

/* The colour of frames and bars. */
int fbk_menu_line_color(const fbk_menu *menu, bool chosen);

/* input.c */

struct fbk_menu_input fbk_menu_read_input(struct fbk_menu_state *state);

/* Follows the pointer, given what is under it or -1. True if it was pressed and released on that. */
bool fbk_menu_clicked(struct fbk_menu_state *state, int under);

/* controls.c */

void fbk_menu_controls_open(struct fbk_menu_state *state);

/* True if the bindings changed. */
bool fbk_menu_controls_step(struct fbk_menu_state *state);
void fbk_menu_controls_draw(const struct fbk_menu_state *state, int number);

/* keyboard.c */

void fbk_menu_keyboard_open(struct fbk_menu_state *state);

/* True if the text changed or the keyboard closed. */
bool fbk_menu_keyboard_step(struct fbk_menu_state *state, struct fbk_menu_input input);
void fbk_menu_keyboard_draw(const struct fbk_menu_state *state);

#endif
