#include "core/error.h"
#include "core/memory.h"
#include "input/input.h"

/* A pad's button that sends no key of its own, such as a direction on a hat, goes by these codes. */
static const uint16_t button_codes[FBK_PAD_ALL_BUTTONS] = {
    BTN_SOUTH,           BTN_EAST,       BTN_WEST,   BTN_NORTH, BTN_DPAD_UP, BTN_DPAD_DOWN,
    BTN_DPAD_LEFT,       BTN_DPAD_RIGHT, BTN_TL,     BTN_TR,    BTN_TL2,     BTN_TR2,
    BTN_THUMBL,          BTN_THUMBR,     BTN_SELECT, BTN_START, BTN_MODE,    BTN_TRIGGER_HAPPY39,
    BTN_TRIGGER_HAPPY40,
};

int fbk_input_first_press(const fbk_input *input)
{
    for (const fbk_event *event = input->events; event < input->events + input->event_count; event++)
        if ((event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_BUTTON) && event->value == FBK_DOWN)
            return event->type == FBK_EVENT_KEY ? event->code : button_codes[event->code];
    return 0;
}

static bool is_for(const struct fbk_binding *binding, const char *action)
{
    return binding->action[0] == action[0] && strcmp(binding->action, action) == 0;
}

/* A Ctrl key that an action is bound to is a button, and makes no shortcuts. */
static void note_bindings(fbk_input *input)
{
    unsigned ctrl_keys = 0;
    for (size_t i = 0; i < input->state.binding_count; i++) {
        const struct fbk_binding *binding = &input->state.bindings[i];
        if (binding->is_key) ctrl_keys |= fbk_ctrl_bit(binding->code);
        input->reads_pads |= !binding->is_key;
    }
    fbk_input_lock(input);
    input->collector.bound_ctrl_keys = ctrl_keys;
    fbk_input_unlock(input);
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
    note_bindings(input);
    return 0;
}

int fbk_action_bind_key(fbk_input *input, int player, const char *action, int key)
{
    return bind(input, player, action, true, key > 0 && key < KEY_CNT ? key : -1);
}

int fbk_action_bind_button(fbk_input *input, int player, const char *action, fbk_button button)
{
    return bind(input, player, action, false, (unsigned)button < FBK_PAD_ALL_BUTTONS ? (int)button : -1);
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
    note_bindings(input);
}

struct tally {
    fbk_press press;
    bool held_before, held_after;
};

static void count_press(struct tally *tally, fbk_press press)
{
    tally->press.held |= press.held;
    tally->press.pressed |= press.pressed;
    tally->press.released |= press.released;
    tally->press.value = FBK_MAX(tally->press.value, press.value);
    tally->held_before |= press.held && !press.pressed;
    tally->held_after |= press.held && !press.released;
}

static void count_switch(struct tally *tally, const struct fbk_input_state *state, int index, float value)
{
    count_press(tally, (fbk_press){ state->held[index], state->pressed[index], state->released[index], value });
}

static void count_control(struct tally *tally, const struct fbk_input_state *state, int player, int control)
{
    const int index = fbk_control_switch(player, control), direction = control - FBK_PAD_ALL_BUTTONS;
    const float value = direction < 0 ? (float)state->held[index]
                                      : state->pads[player].axis[direction / 2] * (direction % 2 ? 1.f : -1.f);
    count_switch(tally, state, index, value);
}

/* A device that is nobody's pad serves every player. */
static bool serves(const struct fbk_input_state *state, int device, int player)
{
    return !device || state->devices[device].player < 0 || state->devices[device].player == player;
}

/* A BTN_ code counts only on the player's own pad. */
static void count_pad_code(struct tally *tally, const fbk_input *input, int player, int code)
{
    const struct fbk_input_state *state = &input->state;
    fbk_press press = { 0 };
    for (uint64_t left = state->holders[code]; left; left &= left - 1)
        press.held |= serves(state, __builtin_ctzll(left), player);
    for (const fbk_event *event = input->events; event < input->events + input->event_count; event++) {
        if (event->type != FBK_EVENT_KEY || event->code != code || !serves(state, event->device, player)) continue;
        press.pressed |= event->value == FBK_DOWN;
        press.released |= event->value == FBK_UP;
    }
    press.held |= press.pressed;
    press.value = press.held;
    count_press(tally, press);
    for (int button = 0; button < FBK_PAD_ALL_BUTTONS; button++)
        if (button_codes[button] == code && !state->players[player].has_own_key[button])
            count_control(tally, state, player, button);
}

static void count_binding(struct tally *tally, const fbk_input *input, int player, const struct fbk_binding *binding)
{
    if (!binding->is_key)
        count_control(tally, &input->state, player, binding->code);
    else if (fbk_is_typing_key(binding->code) || (binding->code >= BTN_MOUSE && binding->code <= BTN_TASK))
        count_switch(tally, &input->state, binding->code, input->state.held[binding->code]);
    else
        count_pad_code(tally, input, player, binding->code);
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
        for (int each = 0; each < FBK_PLAYERS; each++)
            if (each == whose || whose == FBK_ANY_PLAYER) count_binding(&tally, input, each, binding);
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
