#include "audio/sound.h"
#include "tests/unit/audio/listen.h"

static void a_loop_has_no_gap(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_sound *sound = new_cosine(100, 20000, 44100, 5000);
    sound->pcm.loop_start = 300;
    sound->pcm.loop_end = 300 + 441 * 7;
    require(fbk_sound_save(sound, scratch_path("loop.wav")) == 0);
    for (int from_file = 0; from_file <= CONFIG_SNDFILE; from_file++) {
        fbk_music *music = from_file ? fbk_music_load(scratch_path("loop.wav")) : music_of(&sound->pcm);
        const fbk_voice voice = fbk_music_play(mixer, music, NULL);
        const int16_t *samples = hear(mixer, 2400 + RATE);
        require(decibels_above_noise(side_of(samples, RIGHT, 2400, RATE), 100) > 80);
        assert_near(peak_of(side_of(samples, LEFT, 2400, RATE)), 20000, 2);
        require(fbk_music_play(mixer, music, NULL) == voice);
        fbk_music_free(music);
        require(!fbk_voice_playing(mixer, voice));
    }
    fbk_sound_free(sound);
    fbk_mixer_free(mixer);
}

static void one_piece_fades_into_the_next(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 2);
    fbk_sound *low = new_cosine(200, 10000, RATE, 2400), *high = new_cosine(1000, 10000, RATE, 2400);
    fbk_music *first = music_of(&low->pcm), *second = music_of(&high->pcm);
    const fbk_voice old = fbk_music_play(mixer, first, NULL);
    for (int i = 0; i < 5; i++) fbk_play(mixer, low, &(fbk_play_options){ .priority = 1000 });
    hear(mixer, 4800);
    const fbk_voice next = fbk_music_play(mixer, second, &(fbk_music_options){ .fade = 0.5F });
    const int16_t *samples = hear(mixer, 25000);
    for (int at = 2400; at < 24000; at += 4800) {
        assert_near(level_at(side_of(samples, LEFT, at - 1200, 2400), 1000), 10000.0 * at / 24000, 150);
        assert_near(level_at(side_of(samples, LEFT, at - 1200, 2400), 200), 10000 - 10000.0 * at / 24000, 150);
    }
    require(!fbk_voice_playing(mixer, old) && fbk_voice_playing(mixer, next));
    fbk_group_set_volume(mixer, FBK_MUSIC, 0.5F);
    assert_near(peak_of(side_of(hear(mixer, 2000), LEFT, 1000, 1000)), 5000, 1);
    fbk_music_stop(mixer, 0);
    require(!fbk_voice_playing(mixer, next));

    const fbk_voice jingle = fbk_music_play(mixer, first, &(fbk_music_options){ .once = true });
    hear(mixer, 2300);
    require(fbk_voice_playing(mixer, jingle));
    hear(mixer, 200);
    require(!fbk_voice_playing(mixer, jingle));
    fbk_mixer_free(mixer);
    fbk_music_free(first);
    fbk_music_free(second);
    fbk_sound_free(low);
    fbk_sound_free(high);
}

static void compressed_music_repeats_sample_for_sample(void **state)
{
    (void)state;
    if (!CONFIG_SNDFILE) skip_because("built without CONFIG_SNDFILE");
    const char *path = sample_path("ogg/kenney/coin.ogg");
    fbk_mixer *mixer = fbk_mixer_new(44100, 0);
    fbk_sound *sound = fbk_sound_load(path);
    fbk_music *music = fbk_music_load(path);
    require(sound && music);
    const int frames = fbk_sound_frames(sound);
    fbk_music_play(mixer, music, NULL);
    const int16_t *samples = hear(mixer, 4 * frames) + 2 * LOOK_AHEAD;
    for (int round = 1; round < 3; round++)
        assert_memory_equal(samples + 2 * round * frames, fbk_sound_samples(sound), frames * 4);
    fbk_music_free(music);
    fbk_sound_free(sound);
    fbk_mixer_free(mixer);
}

/* Four rows of 0.12 s, in which a 32-sample square wave plays at the Amiga period 428. */
static const char *write_module(void)
{
    static uint8_t file[1084 + 1024 + 32] = { [43] = 16, [45] = 64, [49] = 16, [950] = 1, [951] = 127 };
    memcpy(file + 1080, (const uint8_t[]){ 'M', '.', 'K', '.', 0x01, 0xac, 0x10, 0 }, 8);
    file[1084 + 3 * 16 + 2] = 0x0d; /* the pattern ends here */
    memset(file + 1084 + 1024, 100, 16);
    memset(file + 1084 + 1024 + 16, 156, 16);
    return scratch_file("square.mod", file, sizeof file);
}

static void a_module_has_its_pitch_and_length(void **state)
{
    (void)state;
    if (!CONFIG_XMP) skip_because("built without CONFIG_XMP");
    fbk_sound *sound = fbk_sound_load(write_module());
    require(sound);
    assert_int_equal(fbk_sound_frames(sound), 4 * 5760);
    assert_near(cents_off(part_of(sound, 1000, 20000), 3546895.0 / 428 / 32), 0, 3);

    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_music *music = fbk_music_load(write_module());
    fbk_music_play(mixer, music, NULL);
    const int16_t *samples = hear(mixer, RATE);
    for (int at = 480; at < RATE - 480; at += 480)
        require(rms_of(side_of(samples, LEFT, at, 480)) > 0.8 * rms_of(part_of(sound, 1000, 20000)));
    require(fbk_music_save(music, scratch_path("music.wav")) == 0);
    fbk_sound *saved = fbk_sound_load_raw(scratch_path("music.wav"), FBK_PCM_S16, 2, RATE);
    require(saved && fbk_sound_frames(saved) == 11 + 4 * 5760);
    assert_memory_equal(fbk_sound_samples(saved) + 22, fbk_sound_samples(sound), 4 * 5760 * 4);
    fbk_sound_free(saved);
    fbk_sound_free(sound);
    fbk_music_free(music);
    fbk_mixer_free(mixer);
}

#define PUT(file, at, text) memcpy((file) + (at), text, sizeof(text) - 1)

/* Each has one pattern of 64 rows of 0.02 s, which loops a 32-sample square wave at its middle C of 8,363 Hz. */
static void s3m_and_it_modules_have_their_pitch_and_length(void **state)
{
    (void)state;
    if (!CONFIG_XMP) skip_because("built without CONFIG_XMP");
    static uint8_t files[2][432];
    uint8_t *s3m = files[0], *it = files[1];
    PUT(s3m, 28, "\x1a\x10\0\0\2\0\1\0\1\0\0\0\x20\x13\1\0SCRM\x40\1\x7d\x30");
    memset(s3m + 65, 255, 31);                                             /* one channel */
    PUT(s3m, 96, "\0\xff\7\0\x0c\0\0\0\0\0\0\0\0\0\0\0\1");                /* orders, and where the parts are */
    PUT(s3m, 126, "\x19\0\x20\0\0\0\0\0\0\0\x20\0\0\0\x40\0\0\1\xab\x20"); /* the sample */
    PUT(s3m, 188, "SCRS\x45\0\x20\x40\1");                                 /* the pattern */
    PUT(it, 0, "IMPM");
    PUT(it, 32, "\2\0\0\0\1\0\1\0\x14\2\x14\2\x09\0\0\0\x80\x30\1\x7d\x80");
    it[64] = 32, it[128] = 64; /* the channel's pan and volume */
    PUT(it, 192, "\0\xff\xd0\0\0\0\x20\1");
    PUT(it, 208, "IMPS\0\0\0\0\0\0\0\0\0\0\0\0\0\x40\x11\x40");
    PUT(it, 254, "\1\0\x20\0\0\0\0\0\0\0\x20\0\0\0\xab\x20\0\0\0\0\0\0\0\0\0\0\x90\1");
    PUT(it, 288, "\x44\0\x40\0\0\0\0\0\x81\3\x3c\1");
    for (int i = 0; i < 2; i++) {
        memset(files[i] + 400, 100, 16);
        memset(files[i] + 416, 156, 16);
        fbk_sound *sound = fbk_sound_load(scratch_file("square", files[i], sizeof files[i]));
        require(sound);
        assert_int_equal(fbk_sound_frames(sound), 64 * 960);
        assert_near(cents_off(part_of(sound, 1000, 20000), 8363.0 / 32), 0, 3);
        fbk_sound_free(sound);
    }
}

static void sample_modules_play(void **state)
{
    (void)state;
    if (!CONFIG_XMP) skip_because("built without CONFIG_XMP");
    const char *const names[] = { "module/butano/mj_totsnuk01.xm", "module/gbt-player/template.mod" };
    for (int i = 0; i < 2; i++) {
        fbk_music *music = fbk_music_load(sample_path(names[i]));
        fbk_mixer *mixer = fbk_mixer_new(0, 0);
        require(fbk_music_play(mixer, music, NULL));
        assert_near(rms_of((struct signal){ hear(mixer, 2 * RATE), 1, 4 * RATE }), 5100, 5000);
        fbk_music_free(music);
        fbk_mixer_free(mixer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_has_no_gap),
        cmocka_unit_test(one_piece_fades_into_the_next),
        cmocka_unit_test(compressed_music_repeats_sample_for_sample),
        cmocka_unit_test(a_module_has_its_pitch_and_length),
        cmocka_unit_test(s3m_and_it_modules_have_their_pitch_and_length),
        cmocka_unit_test(sample_modules_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
