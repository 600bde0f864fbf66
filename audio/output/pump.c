/* The audio thread. It lives as long as one opening of a card; whatever allocates or may block is output.c's work. */
#include "audio/mixer/mixer.h"
#include "audio/output/card.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"

#include <sys/eventfd.h>
#include <sys/resource.h>

enum { WANTED_PRIORITY = 20, UNDERRUNS_TO_GROW = 3, WAIT_MS = 100, MAX_IDLE_WAITS = 20 };
#define UNDERRUN_MEMORY (10 * FBK_SECOND)

struct progress {
    int64_t underrun_times[UNDERRUNS_TO_GROW - 1], next_period;
    int idle_waits;
    bool fresh; /* what comes next follows silence */
};

static int64_t duration(const struct fbk_card *card, int frames)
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
    progress->fresh = true;
    if (code == -EPIPE) {
        const int64_t now = fbk_now(), oldest = progress->underrun_times[0];
        memmove(progress->underrun_times, progress->underrun_times + 1, (UNDERRUNS_TO_GROW - 2) * sizeof now);
        progress->underrun_times[UNDERRUNS_TO_GROW - 2] = now;
        pump->underruns++;
        if (oldest && now - oldest < UNDERRUN_MEMORY && pump->card->buffer < FBK_MAX_PERIOD) return -ENOBUFS;
    }
    return snd_pcm_prepare(pump->card->pcm);
}

/* Behind dmix, an unplugged card can wake us for ever and take nothing; so waits that bring no room are counted. */
static int wait_for_room(struct fbk_pump *pump, struct progress *progress, int frames)
{
    snd_pcm_t *pcm = pump->card->pcm;
    for (;;) {
        const snd_pcm_sframes_t room = snd_pcm_avail_update(pcm);
        if (room >= frames && progress->idle_waits < MAX_IDLE_WAITS) return 0;
        if (++progress->idle_waits > MAX_IDLE_WAITS) return -ETIMEDOUT;
        if (progress->idle_waits > 3) {
            if (pump->stop) return -ECANCELED;
            fbk_sleep_until(fbk_now() + duration(pump->card, pump->card->period) / 4);
        }
        int result = room < 0 ? (int)room : snd_pcm_wait(pcm, WAIT_MS);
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
            continue;
        }
        progress->idle_waits++;
        if (count < 0 && count != -EAGAIN && count != -EINTR) return recover(pump, progress, (int)count);
        const int result = wait_for_room(pump, progress, frames - done);
        if (result < 0) return result;
    }
    return 0;
}

/* A device such as `null` swallows all at once, so the clock must set the pace. */
static void pace(const struct fbk_card *card, struct progress *progress, int frames)
{
    const int64_t now = fbk_now();
    if (snd_pcm_avail_update(card->pcm) < card->buffer || now - progress->next_period > FBK_SECOND / 4)
        progress->next_period = now;
    else
        fbk_sleep_until(progress->next_period += duration(card, frames));
}

/* Returns 0 when it was told to stop. After the fade, a buffer of silence pushes the last sound out. */
static int play(struct fbk_pump *pump)
{
    const int frames = FBK_MIN(pump->card->period, FBK_MAX_PERIOD);
    struct progress progress = { .fresh = true };
    for (int closing = 0; closing <= pump->card->buffer;) {
        int result = wait_for_room(pump, &progress, frames);
        if (result < 0) return result;
        const bool stop = pump->stop;
        if (closing)
            memset(pump->samples, 0, frames * sizeof(int16_t[2]));
        else
            fbk_mixer_mix(pump->mixer, pump->samples, frames);
        if (progress.fresh) fade(pump->samples, frames, true);
        if (stop) fade(pump->samples, frames, false);
        progress.fresh = false;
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
    pump->stop = false;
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
