/* One sounding note, at FBK_USUAL_RATE. It uses no libm, so tones and tunes are the same on every CPU. */
#ifndef AUDIO_SYNTH_SYNTH_H
#define AUDIO_SYNTH_SYNTH_H

#include "audio/sound.h"

/* A number in fbk_tone: its name in tunes and messages, and its range. */
struct fbk_tone_field {
    char name[12];
    int offset;
    float low, high;
};

enum { FBK_TONE_FIELDS = 20 };
extern const struct fbk_tone_field fbk_tone_fields[FBK_TONE_FIELDS];

static inline float *fbk_tone_value(fbk_tone *tone, const struct fbk_tone_field *field)
{
    return (float *)(void *)((char *)tone + field->offset);
}

struct fbk_filter {
    float tuning, damping, scale;
    float band, low;
};

struct fbk_synth {
    fbk_tone tone;   /* with the defaults filled in */
    int age, length; /* in frames */
    float level, level_step;
    uint32_t phases[2], steps[2], fm_phase, fm_step;
    uint32_t random;
    float held_noise, noise_time;
    struct fbk_filter lowpass, highpass;
};

/* The tone's numbers must be in range. */
void fbk_synth_start(struct fbk_synth *synth, const fbk_tone *tone, uint32_t seed);

/* Returns the frames written: fewer when the note ends. */
int fbk_synth_render(struct fbk_synth *synth, float *levels, int frames);

/* The ratio of frequencies that so many semitones make. */
float fbk_interval(float semitones);

#endif
