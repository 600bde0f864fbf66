/* Saving from a worker thread during a recording and its replay. */
#include "tests/support/check.h"

#include <pthread.h>
#include <stdatomic.h>

enum { FRAMES = 200 };

static atomic_bool stop;
static atomic_int saves;

static void *save_until_stopped(void *value)
{
    for (int seen; !stop; saves++)
        if (fbk_save_write("worker", 1, value, sizeof(int)) < 0 || fbk_save_read("worker", 1, &seen, sizeof seen) < 0)
            abort();
    return NULL;
}

/* Returns a sum of the keys and the saves that the game's own thread met. */
static int play(const char *variable, int value)
{
    pthread_t worker;
    int sum = 0;
    setenv(variable, scratch_path("recording"), 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .display = "memory:64x48" });
    stop = false;
    require(kit && pthread_create(&worker, NULL, save_until_stopped, &value) == 0);
    for (int frame = 0; frame < FRAMES && fbk_frame(kit); frame++) {
        int seen = 0;
        for (const int before = saves; frame % 50 == 0 && saves < before + 2;) continue;
        fbk_save_read("worker", 1, &seen, sizeof seen);
        sum += seen + kit->key[KEY_A];
        fbk_inject_key(kit->input, KEY_A, frame % 2 == 0);
    }
    stop = true;
    pthread_join(worker, NULL);
    const int closed = fbk_close(kit);
    unsetenv(variable);
    assert_int_equal(closed, 0);
    return sum;
}

static void a_worker_that_saves_leaves_the_recording_whole(void **state)
{
    (void)state;
    int stored = 0;
    setenv("XDG_DATA_HOME", scratch_path("saves"), 1);
    assert_int_equal(play("FBKIT_RECORD", 3), 3 * FRAMES + FRAMES / 2);
    assert_int_equal(play("FBKIT_REPLAY", 5), 3 * FRAMES + FRAMES / 2);
    fbk_save_read("worker", 1, &stored, sizeof stored);
    assert_int_equal(stored, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(a_worker_that_saves_leaves_the_recording_whole) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
