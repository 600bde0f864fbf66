/* Making test signals and measuring output. Levels are on the scale of 16-bit samples, and times in frames. */
#ifndef TESTS_UNIT_AUDIO_LISTEN_H
#define TESTS_UNIT_AUDIO_LISTEN_H

#include "audio/sound.h"
#include "tests/support/check.h"

#include <math.h>

enum { RATE = 48000, LEFT = 0, RIGHT = 1, LOOK_AHEAD = 32, MAX_HEARD = 4 * RATE };

/* One channel of interleaved samples. */
struct signal {
    const int16_t *samples;
    int stride, frames;
};

/* A cosine, so that it starts and ends far from zero. 0 Hz is a steady level. */
fbk_sound *new_cosine(double hz, int level, int rate, int frames);

/* Music that plays the samples, which must outlast it. */
fbk_music *music_of(const struct fbk_pcm *pcm);

/* Renders into one buffer, which the next call reuses. */
const int16_t *hear(fbk_mixer *mixer, int frames);

struct signal side_of(const int16_t *stereo, int side, int first, int frames);
struct signal part_of(const fbk_sound *sound, int first, int frames);

double peak_of(struct signal signal);
double rms_of(struct signal signal);
double largest_step(struct signal signal);

/* From the times at which it rises through zero. */
double hz_of(struct signal signal);
double cents_off(struct signal signal, double hz);

/* The amplitude at one frequency, and the rest in decibels below it. Give it whole cycles. */
double level_at(struct signal signal, double hz);
double decibels_above_noise(struct signal signal, double hz);

#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);

#endif
