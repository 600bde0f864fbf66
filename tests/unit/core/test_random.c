#include "tests/support/check.h"

#include <limits.h>

static void follows_splitmix64(void **state)
{
    (void)state;
    /* The upper halves of the algorithm's first outputs for seed 0. */
    fbk_random random = { 0 };
    assert_int_equal(fbk_random_bits(&random), 0xe220a839);
    assert_int_equal(fbk_random_bits(&random), 0x6e789e6a);
    assert_int_equal(fbk_random_bits(&random), 0x06c45d18);
}

static void ranges_are_even_and_include_both_ends(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int counts[7] = { 0 };
    for (int i = 0; i < 70000; i++) {
        const int value = fbk_random_int(&random, -3, 3);
        require(value >= -3 && value <= 3);
        counts[value + 3]++;
    }
    for (int i = 0; i < 7; i++) assert_in_range(counts[i], 9500, 10500);
}

static void extreme_ranges_are_safe(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int negatives = 0;
    for (int i = 0; i < 1000; i++) {
        negatives += fbk_random_int(&random, INT_MIN, INT_MAX) < 0;
        assert_int_equal(fbk_random_int(&random, INT_MAX, INT_MAX), INT_MAX);
        assert_in_range(fbk_random_int(&random, 9, 5), 5, 9);
        const float value = fbk_random_float(&random, -1, 1);
        require(value >= -1 && value < 1);
    }
    assert_in_range(negatives, 400, 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_splitmix64),
        cmocka_unit_test(ranges_are_even_and_include_both_ends),
        cmocka_unit_test(extreme_ranges_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
