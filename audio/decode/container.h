/* What libsndfile does not tell about a sound file: whether it is whole, and the loop in its tags. */
#ifndef AUDIO_DECODE_CONTAINER_H
#define AUDIO_DECODE_CONTAINER_H

#include "audio/decode/decoder.h"

/* The start of a file that has `file_size` bytes in all. */
struct fbk_file_head {
    const uint8_t *data;
    size_t size, file_size;
};

struct fbk_container {
    bool cut_short;
    size_t unfilled_size; /* the offset of a WAV file's data size, if its writer never filled that in; else 0 */
};

struct fbk_container fbk_container_inspect(struct fbk_file_head head);

/* From an OGG or FLAC file's LOOPSTART, and LOOPLENGTH or LOOPEND. All zeros if it has none. */
struct fbk_loop fbk_container_loop_tags(struct fbk_file_head head, int rate);

#endif
