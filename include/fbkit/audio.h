/* Sending a mixer's sound to a card or a file. fbk_open does this for you, as kit->audio. */
#ifndef FBKIT_AUDIO_H
#define FBKIT_AUDIO_H

#include "base.h"

FBK_BEGIN_API

/* FBKIT_AUDIO and FBKIT_AUDIO_LATENCY override these. */
typedef struct fbk_audio_options {
    const char *device;    /* An ALSA name, "none" or "FILE.wav". Default: ALSA's "default", or else any card */
    int latency_ms;        /* How far ahead to mix at first. Default: 8 */
    const char *connector; /* Where the picture is, such as "HDMI-A-1". On a Pi, that port's card is then preferred */
} fbk_audio_options;

/* What was really obtained. A replay repeats the answers, so in a game ask on the game's thread. */
typedef struct fbk_audio_info {
    char device[128];   /* the ALSA name or the file; "none" while there is neither */
    char note[512];     /* why there is no sound, or what falls short, and the cure; empty if all is well */
    bool playing;       /* a card or a file is taking the sound */
    bool realtime;      /* the audio thread has real-time priority */
    int rate;           /* frames a second */
    int period, buffer; /* how much is mixed at a time, and how far ahead, in frames */
    double latency_ms;  /* the buffer's length; the card and the speakers add their own */
    uint64_t underruns;
} fbk_audio_info;

fbk_audio *fbk_audio_open_sized(fbk_mixer *mixer, const fbk_audio_options *options, size_t size);
void fbk_audio_query_sized(fbk_audio *audio, fbk_audio_info *info, size_t size);

/* Plays a mixer on a card or into a file. A missing or busy card is no failure: the mixer keeps time in silence, and
 * sound starts when the card can take it. */
static inline fbk_audio *fbk_audio_open(fbk_mixer *mixer, const fbk_audio_options *options)
{
    return fbk_audio_open_sized(mixer, options, sizeof *options);
}

/* Ends the output. Fails if the WAV file could not be written whole. */
int fbk_audio_close(fbk_audio *audio);

/* Pauses all sound and releases the card, or resumes. The kit also pauses while another VT is shown. */
void fbk_audio_pause(fbk_audio *audio, bool paused);

/* The state of the output: its device, delay and underruns, or why there is no sound. */
static inline fbk_audio_info fbk_audio_query(fbk_audio *audio)
{
    fbk_audio_info info;
    fbk_audio_query_sized(audio, &info, sizeof info);
    return info;
}

FBK_END_API

#endif
