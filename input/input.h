/*
 * The whole of input. Sources fill the collector's queue under the lock; the game's thread takes the queue once a frame
 * and makes its state from it.
 */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "core/console/console.h"
#include "core/console/guard/lock.h"
#include "core/console/window.h"
#include "input/decode/terminal.h"
#include "input/evdev/evdev.h"
#include "input/frame/state.h"

#include <pthread.h>

/* Is given each raw event as it is read, muted or not, under the lock, on whichever thread read it. */
struct fbk_input_tap {
    void (*on_event)(struct fbk_input_tap *tap, const struct fbk_evdev_node *node, const struct input_event *event,
                     bool is_resync);
};

/* Is told of a quit key or gesture, and of Ctrl+C, on any thread. */
struct fbk_quit_listener {
    void (*quit)(struct fbk_quit_listener *listener);
    void (*interrupt)(struct fbk_quit_listener *listener);
};

enum fbk_input_mode {
    FBK_INPUT_NONE,     /* no devices: only what is injected or replayed */
    FBK_INPUT_GRABBING, /* all devices, and keyboards once grabbed */
    FBK_INPUT_PADS,     /* beside a terminal or a window */
    FBK_INPUT_SHARED    /* all devices, and none grabbed */
};

struct fbk_input_setup {
    enum fbk_input_mode mode;
    const char *folder;         /* "/dev/input" */
    const char *const *devices; /* only these paths or parts of names, up to a NULL; they must outlast the input */
    bool and_the_rest;          /* those devices, whatever they are, beside the usual ones */
    bool with_sensors;          /* accelerometers too. They make no events, so only the tap hears them */
    bool locked;
    const struct fbk_keyboard_lock *keyboard_lock; /* to borrow from, where there is no console */
    bool is_recorded;                              /* its frames are those of core/recording */
    struct fbk_input_tap *tap;
    struct fbk_quit_listener *quit; /* without one, Ctrl+C sends SIGINT */
};

/* A copy of fbk_input_options.device. */
struct fbk_device_choice {
    const char *list[2];
    char text[256];
};

struct fbk_input {
    struct fbk_input_setup setup;
    pid_t process;

    pthread_mutex_t lock; /* guards this group */
    struct fbk_collector collector;
    struct fbk_evdev evdev;
    struct fbk_terminal_decoder terminal;
    struct fbk_device_label labels[FBK_DEVICES];
    bool shown;
    int ready_fd; /* of fbk_input_fd, or -1 */
    bool is_ready;

    struct fbk_input_state state;
    fbk_event *events;
    int event_count;
    int flushed;     /* how many of the queued events came before a flush */
    bool swallowing; /* until the next input */
    bool reads_pads; /* the program has asked about a pad, so a control panel's keys are only buttons to it */
    int64_t last_input;
    unsigned injected_fingers;

    struct fbk_console_listener listener;
    struct fbk_window_listener window_listener;
    struct fbk_device_choice *choice;
};

/* It reads nothing until it is shown. */
fbk_input *fbk_input_start(const struct fbk_input_setup *setup);

/* On any thread. When it returns for "hidden", all keys are released and no keyboard is read. */
void fbk_input_show(fbk_input *input, bool shown);

/* Shows it whenever this program's display is shown; or always, if there is no display. */
void fbk_input_follow_console(fbk_input *input);

/* Takes the events of this program's window, if it has one, until the input is closed. */
void fbk_input_follow_window(fbk_input *input);

/* The two halves of fbk_input_take. The second is false when a replay has ended. */
void fbk_input_collect(fbk_input *input);
bool fbk_input_apply(fbk_input *input);

void fbk_input_flush(fbk_input *input);

/* After a resumed recording, during which nothing was collected: the next frame lets go of all that it held. */
void fbk_input_hand_over(fbk_input *input);

/* The KEY_ or BTN_ code of this frame's first press, which fbk_action_bind_key understands; or 0. */
int fbk_input_first_press(const fbk_input *input);

/* Fails if a device went on with a bad pad mapping or calibration: one plugged in later, or a kiosk's. */
int fbk_input_check_devices(fbk_input *input);

/* Unlocking serves quit keys, and wakes whoever waits for what was queued meanwhile. */
void fbk_input_lock(fbk_input *input);
void fbk_input_unlock(fbk_input *input);

/* All pads as one. Unlike fbk_pad_get, it does not count as the program's interest in pads. */
static inline const fbk_pad *fbk_input_any_pad(const fbk_input *input)
{
    return &input->state.pads[FBK_PLAYERS];
}

/* For a kiosk, on the game's thread. */

/* When a person last did something, on the clock of fbk_now(); at first, when the input was opened. */
int64_t fbk_input_last_time(const fbk_input *input);

/* While this is on, a touch or click never reaches the game. The next input of any kind turns it off. */
void fbk_input_swallow_next(fbk_input *input, bool swallow);

#endif
