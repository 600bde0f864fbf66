#include "audio/decode/decoder.h"

#include "core/memory.h"

#include <math.h>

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

void fbk_audio_decoder_set_loop(struct fbk_audio_decoder *decoder, const struct fbk_loop *loop)
{
    const bool own = !loop || (!loop->start && !loop->end) || (loop->end && loop->end <= loop->start) ||
                     (decoder->frames && loop->start >= decoder->frames);
    decoder->loop = own ? decoder->own_loop : *loop;
    decoder->kind_loops = loop && own && decoder->kind->can_loop;
    decoder->loops = loop && !decoder->kind_loops;
}

static int read_on(struct fbk_audio_decoder *decoder, float *levels, int64_t frames)
{
    const int count =
        decoder->kind->read(decoder, levels, (int)FBK_MIN(frames, FBK_DECODE_SAMPLES / decoder->channels));
    decoder->position += count;
    return count;
}

bool fbk_audio_decoder_seek(struct fbk_audio_decoder *decoder, int64_t frame)
{
    if (decoder->frames && frame > decoder->frames) return false;
    /* A kind that has looped by itself may be back at this frame, but with notes still ringing. */
    if (frame != decoder->position || decoder->kind->can_loop) decoder->position = decoder->kind->seek(decoder, frame);
    const bool kind_loops = decoder->kind_loops;
    decoder->kind_loops = false;
    float unheard[FBK_DECODE_SAMPLES];
    while (decoder->position >= 0 && decoder->position < frame && read_on(decoder, unheard, frame - decoder->position))
        continue;
    decoder->kind_loops = kind_loops;
    return decoder->position == frame;
}

static int read_levels(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        const int64_t left = decoder->loops && decoder->loop.end ? decoder->loop.end - decoder->position : frames;
        const int count = left > 0 ? read_on(decoder, levels, FBK_MIN(left, frames)) : 0;
        if (count > 0 || !decoder->loops || !fbk_audio_decoder_seek(decoder, decoder->loop.start)) return count;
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

int fbk_audio_decoder_read(struct fbk_audio_decoder *decoder, int16_t *samples, int channels, int frames,
                           uint32_t *positions)
{
    float levels[FBK_DECODE_SAMPLES], peak = decoder->peak;
    const int doubled = channels > decoder->channels;
    int done = 0;
    for (int count = 1; count > 0 && done < frames; done += count) {
        count = read_levels(decoder, levels, frames - done);
        for (int i = 0; positions && i < count; i++) *positions++ = (uint32_t)(decoder->position - count + i);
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
