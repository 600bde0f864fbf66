/* A tone as a sound. */
#include "audio/sound.h"
#include "audio/synth/synth.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/sized.h"

struct tone_decoder {
    struct fbk_audio_decoder decoder;
    fbk_tone tone;
    struct fbk_synth synth;
};

static int read_tone(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    return fbk_synth_render(&((struct tone_decoder *)decoder)->synth, levels, frames);
}

static int64_t start_tone(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct tone_decoder *own = (struct tone_decoder *)decoder;
    fbk_synth_start(&own->synth, &own->tone, 1);
    (void)frame;
    return 0;
}

fbk_sound *fbk_sound_new_tone_sized(const fbk_tone *tone, size_t size)
{
    static const struct fbk_audio_decoder_kind kind = { .read = read_tone, .seek = start_tone };
    struct tone_decoder own = { .decoder = { .kind = &kind, .channels = 1, .rate = FBK_USUAL_RATE, .gain = 1 } };
    if (fbk_take_sized(&own.tone, sizeof own.tone, tone, size) < 0) return NULL;
    if ((unsigned)own.tone.wave > FBK_NOISE) return FBK_FAIL_NULL(EINVAL, "%d is no fbk_wave", own.tone.wave);
    for (const struct fbk_tone_field *field = fbk_tone_fields; field < fbk_tone_fields + FBK_TONE_FIELDS; field++) {
        const float value = *fbk_tone_value(&own.tone, field);
        if (!(value >= field->low && value <= field->high))
            return FBK_FAIL_NULL(EINVAL, "a tone's %s must be %g to %g, not %g", field->name, field->low, field->high,
                                 value);
    }
    start_tone(&own.decoder, 0);
    return fbk_sound_from_decoder(&own.decoder, "the tone");
}
