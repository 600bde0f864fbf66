#include "tools/lab/meter.h"

#include "core/clock.h"
#include "core/memory.h"

/* No finger lets go and presses again this quickly. */
#define CHATTER_TIME (20 * FBK_MILLISECOND)

/* Three keys at the corners of a rectangle in a keyboard's matrix close the fourth, in the same scan as the third. */
static void look_for_ghost(struct meter *meter, int key)
{
    meter->suspect[key] = meter->pressed_key && meter->held_before >= 2 && key < BTN_MISC;
    if (meter->suspect[key]) {
        meter->suspect[meter->pressed_key] = true;
        meter->ghosts++;
    }
    meter->pressed_key = key;
}

static enum meter_news feed_key(struct meter *meter, const struct sample *sample)
{
    const int key = sample->code;
    const bool is_tool = key >= BTN_DIGI && key <= BTN_TOOL_QUADTAP && key != BTN_TOUCH;
    if (key >= KEY_CNT || sample->value > 1 || is_tool)
        return METER_NOTHING; /* repeats are the kernel's, not the device's */
    meter->has_keys = true;
    if (meter->down[key] == (sample->value == 1)) return METER_NOTHING;
    meter->down[key] = sample->value == 1;
    meter->held += meter->down[key] ? 1 : -1;
    if (!meter->down[key]) meter->released_at[key] = sample->stamp;
    if (!meter->down[key] || sample->is_resync) return METER_NOTHING;

    look_for_ghost(meter, key);
    if (meter->released_at[key] && sample->stamp - meter->released_at[key] < CHATTER_TIME) {
        meter->chatter++;
        return METER_NOTHING;
    }
    return METER_PRESS;
}

static enum meter_news feed_hat(struct meter *meter, const struct sample *sample)
{
    enum meter_news news = METER_NOTHING;
    for (int side = 0; side < 2; side++) {
        struct sample key = *sample;
        key.code = (uint16_t)((sample->code == ABS_HAT0X ? BTN_DPAD_LEFT : BTN_DPAD_UP) + side);
        key.value = side ? sample->value > 0 : sample->value < 0;
        if (feed_key(meter, &key) == METER_PRESS) news = METER_PRESS;
    }
    return news;
}

static enum meter_news end_report(struct meter *meter, const struct sample *sample)
{
    const bool counts = (meter->has_keys || meter->has_motion) && !sample->is_resync;
    meter->most_held = FBK_MAX(meter->most_held, meter->held);
    if (counts) {
        meter->reports++;
        meter->motion_reports += meter->has_motion;
        meter->interval = meter->last_report ? sample->stamp - meter->last_report : -1;
        meter->last_report = sample->stamp;
    }
    meter->has_keys = meter->has_motion = false;
    meter->pressed_key = 0;
    meter->held_before = meter->held;
    return counts ? METER_REPORT : METER_NOTHING;
}

enum meter_news meter_feed(struct meter *meter, const struct sample *sample)
{
    if (sample->type == EV_KEY) return feed_key(meter, sample);
    if (sample->type == EV_SYN && sample->code == SYN_REPORT) return end_report(meter, sample);
    if (sample->type == EV_SYN && sample->code == SYN_DROPPED) {
        meter->dropped++;
        meter->last_report = 0;
    }
    if (sample->type == EV_ABS && (sample->code == ABS_HAT0X || sample->code == ABS_HAT0Y))
        return feed_hat(meter, sample);
    /* A motion sensor at rest sends only its timestamp. */
    meter->has_motion |=
        sample->type == EV_REL || sample->type == EV_ABS || (sample->type == EV_MSC && sample->code == MSC_TIMESTAMP);
    return METER_NOTHING;
}
