/* The renderer's side of the mixer. Nothing here or below allocates, locks or waits. */
#include "audio/mixer/mixer.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"

static void collect_params(fbk_mixer *mixer)
{
    EACH_SLOT (slot, mixer)
        if (fbk_triple_collect(&slot->params_indices))
            fbk_playback_take(&slot->playback, &slot->params_buffers[slot->params_indices.reading], &mixer->bus);
}

/* When the next frame to be mixed will be heard. Those mixed already come first, and so does the limiter's look-ahead.
 */
static int64_t next_mixed_time(const fbk_mixer *mixer)
{
    return mixer->next_time + (mixer->mixed_end - mixer->mixed_at + FBK_CHUNK) * FBK_SECOND / mixer->rate;
}

static void report_progress(fbk_mixer *mixer)
{
    const int64_t time = next_mixed_time(mixer);
    EACH_SLOT (slot, mixer) {
        if (!slot->playback.active || !slot->playback.started) continue;
        slot->progress_buffers[slot->progress_indices.writing] = fbk_playback_progress(&slot->playback, time);
        fbk_triple_publish(&slot->progress_indices);
    }
    mixer->counted_time[mixer->time_indices.writing] = mixer->next_time;
    fbk_triple_publish(&mixer->time_indices);
}

static void pass_time(fbk_mixer *mixer, int frames)
{
    const int64_t scaled = frames * FBK_SECOND + mixer->time_remainder, rate = mixer->rate;
    mixer->next_time += scaled / rate;
    mixer->time_remainder = scaled % rate;
}

static void mix_block(fbk_mixer *mixer, int frames)
{
    const int rate = mixer->rate;
    const float master = mixer->volumes[FBK_MASTER] * mixer->owner_volume;
    const float volumes[] = { master * mixer->volumes[FBK_EFFECTS], master * mixer->volumes[FBK_MUSIC] };
    const int64_t time = next_mixed_time(mixer);
    EACH_SLOT (slot, mixer) {
        struct fbk_playback *playback = &slot->playback;
        if (!playback->active) continue;
        fbk_playback_mix(playback, &mixer->bus, frames, rate, volumes[playback->params.group], time);
        if (!playback->active) slot->ended = (unsigned)playback->params.voice;
    }
    fbk_bus_drain(&mixer->bus, mixer->mixed, frames, rate);
    mixer->mixed_at = 0;
    mixer->mixed_end = frames;
}

void fbk_mixer_mix(fbk_mixer *mixer, int16_t *samples, int frames)
{
    mixer->renders++;
    collect_params(mixer);
    for (int done = 0, count; done < frames; done += count) {
        if (mixer->mixed_at == mixer->mixed_end)
            mix_block(mixer, (FBK_MIN(frames - done, FBK_BLOCK) + FBK_CHUNK - 1) / FBK_CHUNK * FBK_CHUNK);
        count = FBK_MIN(frames - done, mixer->mixed_end - mixer->mixed_at);
        if (samples) memcpy(samples + (size_t)done * 2, mixer->mixed + mixer->mixed_at * 2, count * sizeof(int16_t[2]));
        mixer->mixed_at += count;
        pass_time(mixer, count);
    }
    report_progress(mixer);
    mixer->renders++;
}

int fbk_mixer_render(fbk_mixer *mixer, int16_t *samples, int frames)
{
    if (!mixer) return FBK_FAIL_GIVEN_NULL();
    if (mixer->output) return FBK_FAIL(EBUSY, "this mixer plays on an output: render one from fbk_mixer_new instead");
    fbk_mixer_mix(mixer, samples, frames);
    return 0;
}
