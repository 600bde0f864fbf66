/* What `fbkit keys` and `fbkit latency` share: every device's raw events, a screen if there is one, and a way out. */
#ifndef TOOLS_LAB_LAB_H
#define TOOLS_LAB_LAB_H

#include "input/input.h"
#include "kit/pacer.h"
#include "kit/quit.h"
#include "tools/lab/meter.h"

#include <fbkit.h>
#include <getopt.h>

enum { LAB_WIDTH = 320, LAB_HEIGHT = 240, LAB_CHOICES = 16, LAB_SAMPLES = 1 << 16, LAB_METERS = 256 };

/* clang-format off */
#define LAB_OPTIONS                                                                  \
    { "device", required_argument, NULL, 'd' }, { "seconds", required_argument, NULL, 's' }, \
    { "show-keys", no_argument, NULL, 'k' }, { "no-display", no_argument, NULL, 'n' }

#define LAB_HELP                                                                                   \
    "  --device DEVICE     only this one: a path, such as event3, or part of a name. May be repeated\n" \
    "  --seconds N         end after that long\n"                                                  \
    "  --show-keys         say which keys are pressed even on keyboards that are not grabbed\n"    \
    "  --no-display        text only\n"
/* clang-format on */

struct lab_options {
    const char *devices[LAB_CHOICES + 2];
    int device_count;
    const char *reference;
    double seconds; /* 0 for no limit */
    bool show_keys, no_display, no_terminal, fills_screen;
    bool with_sensors; /* pads' motion sensors are read too, whichever devices were chosen */
    bool keeps_ctrl_c; /* on a grabbed keyboard it ends the tool only when it is held by itself */
};

/* A device that is, or was, plugged in. */
struct lab_device {
    struct fbk_device_label label;
    unsigned roles;
    int index; /* in lab.devices */
    int vendor, product;
    char unit[96]; /* the same for all the nodes of one piece of hardware */
    ino_t inode;
    bool present, grabbed, chosen, is_reference, is_sensor;
    bool is_named;          /* by --device */
    double usb_interval_ms; /* 0 if it has none */
    struct meter meter;
};

struct lab {
    struct fbk_input_tap tap;
    struct lab_options options;
    struct fbk_quit_watch quit;
    fbk_input *input;
    fbk_display *display; /* NULL for none */
    fbk_surface *screen;
    fbk_palette *palette;
    struct fbk_pacer pacer;
    int64_t started, frame_time, escape_since, frames, frame_limit;

    struct sample *filling; /* under the input's lock */
    int filled;
    uint64_t overruns;

    struct sample *samples; /* this frame's, of the chosen devices */
    int sample_count;
    struct lab_device *devices[LAB_METERS], *by_id[FBK_DEVICES];
    int device_count;
    char message[160]; /* what became of the last picture that was saved */
};

/* Takes one of LAB_OPTIONS. Returns NULL, or the complaint: "" if getopt has made it. */
const char *lab_take_option(struct lab_options *options, int option, const char *argument);

int lab_open(struct lab *lab, const struct lab_options *options);

/* Shows the screen, waits for the next frame and takes its samples. False when it is time to end. */
bool lab_frame(struct lab *lab);

/* Gives the console back. The devices' figures stay until lab_free. */
int lab_close(struct lab *lab);
void lab_free(struct lab *lab);

/* Whether a key event may be shown or acted on: it was typed to us, and not to some other program. */
bool lab_may_show(const struct lab *lab, const fbk_event *event);

/* "KEY_A", or "hidden". */
const char *sample_code_name(const struct sample *sample);

/* Clears the screen, and draws the title and how to leave. */
void lab_draw_frame(const struct lab *lab, const char *title);

#endif
