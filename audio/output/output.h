/* What the kit and the tools need of the sound output, beyond fbkit/audio.h. */
#ifndef AUDIO_OUTPUT_OUTPUT_H
#define AUDIO_OUTPUT_OUTPUT_H

#include <fbkit/audio.h>

enum { FBK_DEVICE_NAME_SIZE = 128 };

/* An output with no card and no thread, for a virtual clock. It writes the WAV file if one is asked for. */
fbk_audio *fbk_audio_open_virtual(fbk_mixer *mixer, const char *device);
void fbk_audio_advance(fbk_audio *audio, int frames);

/* Makes such an output a real one. */
int fbk_audio_start(fbk_audio *audio, const fbk_audio_options *options);

/* Pauses while another VT is shown. It leaves the game's own fbk_audio_pause as it is. */
void fbk_audio_hide(fbk_audio *audio, bool hidden);

/* Unlike fbk_audio_query, this is no part of a recording. */
uint64_t fbk_audio_underruns(const fbk_audio *audio);

struct fbk_sound_device {
    const char *name, *description;
    const char *problem; /* why it cannot play, and the cure; NULL if it can */
    bool chosen;         /* a game would play on it */
    int rate, period, buffer;
};

typedef void fbk_sound_device_visitor(const struct fbk_sound_device *device, void *context);

/*
 * Tries each device that a game would, in the same order, and then the cards' direct names; nothing is played. Fails,
 * with the reason, if a game would be silent. `connector` is as in fbk_audio_options.
 */
int fbk_audio_survey(const char *connector, fbk_sound_device_visitor *visit, void *context);

/* FBKIT_AUDIO, or else `device`; NULL for the automatic choice. */
const char *fbk_audio_device(const char *device);
bool fbk_audio_is_file(const char *device);

/* The period to ask for, from FBKIT_AUDIO_LATENCY or else `latency_ms`; or an error. */
int fbk_audio_period(int latency_ms, int rate);

/* FBKIT_VOLUME, from 0 to 100; or an error. */
int fbk_audio_volume(void);

#endif
