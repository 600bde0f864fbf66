/* A tune as it was read from the notation of docs/tunes.md. Times are in steps, and pitches in semitones from A4. */
#ifndef AUDIO_TUNE_TUNE_H
#define AUDIO_TUNE_TUNE_H

#include "audio/synth/synth.h"

enum {
    FBK_TUNE_MAX_BYTES = 1 << 20,
    FBK_TUNE_MAX_NAMES = 256, /* of instruments, and of patterns */
    FBK_TUNE_MAX_NOTES = 1 << 18,
    FBK_TUNE_MAX_PARTS = 4096,
    FBK_TUNE_MAX_STEPS = 1 << 16, /* in a pattern */
    FBK_TUNE_MAX_SECONDS = 1800,
    FBK_TUNE_MAX_ECHO_SECONDS = 4
};

struct fbk_instrument {
    fbk_tone tone;
    float pan, echo, gate, glide;
};

struct fbk_note {
    int step, length;
    int serial; /* orders the notes of one step */
    uint8_t instrument, track;
    int8_t pitch, glide_from; /* the two are equal if it does not glide */
    int8_t accent;            /* -1, 0 or 1 */
    bool is_hit;              /* at the instrument's own pitch and length, and never transposed */
};

struct fbk_pattern {
    int first_note, note_count; /* in the order of their steps */
    int steps;
};

struct fbk_part {
    int pattern, transpose;
};

struct fbk_tune {
    float tempo, steps_a_beat, swing, volume, echo_steps, echo_feedback;
    struct fbk_instrument instruments[FBK_TUNE_MAX_NAMES];
    struct fbk_pattern patterns[FBK_TUNE_MAX_NAMES];
    struct fbk_part parts[FBK_TUNE_MAX_PARTS];
    int instrument_count, pattern_count, part_count;
    int loop_part;
    struct fbk_note *notes; /* free() it, even after a failure */
    int note_count;
};

/* `tune` starts zeroed. */
int fbk_tune_parse(struct fbk_tune *tune, const char *name, const char *text, size_t size);

static inline double fbk_tune_step_seconds(const struct fbk_tune *tune)
{
    return 60.0 / tune->tempo / tune->steps_a_beat;
}

#endif
