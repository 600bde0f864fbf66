/* Music: decoded while it plays, in bounded memory. docs/tunes.md describes the text notation. */
#ifndef FBKIT_MUSIC_H
#define FBKIT_MUSIC_H

#include "mixer.h"

FBK_BEGIN_API

typedef struct fbk_music fbk_music;

typedef struct fbk_music_options {
    float volume;                /* Default: 1. Below 0 is silence */
    float fade;                  /* Seconds to cross-fade from the music before, or from silence */
    bool once;                   /* Default: it loops, without a gap */
    double position;             /* Where in the piece to start, in seconds */
    double loop_start, loop_end; /* In seconds. An end of 0 is the piece's end. Default, or if empty: the file's own */
    int64_t time;                /* When it is to be heard, as in fbk_play_options */
} fbk_music_options;

/* A tune; an OGG, FLAC, MP3 or WAV file; or a MOD, XM, S3M or IT module. */
fbk_music *fbk_music_load(const char *name);

/* A tune, from its text. */
fbk_music *fbk_music_new(const char *tune);

/* Stops it first. */
void fbk_music_free(fbk_music *music);

fbk_voice fbk_music_play_sized(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options, size_t size);

/*
 * Plays it in place of the music before. If this music is playing already, it just carries on. The voice is in the
 * group FBK_MUSIC, and no sound can take it.
 */
static inline fbk_voice fbk_music_play(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options)
{
    return fbk_music_play_sized(mixer, music, options, sizeof *options);
}

/* Moves music that is playing to that many seconds from its start. It keeps its voice. A place past the loop's end
 * gives the loop's start. See also fbk_voice_position. */
void fbk_music_seek(fbk_music *music, double seconds);

/* Fades the music out; 0 seconds stops it. */
void fbk_music_stop(fbk_mixer *mixer, float seconds);

FBK_END_API

#endif
