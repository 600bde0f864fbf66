/* Which sound devices are tried, and in what order. */
#include "audio/output/card.h"
#include "audio/sound.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/settings.h"

#include <strings.h>

enum { MAX_CANDIDATES = 33, MAX_LATENCY_MS = 500, MIN_PERIOD = 32 };

struct candidates {
    int count;
    struct {
        char name[FBK_DEVICE_NAME_SIZE], description[80];
    } list[MAX_CANDIDATES];
};

const char *fbk_audio_device(const char *device)
{
    const char *setting = fbk_setting("FBKIT_AUDIO");
    if (setting) device = setting;
    return device && *device && strcmp(device, "auto") != 0 ? device : NULL;
}

bool fbk_audio_is_file(const char *device)
{
    const char *extension = device ? strrchr(device, '.') : NULL;
    return extension && strcasecmp(extension, ".wav") == 0;
}

int fbk_audio_period(int latency_ms, int rate)
{
    int64_t latency = latency_ms ? latency_ms : FBK_USUAL_LATENCY_MS;
    if (fbk_setting_number("FBKIT_AUDIO_LATENCY", 1, MAX_LATENCY_MS, &latency) < 0) return fbk_failure();
    if (latency < 1 || latency > MAX_LATENCY_MS)
        return FBK_FAIL(EINVAL, "the sound's latency must be 1 to %d ms, not %d", MAX_LATENCY_MS, latency_ms);
    return FBK_MAX(MIN_PERIOD, (int)(latency * rate / 1000 / FBK_CARD_PERIODS));
}

static void add(struct candidates *candidates, const char *prefix, const char *name, const char *description)
{
    if (candidates->count == MAX_CANDIDATES) return;
    const int i = candidates->count++;
    snprintf(candidates->list[i].name, sizeof candidates->list[i].name, "%s%s", prefix, name);
    snprintf(candidates->list[i].description, sizeof candidates->list[i].description, "%s", description);
    fbk_make_printable(candidates->list[i].description);
}

static void add_cards(struct candidates *candidates, const char *prefix)
{
    const snd_local_error_handler_t before = fbk_alsa_hush();
    for (int card = -1; snd_card_next(&card) == 0 && card >= 0;) {
        char number[16], *description = NULL;
        snprintf(number, sizeof number, "%d", card);
        if (snd_card_get_name(card, &description) == 0) add(candidates, prefix, number, description);
        free(description);
    }
    snd_lib_error_set_local(before);
}

/* On a Pi, each HDMI port has a card of its own: vc4hdmi0 and vc4hdmi1, or vc4hdmi where there is one port. */
static void add_hdmi_card(struct candidates *candidates, const char *connector)
{
    if (!connector || strncmp(connector, "HDMI-A-", 7) != 0) return;
    const long port = strtol(connector + 7, NULL, 10) - 1;
    char id[32];
    snprintf(id, sizeof id, "vc4hdmi%ld", port);
    const snd_local_error_handler_t before = fbk_alsa_hush();
    if (port == 0 && snd_card_get_index(id) < 0) id[strlen(id) - 1] = 0;
    if (snd_card_get_index(id) >= 0 && fbk_alsa_is_stock())
        add(candidates, "sysdefault:", id, "the picture's HDMI port");
    snd_lib_error_set_local(before);
}

/* sysdefault, never hw: it shares the card, and it makes the IEC958 frames that the Pi's HDMI needs. */
static void list_candidates(struct candidates *candidates, const char *name, const char *connector)
{
    candidates->count = 0;
    if (!name) add_hdmi_card(candidates, connector);
    add(candidates, "", name ? name : "default", name ? "chosen by name" : "ALSA's default");
    if (!name) add_cards(candidates, "sysdefault:");
}

int fbk_card_choose(struct fbk_card *card, const struct fbk_card_request *request)
{
    struct candidates candidates;
    list_candidates(&candidates, request->name, request->connector);
    /* Starting after a device that stalled gives each of the others its turn. */
    int first = 0;
    for (int i = 0; request->stalled && i < candidates.count; i++)
        if (strcmp(candidates.list[i].name, request->stalled) == 0) first = i + 1;
    char reason[FBK_ERROR_SIZE] = "";
    int code = 0;
    for (int tried = 0; tried < candidates.count; tried++) {
        const int i = (first + tried) % candidates.count;
        const int result = fbk_card_open(card, candidates.list[i].name, request->rate, request->period);
        card->second_choice = i > 0;
        if (result == 0) return 0;
        if (code && (code != ENODEV || result == -ENODEV)) continue; /* the first reason that tells something stands */
        code = -result;
        snprintf(reason, sizeof reason, "%s", fbk_error());
    }
    return FBK_FAIL(code, "%s", reason);
}

int fbk_audio_survey(const char *connector, fbk_sound_device_visitor *visit, void *context)
{
    const char *name = fbk_audio_device(NULL);
    const bool no_card = name && (fbk_audio_is_file(name) || strcmp(name, "none") == 0);
    const int period = fbk_audio_period(0, FBK_USUAL_RATE);
    if (period < 0 || (name && !no_card && fbk_card_check_name(name) < 0)) return fbk_failure();

    struct candidates candidates;
    list_candidates(&candidates, no_card ? NULL : name, connector);
    int eligible = no_card ? 0 : candidates.count;
    add_cards(&candidates, "hw:");
    struct fbk_card card;
    for (int i = 0; i < candidates.count; i++) {
        const bool works = fbk_card_open(&card, candidates.list[i].name, FBK_USUAL_RATE, period) == 0;
        const bool chosen = works && i < eligible;
        if (chosen) eligible = 0;
        fbk_card_close(&card);
        visit(&(struct fbk_sound_device){ card.name, candidates.list[i].description, works ? NULL : fbk_error(), chosen,
                                          card.rate, card.period, card.buffer },
              context);
    }
    if (no_card) return FBK_FAIL(ENODEV, "FBKIT_AUDIO is %s, so games use no sound card", name);
    if (!eligible) return 0;
    /* For the reason that a game would give. */
    const int result =
        fbk_card_choose(&card, &(struct fbk_card_request){ name, connector, NULL, FBK_USUAL_RATE, period });
    fbk_card_close(&card);
    return result;
}
