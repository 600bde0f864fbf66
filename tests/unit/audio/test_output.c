/* The output on ALSA devices that exist only in this test's own configuration. Real cards: tests/guest/test_sound.py.
 */
#include "audio/output/output.h"
#include "audio/sound.h"
#include "tests/unit/audio/listen.h"

#include <sys/resource.h>

static fbk_mixer *mixer;
static fbk_sound *beep;

static void configure(const char *text)
{
    scratch_file("next.conf", text, strlen(text));
    require(rename(scratch_path("next.conf"), scratch_path("alsa.conf")) == 0);
    setenv("ALSA_CONFIG_PATH", scratch_path("alsa.conf"), 1);
}

static void wait_until_playing(fbk_audio *audio, bool playing)
{
    for (int waited = 0; fbk_audio_query(audio).playing != playing; waited++) {
        require(waited < 10000);
        fbk_sleep(2);
    }
}

/* Never faster than the clock. A busy machine may make it slower. */
static void beep_takes_its_time(void)
{
    const int64_t start = fbk_now();
    fbk_voice_wait(mixer, fbk_play_at(mixer, beep, 1, -1));
    require(fbk_now() - start > 40000000);
}

static void check_beep_in(const char *path)
{
    fbk_sound *heard = fbk_sound_load_raw(path, FBK_PCM_S16, 2, RATE);
    require(heard);
    int start = 11; /* past a WAV header */
    while (peak_of(part_of(heard, start, 1)) == 0) start++;
    require(decibels_above_noise(part_of(heard, start + 1200, 2400), 1000) > 70);
    assert_near(peak_of(part_of(heard, start + 1200, 2400)), 10000, 1);
    fbk_sound_free(heard);
}

static long sleeps_of_other_threads(void)
{
    struct rusage all, own;
    require(getrusage(RUSAGE_SELF, &all) == 0 && getrusage(RUSAGE_THREAD, &own) == 0);
    return all.ru_nvcsw - own.ru_nvcsw;
}

static void silence_with_no_device_wakes_no_thread(void **state)
{
    (void)state;
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "none" });
    require(audio);
    beep_takes_its_time();
    const long before = sleeps_of_other_threads();
    fbk_sleep(240);
    require(sleeps_of_other_threads() - before < 6);
    beep_takes_its_time();
    require(fbk_audio_close(audio) == 0);
}

static void a_device_gets_the_mix(void **state)
{
    (void)state;
    char text[1000];
    snprintf(text, sizeof text, "pcm.tap { type file; file \"%s\"; slave.pcm { type null } }", scratch_path("tap"));
    configure(text);
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "tap" });
    require(audio);
    const fbk_audio_info info = fbk_audio_query(audio);
    require(info.playing && strcmp(info.device, "tap") == 0 && !*info.note && info.rate == RATE);
    require(info.period == 128 && info.buffer == 384 && info.latency_ms == 8);
    require(fbk_mixer_render(mixer, NULL, 1) == -EBUSY && !fbk_audio_open(mixer, NULL));
    beep_takes_its_time();
    require(fbk_audio_close(audio) == 0);
    check_beep_in(scratch_path("tap"));
}

static void a_device_that_comes_late_is_taken_and_a_pause_stops_time(void **state)
{
    (void)state;
    configure("pcm.late { type plug; slave.pcm absent }");
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "late" });
    require(audio);
    const fbk_audio_info info = fbk_audio_query(audio);
    require(!info.playing && strcmp(info.device, "none") == 0 && *info.note);
    beep_takes_its_time();
    configure("pcm.late { type null }");
    wait_until_playing(audio, true);

    fbk_audio_pause(audio, true);
    wait_until_playing(audio, false);
    const fbk_voice voice = fbk_play(mixer, beep, &(fbk_play_options){ .pitch = 10 });
    fbk_sleep(50);
    require(fbk_voice_playing(mixer, voice));
    fbk_audio_pause(audio, false);
    fbk_voice_wait(mixer, voice);
    require(fbk_audio_close(audio) == 0);
}

static void a_device_that_takes_another_format_is_converted_for(void **state)
{
    (void)state;
    configure("pcm.plug { @args [ SLAVE ] @args.SLAVE.type string; type plug; slave.pcm $SLAVE }\n"
              "pcm.mulaw { type mulaw; slave { pcm { type null } format S16_LE } }");
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "mulaw" });
    require(audio && fbk_audio_query(audio).playing && fbk_audio_close(audio) == 0);
}

static void a_wav_file_gets_the_mix(void **state)
{
    (void)state;
    setenv("FBKIT_AUDIO", scratch_path("OUT.WAV"), 1);
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "none" });
    require(audio);
    beep_takes_its_time();
    require(fbk_audio_close(audio) == 0);
    check_beep_in(scratch_path("OUT.WAV"));

    audio = fbk_audio_open_virtual(mixer, NULL);
    require(audio);
    fbk_audio_advance(audio, 10000);
    fbk_voice_wait(mixer, fbk_play(mixer, beep, NULL));
    if (CONFIG_SNDFILE) { /* whole before it is closed */
        fbk_sound *written = fbk_sound_load(scratch_path("OUT.WAV"));
        require(written && fbk_sound_rate(written) == RATE);
        assert_near(fbk_sound_frames(written), 10000 + 4800, 256);
        fbk_sound_free(written);
    }
    require(fbk_audio_close(audio) == 0);
    setenv("FBKIT_AUDIO", scratch_path("absent/out.wav"), 1);
    require(!fbk_audio_open(mixer, NULL));
    assert_error_mentions("absent/out.wav");
    unsetenv("FBKIT_AUDIO");
}

/* Its own thread decodes it here. If that is late the music waits, so every frame must come, and in order. */
static void music_longer_than_its_ring_streams_whole(void **state)
{
    (void)state;
    enum { FRAMES = 40000 };
    static int16_t counting[FRAMES];
    for (int i = 0; i < FRAMES; i++) counting[i] = (int16_t)(i / 2);
    fbk_mixer *fast = fbk_mixer_new(4 * RATE, 1);
    fbk_music *music = music_of(&(struct fbk_pcm){ counting, FRAMES, 1, 4 * RATE, 0, 0 });
    fbk_audio *audio = fbk_audio_open(fast, &(fbk_audio_options){ .device = scratch_path("music.wav") });
    require(music && audio);
    fbk_voice_wait(fast, fbk_music_play(fast, music, &(fbk_music_options){ .once = true }));
    require(fbk_audio_close(audio) == 0);
    fbk_sound *heard = fbk_sound_load_raw(scratch_path("music.wav"), FBK_PCM_S16, 2, RATE);
    require(heard);
    int found = 0;
    for (int i = 0; i < fbk_sound_frames(heard) && found < FRAMES; i++)
        found += fbk_sound_samples(heard)[2 * i] == counting[found];
    require(found >= FRAMES - 1 - LOOK_AHEAD);
    fbk_sound_free(heard);
    fbk_music_free(music);
    fbk_mixer_free(fast);
}

static void wrong_settings_are_refused(void **state)
{
    (void)state;
    configure("pcm.default { type null }");
    require(!fbk_audio_open(mixer, &(fbk_audio_options){ .device = "loud" }));
    assert_error_mentions("'loud': FBKIT_AUDIO takes none, FILE.wav, or an ALSA name");
    require(!fbk_audio_open(mixer, &(fbk_audio_options){ .latency_ms = -1 }));
    assert_error_mentions("1 to 500 ms");
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "none" });
    require(audio && strstr(fbk_audio_query(audio).note, "turned off") && fbk_audio_close(audio) == 0);
}

static void count_chosen(const struct fbk_sound_device *device, void *count)
{
    *(int *)count += device->chosen && !device->problem && strcmp(device->name, "default") == 0;
}

static void the_survey_tells_the_choice(void **state)
{
    (void)state;
    int count = 0;
    configure("pcm.default { type null }");
    require(fbk_audio_survey(NULL, count_chosen, &count) == 0 && count == 1);
    configure("pcm.other { type null }");
    require(fbk_audio_survey(NULL, count_chosen, &count) < 0 && count == 1);
}

int main(void)
{
    mixer = fbk_mixer_new(0, 0);
    beep = new_cosine(1000, 10000, RATE, 4800);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silence_with_no_device_wakes_no_thread),
        cmocka_unit_test(a_device_gets_the_mix),
        cmocka_unit_test(a_device_that_comes_late_is_taken_and_a_pause_stops_time),
        cmocka_unit_test(a_device_that_takes_another_format_is_converted_for),
        cmocka_unit_test(a_wav_file_gets_the_mix),
        cmocka_unit_test(music_longer_than_its_ring_streams_whole),
        cmocka_unit_test(wrong_settings_are_refused),
        cmocka_unit_test(the_survey_tells_the_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
