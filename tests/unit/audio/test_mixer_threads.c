/* The game's thread hammers a mixer that another thread renders. ThreadSanitizer and ASan judge most of it. */
#include "tests/unit/audio/listen.h"
#include "tests/unit/audio/meddle.h"

#include <pthread.h>
#include <stdatomic.h>

static atomic_bool finished;
static atomic_int source_calls;

static int count_calls(void *context, int16_t *samples, int frames)
{
    ++*(int *)context; /* freed straight after its sound */
    source_calls++;
    memset(samples, 1, frames * sizeof(int16_t[2]));
    return frames;
}

static void hammer(fbk_mixer *mixer, fbk_audio *audio)
{
    fbk_random random = seeded_random();
    fbk_music *tunes[] = { fbk_music_new("pattern a\nlead c e g"), fbk_music_new("pattern a\nhat x.xx") };
    require(tunes[0] && tunes[1]);
    fbk_voice last = 0;
    source_calls = 0;
    for (int round = 0; round < 40 || source_calls < 20; round++) {
        require(round < 100000);
        int *calls = calloc(1, sizeof *calls);
        fbk_sound *sounds[] = { new_cosine(500, 9000, 22050, 900), fbk_sound_new_source(count_calls, calls, 30000) };
        for (int i = 0; i < 200; i++) meddle(mixer, sounds[i % 8 == 0], &last, &random);
        fbk_music_play(mixer, tunes[round / 3 % 2], &(fbk_music_options){ .fade = 0.01F, .once = round % 2 });
        if (audio && round % 8 >= 6) fbk_audio_pause(audio, round % 8 == 6);
        if (audio) require(fbk_audio_query(audio).rate == RATE);
        fbk_sleep(1);
        fbk_sound_free(sounds[0]);
        fbk_sound_free(sounds[1]);
        free(calls);
    }
    fbk_music_free(tunes[0]);
    fbk_music_free(tunes[1]);
    require(!fbk_voice_playing(mixer, last));
}

static void *render(void *mixer)
{
    int16_t samples[2 * 100];
    while (!finished) fbk_mixer_render(mixer, samples, 100);
    return NULL;
}

static void against_a_renderer_that_never_rests(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 8);
    pthread_t thread;
    require(pthread_create(&thread, NULL, render, mixer) == 0);
    hammer(mixer, NULL);
    finished = true;
    pthread_join(thread, NULL);
    fbk_mixer_free(mixer);
}

static void against_the_audio_thread(void **state)
{
    (void)state;
    const char config[] = "pcm.default { type null }";
    setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", config, strlen(config)), 1);
    fbk_mixer *mixer = fbk_mixer_new(0, 8);
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "default" });
    require(audio && fbk_audio_query(audio).playing);
    hammer(mixer, audio);
    require(fbk_audio_close(audio) == 0);
    fbk_mixer_free(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(against_a_renderer_that_never_rests),
        cmocka_unit_test(against_the_audio_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
