/*
 * Music is a source that reads from a ring. When a card's clock drives the mixer, the music's own thread fills the
 * ring, so the audio thread neither decodes nor touches the file. Otherwise the renderer fills it, and never runs dry.
 */
#include "audio/decode/decoder.h"
#include "audio/mixer/mixer.h"
#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"
#include "core/sized.h"
#include "core/thread.h"

#include <limits.h>
#include <semaphore.h>

/* In frames. The ring holds 0.7 s at the usual rate. */
enum { PIECE = 2048, RING = 16 * PIECE, REFILL_BELOW = RING - 2 * PIECE, HEAD_START = 2 * PIECE };

struct fbk_music {
    fbk_sound sound;
    struct fbk_asset file;
    fbk_mixer *mixer;

    pthread_mutex_t lock; /* of the decoder, and of writing to the ring */
    struct fbk_audio_decoder *decoder;
    pthread_t thread;
    sem_t hungry;
    atomic_bool closing, drained;

    atomic_uint written, read; /* frames since the start */
    int16_t ring[RING][2], last[2];
};

/* Returns false if there was nothing to do. */
static bool decode_piece(fbk_music *music, unsigned level)
{
    pthread_mutex_lock(&music->lock);
    const bool wanted = !music->drained && music->written - music->read + PIECE <= level;
    if (wanted) {
        const int count = fbk_audio_decoder_read(music->decoder, music->ring[music->written % RING], 2, PIECE);
        music->written += count;
        music->drained = count < PIECE;
    }
    pthread_mutex_unlock(&music->lock);
    return wanted;
}

static void *feed(void *argument)
{
    fbk_music *music = argument;
    while (!music->closing)
        if (!decode_piece(music, RING)) sem_wait(&music->hungry);
    return NULL;
}

static int supply(void *context, int16_t *samples, int frames)
{
    fbk_music *music = context;
    const bool live = music->mixer->live;
    if (!live) decode_piece(music, PIECE + frames);
    const bool drained = music->drained;
    const unsigned first = music->read, held = music->written - first;
    const int count = (int)FBK_MIN(held, (unsigned)frames);
    for (int i = 0; i < count; i++) memcpy(samples + 2 * i, music->ring[(first + i) % RING], sizeof music->last);
    if (count) memcpy(music->last, samples + 2 * (count - 1), sizeof music->last);
    music->read = first + count;
    if (drained) return count;

    if (live && held < REFILL_BELOW) sem_post(&music->hungry);
    /* If the decoder is late, the last level dies away and the music goes on afterwards. */
    for (int i = 2 * count; i < 2 * frames; i++)
        samples[i] = music->last[i % 2] = (int16_t)(music->last[i % 2] * 63 / 64);
    return frames;
}

/* Takes over the decoder, which is NULL if it did not open. */
static fbk_music *make_music(struct fbk_audio_decoder *decoder)
{
    fbk_music *music = decoder ? fbk_alloc(1, sizeof *music) : NULL;
    if (music) {
        music->sound =
            (fbk_sound){ .pcm = { .channels = 2, .rate = decoder->rate }, .source = supply, .context = music };
        music->decoder = decoder;
        music->drained = true;
        pthread_mutex_init(&music->lock, NULL);
        sem_init(&music->hungry, 0, 0);
        if (fbk_thread_start(&music->thread, "fbkit-music", feed, music) == 0) return music;
    }
    fbk_audio_decoder_close(decoder);
    free(music);
    return NULL;
}

fbk_music *fbk_music_decode(const char *name, const uint8_t *data, size_t size)
{
    return make_music(fbk_audio_decoder_open(name, data, size));
}

fbk_music *fbk_music_borrow(const char *name, const struct fbk_pcm *pcm)
{
    if (fbk_pcm_check(name, pcm) < 0) return NULL;
    const size_t size = pcm->frames * sizeof(int16_t) * pcm->channels;
    struct fbk_audio_decoder *decoder =
        fbk_raw_open(name, (const uint8_t *)pcm->samples, size, FBK_PCM_S16, pcm->channels, pcm->rate);
    if (!decoder) return NULL;
    decoder->loop_start = pcm->loop_start;
    decoder->loop_end = pcm->loop_end;
    return make_music(decoder);
}

fbk_music *fbk_music_load(const char *name)
{
    struct fbk_asset file;
    if (fbk_asset_open_as(name, FBK_BLOB_SOUND, &file) < 0) return NULL;
    const struct fbk_pcm pcm = file.kind == FBK_BLOB_SOUND ? fbk_pcm_unpack(&file) : (struct fbk_pcm){ 0 };
    fbk_music *music = file.kind == FBK_BLOB_SOUND ? fbk_music_borrow(file.path, &pcm)
                                                   : fbk_music_decode(file.path, file.data, file.size);
    if (music)
        music->file = file;
    else
        fbk_asset_close(&file);
    return music;
}

fbk_music *fbk_music_new(const char *tune)
{
    if (!tune) return FBK_FAIL_NULL(EINVAL, "no text was given for the tune");
    return make_music(fbk_tune_open("the tune", tune, strlen(tune)));
}

void fbk_music_free(fbk_music *music)
{
    if (!music) return;
    fbk_mixers_withdraw(&music->sound);
    music->closing = true;
    sem_post(&music->hungry);
    pthread_join(music->thread, NULL);
    sem_destroy(&music->hungry);
    pthread_mutex_destroy(&music->lock);
    fbk_audio_decoder_close(music->decoder);
    fbk_asset_close(&music->file);
    free(music);
}

int fbk_music_save(fbk_music *music, const char *path)
{
    fbk_mixers_withdraw(&music->sound);
    pthread_mutex_lock(&music->lock);
    music->drained = true;
    fbk_sound *sound = fbk_audio_decoder_read_all(music->decoder, music->file.path ? music->file.path : "the music");
    pthread_mutex_unlock(&music->lock);
    const int result = sound ? fbk_sound_save(sound, path) : fbk_failure();
    fbk_sound_free(sound);
    return result;
}

fbk_voice fbk_music_play_sized(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options, size_t size)
{
    if (!mixer || !music) return 0;
    const fbk_voice current = fbk_channel_voice(mixer, FBK_MUSIC_CHANNEL, &music->sound);
    if (current) return current;
    fbk_music_options how;
    if (fbk_take_sized(&how, sizeof how, options, size) < 0) return 0;

    fbk_mixers_withdraw(&music->sound);
    pthread_mutex_lock(&music->lock);
    music->mixer = mixer;
    music->written = music->read = 0;
    music->drained = !fbk_audio_decoder_restart(music->decoder, !how.once);
    pthread_mutex_unlock(&music->lock);
    while (decode_piece(music, HEAD_START)) continue;
    return fbk_play(mixer, &music->sound,
                    &(fbk_play_options){ .volume = how.volume,
                                         .fade = how.fade,
                                         .loop = !how.once,
                                         .channel = FBK_MUSIC_CHANNEL,
                                         .priority = INT_MAX,
                                         .group = FBK_MUSIC });
}

void fbk_music_stop(fbk_mixer *mixer, float seconds)
{
    fbk_channel_fade_out(mixer, FBK_MUSIC_CHANNEL, seconds);
}
