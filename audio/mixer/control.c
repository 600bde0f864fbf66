/* The game's side of the mixer: which slot a sound gets, and the parameters for it. */
#include "audio/mixer/mixer.h"
#include "core/memory.h"
#include "core/sized.h"

#include <fbkit/math.h>
#include <sys/eventfd.h>

#define MAX_VOLUME 16.0F
#define MAX_PITCH 256.0F
#define MAX_FADE_SECONDS 86400.0F

static void end_change(struct fbk_voice_slot *slot)
{
    if (slot) fbk_voice_slot_post(slot);
    fbk_mixers_unlock();
}

/* Mono keeps its power as it moves. Stereo is whole at the centre, and loses the far side by the same law. */
static void set_pan(struct fbk_voice_params *params, float pan)
{
    const float angle = 45 + 45 * (pan < 0 ? fbk_limit(pan, -1, 0) : fbk_limit(pan, 0, 1));
    const float centre = params->sound->pcm.channels == 2 ? fbk_sin(45) : 1;
    params->sides[0] = fbk_limit(fbk_sin(90 - angle) / centre, 0, 1);
    params->sides[1] = fbk_limit(fbk_sin(angle) / centre, 0, 1);
}

static void set_pitch(struct fbk_voice_params *params, float pitch)
{
    params->pitch = fbk_limit(pitch, 1 / MAX_PITCH, MAX_PITCH);
}

static void set_loop(struct fbk_voice_params *params, bool loop, int start, int end)
{
    const struct fbk_pcm *pcm = &params->sound->pcm;
    if (!start && !end) {
        start = pcm->loop_start;
        end = pcm->loop_end;
    }
    params->loop_end = end > 0 && end < pcm->frames ? end : pcm->frames;
    params->loop_start = start > 0 && start < params->loop_end ? start : 0;
    params->loop = loop;
}

static void set_fade(struct fbk_voice_params *params, float volume, float seconds)
{
    params->fade_volume = fbk_limit(volume, 0, MAX_VOLUME);
    params->fade_seconds = fbk_limit(seconds, 0, MAX_FADE_SECONDS);
    params->fading = true;
    params->fades_set++;
}

static void fade_out(struct fbk_voice_slot *slot, float seconds)
{
    /* A game may ask in every frame, and that must not put the end off. */
    if (slot->params.ending && seconds >= slot->params.fade_seconds) return;
    set_fade(&slot->params, 0, seconds);
    slot->params.ending = true;
    slot->stopped = slot->params.fade_seconds == 0;
    fbk_voice_slot_post(slot);
}

static void clear_channel(fbk_mixer *mixer, int64_t channel, float seconds)
{
    EACH_SLOT (slot, mixer)
        if (channel && slot->channel == channel && fbk_slot_is_playing(slot)) fade_out(slot, seconds);
}

/* A game counts on such a voice being there until it stops it. */
static bool is_lasting(const struct fbk_voice_params *params)
{
    return (params->loop || params->paused || params->sound->source) && !params->ending;
}

static bool gives_way_sooner(const struct fbk_voice_slot *slot, const struct fbk_voice_slot *other)
{
    if (slot->stopped != other->stopped) return slot->stopped;
    if (slot->priority != other->priority) return slot->priority < other->priority;
    if (is_lasting(&slot->params) != is_lasting(&other->params)) return is_lasting(&other->params);
    return slot->params.voice < other->params.voice;
}

static struct fbk_voice_slot *choose_slot(fbk_mixer *mixer, const struct fbk_voice_params *params, int64_t priority)
{
    struct fbk_voice_slot *weakest = mixer->slots;
    EACH_SLOT (slot, mixer) {
        if (!fbk_slot_is_audible(slot)) return slot;
        if (gives_way_sooner(slot, weakest)) weakest = slot;
    }
    if (weakest->stopped || weakest->priority < priority) return weakest;
    return weakest->priority == priority && (is_lasting(params) || !is_lasting(&weakest->params)) ? weakest : NULL;
}

static fbk_voice play(fbk_mixer *mixer, const fbk_sound *sound, fbk_play_options how, int64_t channel, int64_t priority,
                      int64_t first_frame)
{
    const float volume = how.volume == 0 ? 1 : fbk_limit(how.volume, 0, MAX_VOLUME);
    struct fbk_voice_params params = { .sound = sound,
                                       .group = how.group == FBK_MUSIC ? FBK_MUSIC : FBK_EFFECTS,
                                       .volume = how.fade > 0 ? 0 : volume,
                                       .volumes_set = 1,
                                       .paused = how.paused,
                                       .first_frame = first_frame };
    set_pan(&params, how.pan);
    set_pitch(&params, how.pitch == 0 ? 1 : how.pitch);
    set_loop(&params, how.loop, how.loop_start, how.loop_end);
    if (how.fade > 0) set_fade(&params, volume, how.fade);

    fbk_mixers_lock();
    /* A sound that finds no slot gets a number too, so that the numbers do not depend on timing. */
    params.voice = ++mixer->last_voice;
    params.start_time = how.time ? fbk_mixer_time(mixer, how.time) : 0;
    clear_channel(mixer, channel, how.fade);
    struct fbk_voice_slot *slot = choose_slot(mixer, &params, priority);
    if (slot) {
        slot->params = params;
        slot->channel = channel;
        slot->priority = priority;
        slot->stopped = false;
    }
    if (mixer->sleeper_fd >= 0) eventfd_write(mixer->sleeper_fd, 1);
    mixer->sleeper_fd = -1;
    end_change(slot);
    return params.voice;
}

fbk_voice fbk_play_sized(fbk_mixer *mixer, const fbk_sound *sound, const fbk_play_options *options, size_t size)
{
    fbk_play_options how;
    if (!mixer || !sound || fbk_take_sized(&how, sizeof how, options, size) < 0) return 0;
    return play(mixer, sound, how, how.channel, how.priority, 0);
}

fbk_voice fbk_play_music(fbk_mixer *mixer, const fbk_sound *sound, const fbk_play_options *options, int64_t first_frame)
{
    return play(mixer, sound, *options, FBK_MUSIC_CHANNEL, FBK_MUSIC_PRIORITY, first_frame);
}

static bool is_silent(fbk_mixer *mixer)
{
    bool silent = true;
    EACH_SLOT (slot, mixer) silent &= !fbk_slot_is_audible(slot);
    return silent;
}

bool fbk_mixer_is_silent(fbk_mixer *mixer)
{
    fbk_mixers_lock();
    const bool silent = is_silent(mixer);
    fbk_mixers_unlock();
    return silent;
}

bool fbk_mixer_wake_on_sound(fbk_mixer *mixer, int fd)
{
    fbk_mixers_lock();
    const bool silent = is_silent(mixer);
    mixer->sleeper_fd = silent ? fd : -1;
    fbk_mixers_unlock();
    return silent;
}

fbk_voice fbk_play_at(fbk_mixer *mixer, const fbk_sound *sound, float volume, float pan)
{
    return fbk_play(mixer, sound, &(fbk_play_options){ .volume = volume > 0 ? volume : -1, .pan = pan });
}

void fbk_voice_set_volume(fbk_mixer *mixer, fbk_voice voice, float volume)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot && !slot->params.ending) {
        slot->params.volume = fbk_limit(volume, 0, MAX_VOLUME);
        slot->params.volumes_set++;
        slot->params.fading = false;
    }
    end_change(slot);
}

void fbk_voice_set_pan(fbk_mixer *mixer, fbk_voice voice, float pan)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot) set_pan(&slot->params, pan);
    end_change(slot);
}

void fbk_voice_set_pitch(fbk_mixer *mixer, fbk_voice voice, float pitch)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot) set_pitch(&slot->params, pitch);
    end_change(slot);
}

void fbk_voice_pause(fbk_mixer *mixer, fbk_voice voice, bool paused)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot) slot->params.paused = paused;
    end_change(slot);
}

void fbk_voice_set_loop(fbk_mixer *mixer, fbk_voice voice, bool loop, int start, int end)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot && !slot->params.sound->source) set_loop(&slot->params, loop, start, end);
    end_change(slot);
}

void fbk_voice_fade(fbk_mixer *mixer, fbk_voice voice, float volume, float seconds)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot && !slot->params.ending) set_fade(&slot->params, volume, seconds);
    end_change(slot);
}

void fbk_voice_fade_out(fbk_mixer *mixer, fbk_voice voice, float seconds)
{
    struct fbk_voice_slot *slot = fbk_voice_lock(mixer, voice);
    if (slot) fade_out(slot, seconds);
    fbk_mixers_unlock();
}

void fbk_voice_stop(fbk_mixer *mixer, fbk_voice voice)
{
    fbk_voice_fade_out(mixer, voice, 0);
}

fbk_voice fbk_channel_voice(fbk_mixer *mixer, int64_t channel, const fbk_sound *sound)
{
    fbk_voice voice = 0;
    fbk_mixers_lock();
    EACH_SLOT (slot, mixer)
        if (slot->channel == channel && slot->params.sound == sound && fbk_slot_is_playing(slot) &&
            !slot->params.ending)
            voice = slot->params.voice;
    fbk_mixers_unlock();
    return voice;
}

void fbk_channel_fade_out(fbk_mixer *mixer, int64_t channel, float seconds)
{
    fbk_mixers_lock();
    clear_channel(mixer, channel, seconds);
    fbk_mixers_unlock();
}

void fbk_channel_stop(fbk_mixer *mixer, int channel)
{
    fbk_channel_fade_out(mixer, channel, 0);
}

void fbk_group_set_volume(fbk_mixer *mixer, fbk_group group, float volume)
{
    if (mixer && (unsigned)group <= FBK_MASTER) mixer->volumes[group] = fbk_limit(volume, 0, MAX_VOLUME);
}

float fbk_group_volume(fbk_mixer *mixer, fbk_group group)
{
    return mixer && (unsigned)group <= FBK_MASTER ? mixer->volumes[group] : 0;
}

static bool plays_in(const struct fbk_voice_slot *slot, fbk_group group)
{
    return fbk_slot_is_playing(slot) && (group == FBK_MASTER || slot->params.group == group);
}

void fbk_group_pause(fbk_mixer *mixer, fbk_group group, bool paused)
{
    fbk_mixers_lock();
    EACH_SLOT (slot, mixer) {
        if (!plays_in(slot, group)) continue;
        slot->params.paused = paused;
        fbk_voice_slot_post(slot);
    }
    fbk_mixers_unlock();
}

void fbk_group_stop(fbk_mixer *mixer, fbk_group group)
{
    fbk_mixers_lock();
    EACH_SLOT (slot, mixer)
        if (plays_in(slot, group)) fade_out(slot, 0);
    fbk_mixers_unlock();
}
