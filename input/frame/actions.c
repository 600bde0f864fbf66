/* What actions, and controls of any kind, did in this frame. */
#include "input/frame/bindings.h"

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

static bool is_shared_key(int code)
{
    return fbk_is_typing_key(code) || (code >= BTN_MOUSE && code <= BTN_TASK);
}

/* A pad's button comes with a key event too, and is named as the button. A finger is no control. */
fbk_control fbk_control_pressed(const fbk_input *input)
{
    if (!input) return (fbk_control){ 0 };
    const struct fbk_input_state *state = &input->state;
    for (int player = 0; player < FBK_PLAYERS; player++) {
        const bool *pressed = &state->pressed[fbk_control_switch(player, 0)];
        const bool *first = memchr(pressed, true, FBK_CONTROLS);
        if (!first) continue;
        const int control = (int)(first - pressed), direction = control - FBK_PAD_ALL_BUTTONS;
        return direction < 0 ? (fbk_control){ player, FBK_CONTROL_BUTTON, control, 0 }
                             : (fbk_control){ player, FBK_CONTROL_AXIS, direction / 2, direction % 2 ? 1 : -1 };
    }
    for (const fbk_event *event = input->events; event < input->events + input->event_count; event++) {
        const bool is_finger = event->code == BTN_LEFT && state->finger_count;
        if (event->type != FBK_EVENT_KEY || event->value != FBK_DOWN || is_finger) continue;
        const int player =
            event->device && !is_shared_key(event->code) ? state->devices[event->device].player : FBK_ANY_PLAYER;
        return (fbk_control){ player, FBK_CONTROL_KEY, event->code, 0 };
    }
    return (fbk_control){ 0 };
}

struct tally {
    fbk_press press;
    bool held_before, held_after;
    uint32_t held_ticks; /* of the control that has been held longest */
};

static void count_press(struct tally *tally, fbk_press press, uint32_t held_ticks)
{
    if (press.held) tally->held_ticks = FBK_MAX(tally->held_ticks, held_ticks);
    tally->press.held |= press.held;
    tally->press.pressed |= press.pressed;
    tally->press.released |= press.released;
    tally->press.value = FBK_MAX(tally->press.value, press.value);
    tally->held_before |= press.held && !press.pressed;
    tally->held_after |= press.held && !press.released;
}

static void count_switch(struct tally *tally, const struct fbk_input_state *state, int index, float value)
{
    count_press(tally, (fbk_press){ state->held[index], state->pressed[index], state->released[index], value },
                state->frame - state->pressed_in[index]);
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
    count_press(tally, press, state->frame - state->pressed_in[code]);
    for (int button = 0; button < FBK_PAD_ALL_BUTTONS; button++)
        if (button_codes[button] == code && !state->players[player].has_own_key[button])
            count_control(tally, state, player, button);
}

static void count_binding(struct tally *tally, const fbk_input *input, int player, fbk_control control)
{
    if (control.type == FBK_CONTROL_BUTTON)
        count_control(tally, &input->state, player, control.code);
    else if (control.type == FBK_CONTROL_AXIS)
        count_control(tally, &input->state, player, fbk_direction_control(control.code, control.sign));
    else if (is_shared_key(control.code))
        count_switch(tally, &input->state, control.code, input->state.held[control.code]);
    else
        count_pad_code(tally, input, player, control.code);
}

static struct tally count_action(const fbk_input *input, int player, const char *action,
                                 bool (*is_left_out)(fbk_control))
{
    struct tally tally = { 0 };
    if (!input || !action || player < FBK_ANY_PLAYER || player >= FBK_PLAYERS) return tally;
    for (size_t i = 0; i < input->state.binding_count; i++) {
        const struct fbk_binding *binding = &input->state.bindings[i];
        const fbk_control control = binding->control;
        if (!control.type || !fbk_binding_is_for(binding, action) || (is_left_out && is_left_out(control))) continue;
        for (int each = 0; each < FBK_PLAYERS; each++)
            if (fbk_players_meet(each, player) && fbk_players_meet(each, control.player))
                count_binding(&tally, input, each, control);
    }
    /* One player's second way of doing what they already do is no new press. Another player's is. */
    if (player != FBK_ANY_PLAYER) {
        tally.press.pressed &= !tally.held_before;
        tally.press.released &= !tally.held_after;
    }
    return tally;
}

fbk_press fbk_action_get(const fbk_input *input, int player, const char *action)
{
    return count_action(input, player, action, NULL).press;
}

fbk_press fbk_action_get_without(const fbk_input *input, const char *action, bool (*is_left_out)(fbk_control))
{
    return count_action(input, FBK_ANY_PLAYER, action, is_left_out).press;
}

bool fbk_action_repeated(const fbk_input *input, int player, const char *action)
{
    const struct tally tally = count_action(input, player, action, NULL);
    return tally.press.pressed || (input && fbk_repeats_after(tally.held_ticks, input->state.fps));
}

float fbk_action_axis(const fbk_input *input, int player, const char *negative, const char *positive)
{
    return fbk_action_get(input, player, positive).value - fbk_action_get(input, player, negative).value;
}
