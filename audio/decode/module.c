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
    int frames_left;
};

static bool play_tick(struct module *module)
{
    struct xmp_frame_info tick;
    if (xmp_play_frame(module->player) != 0) return false;
    xmp_get_frame_info(module->player, &tick);
    if (tick.loop_count > 0 && !module->decoder.looping) return false;
    module->samples = tick.buffer;
    module->frames_left = tick.buffer_size / 4;
    return true;
}

static int read_module(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    struct module *module = (struct module *)decoder;
    if (module->frames_left == 0 && !play_tick(module)) return 0;
    const int count = FBK_MIN(frames, module->frames_left);
    for (int i = 0; i < count * 2; i++) levels[i] = (float)*module->samples++ / 32768;
    module->frames_left -= count;
    return count;
}

static bool start_module(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct module *module = (struct module *)decoder;
    module->frames_left = 0;
    xmp_end_player(module->player);
    return frame == 0 && xmp_start_player(module->player, decoder->rate, 0) == 0;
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
        return FBK_FAIL(EINVAL,
                        "%s is no WAV, OGG, FLAC, MOD, XM, S3M, IT or tune file; bare samples need fbk_sound_load_raw",
                        name);
    if (code != 0 || !start_module(&module->decoder, 0))
        return FBK_FAIL(EINVAL, "cannot load the module %s: it is cut short, damaged or too large", name);
    return 0;
}

struct fbk_audio_decoder *fbk_module_open(const char *name, const uint8_t *data, size_t size)
{
    static const struct fbk_audio_decoder_kind kind = {
        .read = read_module, .seek = start_module, .close = close_module, .loops_itself = true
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
    return FBK_FAIL_NULL(ENOTSUP, "%s is no WAV, OGG, FLAC or tune file; for modules, build fbkit with CONFIG_XMP=y",
                         name);
}

#endif
