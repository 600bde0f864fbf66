/* The latency lab's arithmetic, on simulated devices. The Kbuild links the tool's own objects in. */
#include "core/clock.h"
#include "core/memory.h"
#include "tests/support/check.h"
#include "tools/lab/meter.h"
#include "tools/latency/measure/pairing.h"

#include <math.h>

static struct meter meter;

static void report(struct meter *into, int64_t stamp, int type, int code, int value)
{
    meter_feed(into, &(struct sample){ stamp, stamp + 50000, value, (uint16_t)type, (uint16_t)code, 1, false, false });
    meter_feed(into, &(struct sample){ .stamp = stamp, .read = stamp + 50000 });
}

static struct fbk_delays delays;

static void delays_are_summed_up(void **state)
{
    (void)state;
    memset(&delays, 0, sizeof delays);
    for (int i = -100; i < 900; i++) fbk_delays_add(&delays, i * INT64_C(37000));
    const struct fbk_delay_summary times = fbk_delays_summary(&delays);
    assert_true(times.count == 1000 && times.min == -3.7 && times.max == 33.263);
    assert_true(fabs(times.mean - 399.5 * 0.037) < 1e-5);
    assert_true(fabs(times.deviation - 0.037 * sqrt(1000 * 1001 / 12.0)) < 1e-5);
    assert_true(fabs(times.median - 399 * 0.037) < 0.004);
    assert_true(fabs(times.p99 - 889 * 0.037) < 0.016);
    fbk_delays_add(&delays, INT64_MAX);
    fbk_delays_add(&delays, INT64_MIN);
    assert_true(fabs(fbk_delays_summary(&delays).median - 399 * 0.037) < 0.004);
}

static void a_histogram_shows_a_millisecond_poll_behind_a_long_delay(void **state)
{
    (void)state;
    char text[600];
    memset(&delays, 0, sizeof delays);
    for (int i = 0; i < 30; i++) fbk_delays_add(&delays, 105050000 + i % 3 * 2 * FBK_MILLISECOND);
    struct fbk_json json = { .out = fmemopen(text, sizeof text, "w") };
    fbk_delays_write_json(&delays, &json, "delay");
    fclose(json.out);
    assert_non_null(strstr(text, "\"bin_ms\": 0.100, \"bins\": [[105.000, 10], [107.000, 10], [109.000, 10]]"));
}

static void chatter_rollover_ghosts_and_drops_are_counted(void **state)
{
    (void)state;
    memset(&meter, 0, sizeof meter);
    static const int edges[][3] = {
        { 100, KEY_A, 1 }, { 102, KEY_A, 0 }, { 104, KEY_A, 1 }, { 200, KEY_B, 1 }, { 450, KEY_B, 2 }
    };
    for (int i = 0; i < FBK_COUNT(edges); i++)
        report(&meter, edges[i][0] * FBK_MILLISECOND, EV_KEY, edges[i][1], edges[i][2]);
    meter_feed(&meter, &(struct sample){ .stamp = FBK_SECOND, .type = EV_KEY, .code = KEY_C, .value = 1 });
    report(&meter, FBK_SECOND, EV_KEY, KEY_D, 1);
    meter_feed(&meter, &(struct sample){ .code = SYN_DROPPED });
    assert_true(meter.reports == 5 && meter.chatter == 1 && meter.most_held == 4 && meter.ghosts == 1 &&
                meter.dropped == 1);
    assert_true(meter.suspect[KEY_D] && !meter.suspect[KEY_B]);
}

static void a_hat_is_a_button(void **state)
{
    (void)state;
    memset(&meter, 0, sizeof meter);
    assert_int_equal(meter_feed(&meter, &(struct sample){ .stamp = 1, .type = EV_ABS, .code = ABS_HAT0Y, .value = -1 }),
                     METER_PRESS);
    assert_int_equal(meter_feed(&meter, &(struct sample){ .stamp = 2, .type = EV_ABS, .code = ABS_HAT0Y }),
                     METER_NOTHING);
    assert_int_equal(meter.held, 0);
}

/* Times are in milliseconds. Every `ignored`th press gets no answer. */
struct trial {
    int presses, gap, gap_spread, delay, delay_spread, ignored;
};

static struct pairing run_trial(fbk_random *random, struct trial trial, double *true_mean)
{
    struct presses causes = { 0 }, effects = { 0 };
    int64_t time = FBK_SECOND, sum = 0;
    memset(&delays, 0, sizeof delays);
    for (int i = 0; i < trial.presses; i++) {
        time += (trial.gap * 1000 + fbk_random_int(random, 0, trial.gap_spread * 1000)) * INT64_C(1000);
        const int64_t delay =
            (trial.delay * 1000 + fbk_random_int(random, 0, trial.delay_spread * 1000)) * INT64_C(1000);
        presses_add(&causes, (struct press){ .time = time });
        if (trial.ignored && i % trial.ignored == 1) continue;
        presses_add(&effects, (struct press){ .time = time + delay });
        sum += delay;
    }
    *true_mean = (double)sum / (double)effects.count / 1e6;
    const struct pairing pairing = pair_presses(&causes, &effects, time + 2 * FBK_SECOND, &delays, NULL);
    free(causes.items);
    free(effects.items);
    return pairing;
}

static void assert_pairs(fbk_random *random, struct trial trial)
{
    double mean;
    const struct pairing pairing = run_trial(random, trial, &mean);
    const size_t ignored = trial.ignored ? (size_t)((trial.presses + trial.ignored - 2) / trial.ignored) : 0;
    if (pairing.unknown || pairing.missed != ignored || pairing.extra ||
        fabs(fbk_delays_summary(&delays).mean - mean) > 1e-6)
        fail_msg("%d presses, %d+%d ms apart, %d+%d ms late: %g ms, %zu missed, %zu extra", trial.presses, trial.gap,
                 trial.gap_spread, trial.delay, trial.delay_spread, fbk_delays_summary(&delays).mean, pairing.missed,
                 pairing.extra);
}

static void presses_pair_with_their_causes_and_misses_are_counted(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    assert_pairs(&random, (struct trial){ 25, 200, 0, 5, 1, 5 });
    assert_pairs(&random, (struct trial){ 25, 200, 0, 105, 0, 0 });
    assert_pairs(&random, (struct trial){ 25, 200, 0, 250, 1, 0 });
    assert_pairs(&random, (struct trial){ 25, 300, 200, -12, 1, 0 });
    assert_pairs(&random, (struct trial){ 1, 200, 0, -2, 0, 0 });
    for (int i = 0; i < 300; i++)
        assert_pairs(&random,
                     (struct trial){ fbk_random_int(&random, 20, 100), fbk_random_int(&random, 120, 400), i % 2 * 80,
                                     fbk_random_int(&random, 0, i % 2 ? 600 : 110), fbk_random_int(&random, 0, 18),
                                     i % 3 ? fbk_random_int(&random, 3, 9) : 0 });
}

static void presses_that_have_nothing_to_do_with_the_reference_give_no_delay(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    struct presses lists[2] = { 0 };
    memset(&delays, 0, sizeof delays);
    for (int64_t i = 0, times[2] = { 0 }; i < 200; i++)
        presses_add(&lists[i % 2],
                    (struct press){ .time = times[i % 2] += fbk_random_int(&random, 120, 300) * FBK_MILLISECOND });
    assert_non_null(pair_presses(&lists[0], &lists[1], INT64_MAX, &delays, NULL).unknown);
    lists[1].count = 2;
    assert_non_null(pair_presses(&lists[0], &lists[1], INT64_MAX, &delays, NULL).unknown);
    assert_int_equal(delays.count, 0);
    free(lists[0].items);
    free(lists[1].items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delays_are_summed_up),
        cmocka_unit_test(a_histogram_shows_a_millisecond_poll_behind_a_long_delay),
        cmocka_unit_test(chatter_rollover_ghosts_and_drops_are_counted),
        cmocka_unit_test(a_hat_is_a_button),
        cmocka_unit_test(presses_pair_with_their_causes_and_misses_are_counted),
        cmocka_unit_test(presses_that_have_nothing_to_do_with_the_reference_give_no_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
