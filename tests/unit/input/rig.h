/* An input on fake devices, for one test at a time. */
#ifndef TESTS_UNIT_INPUT_RIG_H
#define TESTS_UNIT_INPUT_RIG_H

#include "tests/support/check.h"
#include "tests/unit/input/fake.h"

#define RIG_TEST(name) cmocka_unit_test_teardown(name, rig_close)

extern fbk_input *input;
extern _Atomic int quits, interrupts;

/* Opens it on the devices plugged so far, shows it, and takes a first frame. */
void rig_open(enum fbk_input_mode mode, bool locked);
bool rig_try(enum fbk_input_mode mode, bool locked); /* only opens it */
int rig_close(void **state);

/* As model_new; or with no words, the first is the text of an evemu file. */
struct fake *plug(const char *name, const char *words);

/* Sends a report and takes a frame. */
void play(struct fake *fake, const char *words);

/* Takes frames until the condition holds: for what the threads do in their own time. */
#define take_until(condition)                                           \
    for (int tries = 0; fbk_input_take(input), !(condition); tries++) { \
        require(tries < 20000);                                         \
        fbk_sleep(1);                                                   \
    }

int count_devices(void);
int count_events(fbk_event_type type);

/* Writes a file of the user's settings. rig_close removes it. */
const char *write_setting(const char *name, const char *text);

/* free() it. */
char *read_sample(const char *name);

#endif
