/* Events that wait for their frame's flip, and then for their row in the CSV file. */
#ifndef TOOLS_LATENCY_TIMELINE_H
#define TOOLS_LATENCY_TIMELINE_H

#include "tools/latency/run.h"

struct timed_event {
    struct sample sample;
    struct subject *subject;
    enum meter_news news;
    size_t press; /* its index among the subject's presses, if it is one */
    uint64_t frame;
    int64_t frame_time, flip_time;
};

/* Start with all zeros. */
struct timeline {
    FILE *csv;
    const char *csv_path;
    bool holds_rows; /* until the end, when the pairs are known */
    struct timed_event *events;
    size_t count, capacity, timed; /* the first `timed` of them wait for no flip */
};

int timeline_open_csv(struct timeline *timeline, const char *path, bool holds_rows);
int timeline_add(struct timeline *timeline, const struct timed_event *event);

/* Times the events whose frames have appeared. `display` may be NULL. */
void timeline_follow(struct timeline *timeline, fbk_display *display);

/* Writes the rows that are left. Call it after run_finish. */
int timeline_close(struct timeline *timeline);

#endif
