/* The latency lab's arithmetic, on simulated devices. The Kbuild links the tool's own objects in. */
#include "core/clock.h"
#include "core/memory.h"
#include "tests/support/check.h"
#include "tools/lab/meter.h"

#include <math.h>

static struct meter meter;

static void report(struct meter *into, int64_t stamp, int type, int code, int value)
{
    meter_feed(into, &(struct sample){ stamp, stamp + 50000, value, (uint16_t)type, (uint16_t)code, 1, false, false });
    meter_feed(into, &(struct sample){ .stamp = stamp, .read = stamp + 50000 });
}

/* Someone types at random on a keyboard that is polled every `period`, by a clock that is 50 ppm off. 0 is no polling.
 */
static struct rate type_sparsely(fbk_random *random, int64_t period, int edges)
{
    memset(&meter, 0, sizeof meter);
    int64_t time = FBK_SECOND;
    for (int i = 0; i < edges; i++) {
        time += fbk_random_int(random, 30000000, 400000000);
        const int64_t polled = period ? (time / period + 1) * period : time;
        report(&meter, polled + polled / 20000 + fbk_random_int(random, 0, 40000), EV_KEY, KEY_A, !(i % 2));
    }
    return meter_rate(&meter, SERIES_LENGTH);
}

static void sparse_presses_give_the_polling_rate(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 25; round++) {
        for (int hz = 125; hz <= 2000; hz *= 2) {
            const struct rate rate = type_sparsely(&random, FBK_SECOND / hz, 60);
            assert_true(rate.method == RATE_QUANTISED && rate.hz == hz);
        }
        assert_int_equal(type_sparsely(&random, 8 * FBK_MILLISECOND, 10).method, RATE_UNKNOWN);
        assert_int_equal(type_sparsely(&random, 0, 20 + 20 * round).method, RATE_UNKNOWN);
    }
}

static void a_stream_gives_its_rate_through_pauses(void **state)
{
    (void)state;
    static const int rates[] = { 60, 100, 125, 1000, 8000 };
    fbk_random random = seeded_random();
    for (int r = 0; r < FBK_COUNT(rates); r++) {
        const int period = (int)(FBK_SECOND / rates[r]);
        memset(&meter, 0, sizeof meter);
        for (int64_t i = 1; i <= 2000; i++)
            if (i % 500 < 400 && i % 11)
                report(&meter, i * period + fbk_random_int(&random, 0, period / 5), EV_REL, REL_X, 1);
        const struct rate rate = meter_rate(&meter, SERIES_LENGTH);
        assert_true(rate.method == RATE_STREAM && fabs(rate.hz / rates[r] - 1) < 0.01);
        assert_true(fabs(rate.jitter_ms / (period / 5e6 / sqrt(6)) - 1) <
                    0.15); /* the difference of two even spreads */
    }
}

static void percentiles_are_within_one_percent(void **state)
{
    (void)state;
    memset(&meter, 0, sizeof meter);
    for (int i = 1; i <= 1000; i++) spread_add(&meter.to_read, i * INT64_C(37000));
    const struct percentiles times = spread_percentiles(&meter.to_read);
    assert_true(fabs(times.median / 18.5 - 1) < 0.01 && fabs(times.p99 / 36.63 - 1) < 0.01 && times.max == 37);
    spread_add(&meter.to_frame, INT64_MAX);
    spread_add(&meter.to_frame, 8 * FBK_MILLISECOND);
    uint64_t bins[HISTOGRAM_BINS];
    spread_histogram(&meter.to_frame, bins);
    assert_true(histogram_centre_ms(6) == 8 && bins[6] == 1 && bins[HISTOGRAM_BINS - 1] == 1);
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

static void presses_pair_with_the_reference_in_either_order(void **state)
{
    (void)state;
    static struct meter reference;
    static const int delays[] = { 5, -2, 7, 300 };
    memset(&meter, 0, sizeof meter);
    for (int i = 0; i < FBK_COUNT(delays) * 2; i++) {
        const bool is_reference = i % 2 == i / 2 % 2;
        const int64_t time = (i / 2 + 1) * FBK_SECOND + (is_reference ? 0 : delays[i / 2] * FBK_MILLISECOND);
        report(is_reference ? &reference : &meter, time, EV_KEY, KEY_A, 1);
        meter_compare(&meter, &reference);
        report(is_reference ? &reference : &meter, time + 50 * FBK_MILLISECOND, EV_KEY, KEY_A, 0);
        meter_compare(&meter, &reference);
    }
    const struct percentiles times = series_percentiles(&meter.delays);
    assert_true(times.count == 3 && times.median == 5 && times.max == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparse_presses_give_the_polling_rate),
        cmocka_unit_test(a_stream_gives_its_rate_through_pauses),
        cmocka_unit_test(percentiles_are_within_one_percent),
        cmocka_unit_test(chatter_rollover_ghosts_and_drops_are_counted),
        cmocka_unit_test(presses_pair_with_the_reference_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
