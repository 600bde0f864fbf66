/* Starting sounds at a given time, reading where they are, and moving music. */
#include "tests/unit/audio/listen.h"

#include <dirent.h>

#define SECOND INT64_C(1000000000)
enum { RAMP_FRAMES = 30000 };

/* Each sample is its own frame's number, so what is heard tells the position. */
static const struct fbk_pcm *ramp(void)
{
    static int16_t samples[RAMP_FRAMES][2];
    static const struct fbk_pcm pcm = { samples[0], RAMP_FRAMES, 2, RATE, 0, 0 };
    for (int i = 0; i < RAMP_FRAMES; i++) samples[i][0] = samples[i][1] = (int16_t)i;
    return &pcm;
}

static int first_sound(const int16_t *samples, int side, int frames)
{
    int at = 0;
    while (at < frames && !samples[2 * at + side]) at++;
    return at;
}

static void sounds_start_to_the_sample(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sound *click = fbk_sound_new((int16_t[]){ 0, 20000, 0 }, 6, FBK_PCM_S16, 1, RATE);
    for (int round = 0; round < 50; round++) {
        fbk_mixer *mixer = fbk_mixer_new(0, 0);
        hear(mixer, fbk_random_int(&random, 1, 999));
        const int apart = fbk_random_int(&random, 0, 5000);
        const int64_t before = fbk_now(), time = before + 2 * SECOND;
        fbk_play(mixer, click, &(fbk_play_options){ .time = time, .pan = -1 });
        const int spent = (int)((fbk_now() - before) * RATE / SECOND);
        fbk_play(mixer, click, &(fbk_play_options){ .time = time + apart * SECOND / RATE, .pan = 1 });
        fbk_voice_stop(mixer, fbk_play(mixer, click, &(fbk_play_options){ .time = time - SECOND }));
        const int16_t *samples = hear(mixer, 3 * RATE);
        const int left = first_sound(samples, LEFT, 3 * RATE);
        assert_in_range(left, 2 * RATE - spent, 2 * RATE + 1);
        assert_int_equal(first_sound(samples, RIGHT, 3 * RATE) - left, apart);
        fbk_mixer_free(mixer);
    }
    fbk_sound_free(click);
}

/* The position now is that of the next frame to come out. */
static void expect_position_heard(fbk_mixer *mixer, fbk_voice voice, double tolerance)
{
    const double position = fbk_voice_position(mixer, voice, 0) * RATE;
    const int16_t *next = hear(mixer, 2);
    if (abs(next[2] - next[0]) <= 3) assert_near(position, next[0], tolerance); /* not on a loop's seam */
}

static void a_position_is_what_is_heard(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sound *sound = fbk_sound_new(ramp()->samples, 4 * RAMP_FRAMES, FBK_PCM_S16, 2, RATE);
    fbk_music *music = music_of(ramp());
    for (int round = 0; round < 40; round++) {
        fbk_mixer *mixer = fbk_mixer_new(0, 0);
        const int start = fbk_random_int(&random, 0, 3000), end = start + fbk_random_int(&random, 600, 3000);
        const fbk_play_options play = {
            .loop = true, .loop_start = start, .loop_end = end, .pitch = fbk_random_float(&random, 0.5F, 2)
        };
        const fbk_music_options stream = { .loop_start = (double)start / RATE, .loop_end = (double)end / RATE };
        const fbk_voice voice = round % 2 ? fbk_play(mixer, sound, &play) : fbk_music_play(mixer, music, &stream);
        require(fbk_voice_position(mixer, voice, 0) == 0);
        for (int step = 0; step < 60; step++) {
            hear(mixer, fbk_random_int(&random, 40, 700));
            expect_position_heard(mixer, voice, 1);
            require(fbk_voice_position(mixer, voice, 0) * RATE <= end);
        }
        fbk_voice_stop(mixer, voice);
        require(fbk_voice_position(mixer, voice, 0) == -1);
        fbk_mixer_free(mixer);
    }
    fbk_music_free(music);
    fbk_sound_free(sound);
}

static void music_is_sought_and_keeps_its_voice_and_volume(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_music *music = music_of(ramp());
    const fbk_voice voice = fbk_music_play(mixer, music, &(fbk_music_options){ .position = 0.25, .once = true });
    assert_int_equal(hear(mixer, 1000)[2 * 999], 12000 + 999 - LOOK_AHEAD);
    fbk_voice_set_volume(mixer, voice, 0.5F);
    hear(mixer, 1016);
    fbk_music_seek(music, 0.5);
    fbk_music_seek(music, 0.1);
    assert_near(fbk_voice_position(mixer, voice, 0), 0.1, 1e-9);
    const int16_t *samples = hear(mixer, 2000);
    assert_near(samples[2 * 1999], (4800 + 1999 - LOOK_AHEAD) / 2.0, 1);
    require(largest_step(side_of(samples, LEFT, 0, 2000)) < 100);
    fbk_music_seek(music, 99);
    hear(mixer, 500);
    require(!fbk_voice_playing(mixer, voice));
    fbk_music_free(music);
    fbk_mixer_free(mixer);
}

static void a_tune_is_sought_and_its_position_follows_its_loop(void **state)
{
    (void)state;
    /* A step is a second. */
    const char tune[] = "tempo 60\nsteps 1\npattern a\nlead a4 a4 a4 a4 a4 a4\npattern b\nlead a5 a3\nplay a\nloop b\n";
    fbk_music *music = fbk_music_new(tune);
    fbk_sound *whole = fbk_sound_load(scratch_file("a.tune", tune, strlen(tune)));
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    require(music && whole);
    const fbk_voice voice = fbk_music_play(mixer, music, &(fbk_music_options){ .position = 6.2 });
    const struct signal sought = side_of(hear(mixer, RATE / 2), LEFT, 2400 + LOOK_AHEAD, 4800);
    for (int hz = 440; hz <= 880; hz += 440)
        assert_near(level_at(sought, hz), level_at(part_of(whole, 6 * RATE + RATE / 5 + 2400, 4800), hz), 100);
    require(level_at(sought, 880) > 1000);
    hear(mixer, 2 * RATE);
    assert_near(fbk_voice_position(mixer, voice, 0), 6.7, 0.001);
    fbk_sound_free(whole);
    fbk_music_free(music);
    fbk_mixer_free(mixer);
}

static int count_threads(void)
{
    DIR *tasks = opendir("/proc/self/task");
    require(tasks);
    int count = 0;
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

static void one_thread_decodes_all_music(void **state)
{
    (void)state;
    fbk_music *pieces[20] = { music_of(ramp()) };
    const int with_one = count_threads();
    for (int i = 1; i < 20; i++) pieces[i] = music_of(ramp());
    require(count_threads() <= with_one);
    for (int i = 0; i < 20; i++) fbk_music_free(pieces[i]);
}

static void no_sound_ends_the_music_or_a_loop(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 4);
    fbk_sound *sound = new_cosine(100, 1000, RATE, 4800);
    fbk_music *music = music_of(ramp());
    const fbk_voice theme = fbk_music_play(mixer, music, NULL);
    const fbk_voice engine = fbk_play(mixer, sound, &(fbk_play_options){ .loop = true });
    const fbk_voice first = fbk_play(mixer, sound, &(fbk_play_options){ .channel = -1 });
    fbk_channel_stop(mixer, -1);
    require(!fbk_voice_playing(mixer, first));
    for (int i = 0; i < 100; i++) require(fbk_voice_playing(mixer, fbk_play(mixer, sound, NULL)));
    require(fbk_voice_playing(mixer, engine) && fbk_voice_playing(mixer, theme));
    for (int i = 0; i < 10; i++) fbk_play(mixer, sound, &(fbk_play_options){ .priority = INT32_MAX, .loop = true });
    require(fbk_voice_playing(mixer, theme) && !fbk_voice_playing(mixer, engine));
    fbk_mixer_free(mixer);
    fbk_music_free(music);
    fbk_sound_free(sound);
}

static void waiting_on_a_paused_output_returns(void **state)
{
    (void)state;
    fbk_kit *kit = fbk_open(NULL);
    fbk_sound *sound = new_cosine(100, 1000, RATE, 4800);
    require(kit);
    const fbk_voice voice = fbk_play(kit->mixer, sound, NULL);
    fbk_audio_pause(kit->audio, true);
    fbk_voice_wait(kit->mixer, voice);
    require(fbk_voice_playing(kit->mixer, voice));
    fbk_audio_pause(kit->audio, false);
    fbk_voice_wait(kit->mixer, voice);
    require(!fbk_voice_playing(kit->mixer, voice));
    fbk_close(kit);
    fbk_sound_free(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sounds_start_to_the_sample),
        cmocka_unit_test(a_position_is_what_is_heard),
        cmocka_unit_test(music_is_sought_and_keeps_its_voice_and_volume),
        cmocka_unit_test(a_tune_is_sought_and_its_position_follows_its_loop),
        cmocka_unit_test(one_thread_decodes_all_music),
        cmocka_unit_test(no_sound_ends_the_music_or_a_loop),
        cmocka_unit_test(waiting_on_a_paused_output_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
