/* The parts of `fbkit latency`. */
#ifndef TOOLS_LATENCY_LATENCY_H
#define TOOLS_LATENCY_LATENCY_H

#include "tools/lab/lab.h"

#include <stdio.h>

/* report.c */

/* What a run leaves beside its devices' figures. */
struct run {
    const struct lab *lab;
    bool has_display, vblank;
    char display[128];
    double refresh_hz;
    const char *self_test; /* NULL, "passed", or what failed */
};

void report_text(FILE *out, const struct run *run);
void report_json(FILE *out, const struct run *run);

void csv_heading(FILE *out);
void csv_row(FILE *out, const struct lab *lab, const struct sample *sample);

/* plots.c */

struct plots {
    const struct lab_device *device; /* the last to be used */
    struct rate rate;
    int64_t rate_time;
    bool is_lit;
};

void plots_draw(struct plots *plots, const struct lab *lab, bool vblank);

/* self_test.c: a made-up device that reports at a known rate. */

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
const char *self_test_verdict(const struct meter *meter);

#endif
