/* The mixer's inner loops. The bus holds floats on the scale of 16-bit samples. Every level gives the same bits. */
#ifndef AUDIO_MIXER_KERNELS_H
#define AUDIO_MIXER_KERNELS_H

#include "core/simd/cpu.h"

enum {
    FBK_RUN_FRACTION_BITS = 20, /* of a position within a run, which leaves 12 bits for whole frames */
    FBK_WEIGHT_BITS = 14,       /* of the linear interpolation */
    FBK_WEIGHT_ONE = 1 << FBK_WEIGHT_BITS,
    FBK_CHUNK = 32 /* the frames that the limiter takes at a time */
};

/* Added to a float of less than 2^22, this leaves the nearest whole number in the low bits. */
#define FBK_ROUNDER 12582912.0F

/* A stretch of one voice with no end or loop point inside. Output frame i is read at start + i × step. */
struct fbk_run {
    const int16_t *samples;
    int channels;
    int readable; /* frames: at least one more than the last position's */
    uint32_t start, step;
    float gain[2], slope[2]; /* frame i gets gain + i × slope. Both are divided by FBK_WEIGHT_ONE already */
    int frames;
};

struct fbk_mix_kernels {
    void (*add)(const struct fbk_run *run, float *left, float *right);
    /* These two take FBK_CHUNK frames. The gain must bring every sample within 16 bits. */
    float (*peak)(const float *left, const float *right);
    void (*emit)(const float *left, const float *right, float gain, float slope, int16_t *samples);
};

FBK_DECLARE_KERNELS(struct fbk_mix_kernels, fbk_mix_kernels);

/* Steady stereo at the output's own rate, as most music is: each frame is read as it is, with no interpolation. */
static inline bool fbk_run_is_direct(const struct fbk_run *run)
{
    return run->step == 1 << FBK_RUN_FRACTION_BITS && !run->start && run->channels == 2 && run->slope[0] == 0 &&
           run->slope[1] == 0;
}

/* One channel's level at a position, times FBK_WEIGHT_ONE. */
static inline float fbk_interpolate(const int16_t *samples, int channels, uint32_t at)
{
    const int16_t *sample = samples + (at >> FBK_RUN_FRACTION_BITS) * channels;
    const int32_t weight = (int32_t)(at >> (FBK_RUN_FRACTION_BITS - FBK_WEIGHT_BITS)) & (FBK_WEIGHT_ONE - 1);
    return (float)(sample[0] * FBK_WEIGHT_ONE + (sample[channels] - sample[0]) * weight);
}

/* What the run adds to one side of output frame i. */
static inline float fbk_run_level(const struct fbk_run *run, int side, int i)
{
    return fbk_interpolate(run->samples + side * (run->channels - 1), run->channels, run->start + i * run->step) *
           (run->gain[side] + (float)i * run->slope[side]);
}

/* The plain kernel, from frame `first` on: the vector kernels leave it their last few frames. */
void fbk_run_add_from(const struct fbk_run *run, int first, float *left, float *right);

#endif
