/*
 * The keeper: a thread that opens the card, and opens it again whenever it is lost. While there is no card it mixes by
 * the clock, into the WAV file or into nothing, so voices end on time.
 */
#include "audio/mixer/mixer.h"
#include "audio/output/card.h"
#include "audio/wav.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "core/sized.h"
#include "core/thread.h"

#include <sys/eventfd.h>
#include <sys/stat.h>

enum { CLOCK_STEP_MS = 20, FIRST_RETRY_MS = 250, LAST_RETRY_MS = 4000, WATCH_MS = 1000, SLOW_LATENCY_MS = 20 };

struct fbk_audio {
    fbk_mixer *mixer;
    char *device; /* NULL for the automatic choice */
    char connector[32];
    bool wants_card, has_thread;
    struct fbk_wav_file file;

    pthread_t thread;
    int wake_fd;
    atomic_bool closing;

    /* The keeper's own. */
    struct fbk_card card;
    struct fbk_pump pump;
    int rate, period;                   /* to ask for */
    char stalled[FBK_DEVICE_NAME_SIZE]; /* the device whose pointer stopped, until one plays again */
    int retry_ms;
    int64_t retry_time, open_time, cards_changed;
    int64_t clock_start, clock_frames;

    pthread_mutex_t lock; /* of these two. The audio thread never takes it */
    fbk_audio_info info, observed;
};

static bool is_paused(const fbk_audio *audio)
{
    return audio->mixer->hidden || audio->mixer->paused;
}

static void report(fbk_audio *audio, const char *device, const char *note)
{
    fbk_audio_info info = { .playing = device, .rate = audio->mixer->rate };
    snprintf(info.device, sizeof info.device, "%s", device ? device : "none");
    snprintf(info.note, sizeof info.note, "%s", note);
    if (audio->card.pcm) {
        info.realtime = audio->pump.realtime;
        info.period = audio->card.period;
        info.buffer = audio->card.buffer;
    }
    pthread_mutex_lock(&audio->lock);
    audio->info = info;
    pthread_mutex_unlock(&audio->lock);
}

void fbk_audio_advance(fbk_audio *audio, int frames)
{
    int16_t *samples = audio->pump.samples;
    for (int count; frames > 0 && !is_paused(audio); frames -= count) {
        count = FBK_MIN(frames, FBK_MAX_PERIOD);
        fbk_mixer_mix(audio->mixer, samples, count);
        if (audio->file.fd < 0 || audio->file.error) continue;
        fbk_wav_append(&audio->file, samples, count);
        if (audio->file.error) report(audio, NULL, "the sound file cannot be written: is the disk full?");
    }
}

/* After a stall or a pause, the missed time is not caught up. */
static void keep_time(fbk_audio *audio)
{
    const int64_t now = fbk_now(), rate = audio->mixer->rate;
    while (audio->clock_frames >= rate) {
        audio->clock_frames -= rate;
        audio->clock_start += FBK_SECOND;
    }
    if (!audio->clock_start || now - audio->clock_start > 2 * FBK_SECOND) {
        audio->clock_start = now;
        audio->clock_frames = 0;
    }
    const int64_t due = (now - audio->clock_start) * rate / FBK_SECOND;
    audio->mixer->next_time = audio->clock_start + audio->clock_frames * FBK_SECOND / rate;
    fbk_audio_advance(audio, (int)(due - audio->clock_frames));
    audio->clock_frames = due;
}

static int64_t cards_changed(void)
{
    struct stat folder;
    return stat("/dev/snd", &folder) < 0 ? 0 : folder.st_mtim.tv_sec * FBK_SECOND + folder.st_mtim.tv_nsec;
}

static void retry_later(fbk_audio *audio)
{
    report(audio, NULL, fbk_error());
    audio->retry_time = fbk_now() + audio->retry_ms * FBK_MILLISECOND;
    audio->retry_ms = FBK_MIN(audio->retry_ms * 2, LAST_RETRY_MS);
}

static void report_card(fbk_audio *audio)
{
    const struct fbk_card *card = &audio->card;
    const bool slow = card->period > 2 * audio->period && card->buffer * 1000LL > SLOW_LATENCY_MS * card->rate;
    report(audio, card->name,
           slow ? "this device has a long period; one such as FBKIT_AUDIO=hw:0 may have less delay" : "");
    *audio->stalled = 0;
}

static void take_card(fbk_audio *audio)
{
    struct fbk_card *card = &audio->card;
    audio->cards_changed = cards_changed();
    const struct fbk_card_request request = { audio->device, audio->connector, audio->stalled, audio->rate,
                                              audio->period };
    if (fbk_card_choose(card, &request) == 0) {
        audio->mixer->rate = card->rate;
        if (fbk_pump_start(&audio->pump) < 0) fbk_card_close(card);
    }
    if (!card->pcm) {
        retry_later(audio);
        return;
    }
    audio->open_time = fbk_now();
    audio->clock_start = 0;
    if (!*audio->stalled) report_card(audio); /* after a stall, only once it has been seen to play */
}

static void release_card(fbk_audio *audio)
{
    if (!audio->card.pcm) return;
    fbk_pump_stop(&audio->pump);
    fbk_card_close(&audio->card);
    if (audio->pump.has_played && fbk_now() - audio->open_time > FBK_SECOND) audio->retry_ms = FIRST_RETRY_MS;
    if (audio->pump.state == FBK_PUMP_TOO_TIGHT) {
        audio->period = 2 * FBK_MAX(audio->period, audio->card.buffer / FBK_CARD_PERIODS);
        audio->period = FBK_MIN(audio->period, FBK_MAX_PERIOD);
    } else if (audio->pump.state == FBK_PUMP_LOST && audio->pump.error == -ETIMEDOUT) {
        memcpy(audio->stalled, audio->card.name, sizeof audio->stalled);
        fbk_set_error(ENODEV, "the sound device %s has stopped taking sound: check its cable", audio->card.name);
        retry_later(audio);
    } else if (audio->pump.state == FBK_PUMP_LOST) {
        fbk_set_error(ENODEV, "the sound device %s was lost: %s", audio->card.name, snd_strerror(audio->pump.error));
        retry_later(audio);
    }
}

/* Does what is due, and returns the milliseconds until more is; -1 for never. */
static int tend(fbk_audio *audio)
{
    if (is_paused(audio)) {
        release_card(audio);
        if (audio->wants_card) report(audio, NULL, "the sound is paused");
        audio->clock_start = audio->retry_time = 0;
        return -1;
    }
    /* When cards come or go, a better one may be among them. Its node gets its owner a moment later. */
    const bool may_improve = audio->card.pcm ? audio->card.second_choice : audio->wants_card;
    const int64_t changed = may_improve ? cards_changed() : audio->cards_changed;
    if (changed != audio->cards_changed) {
        release_card(audio);
        audio->cards_changed = changed;
        audio->retry_ms = FIRST_RETRY_MS;
        audio->retry_time = fbk_now() + FIRST_RETRY_MS * FBK_MILLISECOND;
    }
    if (audio->pump.state != FBK_PUMP_RUNNING) release_card(audio);
    if (audio->wants_card && !audio->card.pcm && fbk_now() >= audio->retry_time) take_card(audio);
    if (audio->card.pcm && *audio->stalled && audio->pump.has_played) report_card(audio);
    if (audio->card.pcm) return audio->card.second_choice ? WATCH_MS : -1;
    keep_time(audio);
    if (audio->file.fd >= 0 || !fbk_mixer_wake_on_sound(audio->mixer, audio->wake_fd)) return CLOCK_STEP_MS;
    audio->clock_start = 0;
    return audio->wants_card ? FIRST_RETRY_MS : -1;
}

static void *keep(void *argument)
{
    fbk_audio *audio = argument;
    while (!audio->closing) {
        eventfd_t count;
        if (poll(&(struct pollfd){ .fd = audio->wake_fd, .events = POLLIN }, 1, tend(audio)) > 0)
            eventfd_read(audio->wake_fd, &count);
    }
    if (audio->file.fd >= 0 && !is_paused(audio)) keep_time(audio);
    return NULL;
}

int fbk_audio_start(fbk_audio *audio, const fbk_audio_options *options)
{
    if (options->connector) snprintf(audio->connector, sizeof audio->connector, "%s", options->connector);
    audio->rate = audio->mixer->rate;
    audio->period = fbk_audio_period(options->latency_ms, audio->rate);
    if (audio->period < 0) return audio->period;
    if (audio->wants_card && audio->device && fbk_card_check_name(audio->device) < 0) return fbk_failure();
    audio->wake_fd = audio->pump.wake_fd = eventfd(0, EFD_CLOEXEC);
    if (audio->wake_fd < 0) return FBK_FAIL(errno, "cannot start the sound: %s", strerror(errno));
    audio->pump.card = &audio->card;
    audio->pump.mixer = audio->mixer;
    audio->retry_ms = FIRST_RETRY_MS;
    audio->mixer->live = true;
    if (audio->wants_card) take_card(audio); /* here, so that the first query tells how it went */
    if (fbk_thread_start(&audio->thread, "fbkit-sound", keep, audio) < 0) return fbk_failure();
    audio->has_thread = true;
    return 0;
}

int fbk_audio_volume(void)
{
    int64_t percent = 100;
    return fbk_setting_number("FBKIT_VOLUME", 0, 100, &percent) < 0 ? fbk_failure() : (int)percent;
}

static int set_up(fbk_audio *audio, const char *device, const char *why_silent)
{
    const int volume = fbk_audio_volume();
    if (volume < 0) return volume;
    audio->mixer->owner_volume = fbk_volume_gain(volume);
    if (device && !(audio->device = fbk_format("%s", device))) return fbk_failure();
    if (fbk_audio_is_file(device)) {
        report(audio, device, "");
        return fbk_wav_create(&audio->file, device, audio->mixer->rate);
    }
    audio->wants_card = !device || strcmp(device, "none") != 0;
    report(audio, NULL, audio->wants_card ? why_silent : "the sound is turned off: the device is none");
    return 0;
}

fbk_audio *fbk_audio_open_virtual(fbk_mixer *mixer, const char *device)
{
    if (mixer->output) return FBK_FAIL_NULL(EBUSY, "this mixer has an output already");
    fbk_audio *audio = fbk_alloc(1, sizeof *audio);
    if (!audio) return NULL;
    audio->mixer = mixer;
    audio->file.fd = audio->wake_fd = -1;
    pthread_mutex_init(&audio->lock, NULL);
    mixer->output = audio;
    mixer->advance = fbk_audio_advance;
    if (set_up(audio, fbk_audio_device(device), "the memory display opens no sound device") == 0) return audio;
    fbk_audio_close(audio);
    return NULL;
}

fbk_audio *fbk_audio_open_sized(fbk_mixer *mixer, const fbk_audio_options *options, size_t size)
{
    if (!mixer) return FBK_FAIL_GIVEN_NULL(), NULL;
    fbk_audio_options how;
    if (fbk_take_sized(&how, sizeof how, options, size) < 0) return NULL;
    fbk_audio *audio = fbk_audio_open_virtual(mixer, how.device);
    if (!audio || fbk_audio_start(audio, &how) == 0) return audio;
    fbk_audio_close(audio);
    return NULL;
}

int fbk_audio_close(fbk_audio *audio)
{
    if (!audio) return 0;
    if (audio->has_thread) {
        audio->closing = true;
        eventfd_write(audio->wake_fd, 1);
        pthread_join(audio->thread, NULL);
    }
    release_card(audio);
    fbk_mixer_wake_on_sound(audio->mixer, -1);
    audio->mixer->live = audio->mixer->paused = audio->mixer->hidden = false;
    audio->mixer->output = NULL;
    const int result = audio->file.fd >= 0 ? fbk_wav_close(&audio->file, audio->device) : 0;
    if (audio->wake_fd >= 0) close(audio->wake_fd);
    pthread_mutex_destroy(&audio->lock);
    free(audio->device);
    free(audio);
    return result;
}

void fbk_audio_pause(fbk_audio *audio, bool paused)
{
    if (!audio) return;
    audio->mixer->paused = paused;
    if (audio->has_thread) eventfd_write(audio->wake_fd, 1);
}

void fbk_audio_hide(fbk_audio *audio, bool hidden)
{
    audio->mixer->hidden = hidden;
    if (audio->has_thread) eventfd_write(audio->wake_fd, 1);
}

uint64_t fbk_audio_underruns(const fbk_audio *audio)
{
    return audio->pump.underruns;
}

/* The texts are long and seldom change, so a recording gets them only when they do. */
static void observe_info(fbk_audio_info *observed, const fbk_audio_info *now, uint64_t underruns)
{
    int32_t facts[] = { now->playing, now->realtime, now->rate, now->period, now->buffer, (int32_t)underruns };
    uint8_t reworded = strcmp(observed->device, now->device) != 0 || strcmp(observed->note, now->note) != 0;
    fbk_observe(FBK_OBSERVED_AUDIO, facts, sizeof facts);
    fbk_observe(FBK_OBSERVED_AUDIO_NEWS, &reworded, sizeof reworded);
    if (reworded) {
        *observed = *now;
        fbk_observe(FBK_OBSERVED_AUDIO, observed->device, sizeof observed->device - 1);
        fbk_observe(FBK_OBSERVED_AUDIO, observed->note, sizeof observed->note - 1);
    }
    observed->playing = facts[0];
    observed->realtime = facts[1];
    observed->rate = facts[2];
    observed->period = facts[3];
    observed->buffer = facts[4];
    observed->underruns = (uint32_t)facts[5];
    observed->latency_ms = observed->rate ? 1000.0 * observed->buffer / observed->rate : 0;
}

void fbk_audio_query_sized(fbk_audio *audio, fbk_audio_info *info, size_t size)
{
    if (info) memset(info, 0, size);
    if (!audio || !info) return;
    pthread_mutex_lock(&audio->lock);
    observe_info(&audio->observed, &audio->info, fbk_audio_underruns(audio));
    fbk_copy_sized(info, size, &audio->observed, sizeof audio->observed);
    pthread_mutex_unlock(&audio->lock);
}
