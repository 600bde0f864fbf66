#include "audio/sound.h"

#include "audio/mixer/mixer.h"
#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"

static fbk_sound *new_sound(int channels, int rate)
{
    fbk_sound *sound = fbk_alloc(1, sizeof *sound);
    if (sound) sound->pcm = (struct fbk_pcm){ .channels = channels, .rate = rate };
    return sound;
}

static int too_long(const char *name)
{
    return FBK_FAIL(EFBIG, "%s is longer than a sound's limit of %d frames: play it with fbk_music_load", name,
                    FBK_MAX_SOUND_FRAMES);
}

/* The length in a header may be false, so memory grows with what is really there. */
static int fill(fbk_sound *sound, struct fbk_audio_decoder *decoder, const char *name)
{
    struct fbk_pcm *pcm = &sound->pcm;
    if (decoder->frames > FBK_MAX_SOUND_FRAMES) return too_long(name);
    if (!fbk_audio_decoder_seek(decoder, 0)) return FBK_FAIL(EINVAL, "%s is damaged: it cannot be rewound", name);
    size_t capacity = 0;
    pcm->frames = 0;
    for (int count = FBK_DECODE_SAMPLES; count == FBK_DECODE_SAMPLES; pcm->frames += count) {
        if (pcm->frames > FBK_MAX_SOUND_FRAMES) return too_long(name);
        int16_t *samples = fbk_grow(sound->owned, &capacity, pcm->frames + count, pcm->channels * sizeof *samples);
        if (!samples) return fbk_failure();
        sound->owned = samples;
        count = fbk_audio_decoder_read(decoder, samples + pcm->frames * pcm->channels, pcm->channels, count, NULL);
    }
    if (pcm->frames < decoder->frames)
        return FBK_FAIL(EINVAL, "%s is cut short or damaged: it ends after %d of its %d frames", name, pcm->frames,
                        (int)decoder->frames);
    int16_t *trimmed = realloc(sound->owned, (pcm->frames * pcm->channels + 1) * sizeof *trimmed);
    if (trimmed) sound->owned = trimmed;
    pcm->samples = sound->owned;
    return 0;
}

fbk_sound *fbk_sound_from_decoder(struct fbk_audio_decoder *decoder, const char *name)
{
    fbk_sound *sound = new_sound(FBK_MIN(decoder->channels, 2), decoder->rate);
    if (!sound) return NULL;
    fbk_audio_decoder_set_loop(decoder, NULL);
    int result = fill(sound, decoder, name);
    if (result == 0 && decoder->peak > 1) { /* turned down to fit, where clipping would distort it */
        decoder->gain = 1 / decoder->peak;
        result = fill(sound, decoder, name);
        decoder->gain = 1;
    }
    if (result < 0) {
        fbk_sound_free(sound);
        return NULL;
    }
    if (decoder->own_loop.end <= sound->pcm.frames) {
        sound->pcm.loop_start = (int)decoder->own_loop.start;
        sound->pcm.loop_end = (int)decoder->own_loop.end;
    }
    return sound;
}

/* Closes the decoder, which is NULL if it did not open. */
static fbk_sound *consume(const char *name, struct fbk_audio_decoder *decoder)
{
    fbk_sound *sound = decoder ? fbk_sound_from_decoder(decoder, name) : NULL;
    fbk_audio_decoder_close(decoder);
    return sound;
}

static fbk_sound *unpack(const struct fbk_asset *file)
{
    struct fbk_pcm pcm;
    fbk_sound *sound = fbk_pcm_unpack(file, &pcm) < 0 ? NULL : new_sound(pcm.channels, pcm.rate);
    int16_t *samples = sound ? fbk_alloc_unzeroed(file->size, 1) : NULL;
    if (!samples) {
        free(sound);
        return NULL;
    }
    sound->pcm = pcm;
    sound->pcm.samples = sound->owned = memcpy(samples, pcm.samples, file->size - sizeof(struct fbk_packed_sound));
    return sound;
}

fbk_sound *fbk_sound_decode(struct fbk_asset *file)
{
    return file->kind == FBK_BLOB_SOUND ? unpack(file) : consume(file->path, fbk_audio_decoder_open(file));
}

fbk_sound *fbk_sound_load(const char *name)
{
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_SOUND };
    fbk_sound *sound = NULL;
    while (!sound && fbk_asset_next(&search, &file)) {
        sound = fbk_sound_decode(&file);
        fbk_asset_close(&file);
    }
    return sound;
}

fbk_sound *fbk_sound_load_raw(const char *name, fbk_encoding encoding, int channels, int rate)
{
    struct fbk_asset file;
    if (fbk_asset_open_plain(name, &file) < 0) return NULL;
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
    fbk_sound *sound = fbk_check_format("the source", 2, rate) < 0 ? NULL : new_sound(2, rate);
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
