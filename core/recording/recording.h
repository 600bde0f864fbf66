/*
 * FBKIT_RECORD and FBKIT_REPLAY. A process has one recording, since saves and the date belong to no kit.
 *
 * A recording holds each frame's events, and every other answer that a game gets from the kit, apart from its assets.
 * Those answers pass through fbk_observe. Only the game's thread is recorded: another thread's calls come in no
 * repeatable order. Before the recording starts, the saves of any thread are kept for it.
 */
#ifndef CORE_RECORDING_RECORDING_H
#define CORE_RECORDING_RECORDING_H

#include <fbkit/input.h>

/* Recordings store these numbers: add at the end only. */
enum fbk_observed {
    FBK_OBSERVED_DEVICE, /* a new device's name and path */
    FBK_OBSERVED_DATE,
    FBK_OBSERVED_SAVE,
    FBK_OBSERVED_VOICE,
    FBK_OBSERVED_WAKING,
    FBK_OBSERVED_AUDIO,
    FBK_OBSERVED_AUDIO_NEWS
};

struct fbk_recording_header {
    uint64_t seed;
    int fps, width, height;
};

/*
 * Records a value, or in a replay replaces it with the recorded one. It must have the same layout on every machine:
 * fixed-width members and no padding. Safe on any thread.
 */
void fbk_observe(enum fbk_observed what, void *value, size_t size);

/* Whether this thread's answers come from a replay. */
bool fbk_replaying(void);

/*
 * Whether that replay is of an earlier run under `fbkit watch`, after which the game goes on live. The game has changed
 * since, so such a replay is not strict, and its saves are really read and written.
 */
bool fbk_resuming(void);

/* Call it between frames. If it is resuming and no frame is left, this ends the replay, and returns true. */
bool fbk_recording_end_resuming(void);

/* Starts whichever of the two is set. A replay must match `game`, and replaces its seed. */
int fbk_recording_start(struct fbk_recording_header *game);

/* Fails if the recording was not all written, or the replay went wrong. Safe after a failed start, or none. */
int fbk_recording_stop(void);

/* A frame is: begin, its events, end. Beginning makes this the game's thread, and is false when a replay has ended. */
bool fbk_recording_begin_frame(void);
void fbk_recording_add_event(const fbk_event *event);
void fbk_recording_end_frame(void);

/* The bytes that have been written, or 0 if nothing is being recorded. */
uint64_t fbk_recording_size(void);

/* The replay's next event in this frame. False if there is none. */
bool fbk_recording_next_event(fbk_event *event);

#endif
