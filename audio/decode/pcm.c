#include "audio/decode/pcm.h"

#include "core/error.h"

int fbk_check_format(const char *name, int channels, int rate)
{
    if (channels < 1 || channels > FBK_MAX_CHANNELS)
        return FBK_FAIL(EINVAL, "%s has %d channels; a sound may have 1 to %d", name, channels, FBK_MAX_CHANNELS);
    if (rate < 1 || rate > FBK_MAX_RATE)
        return FBK_FAIL(EINVAL, "%s has a rate of %d Hz; a sound may have 1 to %d", name, rate, FBK_MAX_RATE);
    return 0;
}

int fbk_pcm_unpack(const struct fbk_asset *file, struct fbk_pcm *pcm)
{
    const struct fbk_packed_sound *header = (const struct fbk_packed_sound *)file->data;
    if (file->size >= sizeof *header && header->channels >= 1 && header->channels <= 2) {
        const size_t frames =
            (fbk_asset_whole_size(file) - sizeof *header) / sizeof(int16_t) / (size_t)header->channels;
        *pcm = (struct fbk_pcm){ (const int16_t *)(header + 1),
                                 (int)frames,
                                 header->channels,
                                 header->rate,
                                 header->loop_start,
                                 header->loop_end };
        if (frames <= FBK_MAX_SOUND_FRAMES && pcm->loop_start >= 0 && pcm->loop_start <= pcm->loop_end &&
            pcm->loop_end <= pcm->frames)
            return fbk_check_format(file->path, pcm->channels, pcm->rate);
    }
    return FBK_FAIL(EINVAL, "%s is damaged: its length, channels or loop make no sense", file->path);
}
