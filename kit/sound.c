#include "kit/sound.h"

#include "audio/mixer/mixer.h"
#include "audio/output/output.h"
#include "audio/sound.h"
#include "core/error.h"
#include "core/recording/recording.h"
#include "kit/open_kit.h"
#include "kit/parts.h"

static void set_switchable(struct fbk_kit_sound *sound, fbk_audio *audio)
{
    pthread_mutex_lock(&sound->lock);
    sound->switchable = audio;
    if (audio) fbk_audio_hide(audio, sound->hidden);
    pthread_mutex_unlock(&sound->lock);
}

static int start_when_due(fbk_kit *kit)
{
    struct fbk_open_kit *open = fbk_kit_inside(kit);
    if (open->sound.started || open->in_memory || fbk_resuming()) return 0;
    open->sound.started = true;
    const int result =
        fbk_audio_start(kit->audio, &(fbk_audio_options){ .connector = fbk_display_query(kit->display).connector });
    set_switchable(&open->sound, kit->audio);
    return result;
}

int fbk_kit_sound_open(fbk_kit *kit, const fbk_config *config)
{
    kit->mixer = fbk_mixer_new(FBK_USUAL_RATE, config->voices);
    if (!kit->mixer) return fbk_failure();
    kit->audio = fbk_audio_open_virtual(kit->mixer, config->audio);
    return kit->audio ? start_when_due(kit) : fbk_failure();
}

void fbk_kit_sound_show(fbk_kit *kit, bool shown)
{
    struct fbk_kit_sound *sound = &fbk_kit_inside(kit)->sound;
    pthread_mutex_lock(&sound->lock);
    sound->hidden = !shown;
    if (sound->switchable) fbk_audio_hide(sound->switchable, sound->hidden);
    pthread_mutex_unlock(&sound->lock);
}

void fbk_kit_sound_tick(fbk_kit *kit)
{
    const int frames = (int)fbk_kit_tick_length(kit, FBK_USUAL_RATE);
    if (fbk_resuming()) {
        if (!kit->mixer->paused) fbk_mixer_mix(kit->mixer, NULL, frames);
    } else if (fbk_kit_inside(kit)->in_memory) {
        fbk_audio_advance(kit->audio, frames);
    } else {
        start_when_due(kit);
    }
}

int fbk_kit_sound_close(fbk_kit *kit)
{
    set_switchable(&fbk_kit_inside(kit)->sound, NULL);
    const int result = fbk_audio_close(kit->audio);
    fbk_mixer_free(kit->mixer);
    kit->audio = NULL;
    kit->mixer = NULL;
    return result;
}
