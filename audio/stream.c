/* A source that reads a ring. The pushing side steers the ring's level by the voice's pitch. */
#include "audio/mixer/mixer.h"
#include "core/error.h"
#include "core/memory.h"

#include <fbkit/stream.h>
#include <limits.h>

enum { FIRST_MARGIN_MS = 12, LONGEST_MARGIN_MS = 200, MEAN_PUSHES = 16 };
#define MOST_BEND 0.01F

struct fbk_stream {
    fbk_sound sound;
    fbk_mixer *mixer;
    fbk_voice voice;
    int channels;
    unsigned capacity; /* a power of two */

    /* In frames. The margin is what should be left when a push comes. It grows whenever the ring runs dry. */
    atomic_uint written, read, margin, last_push;
    atomic_bool ran_dry;

    float mean_level; /* the pushing side's */
    bool flowing;     /* the renderer's, like the next */
    int16_t last[2];
    int16_t ring[][2];
};

static int supply(void *context, int16_t *samples, int frames)
{
    fbk_stream *stream = context;
    const unsigned margin = stream->margin, written = stream->written, usual = margin + stream->last_push;
    unsigned first = stream->read;
    /* After a stall here, bending would take minutes to catch up. */
    if (written - first > 4 * usual) first = written - usual;
    stream->flowing |= written - first >= FBK_MIN(usual, margin + margin / 4);
    const int count = stream->flowing ? (int)FBK_MIN(written - first, (unsigned)frames) : 0;
    for (int i = 0; i < count; i++)
        memcpy(samples + 2 * i, stream->ring[(first + i) & (stream->capacity - 1)], sizeof stream->last);
    stream->read = first + count;
    if (stream->flowing && count < frames) stream->ran_dry = true;
    stream->flowing = count == frames;
    fbk_source_pad(samples, count, frames, stream->last);
    return frames;
}

fbk_stream *fbk_stream_new(fbk_mixer *mixer, int rate, int channels)
{
    if (!mixer) return FBK_FAIL_GIVEN_NULL(), NULL;
    if (channels != 1 && channels != 2) return FBK_FAIL_NULL(EINVAL, "a stream has 1 or 2 channels, not %d", channels);
    if (fbk_check_format("the stream", channels, rate) < 0) return NULL;
    unsigned capacity = 8 * FBK_BLOCK;
    while (capacity < (unsigned)rate) capacity *= 2;
    fbk_stream *stream = fbk_alloc(1, sizeof *stream + capacity * sizeof *stream->ring);
    if (!stream) return NULL;
    stream->sound = (fbk_sound){ .pcm = { .channels = 2, .rate = rate }, .source = supply, .context = stream };
    stream->mixer = mixer;
    stream->channels = channels;
    stream->capacity = capacity;
    stream->margin = FBK_BLOCK + (unsigned)rate * FIRST_MARGIN_MS / 1000;
    stream->mean_level = (float)stream->margin;
    stream->voice = fbk_play(mixer, &stream->sound, &(fbk_play_options){ .priority = INT_MAX });
    return stream;
}

void fbk_stream_free(fbk_stream *stream)
{
    if (stream) fbk_mixers_withdraw(&stream->sound);
    free(stream);
}

/* Bends in proportion to how far the level is from the margin, but not while it is within a quarter of it. */
static void steer(fbk_stream *stream, unsigned level)
{
    const unsigned longest = FBK_BLOCK + (unsigned)stream->sound.pcm.rate * LONGEST_MARGIN_MS / 1000;
    if (atomic_exchange(&stream->ran_dry, false)) stream->margin = FBK_MIN(stream->margin * 5 / 4, longest);
    stream->mean_level += ((float)level - stream->mean_level) / MEAN_PUSHES;
    const float error = stream->mean_level / (float)stream->margin - 1;
    const float bend = 4 * MOST_BEND * (error - fbk_limit(error, -0.25F, 0.25F));
    fbk_voice_set_pitch(stream->mixer, stream->voice, 1 + fbk_limit(bend, -MOST_BEND, MOST_BEND));
}

void fbk_stream_push(fbk_stream *stream, const int16_t *samples, int frames)
{
    if (!stream || !samples || frames <= 0) return;
    const unsigned first = stream->written, level = first - stream->read;
    const unsigned count = FBK_MIN((unsigned)frames, stream->capacity - level);
    steer(stream, level);
    for (unsigned i = 0; i < count; i++, samples += stream->channels) {
        int16_t *frame = stream->ring[(first + i) & (stream->capacity - 1)];
        frame[0] = samples[0];
        frame[1] = samples[stream->channels - 1];
    }
    /* Pushes of uneven size count as their largest, which is forgotten slowly. */
    stream->last_push = FBK_MAX(count, stream->last_push * 7 / 8);
    stream->written = first + count;
}

int fbk_stream_wanted(const fbk_stream *stream)
{
    if (!stream) return 0;
    const int level = (int)(stream->written - stream->read), margin = (int)stream->margin;
    return FBK_MAX(margin + margin / 4 - level, 0);
}

fbk_voice fbk_stream_voice(const fbk_stream *stream)
{
    return stream ? stream->voice : 0;
}
