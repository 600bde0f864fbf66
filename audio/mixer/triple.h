/* A triple buffer's indices: one thread writes values and another reads the newest, and neither ever waits. */
#ifndef AUDIO_MIXER_TRIPLE_H
#define AUDIO_MIXER_TRIPLE_H

#include <stdatomic.h>
#include <stdbool.h>

enum { FBK_TRIPLE_IS_NEW = 4 };

struct fbk_triple {
    int writing, reading;
    atomic_int spare; /* the index that neither side holds, perhaps with FBK_TRIPLE_IS_NEW */
};

static inline void fbk_triple_init(struct fbk_triple *triple)
{
    triple->writing = 0;
    triple->reading = 1;
    triple->spare = 2;
}

/* Hands over the value at `writing`. */
static inline void fbk_triple_publish(struct fbk_triple *triple)
{
    triple->writing = atomic_exchange(&triple->spare, triple->writing | FBK_TRIPLE_IS_NEW) & ~FBK_TRIPLE_IS_NEW;
}

/* Moves `reading` to the newest value. False if it was there already. */
static inline bool fbk_triple_collect(struct fbk_triple *triple)
{
    if (!(triple->spare & FBK_TRIPLE_IS_NEW)) return false;
    triple->reading = atomic_exchange(&triple->spare, triple->reading) & ~FBK_TRIPLE_IS_NEW;
    return true;
}

#endif
