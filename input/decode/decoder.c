#include "input/decode/decoder.h"

#include "core/memory.h"

enum { MOST_STEPS = 1 << 20 };

void fbk_event_decoder_init(struct fbk_event_decoder *decoder, const struct libevdev *device, unsigned roles,
                            const struct fbk_mapping *mapping)
{
    *decoder = (struct fbk_event_decoder){
        .roles = roles, .muted = true, .source.player = -1, .calibration = FBK_UNCALIBRATED
    };
    for (int code = 0; code < ABS_CNT; code++)
        if (fbk_has_axis(device, code)) decoder->axes[code] = *libevdev_get_abs_info(device, (unsigned)code);
    if (roles & FBK_ROLE_PAD) fbk_event_decoder_init_pad(decoder, mapping);
    if (roles & FBK_ROLES_ABSOLUTE) fbk_event_decoder_init_touch(decoder, device);
}

static void add_steps(int *total, int64_t steps)
{
    *total = (int)FBK_CLAMP(*total + steps, -MOST_STEPS, MOST_STEPS);
}

static void emit_key(struct fbk_event_decoder *decoder, int code, int change)
{
    fbk_event event = decoder->source;
    event.code = code;
    event.value = change;
    fbk_collector_key(decoder->collector, event);
}

static void emit_panel_button(struct fbk_event_decoder *decoder, int key, bool down)
{
    fbk_event event = decoder->source;
    int pad;
    if (!fbk_panel_control(decoder->panel.count, key, &pad, &event.code) || decoder->panel.players[pad] < 0) return;
    event.type = FBK_EVENT_BUTTON;
    event.player = decoder->panel.players[pad];
    event.value = down;
    fbk_collector_button(decoder->collector, &event);
}

static void feed_key(struct fbk_event_decoder *decoder, int code, int value)
{
    if (code >= KEY_CNT || decoder->muted || value < FBK_UP || value > FBK_AGAIN) return;
    if (value != FBK_AGAIN) decoder->keys[code] = value;
    const bool is_tool = code >= BTN_DIGI && code <= BTN_TOOL_QUADTAP;
    if (code >= BTN_MOUSE && code <= BTN_TASK)
        decoder->clicks |= (uint8_t)(1 << (code - BTN_MOUSE));
    else if (is_tool && decoder->roles & FBK_ROLE_TABLET && (code == BTN_TOUCH || code == BTN_STYLUS))
        feed_key(decoder, code == BTN_TOUCH ? BTN_LEFT : BTN_RIGHT, value);
    else if (!is_tool && (decoder->emits_keys || !fbk_is_typing_key(code)))
        emit_key(decoder, code, value);
    if (value != FBK_AGAIN && decoder->emits_keys) emit_panel_button(decoder, code, value);
}

static void feed_motion(struct fbk_event_decoder *decoder, int code, int value)
{
    if (decoder->muted) return;
    /* The high-resolution wheel codes repeat these two. */
    if (decoder->roles & FBK_ROLE_DIAL)
        add_steps(&decoder->dial, value);
    else if (code == REL_X || code == REL_Y)
        add_steps(code == REL_X ? &decoder->motion_x : &decoder->motion_y, value);
    else if (code == REL_WHEEL || code == REL_HWHEEL)
        add_steps(code == REL_WHEEL ? &decoder->wheel_y : &decoder->wheel_x, value);
}

/* An absolute encoder that rolls over has gone the short way round. */
static int64_t dial_steps(const struct input_absinfo *axis, int value)
{
    const int64_t turn = (int64_t)axis->maximum - axis->minimum, steps = (int64_t)value - axis->value;
    return steps > turn / 2 ? steps - turn : steps < -turn / 2 ? steps + turn : steps;
}

static void feed_axis(struct fbk_event_decoder *decoder, int code, int value)
{
    if (code >= ABS_CNT) return;
    if (decoder->roles == FBK_ROLE_DIAL && !decoder->muted)
        add_steps(&decoder->dial, dial_steps(&decoder->axes[code], value));
    if (decoder->roles & FBK_ROLES_ABSOLUTE) fbk_event_decoder_feed_contact(decoder, code, value);
    decoder->axes[code].value = value;
    decoder->moved_axes |= UINT64_C(1) << code;
}

void fbk_event_decoder_feed(struct fbk_event_decoder *decoder, const struct input_event *event)
{
    decoder->source.time = fbk_event_time(event);
    switch (event->type) {
    case EV_KEY: feed_key(decoder, event->code, event->value); break;
    case EV_REL: feed_motion(decoder, event->code, event->value); break;
    case EV_ABS: feed_axis(decoder, event->code, event->value); break;
    case EV_SYN:
        if (event->code == SYN_REPORT && !decoder->muted) fbk_event_decoder_emit(decoder);
        break;
    default: break;
    }
}

static void emit_steps(struct fbk_event_decoder *decoder)
{
    fbk_event event = decoder->source;
    if (decoder->wheel_x || decoder->wheel_y) {
        event.type = FBK_EVENT_WHEEL;
        event.dx = decoder->wheel_x;
        event.dy = decoder->wheel_y;
        if (fbk_collector_push(decoder->collector, &event)) decoder->wheel_x = decoder->wheel_y = 0;
    } else {
        event.type = FBK_EVENT_DIAL;
        event.value = decoder->dial;
        if (event.player < 0 || fbk_collector_push(decoder->collector, &event)) decoder->dial = 0;
    }
    decoder->has_backlog |= decoder->wheel_x || decoder->wheel_y || decoder->dial;
}

static void emit_counts(struct fbk_event_decoder *decoder)
{
    fbk_event event = decoder->source;
    add_steps(&decoder->counts_x, decoder->motion_x);
    add_steps(&decoder->counts_y, decoder->motion_y);
    event.type = FBK_EVENT_MOTION;
    event.dx = decoder->counts_x;
    event.dy = decoder->counts_y;
    if (!(event.dx || event.dy) || fbk_collector_push(decoder->collector, &event))
        decoder->counts_x = decoder->counts_y = 0;
    else
        decoder->has_backlog = true;
}

void fbk_event_decoder_emit(struct fbk_event_decoder *decoder)
{
    decoder->has_backlog = false;
    if (decoder->roles & FBK_ROLE_MOUSE && (decoder->motion_x || decoder->motion_y))
        fbk_collector_move(decoder->collector, &decoder->source, (float)decoder->motion_x, (float)decoder->motion_y);
    if (decoder->roles & FBK_ROLE_MOUSE) emit_counts(decoder);
    decoder->motion_x = decoder->motion_y = 0;
    if (decoder->roles & FBK_ROLES_ABSOLUTE) fbk_event_decoder_emit_touch(decoder);
    if (decoder->roles & FBK_ROLE_PAD) fbk_event_decoder_emit_pad(decoder);
    if (decoder->wheel_x || decoder->wheel_y || decoder->dial) emit_steps(decoder);

    /* On a touch screen, the left button is the finger's. */
    if (decoder->roles & FBK_ROLE_TOUCHSCREEN) decoder->clicks &= (uint8_t)~1u;
    for (; decoder->clicks; decoder->clicks &= (uint8_t)(decoder->clicks - 1)) {
        const int code = BTN_MOUSE + __builtin_ctz(decoder->clicks);
        emit_key(decoder, code, decoder->keys[code]);
    }
}

void fbk_event_decoder_mute(struct fbk_event_decoder *decoder, bool muted, int64_t time)
{
    if (decoder->muted == muted) return;
    decoder->muted = muted;
    decoder->source.time = time;
    decoder->moved_axes = UINT64_MAX;
    decoder->wheel_x = decoder->wheel_y = decoder->dial = decoder->fingers = 0;
    decoder->counts_x = decoder->counts_y = 0;
    for (int key = 0; key < NR_KEYS; key++)
        if (decoder->keys[key]) emit_panel_button(decoder, key, false);
    memset(decoder->keys, 0, sizeof decoder->keys);
    for (int i = 0; i < FBK_CONTACTS; i++) decoder->contacts[i].down = false;
    if (muted || decoder->roles & FBK_ROLE_PAD) fbk_event_decoder_emit(decoder);
    if (muted) fbk_collector_release_keys(decoder->collector, decoder->source.device, time);
}
