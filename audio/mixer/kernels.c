#include "audio/mixer/kernels.h"

#include "core/memory.h"
#include "core/simd/inline.h"

#include <math.h>

enum { BLOCK = 4 };

/* A block's frames go through each stage together, since the Pi 1 waits eight cycles for every float result. */
ALWAYS_INLINE int add_steady(struct fbk_run run, int channels, int i, float *restrict left, float *restrict right)
{
    for (uint32_t at = run.start + i * run.step; i + BLOCK <= run.frames; i += BLOCK) {
        float levels[BLOCK][2];
#pragma GCC unroll 4
        for (int j = 0; j < BLOCK; j++, at += run.step) {
            levels[j][0] = fbk_interpolate(run.samples, channels, at);
            levels[j][1] = fbk_interpolate(run.samples + channels - 1, channels, at);
        }
#pragma GCC unroll 4
        for (int j = 0; j < BLOCK; j++) {
            left[i + j] += levels[j][0] * run.gain[0];
            right[i + j] += levels[j][1] * run.gain[1];
        }
    }
    return i;
}

/* With the channels as a constant, the compiler interpolates a mono sound only once. */
ALWAYS_INLINE void add_as(struct fbk_run run, int channels, int first, float *restrict left, float *restrict right)
{
    run.channels = channels;
    if (run.slope[0] == 0 && run.slope[1] == 0) first = add_steady(run, channels, first, left, right);
    for (int i = first; i < run.frames; i++) {
        left[i] += fbk_run_level(&run, 0, i);
        right[i] += fbk_run_level(&run, 1, i);
    }
}

void fbk_run_add_from(const struct fbk_run *run, int first, float *left, float *right)
{
    if (run->channels == 2)
        add_as(*run, 2, first, left, right);
    else
        add_as(*run, 1, first, left, right);
}

static void add(const struct fbk_run *run, float *restrict left, float *restrict right)
{
    int i = 0;
    if (fbk_run_is_direct(run)) {
        /* Scaling by a power of two changes no bits, whichever factor takes it. */
        const float left_gain = run->gain[0] * FBK_WEIGHT_ONE, right_gain = run->gain[1] * FBK_WEIGHT_ONE;
        for (const int16_t *sample = run->samples; i + BLOCK <= run->frames; i += BLOCK, sample += 2 * BLOCK) {
            UNROLLED for (int j = 0; j < BLOCK; j++)
            {
                left[i + j] += (float)sample[2 * j] * left_gain;
                right[i + j] += (float)sample[2 * j + 1] * right_gain;
            }
        }
    }
    fbk_run_add_from(run, i, left, right);
}

static float peak(const float *left, const float *right)
{
    float highest = 0;
    for (int i = 0; i < FBK_CHUNK; i++) highest = FBK_MAX(highest, FBK_MAX(fabsf(left[i]), fabsf(right[i])));
    return highest;
}

static int16_t rounded(float level)
{
    const float shifted = level + FBK_ROUNDER;
    uint32_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (int16_t)bits;
}

static void emit(const float *left, const float *right, float gain, float slope, int16_t *samples)
{
    for (int i = 0; i < FBK_CHUNK; i++) {
        samples[2 * i] = rounded(left[i] * (gain + (float)i * slope));
        samples[2 * i + 1] = rounded(right[i] * (gain + (float)i * slope));
    }
}

const struct fbk_mix_kernels fbk_mix_kernels_c = { .add = add, .peak = peak, .emit = emit };
FBK_DEFINE_KERNELS(struct fbk_mix_kernels, fbk_mix_kernels);
