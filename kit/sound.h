/* The kit's mixer and its output. */
#ifndef KIT_SOUND_H
#define KIT_SOUND_H

#include <fbkit/kit.h>
#include <pthread.h>

struct fbk_kit_sound {
    /* A VT switch can come at any time, even while the sound opens or closes. The lock is for the next two. */
    pthread_mutex_t lock;
    fbk_audio *switchable;
    bool hidden;
    bool started; /* it keeps real time */
};

/* Sets kit->mixer and kit->audio, after the display has started. A missing sound card is no failure. */
int fbk_kit_sound_open(fbk_kit *kit, const fbk_config *config);

/* Runs off the game's thread. */
void fbk_kit_sound_show(fbk_kit *kit, bool shown);

/* Once in each fbk_frame. On the memory display, where time is virtual, and silently while resuming, it mixes one
 * tick's worth. */
void fbk_kit_sound_tick(fbk_kit *kit);

/* Safe after a failed open, or none. */
int fbk_kit_sound_close(fbk_kit *kit);

#endif
