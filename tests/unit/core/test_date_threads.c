/* The memory display's virtual clock, with other threads about. */
#include "tests/support/check.h"

#include <pthread.h>

static void *nap(void *slept)
{
    const int64_t start = fbk_now();
    fbk_sleep(20);
    *(int64_t *)slept = fbk_now() - start;
    fbk_date_now();
    return NULL;
}

static void only_the_games_thread_moves_the_clock(void **state)
{
    (void)state;
    setenv("FBKIT_DATE", "2030-06-21 06:59:30", 1);
    fbk_kit *kit = fbk_open(NULL);
    pthread_t worker;
    int64_t slept = 0;
    require(kit && pthread_create(&worker, NULL, nap, &slept) == 0);
    fbk_sleep(3600 * 1000 + 5);
    pthread_join(worker, NULL);
    const fbk_date date = fbk_date_now();
    require(date.hour == 7 && date.minute == 59 && date.second == 30 && date.millisecond == 5);
    require(slept >= 20000000);
    fbk_close(kit);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(only_the_games_thread_moves_the_clock) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
