/*
 * Whatever a game can learn from the kit, other than input and its own assets, passes through fbk_observe on the game's
 * thread. A recorder stores the value there, and a replay puts the stored one in its place.
 */
#ifndef CORE_RECORDING_OBSERVE_H
#define CORE_RECORDING_OBSERVE_H

#include <fbkit/base.h>

/* Recordings store these numbers: add at the end only. */
enum fbk_observed {
    FBK_OBSERVED_DATE = 1,
    FBK_OBSERVED_SAVE,
    FBK_OBSERVED_VOICE,
    FBK_OBSERVED_WAKING,
    FBK_OBSERVED_AUDIO,
    FBK_OBSERVED_AUDIO_NEWS
};

struct fbk_observer {
    void (*observe)(struct fbk_observer *observer, enum fbk_observed what, void *value, size_t size);
    bool replaying;
};

/* NULL for none. */
void fbk_set_observer(struct fbk_observer *observer);

/* `value` must have the same layout on every machine: fixed-width members and no padding. */
void fbk_observe(enum fbk_observed what, void *value, size_t size);

/* A replay writes no saves. */
bool fbk_replaying(void);

#endif
