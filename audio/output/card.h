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
    int rate;
    int period, buffer; /* how much is mixed at a time, and how far ahead */
    int capacity;       /* of ALSA's own buffer, which may be far longer */
    bool timed;         /* ALSA's period is too long to wait for, so the pump wakes by the clock */
};

/* card.c */

/* Keeps alsa-lib from printing on this thread. Returns what to give snd_lib_error_set_local afterwards. */
snd_local_error_handler_t fbk_alsa_hush(void);

/* Fails for a name that ALSA does not know. Whether the card is there does not matter. */
int fbk_card_check_name(const char *name);

/* `rate` and `period` are what to ask for. */
int fbk_card_open(struct fbk_card *card, const char *name, int rate, int period);
void fbk_card_close(struct fbk_card *card);

/* Whether ALSA's `default` is as alsa-lib ships it, so that the machine's owner has not chosen a card. */
bool fbk_alsa_is_stock(void);

/* choose.c */

struct fbk_card_request {
    const char *name;      /* NULL for the first that works */
    const char *connector; /* that shows the picture, or NULL */
    const char *stalled;   /* a device to try last, or NULL */
    int rate, period;
};

int fbk_card_choose(struct fbk_card *card, const struct fbk_card_request *request);

/* pump.c: the audio thread, which only mixes and writes. */

enum fbk_pump_state { FBK_PUMP_RUNNING, FBK_PUMP_STOPPED, FBK_PUMP_LOST, FBK_PUMP_TOO_TIGHT };

struct fbk_pump {
    const struct fbk_card *card;
    fbk_mixer *mixer;
    int wake_fd; /* an eventfd, written when the pump has first played, and when it has ended */
    pthread_t thread;
    atomic_bool stop;
    atomic_bool has_played; /* the card has taken more than fits its buffer, so its pointer moves */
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
