/* The audio thread. It lives as long as one opening of a card; whatever allocates or may block is output.c's work. */
#include "audio/mixer/mixer.h"
#include "audio/output/card.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"

#include <sys/eventfd.h>
#include <sys/resource.h>

enum { WANTED_PRIORITY = 20, UNDERRUNS_TO_GROW = 3, MOST_QUARTERS = 100, SPIN_LIMIT = 3 };
#define UNDERRUN_MEMORY (10 * FBK_SECOND)
#define STALL_TIME FBK_SECOND /* a card that takes nothing for this long has stopped */
#define MOST_DRIFT 2000       /* a card's clock is within one part in this many of the system's */

struct progress {
    int64_t underrun_times[UNDERRUNS_TO_GROW - 1], next_period;
    int64_t last_write;
    int idle_waits;
    int written;         /* frames since the card was prepared, up to a little more than its buffer */
    bool knows_its_time; /* the mixer's time has been set from the running card */
};

static int64_t duration(const struct fbk_card *card, int64_t frames)
{
    return frames * FBK_SECOND / card->rate;
}

static void fade(int16_t *samples, int frames, bool rising)
{
    const int length = FBK_MIN(frames, FBK_BLOCK);
    for (int i = 0; i < 2 * frames; i++) {
        const int part = FBK_MIN(i / 2, length);
        samples[i] = (int16_t)(samples[i] * (rising ? part : length - part) / length);
    }
}

/* Not snd_pcm_recover, which sleeps for seconds on a suspended card. Nothing queued is worth resuming. */
static int recover(struct fbk_pump *pump, struct progress *progress, int code)
{
    if (code != -EPIPE && code != -ESTRPIPE) return code;
    const int64_t now = fbk_now(), oldest = progress->underrun_times[0];
    progress->written = 0;
    progress->last_write = now;
    progress->knows_its_time = false;
    if (code == -EPIPE) {
        memmove(progress->underrun_times, progress->underrun_times + 1, (UNDERRUNS_TO_GROW - 2) * sizeof now);
        progress->underrun_times[UNDERRUNS_TO_GROW - 2] = now;
        pump->underruns++;
        if (oldest && now - oldest < UNDERRUN_MEMORY && pump->card->buffer < FBK_MAX_PERIOD) return -ENOBUFS;
    }
    return snd_pcm_prepare(pump->card->pcm);
}

/* Waits until `frames` more would not put the queue over the card's `buffer`. */
static int wait_for_room(struct fbk_pump *pump, struct progress *progress, int frames)
{
    const struct fbk_card *card = pump->card;
    const int unused = card->capacity - card->buffer;
    /* A card that is driven by a timer may go round its whole buffer between two wake-ups, and so seem to stand still.
     */
    const int wait_ms = (int)(duration(card, card->period) * 5 / 4 / FBK_MILLISECOND) + 1;
    for (;;) {
        const snd_pcm_sframes_t room = snd_pcm_avail(card->pcm);
        const bool has_room = room >= frames + unused;
        if (has_room && progress->idle_waits <= SPIN_LIMIT) return 0;
        if (room >= 0 && fbk_now() - progress->last_write > STALL_TIME + duration(card, card->buffer))
            return -ETIMEDOUT;
        /* Behind dmix, an unplugged card can wake us for ever and take nothing. */
        if (++progress->idle_waits > SPIN_LIMIT) {
            if (pump->stop) return -ECANCELED;
            const int quarters = FBK_MIN(1 + progress->idle_waits / 8, MOST_QUARTERS);
            fbk_sleep_until(fbk_now() + quarters * duration(card, card->period) / 4);
            if (has_room) return 0;
        }
        int result = (int)FBK_MIN(room, 0);
        if (room >= 0 && card->timed)
            fbk_sleep_until(fbk_now() + duration(card, frames + unused - room));
        else if (room >= 0)
            result = snd_pcm_wait(card->pcm, wait_ms);
        if (result < 0 && result != -EINTR) result = recover(pump, progress, result);
        if (result < 0 && result != -EINTR) return result;
    }
}

static int write_period(struct fbk_pump *pump, struct progress *progress, int frames)
{
    for (int done = 0; done < frames;) {
        const snd_pcm_sframes_t count = snd_pcm_writei(pump->card->pcm, pump->samples + 2 * done, frames - done);
        if (count > 0) {
            done += (int)count;
            progress->idle_waits = 0;
            progress->last_write = fbk_now();
            progress->written = FBK_MIN(progress->written + (int)count, pump->card->buffer + 1);
            continue;
        }
        progress->idle_waits++;
        if (count < 0 && count != -EAGAIN && count != -EINTR) return recover(pump, progress, (int)count);
        const int result = wait_for_room(pump, progress, frames - done);
        if (result < 0) return result;
    }
    if (progress->written > pump->card->buffer && !atomic_exchange(&pump->has_played, true))
        eventfd_write(pump->wake_fd, 1);
    return 0;
}

/*
 * Tells the mixer when its next frame will be heard. A card's pointer moves in steps and this thread wakes late, and
 * both make a reading too late, never too early. So the earliest reading stands, and may only drift later slowly.
 */
static void set_mixer_time(struct fbk_pump *pump, struct progress *progress, int frames)
{
    const struct fbk_card *card = pump->card;
    snd_pcm_sframes_t delay = 0;
    if (snd_pcm_delay(card->pcm, &delay) < 0) delay = 0;
    const int64_t read = fbk_now() + duration(card, delay);
    const int64_t expected = pump->mixer->next_time + duration(card, frames) / MOST_DRIFT;
    /* A sound server may change its delay all at once. */
    const bool jumped = read - expected > 2 * duration(card, card->capacity);
    pump->mixer->next_time = progress->knows_its_time && !jumped ? FBK_MIN(read, expected) : read;
    progress->knows_its_time = progress->written >= card->buffer;
}

/* A device such as `null` swallows all at once, so the clock must set the pace. */
static void pace(const struct fbk_card *card, struct progress *progress, int frames)
{
    const int64_t now = fbk_now();
    if (snd_pcm_avail_update(card->pcm) < card->capacity || now - progress->next_period > FBK_SECOND / 4)
        progress->next_period = now;
    else
        fbk_sleep_until(progress->next_period += duration(card, frames));
}

/* Returns 0 when it was told to stop. After the fade, a buffer of silence pushes the last sound out. */
static int play(struct fbk_pump *pump)
{
    const int frames = FBK_MIN(pump->card->period, FBK_MAX_PERIOD);
    struct progress progress = { .last_write = fbk_now() };
    for (int closing = 0; closing <= pump->card->buffer;) {
        int result = wait_for_room(pump, &progress, frames);
        if (result < 0) return result;
        const bool stop = pump->stop;
        set_mixer_time(pump, &progress, frames);
        if (closing)
            memset(pump->samples, 0, frames * sizeof(int16_t[2]));
        else
            fbk_mixer_mix(pump->mixer, pump->samples, frames);
        if (!progress.written) fade(pump->samples, frames, true);
        if (stop) fade(pump->samples, frames, false);
        closing += stop ? frames : 0;
        result = write_period(pump, &progress, frames);
        if (result < 0) return result;
        pace(pump->card, &progress, frames);
    }
    return 0;
}

static void *run(void *argument)
{
    struct fbk_pump *pump = argument;
    fbk_alsa_hush();
    pump->error = play(pump);
    pump->state = pump->error == -ENOBUFS ? FBK_PUMP_TOO_TIGHT : pump->stop ? FBK_PUMP_STOPPED : FBK_PUMP_LOST;
    eventfd_write(pump->wake_fd, 1);
    return NULL;
}

int fbk_pump_start(struct fbk_pump *pump)
{
    pump->stop = pump->has_played = false;
    pump->state = FBK_PUMP_RUNNING;
    if (fbk_thread_start(&pump->thread, "fbkit-audio", run, pump) < 0) return fbk_failure();
    struct rlimit allowed = { 0 };
    getrlimit(RLIMIT_RTPRIO, &allowed);
    const struct sched_param priority = { .sched_priority = allowed.rlim_cur
                                                                ? (int)FBK_MIN(allowed.rlim_cur, WANTED_PRIORITY)
                                                                : WANTED_PRIORITY };
    pump->realtime = pthread_setschedparam(pump->thread, SCHED_FIFO, &priority) == 0;
    return 0;
}

void fbk_pump_stop(struct fbk_pump *pump)
{
    pump->stop = true;
    pthread_join(pump->thread, NULL);
}
