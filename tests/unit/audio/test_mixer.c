/* What the mixer's output measures. */
#include "tests/unit/audio/listen.h"

enum { LEVEL = 20000 };

static fbk_mixer *mixer;
static fbk_sound *steady;

static int set_up(void **state)
{
    (void)state;
    mixer = fbk_mixer_new(0, 0);
    steady = new_cosine(0, LEVEL, RATE, 2400);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    fbk_sound_free(steady);
    fbk_mixer_free(mixer);
    return 0;
}

static void a_sound_passes_through_unchanged(void **state)
{
    (void)state;
    int16_t samples[2 * 1000] = { 0 };
    fbk_random random = seeded_random();
    for (int i = 2; i < 2 * 999; i++) samples[i] = (int16_t)fbk_random_int(&random, -32767, 32767);
    fbk_sound *sound = fbk_sound_new(samples, sizeof samples, FBK_PCM_S16, 2, RATE);
    fbk_play(mixer, sound, NULL);
    assert_memory_equal(hear(mixer, 1100) + 2 * LOOK_AHEAD, samples, sizeof samples);
    fbk_sound_free(sound);
}

static void pitch_is_within_a_cent_from_any_rate(void **state)
{
    (void)state;
    const int rates[] = { 8000, 11025, 22050, 44100, 48000, 192000 };
    const float pitches[] = { 0.25F, 0.749F, 1, 1.0006F, 1.4983F, 7.3F };
    for (int r = 0; r < 6; r++) {
        fbk_sound *sound = new_cosine(400, LEVEL, rates[r], rates[r] / 25);
        for (int p = 0; p < 6; p++) {
            fbk_play(mixer, sound, &(fbk_play_options){ .pitch = pitches[p], .loop = true, .channel = 1 });
            assert_near(cents_off(side_of(hear(mixer, 12000), LEFT, 2000, 10000), 400 * pitches[p]), 0, 0.2);
        }
        fbk_sound_free(sound);
    }
}

static void pan_keeps_the_power(void **state)
{
    (void)state;
    const fbk_voice voice = fbk_play(mixer, steady, &(fbk_play_options){ .loop = true });
    for (int i = -10; i <= 10; i++) {
        fbk_voice_set_pan(mixer, voice, (float)i / 8);
        const int16_t *frame = hear(mixer, 2048) + 2 * 2047;
        const double angle = (fmax(-1, fmin(1, i / 8.0)) + 1) * M_PI / 4;
        assert_near(frame[LEFT], LEVEL * cos(angle), 1);
        assert_near(frame[RIGHT], LEVEL * sin(angle), 1);
    }
}

/* Linear interpolation leaves images of a tone f, from a rate r, at about (f / (r - f))² of it. */
static void resampling_noise_is_that_of_linear_interpolation(void **state)
{
    (void)state;
    const int cases[][2] = { { 44100, 1000 }, { 22050, 500 }, { 8820, 200 }, { 44100, 5000 } };
    for (int i = 0; i < 4; i++) {
        const double rate = cases[i][0], hz = cases[i][1];
        double images = 0;
        for (int k = 1; k < 50; k++) images += pow(hz / (k * rate - hz), 4) + pow(hz / (k * rate + hz), 4);
        fbk_sound *sound = new_cosine(hz, 30000, cases[i][0], cases[i][0] / 10);
        fbk_play(mixer, sound, &(fbk_play_options){ .loop = true, .pan = -1 });
        assert_near(decibels_above_noise(side_of(hear(mixer, 12000), LEFT, 2400, 9600), hz), -10 * log10(images), 1);
        fbk_sound_free(sound);
        hear(mixer, 2000);
    }
}

/* A steady level shows every jump whole. Returns the level that is reached. */
static double settles_smoothly(void)
{
    static int16_t last;
    const int16_t *samples = hear(mixer, 1999);
    assert_near(samples[0], last, LEVEL / 64.0);
    assert_near(largest_step(side_of(samples, LEFT, 0, 1999)), 0, LEVEL / 64.0);
    last = samples[2 * 1998];
    return last;
}

static void nothing_makes_a_step(void **state)
{
    (void)state;
    fbk_mixer_free(mixer);
    mixer = fbk_mixer_new(0, 1);
    const fbk_play_options looped = { .loop = true, .pan = -1 };
    const fbk_voice voice = fbk_play(mixer, steady, &looped);
    assert_near(settles_smoothly(), LEVEL, 0);
    fbk_voice_set_volume(mixer, voice, 0.1F);
    assert_near(settles_smoothly(), LEVEL / 10.0, 0);
    fbk_voice_set_volume(mixer, voice, 1);
    assert_near(settles_smoothly(), LEVEL, 0);
    fbk_voice_pause(mixer, voice, true);
    assert_near(settles_smoothly(), 0, 0);
    fbk_voice_pause(mixer, voice, false);
    assert_near(settles_smoothly(), LEVEL, 0);
    fbk_group_set_volume(mixer, FBK_MASTER, 0);
    assert_near(settles_smoothly(), 0, 0);
    fbk_group_set_volume(mixer, FBK_MASTER, 1);
    assert_near(settles_smoothly(), LEVEL, 0);
    fbk_voice_set_pan(mixer, voice, 1);
    assert_near(settles_smoothly(), 0, 0);
    fbk_voice_set_pan(mixer, voice, -1);
    assert_near(settles_smoothly(), LEVEL, 0);
    fbk_voice_stop(mixer, voice);
    assert_near(settles_smoothly(), 0, 0);

    fbk_play_at(mixer, steady, 1, -1);
    assert_near(settles_smoothly(), LEVEL, 0);
    assert_near(settles_smoothly(), 0, 0); /* its own end */
    fbk_play(mixer, steady, &looped);
    settles_smoothly();
    fbk_play(mixer, steady, &(fbk_play_options){ .loop = true, .pan = -1, .volume = 0.2F }); /* stolen */
    assert_near(settles_smoothly(), LEVEL / 5.0, 0);
    fbk_play(mixer, steady, &looped);
    settles_smoothly();
    fbk_sound_free(steady);
    steady = NULL;
    assert_near(settles_smoothly(), 0, 0);
}

static void loop_points_and_changes_of_pitch_keep_the_wave_whole(void **state)
{
    (void)state;
    fbk_sound *sound = new_cosine(100, LEVEL, 8000, 1000);
    const fbk_voice voice =
        fbk_play(mixer, sound, &(fbk_play_options){ .loop = true, .loop_start = 20, .loop_end = 180, .pan = -1 });
    assert_near(decibels_above_noise(side_of(hear(mixer, 12000), LEFT, 2400, 9600), 100), 72, 3);
    int16_t samples[2 * 4000];
    for (int i = 0; i < 40; i++) {
        fbk_voice_set_pitch(mixer, voice, i % 2 ? 2 : 0.61F);
        fbk_mixer_render(mixer, samples + 200 * i, 100);
    }
    assert_near(largest_step(side_of(samples, LEFT, 0, 4000)), LEVEL * 2 * M_PI * 200 / RATE, 5);

    fbk_voice_set_loop(mixer, voice, false, 0, 0); /* 820 to 980 frames are left, at 3 output frames each */
    hear(mixer, 2400);
    require(fbk_voice_playing(mixer, voice));
    hear(mixer, 650);
    require(!fbk_voice_playing(mixer, voice));
    fbk_sound_free(sound);
}

static void fades_take_their_time(void **state)
{
    (void)state;
    const fbk_voice voice = fbk_play(mixer, steady, &(fbk_play_options){ .loop = true, .pan = -1, .fade = 0.5F });
    const int16_t *samples = hear(mixer, 25000);
    for (int i = 0; i < 25000; i += 500) assert_near(samples[2 * i], LEVEL * fmin(i / 24000.0, 1), LEVEL / 100.0);

    fbk_voice_set_volume(mixer, voice, 0.5F); /* both in one frame */
    fbk_voice_fade(mixer, voice, 0.25F, 0.2F);
    assert_near(hear(mixer, 4800)[2 * 4799], LEVEL * 0.375, LEVEL / 100.0);
    assert_near(hear(mixer, 6000)[2 * 5999], LEVEL * 0.25, 0);

    for (int frame = 0; frame < 8; frame++) {
        require(fbk_voice_playing(mixer, voice) || frame > 5);
        fbk_voice_fade_out(mixer, voice, 0.1F);
        fbk_voice_set_volume(mixer, voice, 1);
        hear(mixer, 800);
    }
    require(!fbk_voice_playing(mixer, voice));
}

static void many_loud_voices_neither_wrap_nor_clip(void **state)
{
    (void)state;
    fbk_sound *loud = new_cosine(100, 32767, RATE, 480);
    for (int i = 0; i < 63; i++) fbk_play(mixer, loud, &(fbk_play_options){ .loop = true, .volume = 4 });
    const int16_t *samples = hear(mixer, 12000);
    require(largest_step(side_of(samples, LEFT, 0, 12000)) < 4000);
    assert_near(peak_of(side_of(samples, LEFT, 2400, 9600)), 32000, 767);
    require(decibels_above_noise(side_of(samples, LEFT, 2400, 9600), 100) > 60);

    fbk_sound_free(loud);
    fbk_play(mixer, steady, &(fbk_play_options){ .loop = true, .pan = -1 });
    assert_near(hear(mixer, RATE)[2 * (RATE - 1)], LEVEL, 0);
}

static void groups_have_their_own_volumes(void **state)
{
    (void)state;
    fbk_play(mixer, steady, &(fbk_play_options){ .loop = true, .pan = -1 });
    fbk_play(mixer, steady, &(fbk_play_options){ .loop = true, .pan = 1, .group = FBK_MUSIC });
    fbk_play_at(mixer, steady, 0, 0);
    fbk_group_set_volume(mixer, FBK_MASTER, 0.5F);
    fbk_group_set_volume(mixer, FBK_EFFECTS, 0.5F);
    fbk_group_set_volume(mixer, FBK_MUSIC, 0.1F);
    const int16_t *frame = hear(mixer, 2000) + 2 * 1999;
    require(frame[LEFT] == LEVEL / 4 && frame[RIGHT] == LEVEL / 20 && fbk_group_volume(mixer, FBK_MUSIC) == 0.1F);
    fbk_group_pause(mixer, FBK_EFFECTS, true);
    frame = hear(mixer, 2000) + 2 * 1999;
    require(frame[LEFT] == 0 && frame[RIGHT] == LEVEL / 20);
    fbk_group_pause(mixer, FBK_MASTER, false);
    fbk_group_stop(mixer, FBK_MUSIC);
    frame = hear(mixer, 2000) + 2 * 1999;
    require(frame[LEFT] == LEVEL / 4 && frame[RIGHT] == 0);
}

#define MIXER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXER_TEST(a_sound_passes_through_unchanged),
        MIXER_TEST(pitch_is_within_a_cent_from_any_rate),
        MIXER_TEST(pan_keeps_the_power),
        MIXER_TEST(resampling_noise_is_that_of_linear_interpolation),
        MIXER_TEST(nothing_makes_a_step),
        MIXER_TEST(loop_points_and_changes_of_pitch_keep_the_wave_whole),
        MIXER_TEST(fades_take_their_time),
        MIXER_TEST(many_loud_voices_neither_wrap_nor_clip),
        MIXER_TEST(groups_have_their_own_volumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
