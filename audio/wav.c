#include "audio/wav.h"

#include "audio/sound.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <fcntl.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "samples and WAV fields are stored as the CPU holds them");

#define MAX_DATA_BYTES 0xffff0000U

struct header {
    char riff[4];
    uint32_t riff_bytes;
    char wave_fmt[8];
    uint32_t format_bytes;
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t frame_bytes, bits;
    char data[4];
    uint32_t data_bytes;
};

struct loop_chunk {
    char smpl[4];
    uint32_t bytes, maker, product, period, note, note_fraction, smpte_format, smpte_offset, loops, extra_bytes;
    uint32_t id, kind, first, last, fraction, repeats;
};

static struct header make_header(int channels, int rate, uint32_t data_bytes)
{
    return (struct header){ .riff = "RIFF",
                            .riff_bytes = (uint32_t)sizeof(struct header) - 8 + data_bytes,
                            .wave_fmt = "WAVEfmt ",
                            .format_bytes = 16,
                            .encoding = 1,
                            .channels = (uint16_t)channels,
                            .rate = rate,
                            .bytes_a_second = rate * channels * 2,
                            .frame_bytes = (uint16_t)(channels * 2),
                            .bits = 16,
                            .data = "data",
                            .data_bytes = data_bytes };
}

int fbk_sound_save(const fbk_sound *sound, const char *path)
{
    if (!sound) return FBK_FAIL_GIVEN_NULL();
    if (sound->source) return FBK_FAIL(EINVAL, "cannot write %s: a sound made by a function holds no samples", path);
    const struct fbk_pcm *pcm = &sound->pcm;
    const struct loop_chunk loop = { .smpl = "smpl",
                                     .bytes = sizeof loop - 8,
                                     .period = 1000000000 / pcm->rate,
                                     .note = 60,
                                     .loops = 1,
                                     .first = pcm->loop_start,
                                     .last = pcm->loop_end - 1 };
    const uint32_t loop_bytes = pcm->loop_end ? sizeof loop : 0;
    struct header header = make_header(pcm->channels, pcm->rate, pcm->frames * pcm->channels * 2);
    header.riff_bytes += loop_bytes;

    uint8_t *bytes = fbk_alloc(header.riff_bytes + 8, 1);
    if (!bytes) return fbk_failure();
    memcpy(bytes, &header, sizeof header);
    if (pcm->frames) memcpy(bytes + sizeof header, pcm->samples, header.data_bytes);
    memcpy(bytes + sizeof header + header.data_bytes, &loop, loop_bytes);
    const int result = fbk_file_replace(path, bytes, header.riff_bytes + 8, 0666);
    free(bytes);
    return result;
}

int fbk_wav_create(struct fbk_wav_file *file, const char *path, int rate)
{
    *file = (struct fbk_wav_file){ open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0666), rate, 0, 0 };
    const struct header header = make_header(2, rate, 0);
    file->error = file->fd < 0 ? errno : -fbk_write_all(file->fd, &header, sizeof header);
    return file->error ? fbk_wav_close(file, path) : 0;
}

void fbk_wav_append(struct fbk_wav_file *file, const int16_t *samples, int frames)
{
    if (file->error) return;
    const uint32_t bytes = frames * 4;
    file->error = bytes > MAX_DATA_BYTES - file->bytes ? EFBIG : -fbk_write_all(file->fd, samples, bytes);
    if (file->error) return;
    file->bytes += bytes;
    const struct header header = make_header(2, file->rate, file->bytes);
    if (pwrite(file->fd, &header, sizeof header, 0) < 0 && errno != ESPIPE) file->error = errno;
}

int fbk_wav_close(struct fbk_wav_file *file, const char *path)
{
    if (file->fd >= 0 && close(file->fd) < 0 && !file->error) file->error = errno;
    file->fd = -1;
    return file->error ? FBK_FAIL(file->error, "cannot write %s: %s", path, strerror(file->error)) : 0;
}
