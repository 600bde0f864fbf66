/* The inside of a sound, and the ways to make sounds and music that packs and tools need. */
#ifndef AUDIO_SOUND_H
#define AUDIO_SOUND_H

#include "audio/decode/decoder.h"

#include <fbkit/music.h>

/* Where a source is within its piece, and the last jump back that it made. All are in frames. */
struct fbk_source_place {
    uint32_t next;
    uint32_t loop_start, loop_end;
};

struct fbk_sound {
    struct fbk_pcm pcm;
    int16_t *owned; /* pcm.samples */
    fbk_source *source;
    void *context;
    const struct fbk_source_place *place; /* for music, whose source keeps it up; NULL otherwise */
};

/* Decodes all of it, from the start. `name` is for messages. */
fbk_sound *fbk_sound_from_decoder(struct fbk_audio_decoder *decoder, const char *name);

/* A file of any kind that fbk_sound_load takes. */
fbk_sound *fbk_sound_decode(struct fbk_asset *file);

/* Takes over the decoder, which is NULL if it did not open. */
fbk_music *fbk_music_from_decoder(struct fbk_audio_decoder *decoder);

/* Stops the music, and writes one playing of it as fbk_sound_save does. */
int fbk_music_save(fbk_music *music, const char *path);

/* For a source that gave only `count` of the frames: fills the rest with its last level, dying away. Keeps up `last`.
 */
static inline void fbk_source_pad(int16_t *samples, int count, int frames, int16_t last[2])
{
    for (int side = 0; count && side < 2; side++) last[side] = samples[2 * (count - 1) + side];
    for (int i = 2 * count; i < 2 * frames; i++) samples[i] = last[i % 2] = (int16_t)(last[i % 2] * 63 / 64);
}

/* Clamps a value. What is not a number gives `low`. */
static inline float fbk_limit(float value, float low, float high)
{
    return value > high ? high : value > low ? value : low;
}

#endif
