#include "input/frame/state.h"

#include "core/memory.h"
#include "core/text/utf8.h"
#include "input/decode/keymap.h"

#include <fbkit/math.h>

#define DEFAULT_DEAD_ZONE 0.2f
#define TRIGGER_DEAD_ZONE 0.03f
enum { FULL = FBK_AXIS_FULL, LARGEST_SUM = 1 << 28 };

void fbk_state_init(struct fbk_input_state *state)
{
    state->fps = 60;
    for (int player = 0; player < FBK_PLAYERS; player++) state->players[player].dead_zone = DEFAULT_DEAD_ZONE;
}

void fbk_state_begin(struct fbk_input_state *state)
{
    if (memchr(state->released, true, sizeof state->released))
        for (int i = 0; i < FBK_SWITCHES; i++) state->held[i] = state->holders[i] != 0;
    memset(state->pressed, 0, sizeof state->pressed);
    memset(state->released, 0, sizeof state->released);
    memset(state->typed, 0, sizeof state->typed);
    memset(state->motion, 0, sizeof state->motion);
    state->text[state->text_length = 0] = 0;
    state->pointer.dx = state->pointer.dy = state->pointer.wheel = state->pointer.wheel_x = 0;
    for (int player = 0; player < FBK_PLAYERS; player++) state->pads[player].dial = 0;

    int kept = 0;
    for (int i = 0; i < state->finger_count; i++) {
        state->fingers[i].touch.pressed = false;
        if (!state->fingers[i].touch.released) state->fingers[kept++] = state->fingers[i];
    }
    state->finger_count = kept;
}

static bool set_switch(struct fbk_input_state *state, int index, int device, int change)
{
    const uint64_t bit = UINT64_C(1) << device, before = state->holders[index];
    if (change < FBK_UP || change > FBK_AGAIN || !!(before & bit) == (change == FBK_DOWN)) return false;
    state->holders[index] = change == FBK_UP ? before & ~bit : before | bit;
    if (!before) state->pressed_in[index] = state->frame;
    state->pressed[index] |= !before;
    state->released[index] |= !state->holders[index];
    state->held[index] = state->holders[index] || state->pressed[index];
    return true;
}

static bool apply_key(struct fbk_input_state *state, const fbk_event *event)
{
    if (event->code == 0 || event->code >= KEY_CNT || !set_switch(state, event->code, event->device, event->value))
        return false;
    if (event->value == FBK_DOWN) state->last_key_press = *event;
    if (event->value != FBK_UP && state->typed[event->code] < UINT8_MAX) state->typed[event->code]++;
    return true;
}

static bool apply_text(struct fbk_input_state *state, const fbk_event *event)
{
    const uint32_t character = (uint32_t)event->value;
    /* A key whose press was swallowed types nothing as it repeats. */
    if (!fbk_is_printable(character) || event->code >= KEY_CNT || (event->code && !state->holders[event->code]))
        return false;
    char bytes[FBK_UTF8_MAX_BYTES];
    const size_t size = (size_t)fbk_utf8_encode(character, bytes);
    if (state->text_length + size >= sizeof state->text) return true; /* the events still have it */
    *(char *)mempcpy(state->text + state->text_length, bytes, size) = 0;
    state->text_length += size;
    return true;
}

static void add(int *sum, int amount)
{
    *sum = (int)FBK_CLAMP((int64_t)*sum + amount, -LARGEST_SUM, LARGEST_SUM);
}

static bool add_finger(struct fbk_input_state *state, const fbk_event *event)
{
    if (state->finger_count == FBK_TOUCHES) return false;
    unsigned taken = 0;
    for (int i = 0; i < state->finger_count; i++) taken |= 1u << state->fingers[i].touch.id;
    const fbk_touch touch = { .id = __builtin_ctz(~taken), .x = event->x, .y = event->y, .pressed = true };
    state->fingers[state->finger_count++] = (struct fbk_finger){ touch, event->device, event->code };
    return true;
}

static bool apply_touch(struct fbk_input_state *state, const fbk_event *event)
{
    for (int i = 0; i < state->finger_count; i++) {
        struct fbk_finger *finger = &state->fingers[i];
        if (finger->device != event->device || finger->contact != event->code || finger->touch.released) continue;
        finger->touch.x = event->x;
        finger->touch.y = event->y;
        finger->touch.released = event->value == FBK_UP;
        return true;
    }
    return event->value == FBK_DOWN && add_finger(state, event);
}

static bool apply_axis(struct fbk_input_state *state, const fbk_event *event)
{
    if (event->code >= FBK_PAD_AXES || event->value < -FULL || event->value > FULL) return false;
    state->players[event->player].axes[event->code] = event->value;
    for (int sign = -1; sign <= 1; sign += 2) {
        const int index = fbk_control_switch(event->player, fbk_direction_control(event->code, sign));
        set_switch(state, index, 0, event->value * sign > (state->holders[index] ? FULL * 2 / 5 : FULL / 2));
    }
    return true;
}

static bool apply_to_pad(struct fbk_input_state *state, const fbk_event *event)
{
    if (event->player < 0) return false;
    state->players[event->player].injected |= event->device == 0;
    if (event->type == FBK_EVENT_AXIS) return apply_axis(state, event);
    if (event->type == FBK_EVENT_DIAL) {
        add(&state->pads[event->player].dial, event->value);
        return true;
    }
    if (event->code >= FBK_PAD_ALL_BUTTONS) return false;
    const fbk_event *key = &state->last_key_press;
    if (event->value == FBK_DOWN)
        state->players[event->player].has_own_key[event->code] =
            event->device && key->device == event->device && key->time == event->time;
    return set_switch(state, fbk_control_switch(event->player, event->code), event->device, event->value);
}

bool fbk_state_apply(struct fbk_input_state *state, const fbk_event *event)
{
    if (event->device < 0 || event->device >= FBK_DEVICES || event->player < -1 || event->player >= FBK_PLAYERS ||
        event->code < 0)
        return false;
    fbk_pointer *pointer = &state->pointer;
    switch (event->type) {
    case FBK_EVENT_KEY: return apply_key(state, event);
    case FBK_EVENT_TEXT: return apply_text(state, event);
    case FBK_EVENT_TOUCH: return apply_touch(state, event);
    case FBK_EVENT_BUTTON:
    case FBK_EVENT_AXIS:
    case FBK_EVENT_DIAL: return apply_to_pad(state, event);
    case FBK_EVENT_LOCKS: state->locks = (unsigned)event->value & FBK_MOD_LOCKS; return true;
    case FBK_EVENT_POINTER:
        pointer->x = event->x;
        pointer->y = event->y;
        pointer->visible = !(state->devices[event->device].roles & FBK_ROLE_TOUCHSCREEN);
        add(&pointer->dx, event->dx);
        add(&pointer->dy, event->dy);
        return true;
    case FBK_EVENT_MOTION:
        add(&state->motion[0].x, event->dx);
        add(&state->motion[0].y, event->dy);
        if (!event->device) return true;
        add(&state->motion[event->device].x, event->dx);
        add(&state->motion[event->device].y, event->dy);
        return true;
    case FBK_EVENT_WHEEL:
        add(&pointer->wheel_x, event->dx);
        add(&pointer->wheel, event->dy);
        return true;
    case FBK_EVENT_RAW:
        if (event->code < ABS_MISC) state->raw_axes[event->device][event->code] = (int16_t)event->value;
        return event->code < ABS_MISC;
    case FBK_EVENT_ADDED:
        state->present |= UINT64_C(1) << event->device;
        state->panel_players[event->device] = (uint8_t)event->dx;
        state->devices[event->device] = (fbk_device){ .roles = (unsigned)event->code,
                                                      .bus = event->value,
                                                      .vendor = event->x,
                                                      .product = event->y,
                                                      .player = event->player };
        return true;
    case FBK_EVENT_REMOVED: state->present &= ~(UINT64_C(1) << event->device); return true;
    case FBK_EVENT_QUIT: return true;
    }
    return false;
}

/* What lies past the dead zone is stretched to the whole range, and the direction is kept. */
static void shape(const int *raw, float *shaped, int count, float dead_zone)
{
    const float x = (float)raw[0] / FULL, y = count > 1 ? (float)raw[1] / FULL : 0, length = fbk_sqrt(x * x + y * y);
    const float gain = length <= dead_zone ? 0 : (FBK_MIN(length, 1) - dead_zone) / (1 - dead_zone) / length;
    shaped[0] = x * gain;
    if (count > 1) shaped[1] = y * gain;
}

static void merge_pad(fbk_pad *all, const fbk_pad *pad)
{
    if (!all->connected) all->device = pad->device;
    all->connected |= pad->connected;
    add(&all->dial, pad->dial);
    for (int i = 0; i < FBK_PAD_ALL_BUTTONS; i++) {
        all->held[i] |= pad->held[i];
        all->pressed[i] |= pad->pressed[i];
        all->released[i] |= pad->released[i];
    }
    for (int i = 0; i < FBK_PAD_AXES; i++)
        if (pad->axis[i] * pad->axis[i] > all->axis[i] * all->axis[i]) all->axis[i] = pad->axis[i];
}

static void end_pad(struct fbk_input_state *state, int index)
{
    const struct fbk_pad_state *player = &state->players[index];
    const int first = fbk_control_switch(index, 0);
    fbk_pad *pad = &state->pads[index];
    pad->device = 0;
    for (uint64_t left = state->present; left && !pad->device; left &= left - 1) {
        const int device = __builtin_ctzll(left);
        if (state->devices[device].player == index || state->panel_players[device] >> index & 1) pad->device = device;
    }
    pad->connected = pad->device || player->injected;
    memcpy(pad->held, state->held + first, sizeof pad->held);
    memcpy(pad->pressed, state->pressed + first, sizeof pad->pressed);
    memcpy(pad->released, state->released + first, sizeof pad->released);
    for (int axis = 0; axis < FBK_AXIS_L2; axis += 2)
        shape(player->axes + axis, pad->axis + axis, 2, player->dead_zone);
    for (int axis = FBK_AXIS_L2; axis < FBK_PAD_AXES; axis++)
        shape(player->axes + axis, pad->axis + axis, 1, TRIGGER_DEAD_ZONE);
    merge_pad(&state->pads[FBK_PLAYERS], pad);
}

void fbk_state_end(struct fbk_input_state *state)
{
    state->pointer.held = state->held[BTN_LEFT];
    state->pointer.pressed = state->pressed[BTN_LEFT];
    state->pointer.released = state->released[BTN_LEFT];
    if (state->finger_count) state->pointer.visible = false;
    state->pads[FBK_PLAYERS] = (fbk_pad){ 0 };
    for (int player = 0; player < FBK_PLAYERS; player++) end_pad(state, player);
}
