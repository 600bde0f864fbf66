/* Sound files as writers really leave them, and the loops in their tags. libsndfile writes the files. */
#include "core/files/file.h"
#include "tests/unit/audio/listen.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#if CONFIG_SNDFILE
#include <sndfile.h>

enum { FRAMES = 9000, MP3 = 0x230082 };

/* A 500 Hz sine. The two texts become tags of the same length, which patch_tag can replace. */
static struct fbk_bytes encode(int format, int frames, const char *title, const char *album)
{
    SF_INFO info = { .samplerate = RATE, .channels = 1, .format = format };
    SNDFILE *file = sf_open(scratch_path("made"), SFM_WRITE, &info);
    if (!file) skip_because("this libsndfile cannot write the format");
    if (title) sf_set_string(file, SF_STR_TITLE, title);
    if (album) sf_set_string(file, SF_STR_ALBUM, album);
    for (int i = 0; i < frames; i++)
        sf_write_float(file, &(float){ 0.5F * sinf((float)(i % 96) * 6.2831853F / 96) }, 1);
    sf_close(file);
    struct fbk_bytes bytes;
    require(fbk_file_read(scratch_path("made"), 1 << 24, &bytes) == 0);
    return bytes;
}

/* Its frames, or -1. */
static int load(struct fbk_bytes file, size_t size, struct fbk_loop *loop)
{
    fbk_sound *sound = fbk_sound_load(scratch_file("changed", file.data, size));
    const int frames = sound ? fbk_sound_frames(sound) : -1;
    if (sound && loop) *loop = (struct fbk_loop){ sound->pcm.loop_start, sound->pcm.loop_end };
    fbk_sound_free(sound);
    return frames;
}

static void a_wav_with_wrong_sizes_is_whole_if_its_samples_are(void **state)
{
    (void)state;
    const struct fbk_bytes file = encode(SF_FORMAT_WAV | SF_FORMAT_PCM_16, FRAMES, NULL, NULL);
    const uint32_t right = 2 * FRAMES;
    const uint32_t sizes[][2] = { { right + 5000, right },   { 0, 0 }, { 36, 0 }, { 8, 0 }, { 0, right },
                                  { UINT32_MAX, UINT32_MAX } };
    for (int i = 0; i < 6; i++) {
        memcpy(file.data + 4, &sizes[i][0], 4);
        memcpy(file.data + 40, &sizes[i][1], 4);
        assert_int_equal(load(file, file.size, NULL), FRAMES);
    }
    free(file.data);
}

static void half_of_any_file_is_refused(void **state)
{
    (void)state;
    const int formats[] = { SF_FORMAT_WAV,  SF_FORMAT_WAV | SF_ENDIAN_BIG,
                            SF_FORMAT_AIFF, SF_FORMAT_AU,
                            SF_FORMAT_RF64, SF_FORMAT_W64,
                            SF_FORMAT_FLAC };
    for (int i = 0; i < 7; i++) {
        const struct fbk_bytes file = encode(formats[i] | SF_FORMAT_PCM_16, FRAMES, NULL, NULL);
        assert_int_equal(load(file, file.size, NULL), FRAMES);
        assert_int_equal(load(file, file.size / 2, NULL), -1);
        assert_error_mentions("cut short");
        free(file.data);
    }
}

static void a_loop_that_ends_late_ends_with_the_sound(void **state)
{
    (void)state;
    fbk_sound *sound = new_cosine(100, 1000, RATE, FRAMES);
    sound->pcm.loop_start = 3000;
    sound->pcm.loop_end = FRAMES + 1;
    struct fbk_bytes file;
    struct fbk_loop loop = { 0 };
    require(fbk_sound_save(sound, scratch_path("a.wav")) == 0 &&
            fbk_file_read(scratch_path("a.wav"), 1 << 20, &file) == 0);
    require(load(file, file.size, &loop) == FRAMES && loop.start == 3000 && loop.end == FRAMES);
    free(file.data);
    fbk_sound_free(sound);
}

static void mend_ogg_checksums(struct fbk_bytes file)
{
    for (uint8_t *page = file.data, *end; page < file.data + file.size; page = end) {
        end = page + 27 + page[26];
        for (int i = 0; i < page[26]; i++) end += page[27 + i];
        uint32_t crc = 0;
        memset(page + 22, 0, 4);
        for (const uint8_t *at = page; at < end; at++) {
            crc ^= (uint32_t)*at << 24;
            for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7 : 0);
        }
        memcpy(page + 22, &crc, 4);
    }
}

/* "title=" and "album=" have six letters, which the first six of the tag replace. */
static void patch_tag(struct fbk_bytes file, const char *tag)
{
    uint8_t *rest = memmem(file.data, file.size, tag + 6, strlen(tag + 6));
    require(rest);
    memcpy(rest - 6, tag, 6);
}

static void loop_tags_are_read_in_each_spelling(void **state)
{
    (void)state;
    const struct {
        const char *first, *second;
        int start, end;
    } cases[] = {
        { "LOOPSTART=1200", "LOOPLENGTH=3400", 1200, 4600 },
        { "LOOP_LENGTH=100", "LOOP_START=77", 77, 177 },
        { "loop-start=0:00.05", "LoopEnd=00:00:00.125", 2400, 6000 },
        { "LOOPSTART=4000", "COMMENT=none", 4000, FRAMES },
        { "LOOPSTART=4000", "LOOPEND=999999", 4000, FRAMES },
        { "LOOPSTART=soon", "LOOPEND=5000", 0, 0 },
    };
    for (int i = 0; i < 12; i++) {
        const int format = i % 2 ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
        const struct fbk_bytes file = encode(format, FRAMES, cases[i / 2].first + 6, cases[i / 2].second + 6);
        patch_tag(file, cases[i / 2].first);
        patch_tag(file, cases[i / 2].second);
        if (i % 2) mend_ogg_checksums(file);
        struct fbk_loop loop = { 0 };
        assert_int_equal(load(file, file.size, &loop), FRAMES);
        require(loop.start == cases[i / 2].start && loop.end == cases[i / 2].end);
        free(file.data);
    }
}

static void an_mp3_has_its_pitch_and_length(void **state)
{
    (void)state;
    const struct fbk_bytes file = encode(MP3, RATE, NULL, NULL);
    require(file.data[0] == 0xff);
    fbk_sound *sound = fbk_sound_load(scratch_path("made"));
    require(sound && fbk_sound_frames(sound) == RATE);
    assert_near(level_at(part_of(sound, 9600, 9600), 500), 16384, 400);
    fbk_sound_free(sound);
    free(file.data);
}

static void long_music_streams_and_ends_if_its_file_is_overwritten(void **state)
{
    (void)state;
    free(encode(SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 8 * RATE, NULL, NULL).data);
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_music *music = fbk_music_load(scratch_path("made"));
    const fbk_voice voice = fbk_music_play(mixer, music, &(fbk_music_options){ .position = 5 });
    require(utimensat(AT_FDCWD, scratch_path("made"), (struct timespec[2]){ 0 }, 0) == 0); /* a date changes nothing */
    hear(mixer, RATE);
    assert_near(level_at(side_of(hear(mixer, RATE / 4), LEFT, 0, 9600), 500), 16384, 5);
    assert_near(level_at(side_of(hear(mixer, RATE), LEFT, 9600, 9600), 500), 16384, 5);
    require(truncate(scratch_path("made"), 100) == 0);
    hear(mixer, RATE / 2);
    require(!fbk_voice_playing(mixer, voice));
    fbk_music_free(music);
    fbk_mixer_free(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wav_with_wrong_sizes_is_whole_if_its_samples_are),
        cmocka_unit_test(half_of_any_file_is_refused),
        cmocka_unit_test(a_loop_that_ends_late_ends_with_the_sound),
        cmocka_unit_test(loop_tags_are_read_in_each_spelling),
        cmocka_unit_test(an_mp3_has_its_pitch_and_length),
        cmocka_unit_test(long_music_streams_and_ends_if_its_file_is_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void)
{
    puts("skipped: built without CONFIG_SNDFILE");
    return 0;
}
#endif
