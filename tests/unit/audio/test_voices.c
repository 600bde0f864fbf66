/* Which voices play, and for how long. */
#include "core/recording/recording.h"
#include "tests/unit/audio/listen.h"

static void the_oldest_of_the_lowest_priority_gives_way(void **state)
{
    (void)state;
    fbk_sound *sound = new_cosine(0, 100, RATE, 5000);
    for (int count = 64; count <= 300; count += 236) {
        fbk_mixer *mixer = fbk_mixer_new(0, count == 64 ? 0 : count);
        fbk_voice voices[300];
        for (int i = 0; i < count; i++)
            voices[i] = fbk_play(mixer, sound, &(fbk_play_options){ .priority = i == 7 || i == 9 ? 1 : 2, .pan = -1 });
        assert_int_equal(hear(mixer, 2000)[2 * 1999], 100 * count);
        require(!fbk_voice_playing(mixer, fbk_play(mixer, sound, NULL)));
        require(fbk_voice_playing(mixer, fbk_play(mixer, sound, &(fbk_play_options){ .priority = 1 })));
        for (int i = 0; i < count; i++) require(fbk_voice_playing(mixer, voices[i]) == (i != 7));
        fbk_voice_stop(mixer, voices[20]);
        require(fbk_voice_playing(mixer, fbk_play(mixer, sound, NULL)) && fbk_voice_playing(mixer, voices[9]));
        fbk_mixer_free(mixer);
    }
    fbk_sound_free(sound);
    require(!fbk_mixer_new(0, 5000));
    assert_error_mentions("1 to 4096 voices");
}

static void an_old_handle_cannot_touch_its_successor(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 1);
    fbk_sound *sound = new_cosine(0, 1000, RATE, 100);
    const fbk_voice old = fbk_play(mixer, sound, NULL);
    hear(mixer, 200);
    const fbk_voice next = fbk_play(mixer, sound, &(fbk_play_options){ .loop = true, .pan = -1 });
    for (fbk_voice stale = 0; stale <= old; stale += old) {
        fbk_voice_set_volume(mixer, stale, 0);
        fbk_voice_pause(mixer, stale, true);
        fbk_voice_stop(mixer, stale);
        require(!fbk_voice_playing(mixer, stale));
    }
    require(fbk_voice_playing(mixer, next) && hear(mixer, 2000)[2 * 1999] == 1000);
    require(fbk_play(mixer, NULL, NULL) == 0);
    fbk_mixer_free(mixer);
    fbk_sound_free(sound);
}

static void a_channel_holds_one_sound(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_sound *sound = new_cosine(0, 1000, RATE, RATE);
    const fbk_voice first = fbk_play(mixer, sound, &(fbk_play_options){ .channel = 20, .pan = -1 });
    const fbk_voice other = fbk_play(mixer, sound, &(fbk_play_options){ .channel = 3, .pan = 1 });
    hear(mixer, 100);
    const fbk_voice second = fbk_play(mixer, sound, &(fbk_play_options){ .channel = 20, .pan = -1, .volume = 0.5F });
    require(!fbk_voice_playing(mixer, first) && fbk_voice_playing(mixer, second));
    assert_int_equal(hear(mixer, 2000)[2 * 1999], 500);
    fbk_channel_stop(mixer, 20);
    require(!fbk_voice_playing(mixer, second) && fbk_voice_playing(mixer, other));
    fbk_voice_wait(mixer, other);
    require(!fbk_voice_playing(mixer, other));

    for (int paused = 0; paused < 2; paused++) { /* these would never end */
        const fbk_voice endless = fbk_play(mixer, sound, &(fbk_play_options){ .loop = !paused, .paused = paused });
        fbk_voice_wait(mixer, endless);
        require(fbk_voice_playing(mixer, endless));
    }
    fbk_sound_free(sound);
    fbk_mixer_free(mixer);
}

static void a_pause_keeps_the_place(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_sound *sound = new_cosine(0, 1000, RATE, 3000);
    const fbk_voice voice = fbk_play(mixer, sound, &(fbk_play_options){ .paused = true });
    assert_near(peak_of(side_of(hear(mixer, 9600), LEFT, 0, 9600)), 0, 0);
    fbk_voice_pause(mixer, voice, false);
    hear(mixer, 1024);
    fbk_voice_pause(mixer, voice, true);
    hear(mixer, 9600);
    fbk_voice_pause(mixer, voice, false);
    hear(mixer, 1600);
    require(fbk_voice_playing(mixer, voice));
    hear(mixer, 400);
    require(!fbk_voice_playing(mixer, voice));
    fbk_sound_free(sound);
    fbk_mixer_free(mixer);
}

static int one_second_of_sine(void *context, int16_t *samples, int frames)
{
    int *made = context, count = 0;
    for (; count < frames && *made < 8000; count++, ++*made) {
        samples[2 * count] = (int16_t)lrint(20000 * sin(2 * M_PI * 100 * *made / 8000));
        samples[2 * count + 1] = 0;
    }
    return count;
}

static void a_source_is_resampled_and_ends(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    int made = 0;
    fbk_sound *sound = fbk_sound_new_source(one_second_of_sine, &made, 8000);
    const fbk_voice voice = fbk_play(mixer, sound, &(fbk_play_options){ .pitch = 2 });
    const int16_t *samples = hear(mixer, 23900);
    assert_near(decibels_above_noise(side_of(samples, LEFT, 2400, 19200), 200), 71, 2);
    require(peak_of(side_of(samples, RIGHT, 0, 23900)) == 0 && fbk_voice_playing(mixer, voice));
    hear(mixer, 200);
    require(!fbk_voice_playing(mixer, voice));
    require(fbk_sound_save(sound, scratch_path("source.wav")) == -EINVAL);
    fbk_sound_free(sound);
    fbk_mixer_free(mixer);
}

static void a_replay_gives_the_answers(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    start_recording("FBKIT_RECORD", scratch_path("recording"));
    fbk_observe(FBK_OBSERVED_VOICE, &(bool){ true }, 1);
    fbk_recording_stop();
    start_recording("FBKIT_REPLAY", scratch_path("recording"));
    const bool playing = fbk_voice_playing(mixer, 5);
    fbk_recording_stop();
    require(playing && !fbk_voice_playing(mixer, 5));
    fbk_mixer_free(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_of_the_lowest_priority_gives_way),
        cmocka_unit_test(an_old_handle_cannot_touch_its_successor),
        cmocka_unit_test(a_channel_holds_one_sound),
        cmocka_unit_test(a_pause_keeps_the_place),
        cmocka_unit_test(a_source_is_resampled_and_ends),
        cmocka_unit_test(a_replay_gives_the_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
