/* The figures of one device, from its raw events. */
#ifndef TOOLS_LAB_METER_H
#define TOOLS_LAB_METER_H

#include "tools/lab/statistics.h"

#include <linux/input.h>

/* One raw event. Times are on the clock of fbk_now(). */
struct sample {
    int64_t stamp, read;
    int32_t value;
    uint16_t type, code;
    uint8_t device;
    bool is_resync; /* made up by libevdev, after the kernel dropped events */
    bool is_secret; /* its code and value must not be shown or stored */
};

struct meter {
    uint64_t reports, motion_reports, dropped, chatter, ghosts;
    int held, most_held;
    struct series intervals;
    struct spread interval_spread, to_read, to_frame, to_flip;
    struct series delays; /* behind the reference */

    int64_t last_report, last_press;
    int64_t released_at[KEY_CNT];
    bool down[KEY_CNT], suspect[KEY_CNT]; /* suspect: it may have been a ghost */
    bool has_keys, has_motion;            /* in the report being read */
    int pressed_key, held_before;
    bool is_paired;
    int64_t paired_with;
};

enum meter_news { METER_NOTHING, METER_PRESS, METER_REPORT };

/* A press that is only a switch's bounce is no news. */
enum meter_news meter_feed(struct meter *meter, const struct sample *sample);

/* Call it after a press on either. It pairs their last presses, if they are close enough to be one. */
void meter_compare(struct meter *meter, const struct meter *reference);

/* From the newest `most` intervals. */
struct rate meter_rate(const struct meter *meter, int most);

#endif
