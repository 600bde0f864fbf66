/*
 * Actions: name what the player does, and write the game once for keys and pads.
 *
 *     fbk_action_bind_key(kit->input, 0, "jump", KEY_SPACE);
 *     fbk_action_bind_button(kit->input, FBK_ANY_PLAYER, "jump", FBK_PAD_SOUTH);
 *     ...
 *     if (fbk_action_get(kit->input, 0, "jump").pressed) jump();
 *
 * A binding for FBK_ANY_PLAYER serves every player, each on their own pad. Names have up to 31 bytes.
 */
#ifndef FBKIT_ACTION_H
#define FBKIT_ACTION_H

#include "keys.h"
#include "pad.h"

FBK_BEGIN_API

typedef enum fbk_control_type {
    FBK_CONTROL_NONE,
    FBK_CONTROL_KEY,
    FBK_CONTROL_BUTTON,
    FBK_CONTROL_AXIS
} fbk_control_type;

/* One player's key, button, or direction of an axis. */
typedef struct fbk_control {
    int player; /* or FBK_ANY_PLAYER */
    fbk_control_type type;
    int code; /* a KEY_ or BTN_ code, a fbk_button or a fbk_axis */
    int sign; /* of an axis: -1 or 1 */
} fbk_control;

/* Each call adds one more way to do the action. A pad's BTN_ code counts only on that player's pad. */
int fbk_action_bind_key(fbk_input *input, int player, const char *action, int key);
int fbk_action_bind_button(fbk_input *input, int player, const char *action, fbk_button button);

/* `sign` is -1 for left or up, and 1 for right, down or a trigger. The action is held from half way. */
int fbk_action_bind_axis(fbk_input *input, int player, const char *action, fbk_axis axis, int sign);

/* Binds "left", "right", "up" and "down" to four keys (0 for none), the D-pad and the left stick. */
int fbk_action_bind_directions(fbk_input *input, int player, int left, int right, int up, int down);

/* Removes the bindings made for that player; with FBK_ANY_PLAYER, for all. A NULL action means all actions. */
void fbk_action_unbind(fbk_input *input, int player, const char *action);

/* With FBK_ANY_PLAYER, whether anyone does it. An action that was never bound is never held. */
fbk_press fbk_action_get(const fbk_input *input, int player, const char *action);

/* True as it is pressed, and then 12 times a second once it has been held for a third of one. Use it in menus. */
bool fbk_action_repeated(const fbk_input *input, int player, const char *action);

/* Two opposite actions as one value from -1 to 1:
 * `x += speed * fbk_action_axis(kit->input, 0, "left", "right");` */
float fbk_action_axis(const fbk_input *input, int player, const char *negative, const char *positive);

/* The rest lets players choose their controls. A menu item with an `action` makes most of these calls for you. */

/* The controls that do an action for a player, or for anyone, from index 0. After the last, the type is 0. */
fbk_control fbk_action_control(const fbk_input *input, int player, const char *action, int index);

/* Binds one more control, for the control's player. */
int fbk_action_add(fbk_input *input, const char *action, fbk_control control);

/* Takes one control from an action, for the control's player. Other players who shared it keep it. */
int fbk_action_remove(fbk_input *input, const char *action, fbk_control control);

/* A control that went down in this frame, or one whose type is 0. A keyboard or mouse gives FBK_ANY_PLAYER. */
fbk_control fbk_control_pressed(const fbk_input *input);

/* A name to show, such as "SPACE", "south" or "left stick up". An unknown control gives "?". */
const char *fbk_control_name(fbk_control control);

/* Stores all bindings in the saved record of that name. */
int fbk_action_save(const fbk_input *input, const char *name);

/*
 * Gives each action that was saved its saved bindings. Bind your defaults first: other actions keep them, and all do
 * after a failure. The errors are those of fbk_save_read.
 */
int fbk_action_load(fbk_input *input, const char *name);

FBK_END_API

#endif
