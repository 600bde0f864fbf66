/* Devices that say where they are touched: screens, tablets and touchpads. */
#include "core/memory.h"
#include "input/decode/decoder.h"

/* Two fingers that go down the whole of a touchpad turn the wheel this far. */
enum { NOTCHES_IN_TOUCHPAD = 20, MOST_NOTCHES = 1000 };

void fbk_event_decoder_init_touch(struct fbk_event_decoder *decoder, const struct libevdev *device)
{
    /* Without slots, and on touchpads, the kernel's single-touch axes do. */
    const int slots = libevdev_get_num_slots(device);
    decoder->has_slots = slots > 0 && decoder->roles & FBK_ROLE_TOUCHSCREEN && fbk_has_axis(device, ABS_MT_POSITION_X);
    decoder->has_touch_key = fbk_has_key(device, BTN_TOUCH) || fbk_has_key(device, BTN_LEFT);
    decoder->pointer_contact = -1;
    decoder->x_axis = decoder->has_slots ? ABS_MT_POSITION_X : ABS_X;
    /* Some controllers, eGalax's for one, describe a mouse first, which pushes the panel onto the next two axes. */
    const bool is_pushed = fbk_has_axis(device, ABS_Z) && fbk_has_axis(device, ABS_RX) && !fbk_has_axis(device, ABS_RY);
    if (is_pushed && !decoder->has_slots && decoder->roles & FBK_ROLE_TOUCHSCREEN) decoder->x_axis = ABS_Z;
    decoder->y_axis = decoder->x_axis + 1;
    decoder->contacts[0].x = decoder->axes[decoder->x_axis].value;
    decoder->contacts[0].y = decoder->axes[decoder->y_axis].value;
    if (!decoder->has_slots) return;
    decoder->slot = libevdev_get_current_slot(device);
    for (int i = 0; i < FBK_MIN(slots, FBK_CONTACTS); i++) {
        decoder->contacts[i].x = libevdev_get_slot_value(device, (unsigned)i, ABS_MT_POSITION_X);
        decoder->contacts[i].y = libevdev_get_slot_value(device, (unsigned)i, ABS_MT_POSITION_Y);
    }
}

void fbk_event_decoder_feed_contact(struct fbk_event_decoder *decoder, int code, int value)
{
    if (decoder->has_slots && code == ABS_MT_SLOT) decoder->slot = value;
    if (decoder->slot < 0 || decoder->slot >= FBK_CONTACTS) return;
    struct fbk_touch_slot *contact = &decoder->contacts[decoder->slot];
    if (code == decoder->x_axis) contact->x = value;
    if (code == decoder->y_axis) contact->y = value;
    if (decoder->has_slots && code == ABS_MT_TRACKING_ID) {
        contact->replaced = contact->sent_down;
        contact->down = value >= 0 && !decoder->muted;
    }
}

static float fraction(const struct input_absinfo *axis, int value)
{
    const float steps = (float)axis->maximum - (float)axis->minimum + 1;
    return steps > 1 ? ((float)value - (float)axis->minimum + 0.5f) / steps : 0.5f;
}

static fbk_point in_picture(const struct fbk_event_decoder *decoder, struct fbk_touch_slot *contact)
{
    const float *m = decoder->calibration.m;
    const float x = contact->place[0] = fraction(&decoder->axes[decoder->x_axis], contact->x);
    const float y = contact->place[1] = fraction(&decoder->axes[decoder->y_axis], contact->y);
    return fbk_view_to_picture(&decoder->collector->view, m[0] * x + m[1] * y + m[2], m[3] * x + m[4] * y + m[5]);
}

static bool emit_contact(struct fbk_event_decoder *decoder, int index, fbk_change change, fbk_point at)
{
    fbk_event event = decoder->source;
    event.code = index;
    event.value = (int)change;
    event.x = at.x;
    event.y = at.y;
    const bool is_pointer = change == FBK_DOWN ? decoder->pointer_contact < 0 : decoder->pointer_contact == index;
    if (!fbk_collector_touch(decoder->collector, event, is_pointer)) {
        decoder->has_backlog = true;
        return false;
    }
    if (is_pointer) decoder->pointer_contact = change == FBK_UP ? -1 : index;
    decoder->contacts[index].sent_down = change != FBK_UP;
    decoder->contacts[index].sent = at;
    return true;
}

static void emit_screen(struct fbk_event_decoder *decoder)
{
    if (!decoder->has_slots)
        decoder->contacts[0].down = decoder->has_touch_key ? decoder->keys[BTN_TOUCH] || decoder->keys[BTN_LEFT]
                                                           : !decoder->muted && decoder->axes[ABS_PRESSURE].value > 0;
    for (int i = 0; i < FBK_CONTACTS; i++) {
        struct fbk_touch_slot *contact = &decoder->contacts[i];
        /* A resistive panel's position is noise as the finger lifts, so it lifts where it last was. */
        if (contact->sent_down && (!contact->down || contact->replaced))
            emit_contact(decoder, i, FBK_UP, contact->sent);
        contact->replaced = false;
        if (!contact->down) continue;
        const fbk_point at = in_picture(decoder, contact);
        if (!contact->sent_down)
            emit_contact(decoder, i, FBK_DOWN, at);
        else if (at.x != contact->sent.x || at.y != contact->sent.y)
            emit_contact(decoder, i, FBK_AGAIN, at);
    }
}

/* One finger moves the pointer, the pad's width for the picture's. Two turn the wheel. */
static void emit_touchpad(struct fbk_event_decoder *decoder)
{
    struct fbk_touch_slot *contact = &decoder->contacts[0];
    const bool *keys = decoder->keys;
    const int fingers = !keys[BTN_TOUCH] ? 0 : keys[BTN_TOOL_DOUBLETAP] ? 2 : keys[BTN_TOOL_TRIPLETAP] ? 3 : 1;
    const struct input_absinfo *x_axis = &decoder->axes[ABS_X], *y_axis = &decoder->axes[ABS_Y];
    const fbk_input_view *view = &decoder->collector->view;
    if (fingers == 1 && decoder->fingers == 1) {
        const float gain = (float)FBK_MAX(view->area.w, view->area.h);
        fbk_collector_move(decoder->collector, &decoder->source,
                           gain * (fraction(x_axis, contact->x) - fraction(x_axis, contact->sent.x)),
                           gain * (fraction(x_axis, contact->y) - fraction(x_axis, contact->sent.y)));
    } else if (fingers == 2 && decoder->fingers == 2) {
        decoder->scroll += NOTCHES_IN_TOUCHPAD * (fraction(y_axis, contact->sent.y) - fraction(y_axis, contact->y));
        decoder->scroll = FBK_CLAMP(decoder->scroll, -MOST_NOTCHES, MOST_NOTCHES);
        const int notches = (int)decoder->scroll;
        decoder->wheel_y = FBK_CLAMP(decoder->wheel_y + notches, -MOST_NOTCHES, MOST_NOTCHES);
        decoder->scroll -= (float)notches;
    }
    decoder->fingers = fingers;
    contact->sent = (fbk_point){ contact->x, contact->y };
}

void fbk_event_decoder_emit_touch(struct fbk_event_decoder *decoder)
{
    if (decoder->roles & FBK_ROLE_TOUCHSCREEN)
        emit_screen(decoder);
    else if (decoder->roles & FBK_ROLE_TOUCHPAD)
        emit_touchpad(decoder);
    else if (!decoder->muted && decoder->moved_axes & (1 << ABS_X | 1 << ABS_Y))
        fbk_collector_point(decoder->collector, &decoder->source, in_picture(decoder, &decoder->contacts[0]));
    decoder->moved_axes = 0;
}
