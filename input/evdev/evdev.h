/*
 * The real sources of input, and their two threads. The reader reads devices and the terminal, and serves the
 * shortcuts. The hotplug thread does all that can block: opening, closing and rumble. Every call needs the input's
 * lock, except those that start, stop and close.
 */
#ifndef INPUT_EVDEV_EVDEV_H
#define INPUT_EVDEV_EVDEV_H

#include "core/console/guard/keyboard.h"
#include "core/error.h"
#include "input/decode/decoder.h"
#include "input/evdev/probe.h"
#include "input/pad/slots.h"

#include <fbkit/clock.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/stat.h>

enum { FBK_REJECTS = 64 };

/*
 * A node's place is its device number. Keyboards that find no number free take the places after those, and send their
 * keys under the last number: they must still be grabbed, and one of them may be the only way to quit.
 */
enum { FBK_NODES = FBK_MAX_EVENT_DEVICES };

/* What epoll reports, beside the nodes' places. */
enum { FBK_SOURCE_WAKE = FBK_NODES, FBK_SOURCE_TERMINAL };

enum fbk_grab {
    FBK_GRAB_NONE,
    FBK_GRAB_WAITING, /* for its keys to come up, or their releases would never reach the console */
    FBK_GRAB_HELD
};

/* A new device's part of fbk_device, as recordings store it. */
struct fbk_device_label {
    char name[80], path[48];
};

struct fbk_evdev_node {
    struct libevdev *device;
    int fd;
    ino_t inode;
    struct fbk_event_decoder decoder;
    bool is_unlisted; /* it has no device number of its own */
    bool gone;        /* unplugged: it waits for the hotplug thread to close it */

    bool wants_grab;
    bool is_borrowed; /* from the keyboard lock, whose grab never ends */
    enum fbk_grab grab;
    int64_t keys_up_by;    /* when it stops waiting for keys to come up */
    int64_t grab_deadline; /* when it next tries to grab; 0 for never */
    int echoes;            /* of power keys and switches that were passed on, still to be read back */

    bool rumble_wanted;
    struct ff_effect rumble;
    int16_t effect;
};

struct fbk_evdev {
    struct fbk_evdev_node *nodes[FBK_NODES]; /* only the hotplug thread adds and removes */
    int node_end;                            /* past the last place that has been used */
    int last_id;
    struct fbk_pad_slot slots[FBK_PLAYERS];
    int panel_setting;
    unsigned lit_locks;

    bool started, was_shown, ending;
    int epoll_fd, wake_fd, tasks_fd, notify_fd;
    int terminal_fd; /* -1 while it is not to be read */
    int64_t reader_deadline;
    pthread_t reader, hotplug;
    bool has_reader, has_hotplug;

    char bad_setting[FBK_ERROR_SIZE]; /* the first that did not stop the start, or "" */

    /* Nodes that games have no use for, so that they are not opened again. Only the hotplug thread uses these. */
    struct fbk_reject {
        ino_t inode;
        struct timespec changed;
    } rejects[FBK_REJECTS];
    unsigned reject_count;
};

/* In whole microseconds, as the kernel's stamps and recordings are. */
static inline int64_t fbk_input_now(void)
{
    return fbk_now() / 1000 * 1000;
}

/* reader.c */

/* Opens the devices that are there. Fails if the keyboard, a named device, or every device is refused. */
int fbk_evdev_start(fbk_input *input);
void fbk_evdev_stop(fbk_input *input);

/* sources.c */

enum { FBK_MOST_READY = 64 };

/* Reads the sources that epoll found ready. */
void fbk_evdev_drain_ready(fbk_input *input, const struct epoll_event *ready, int count);

/* Does what is due, and returns when more will be. That is 0 for never, so that idle devices wake no thread. */
int64_t fbk_evdev_serve_deadlines(fbk_input *input);

/* Reads all that the kernel has queued. */
void fbk_evdev_drain(fbk_input *input);

/* After any change by another thread than the reader: lights the locks, and wakes the reader if it has work sooner. */
void fbk_evdev_settle(fbk_input *input);

/* Queues the events that did not fit while the queue was full. */
void fbk_evdev_catch_up(fbk_input *input);

/* hotplug.c */

int fbk_hotplug_start(fbk_input *input);
void fbk_hotplug_close_node(struct fbk_evdev_node *node);

/* Whether a choice of device, which is a path, such as "event3", or part of a name, means this one. */
bool fbk_device_matches(const char *choice, const char *path, const char *name);

/* device.c */

/* Gives the node a number, and a player if it is a pad. False if there is no room. */
bool fbk_evdev_node_add(fbk_input *input, struct fbk_evdev_node *node, const struct fbk_device_label *label);
void fbk_evdev_node_drain(fbk_input *input, struct fbk_evdev_node *node);
void fbk_evdev_node_show(fbk_input *input, struct fbk_evdev_node *node, bool shown);

/* grab.c */

void fbk_grab_start(fbk_input *input, struct fbk_evdev_node *node);
void fbk_grab_end(struct fbk_evdev_node *node);

/* Call it at the node's grab_deadline. */
void fbk_grab_retry(fbk_input *input, struct fbk_evdev_node *node);

/* Looks at each key and switch event before the decoder does. */
void fbk_grab_follow(fbk_input *input, struct fbk_evdev_node *node, const struct input_event *event);
void fbk_grab_light_locks(const struct fbk_evdev_node *node, unsigned locks);

#endif
