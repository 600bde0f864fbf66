/* One run of `fbkit latency`: what is gathered about each device, and the figures that follow from it. */
#ifndef TOOLS_LATENCY_RUN_H
#define TOOLS_LATENCY_RUN_H

#include "tools/lab/lab.h"
#include "tools/latency/measure/rate.h"
#include "tools/latency/measure/rig.h"

enum stage { BEHIND_REFERENCE, TO_READ, TO_FRAME, TO_FLIP, TO_LIGHT, REFERENCE_TO_LIGHT, INTERVAL, STAGES };

extern const struct stage_name {
    const char *key, *title;
} stage_names[STAGES];

/* What is known about one device. */
struct subject {
    const struct lab_device *device;
    int32_t intervals[RATE_MOST_INTERVALS]; /* the newest, in microseconds, as a ring */
    struct fbk_delays delays[STAGES];
    struct presses presses;

    /* Set by run_finish. */
    struct rate rate;
    const struct subject *sensor; /* the motion sensor that gave the polling rate, or NULL */
    struct pairing pairing, light;
    int64_t *press_delays, *light_delays; /* for each press, or NULL */
};

struct run {
    struct lab lab;
    struct rig rig;
    struct subject *subjects[LAB_METERS]; /* in the order of lab.devices; NULL for those that were not chosen */
    struct fbk_display_facts display;
    const char *self_test; /* NULL, "passed", or what failed */
};

/* Makes a subject for each device that has come since the last call. */
int run_add_subjects(struct run *run);

/* Counts one event, and returns what it was. */
int subject_feed(struct subject *subject, struct lab_device *device, const struct sample *sample, bool keeps_presses);

/* Copies up to `most` of the newest intervals, oldest first, and returns how many. */
int subject_intervals(const struct subject *subject, int32_t *intervals, int most);
enum report_kind subject_kind(const struct subject *subject);

/* The subject's motion sensor, if it has one that reports. */
const struct subject *run_sensor_of(const struct run *run, const struct subject *subject);

/* The presses that others are timed against, or NULL if the run has no reference. The rig's need its lock. */
const struct presses *run_reference(const struct run *run);

/* Whether the reports list it. A pad's motion sensor is listed as part of its pad. */
bool run_lists(const struct run *run, const struct subject *subject);

/* Works out the rates and the pairs, once the rig has stopped. */
int run_finish(struct run *run);
void run_free(struct run *run);

#endif
