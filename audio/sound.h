/* The inside of a sound, and the ways to make sounds and music that packs and tools need. */
#ifndef AUDIO_SOUND_H
#define AUDIO_SOUND_H

#include "core/files/asset.h"

#include <fbkit/music.h>

enum {
    FBK_USUAL_RATE = 48000,
    FBK_MAX_RATE = 768000,
    FBK_MAX_CHANNELS = 32,
    FBK_MAX_SOUND_FRAMES = 1 << 27 /* 46 minutes at the usual rate */
};

/* Decoded sound: all that a pack has to store. */
struct fbk_pcm {
    const int16_t *samples; /* interleaved, low byte first. Nothing past the last is read */
    int frames, channels, rate;
    int loop_start, loop_end; /* both 0 if it has no loop of its own */
};

/* In a pack, the samples follow this. */
struct fbk_packed_sound {
    int32_t channels, rate, loop_start, loop_end;
};

/* What a pack's sound says it is; the calls that borrow it check that. */
struct fbk_pcm fbk_pcm_unpack(const struct fbk_asset *file);

struct fbk_sound {
    struct fbk_pcm pcm;
    int16_t *owned; /* pcm.samples, unless they are borrowed */
    fbk_source *source;
    void *context;
};

/* `name` is for the message. */
int fbk_check_format(const char *name, int channels, int rate);
int fbk_pcm_check(const char *name, const struct fbk_pcm *pcm);

/* A file's bytes, of any kind that fbk_sound_load takes. */
fbk_sound *fbk_sound_decode(const char *name, const uint8_t *data, size_t size);

/* These three borrow the memory, which must last until the sound or music is freed. All fields of `pcm` are checked. */
fbk_sound *fbk_sound_borrow(const char *name, const struct fbk_pcm *pcm);
fbk_music *fbk_music_borrow(const char *name, const struct fbk_pcm *pcm);
fbk_music *fbk_music_decode(const char *name, const uint8_t *data, size_t size);

/* Stops the music, and writes one playing of it as fbk_sound_save does. */
int fbk_music_save(fbk_music *music, const char *path);

/* Rounds a level whose full scale is 1. What lies beyond is clipped, and what is not a number is silence. */
static inline int16_t fbk_sample_from_level(float level)
{
    if (level >= 32767.0F / 32768) return INT16_MAX;
    if (level > -1) return (int16_t)(level * 32768 + (level < 0 ? -0.5F : 0.5F));
    return level <= -1 ? INT16_MIN : 0;
}

/* The nearest value in range; `low` for what is not a number. */
static inline float fbk_limit(float value, float low, float high)
{
    return value > high ? high : value > low ? value : low;
}

#endif
