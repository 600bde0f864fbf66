/*
 * The mixer has two sides. The game's threads (control.c) share a lock, and write each voice's parameters. The thread
 * that renders takes no lock. It collects the newest parameters, and reports each voice's progress, in triple buffers.
 */
#ifndef AUDIO_MIXER_MIXER_H
#define AUDIO_MIXER_MIXER_H

#include "audio/mixer/kernels.h"
#include "audio/mixer/triple.h"
#include "audio/sound.h"

#include <stdatomic.h>

enum { FBK_BLOCK = 256 }; /* the most frames mixed at a time, and the length of the ramp that smooths a change */

/* Outside the range of an int, so that no sound can be given the music's channel or priority. */
#define FBK_MUSIC_CHANNEL INT64_MIN
#define FBK_MUSIC_PRIORITY INT64_MAX

struct fbk_voice_params {
    fbk_voice voice;
    const fbk_sound *sound; /* NULL cuts the voice off */
    fbk_group group;
    float volume, pitch, sides[2];
    float fade_volume, fade_seconds;
    uint32_t volumes_set, fades_set; /* counted, since only the newest parameters arrive */
    bool fading, ending;
    bool paused, loop;
    int loop_start, loop_end;
    int64_t start_time;  /* on the clock of `next_time`; 0 is at once */
    bool held;           /* the renderer must leave the sound alone, but keep the voice */
    uint32_t seeks;      /* each restarts the playback */
    int64_t first_frame; /* where the sound was started, or was last sought */
};

/* Where a voice is at one moment. Positions are in the sound's frames. */
struct fbk_voice_progress {
    fbk_voice voice;
    uint32_t seeks;
    int64_t time;
    double position;
    int64_t loop_start, loop_end; /* the loop that it last went round; both 0 if none */
};

/* The renderer's state of a voice. */
struct fbk_playback {
    struct fbk_voice_params params;
    float volume, fade_speed;
    bool active, started, has_looped;
    int64_t supplied;  /* all the frames that a source has given */
    uint64_t position; /* in frames, with 32 bits of fraction */
    float gain[2], target[2];
    int ramp_left;
    float last[2]; /* its latest output */
    int staged;    /* the frames in `stage`, which come from a source */
    bool source_ended;
    int16_t stage[2 * (FBK_BLOCK + 1)];
};

struct fbk_voice_slot {
    /* The game's side. */
    struct fbk_voice_params params;
    int64_t channel, priority;
    bool stopped;

    /* Shared. */
    struct fbk_triple params_indices, progress_indices;
    struct fbk_voice_params params_buffers[3];
    struct fbk_voice_progress progress_buffers[3];
    atomic_uint ended; /* the low bits of the voice that ended last: ARMv6 has no cheap 64-bit atomics */

    /* The renderer's side. */
    struct fbk_playback playback;
};

/* A NULL mixer has no slots. */
#define EACH_SLOT(slot, mixer)                                             \
    for (struct fbk_voice_slot * (slot) = (mixer) ? (mixer)->slots : NULL; \
         (slot) && (slot) < (mixer)->slots + (mixer)->slot_count; (slot)++)

static inline bool fbk_slot_is_audible(const struct fbk_voice_slot *slot)
{
    return slot->params.sound && slot->ended != (unsigned)slot->params.voice;
}

static inline bool fbk_slot_is_playing(const struct fbk_voice_slot *slot)
{
    return fbk_slot_is_audible(slot) && !slot->stopped;
}

/* Where voices add up. */
struct fbk_bus {
    /* The limiter looks one chunk ahead: the first is left from the block before. */
    _Alignas(64) float levels[2][FBK_CHUNK + FBK_BLOCK];
    float gain, held_peak;
    int hold;

    /* Where a voice ends away from zero, the jump is noted here, and a decaying offset bridges it. */
    float jumps[2][FBK_BLOCK], offset[2];
    bool has_jumps;
};

struct fbk_mixer {
    struct fbk_bus bus;
    int16_t mixed[2 * FBK_BLOCK]; /* of which the frames from `mixed_at` to `mixed_end` are not yet handed out */
    int mixed_at, mixed_end;

    /*
     * When the next frame that is handed out will be heard. An output that keeps real time sets it before it mixes, on
     * the clock of fbk_now(). Otherwise it only counts the frames, and `counted_time` passes it on to the game's side.
     */
    int64_t next_time, time_remainder;
    struct fbk_triple time_indices;
    int64_t counted_time[3];
    int64_t counted_at; /* the game's side: the time of fbk_now() that it takes the newest count for */

    atomic_int rate;
    _Atomic float volumes[FBK_MASTER + 1];
    _Atomic float owner_volume; /* from FBKIT_VOLUME, on top of the game's own */
    atomic_uint renders;        /* odd during one */
    atomic_bool live;           /* an output's thread renders it, against the clock */
    atomic_bool hidden;         /* while another VT is shown */
    atomic_bool paused;         /* by fbk_audio_pause */

    fbk_audio *output;
    void (*advance)(fbk_audio *output, int frames); /* for an output that has no thread */
    int sleeper_fd;                                 /* an eventfd that the next sound writes, or -1; under the lock */

    fbk_mixer *next;
    fbk_voice last_voice;
    int slot_count;
    struct fbk_voice_slot slots[];
};

/* The gain for a volume from 0 to 100. Squaring makes equal steps sound about equal. */
static inline float fbk_volume_gain(int percent)
{
    return (float)(percent * percent) / 10000;
}

/* mixer.c: the game's side. The lock is one for all mixers. */
void fbk_mixers_lock(void);
void fbk_mixers_unlock(void);
void fbk_voice_slot_post(struct fbk_voice_slot *slot);

/* Cuts off every voice of the sound, and returns when no renderer uses it. */
void fbk_mixers_withdraw(const fbk_sound *sound);

/* The same, but the voices stay, silent, until they resume from another frame. */
void fbk_mixers_hold(const fbk_sound *sound);
void fbk_mixers_resume(const fbk_sound *sound, int64_t first_frame);

/* Takes the lock and returns the voice's slot, or NULL if it is not playing. Unlock in either case. */
struct fbk_voice_slot *fbk_voice_lock(fbk_mixer *mixer, fbk_voice voice);

/* Converts a time of fbk_now() to the clock of `next_time`. Call it under the lock. */
int64_t fbk_mixer_time(fbk_mixer *mixer, int64_t time);

/* control.c */

fbk_voice fbk_play_music(fbk_mixer *mixer, const fbk_sound *sound, const fbk_play_options *options,
                         int64_t first_frame);

bool fbk_mixer_is_silent(fbk_mixer *mixer);

/* False if a voice is playing. Otherwise the next one writes to the eventfd, unless that is -1. */
bool fbk_mixer_wake_on_sound(fbk_mixer *mixer, int fd);

/* The voice of this sound on the channel, unless it is ending; or 0. */
fbk_voice fbk_channel_voice(fbk_mixer *mixer, int64_t channel, const fbk_sound *sound);
void fbk_channel_fade_out(fbk_mixer *mixer, int64_t channel, float seconds);

/* render.c: fbk_mixer_render for outputs. With NULL samples, only time passes. */
void fbk_mixer_mix(fbk_mixer *mixer, int16_t *samples, int frames);

/* playback.c */
void fbk_playback_take(struct fbk_playback *playback, const struct fbk_voice_params *params, struct fbk_bus *bus);

/* `time` is when the first of these frames will be heard. */
void fbk_playback_mix(struct fbk_playback *playback, struct fbk_bus *bus, int frames, int rate, float group_volume,
                      int64_t time);

/* `time` is when the next frame to be mixed will be heard. */
struct fbk_voice_progress fbk_playback_progress(const struct fbk_playback *playback, int64_t time);

/* bus.c: bridges the jumps, limits, writes the samples and clears the bus. `frames` is a whole number of chunks. */
void fbk_bus_drain(struct fbk_bus *bus, int16_t *samples, int frames, int rate);

#endif
