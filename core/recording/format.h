/* Writing and reading a recording's bytes. docs/recordings.md gives the format. */
#ifndef CORE_RECORDING_FORMAT_H
#define CORE_RECORDING_FORMAT_H

#include "core/recording/recording.h"

#define FBK_RECORDING_MAGIC "FBKR"

enum { FBK_RECORDING_VERSION = 2 };

/* Tags from 1 to FBK_TAG_LAST_EVENT are event types. */
enum { FBK_TAG_FRAMES = 0, FBK_TAG_LAST_EVENT = FBK_EVENT_MOTION, FBK_TAG_OBSERVED = 64 };

enum { FBK_OBSERVED_KINDS = 8, FBK_REMEMBERED_BYTES = 128 };

enum { FBK_EVENT_FIELDS = 8 };

/* Only changes are stored, so writer and reader both keep the last of everything. */
struct fbk_recording_memory {
    int32_t fields[FBK_TAG_LAST_EVENT + 1][FBK_EVENT_FIELDS];
    uint64_t microseconds;
    struct fbk_remembered {
        uint8_t bytes[FBK_REMEMBERED_BYTES];
        size_t size;
    } observed[FBK_OBSERVED_KINDS];
    uint64_t unchanged; /* observations since the last that was stored, or since the frame began */
};

/* What is recorded before its file is opened waits in memory. */
struct fbk_recorder *fbk_recorder_new(void);
int fbk_recorder_open(struct fbk_recorder *recorder, const char *path, const struct fbk_recording_header *header);
void fbk_recorder_frame(struct fbk_recorder *recorder);
void fbk_recorder_event(struct fbk_recorder *recorder, const fbk_event *event);
void fbk_recorder_observe(struct fbk_recorder *recorder, int kind, const uint8_t *value, size_t size);

/* Leaves a whole recording in the file, so that a crash can be replayed. */
void fbk_recorder_flush(struct fbk_recorder *recorder);

uint64_t fbk_recorder_size(const struct fbk_recorder *recorder);

/* Fails if any of it was not written. Accepts NULL. */
int fbk_recorder_close(struct fbk_recorder *recorder);

struct fbk_replay {
    struct fbk_recording_header header;
    const uint8_t *at, *end;
    struct fbk_recording_memory memory;
    uint64_t frames, frame; /* still to begin before the next record; begun so far */
    enum { FBK_REPLAY_OK, FBK_REPLAY_DAMAGED, FBK_REPLAY_DIVERGED } fault;
    bool tolerant; /* a game that leaves the recording is no fault. It goes astray: it gets events, but no answers */
    bool astray;
};

/* The bytes must outlast the replay. `name` is for messages. */
int fbk_replay_start(struct fbk_replay *replay, const uint8_t *bytes, size_t size, const char *name);

/* False at the end, or at a fault. */
bool fbk_replay_frame(struct fbk_replay *replay);
bool fbk_replay_event(struct fbk_replay *replay, fbk_event *event);

/* With a NULL value, the recorded one is passed over. */
void fbk_replay_observe(struct fbk_replay *replay, int kind, uint8_t *value, size_t size);

/* Fails if the replay ended on a fault. */
int fbk_replay_result(const struct fbk_replay *replay, const char *name);

#endif
