/* An ALSA device, set up for 16-bit stereo. */
#ifndef AUDIO_OUTPUT_CARD_H
#define AUDIO_OUTPUT_CARD_H

#include "audio/output/output.h"

#include <alsa/asoundlib.h>
#include <pthread.h>
#include <stdatomic.h>

enum { FBK_CARD_PERIODS = 3, FBK_MAX_PERIOD = 8192, FBK_USUAL_LATENCY_MS = 8 };

struct fbk_card {
    snd_pcm_t *pcm; /* NULL while there is none */
    snd_config_t *config;
    char name[FBK_DEVICE_NAME_SIZE];
    bool second_choice;
    int rate, period, buffer;
};

/* card.c */

/* Keeps alsa-lib from printing on this thread. Returns what to give snd_lib_error_set_local afterwards. */
snd_local_error_handler_t fbk_alsa_hush(void);

/* Fails for a name that ALSA does not know. Whether the card is there does not matter. */
int fbk_card_check_name(const char *name);

/* `rate` and `period` are parameters. */
int fbk_card_open(struct fbk_card *card, const char *name, int rate, int period);
void fbk_card_close(struct fbk_card *card);

/* choose.c: opens the named device; or, for NULL, the first that works. */
int fbk_card_choose(struct fbk_card *card, const char *name, int rate, int period);

/* pump.c: the audio thread, which only mixes and writes. */

enum fbk_pump_state { FBK_PUMP_RUNNING, FBK_PUMP_STOPPED, FBK_PUMP_LOST, FBK_PUMP_TOO_TIGHT };

struct fbk_pump {
    const struct fbk_card *card;
    fbk_mixer *mixer;
    int wake_fd; /* an eventfd, written when the pump has ended */
    pthread_t thread;
    atomic_bool stop;
    _Atomic enum fbk_pump_state state;
    atomic_uint underruns;
    int error; /* why the card was lost */
    bool realtime;
    int16_t samples[2 * FBK_MAX_PERIOD];
};

int fbk_pump_start(struct fbk_pump *pump);

/* Fades out, and waits for the thread. */
void fbk_pump_stop(struct fbk_pump *pump);

#endif
