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

/* Two opposite actions as one value from -1 to 1:
 * `x += speed * fbk_action_axis(kit->input, 0, "left", "right");` */
float fbk_action_axis(const fbk_input *input, int player, const char *negative, const char *positive);

FBK_END_API

#endif
