/* Opening and setting up one ALSA device. */
#include "audio/output/card.h"

#include "core/error.h"
#include "core/memory.h"

#include <limits.h>

enum { KERNEL_ENOTSUPP = 524 };

static void say_nothing(const char *file, int line, const char *function, int code, const char *format,
                        va_list arguments)
{
    (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

snd_local_error_handler_t fbk_alsa_hush(void)
{
    return snd_lib_error_set_local(say_nothing);
}

/* Read afresh each time: alsa-lib's shared copy knows only the cards that were there at first. */
static int read_config(snd_config_t **config)
{
    snd_config_update_t *update = NULL;
    *config = NULL;
    const int result = snd_config_update_r(config, &update, NULL);
    if (update) snd_config_update_free(update);
    return result < 0 || *config ? result : -ENOENT;
}

int fbk_card_check_name(const char *name)
{
    char key[FBK_DEVICE_NAME_SIZE + 4];
    snprintf(key, sizeof key, "pcm.%.*s", (int)strcspn(name, ":"), name);
    const snd_local_error_handler_t before = fbk_alsa_hush();
    snd_config_t *config, *node;
    const bool unknown = read_config(&config) >= 0 && snd_config_search(config, key, &node) < 0;
    if (config) snd_config_delete(config);
    snd_lib_error_set_local(before);
    if (!unknown && strlen(name) < FBK_DEVICE_NAME_SIZE) return 0;
    return FBK_FAIL(EINVAL,
                    "there is no sound device '%s': FBKIT_AUDIO takes none, FILE.wav, or an ALSA name such as default "
                    "or hw:0 (fbkit doctor lists them)",
                    name);
}

static bool exists(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "", name);
    return folder && access(path, F_OK) == 0;
}

bool fbk_alsa_is_stock(void)
{
    const char *home = getenv("HOME");
    if (getenv("ALSA_CARD") || getenv("ALSA_PCM_CARD") || getenv("ALSA_CONFIG_PATH") || exists("/etc", "asound.conf") ||
        exists(home, ".asoundrc") || exists(home, ".config/alsa/asoundrc") ||
        exists(getenv("XDG_CONFIG_HOME"), "alsa/asoundrc"))
        return false;
    /* A package such as PipeWire's may have replaced the default, or changed its card. */
    const snd_local_error_handler_t before = fbk_alsa_hush();
    snd_config_t *config, *node;
    const char *target = "";
    long card = -1;
    if (read_config(&config) >= 0 && snd_config_search(config, "pcm.default", &node) >= 0)
        snd_config_get_string(node, &target);
    if (config && snd_config_search(config, "defaults.pcm.card", &node) >= 0) snd_config_get_integer(node, &card);
    const bool stock = strcmp(target, "cards.pcm.default") == 0 && card == 0;
    if (config) snd_config_delete(config);
    snd_lib_error_set_local(before);
    return stock;
}

static int set_hardware(struct fbk_card *card, snd_pcm_hw_params_t *hardware, int wanted_rate, int wanted_period)
{
    snd_pcm_t *pcm = card->pcm;
    unsigned rate = wanted_rate;
    int result = snd_pcm_hw_params_any(pcm, hardware);
    /* The mixer resamples anyway, so it takes on the card's rate. */
    if (result >= 0) result = snd_pcm_hw_params_set_rate_resample(pcm, hardware, 0);
    if (result >= 0) result = snd_pcm_hw_params_set_access(pcm, hardware, SND_PCM_ACCESS_RW_INTERLEAVED);
    if (result >= 0) result = snd_pcm_hw_params_set_format(pcm, hardware, SND_PCM_FORMAT_S16);
    if (result >= 0) result = snd_pcm_hw_params_set_channels(pcm, hardware, 2);
    if (result >= 0) result = snd_pcm_hw_params_set_rate_near(pcm, hardware, &rate, NULL);
    const snd_pcm_uframes_t scaled = (snd_pcm_uframes_t)((int64_t)wanted_period * rate / wanted_rate);
    snd_pcm_uframes_t period = scaled;
    if (result >= 0) result = snd_pcm_hw_params_set_period_size_near(pcm, hardware, &period, NULL);
    /*
     * dmix forces a period of 21 ms on us. If the card tells its place between periods, we need not wait for one, and
     * keep only a little queued. With fewer than three periods, dmix would start at the next whole one.
     */
    card->timed = result >= 0 && period > 2 * scaled && !snd_pcm_hw_params_is_batch(hardware);
    const snd_pcm_uframes_t fitting = (FBK_CARD_PERIODS * scaled + period / 2) / FBK_MAX(period, 1);
    snd_pcm_uframes_t buffer = period * (card->timed ? FBK_CARD_PERIODS : FBK_MAX(2, fitting));
    if (result >= 0) result = snd_pcm_hw_params_set_buffer_size_near(pcm, hardware, &buffer);
    if (result >= 0) result = snd_pcm_hw_params(pcm, hardware);
    card->rate = (int)rate;
    card->period = (int)(card->timed ? scaled : period);
    card->buffer = (int)(card->timed ? FBK_MIN(FBK_CARD_PERIODS * scaled, buffer) : buffer);
    card->capacity = (int)buffer;
    return result;
}

/* The card starts when its buffer is full, both at first and after a recovery. */
static int set_software(const struct fbk_card *card, snd_pcm_sw_params_t *software)
{
    const int whole_periods = card->buffer / card->period * card->period;
    int result = snd_pcm_sw_params_current(card->pcm, software);
    if (result >= 0) result = snd_pcm_sw_params_set_start_threshold(card->pcm, software, whole_periods);
    if (result >= 0) result = snd_pcm_sw_params_set_avail_min(card->pcm, software, card->period);
    return result < 0 ? result : snd_pcm_sw_params(card->pcm, software);
}

static int open_as(struct fbk_card *card, const char *name, int rate, int period)
{
    snd_pcm_hw_params_t *hardware = NULL;
    snd_pcm_sw_params_t *software = NULL;
    card->pcm = NULL;
    int result = snd_pcm_open_lconf(&card->pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK, card->config);
    if (result < 0) card->pcm = NULL;
    if (result >= 0) result = snd_pcm_hw_params_malloc(&hardware);
    if (result >= 0) result = snd_pcm_sw_params_malloc(&software);
    if (result >= 0) result = set_hardware(card, hardware, rate, period);
    if (result >= 0) result = set_software(card, software);
    snd_pcm_hw_params_free(hardware);
    snd_pcm_sw_params_free(software);
    return result;
}

static int explain(const char *name, int code)
{
    /* To alsa-lib, a card that it may not open is not there. */
    const char *control = "/dev/snd/controlC0";
    if (code == EACCES || code == EPERM) return fbk_fail_device(code, name, "audio");
    if (access(control, R_OK | W_OK) < 0 && errno == EACCES) return fbk_fail_device(EACCES, control, "audio");
    switch (code) {
    case EBUSY:
    case EAGAIN: return FBK_FAIL(EBUSY, "another program is using the sound device %s: end that program", name);
    case KERNEL_ENOTSUPP:
        return FBK_FAIL(ENODEV, "the sound device %s has no HDMI screen that takes sound: connect one", name);
    case ENOENT:
    case ENODEV:
    case ENXIO: return FBK_FAIL(ENODEV, "there is no sound card for the device %s: plug one in", name);
    default:
        return FBK_FAIL(code, "cannot play on the sound device %s: %s; set FBKIT_AUDIO to one that fbkit doctor lists",
                        name, snd_strerror(code));
    }
}

int fbk_card_open(struct fbk_card *card, const char *name, int rate, int period)
{
    *card = (struct fbk_card){ 0 };
    snprintf(card->name, sizeof card->name, "%s", name);
    const snd_local_error_handler_t before = fbk_alsa_hush();
    int result = read_config(&card->config);
    if (result >= 0) result = open_as(card, name, rate, period);
    if (result < 0 && card->pcm) { /* it is there, but takes no 16-bit stereo: alsa-lib converts */
        char converted[FBK_DEVICE_NAME_SIZE + 8];
        snprintf(converted, sizeof converted, "plug:'%s'", card->name);
        snd_pcm_close(card->pcm);
        result = open_as(card, converted, rate, period);
    }
    snd_lib_error_set_local(before);
    if (result >= 0) return 0;
    fbk_card_close(card);
    return explain(name, -result);
}

void fbk_card_close(struct fbk_card *card)
{
    const snd_local_error_handler_t before = fbk_alsa_hush();
    if (card->pcm) snd_pcm_close(card->pcm);
    if (card->config) snd_config_delete(card->config);
    snd_lib_error_set_local(before);
    card->pcm = NULL;
    card->config = NULL;
}
