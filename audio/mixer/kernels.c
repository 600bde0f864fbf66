#include "audio/mixer/kernels.h"

#include "core/memory.h"

#include <math.h>

/* With the channels and the lack of a ramp as constants, the compiler drops what those cases do not need. */
static inline __attribute__((always_inline)) void add_as(struct fbk_run run, int channels, bool ramps, int first,
                                                         float *restrict left, float *restrict right)
{
    run.channels = channels;
    for (int i = first; i < run.frames; i++) {
        const int frame = ramps ? i : 0;
        struct fbk_run here = run;
        if (!ramps) here.start += i * run.step;
        left[i] += fbk_run_level(&here, 0, frame);
        right[i] += fbk_run_level(&here, 1, frame);
    }
}

void fbk_run_add_from(const struct fbk_run *run, int first, float *left, float *right)
{
    const bool ramps = run->slope[0] != 0 || run->slope[1] != 0;
    if (run->channels == 2)
        add_as(*run, 2, true, first, left, right);
    else if (ramps)
        add_as(*run, 1, true, first, left, right);
    else
        add_as(*run, 1, false, first, left, right);
}

static void add(const struct fbk_run *run, float *left, float *right)
{
    fbk_run_add_from(run, 0, left, right);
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
