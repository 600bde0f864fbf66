/* Choosing the decoder for a file. */
#include "audio/decode/decoder.h"
#include "core/error.h"
#include "core/memory.h"

static bool is_sampled(const uint8_t *data, size_t size)
{
    static const char signatures[][5] = { "RIFF", "RIFX", "RF64", "riff", "OggS", "fLaC", "FORM", ".snd", "ID3" };
    if (size < 4) return false;
    for (int i = 0; i < FBK_COUNT(signatures); i++)
        if (memcmp(data, signatures[i], strlen(signatures[i])) == 0) return true;
    return data[0] == 0xff && (data[1] & 0xe6) == 0xe2; /* an MP3 frame */
}

struct fbk_audio_decoder *fbk_audio_decoder_open(struct fbk_asset *file)
{
    if (file->kind == FBK_BLOB_SOUND) return fbk_packed_open(file);
    if (is_sampled(file->data, file->size)) return fbk_sampled_open(file);
    if (fbk_asset_read_rest(file) < 0) return NULL;
    const uint8_t *data = file->data;
    if (file->size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        return FBK_FAIL_NULL(EINVAL, "%s is UTF-16 text: save the tune as UTF-8", file->path);
    /* Every module has a zero byte in its header, and no text has. */
    if (!memchr(data, 0, FBK_MIN(file->size, 2048))) return fbk_tune_open(file->path, (const char *)data, file->size);
    return fbk_module_open(file->path, data, file->size);
}
