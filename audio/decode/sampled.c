/* WAV, OGG, FLAC and their like, through libsndfile. */
#include "audio/decode/decoder.h"
#include "core/error.h"
#include "core/memory.h"

#if CONFIG_SNDFILE

#include <sndfile.h>

struct sampled {
    struct fbk_audio_decoder decoder;
    SNDFILE *file;
    const uint8_t *data;
    sf_count_t size, offset;
};

static sf_count_t bytes_length(void *context)
{
    return ((struct sampled *)context)->size;
}

static sf_count_t bytes_tell(void *context)
{
    return ((struct sampled *)context)->offset;
}

static sf_count_t bytes_seek(sf_count_t offset, int whence, void *context)
{
    struct sampled *sampled = context;
    const sf_count_t base = whence == SEEK_CUR ? sampled->offset : whence == SEEK_END ? sampled->size : 0;
    if (__builtin_add_overflow(base, offset, &offset) || offset < 0) return -1;
    return sampled->offset = offset;
}

static sf_count_t bytes_read(void *to, sf_count_t count, void *context)
{
    struct sampled *sampled = context;
    count = FBK_MIN(count, sampled->size - sampled->offset);
    if (count <= 0) return 0;
    memcpy(to, sampled->data + sampled->offset, (size_t)count);
    sampled->offset += count;
    return count;
}

static int read_sampled(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    const sf_count_t count = sf_readf_float(((struct sampled *)decoder)->file, levels, frames);
    return (int)FBK_MAX(count, 0);
}

static bool open_file(struct sampled *sampled, SF_INFO *info)
{
    SF_VIRTUAL_IO io = { .get_filelen = bytes_length, .seek = bytes_seek, .read = bytes_read, .tell = bytes_tell };
    sampled->offset = 0;
    sampled->file = sf_open_virtual(&io, SFM_READ, info, sampled);
    return sampled->file;
}

static void close_sampled(struct fbk_audio_decoder *decoder)
{
    struct sampled *sampled = (struct sampled *)decoder;
    if (sampled->file) sf_close(sampled->file);
}

static bool seek_sampled(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct sampled *sampled = (struct sampled *)decoder;
    if (frame > 0) return sf_seek(sampled->file, frame, SEEK_SET) == frame;
    /* Some encodings cannot seek, but all can start afresh. */
    SF_INFO info = { 0 };
    close_sampled(decoder);
    return open_file(sampled, &info) && info.channels == decoder->channels;
}

/* Looks at the pages that hold the headers, since libsndfile 1.2.0 leaks memory when those are cut short. */
static bool ogg_is_cut_short(const uint8_t *data, size_t size)
{
    enum { PAGE_HEADER = 27, FIRST_PAGES = 3 };
    size_t at = 0;
    for (int page = 0; page < FIRST_PAGES; page++) {
        if (at + PAGE_HEADER > size) return true;
        const size_t table = at + PAGE_HEADER, segments = data[table - 1];
        at = table + segments;
        for (size_t i = table; i < table + segments && at <= size; i++) at += data[i];
    }
    return at > size;
}

/* libsndfile would play what is left of a WAV file without a word. */
static bool is_cut_short(const uint8_t *data, size_t size)
{
    if (memcmp(data, "OggS", 4) == 0) return ogg_is_cut_short(data, size);
    uint32_t claimed;
    if (size < 8 || memcmp(data, "RIFF", 4) != 0) return false;
    memcpy(&claimed, data + 4, sizeof claimed);
    /* A writer to a pipe claims a huge size, and some others count the first 8 bytes too. */
    return claimed < 0x7fff0000 && claimed > size;
}

static int cut_short(const char *name)
{
    return FBK_FAIL(EINVAL, "%s is cut short: copy or export it again", name);
}

static int describe(struct sampled *sampled, const char *name)
{
    SF_INFO info = { 0 };
    if (is_cut_short(sampled->data, (size_t)sampled->size)) return cut_short(name);
    if (!open_file(sampled, &info)) return FBK_FAIL(EINVAL, "cannot decode %s: %s", name, sf_strerror(NULL));
    if (fbk_check_format(name, info.channels, info.samplerate) < 0) return fbk_failure();
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG && info.frames == SF_COUNT_MAX) return cut_short(name);

    struct fbk_audio_decoder *decoder = &sampled->decoder;
    decoder->channels = info.channels;
    decoder->rate = info.samplerate;
    decoder->frames = info.frames == SF_COUNT_MAX ? 0 : info.frames;
    SF_INSTRUMENT sampler = { 0 };
    if (sf_command(sampled->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0 &&
        (int64_t)sampler.loops[0].start + 1 < sampler.loops[0].end && sampler.loops[0].end <= info.frames) {
        decoder->loop_start = sampler.loops[0].start;
        decoder->loop_end = sampler.loops[0].end;
    }
    return 0;
}

struct fbk_audio_decoder *fbk_sampled_open(const char *name, const uint8_t *data, size_t size)
{
    static const struct fbk_audio_decoder_kind kind = { .read = read_sampled,
                                                        .seek = seek_sampled,
                                                        .close = close_sampled };
    struct sampled *sampled = (struct sampled *)fbk_audio_decoder_new(&kind, sizeof *sampled, 0, 0);
    if (!sampled) return NULL;
    sampled->data = data;
    sampled->size = (sf_count_t)size;
    if (describe(sampled, name) == 0) return &sampled->decoder;
    fbk_audio_decoder_close(&sampled->decoder);
    return NULL;
}

#else

struct fbk_audio_decoder *fbk_sampled_open(const char *name, const uint8_t *data, size_t size)
{
    (void)data, (void)size;
    return FBK_FAIL_NULL(ENOTSUP, "cannot decode %s: put it in a pack, or build fbkit with CONFIG_SNDFILE=y", name);
}

#endif
