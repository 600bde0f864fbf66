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
    mixer->slot_count = voices;
    for (int i = 0; i < voices; i++) {
        mixer->slots[i].posted = 1;
        mixer->slots[i].reading = 2;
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

void fbk_voice_slot_post(struct fbk_voice_slot *slot)
{
    slot->buffers[slot->writing] = slot->params;
    slot->writing = atomic_exchange(&slot->posted, slot->writing | FBK_BUFFER_IS_NEW) & ~FBK_BUFFER_IS_NEW;
}

void fbk_mixers_withdraw(const fbk_sound *sound)
{
    fbk_mixers_lock();
    for (fbk_mixer *mixer = mixers; mixer; mixer = mixer->next) {
        for (struct fbk_voice_slot *slot = mixer->slots; slot < mixer->slots + mixer->slot_count; slot++) {
            if (slot->params.sound != sound) continue;
            slot->params.sound = NULL;
            fbk_voice_slot_post(slot);
        }
        /* Every render starts by collecting the newest parameters, so only one that is under way can still hold the
         * sound. */
        const unsigned render = mixer->renders;
        while (render % 2 && mixer->renders == render) fbk_sleep_until(fbk_now() + FBK_MILLISECOND / 20);
    }
    fbk_mixers_unlock();
}
