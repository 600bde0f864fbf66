/*
 * A default game that clicks at each press, and then at set times, while this program listens on the other side of
 * snd-aloop. Prints the delays by the capture side's own timestamps. Usage: sound_lag PRESSES [CONNECTOR]
 * With a connector, it only prints which device that would choose.
 * `sound_lag listen SECONDS` only listens, and prints when each sound began.
 */
#include "core/clock.h"

#include <alsa/asoundlib.h>
#include <fbkit.h>
#include <libevdev/libevdev-uinput.h>
#include <pthread.h>
#include <stdatomic.h>

enum { RATE = 48000, MOST_CLICKS = 1000, TIMED_CLICKS = 10, QUIET_FRAMES = 500, PIECE = 192 };

static atomic_bool pressing = true, listening = true;
static int presses, onset_count, right_frames;
static int64_t sent[MOST_CLICKS], onsets[MOST_CLICKS], first_frame_time = INT64_MAX;

/* The clicks are on the left, which leaves the right to another program. */
static void *listen(void *argument)
{
    snd_pcm_t *pcm = argument;
    int16_t samples[PIECE][2];
    for (int64_t frame = 0, last_loud = 0; listening && snd_pcm_readi(pcm, samples, PIECE) == PIECE;) {
        for (int i = 0; i < PIECE; i++, frame++) {
            right_frames += samples[i][1] != 0;
            if (!samples[i][0]) continue;
            if (frame - last_loud > QUIET_FRAMES && onset_count < MOST_CLICKS) onsets[onset_count++] = frame;
            last_loud = frame;
        }
        /* The pointer moves in steps, so the earliest reading is the truest. */
        snd_pcm_uframes_t waiting;
        snd_htimestamp_t stamp;
        if (snd_pcm_htimestamp(pcm, &waiting, &stamp) < 0) break;
        const int64_t origin = fbk_nanoseconds(stamp) - (frame + (int64_t)waiting) * FBK_SECOND / RATE;
        if (origin < first_frame_time) first_frame_time = origin;
    }
    return NULL;
}

static snd_pcm_t *open_capture(void)
{
    snd_pcm_t *pcm;
    snd_pcm_sw_params_t *software;
    if (snd_pcm_open(&pcm, "plughw:Loopback,1", SND_PCM_STREAM_CAPTURE, 0) < 0 ||
        snd_pcm_set_params(pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 2, RATE, 0, 400000) < 0 ||
        snd_pcm_sw_params_malloc(&software) < 0)
        return NULL;
    snd_pcm_sw_params_current(pcm, software);
    snd_pcm_sw_params_set_start_threshold(pcm, software, 1);
    snd_pcm_sw_params_set_tstamp_mode(pcm, software, SND_PCM_TSTAMP_ENABLE);
    snd_pcm_sw_params_set_tstamp_type(pcm, software, SND_PCM_TSTAMP_TYPE_MONOTONIC);
    const int result = snd_pcm_sw_params(pcm, software);
    snd_pcm_sw_params_free(software);
    return result < 0 ? NULL : pcm;
}

static void *press(void *argument)
{
    fbk_random random = { 1 };
    fbk_sleep(1500);
    for (int i = 0; i < 2 * presses; i++) {
        fbk_sleep_until(fbk_now() + fbk_random_int(&random, 40000000, 80000000));
        if (i % 2 == 0) sent[i / 2] = fbk_now();
        libevdev_uinput_write_event(argument, EV_KEY, KEY_SPACE, i % 2 == 0);
        libevdev_uinput_write_event(argument, EV_SYN, SYN_REPORT, 0);
    }
    pressing = false;
    return NULL;
}

static struct libevdev_uinput *make_keyboard(void)
{
    struct libevdev *model = libevdev_new();
    struct libevdev_uinput *keyboard = NULL;
    libevdev_set_name(model, "Presser");
    for (unsigned key = KEY_ESC; key <= KEY_SPACE; key++) libevdev_enable_event_code(model, EV_KEY, key, NULL);
    libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &keyboard);
    libevdev_free(model);
    return keyboard;
}

static int64_t onset_time(int click)
{
    return first_frame_time + onsets[click] * FBK_SECOND / RATE;
}

static double delay_ms(int click)
{
    return (double)(onset_time(click) - sent[click]) / FBK_MILLISECOND;
}

static void report(const fbk_audio_info *info)
{
    double sum = 0, worst = 0;
    for (int i = 0; i < presses; i++) sum += delay_ms(i);
    for (int i = presses; i < presses + TIMED_CLICKS; i++)
        if (delay_ms(i) * delay_ms(i) > worst * worst) worst = delay_ms(i);
    printf("device=%s clicks=%d press_ms=%.2f timed_error_ms=%.3f underruns=%d other_frames=%d\n", info->device,
           onset_count, sum / presses, worst, (int)info->underruns, right_frames);
}

static int only_listen(int seconds)
{
    snd_pcm_t *capture = open_capture();
    pthread_t listener;
    if (!capture || pthread_create(&listener, NULL, listen, capture)) return 1;
    fbk_sleep(1000 * seconds);
    listening = false;
    pthread_join(listener, NULL);
    for (int i = 0; i < onset_count; i++) printf("%lld\n", (long long)onset_time(i));
    return 0;
}

int main(int count, char **arguments)
{
    if (count > 2 && strcmp(arguments[1], "listen") == 0) return only_listen((int)strtol(arguments[2], NULL, 10));
    if (count > 2) {
        fbk_audio *audio = fbk_audio_open(fbk_mixer_new(0, 0), &(fbk_audio_options){ .connector = arguments[2] });
        puts(fbk_audio_query(audio).device);
        return fbk_audio_close(audio) < 0;
    }
    presses = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 0;
    if (presses < 1 || presses > MOST_CLICKS - TIMED_CLICKS) return 2;
    struct libevdev_uinput *keyboard = make_keyboard();
    snd_pcm_t *capture = open_capture();
    fbk_kit *kit = keyboard && capture ? fbk_open(NULL) : NULL;
    const fbk_sound *click = fbk_sound_new((int16_t[]){ 30, 20000, 0 }, 6, FBK_PCM_S16, 1, RATE);
    pthread_t listener, presser;
    if (!kit || pthread_create(&listener, NULL, listen, capture) || pthread_create(&presser, NULL, press, keyboard))
        return fbk_perror("sound_lag");
    while (fbk_frame(kit) && pressing) {
        if (kit->pressed[KEY_SPACE]) fbk_play_at(kit->mixer, click, 1, -1);
        fbk_clear(kit->screen, 1 + (int)(kit->ticks % 15));
    }
    for (int i = presses; i < presses + TIMED_CLICKS; i++) {
        sent[i] = fbk_now() + 100 * FBK_MILLISECOND;
        fbk_play(kit->mixer, click, &(fbk_play_options){ .time = sent[i], .pan = -1 });
        fbk_sleep(137);
    }
    fbk_sleep(300);
    listening = false;
    pthread_join(listener, NULL);
    pthread_join(presser, NULL);
    const fbk_audio_info info = fbk_audio_query(kit->audio);
    fbk_close(kit);
    report(&info);
    return 0;
}
