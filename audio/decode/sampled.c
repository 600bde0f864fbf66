/* WAV, OGG, FLAC, MP3 and their like, through libsndfile. */
#include "audio/decode/container.h"
#include "core/error.h"
#include "core/memory.h"

#if CONFIG_SNDFILE

#include <sndfile.h>

enum { MPEG_FORMAT = 0x230000 }; /* SF_FORMAT_MPEG, which libsndfile has from 1.1 on */

struct sampled {
    struct fbk_audio_decoder decoder;
    SNDFILE *file;
    struct fbk_asset source; /* borrowed */
    struct fbk_container container;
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
    const size_t first = (size_t)sampled->offset, end = first + (size_t)count;
    if (!fbk_asset_read(&sampled->source, first, to, (size_t)count)) return 0;
    /* Given the largest size, libsndfile reads to the end of the file. */
    const size_t unfilled = sampled->container.unfilled_size;
    for (size_t at = FBK_MAX(unfilled, first); unfilled && at < FBK_MIN(unfilled + 4, end); at++)
        ((uint8_t *)to)[at - first] = 0xff;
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

static int64_t seek_sampled(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct sampled *sampled = (struct sampled *)decoder;
    if (sampled->source.lost) return -1;
    if (frame > 0 && sf_seek(sampled->file, frame, SEEK_SET) == frame) return frame;
    /* Some encodings cannot seek, but all can start afresh. */
    SF_INFO info = { 0 };
    close_sampled(decoder);
    return open_file(sampled, &info) && info.channels == decoder->channels ? 0 : -1;
}

/* From a WAV file's smpl chunk, or from tags. Editors disagree on whether the end is included, so it may be too late.
 */
static struct fbk_loop find_loop(const struct sampled *sampled, struct fbk_file_head head, int64_t frames)
{
    SF_INSTRUMENT sampler = { 0 };
    const bool has_chunk =
        sf_command(sampled->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count;
    struct fbk_loop loop = has_chunk ? (struct fbk_loop){ sampler.loops[0].start, sampler.loops[0].end }
                                     : fbk_container_loop_tags(head, sampled->decoder.rate);
    if (loop.end > frames || (!loop.end && loop.start)) loop.end = frames;
    return loop.start + 1 < loop.end ? loop : (struct fbk_loop){ 0 };
}

static int cut_short(const char *name)
{
    return FBK_FAIL(EINVAL, "%s is cut short: copy or export it again", name);
}

static int describe(struct sampled *sampled, const char *name)
{
    SF_INFO info = { 0 };
    const struct fbk_file_head head = { sampled->source.data, sampled->source.size, (size_t)sampled->size };
    sampled->container = fbk_container_inspect(head);
    if (sampled->container.cut_short) return cut_short(name);
    if (!open_file(sampled, &info)) return FBK_FAIL(EINVAL, "cannot decode %s: %s", name, sf_strerror(NULL));
    if (fbk_check_format(name, info.channels, info.samplerate) < 0) return fbk_failure();
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG && info.frames == SF_COUNT_MAX) return cut_short(name);

    struct fbk_audio_decoder *decoder = &sampled->decoder;
    decoder->channels = info.channels;
    decoder->rate = info.samplerate;
    /* An MP3 file's length may be only an estimate. */
    const bool is_exact = info.frames != SF_COUNT_MAX && (info.format & SF_FORMAT_TYPEMASK) != MPEG_FORMAT;
    decoder->frames = is_exact ? info.frames : 0;
    decoder->own_loop = find_loop(sampled, head, info.frames);
    return 0;
}

struct fbk_audio_decoder *fbk_sampled_open(const struct fbk_asset *file)
{
    static const struct fbk_audio_decoder_kind kind = { .read = read_sampled,
                                                        .seek = seek_sampled,
                                                        .close = close_sampled };
    struct sampled *sampled = (struct sampled *)fbk_audio_decoder_new(&kind, sizeof *sampled, 0, 0);
    if (!sampled) return NULL;
    sampled->source = *file;
    sampled->size = (sf_count_t)fbk_asset_whole_size(file);
    if (describe(sampled, file->path) == 0) return &sampled->decoder;
    fbk_audio_decoder_close(&sampled->decoder);
    return NULL;
}

#else

struct fbk_audio_decoder *fbk_sampled_open(const struct fbk_asset *file)
{
    return FBK_FAIL_NULL(ENOTSUP,
                         "cannot decode %s: pack it with `fbkit pack --decode`, or build fbkit with CONFIG_SNDFILE=y",
                         file->path);
}

#endif
