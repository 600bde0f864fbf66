/* Every kind of sound file behind one interface. Sounds read all of it at once, and music a little at a time. */
#ifndef AUDIO_DECODE_DECODER_H
#define AUDIO_DECODE_DECODER_H

#include "audio/decode/pcm.h"

#include <fbkit/sound.h>

enum { FBK_DECODE_SAMPLES = 4096 };

struct fbk_audio_decoder;

struct fbk_audio_decoder_kind {
    /* Unclipped levels of all channels, FBK_DECODE_SAMPLES at most. Returns the frames read, and 0 at the end. */
    int (*read)(struct fbk_audio_decoder *decoder, float *levels, int frames);
    /* Goes to the frame, or to some earlier one. Returns where it went, or -1. */
    int64_t (*seek)(struct fbk_audio_decoder *decoder, int64_t frame);
    void (*close)(struct fbk_audio_decoder *decoder); /* may be NULL */
    bool can_loop; /* while `kind_loops` is set, it goes on from its own loop point, and moves `position` there */
};

/* In frames, the end left out. An end of 0 is the end of the piece. */
struct fbk_loop {
    int64_t start, end;
};

/* The first member of each kind's own struct. */
struct fbk_audio_decoder {
    const struct fbk_audio_decoder_kind *kind;
    int channels, rate;
    int64_t frames;           /* as the file claims; 0 if it does not */
    struct fbk_loop own_loop; /* the file's */
    struct fbk_loop loop;     /* the one in use */
    bool loops, kind_loops;   /* by seeking, or by the kind's own means */
    int64_t position;
    float gain, peak; /* the peak so far, before the gain */
};

/* Tells the kind by the content. The file must outlast the decoder, and may be read further. */
struct fbk_audio_decoder *fbk_audio_decoder_open(struct fbk_asset *file);
void fbk_audio_decoder_close(struct fbk_audio_decoder *decoder);

/* NULL plays once. A loop of all zeros is the file's own. */
void fbk_audio_decoder_set_loop(struct fbk_audio_decoder *decoder, const struct fbk_loop *loop);

/* False if the piece ends before that frame. */
bool fbk_audio_decoder_seek(struct fbk_audio_decoder *decoder, int64_t frame);

/*
 * Mixes up to stereo or down to it; `channels` is 2, or 1 for a mono file. Returns fewer frames only at the end.
 * `positions`, unless NULL, gets each frame's number within the piece.
 */
int fbk_audio_decoder_read(struct fbk_audio_decoder *decoder, int16_t *samples, int channels, int frames,
                           uint32_t *positions);

/* The kinds. */
struct fbk_audio_decoder *fbk_raw_open(const char *name, const uint8_t *data, size_t size, fbk_encoding encoding,
                                       int channels, int rate);
struct fbk_audio_decoder *fbk_packed_open(const struct fbk_asset *file);
struct fbk_audio_decoder *fbk_sampled_open(const struct fbk_asset *file);
struct fbk_audio_decoder *fbk_module_open(const char *name, const uint8_t *data, size_t size);
struct fbk_audio_decoder *fbk_tune_open(const char *name, const char *text, size_t size);

/* For the kinds: zeroed memory of `size` bytes that starts with a decoder. */
struct fbk_audio_decoder *fbk_audio_decoder_new(const struct fbk_audio_decoder_kind *kind, size_t size, int channels,
                                                int rate);

#endif
