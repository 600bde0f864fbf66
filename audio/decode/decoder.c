#include "audio/decode/decoder.h"

#include "core/error.h"
#include "core/memory.h"

#include <math.h>

static bool is_sampled(const uint8_t *data, size_t size)
{
    static const char signatures[][5] = { "RIFF", "RIFX", "RF64", "riff", "OggS", "fLaC", "FORM", ".snd", "ID3" };
    for (int i = 0; i < FBK_COUNT(signatures) && size >= 4; i++)
        if (memcmp(data, signatures[i], strlen(signatures[i])) == 0) return true;
    return false;
}

struct fbk_audio_decoder *fbk_audio_decoder_open(const char *name, const uint8_t *data, size_t size)
{
    if (is_sampled(data, size)) return fbk_sampled_open(name, data, size);
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        return FBK_FAIL_NULL(EINVAL, "%s is UTF-16 text: save the tune as UTF-8", name);
    /* Every module has a zero byte in its header, and no text has. */
    if (!memchr(data, 0, FBK_MIN(size, 2048))) return fbk_tune_open(name, (const char *)data, size);
    return fbk_module_open(name, data, size);
}

struct fbk_audio_decoder *fbk_audio_decoder_new(const struct fbk_audio_decoder_kind *kind, size_t size, int channels,
                                                int rate)
{
    struct fbk_audio_decoder *decoder = fbk_alloc(1, size);
    if (decoder) *decoder = (struct fbk_audio_decoder){ .kind = kind, .channels = channels, .rate = rate, .gain = 1 };
    return decoder;
}

void fbk_audio_decoder_close(struct fbk_audio_decoder *decoder)
{
    if (decoder && decoder->kind->close) decoder->kind->close(decoder);
    free(decoder);
}

static bool seek(struct fbk_audio_decoder *decoder, int64_t frame)
{
    if (frame != decoder->position && !decoder->kind->seek(decoder, frame)) return false;
    decoder->position = frame;
    return true;
}

bool fbk_audio_decoder_restart(struct fbk_audio_decoder *decoder, bool looping)
{
    decoder->looping = looping;
    return seek(decoder, 0);
}

static int read_levels(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    const bool loop_here = decoder->looping && !decoder->kind->loops_itself;
    for (int attempt = 0; attempt < 2; attempt++) {
        const int64_t left = loop_here && decoder->loop_end ? decoder->loop_end - decoder->position : frames;
        const int count = left > 0 ? decoder->kind->read(decoder, levels, (int)FBK_MIN(left, frames)) : 0;
        decoder->position += count;
        if (count > 0 || !loop_here || !seek(decoder, decoder->loop_start)) return count;
    }
    return 0;
}

/* In the usual order of channels, 3 and more than 4 have a centre third; the rest alternate left and right. */
static void mix_down(float *levels, int channels, int frames)
{
    const int centres = channels == 4 ? 0 : 2 - channels % 2;
    for (int frame = 0; frame < frames; frame++) {
        const float *from = levels + frame * channels;
        float sides[2] = { from[0], from[1] };
        for (int channel = 2; channel < channels; channel++)
            for (int side = 0; side < 2; side++)
                if (channel < 2 + centres || (channel - centres) % 2 == side) sides[side] += from[channel] * 0.7071F;
        memcpy(levels + frame * 2, sides, sizeof sides);
    }
}

int fbk_audio_decoder_read(struct fbk_audio_decoder *decoder, int16_t *samples, int channels, int frames)
{
    float levels[FBK_DECODE_SAMPLES], peak = decoder->peak;
    const int doubled = channels > decoder->channels;
    int done = 0;
    for (int count = 1; count > 0 && done < frames; done += count) {
        count = read_levels(decoder, levels, FBK_MIN(frames - done, FBK_DECODE_SAMPLES / decoder->channels));
        if (decoder->channels > 2) mix_down(levels, decoder->channels, count);
        for (int i = 0; i < count * channels; i++) {
            const float level = levels[i >> doubled];
            if (fabsf(level) > peak && isfinite(level)) peak = fabsf(level);
            *samples++ = fbk_sample_from_level(level * decoder->gain);
        }
    }
    decoder->peak = peak;
    return done;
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
    if (!fbk_audio_decoder_restart(decoder, false))
        return FBK_FAIL(EINVAL, "%s is damaged: it cannot be rewound", name);
    size_t capacity = 0;
    pcm->frames = 0;
    for (int count = FBK_DECODE_SAMPLES; count == FBK_DECODE_SAMPLES; pcm->frames += count) {
        if (pcm->frames > FBK_MAX_SOUND_FRAMES) return too_long(name);
        int16_t *samples = fbk_grow(sound->owned, &capacity, pcm->frames + count, pcm->channels * sizeof *samples);
        if (!samples) return fbk_failure();
        sound->owned = samples;
        count = fbk_audio_decoder_read(decoder, samples + pcm->frames * pcm->channels, pcm->channels, count);
    }
    if (pcm->frames < decoder->frames)
        return FBK_FAIL(EINVAL, "%s is cut short or damaged: it ends after %d of its %d frames", name, pcm->frames,
                        (int)decoder->frames);
    int16_t *trimmed = realloc(sound->owned, (pcm->frames * pcm->channels + 1) * sizeof *trimmed);
    if (trimmed) sound->owned = trimmed;
    pcm->samples = sound->owned;
    return 0;
}

fbk_sound *fbk_audio_decoder_read_all(struct fbk_audio_decoder *decoder, const char *name)
{
    const struct fbk_pcm format = { .channels = FBK_MIN(decoder->channels, 2), .rate = decoder->rate };
    fbk_sound *sound = fbk_sound_borrow(name, &format);
    if (!sound) return NULL;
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
    if (decoder->loop_end <= sound->pcm.frames) {
        sound->pcm.loop_start = (int)decoder->loop_start;
        sound->pcm.loop_end = (int)decoder->loop_end;
    }
    return sound;
}
