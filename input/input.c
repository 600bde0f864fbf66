/* Opening input, and taking a frame of it. */
#include "input/input.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "core/sized.h"

#include <stdio.h>
#include <unistd.h>

fbk_input *fbk_input_start(const struct fbk_input_setup *setup)
{
    fbk_input *input = fbk_alloc(1, sizeof *input);
    if (!input) return NULL;
    input->setup = *setup;
    input->process = getpid();
    if (!setup->folder) input->setup.folder = FBK_INPUT_FOLDER;
    pthread_mutex_init(&input->lock, NULL);
    input->ready_fd = -1;
    input->last_input = fbk_now();
    input->terminal.collector = &input->collector;
    input->collector.locked = setup->locked;
    input->collector.launched = fbk_setting_launched();
    input->collector.is_shared = setup->mode == FBK_INPUT_SHARED;
    fbk_keymap_reset(&input->collector.keymap, -1);
    fbk_state_init(&input->state);
    fbk_input_set_view(input, &(fbk_input_view){ .width = 320, .height = 200 });

    input->events = fbk_alloc(FBK_QUEUE_SIZE, sizeof *input->events);
    input->collector.queue = fbk_alloc(FBK_QUEUE_SIZE, sizeof *input->events);
    if (input->events && input->collector.queue && (setup->mode == FBK_INPUT_NONE || fbk_evdev_start(input) == 0)) {
        if (setup->mode != FBK_INPUT_NONE) fbk_input_follow_window(input);
        return input;
    }
    fbk_input_close(input);
    return NULL;
}

static void on_console_change(struct fbk_console_listener *listener, bool shown)
{
    fbk_input_show((fbk_input *)(void *)((char *)listener - offsetof(fbk_input, listener)), shown);
}

void fbk_input_follow_console(fbk_input *input)
{
    if (!fbk_console_is_open()) {
        fbk_input_show(input, true);
        return;
    }
    input->listener.show = on_console_change;
    fbk_console_listen(&input->listener);
}

fbk_input *fbk_input_open_sized(const fbk_input_options *options, size_t size)
{
    fbk_input_options asked;
    if (fbk_take_sized(&asked, sizeof asked, options, size) < 0) return NULL;
    const int locked = fbk_setting_locked();
    struct fbk_device_choice *choice = locked < 0 ? NULL : fbk_alloc(1, sizeof *choice);
    if (!choice) return NULL;
    snprintf(choice->text, sizeof choice->text, "%s", asked.device ? asked.device : "");
    choice->list[0] = choice->text;

    const bool has_screen = fbk_console_is_open() && fbk_console_terminal_fd() < 0;
    fbk_input *input = fbk_input_start(&(struct fbk_input_setup){
        .mode = asked.shared ? FBK_INPUT_SHARED
                : has_screen ? FBK_INPUT_GRABBING
                             : FBK_INPUT_PADS,
        .devices = asked.device ? choice->list : NULL,
        .locked = locked,
    });
    if (!input) {
        free(choice);
        return NULL;
    }
    input->choice = choice;
    fbk_input_follow_console(input);
    return input;
}

void fbk_input_close(fbk_input *input)
{
    if (!input || input->process != getpid()) return; /* a forked child shares the devices, and has no threads */
    if (input->listener.show) fbk_console_unlisten(&input->listener);
    fbk_window_unlisten(&input->window_listener);
    fbk_evdev_stop(input);
    if (input->ready_fd >= 0) close(input->ready_fd);
    pthread_mutex_destroy(&input->lock);
    free(input->choice);
    free(input->state.bindings);
    free(input->collector.queue);
    free(input->events);
    free(input);
}

int fbk_input_check_devices(fbk_input *input)
{
    fbk_input_lock(input);
    const int result = *input->evdev.bad_setting ? FBK_FAIL(EINVAL, "%s", input->evdev.bad_setting) : 0;
    fbk_input_unlock(input);
    return result;
}

void fbk_input_set_view_sized(fbk_input *input, const fbk_input_view *view, size_t size)
{
    if (!input) return;
    fbk_input_view whole;
    if (fbk_take_sized(&whole, sizeof whole, view, size) < 0) return;
    fbk_input_lock(input);
    if (fbk_collector_set_view(&input->collector, &whole)) {
        input->state.pointer.x = input->collector.sent.x;
        input->state.pointer.y = input->collector.sent.y;
    }
    fbk_input_unlock(input);
}

void fbk_input_keep(fbk_input *input, fbk_shortcut shortcut, bool keep)
{
    if (!input) return;
    fbk_input_lock(input);
    input->collector.kept = keep ? input->collector.kept | shortcut : input->collector.kept & ~(unsigned)shortcut;
    fbk_input_unlock(input);
}

void fbk_input_collect(fbk_input *input)
{
    fbk_input_lock(input);
    fbk_evdev_drain(input);
    fbk_event *queued = input->collector.queue;
    input->collector.queue = input->events;
    input->events = queued;
    input->event_count = input->collector.count;
    input->collector.count = 0;
    fbk_evdev_catch_up(input);
    fbk_input_unlock(input);
}

/* Whether a person did it. Releases are no sign, and nor is a stick that trembles at rest. */
static bool is_deliberate(const fbk_event *event)
{
    switch (event->type) {
    case FBK_EVENT_KEY:
    case FBK_EVENT_TOUCH:
    case FBK_EVENT_BUTTON: return event->value != FBK_UP;
    case FBK_EVENT_AXIS: return abs(event->value) > FBK_AXIS_FULL / 3;
    case FBK_EVENT_TEXT:
    case FBK_EVENT_POINTER:
    case FBK_EVENT_WHEEL:
    case FBK_EVENT_DIAL: return true;
    default: return false;
    }
}

static void label_device(fbk_input *input, int id)
{
    fbk_input_lock(input);
    struct fbk_device_label label = input->labels[id];
    fbk_input_unlock(input);
    if (input->setup.is_recorded) fbk_observe(FBK_OBSERVED_DEVICE, &label, sizeof label);
    fbk_device *device = &input->state.devices[id];
    memcpy(device->name, label.name, sizeof device->name - 1);
    memcpy(device->path, label.path, sizeof device->path - 1);
}

static void admit(fbk_input *input, const fbk_event *event)
{
    if (input->event_count == FBK_QUEUE_SIZE || !fbk_state_apply(&input->state, event)) return;
    if (input->setup.is_recorded) fbk_recording_add_event(event);
    if (event->type == FBK_EVENT_ADDED) label_device(input, event->device);
    input->events[input->event_count++] = *event;
}

/* The place of a touch or click on a dark screen was not aimed. A key or a coin means the same as ever. */
static bool is_aimed(const fbk_event *event)
{
    return event->type == FBK_EVENT_TOUCH ||
           (event->type == FBK_EVENT_KEY && event->code >= BTN_MOUSE && event->code <= BTN_TASK);
}

/* A game for keys and pads would otherwise take one player's buttons for another's keys. */
static bool is_only_a_button(const fbk_input *input, const fbk_event *event)
{
    int pad, button;
    return input->reads_pads && !(input->collector.kept & FBK_SHORTCUT_PANEL_KEYS) && event->type == FBK_EVENT_KEY &&
           event->value == FBK_DOWN &&
           fbk_panel_control(__builtin_popcount(input->state.panel_players[event->device]), event->code, &pad, &button);
}

/* A press that is dropped takes its repeats, moves and release with it: the state has no use for them. */
static void admit_collected(fbk_input *input, int count)
{
    const bool is_replay = input->setup.is_recorded && fbk_replaying();
    bool is_active = false;
    for (int i = 0; i < count; i++) {
        const fbk_event *event = &input->events[i];
        const bool deliberate = is_deliberate(event),
                   is_place = event->type == FBK_EVENT_POINTER || event->type == FBK_EVENT_AXIS;
        const bool dropped =
            is_only_a_button(input, event) ||
            (deliberate && ((input->swallowing && is_aimed(event)) || (i < input->flushed && !is_place)));
        is_active |= deliberate;
        if (!dropped && !is_replay) admit(input, event);
    }
    input->flushed = 0;
    if (!is_active) return;
    input->last_input = fbk_now();
    input->swallowing = false;
}

bool fbk_input_apply(fbk_input *input)
{
    const int collected = input->event_count;
    const bool is_recorded = input->setup.is_recorded;
    input->event_count = 0;
    if (is_recorded && !fbk_recording_begin_frame()) return false;
    input->state.frame++;
    fbk_state_begin(&input->state);
    admit_collected(input, collected);
    for (fbk_event event; is_recorded && fbk_recording_next_event(&event);) admit(input, &event);
    fbk_state_end(&input->state);
    if (is_recorded) fbk_recording_end_frame();
    return true;
}

void fbk_input_take(fbk_input *input)
{
    if (!input) return;
    fbk_input_collect(input);
    fbk_input_apply(input);
}

void fbk_input_flush(fbk_input *input)
{
    fbk_input_lock(input);
    fbk_evdev_drain(input);
    input->flushed = input->collector.count;
    fbk_input_unlock(input);
    input->event_count = 0;
    fbk_state_begin(&input->state);
    fbk_state_end(&input->state);
}

int64_t fbk_input_last_time(const fbk_input *input)
{
    return input->last_input;
}

void fbk_input_swallow_next(fbk_input *input, bool swallow)
{
    input->swallowing = swallow;
}
