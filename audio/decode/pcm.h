/* Decoded samples, and how a pack holds them. */
#ifndef AUDIO_DECODE_PCM_H
#define AUDIO_DECODE_PCM_H

#include "core/files/asset.h"

enum {
    FBK_USUAL_RATE = 48000,
    FBK_MAX_RATE = 768000,
    FBK_MAX_CHANNELS = 32,
    FBK_MAX_SOUND_FRAMES = 1 << 27 /* 46 minutes at the usual rate */
};

struct fbk_pcm {
    const int16_t *samples; /* interleaved, low byte first. Nothing past the last is read */
    int frames, channels, rate;
    int loop_start, loop_end; /* both 0 if it has no loop of its own */
};

/* In a pack, the samples follow this. */
struct fbk_packed_sound {
    int32_t channels, rate, loop_start, loop_end;
};

/* `name` is for the message. */
int fbk_check_format(const char *name, int channels, int rate);

/* Points `pcm` into a pack's sound, and checks all of its members. */
int fbk_pcm_unpack(const struct fbk_asset *file, struct fbk_pcm *pcm);

/* Rounds a level whose full scale is 1. What lies beyond is clipped, and what is not a number is silence. */
static inline int16_t fbk_sample_from_level(float level)
{
    if (level >= 32767.0F / 32768) return INT16_MAX;
    if (level > -1) return (int16_t)(level * 32768 + (level < 0 ? -0.5F : 0.5F));
    return level <= -1 ? INT16_MIN : 0;
}

#endif
