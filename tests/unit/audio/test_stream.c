/* Pushed sound, from a producer whose clock is not the card's. */
#include "tests/unit/audio/listen.h"

enum { SOURCE_RATE = 32000, TICK = RATE / 60, STEP = 128, HZ = 500 };

/* Plays a minute. Returns the delay at its end, in seconds, and fails at any gap after the first second.
 */
static double play(double speed, bool by_asking)
{
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_stream *stream = fbk_stream_new(mixer, SOURCE_RATE, 1);
    int64_t pushed = 0;
    for (int64_t heard = 0, tick = 0; heard < 60 * RATE; heard += STEP) {
        int16_t samples[2000];
        int count = 0;
        if (by_asking) count = fbk_stream_wanted(stream);
        if (!by_asking && heard >= tick * TICK)
            count = (int)((double)++tick * speed * SOURCE_RATE / 60 - (double)pushed);
        require(count <= 2000);
        for (int i = 0; i < count; i++)
            samples[i] = (int16_t)(10000 + 2000 * sin((double)pushed++ * 2 * M_PI * HZ / SOURCE_RATE));
        fbk_stream_push(stream, samples, count);
        const struct signal out = side_of(hear(mixer, STEP), RIGHT, 0, STEP);
        require(heard < RATE || (largest_step(out) < 140 && rms_of(out) > 9000));
    }
    if (by_asking) assert_near((double)pushed / SOURCE_RATE, 60, 0.06);
    const int16_t *rest = hear(mixer, RATE);
    int left = 0;
    while (rest[2 * left] > 7000) left++;
    fbk_stream_free(stream);
    fbk_mixer_free(mixer);
    return (double)left / RATE;
}

static void it_neither_runs_dry_nor_lags(void **state)
{
    (void)state;
    const double speeds[] = { 0.994, 0.999, 1, 1.003, 1.008 };
    for (int i = 0; i < 5; i++) assert_near(play(speeds[i], false), 0.025, 0.025);
    assert_near(play(1, true), 0.02, 0.02);
}

static void a_backlog_is_dropped_and_a_pause_is_silence(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_stream *stream = fbk_stream_new(mixer, RATE, 2);
    int16_t samples[2 * TICK];
    for (int tick = 1; tick <= 40; tick++) {
        for (int i = 0; i < 2 * TICK; i++) samples[i] = (int16_t)(100 * tick);
        fbk_stream_push(stream, samples, TICK);
    }
    require(hear(mixer, 500)[2 * 499] >= 3800);
    require(hear(mixer, 4800)[2 * 4799] == 0);
    require(!fbk_stream_new(mixer, RATE, 6));
    fbk_stream_free(stream);
    fbk_mixer_free(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(it_neither_runs_dry_nor_lags),
                                        cmocka_unit_test(a_backlog_is_dropped_and_a_pause_is_silence) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
