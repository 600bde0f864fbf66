/* Samples with no header. */
#include "audio/decode/decoder.h"
#include "core/error.h"
#include "core/memory.h"

struct raw {
    struct fbk_audio_decoder decoder;
    const uint8_t *data;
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
    const struct raw *raw = (struct raw *)decoder;
    const int count = (int)FBK_MIN(frames, decoder->frames - decoder->position), bytes = sample_bytes[raw->encoding];
    const size_t first = (size_t)decoder->position * decoder->channels;
    for (int i = 0; i < count * decoder->channels; i++)
        levels[i] = level_at(raw->data + (first + i) * bytes, raw->encoding);
    return count;
}

static int64_t seek_raw(struct fbk_audio_decoder *decoder, int64_t frame)
{
    return FBK_MIN(frame, decoder->frames);
}

struct fbk_audio_decoder *fbk_raw_open(const char *name, const uint8_t *data, size_t size, fbk_encoding encoding,
                                       int channels, int rate)
{
    static const struct fbk_audio_decoder_kind kind = { .read = read_raw, .seek = seek_raw };
    if ((unsigned)encoding > FBK_PCM_FLOAT) return FBK_FAIL_NULL(EINVAL, "%s: %d is no fbk_encoding", name, encoding);
    if (fbk_check_format(name, channels, rate) < 0) return NULL;
    const int frame_bytes = sample_bytes[encoding] * channels;
    if (size % frame_bytes)
        return FBK_FAIL_NULL(EINVAL, "%s has %zu bytes, which is no whole number of %d-byte frames: check its encoding",
                             name, size, frame_bytes);
    struct raw *raw = (struct raw *)fbk_audio_decoder_new(&kind, sizeof *raw, channels, rate);
    if (!raw) return NULL;
    raw->decoder.frames = (int64_t)(size / frame_bytes);
    raw->data = data;
    raw->encoding = encoding;
    return &raw->decoder;
}
