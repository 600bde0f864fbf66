#include "kit/sound.h"

#include "audio/mixer/mixer.h"
#include "audio/output/output.h"
#include "audio/sound.h"
#include "core/error.h"
#include "core/settings.h"
#include "kit/open_kit.h"
#include "kit/parts.h"

static void set_switchable(struct fbk_kit_sound *sound, fbk_audio *audio)
{
    pthread_mutex_lock(&sound->lock);
    sound->switchable = audio;
    if (audio) fbk_audio_hide(audio, sound->hidden);
    pthread_mutex_unlock(&sound->lock);
}

int fbk_kit_sound_open(fbk_kit *kit, const fbk_config *config)
{
    struct fbk_open_kit *open = fbk_kit_inside(kit);
    kit->mixer = fbk_mixer_new(FBK_USUAL_RATE, config->voices);
    int64_t volume = 100;
    if (!kit->mixer || fbk_setting_number("FBKIT_VOLUME", 0, 100, &volume) < 0) return fbk_failure();
    kit->mixer->owner_volume = fbk_volume_gain((int)volume);
    const fbk_audio_options options = { .device = config->audio,
                                        .connector = fbk_display_query(kit->display).connector };
    kit->audio =
        open->in_memory ? fbk_audio_open_virtual(kit->mixer, config->audio) : fbk_audio_open(kit->mixer, &options);
    set_switchable(&open->sound, kit->audio);
    return kit->audio ? 0 : fbk_failure();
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
    if (fbk_kit_inside(kit)->in_memory) fbk_audio_advance(kit->audio, (int)fbk_kit_tick_length(kit, FBK_USUAL_RATE));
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
