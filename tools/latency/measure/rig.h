/* The wires of a test rig: an output line that presses the button, and an input line with a light sensor. */
#ifndef TOOLS_LATENCY_MEASURE_RIG_H
#define TOOLS_LATENCY_MEASURE_RIG_H

#include "core/error.h"
#include "tools/latency/measure/gpio.h"
#include "tools/latency/measure/pairing.h"

#include <pthread.h>
#include <stdatomic.h>

struct rig_options {
    const char *press_line, *light_line; /* either may be NULL */
    bool press_high;
    int presses;
};

/* Start with all zeros. */
struct rig {
    struct rig_options options;
    struct gpio *button, *light;
    pthread_t thread;
    bool has_thread;
    atomic_bool cancelled, finished; /* it finishes after its last press, or a failure */
    char failure[FBK_ERROR_SIZE];

    pthread_mutex_t lock; /* guards both lists while the thread runs */
    struct presses presses, flashes;

    int dark_level;
    int64_t last_edge;
};

int rig_open(struct rig *rig, const struct rig_options *options);

/* Starts to press and to watch. The screen must be dark under the sensor for the first half second. */
int rig_start(struct rig *rig);

/* Lets go of the button and the lines. Fails if one failed during the run. The lists stay until rig_free. */
int rig_stop(struct rig *rig);
void rig_free(struct rig *rig);

#endif
