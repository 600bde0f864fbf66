/* What a game can ask about a voice. */
#include "audio/mixer/mixer.h"
#include "core/clock.h"
#include "core/memory.h"
#include "core/recording/recording.h"

bool fbk_voice_playing(fbk_mixer *mixer, fbk_voice voice)
{
    uint8_t playing = fbk_voice_lock(mixer, voice) != NULL;
    fbk_mixers_unlock();
    fbk_observe(FBK_OBSERVED_VOICE, &playing, sizeof playing);
    return playing;
}

static bool will_end(fbk_mixer *mixer, fbk_voice voice)
{
    const struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    const bool will = slot && !mixer->paused && (slot->params.ending || !(slot->params.loop || slot->params.paused));
    fbk_mixers_unlock();
    return will;
}

void fbk_voice_wait(fbk_mixer *mixer, fbk_voice voice)
{
    while (will_end(mixer, voice)) {
        if (mixer->live)
            fbk_sleep_until(fbk_now() + 2 * FBK_MILLISECOND);
        else if (mixer->output)
            mixer->advance(mixer->output, FBK_BLOCK);
        else
            fbk_mixer_mix(mixer, NULL, FBK_BLOCK);
    }
}

static double wrap(double position, int64_t loop_start, int64_t loop_end)
{
    const double length = (double)(loop_end - loop_start), turns = (position - (double)loop_start) / length;
    return position - length * (double)((int64_t)turns - (turns < 0));
}

/* The renderer is some milliseconds ahead of what is heard, so its report is usually followed backwards. */
static double position_at(struct fbk_voice_slot *slot, int64_t time, bool frozen)
{
    const struct fbk_voice_params *params = &slot->params;
    const struct fbk_pcm *pcm = &params->sound->pcm;
    fbk_triple_collect(&slot->progress_indices);
    struct fbk_voice_progress last = slot->progress_buffers[slot->progress_indices.reading];
    if (last.voice != params->voice || last.seeks != params->seeks)
        last = (struct fbk_voice_progress){ .time = params->start_time && !params->seeks ? params->start_time : time,
                                            .position = (double)params->first_frame };
    const double speed = params->paused || frozen ? 0 : (double)params->pitch * pcm->rate;
    double position = last.position + speed * (double)(time - last.time) / FBK_SECOND;
    if (last.loop_end > last.loop_start && position < (double)last.loop_start)
        position = wrap(position, last.loop_start, last.loop_end);
    else if (params->loop && params->loop_end && last.position < params->loop_end && position >= params->loop_end)
        position = wrap(position, params->loop_start, params->loop_end);
    else if (!last.loop_end)
        position = FBK_MAX(position, FBK_MIN((double)params->first_frame, last.position));
    return (params->sound->source ? position : FBK_MIN(position, pcm->frames)) / pcm->rate;
}

double fbk_voice_position(fbk_mixer *mixer, fbk_voice voice, int64_t time)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    double seconds = slot ? position_at(slot, fbk_mixer_time(mixer, time), mixer->paused || mixer->hidden) : -1;
    fbk_mixers_unlock();
    fbk_observe(FBK_OBSERVED_VOICE, &seconds, sizeof seconds);
    return seconds;
}
