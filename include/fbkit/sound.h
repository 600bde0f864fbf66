/* Sounds: from files, from raw samples, from tones, or from your own function. mixer.h plays them. */
#ifndef FBKIT_SOUND_H
#define FBKIT_SOUND_H

#include "base.h"

FBK_BEGIN_API

typedef struct fbk_sound fbk_sound;

typedef enum fbk_encoding {
    FBK_PCM_S16, /* low byte first */
    FBK_PCM_S16_BIG,
    FBK_PCM_U8,
    FBK_PCM_S8,
    FBK_PCM_FLOAT /* 32 bits, low byte first, from -1 to 1 */
} fbk_encoding;

typedef enum fbk_wave { FBK_SQUARE, FBK_TRIANGLE, FBK_SAW, FBK_SINE, FBK_NOISE } fbk_wave;

/* Times are in seconds, and intervals in semitones. Zero means the default. */
typedef struct fbk_tone {
    fbk_wave wave;
    float hz;      /* Default: 440. Noise takes a new level 32 times a cycle */
    float seconds; /* Until the release starts. Default: 0.2, or the length of a decay to silence */
    float volume;  /* Default: 0.5 */

    float attack;  /* The rise from silence. Default: 0.002 */
    float decay;   /* The fall from there to `sustain`. Default: none */
    float sustain; /* The level after a decay, from 0 to 1 */
    float release; /* The fall to silence. Default: 0.02 */

    float slide;      /* How far the pitch moves, up or down */
    float slide_time; /* How long the slide takes. Default: `seconds` */
    float vibrato;    /* Its depth */
    float vibrato_hz; /* Default: 6 */

    float duty;     /* The part of a square wave's cycle that is high. Default: 0.5 */
    float detune;   /* Splits the wave into two, this far apart: 0.1 is a chorus, and 12 an octave */
    float fm;       /* Depth of phase modulation, in radians, for bells, pianos and brass. It follows the envelope */
    float fm_ratio; /* The modulator's frequency divided by the tone's. Default: 1 */
    float noise;    /* The share of white noise, from 0 to 1 */

    float lowpass;   /* The low-pass filter's cutoff, in Hz. Default: no filter */
    float sweep;     /* How far the envelope raises that cutoff */
    float resonance; /* Of that filter, from 0 to 1 */
    float highpass;  /* The high-pass filter's cutoff, in Hz. Default: no filter */
} fbk_tone;

/*
 * Writes up to `frames` pairs of left and right samples, and returns how many; fewer ends the voice. It runs on the
 * audio thread, so it must not wait, allocate or call the kit.
 */
typedef int fbk_source(void *context, int16_t *samples, int frames);

/* Decodes a whole WAV, OGG, FLAC or MP3 file, a module or a tune. */
fbk_sound *fbk_sound_load(const char *name);

/* A file of samples with no header. */
fbk_sound *fbk_sound_load_raw(const char *name, fbk_encoding encoding, int channels, int rate);

/* Copies `size` bytes of interleaved samples. */
fbk_sound *fbk_sound_new(const void *samples, size_t size, fbk_encoding encoding, int channels, int rate);

fbk_sound *fbk_sound_new_tone_sized(const fbk_tone *tone, size_t size);

/* Synthesises a sound. A laser: `fbk_sound_new_tone(&(fbk_tone){ .hz = 1200, .slide = -24, .decay = 0.2F })`. */
static inline fbk_sound *fbk_sound_new_tone(const fbk_tone *tone)
{
    return fbk_sound_new_tone_sized(tone, sizeof *tone);
}

/* A sound that `source` makes while it plays, at `rate` frames a second. */
fbk_sound *fbk_sound_new_source(fbk_source *source, void *context, int rate);

/* Stops the voices that play it. When this returns, a source will not be called again. */
void fbk_sound_free(fbk_sound *sound);

/* Writes a 16-bit WAV file, with the loop points. A failure leaves an existing file as it was. */
int fbk_sound_save(const fbk_sound *sound, const char *path);

int fbk_sound_rate(const fbk_sound *sound);     /* frames a second */
int fbk_sound_channels(const fbk_sound *sound); /* 1 or 2 */
int fbk_sound_frames(const fbk_sound *sound);   /* 0 for a source */

/* Interleaved; NULL for a source. */
const int16_t *fbk_sound_samples(const fbk_sound *sound);

FBK_END_API

#endif
