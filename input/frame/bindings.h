/* What the files about actions share, and what the kit's menu needs of them. */
#ifndef INPUT_FRAME_BINDINGS_H
#define INPUT_FRAME_BINDINGS_H

#include "core/memory.h"
#include "input/input.h"

static inline bool fbk_binding_is_for(const struct fbk_binding *binding, const char *action)
{
    return binding->action[0] == action[0] && strcmp(binding->action, action) == 0;
}

/* Whether two players' numbers have a player in common. */
static inline bool fbk_players_meet(int first, int second)
{
    return first == second || first == FBK_ANY_PLAYER || second == FBK_ANY_PLAYER;
}

/* The same key, button or direction, whoever's it is. */
static inline bool fbk_same_control(fbk_control first, fbk_control second)
{
    return first.type == second.type && first.code == second.code &&
           (first.type != FBK_CONTROL_AXIS || (first.sign > 0) == (second.sign > 0));
}

/* Whether something that has been held for so many ticks repeats now. */
static inline bool fbk_repeats_after(uint32_t ticks, int fps)
{
    const uint32_t delay = (uint32_t)FBK_MAX(fps / 3, 1), period = (uint32_t)FBK_MAX(fps / 12, 1);
    return ticks >= delay && (ticks - delay) % period == 0;
}

/* False for FBK_CONTROL_NONE too. */
bool fbk_control_exists(fbk_control control);

/* Gives the actions in the list exactly those bindings, which must be valid. A failure changes nothing. */
int fbk_bindings_replace(fbk_input *input, const struct fbk_binding *list, size_t count);

/* As fbk_action_get for any player, but without the controls that `is_left_out` names. */
fbk_press fbk_action_get_without(const fbk_input *input, const char *action, bool (*is_left_out)(fbk_control));

#endif
