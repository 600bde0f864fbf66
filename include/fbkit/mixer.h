/*
 * Playing sounds. A volume of 1 leaves a sound as it is; pan runs from -1 (left) to 1; a pitch of 2 is an octave up.
 * Every start, stop and change is smoothed, so none clicks. Any thread may make these calls.
 */
#ifndef FBKIT_MIXER_H
#define FBKIT_MIXER_H

#include "sound.h"

FBK_BEGIN_API

/* The handle of a sound that is playing. It is never reused, and calls on 0 or on a voice that has ended do nothing. */
typedef uint64_t fbk_voice;

typedef enum fbk_group { FBK_EFFECTS, FBK_MUSIC, FBK_MASTER } fbk_group;

typedef struct fbk_play_options {
    float volume; /* Default: 1. Below 0 is silence. For a computed volume, which may be 0, use fbk_play_at */
    float pan;
    float pitch; /* Default: 1 */
    float fade;  /* Seconds to fade in, while the channel's last sound fades out */
    bool loop;
    bool paused;
    int loop_start, loop_end; /* In frames, the end left out. Default: the file's own loop, or else all of it */
    int channel;              /* Any number but 0. The sound replaces the last one on that channel */
    int priority;             /* When all voices are busy, one of lower or equal priority is stopped to make room */
    fbk_group group;
    int64_t time; /* When it is to be heard, on the clock of fbk_now(). Default, or if too late: at once */
} fbk_play_options;

fbk_voice fbk_play_sized(fbk_mixer *mixer, const fbk_sound *sound, const fbk_play_options *options, size_t size);

/* NULL options: full volume, centred, once. A NULL sound plays nothing. */
static inline fbk_voice fbk_play(fbk_mixer *mixer, const fbk_sound *sound, const fbk_play_options *options)
{
    return fbk_play_sized(mixer, sound, options, sizeof *options);
}

/* Plays once. Unlike in the options, a volume of 0 is silence. */
fbk_voice fbk_play_at(fbk_mixer *mixer, const fbk_sound *sound, float volume, float pan);

void fbk_voice_set_volume(fbk_mixer *mixer, fbk_voice voice, float volume); /* 0 to 16 */
void fbk_voice_set_pan(fbk_mixer *mixer, fbk_voice voice, float pan);
void fbk_voice_set_pitch(fbk_mixer *mixer, fbk_voice voice, float pitch); /* 1/256 to 256 */
void fbk_voice_pause(fbk_mixer *mixer, fbk_voice voice, bool paused);

/* With the loop off, the voice plays on to the sound's end. The points are as in fbk_play_options. */
void fbk_voice_set_loop(fbk_mixer *mixer, fbk_voice voice, bool loop, int start, int end);

/* Moves the volume evenly to a new one. */
void fbk_voice_fade(fbk_mixer *mixer, fbk_voice voice, float volume, float seconds);

/* Fades to silence, then ends. Changing the volume afterwards does not cancel that. */
void fbk_voice_fade_out(fbk_mixer *mixer, fbk_voice voice, float seconds);

/* Ends it at once, without a click. */
void fbk_voice_stop(fbk_mixer *mixer, fbk_voice voice);

/* True while it is paused, too. A replay repeats the answers, so in a game ask on the game's thread. */
bool fbk_voice_playing(fbk_mixer *mixer, fbk_voice voice);

/*
 * Which part of its sound or music a voice is playing at a time of fbk_now(), in seconds from the start. A time of 0 is
 * now. It allows for the card's delay, so it tells what is heard. -1 once the voice has ended. A replay repeats it.
 */
double fbk_voice_position(fbk_mixer *mixer, fbk_voice voice, int64_t time);

/* Returns when the voice has ended. Returns at once if it loops, or if it or the whole output is paused. */
void fbk_voice_wait(fbk_mixer *mixer, fbk_voice voice);

/* Stops the sound that plays on a channel. */
void fbk_channel_stop(fbk_mixer *mixer, int channel);

/* All volumes start at 1. */
void fbk_group_set_volume(fbk_mixer *mixer, fbk_group group, float volume);
float fbk_group_volume(fbk_mixer *mixer, fbk_group group);

/* Pause, resume or stop the voices that the group has now; FBK_MASTER has them all. Later ones play as usual. */
void fbk_group_pause(fbk_mixer *mixer, fbk_group group, bool paused);
void fbk_group_stop(fbk_mixer *mixer, fbk_group group);

/* A mixer of your own; the kit's is kit->mixer. 0 means 48,000 frames a second, and 64 voices (4,096 at most). */
fbk_mixer *fbk_mixer_new(int rate, int voices);

/* Close its fbk_audio first. */
void fbk_mixer_free(fbk_mixer *mixer);

/* Mixes the next `frames` pairs of left and right samples, on one thread at a time. -EBUSY if it has an fbk_audio. */
int fbk_mixer_render(fbk_mixer *mixer, int16_t *samples, int frames);

FBK_END_API

#endif
