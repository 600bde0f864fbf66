#include "core/error.h"
#include "core/memory.h"
#include "input/input.h"

static bool is_for(const struct fbk_binding *binding, const char *action)
{
    return binding->action[0] == action[0] && strcmp(binding->action, action) == 0;
}

static int bind(fbk_input *input, int player, const char *action, bool is_key, int code)
{
    if (!input) return FBK_FAIL_GIVEN_NULL();
    struct fbk_input_state *state = &input->state;
    if (!action || strlen(action) >= FBK_ACTION_NAME_SIZE)
        return FBK_FAIL(EINVAL, "an action needs a name of up to %d bytes", FBK_ACTION_NAME_SIZE - 1);
    if (player < FBK_ANY_PLAYER || player >= FBK_PLAYERS)
        return FBK_FAIL(EINVAL, "cannot bind '%s' for player %d: use 0 to %d, or FBK_ANY_PLAYER", action, player,
                        FBK_PLAYERS - 1);
    if (code < 0) return FBK_FAIL(EINVAL, "cannot bind '%s': there is no such key, button or axis", action);
    for (size_t i = 0; i < state->binding_count; i++) {
        const struct fbk_binding *old = &state->bindings[i];
        if (old->player == player && old->is_key == is_key && old->code == code && is_for(old, action)) return 0;
    }
    struct fbk_binding *bindings =
        fbk_grow(state->bindings, &state->binding_capacity, state->binding_count + 1, sizeof *bindings);
    if (!bindings) return fbk_failure();
    state->bindings = bindings;
    struct fbk_binding *binding = &bindings[state->binding_count++];
    *binding = (struct fbk_binding){ .player = player, .is_key = is_key, .code = code };
    memcpy(binding->action, action, strlen(action));
    return 0;
}

int fbk_action_bind_key(fbk_input *input, int player, const char *action, int key)
{
    return bind(input, player, action, true, key > 0 && key < KEY_CNT ? key : -1);
}

int fbk_action_bind_button(fbk_input *input, int player, const char *action, fbk_button button)
{
    return bind(input, player, action, false, (unsigned)button < FBK_PAD_BUTTONS ? (int)button : -1);
}

int fbk_action_bind_axis(fbk_input *input, int player, const char *action, fbk_axis axis, int sign)
{
    return bind(input, player, action, false,
                (unsigned)axis < FBK_PAD_AXES && sign ? fbk_direction_control((int)axis, sign) : -1);
}

int fbk_action_bind_directions(fbk_input *input, int player, int left, int right, int up, int down)
{
    const int keys[] = { left, right, up, down };
    static const fbk_button buttons[] = { FBK_PAD_LEFT, FBK_PAD_RIGHT, FBK_PAD_UP, FBK_PAD_DOWN };
    for (int i = 0; i < FBK_COUNT(keys); i++) {
        const char *action = fbk_button_name(buttons[i]);
        if ((keys[i] && fbk_action_bind_key(input, player, action, keys[i]) < 0) ||
            fbk_action_bind_button(input, player, action, buttons[i]) < 0 ||
            fbk_action_bind_axis(input, player, action, i < 2 ? FBK_AXIS_LEFT_X : FBK_AXIS_LEFT_Y, i % 2 ? 1 : -1) < 0)
            return fbk_failure();
    }
    return 0;
}

void fbk_action_unbind(fbk_input *input, int player, const char *action)
{
    if (!input) return;
    struct fbk_input_state *state = &input->state;
    size_t kept = 0;
    for (size_t i = 0; i < state->binding_count; i++) {
        const struct fbk_binding *binding = &state->bindings[i];
        if ((player != FBK_ANY_PLAYER && binding->player != player) || (action && !is_for(binding, action)))
            state->bindings[kept++] = *binding;
    }
    state->binding_count = kept;
}

struct tally {
    fbk_press press;
    bool held_before, held_after;
};

static void count_switch(struct tally *tally, const struct fbk_input_state *state, int index, float value)
{
    tally->press.held |= state->held[index];
    tally->press.pressed |= state->pressed[index];
    tally->press.released |= state->released[index];
    tally->press.value = FBK_MAX(tally->press.value, value);
    tally->held_before |= state->held[index] && !state->pressed[index];
    tally->held_after |= state->held[index] && !state->released[index];
}

static void count_control(struct tally *tally, const struct fbk_input_state *state, int player, int control)
{
    const int index = fbk_control_switch(player, control), direction = control - FBK_PAD_BUTTONS;
    const float value = direction < 0 ? (float)state->held[index]
                                      : state->pads[player].axis[direction / 2] * (direction % 2 ? 1.f : -1.f);
    count_switch(tally, state, index, value);
}

fbk_press fbk_action_get(const fbk_input *input, int player, const char *action)
{
    if (!input) return (fbk_press){ 0 };
    const struct fbk_input_state *state = &input->state;
    struct tally tally = { 0 };
    for (size_t i = 0; i < state->binding_count && player >= FBK_ANY_PLAYER && player < FBK_PLAYERS; i++) {
        const struct fbk_binding *binding = &state->bindings[i];
        const int whose = player == FBK_ANY_PLAYER ? binding->player : player;
        if ((binding->player != whose && binding->player != FBK_ANY_PLAYER) || !is_for(binding, action)) continue;
        if (binding->is_key)
            count_switch(&tally, state, binding->code, state->held[binding->code]);
        else if (whose != FBK_ANY_PLAYER)
            count_control(&tally, state, whose, binding->code);
        else
            for (int each = 0; each < FBK_PLAYERS; each++) count_control(&tally, state, each, binding->code);
    }
    /* One player's second way of doing what they already do is no new press. Another player's is. */
    if (player != FBK_ANY_PLAYER) {
        tally.press.pressed &= !tally.held_before;
        tally.press.released &= !tally.held_after;
    }
    return tally.press;
}

float fbk_action_axis(const fbk_input *input, int player, const char *negative, const char *positive)
{
    return fbk_action_get(input, player, positive).value - fbk_action_get(input, player, negative).value;
}
