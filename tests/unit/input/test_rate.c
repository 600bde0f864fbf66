/* The polling rate's estimator, on simulated devices whose true rate is known. The Kbuild links the tool's objects in.
 */
#include "core/memory.h"
#include "tests/support/check.h"
#include "tools/latency/measure/rate.h"

#include <math.h>

enum { MOST_REPORTS = 3000, CASES = 1000 };

/* Times are in microseconds. */
struct device {
    double period;      /* 0 if it is not polled */
    double jitter;      /* each stamp is up to this late */
    double stray_share; /* of stamps that are up to 2 ms later still */
    double loss;        /* the share of reports that never arrive */
    int burst;          /* reports to each poll, `burst_gap` apart */
    double burst_gap;
    double down, up, unevenness; /* something happens after these times in turn, each ± the last. 0 is at every poll */
    double swell;                /* a hand's speed swings by this share, about once a second */
    int reports;
    enum report_kind kind;
};

static fbk_random dice;

static double between(double low, double high)
{
    return low + (high - low) * fbk_random_int(&dice, 0, 1 << 30) / (1 << 30);
}

static double one_of(const double *values, int count)
{
    return values[fbk_random_int(&dice, 0, count - 1)];
}

static struct rate measure(const struct device *device)
{
    static int32_t intervals[MOST_REPORTS];
    const double period = device->period * between(0.9999, 1.0001);
    double time = between(1e6, 2e6), last_poll = 0, last_stamp = 0;
    int count = 0;
    for (int step = 0; count < device->reports; step++) {
        const double wait = (step % 2 ? device->up : device->down) + between(-device->unevenness, device->unevenness);
        time += device->down ? wait * (1 + device->swell * sin(time / 1.6e5)) : period;
        const double poll = period ? ceil(time / period) * period : time;
        const bool is_new = poll > last_poll + 1;
        last_poll = poll;
        if (!is_new || between(0, 1) < device->loss) continue;
        const double late = between(0, device->jitter) + (between(0, 1) < device->stray_share ? between(0, 2000) : 0);
        for (int i = 0; i < FBK_MAX(device->burst, 1) && count < device->reports; i++) {
            const double stamp = fmax(floor(poll + late + i * device->burst_gap), last_stamp + 2);
            if (last_stamp) intervals[count++] = (int32_t)(stamp - last_stamp);
            last_stamp = stamp;
        }
    }
    return rate_estimate(intervals, count, device->kind);
}

static bool is_near(double value, double expected, double share)
{
    return fabs(value / expected - 1) <= share;
}

static void assert_rate(struct rate rate, double hz)
{
    if (rate.unknown || !is_near(rate.polling_hz, hz, 0.01))
        fail_msg("%g Hz came out as %g: %s", hz, rate.polling_hz, rate.unknown);
}

static struct device tapped(double hz)
{
    return (struct device){
        .period = hz ? 1e6 / hz : 0, .jitter = 40, .down = 64e3, .up = 96e3, .unevenness = 5e3, .reports = 100
    };
}

static struct device moved(double hz, double loss)
{
    return (struct device){
        .period = 1e6 / hz, .jitter = 40, .loss = loss, .reports = MOST_REPORTS, .kind = REPORTS_MOTION
    };
}

static void a_steady_finger_is_not_taken_for_the_polling(void **state)
{
    (void)state;
    dice = seeded_random();
    struct device keyboard = tapped(1000);
    assert_true(measure(&keyboard).polling_hz == 1000);
    keyboard = tapped(200);
    assert_true(measure(&keyboard).polling_hz == 200);
    keyboard = tapped(0);
    assert_non_null(strstr(measure(&keyboard).unknown, "not polled"));
    keyboard = tapped(1000);
    keyboard.unevenness = 0;
    assert_non_null(strstr(measure(&keyboard).unknown, "too even"));
    keyboard.reports = 10;
    assert_non_null(strstr(measure(&keyboard).unknown, "too few"));
}

static void polls_that_bring_nothing_are_counted(void **state)
{
    (void)state;
    dice = seeded_random();
    static const double losses[] = { 0, 0.2, 0.4, 0.5 };
    for (int i = 0; i < FBK_COUNT(losses); i++) {
        const struct device mouse = moved(1000, losses[i]);
        const struct rate rate = measure(&mouse);
        assert_rate(rate, 1000);
        assert_true(is_near(rate.delivered_hz, 1000 * (1 - losses[i]), 0.06) && rate.burst_size == 0);
        assert_true(fabs((double)rate.missed_polls / rate.polls - losses[i]) < 0.03 && (rate.gaps > 0) == (i > 0));
        assert_true(is_near(rate.jitter_ms, 0.040 / sqrt(6), 0.15)); /* the difference of two even spreads */
    }
}

static void a_slow_stick_gives_the_polling_rate(void **state)
{
    (void)state;
    dice = seeded_random();
    struct device stick = moved(1000, 0);
    stick.down = stick.up = 1e6 / 463;
    const struct rate rate = measure(&stick);
    assert_rate(rate, 1000);
    assert_true(is_near(rate.delivered_hz, 463, 0.01));
}

static void bursts_are_named(void **state)
{
    (void)state;
    dice = seeded_random();
    struct device pad = moved(133.3, 0);
    pad.burst = 3;
    pad.burst_gap = 110;
    const struct rate rate = measure(&pad);
    assert_rate(rate, 133.3);
    assert_true(is_near(rate.delivered_hz, 400, 0.01) && is_near(rate.burst_size, 3, 0.01) && !rate.missed_polls);
}

/* `is_fair`: there are enough reports, they are steady enough, and the hand is a human one. */
static struct device random_device(bool is_fair)
{
    static const double rates[] = { 62.5, 88.9, 100, 125, 133.3, 200, 250, 333, 500, 800, 1000, 2000, 4000, 8000 };
    const double hz = fbk_random_int(&dice, 0, 3) ? one_of(rates, FBK_COUNT(rates)) : 60 * pow(130, between(0, 1));
    struct device device = { .period = 1e6 / hz, .kind = fbk_random_int(&dice, 0, 1) ? REPORTS_MOTION : REPORTS_KEYS };
    device.jitter = fmin(device.period * between(0, is_fair ? 0.1 : 0.6), is_fair ? 300 : 3000);
    device.stray_share = between(0, is_fair ? 0.01 : 0.1);
    device.loss = fbk_random_int(&dice, 0, 1) ? between(0, 0.6) : 0;
    if (device.kind == REPORTS_KEYS) {
        device.down = between(50e3, 150e3);
        device.up = between(50e3, 300e3);
        device.unevenness =
            is_fair ? fmax(between(5e3, 40e3), 3 * device.period) : one_of((double[]){ 0, 1e3, 2e3, 5e3, 30e3 }, 5);
        device.loss /= 4;
        device.reports = fbk_random_int(&dice, is_fair ? 80 : 5, 300);
        if (!is_fair && fbk_random_int(&dice, 0, 3) == 0) device.period = 0;
        return device;
    }
    device.reports = fbk_random_int(&dice, is_fair ? 500 : 5, 1500);
    const int style = fbk_random_int(&dice, 0, 3);
    if (style == 0 && hz <= 250) {
        device.burst = fbk_random_int(&dice, 2, 5);
        device.burst_gap = between(3, 150);
    } else if (style == 1) { /* it moves too slowly to have news at every poll */
        device.down = device.up = device.period * between(1, 6);
        device.swell = between(is_fair ? 0.3 : 0.1, 0.7);
        device.unevenness = device.down * between(0.2, 0.5);
    }
    return device;
}

static void the_rate_is_right_or_withheld(void **state)
{
    (void)state;
    dice = seeded_random();
    int unanswered = 0, wrong = 0;
    for (int i = 0; i < CASES; i++) {
        const bool is_fair = i % 2;
        const struct device device = random_device(is_fair);
        const struct rate rate = measure(&device);
        const bool is_wrong = !rate.unknown && !is_near(rate.polling_hz * device.period, 1e6, 0.05);
        wrong += is_wrong;
        unanswered += is_fair && rate.unknown;
        if (is_wrong || (is_fair && rate.unknown))
            print_message("case %d gave %g Hz (%s): kind %d, period %g, jitter %g, strays %g, loss %g, burst %d by %g, "
                          "rhythm %g and %g ± %g, swell %g, %d reports\n",
                          i, rate.polling_hz, rate.unknown, device.kind, device.period, device.jitter,
                          device.stray_share, device.loss, device.burst, device.burst_gap, device.down, device.up,
                          device.unevenness, device.swell, device.reports);
    }
    assert_int_equal(wrong, 0);
    assert_true(unanswered <= CASES / 2 / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_finger_is_not_taken_for_the_polling),
        cmocka_unit_test(polls_that_bring_nothing_are_counted),
        cmocka_unit_test(a_slow_stick_gives_the_polling_rate),
        cmocka_unit_test(bursts_are_named),
        cmocka_unit_test(the_rate_is_right_or_withheld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
