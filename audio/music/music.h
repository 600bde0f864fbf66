/*
 * Music is a source that reads from a ring. When a card's clock drives the mixer, the feeder thread fills the ring, so
 * the audio thread neither decodes nor touches the file. Otherwise the renderer fills it, and never runs dry.
 */
#ifndef AUDIO_MUSIC_MUSIC_H
#define AUDIO_MUSIC_MUSIC_H

#include "audio/sound.h"

#include <pthread.h>
#include <stdatomic.h>

/* In frames. The ring holds 0.7 s at the usual rate. */
enum { FBK_MUSIC_PIECE = 2048, FBK_MUSIC_RING = 16 * FBK_MUSIC_PIECE };

struct fbk_music {
    fbk_sound sound;
    struct fbk_asset file;
    fbk_mixer *mixer;
    fbk_music *next; /* in the feeder's list */

    pthread_mutex_t lock; /* of the decoder, and of writing to the ring */
    struct fbk_audio_decoder *decoder;
    atomic_bool drained;
    atomic_bool wants_feeding; /* the renderer has asked the feeder for more */

    atomic_uint written, read; /* frames since the ring was last emptied */
    int16_t ring[FBK_MUSIC_RING][2];
    uint32_t positions[FBK_MUSIC_RING]; /* of the same frames, within the piece */

    /* The renderer's own. */
    int16_t last[2];
    struct fbk_source_place place;
};

/* feeder.c */

/* Decodes one piece, if the ring would then hold no more than `level` frames. False if there was nothing to do. */
bool fbk_music_decode_piece(fbk_music *music, unsigned level);

/* One thread feeds all music. It runs while any music exists. */
int fbk_feeder_add(fbk_music *music);
void fbk_feeder_remove(fbk_music *music);

/* Safe on the audio thread. */
void fbk_feeder_request(fbk_music *music);

#endif
