/*
 * The mixer has two sides. The game's threads (control.c) share a lock, and write the parameters of each voice. The
 * thread that renders takes no lock: it collects each voice's newest parameters from a triple buffer, which cannot
 * overflow, and reports back only which voice has ended.
 */
#ifndef AUDIO_MIXER_MIXER_H
#define AUDIO_MIXER_MIXER_H

#include "audio/mixer/kernels.h"
#include "audio/sound.h"

#include <stdatomic.h>

enum {
    FBK_BLOCK = 256, /* the most frames mixed at a time, and the length of the ramp that smooths a change */
    FBK_MUSIC_CHANNEL = -1,
    FBK_BUFFER_IS_NEW = 4
};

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
};

/* The renderer's state of a voice. */
struct fbk_playback {
    struct fbk_voice_params params;
    bool active, started;
    uint64_t position; /* in frames, with 32 bits of fraction */
    float volume, fade_speed;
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
    int channel, priority;
    bool stopped;
    int writing;

    /* Shared. `posted` is the index of the buffer that neither side holds, perhaps with FBK_BUFFER_IS_NEW. */
    struct fbk_voice_params buffers[3];
    atomic_int posted;
    atomic_uint ended; /* the low bits of the voice that ended last: ARMv6 has no cheap 64-bit atomics */

    /* The renderer's side. */
    int reading;
    struct fbk_playback playback;
};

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

    atomic_int rate;
    _Atomic float volumes[FBK_MASTER + 1];
    atomic_uint renders; /* odd during one */
    atomic_bool live;    /* an output's thread renders it, against the clock */

    fbk_audio *output;
    void (*advance)(fbk_audio *output, int frames); /* for an output that has no thread */
    int sleeper_fd;                                 /* an eventfd that the next sound writes, or -1; under the lock */

    fbk_mixer *next;
    fbk_voice last_voice;
    int slot_count;
    struct fbk_voice_slot slots[];
};

/* mixer.c: the game's side. The lock is one for all mixers. */
void fbk_mixers_lock(void);
void fbk_mixers_unlock(void);
void fbk_voice_slot_post(struct fbk_voice_slot *slot);

/* Cuts off every voice of the sound, and returns when no renderer uses it. */
void fbk_mixers_withdraw(const fbk_sound *sound);

/* control.c */

/* False if a voice is playing. Otherwise the next one writes to the eventfd, unless that is -1. */
bool fbk_mixer_wake_on_sound(fbk_mixer *mixer, int fd);

/* The voice of this sound on the channel, unless it is ending; or 0. */
fbk_voice fbk_channel_voice(fbk_mixer *mixer, int channel, const fbk_sound *sound);
void fbk_channel_fade_out(fbk_mixer *mixer, int channel, float seconds);

/* render.c: fbk_mixer_render for outputs. With NULL samples, only time passes. */
void fbk_mixer_mix(fbk_mixer *mixer, int16_t *samples, int frames);

/* playback.c */
void fbk_playback_take(struct fbk_playback *playback, const struct fbk_voice_params *params, struct fbk_bus *bus);
void fbk_playback_mix(struct fbk_playback *playback, struct fbk_bus *bus, int frames, int rate, float group_volume);

/* bus.c: bridges the jumps, limits, writes the samples and clears the bus. `frames` is a whole number of chunks. */
void fbk_bus_drain(struct fbk_bus *bus, int16_t *samples, int frames, int rate);

#endif
