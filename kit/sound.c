/* The kit's mixer and its output. */
#include "audio/sound.h"
#include "audio/output/output.h"
#include "core/error.h"
#include "kit/parts.h"

#include <pthread.h>

/* A VT switch can come at any time, even while the sound opens or closes. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fbk_audio *switchable;
static bool hidden;

static bool is_virtual;
static int leftover; /* of a frame, in parts of 1/fps */

int fbk_kit_sound_open(fbk_kit *kit, const fbk_config *config)
{
    kit->mixer = fbk_mixer_new(FBK_USUAL_RATE, config->voices);
    if (!kit->mixer) return fbk_failure();
    is_virtual = fbk_display_query(kit->display).kind == FBK_DISPLAY_MEMORY;
    leftover = 0;
    kit->audio = is_virtual ? fbk_audio_open_virtual(kit->mixer, config->audio)
                            : fbk_audio_open(kit->mixer, &(fbk_audio_options){ .device = config->audio });
    if (!kit->audio) return fbk_failure();
    pthread_mutex_lock(&lock);
    switchable = kit->audio;
    fbk_audio_pause(switchable, hidden);
    pthread_mutex_unlock(&lock);
    return 0;
}

void fbk_kit_sound_show(fbk_kit *kit, bool shown)
{
    (void)kit;
    pthread_mutex_lock(&lock);
    hidden = !shown;
    if (switchable) fbk_audio_pause(switchable, hidden);
    pthread_mutex_unlock(&lock);
}

void fbk_kit_sound_tick(fbk_kit *kit)
{
    if (!is_virtual) return;
    leftover += FBK_USUAL_RATE;
    fbk_audio_advance(kit->audio, leftover / kit->fps);
    leftover %= kit->fps;
}

int fbk_kit_sound_close(fbk_kit *kit)
{
    pthread_mutex_lock(&lock);
    switchable = NULL;
    hidden = false;
    pthread_mutex_unlock(&lock);
    const int result = fbk_audio_close(kit->audio);
    fbk_mixer_free(kit->mixer);
    kit->audio = NULL;
    kit->mixer = NULL;
    return result;
}
