/* One device's raw events, turned into the kit's. It touches no descriptor, so recorded devices can drive it. */
#ifndef INPUT_DECODE_DECODER_H
#define INPUT_DECODE_DECODER_H

#include "input/decode/calibration.h"
#include "input/decode/classify.h"
#include "input/decode/collector.h"
#include "input/pad/mapping.h"
#include "input/pad/panel.h"

enum { FBK_CONTACTS = 16 };

struct fbk_touch_slot {
    int x, y;            /* as the device gives them */
    bool down, replaced; /* replaced: another finger took the slot, with no lift between */
    bool sent_down;
    fbk_point sent;
    float place[2]; /* where it was last down, from 0 to 1, before calibration */
};

struct fbk_event_decoder {
    struct fbk_collector *collector;
    fbk_event source; /* the device, its player, and the time of the report */
    unsigned roles;
    bool muted;       /* it tracks the axes, but emits no events */
    bool emits_keys;  /* a keyboard's keys are emitted only while it is grabbed */
    bool has_backlog; /* the queue was full, so something is still to be emitted */

    bool keys[KEY_CNT]; /* pressed while not muted */
    struct input_absinfo axes[ABS_CNT];
    uint64_t moved_axes;
    int motion_x, motion_y, counts_x, counts_y, wheel_x, wheel_y, dial;
    uint8_t clicks; /* mouse buttons that changed in this report: they are emitted after its motion */

    struct fbk_panel panel;
    struct fbk_mapping mapping;
    int sent_targets[FBK_TARGETS], sent_axes[ABS_CNT];

    struct fbk_calibration calibration;
    struct fbk_touch_slot contacts[FBK_CONTACTS];
    bool has_slots, has_touch_key;
    int slot, pointer_contact;
    int x_axis, y_axis;
    int fingers; /* on a touchpad at the last report */
    float scroll;
};

/* Starts muted, from the device's present state. The mapping is `mapping`, if it is a pad. */
void fbk_event_decoder_init(struct fbk_event_decoder *decoder, const struct libevdev *device, unsigned roles,
                            const struct fbk_mapping *mapping);

void fbk_event_decoder_feed(struct fbk_event_decoder *decoder, const struct input_event *event);

/* Emits events for whatever has changed. Each report ends with this. */
void fbk_event_decoder_emit(struct fbk_event_decoder *decoder);

/* Muting releases all that the device holds. */
void fbk_event_decoder_mute(struct fbk_event_decoder *decoder, bool muted, int64_t time);

/* An axis over its whole range, up to ±FBK_AXIS_FULL. */
int fbk_axis_scaled(const struct input_absinfo *axis);

static inline int64_t fbk_event_time(const struct input_event *event)
{
    return (int64_t)event->input_event_sec * 1000000000 + (int64_t)event->input_event_usec * 1000;
}

/* The parts of the above, in pad.c and touch.c. */

void fbk_event_decoder_init_pad(struct fbk_event_decoder *decoder, const struct fbk_mapping *mapping);
void fbk_event_decoder_emit_pad(struct fbk_event_decoder *decoder);

void fbk_event_decoder_init_touch(struct fbk_event_decoder *decoder, const struct libevdev *device);
void fbk_event_decoder_feed_contact(struct fbk_event_decoder *decoder, int code, int value);
void fbk_event_decoder_emit_touch(struct fbk_event_decoder *decoder);

#endif
