/* MOD, XM, S3M and IT modules, through libxmp. */
#include "audio/decode/decoder.h"
#include "core/error.h"
#include "core/memory.h"

#if CONFIG_XMP

#include <xmp.h>

struct module {
    struct fbk_audio_decoder decoder;
    xmp_context player;
    const int16_t *samples; /* what is left of the tick that was played last */
    int frames_left, loop_count;
};

/* Where a tick starts. libxmp gives the time of its end, in whole milliseconds. */
static int64_t start_of(const struct module *module, const struct xmp_frame_info *tick)
{
    return FBK_MAX((int64_t)tick->time * module->decoder.rate / 1000 - tick->buffer_size / 4, 0);
}

static bool play_tick(struct module *module, struct xmp_frame_info *tick)
{
    if (xmp_play_frame(module->player) != 0) return false;
    xmp_get_frame_info(module->player, tick);
    if (tick->loop_count != module->loop_count) {
        if (!module->decoder.kind_loops) return false;
        module->loop_count = tick->loop_count;
        module->decoder.position = start_of(module, tick);
    }
    module->samples = tick->buffer;
    module->frames_left = tick->buffer_size / 4;
    return true;
}

static int read_module(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    struct module *module = (struct module *)decoder;
    struct xmp_frame_info tick;
    if (module->frames_left == 0 && !play_tick(module, &tick)) return 0;
    const int count = FBK_MIN(frames, module->frames_left);
    for (int i = 0; i < count * 2; i++) levels[i] = (float)*module->samples++ / 32768;
    module->frames_left -= count;
    return count;
}

/* libxmp seeks to the start of a pattern. */
static int64_t start_module(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct module *module = (struct module *)decoder;
    module->frames_left = module->loop_count = 0;
    xmp_end_player(module->player);
    if (xmp_start_player(module->player, decoder->rate, 0) != 0) return -1;
    if (frame == 0 || xmp_seek_time(module->player, (int)(frame * 1000 / decoder->rate)) < 0) return 0;
    struct xmp_frame_info tick;
    return play_tick(module, &tick) ? FBK_MIN(start_of(module, &tick), frame) : -1;
}

static void close_module(struct fbk_audio_decoder *decoder)
{
    struct module *module = (struct module *)decoder;
    if (module->player) xmp_free_context(module->player); /* which ends the player and releases the module */
}

static int load(struct module *module, const char *name, const uint8_t *data, size_t size)
{
    module->player = xmp_create_context();
    const int code = module->player ? xmp_load_module_from_memory(module->player, data, (long)size) : -XMP_ERROR_SYSTEM;
    if (code == -XMP_ERROR_FORMAT)
        return FBK_FAIL(
            EINVAL, "%s is no WAV, OGG, FLAC, MP3, MOD, XM, S3M, IT or tune file; bare samples need fbk_sound_load_raw",
            name);
    if (code != 0 || start_module(&module->decoder, 0) < 0)
        return FBK_FAIL(EINVAL, "cannot load the module %s: it is cut short, damaged or too large", name);
    return 0;
}

struct fbk_audio_decoder *fbk_module_open(const char *name, const uint8_t *data, size_t size)
{
    static const struct fbk_audio_decoder_kind kind = {
        .read = read_module, .seek = start_module, .close = close_module, .can_loop = true
    };
    struct module *module = (struct module *)fbk_audio_decoder_new(&kind, sizeof *module, 2, FBK_USUAL_RATE);
    if (!module) return NULL;
    if (load(module, name, data, size) == 0) return &module->decoder;
    fbk_audio_decoder_close(&module->decoder);
    return NULL;
}

#else

struct fbk_audio_decoder *fbk_module_open(const char *name, const uint8_t *data, size_t size)
{
    (void)data, (void)size;
    return FBK_FAIL_NULL(ENOTSUP,
                         "%s is no WAV, OGG, FLAC, MP3 or tune file; for modules, build fbkit with CONFIG_XMP=y", name);
}

#endif
