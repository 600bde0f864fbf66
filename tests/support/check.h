/* What every unit test includes: cmocka, the public API, and the places that tests/run-one.sh provides. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* cmocka's own do not tell the static analyser that a failure ends the test. */
#define require(condition)                                           \
    do {                                                             \
        if (!(condition)) stop_test(#condition, __FILE__, __LINE__); \
    } while (0)
_Noreturn void stop_test(const char *condition, const char *file, int line);

#define assert_error_mentions(text) require(strstr(fbk_error(), text))

/* Skips the running test, and says why. */
_Noreturn void skip_because(const char *reason);

/* Whether the variable has a value: EMULATOR under qemu-user, SANITIZE under the sanitizers. */
bool is_set(const char *variable);

/* How many of the first 128 are open. */
int count_descriptors(void);

/* Paths stay valid for the next 16 calls of these three. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const void *data, size_t size);
/* Skips the test if SAMPLES was not given. */
const char *sample_path(const char *name);

/* Runs the body at every level that this CPU has, and ends on the best. LEVEL=avx2 picks one. */
#define FOR_EACH_CPU_LEVEL(level) \
    for (fbk_cpu_level level = use_next_level(0); (level) < FBK_CPU_LEVELS; (level) = use_next_level((int)(level) + 1))
fbk_cpu_level use_next_level(int from);

/* The seed of property tests: fixed, unless SEED gives another. */
fbk_random seeded_random(void);

/* Records or replays without a kit. `variable` is FBKIT_RECORD or FBKIT_REPLAY. fbk_recording_stop ends it. */
void start_recording(const char *variable, const char *path);

#endif
