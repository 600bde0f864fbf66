/* A pad's own buttons and axes, through its mapping. */
#include "core/memory.h"
#include "input/decode/decoder.h"

int fbk_axis_scaled(const struct input_absinfo *axis)
{
    const int64_t range = (int64_t)axis->maximum - axis->minimum;
    if (range <= 0) return 0;
    const int64_t twice_off_centre =
        2 * ((int64_t)FBK_CLAMP(axis->value, axis->minimum, axis->maximum) - axis->minimum) - range;
    /* 0 to 255 has no middle value: both of its neighbours are at rest. */
    if (range > 2 && (twice_off_centre == 1 || twice_off_centre == -1)) return 0;
    return (int)(twice_off_centre * FBK_AXIS_FULL / range);
}

enum { FULL = FBK_AXIS_FULL, FIRST_TRIGGER = FBK_FIRST_AXIS_TARGET + FBK_AXIS_L2 };

static bool is_stick(int target)
{
    return target >= FBK_FIRST_AXIS_TARGET && target < FIRST_TRIGGER;
}

void fbk_event_decoder_init_pad(struct fbk_event_decoder *decoder, const struct fbk_mapping *mapping)
{
    decoder->mapping = *mapping;
    /* Until a pad's first report the kernel has 0 for every axis, which from 0 to 255 would be hard left. */
    for (int i = 0; i < mapping->count; i++) {
        const struct fbk_link *link = &mapping->links[i];
        if (link->source == FBK_FROM_KEY || (!link->source_half && !is_stick(link->target))) continue;
        struct input_absinfo *axis = &decoder->axes[link->code];
        if (axis->value == 0 && axis->minimum >= 0) axis->value = axis->minimum / 2 + axis->maximum / 2;
    }
}

/* How far the link's source has gone: from -FULL for a whole stick axis, otherwise from 0. */
static int link_value(const struct fbk_event_decoder *decoder, const struct fbk_link *link)
{
    if (link->source == FBK_FROM_KEY) return decoder->keys[link->code] ? FULL : 0;
    const int value = fbk_axis_scaled(&decoder->axes[link->code]) * (link->inverted ? -1 : 1);
    if (link->source_half) return FBK_MAX(value * link->source_half, 0);
    return is_stick(link->target) && !link->target_half ? value : (value + FULL) / 2;
}

static void emit(struct fbk_event_decoder *decoder, fbk_event_type type, int code, int value, int *sent)
{
    if (value == *sent) return;
    fbk_event event = decoder->source;
    event.type = type;
    event.code = code;
    event.value = value;
    if ((type == FBK_EVENT_BUTTON ? fbk_collector_button : fbk_collector_push)(decoder->collector, &event))
        *sent = value;
    else
        decoder->has_backlog = true;
}

static void emit_raw_axes(struct fbk_event_decoder *decoder)
{
    /* From ABS_MISC on come pressure and motion sensors, which never rest. */
    for (uint64_t left = decoder->moved_axes & ((UINT64_C(1) << ABS_MISC) - 1); left; left &= left - 1) {
        const int code = __builtin_ctzll(left);
        emit(decoder, FBK_EVENT_RAW, code, decoder->muted ? 0 : fbk_axis_scaled(&decoder->axes[code]),
             &decoder->sent_axes[code]);
    }
    if (!decoder->has_backlog) decoder->moved_axes = 0;
}

void fbk_event_decoder_emit_pad(struct fbk_event_decoder *decoder)
{
    emit_raw_axes(decoder);
    if (decoder->source.player < 0) return;
    int values[FBK_TARGETS] = { 0 };
    for (int i = 0; i < decoder->mapping.count && !decoder->muted; i++) {
        const struct fbk_link *link = &decoder->mapping.links[i];
        values[link->target] += link_value(decoder, link) * (link->target_half < 0 ? -1 : 1);
    }
    values[FBK_PAD_L2] = values[FIRST_TRIGGER];
    values[FBK_PAD_R2] = values[FIRST_TRIGGER + 1];

    for (int target = 0; target < FBK_TARGETS; target++) {
        int *sent = &decoder->sent_targets[target];
        const int lowest = is_stick(target) ? -FULL : 0;
        /* A button that an axis drives lets go a little later than it closes, so that it does not flutter. */
        if (target < FBK_FIRST_AXIS_TARGET)
            emit(decoder, FBK_EVENT_BUTTON, target, values[target] > (*sent ? FULL * 2 / 5 : FULL / 2), sent);
        else
            emit(decoder, FBK_EVENT_AXIS, target - FBK_FIRST_AXIS_TARGET, FBK_CLAMP(values[target], lowest, FULL),
                 sent);
    }
}
