/* Faults that no emulated card shows. This file stands in for alsa-lib's write, on the null device. */
#include "tests/unit/audio/listen.h"

#include <alsa/asoundlib.h>
#include <stdatomic.h>

static atomic_int fault, faults_left, writes, good_writes;
static fbk_mixer *mixer;
static fbk_audio *audio;

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t *pcm, const void *buffer, snd_pcm_uframes_t size)
{
    (void)pcm, (void)buffer;
    writes++;
    if (faults_left > 0) {
        faults_left--;
        return fault;
    }
    good_writes++;
    return (snd_pcm_sframes_t)(size + 1) / 2; /* short, which is no fault */
}

#define WAIT_UNTIL(condition) \
    for (int waited = 0; !(condition); fbk_sleep(1)) require(waited++ < 20000)

static void inject(int code, int count)
{
    fault = code;
    faults_left = count;
}

static void sound_returns(void)
{
    WAIT_UNTIL(faults_left == 0);
    good_writes = 0;
    WAIT_UNTIL(good_writes > 30 && fbk_audio_query(audio).playing);
}

static void a_suspend_or_a_signal_is_no_underrun(void **state)
{
    (void)state;
    inject(-ESTRPIPE, 4);
    sound_returns();
    inject(-EINTR, 4);
    sound_returns();
    require(fbk_audio_query(audio).underruns == 0 && fbk_audio_query(audio).buffer == 384);
}

static void the_third_underrun_doubles_the_buffer(void **state)
{
    (void)state;
    inject(-EPIPE, 2);
    sound_returns();
    require(fbk_audio_query(audio).underruns == 2 && fbk_audio_query(audio).buffer == 384);
    inject(-EPIPE, 1);
    sound_returns();
    WAIT_UNTIL(fbk_audio_query(audio).buffer == 768);
    require(fbk_audio_query(audio).underruns == 3);
}

static void a_card_that_takes_nothing_is_given_up_without_spinning(void **state)
{
    (void)state;
    writes = 0;
    inject(-EAGAIN, 1000000);
    WAIT_UNTIL(!fbk_audio_query(audio).playing);
    require(writes < 200 && strstr(fbk_audio_query(audio).note, "has stopped taking sound"));
    faults_left = 0;
    sound_returns();
}

int main(void)
{
    const char config[] = "pcm.default { type null }";
    setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", config, strlen(config)), 1);
    mixer = fbk_mixer_new(0, 0);
    audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "default" });
    if (!audio) return fbk_perror("test_faults");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suspend_or_a_signal_is_no_underrun),
        cmocka_unit_test(the_third_underrun_doubles_the_buffer),
        cmocka_unit_test(a_card_that_takes_nothing_is_given_up_without_spinning),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fbk_audio_close(audio);
    fbk_mixer_free(mixer);
    return failures;
}
