/*
 * Sound that you push, as an emulator or a ported engine does once a frame. Your clock and the card's never quite
 * agree, so a stream bends its rate by up to 1%, to neither run dry nor fall behind.
 */
#ifndef FBKIT_STREAM_H
#define FBKIT_STREAM_H

#include "mixer.h"

FBK_BEGIN_API

typedef struct fbk_stream fbk_stream;

/* Starts a stream of 16-bit samples, with 1 or 2 channels. It plays what is pushed, and silence otherwise. */
fbk_stream *fbk_stream_new(fbk_mixer *mixer, int rate, int channels);
void fbk_stream_free(fbk_stream *stream);

/* Queues interleaved samples, from one thread at a time. It never waits. What would lag by over a second is dropped. */
void fbk_stream_push(fbk_stream *stream, const int16_t *samples, int frames);

/* How many frames to push now, for a producer that has no clock of its own. Ask every few milliseconds. */
int fbk_stream_wanted(const fbk_stream *stream);

/* The stream's voice, for its volume and pan. Leave its pitch alone. */
fbk_voice fbk_stream_voice(const fbk_stream *stream);

FBK_END_API

#endif
