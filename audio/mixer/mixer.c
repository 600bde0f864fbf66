/* Making and freeing mixers, and the hand-over between the game's side and the renderer. */
#include "audio/mixer/mixer.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/simd/cpu.h"

#include <pthread.h>

enum { USUAL_VOICES = 64, MAX_VOICES = 4096, MIN_MIXER_RATE = 4000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fbk_mixer *mixers;

void fbk_mixers_lock(void)
{
    pthread_mutex_lock(&lock);
}

void fbk_mixers_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

fbk_mixer *fbk_mixer_new(int rate, int voices)
{
    fbk_cpu(); /* chooses the kernels */
    if (!rate) rate = FBK_USUAL_RATE;
    if (!voices) voices = USUAL_VOICES;
    if (rate < MIN_MIXER_RATE || rate > FBK_MAX_RATE)
        return FBK_FAIL_NULL(EINVAL, "a mixer's rate must be %d to %d Hz, not %d", MIN_MIXER_RATE, FBK_MAX_RATE, rate);
    if (voices < 1 || voices > MAX_VOICES)
        return FBK_FAIL_NULL(EINVAL, "a mixer has 1 to %d voices, not %d", MAX_VOICES, voices);
    fbk_mixer *mixer = fbk_alloc_aligned(1, sizeof *mixer + voices * sizeof *mixer->slots);
    if (!mixer) return NULL;
    mixer->rate = rate;
    mixer->bus.gain = 1;
    mixer->sleeper_fd = -1;
    for (int group = 0; group <= FBK_MASTER; group++) mixer->volumes[group] = 1;
    mixer->owner_volume = 1;
    mixer->slot_count = voices;
    fbk_triple_init(&mixer->time_indices);
    EACH_SLOT (slot, mixer) {
        fbk_triple_init(&slot->params_indices);
        fbk_triple_init(&slot->progress_indices);
    }
    fbk_mixers_lock();
    mixer->next = mixers;
    mixers = mixer;
    fbk_mixers_unlock();
    return mixer;
}

void fbk_mixer_free(fbk_mixer *mixer)
{
    if (!mixer) return;
    fbk_mixers_lock();
    fbk_mixer **link = &mixers;
    while (*link != mixer) link = &(*link)->next;
    *link = mixer->next;
    fbk_mixers_unlock();
    free(mixer);
}

struct fbk_voice_slot *fbk_voice_lock(fbk_mixer *mixer, fbk_voice voice)
{
    fbk_mixers_lock();
    EACH_SLOT (slot, mixer)
        if (slot->params.voice == voice) return fbk_slot_is_playing(slot) ? slot : NULL;
    return NULL;
}

void fbk_voice_slot_post(struct fbk_voice_slot *slot)
{
    slot->params_buffers[slot->params_indices.writing] = slot->params;
    fbk_triple_publish(&slot->params_indices);
}

int64_t fbk_mixer_time(fbk_mixer *mixer, int64_t time)
{
    /* A week either way is more than any sound needs, and keeps the arithmetic in range. */
    const int64_t now = fbk_now(), week = FBK_SECOND * 7 * 24 * 3600;
    if (time) time = FBK_CLAMP(time, now - week, now + week);
    if (mixer->live) return time ? time : now;
    /* All calls between two renders share one offset, so that sounds keep their exact distance. */
    if (fbk_triple_collect(&mixer->time_indices) || !mixer->counted_at) mixer->counted_at = now;
    return mixer->counted_time[mixer->time_indices.reading] + (time ? time - mixer->counted_at : 0);
}

enum change { WITHDRAW, HOLD, RESUME };

static void change_voices(const fbk_sound *sound, enum change change, int64_t first_frame)
{
    fbk_mixers_lock();
    for (fbk_mixer *mixer = mixers; mixer; mixer = mixer->next) {
        EACH_SLOT (slot, mixer) {
            struct fbk_voice_params *params = &slot->params;
            if (params->sound != sound) continue;
            if (change == WITHDRAW) params->sound = NULL;
            if (change == RESUME) params->seeks++, params->first_frame = first_frame;
            params->held = change == HOLD;
            fbk_voice_slot_post(slot);
        }
        /* Every render starts by collecting the parameters, so only one that is under way can still use the sound. */
        const unsigned render = mixer->renders;
        while (change != RESUME && render % 2 && mixer->renders == render)
            fbk_sleep_until(fbk_now() + FBK_MILLISECOND / 20);
    }
    fbk_mixers_unlock();
}

void fbk_mixers_withdraw(const fbk_sound *sound)
{
    change_voices(sound, WITHDRAW, 0);
}

void fbk_mixers_hold(const fbk_sound *sound)
{
    change_voices(sound, HOLD, 0);
}

void fbk_mixers_resume(const fbk_sound *sound, int64_t first_frame)
{
    change_voices(sound, RESUME, first_frame);
}
