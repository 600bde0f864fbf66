/*
 * Collects from all sources: the queue of events for the next frame, the one pointer, and the shortcuts. It has no lock
 * of its own.
 */
#ifndef INPUT_DECODE_COLLECTOR_H
#define INPUT_DECODE_COLLECTOR_H

#include "input/decode/keymap.h"

#include <fbkit/input.h>
#include <fbkit/pad.h>

/*
 * If a game takes no input for long, the queue fills. Motion is refused first, and is summed for a later event. Presses
 * are refused next. The rest is kept for releases, so that no key sticks.
 */
enum { FBK_QUEUE_MOTION = 4096, FBK_QUEUE_PRESSES = 6144, FBK_QUEUE_SIZE = 8192 };

/* What the shortcuts ask for. Whoever serves them clears them. */
struct fbk_requests {
    bool quit, suspend;
    int interrupts;
    int vt;
};

struct fbk_collector {
    fbk_event *queue; /* of FBK_QUEUE_SIZE */
    int count;

    fbk_input_view view;
    float x, y, unsent_x, unsent_y; /* the pointer, and motion that is not yet queued */
    fbk_point sent;

    struct fbk_keymap keymap;
    char terminal_letters[NR_KEYS]; /* what the terminal's layout calls each key, where that is known and is ASCII */
    uint64_t down[KEY_CNT], queued_down[KEY_CNT]; /* a bit for each device */

    bool locked, is_shared; /* shared devices are not grabbed, so their keys are no shortcuts */
    bool launched;          /* Esc and Start+Select work in spite of the lock */
    unsigned kept, bound_ctrl_keys;
    uint64_t panels; /* a bit for each device whose Ctrl keys are a pad's buttons */
    struct fbk_requests requests;
    uint64_t start_held[FBK_PLAYERS], select_held[FBK_PLAYERS];
    int64_t gesture_deadline; /* 0 for none */
    int64_t insisting_until;  /* a request to quit before then is a second one */
};

static inline unsigned fbk_ctrl_bit(int key)
{
    return (key == KEY_LEFTCTRL) | (key == KEY_RIGHTCTRL) << 1;
}

/* Each call takes an event with its time, device and the members of its type, and says whether it was queued. */

bool fbk_collector_push(struct fbk_collector *collector, const fbk_event *event);

/* Serves shortcuts. For a real device it also queues the text that the key types. */
void fbk_collector_key(struct fbk_collector *collector, fbk_event event);
bool fbk_collector_button(struct fbk_collector *collector, const fbk_event *event);
void fbk_collector_release_keys(struct fbk_collector *collector, int device, int64_t time);
void fbk_collector_set_locks(struct fbk_collector *collector, unsigned locks, int64_t time);

/* Asks the kit to quit, and queues FBK_EVENT_QUIT. */
void fbk_collector_quit(struct fbk_collector *collector, int64_t time);

/* Quits if Start and Select have been held until `now`. */
void fbk_collector_expire(struct fbk_collector *collector, int64_t now);

/* pointer.c. `source` gives the time and device. */

/* True if the picture has changed size, which puts the pointer in its middle. */
bool fbk_collector_set_view(struct fbk_collector *collector, const fbk_input_view *view);

/* A place on the unrotated screen, from 0 to 1 each way, as a pixel of the picture; and the reverse, for its centre. */
fbk_point fbk_view_to_picture(const fbk_input_view *view, float x, float y);
void fbk_view_to_screen(const fbk_input_view *view, fbk_point pixel, float *x, float *y);

/* By so many screen pixels. */
void fbk_collector_move(struct fbk_collector *collector, const fbk_event *source, float dx, float dy);
void fbk_collector_point(struct fbk_collector *collector, const fbk_event *source, fbk_point to);
bool fbk_collector_touch(struct fbk_collector *collector, fbk_event event, bool is_pointer);

#endif
