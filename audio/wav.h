/* Writing 16-bit WAV files. It needs no libsndfile, so FBKIT_AUDIO=FILE.wav works in every build. */
#ifndef AUDIO_WAV_H
#define AUDIO_WAV_H

#include <fbkit/base.h>

/* A stereo file that grows. It is valid after every write, in case the program is killed. */
struct fbk_wav_file {
    int fd, rate;
    uint32_t bytes;
    int error; /* the first failure's errno; nothing is written after it */
};

int fbk_wav_create(struct fbk_wav_file *file, const char *path, int rate);
void fbk_wav_append(struct fbk_wav_file *file, const int16_t *samples, int frames);
int fbk_wav_close(struct fbk_wav_file *file, const char *path);

#endif
