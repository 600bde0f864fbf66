#include "tests/support/check.h"

#include <limits.h>
#include <math.h>

static void agrees_with_the_c_library(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int i = 0; i < 20000; i++) {
        const float angle = fbk_random_float(&random, -800, 800) * (i % 10 ? 1 : powf(10, (float)(i % 350) / 10));
        const double radians = fmod(angle, 360) * M_PI / 180;
        require(fabs(fbk_sin(angle) - sin(radians)) < 4e-8);
        require(fabs(fbk_cos(angle) - cos(radians)) < 4e-8);
        const float x = fbk_random_float(&random, -500, 500), y = fbk_random_float(&random, -500, 500);
        require(fabs(fbk_atan2(y, x) - atan2((double)y, (double)x) * 180 / M_PI) < 1e-5);
        require(fbk_sqrt(fabsf(x)) == sqrtf(fabsf(x)));
        require(fbk_floor(x) == (int)floorf(x) && fbk_round(x) == (int)floor(x + 0.5));
    }
}

static void special_values_are_exact(void **state)
{
    (void)state;
    require(fbk_sin(180) == 0 && fbk_sin(-90) == -1 && fbk_cos(270) == 0 && fbk_cos(720) == 1 && fbk_sin(30) == 0.5F);
    require(fbk_sin(NAN) == 0 && fbk_cos(INFINITY) == 1 && fbk_sqrt(-1) == 0 && fbk_sqrt(NAN) == 0);
    require(fbk_atan2(0, 0) == 0 && fbk_atan2(1, 0) == 90 && fbk_atan2(0, -1) == 180 && fbk_atan2(-2, 2) == -45);
    require(fbk_floor(-0.5F) == -1 && fbk_round(-0.5F) == 0 && fbk_round(1e30F) == 1000000000);
    require(fbk_floor(NAN) == -1000000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_c_library),
        cmocka_unit_test(special_values_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
