/* The list of which controls do which actions. */
#include "input/frame/bindings.h"

#include "core/error.h"

bool fbk_control_exists(fbk_control control)
{
    if (control.player < FBK_ANY_PLAYER || control.player >= FBK_PLAYERS) return false;
    if (control.type == FBK_CONTROL_KEY) return control.code > 0 && control.code < KEY_CNT;
    if (control.type == FBK_CONTROL_BUTTON) return (unsigned)control.code < FBK_PAD_ALL_BUTTONS;
    return control.type == FBK_CONTROL_AXIS && (unsigned)control.code < FBK_PAD_AXES && control.sign;
}

/* A Ctrl key that an action is bound to is a button, and makes no shortcuts. */
static void note_bindings(fbk_input *input)
{
    unsigned ctrl_keys = 0;
    for (size_t i = 0; i < input->state.binding_count; i++) {
        const fbk_control control = input->state.bindings[i].control;
        if (control.type == FBK_CONTROL_KEY) ctrl_keys |= fbk_ctrl_bit(control.code);
        input->reads_pads |= control.type == FBK_CONTROL_BUTTON || control.type == FBK_CONTROL_AXIS;
    }
    fbk_input_lock(input);
    input->collector.bound_ctrl_keys = ctrl_keys;
    fbk_input_unlock(input);
}

static int make_room(struct fbk_input_state *state, size_t more)
{
    struct fbk_binding *bindings =
        fbk_grow(state->bindings, &state->binding_capacity, state->binding_count + more, sizeof *bindings);
    if (!bindings) return fbk_failure();
    state->bindings = bindings;
    return 0;
}

static void append_once(struct fbk_input_state *state, const char *action, fbk_control control)
{
    for (size_t i = 0; i < state->binding_count; i++) {
        const struct fbk_binding *old = &state->bindings[i];
        if (old->control.player == control.player && fbk_same_control(old->control, control) &&
            fbk_binding_is_for(old, action))
            return;
    }
    control.sign = control.type != FBK_CONTROL_AXIS ? 0 : control.sign > 0 ? 1 : -1;
    struct fbk_binding *binding = &state->bindings[state->binding_count++];
    *binding = (struct fbk_binding){ .control = control };
    memcpy(binding->action, action, strlen(action));
}

/* It needs room for two. The empty binding outlasts the others, so that a save can say that an action has none. */
static void append(struct fbk_input_state *state, const char *action, fbk_control control)
{
    append_once(state, action, (fbk_control){ 0 });
    append_once(state, action, control);
}

/* A NULL action, or a NULL `only`, matches all. */
static void drop(struct fbk_input_state *state, int player, const char *action, const fbk_control *only)
{
    size_t kept = 0;
    for (size_t i = 0; i < state->binding_count; i++) {
        const struct fbk_binding *binding = &state->bindings[i];
        const bool matches = binding->control.type && (player == FBK_ANY_PLAYER || binding->control.player == player) &&
                             (!action || fbk_binding_is_for(binding, action)) &&
                             (!only || fbk_same_control(binding->control, *only));
        if (!matches) state->bindings[kept++] = *binding;
    }
    state->binding_count = kept;
}

static int check(const fbk_input *input, const char *action, fbk_control control)
{
    if (!input) return FBK_FAIL_GIVEN_NULL();
    if (!action || strlen(action) >= FBK_ACTION_NAME_SIZE)
        return FBK_FAIL(EINVAL, "an action needs a name of up to %d bytes", FBK_ACTION_NAME_SIZE - 1);
    if (control.player < FBK_ANY_PLAYER || control.player >= FBK_PLAYERS)
        return FBK_FAIL(EINVAL, "'%s' has no player %d: use 0 to %d, or FBK_ANY_PLAYER", action, control.player,
                        FBK_PLAYERS - 1);
    return fbk_control_exists(control) ? 0 : FBK_FAIL(EINVAL, "there is no such key, button or axis for '%s'", action);
}

int fbk_action_add(fbk_input *input, const char *action, fbk_control control)
{
    if (check(input, action, control) < 0 || make_room(&input->state, 2) < 0) return fbk_failure();
    append(&input->state, action, control);
    note_bindings(input);
    return 0;
}

int fbk_action_remove(fbk_input *input, const char *action, fbk_control control)
{
    if (check(input, action, control) < 0 || make_room(&input->state, FBK_PLAYERS) < 0) return fbk_failure();
    struct fbk_input_state *state = &input->state;
    /* A binding that all players share becomes one for each, so that the others keep it. */
    for (size_t i = 0; i < state->binding_count; i++) {
        fbk_control *shared = &state->bindings[i].control;
        if (shared->player != FBK_ANY_PLAYER || !fbk_same_control(*shared, control) ||
            !fbk_binding_is_for(&state->bindings[i], action))
            continue;
        shared->player = control.player;
        for (fbk_control own = { 0, control.type, control.code, control.sign }; own.player < FBK_PLAYERS; own.player++)
            append_once(state, action, own);
    }
    drop(state, control.player, action, &control);
    note_bindings(input);
    return 0;
}

void fbk_action_unbind(fbk_input *input, int player, const char *action)
{
    if (!input) return;
    drop(&input->state, player, action, NULL);
    note_bindings(input);
}

int fbk_bindings_replace(fbk_input *input, const struct fbk_binding *list, size_t count)
{
    if (make_room(&input->state, 2 * count + 1) < 0) return fbk_failure();
    for (size_t i = 0; i < count; i++) drop(&input->state, FBK_ANY_PLAYER, list[i].action, NULL);
    for (size_t i = 0; i < count; i++) append(&input->state, list[i].action, list[i].control);
    note_bindings(input);
    return 0;
}

fbk_control fbk_action_control(const fbk_input *input, int player, const char *action, int index)
{
    for (size_t i = 0; input && action && index >= 0 && i < input->state.binding_count; i++) {
        const struct fbk_binding *binding = &input->state.bindings[i];
        if (binding->control.type && fbk_players_meet(binding->control.player, player) &&
            fbk_binding_is_for(binding, action) && index-- == 0)
            return binding->control;
    }
    return (fbk_control){ 0 };
}

int fbk_action_bind_key(fbk_input *input, int player, const char *action, int key)
{
    return fbk_action_add(input, action, (fbk_control){ player, FBK_CONTROL_KEY, key, 0 });
}

int fbk_action_bind_button(fbk_input *input, int player, const char *action, fbk_button button)
{
    return fbk_action_add(input, action, (fbk_control){ player, FBK_CONTROL_BUTTON, (int)button, 0 });
}

int fbk_action_bind_axis(fbk_input *input, int player, const char *action, fbk_axis axis, int sign)
{
    return fbk_action_add(input, action, (fbk_control){ player, FBK_CONTROL_AXIS, (int)axis, sign });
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
