/* Counts one device's reports, presses and faults, from its raw events. */
#ifndef TOOLS_LAB_METER_H
#define TOOLS_LAB_METER_H

#include <fbkit/base.h>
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
    int64_t last_report;
    int64_t interval; /* between the last two reports; -1 if that is not known */

    int64_t released_at[KEY_CNT];
    bool down[KEY_CNT], suspect[KEY_CNT]; /* suspect: it may have been a ghost */
    bool has_keys, has_motion;            /* in the report being read */
    int pressed_key, held_before;
};

enum meter_news { METER_NOTHING, METER_PRESS, METER_REPORT };

/* A switch's bounce is not a press. A hat's directions are buttons. */
enum meter_news meter_feed(struct meter *meter, const struct sample *sample);

#endif
