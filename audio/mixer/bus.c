/* From the sum of the voices to 16-bit samples. */
#include "audio/mixer/mixer.h"
#include "core/memory.h"

#include <math.h>

#define CEILING 32767.0F
#define BRIDGE_SECONDS 0.002F /* the time constant of the offset that hides a jump */
#define HOLD_SECONDS 0.05F    /* longer than a cycle of any audible bass, which a moving gain would distort */
#define RECOVERY_SECONDS 0.15F

static void bridge_jumps(struct fbk_bus *bus, int frames, int rate)
{
    const float decay = 1 - 1 / (BRIDGE_SECONDS * (float)rate);
    bus->has_jumps = false;
    for (int side = 0; side < 2; side++) {
        float offset = bus->offset[side];
        for (int i = 0; i < frames; i++) {
            offset = offset * decay + bus->jumps[side][i];
            bus->levels[side][FBK_CHUNK + i] += offset;
        }
        memset(bus->jumps[side], 0, frames * sizeof(float));
        bus->offset[side] = fabsf(offset) < 0.1F ? 0 : offset;
        bus->has_jumps |= bus->offset[side] != 0;
    }
}

/* The gain for the end of this chunk, low enough for the next one too: the wave is turned down, never clipped. */
static float next_gain(struct fbk_bus *bus, float next_peak, int rate)
{
    const float peak = FBK_MAX(bus->held_peak, next_peak);
    bus->held_peak = next_peak;
    if (peak * bus->gain > CEILING * 0.98F) bus->hold = (int)(HOLD_SECONDS * (float)rate);
    float gain = bus->gain;
    if (bus->hold > 0)
        bus->hold -= FBK_CHUNK;
    else if (gain < 1)
        gain = fbk_limit(gain * (1 + FBK_CHUNK / (RECOVERY_SECONDS * (float)rate)), 0, 1);
    return peak * gain > CEILING ? CEILING / peak : gain;
}

void fbk_bus_drain(struct fbk_bus *bus, int16_t *samples, int frames, int rate)
{
    const struct fbk_mix_kernels *kernels = FBK_KERNELS(fbk_mix_kernels);
    if (bus->has_jumps) bridge_jumps(bus, frames, rate);
    for (int at = 0; at < frames; at += FBK_CHUNK) {
        const float *left = bus->levels[0] + at, *right = bus->levels[1] + at;
        const float gain = next_gain(bus, kernels->peak(left + FBK_CHUNK, right + FBK_CHUNK), rate);
        kernels->emit(left, right, bus->gain, (gain - bus->gain) / FBK_CHUNK, samples + 2 * at);
        bus->gain = gain;
    }
    for (int side = 0; side < 2; side++) {
        memcpy(bus->levels[side], bus->levels[side] + frames, FBK_CHUNK * sizeof(float));
        memset(bus->levels[side] + FBK_CHUNK, 0, frames * sizeof(float));
    }
}
