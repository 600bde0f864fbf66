/* Samples with no header. */
#include "audio/decode/decoder.h"
#include "core/error.h"
#include "core/memory.h"

struct raw {
    struct fbk_audio_decoder decoder;
    struct fbk_asset source; /* borrowed */
    size_t start;
    fbk_encoding encoding;
};

static const uint8_t sample_bytes[] = {
    [FBK_PCM_S16] = 2, [FBK_PCM_S16_BIG] = 2, [FBK_PCM_U8] = 1, [FBK_PCM_S8] = 1, [FBK_PCM_FLOAT] = 4
};

static float level_at(const uint8_t *bytes, fbk_encoding encoding)
{
    float level;
    switch (encoding) {
    case FBK_PCM_S16: return (float)(int16_t)(bytes[0] | bytes[1] << 8) / 32768;
    case FBK_PCM_S16_BIG: return (float)(int16_t)(bytes[1] | bytes[0] << 8) / 32768;
    case FBK_PCM_U8: return (float)(bytes[0] - 128) / 128;
    case FBK_PCM_S8: return (float)(int8_t)bytes[0] / 128;
    default: memcpy(&level, bytes, sizeof level); return level;
    }
}

static int read_raw(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    struct raw *raw = (struct raw *)decoder;
    const size_t bytes = sample_bytes[raw->encoding], channels = (size_t)decoder->channels;
    const int count = (int)FBK_MIN(frames, decoder->frames - decoder->position);
    /* The samples are read into the levels' own room, and so are widened from the last to the first. */
    const size_t offset = raw->start + (size_t)decoder->position * channels * bytes;
    if (!fbk_asset_read(&raw->source, offset, levels, count * channels * bytes)) return 0;
    for (size_t i = count * channels; i--;) levels[i] = level_at((const uint8_t *)levels + i * bytes, raw->encoding);
    return count;
}

static int64_t seek_raw(struct fbk_audio_decoder *decoder, int64_t frame)
{
    return ((struct raw *)decoder)->source.lost ? -1 : FBK_MIN(frame, decoder->frames);
}

static struct fbk_audio_decoder *open_samples(const struct fbk_asset *source, size_t start, fbk_encoding encoding,
                                              int channels, int rate)
{
    static const struct fbk_audio_decoder_kind kind = { .read = read_raw, .seek = seek_raw };
    struct raw *raw = (struct raw *)fbk_audio_decoder_new(&kind, sizeof *raw, channels, rate);
    if (!raw) return NULL;
    *raw = (struct raw){ raw->decoder, *source, start, encoding };
    raw->decoder.frames = (int64_t)((fbk_asset_whole_size(source) - start) / sample_bytes[encoding] / channels);
    return &raw->decoder;
}

struct fbk_audio_decoder *fbk_raw_open(const char *name, const uint8_t *data, size_t size, fbk_encoding encoding,
                                       int channels, int rate)
{
    if ((unsigned)encoding > FBK_PCM_FLOAT) return FBK_FAIL_NULL(EINVAL, "%s: %d is no fbk_encoding", name, encoding);
    if (fbk_check_format(name, channels, rate) < 0) return NULL;
    const int frame_bytes = sample_bytes[encoding] * channels;
    if (size % frame_bytes)
        return FBK_FAIL_NULL(EINVAL, "%s has %zu bytes, which is no whole number of %d-byte frames: check its encoding",
                             name, size, frame_bytes);
    return open_samples(&(struct fbk_asset){ .data = data, .size = size }, 0, encoding, channels, rate);
}

struct fbk_audio_decoder *fbk_packed_open(const struct fbk_asset *file)
{
    struct fbk_pcm pcm;
    if (fbk_pcm_unpack(file, &pcm) < 0) return NULL;
    struct fbk_audio_decoder *decoder =
        open_samples(file, sizeof(struct fbk_packed_sound), FBK_PCM_S16, pcm.channels, pcm.rate);
    if (decoder) decoder->own_loop = (struct fbk_loop){ pcm.loop_start, pcm.loop_end };
    return decoder;
}
