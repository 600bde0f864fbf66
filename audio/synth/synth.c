#include "audio/synth/synth.h"

#include "core/memory.h"

#include <math.h>

enum { CONTROL_FRAMES = 32, NOISE_LEVELS_A_CYCLE = 32 }; /* envelope, pitch and filters move once in CONTROL_FRAMES */
#define TURN 4294967296.0F
#define QUARTER_TURN 0x40000000U
#define HIGHEST_HZ (0.45F * FBK_USUAL_RATE)
#define PI 3.14159265F

float fbk_interval(float semitones)
{
    const float octaves = fbk_limit(semitones / 12, -40, 40);
    const int whole = (int)(octaves + 40.5F) - 40;
    const float x = (octaves - (float)whole) * 0.69314718F;
    const uint32_t bits = (uint32_t)(whole + 127) << 23;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power * (1 + x * (1 + x * (1 / 2.0F + x * (1 / 6.0F + x * (1 / 24.0F + x * (1 / 120.0F + x / 720))))));
}

static float triangle(uint32_t phase)
{
    return fabsf((float)(int32_t)(phase + QUARTER_TURN)) * (4 / TURN) - 1;
}

static float sine(uint32_t phase)
{
    const float x = triangle(phase) * (PI / 2), square = x * x;
    return x * (1 + square * (-1 / 6.0F + square * (1 / 120.0F + square * (-1 / 5040.0F + square * (1 / 372000.0F)))));
}

static uint32_t step_for(float hz)
{
    return (uint32_t)(fbk_limit(hz, 0, HIGHEST_HZ) * (TURN / FBK_USUAL_RATE));
}

/* Its jump is rounded over two frames, which takes out most of the aliasing. */
static float saw(uint32_t phase, uint32_t step)
{
    const float ramp = (float)phase * (2 / TURN) - 1;
    const uint32_t from_jump = FBK_MIN(phase, ~phase);
    if (from_jump >= step) return ramp;
    const float nearness = 1 - (float)from_jump / (float)step;
    return ramp + (phase == from_jump ? nearness : -nearness) * nearness;
}

static float wave_at(const fbk_tone *tone, uint32_t phase, uint32_t step)
{
    switch (tone->wave) {
    case FBK_TRIANGLE: return triangle(phase);
    case FBK_SAW: return saw(phase + 2 * QUARTER_TURN, step);
    case FBK_SINE: return sine(phase);
    default: /* two saws make a pulse that has no offset, whatever its duty */
        return (saw(phase - (uint32_t)(tone->duty * TURN), step) - saw(phase, step)) /
               (2 * FBK_MAX(tone->duty, 1 - tone->duty));
    }
}

static float white_noise(struct fbk_synth *synth)
{
    synth->random = synth->random * 1664525 + 1013904223;
    return (float)(int32_t)synth->random * (2 / TURN);
}

/* A state-variable filter of two poles, in the trapezoidal form, which stays stable while it is swept. */
static void tune_filter(struct fbk_filter *filter, float hz, float resonance)
{
    const uint32_t angle = step_for(hz) / 2;
    filter->tuning = sine(angle) / sine(angle + QUARTER_TURN);
    filter->damping = 1.4142F - 1.25F * resonance;
    filter->scale = 1 / (1 + filter->tuning * (filter->tuning + filter->damping));
}

static float run_filter(struct fbk_filter *filter, float level, bool keep_low)
{
    const float high = (level - (filter->tuning + filter->damping) * filter->band - filter->low) * filter->scale;
    const float band = filter->tuning * high + filter->band, low = filter->tuning * band + filter->low;
    filter->band = band + filter->tuning * high;
    filter->low = low + filter->tuning * band;
    return keep_low ? low : high;
}

/* From 1 to 0, fast at first, as a struck thing dies away. */
static float fall(float elapsed, float length)
{
    const float left = fbk_limit(1 - elapsed / length, 0, 1);
    return left * left;
}

static float envelope(const fbk_tone *tone, float time)
{
    const float held = FBK_MIN(time, tone->seconds), release = fall(time - held, tone->release);
    if (held < tone->attack) return release * held / tone->attack;
    if (tone->decay == 0) return release;
    return release * (tone->sustain + (1 - tone->sustain) * fall(held - tone->attack, tone->decay));
}

static void control(struct fbk_synth *synth)
{
    const fbk_tone *tone = &synth->tone;
    const int frames = FBK_MIN(CONTROL_FRAMES, synth->length - synth->age), next = synth->age + frames;
    const float time = (float)synth->age / FBK_USUAL_RATE;
    const float level = next == synth->length ? 0 : envelope(tone, (float)next / FBK_USUAL_RATE);
    synth->level_step = (level - synth->level) / (float)frames;

    const float pitch = tone->slide * fbk_limit(time / tone->slide_time, 0, 1) +
                        tone->vibrato * sine(step_for(tone->vibrato_hz) * synth->age);
    const float hz = tone->hz * fbk_interval(pitch), spread = fbk_interval(tone->detune / 2);
    synth->steps[0] = step_for(hz / spread);
    synth->steps[1] = step_for(hz * spread);
    synth->fm_step = step_for(hz * tone->fm_ratio);
    if (tone->lowpass > 0)
        tune_filter(&synth->lowpass, tone->lowpass * fbk_interval(tone->sweep * level), tone->resonance);
}

static float oscillate(struct fbk_synth *synth)
{
    const fbk_tone *tone = &synth->tone;
    if (tone->wave == FBK_NOISE) {
        synth->noise_time -= (float)synth->steps[0] * (NOISE_LEVELS_A_CYCLE / TURN);
        if (synth->noise_time < 0) {
            synth->noise_time = FBK_MAX(synth->noise_time + 1, 0);
            synth->held_noise = white_noise(synth);
        }
        return synth->held_noise;
    }
    uint32_t shift = 0;
    if (tone->fm > 0) { /* in 256ths at first, so that many turns fit */
        shift = (uint32_t)(int32_t)(sine(synth->fm_phase) * tone->fm * synth->level * (TURN / 256 / (2 * PI))) << 8;
        synth->fm_phase += synth->fm_step;
    }
    float level = wave_at(tone, synth->phases[0] + shift, synth->steps[0]);
    if (tone->detune > 0) level = (level + wave_at(tone, synth->phases[1] + shift, synth->steps[1])) / 2;
    for (int i = 0; i < 2; i++) synth->phases[i] += synth->steps[i];
    return level;
}

int fbk_synth_render(struct fbk_synth *synth, float *levels, int frames)
{
    struct fbk_synth now = *synth; /* a copy, which the stores to `levels` cannot touch */
    const fbk_tone *tone = &now.tone;
    frames = FBK_MIN(frames, now.length - now.age);
    for (int i = 0; i < frames; i++, now.age++) {
        if (now.age % CONTROL_FRAMES == 0) control(&now);
        float level = oscillate(&now);
        if (tone->noise > 0) level += (white_noise(&now) - level) * tone->noise;
        if (tone->lowpass > 0) level = run_filter(&now.lowpass, level, true);
        if (tone->highpass > 0) level = run_filter(&now.highpass, level, false);
        levels[i] = level * now.level * tone->volume;
        now.level += now.level_step;
    }
    *synth = now;
    return frames;
}

static void by_default(float *value, float usual)
{
    if (*value == 0) *value = usual;
}

void fbk_synth_start(struct fbk_synth *synth, const fbk_tone *tone, uint32_t seed)
{
    *synth = (struct fbk_synth){ .tone = *tone, .random = seed * 2654435761U };
    fbk_tone *own = &synth->tone;
    by_default(&own->hz, 440);
    by_default(&own->volume, 0.5F);
    by_default(&own->attack, 0.002F);
    by_default(&own->release, 0.02F);
    const bool dies_away = own->decay > 0 && own->sustain == 0;
    by_default(&own->seconds, dies_away ? own->attack + own->decay : 0.2F);
    by_default(&own->slide_time, own->seconds);
    by_default(&own->vibrato_hz, 6);
    by_default(&own->duty, 0.5F);
    by_default(&own->fm_ratio, 1);
    own->duty = fbk_limit(own->duty, 0.01F, 0.99F);

    const float whole = own->seconds + own->release;
    synth->length = (int)((dies_away ? FBK_MIN(whole, own->attack + own->decay) : whole) * FBK_USUAL_RATE + 0.5F);
    tune_filter(&synth->highpass, own->highpass, 0);
}

/* clang-format off */
#define FIELD(name, low, high) { #name, offsetof(fbk_tone, name), low, high }
/* clang-format on */

const struct fbk_tone_field fbk_tone_fields[FBK_TONE_FIELDS] = {
    FIELD(hz, 0, 20000),       FIELD(seconds, 0, 600),  FIELD(volume, 0, 4),       FIELD(attack, 0, 60),
    FIELD(decay, 0, 60),       FIELD(sustain, 0, 1),    FIELD(release, 0, 60),     FIELD(slide, -120, 120),
    FIELD(slide_time, 0, 600), FIELD(vibrato, 0, 48),   FIELD(vibrato_hz, 0, 200), FIELD(duty, 0, 1),
    FIELD(detune, 0, 48),      FIELD(fm, 0, 50),        FIELD(fm_ratio, 0, 32),    FIELD(noise, 0, 1),
    FIELD(lowpass, 0, 20000),  FIELD(sweep, -120, 120), FIELD(resonance, 0, 1),    FIELD(highpass, 0, 20000),
};
