/* The renderer's side of the mixer. Nothing here or below allocates, locks or waits. */
#include "audio/mixer/mixer.h"
#include "core/error.h"
#include "core/memory.h"

static void collect_mail(fbk_mixer *mixer)
{
    for (struct fbk_voice_slot *slot = mixer->slots; slot < mixer->slots + mixer->slot_count; slot++) {
        if (!(slot->posted & FBK_BUFFER_IS_NEW)) continue;
        slot->reading = atomic_exchange(&slot->posted, slot->reading) & ~FBK_BUFFER_IS_NEW;
        fbk_playback_take(&slot->playback, &slot->buffers[slot->reading], &mixer->bus);
    }
}

static void mix_block(fbk_mixer *mixer, int frames)
{
    const int rate = mixer->rate;
    const float master = mixer->volumes[FBK_MASTER];
    const float volumes[] = { master * mixer->volumes[FBK_EFFECTS], master * mixer->volumes[FBK_MUSIC] };
    for (struct fbk_voice_slot *slot = mixer->slots; slot < mixer->slots + mixer->slot_count; slot++) {
        struct fbk_playback *playback = &slot->playback;
        if (!playback->active) continue;
        fbk_playback_mix(playback, &mixer->bus, frames, rate, volumes[playback->params.group]);
        if (!playback->active) slot->ended = (unsigned)playback->params.voice;
    }
    fbk_bus_drain(&mixer->bus, mixer->mixed, frames, rate);
    mixer->mixed_at = 0;
    mixer->mixed_end = frames;
}

void fbk_mixer_mix(fbk_mixer *mixer, int16_t *samples, int frames)
{
    mixer->renders++;
    collect_mail(mixer);
    for (int done = 0, count; done < frames; done += count) {
        if (mixer->mixed_at == mixer->mixed_end)
            mix_block(mixer, (FBK_MIN(frames - done, FBK_BLOCK) + FBK_CHUNK - 1) / FBK_CHUNK * FBK_CHUNK);
        count = FBK_MIN(frames - done, mixer->mixed_end - mixer->mixed_at);
        if (samples) memcpy(samples + (size_t)done * 2, mixer->mixed + mixer->mixed_at * 2, count * sizeof(int16_t[2]));
        mixer->mixed_at += count;
    }
    mixer->renders++;
}

int fbk_mixer_render(fbk_mixer *mixer, int16_t *samples, int frames)
{
    if (!mixer) return FBK_FAIL_GIVEN_NULL();
    if (mixer->output) return FBK_FAIL(EBUSY, "this mixer plays on an output: render one from fbk_mixer_new instead");
    fbk_mixer_mix(mixer, samples, frames);
    return 0;
}
