/* A simulated device that reports at a known rate. */
#ifndef TOOLS_LATENCY_SELF_TEST_H
#define TOOLS_LATENCY_SELF_TEST_H

#include "tools/latency/run.h"

#define SELF_TEST_NAME "fbkit latency self-test"

struct self_test {
    struct libevdev_uinput *device;
    pthread_t thread;
    bool has_thread;
    _Atomic bool finished, cancelled;
};

int self_test_create(struct self_test *test);
int self_test_start(struct self_test *test);
void self_test_destroy(struct self_test *test);

/* "passed", or what failed. */
const char *self_test_verdict(const struct subject *subject);

#endif
