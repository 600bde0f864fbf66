#include "audio/sound.h"

#include "audio/decode/decoder.h"
#include "audio/mixer/mixer.h"
#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"

int fbk_check_format(const char *name, int channels, int rate)
{
    if (channels < 1 || channels > FBK_MAX_CHANNELS)
        return FBK_FAIL(EINVAL, "%s has %d channels; a sound may have 1 to %d", name, channels, FBK_MAX_CHANNELS);
    if (rate < 1 || rate > FBK_MAX_RATE)
        return FBK_FAIL(EINVAL, "%s has a rate of %d Hz; a sound may have 1 to %d", name, rate, FBK_MAX_RATE);
    return 0;
}

int fbk_pcm_check(const char *name, const struct fbk_pcm *pcm)
{
    if (fbk_check_format(name, pcm->channels, pcm->rate) < 0) return fbk_failure();
    if (pcm->channels > 2 || pcm->frames < 0 || pcm->frames > FBK_MAX_SOUND_FRAMES || pcm->loop_start < 0 ||
        pcm->loop_start > pcm->loop_end || pcm->loop_end > pcm->frames || (uintptr_t)pcm->samples % sizeof(int16_t))
        return FBK_FAIL(EINVAL, "%s is damaged: its length, channels or loop make no sense", name);
    return 0;
}

fbk_sound *fbk_sound_borrow(const char *name, const struct fbk_pcm *pcm)
{
    fbk_sound *sound = fbk_pcm_check(name, pcm) < 0 ? NULL : fbk_alloc(1, sizeof *sound);
    if (sound) sound->pcm = *pcm;
    return sound;
}

/* Closes the decoder, which is NULL if it did not open. */
static fbk_sound *consume(const char *name, struct fbk_audio_decoder *decoder)
{
    fbk_sound *sound = decoder ? fbk_audio_decoder_read_all(decoder, name) : NULL;
    fbk_audio_decoder_close(decoder);
    return sound;
}

fbk_sound *fbk_sound_decode(const char *name, const uint8_t *data, size_t size)
{
    return consume(name, fbk_audio_decoder_open(name, data, size));
}

struct fbk_pcm fbk_pcm_unpack(const struct fbk_asset *file)
{
    const struct fbk_packed_sound *header = (const struct fbk_packed_sound *)file->data;
    if (file->size < sizeof *header || header->channels < 1) return (struct fbk_pcm){ 0 };
    return (struct fbk_pcm){ (const int16_t *)(header + 1),
                             (int)((file->size - sizeof *header) / sizeof(int16_t) / (size_t)header->channels),
                             header->channels,
                             header->rate,
                             header->loop_start,
                             header->loop_end };
}

/* A copy, so that playing it never waits for the disk. */
static fbk_sound *unpack(const struct fbk_asset *file)
{
    const struct fbk_pcm pcm = fbk_pcm_unpack(file);
    fbk_sound *sound = fbk_sound_borrow(file->path, &pcm);
    int16_t *samples = sound ? fbk_alloc(file->size, 1) : NULL;
    if (!samples) {
        free(sound);
        return NULL;
    }
    sound->pcm.samples = sound->owned =
        memcpy(samples, file->data + sizeof(struct fbk_packed_sound), file->size - sizeof(struct fbk_packed_sound));
    return sound;
}

fbk_sound *fbk_sound_load(const char *name)
{
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_SOUND };
    fbk_sound *sound = NULL;
    while (!sound && fbk_asset_next(&search, &file)) {
        sound = file.kind == FBK_BLOB_SOUND ? unpack(&file) : fbk_sound_decode(file.path, file.data, file.size);
        fbk_asset_close(&file);
    }
    return sound;
}

fbk_sound *fbk_sound_load_raw(const char *name, fbk_encoding encoding, int channels, int rate)
{
    struct fbk_asset file;
    if (fbk_asset_open_as(name, FBK_BLOB_FILE, &file) < 0) return NULL;
    fbk_sound *sound = consume(file.path, fbk_raw_open(file.path, file.data, file.size, encoding, channels, rate));
    fbk_asset_close(&file);
    return sound;
}

fbk_sound *fbk_sound_new(const void *samples, size_t size, fbk_encoding encoding, int channels, int rate)
{
    const char *name = "the new sound";
    if (!samples && size) return FBK_FAIL_NULL(EINVAL, "no samples were given for %s", name);
    return consume(name, fbk_raw_open(name, samples, size, encoding, channels, rate));
}

fbk_sound *fbk_sound_new_source(fbk_source *source, void *context, int rate)
{
    if (!source) return FBK_FAIL_NULL(EINVAL, "no function was given as the sound's source");
    fbk_sound *sound = fbk_sound_borrow("the source", &(struct fbk_pcm){ .channels = 2, .rate = rate });
    if (!sound) return NULL;
    sound->source = source;
    sound->context = context;
    return sound;
}

void fbk_sound_free(fbk_sound *sound)
{
    if (!sound) return;
    fbk_mixers_withdraw(sound);
    free(sound->owned);
    free(sound);
}

int fbk_sound_rate(const fbk_sound *sound)
{
    return sound ? sound->pcm.rate : 0;
}

int fbk_sound_channels(const fbk_sound *sound)
{
    return sound ? sound->pcm.channels : 0;
}

int fbk_sound_frames(const fbk_sound *sound)
{
    return sound ? sound->pcm.frames : 0;
}

const int16_t *fbk_sound_samples(const fbk_sound *sound)
{
    return sound ? sound->pcm.samples : NULL;
}
