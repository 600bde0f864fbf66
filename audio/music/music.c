#include "audio/music/music.h"

#include "audio/mixer/mixer.h"
#include "core/memory.h"
#include "core/sized.h"

enum {
    REFILL_BELOW = FBK_MUSIC_RING - 2 * FBK_MUSIC_PIECE,
    HEAD_START = 2 * FBK_MUSIC_PIECE,
    HELD_BYTES = 1 << 20 /* of a file. The rest is read as it plays */
};

static void take_frame(fbk_music *music, unsigned at, int16_t frame[2])
{
    struct fbk_source_place *place = &music->place;
    const uint32_t position = music->positions[at];
    if (position < place->next) place->loop_start = position, place->loop_end = place->next;
    place->next = position + 1;
    memcpy(frame, music->ring[at], sizeof music->last);
}

static int supply(void *context, int16_t *samples, int frames)
{
    fbk_music *music = context;
    const bool live = music->mixer->live;
    if (!live) fbk_music_decode_piece(music, FBK_MUSIC_PIECE + frames);
    const bool drained = music->drained;
    const unsigned first = music->read, held = music->written - first;
    const int count = (int)FBK_MIN(held, (unsigned)frames);
    for (int i = 0; i < count; i++) take_frame(music, (first + i) % FBK_MUSIC_RING, samples + 2 * i);
    music->read = first + count;
    if (drained) return count;

    if (live && held < REFILL_BELOW) fbk_feeder_request(music);
    fbk_source_pad(samples, count, frames, music->last); /* if the decoder is late, the music goes on afterwards */
    return frames;
}

fbk_music *fbk_music_from_decoder(struct fbk_audio_decoder *decoder)
{
    fbk_music *music = decoder ? fbk_alloc(1, sizeof *music) : NULL;
    if (music) {
        music->sound = (fbk_sound){
            .pcm = { .channels = 2, .rate = decoder->rate }, .source = supply, .context = music, .place = &music->place
        };
        music->decoder = decoder;
        music->drained = true;
        pthread_mutex_init(&music->lock, NULL);
        if (fbk_feeder_add(music) == 0) return music;
    }
    fbk_audio_decoder_close(decoder);
    free(music);
    return NULL;
}

fbk_music *fbk_music_load(const char *name)
{
    struct fbk_asset file;
    struct fbk_asset_search search = { .name = name, .kind = FBK_BLOB_SOUND, .most_bytes = HELD_BYTES };
    fbk_music *music = NULL;
    while (!music && fbk_asset_next(&search, &file)) {
        music = fbk_music_from_decoder(fbk_audio_decoder_open(&file));
        if (music)
            music->file = file;
        else
            fbk_asset_close(&file);
    }
    return music;
}

fbk_music *fbk_music_new(const char *tune)
{
    if (!tune) return FBK_FAIL_NULL(EINVAL, "no text was given for the tune");
    return fbk_music_from_decoder(fbk_tune_open("the tune", tune, strlen(tune)));
}

void fbk_music_free(fbk_music *music)
{
    if (!music) return;
    fbk_mixers_withdraw(&music->sound);
    fbk_feeder_remove(music);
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
    fbk_sound *sound = fbk_sound_from_decoder(music->decoder, music->file.path ? music->file.path : "the music");
    pthread_mutex_unlock(&music->lock);
    const int result = sound ? fbk_sound_save(sound, path) : fbk_failure();
    fbk_sound_free(sound);
    return result;
}

static int64_t frames_in(const fbk_music *music, double seconds)
{
    const double frames = seconds * music->decoder->rate + 0.5;
    return frames > 0 ? (int64_t)FBK_MIN(frames, INT32_MAX) : 0;
}

/* Empties the ring and refills it from a new place. No renderer may be using the music. */
static void refill_from(fbk_music *music, int64_t frame)
{
    pthread_mutex_lock(&music->lock);
    music->written = music->read = 0;
    music->place = (struct fbk_source_place){ .next = (uint32_t)frame };
    struct fbk_audio_decoder *decoder = music->decoder;
    /* Past the end, music that loops goes on from its loop's start. */
    music->drained = !fbk_audio_decoder_seek(decoder, frame) &&
                     !((decoder->loops || decoder->kind_loops) && fbk_audio_decoder_seek(decoder, decoder->loop.start));
    pthread_mutex_unlock(&music->lock);
    while (fbk_music_decode_piece(music, HEAD_START)) continue;
}

fbk_voice fbk_music_play_sized(fbk_mixer *mixer, fbk_music *music, const fbk_music_options *options, size_t size)
{
    fbk_music_options how;
    if (!mixer || !music || fbk_take_sized(&how, sizeof how, options, size) < 0) return 0;
    const fbk_voice current = fbk_channel_voice(mixer, FBK_MUSIC_CHANNEL, &music->sound);
    if (current) return current;

    fbk_mixers_withdraw(&music->sound);
    const struct fbk_loop loop = { frames_in(music, how.loop_start), frames_in(music, how.loop_end) };
    pthread_mutex_lock(&music->lock);
    music->mixer = mixer;
    fbk_audio_decoder_set_loop(music->decoder, how.once ? NULL : &loop);
    pthread_mutex_unlock(&music->lock);
    const int64_t first = frames_in(music, how.position);
    refill_from(music, first);
    const fbk_play_options play = {
        .volume = how.volume, .fade = how.fade, .loop = !how.once, .group = FBK_MUSIC, .time = how.time
    };
    return fbk_play_music(mixer, &music->sound, &play, first);
}

void fbk_music_seek(fbk_music *music, double seconds)
{
    if (!music) return;
    const int64_t frame = frames_in(music, seconds);
    fbk_mixers_hold(&music->sound);
    refill_from(music, frame);
    fbk_mixers_resume(&music->sound, frame);
}

void fbk_music_stop(fbk_mixer *mixer, float seconds)
{
    fbk_channel_fade_out(mixer, FBK_MUSIC_CHANNEL, seconds);
}
