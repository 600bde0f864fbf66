/* A pad's own buttons and axes, through its mapping. */
#include "core/memory.h"
#include "input/decode/decoder.h"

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

static void tell(struct fbk_event_decoder *decoder, fbk_event_type type, int code, int value, int *told)
{
    if (value == *told) return;
    fbk_event event = decoder->source;
    event.type = type;
    event.code = code;
    event.value = value;
    if ((type == FBK_EVENT_BUTTON ? fbk_intake_button : fbk_intake_push)(decoder->intake, &event))
        *told = value;
    else
        decoder->behind = true;
}

static void tell_raw_axes(struct fbk_event_decoder *decoder)
{
    /* From ABS_MISC on come pressure and motion sensors, which never rest. */
    for (uint64_t left = decoder->moved_axes & ((UINT64_C(1) << ABS_MISC) - 1); left; left &= left - 1) {
        const int code = __builtin_ctzll(left);
        tell(decoder, FBK_EVENT_RAW, code, decoder->muted ? 0 : fbk_axis_scaled(&decoder->axes[code]),
             &decoder->told_axes[code]);
    }
    if (!decoder->behind) decoder->moved_axes = 0;
}

void fbk_event_decoder_tell_pad(struct fbk_event_decoder *decoder)
{
    tell_raw_axes(decoder);
    if (decoder->source.player < 0) return;
    int values[FBK_TARGETS] = { 0 };
    for (int i = 0; i < decoder->mapping.count && !decoder->muted; i++) {
        const struct fbk_link *link = &decoder->mapping.links[i];
        values[link->target] += link_value(decoder, link) * (link->target_half < 0 ? -1 : 1);
    }
    values[FBK_PAD_L2] = values[FIRST_TRIGGER];
    values[FBK_PAD_R2] = values[FIRST_TRIGGER + 1];

    for (int target = 0; target < FBK_TARGETS; target++) {
        int *told = &decoder->told_targets[target];
        const int lowest = is_stick(target) ? -FULL : 0;
        /* A button that an axis drives lets go a little later than it closes, so that it does not flutter. */
        if (target < FBK_FIRST_AXIS_TARGET)
            tell(decoder, FBK_EVENT_BUTTON, target, values[target] > (*told ? FULL * 2 / 5 : FULL / 2), told);
        else
            tell(decoder, FBK_EVENT_AXIS, target - FBK_FIRST_AXIS_TARGET, FBK_CLAMP(values[target], lowest, FULL),
                 told);
    }
}
