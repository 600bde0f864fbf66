/* Reading this frame's state. */
#include "core/memory.h"
#include "input/input.h"

static bool is_key(int key)
{
    return key >= 0 && key < KEY_CNT;
}

const fbk_event *fbk_event_get(const fbk_input *input, int index)
{
    return input && index >= 0 && index < input->event_count ? &input->events[index] : NULL;
}

const fbk_device *fbk_device_get(const fbk_input *input, int device)
{
    return input && device > 0 && device < FBK_DEVICES && input->state.present >> device & 1
               ? &input->state.devices[device]
               : NULL;
}

bool fbk_device_key(const fbk_input *input, int device, int key)
{
    return fbk_device_get(input, device) && is_key(key) && input->state.holders[key] >> device & 1;
}

float fbk_device_axis(const fbk_input *input, int device, int axis)
{
    if (!fbk_device_get(input, device) || axis < 0 || axis >= ABS_MISC) return 0;
    return (float)input->state.raw_axes[device][axis] / FBK_AXIS_FULL;
}

fbk_point fbk_device_motion(const fbk_input *input, int device)
{
    return input && device >= 0 && device < FBK_DEVICES ? input->state.motion[device] : (fbk_point){ 0 };
}

fbk_press fbk_key_get(const fbk_input *input, int key)
{
    if (!input) return (fbk_press){ 0 };
    const struct fbk_input_state *state = &input->state;
    if (!is_key(key)) return (fbk_press){ 0 };
    return (fbk_press){ state->held[key], state->pressed[key], state->released[key], state->held[key] };
}

int fbk_key_typed(const fbk_input *input, int key)
{
    return input && is_key(key) ? input->state.typed[key] : 0;
}

unsigned fbk_key_modifiers(const fbk_input *input)
{
    if (!input) return 0;
    const bool *held = input->state.held;
    return input->state.locks | (held[KEY_LEFTSHIFT] || held[KEY_RIGHTSHIFT] ? FBK_MOD_SHIFT : 0u) |
           (held[KEY_LEFTCTRL] || held[KEY_RIGHTCTRL] ? FBK_MOD_CTRL : 0u) | (held[KEY_LEFTALT] ? FBK_MOD_ALT : 0u) |
           (held[KEY_RIGHTALT] ? FBK_MOD_ALTGR : 0u) | (held[KEY_LEFTMETA] || held[KEY_RIGHTMETA] ? FBK_MOD_META : 0u);
}

const char *fbk_key_text(const fbk_input *input)
{
    return input->state.text;
}

const fbk_pointer *fbk_pointer_get(const fbk_input *input)
{
    return &input->state.pointer;
}

const fbk_touch *fbk_touch_get(const fbk_input *input, int index)
{
    return input && index >= 0 && index < input->state.finger_count ? &input->state.fingers[index].touch : NULL;
}

const fbk_pad *fbk_pad_get(const fbk_input *input, int player)
{
    static const fbk_pad missing;
    if (!input) return &missing;
    ((fbk_input *)(uintptr_t)input)->reads_pads = true; /* NOLINT(performance-no-int-to-ptr): const only to callers */
    if (player == FBK_ANY_PLAYER) return &input->state.pads[FBK_PLAYERS];
    return player >= 0 && player < FBK_PLAYERS ? &input->state.pads[player] : &missing;
}

void fbk_pad_set_dead_zone(fbk_input *input, int player, float radius)
{
    if (!input) return;
    for (int i = 0; i < FBK_PLAYERS; i++)
        if (player == i || player == FBK_ANY_PLAYER)
            input->state.players[i].dead_zone = radius > 0 ? FBK_MIN(radius, 0.9f) : 0;
}
