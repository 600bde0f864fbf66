/* Every kind of sound file behind one interface. Sounds read all of it at once, and music a little at a time. */
#ifndef AUDIO_DECODE_DECODER_H
#define AUDIO_DECODE_DECODER_H

#include "audio/sound.h"

enum { FBK_DECODE_SAMPLES = 4096 };

struct fbk_audio_decoder;

struct fbk_audio_decoder_kind {
    /* Unclipped levels of all channels, FBK_DECODE_SAMPLES at most. Returns the frames read, and 0 at the end. */
    int (*read)(struct fbk_audio_decoder *decoder, float *levels, int frames);
    /* A kind that loops by itself is only ever sent to frame 0. */
    bool (*seek)(struct fbk_audio_decoder *decoder, int64_t frame);
    void (*close)(struct fbk_audio_decoder *decoder); /* may be NULL */
    bool loops_itself;
};

/* The first member of each kind's own struct. */
struct fbk_audio_decoder {
    const struct fbk_audio_decoder_kind *kind;
    int channels, rate;
    int64_t frames;               /* as the file claims; 0 if it does not */
    int64_t loop_start, loop_end; /* both 0 if it has no loop of its own */
    int64_t position;
    bool looping;
    float gain, peak; /* the peak so far, before the gain */
};

/* Tells the kind by the content. The bytes must outlast the decoder; `name` is for messages. */
struct fbk_audio_decoder *fbk_audio_decoder_open(const char *name, const uint8_t *data, size_t size);
void fbk_audio_decoder_close(struct fbk_audio_decoder *decoder);

bool fbk_audio_decoder_restart(struct fbk_audio_decoder *decoder, bool looping);

/* Mixes up to stereo or down to it; `channels` is 2, or 1 for a mono file. Returns fewer frames only at the end. */
int fbk_audio_decoder_read(struct fbk_audio_decoder *decoder, int16_t *samples, int channels, int frames);

fbk_sound *fbk_audio_decoder_read_all(struct fbk_audio_decoder *decoder, const char *name);

/* The kinds. */
struct fbk_audio_decoder *fbk_raw_open(const char *name, const uint8_t *data, size_t size, fbk_encoding encoding,
                                       int channels, int rate);
struct fbk_audio_decoder *fbk_sampled_open(const char *name, const uint8_t *data, size_t size);
struct fbk_audio_decoder *fbk_module_open(const char *name, const uint8_t *data, size_t size);
struct fbk_audio_decoder *fbk_tune_open(const char *name, const char *text, size_t size);

/* For the kinds: zeroed memory of `size` bytes that starts with a decoder. */
struct fbk_audio_decoder *fbk_audio_decoder_new(const struct fbk_audio_decoder_kind *kind, size_t size, int channels,
                                                int rate);

#endif
