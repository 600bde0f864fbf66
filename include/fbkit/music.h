/* Music: decoded while it plays, in bounded memory. docs/tunes.md describes the text notation. */
#ifndef FBKIT_MUSIC_H
#define FBKIT_MUSIC_H

#include "mixer.h"

FBK_BEGIN_API

typedef struct fbk_music fbk_music;

typedef struct fbk_music_options {
    float volume; /* 1. Below 0 is silence */
    float fade;   /* seconds to cross-fade from the music before, or from silence */
    bool once;    /* otherwise it loops, without a gap */
    uint64_t padding;
} fbk_music_options;

/* A tune; an OGG, FLAC or WAV file; or a MOD, XM, S3M or IT module. */
fbk_music *fbk_music_load(const char *name);

/* A tune, from its text. */
fbk_music *fbk_music_new(const char *tune);

/* Stops it first. */
void fbk_music_free(fbk_music *music);

fbk_voice fbk_music_play_sized(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options, size_t size);

/*
 * Plays it from the start, in place of the music before; if that is this very music, it just carries on. The voice is
 * in the group FBK_MUSIC and gives way to no sound. NULL music plays nothing.
 */
static inline fbk_voice fbk_music_play(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options)
{
    return fbk_music_play_sized(mixer, music, options, sizeof *options);
}

/* Fades the music out; 0 seconds stops it. */
void fbk_music_stop(fbk_mixer *mixer, float seconds);

FBK_END_API

#endif
