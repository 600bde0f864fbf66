#include "tools/lab/meter.h"

#include "core/clock.h"
#include "core/memory.h"

/* No finger lets go and presses again this quickly. */
#define CHATTER_TIME (20 * FBK_MILLISECOND)
#define SAME_PRESS_TIME (100 * FBK_MILLISECOND)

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
    meter->last_press = sample->stamp;
    meter->is_paired = false;
    return METER_PRESS;
}

static enum meter_news end_report(struct meter *meter, const struct sample *sample)
{
    const bool counts = (meter->has_keys || meter->has_motion) && !sample->is_resync;
    meter->most_held = FBK_MAX(meter->most_held, meter->held);
    if (counts) {
        meter->reports++;
        meter->motion_reports += meter->has_motion;
        spread_add(&meter->to_read, sample->read - sample->stamp);
        if (meter->last_report) {
            series_add(&meter->intervals, sample->stamp - meter->last_report);
            spread_add(&meter->interval_spread, sample->stamp - meter->last_report);
        }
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
    const bool is_hat = sample->type == EV_ABS && sample->code >= ABS_HAT0X && sample->code <= ABS_HAT0Y;
    meter->has_keys |= is_hat;
    meter->has_motion |= (sample->type == EV_REL || sample->type == EV_ABS) && !is_hat;
    return METER_NOTHING;
}

void meter_compare(struct meter *meter, const struct meter *reference)
{
    const int64_t delay = meter->last_press - reference->last_press;
    if (!meter->last_press || !reference->last_press || meter->is_paired ||
        meter->paired_with == reference->last_press || llabs(delay) > SAME_PRESS_TIME)
        return;
    meter->is_paired = true;
    meter->paired_with = reference->last_press;
    series_add(&meter->delays, delay);
}

struct rate meter_rate(const struct meter *meter, int most)
{
    return series_rate(&meter->intervals, most, meter->motion_reports * 2 > meter->reports);
}
