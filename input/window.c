/* A desktop window's keys, text, mouse and touch. Like the terminal's, they count as device 0. */
#include "core/clock.h"
#include "input/input.h"
#include "input/usages.h"

static void collect(struct fbk_collector *collector, const struct fbk_window_event *given)
{
    fbk_event event = { .time = fbk_now(), .code = given->code, .value = given->value };
    const fbk_point at = fbk_view_to_picture(&collector->view, given->x, given->y);
    switch (given->type) {
    case FBK_WINDOW_KEY:
        event.code = fbk_key_from_usage(given->code);
        collector->terminal_letters[event.code] = given->letter;
        if (event.code) fbk_collector_key(collector, event);
        break;
    case FBK_WINDOW_BUTTON: fbk_collector_key(collector, event); break;
    case FBK_WINDOW_TEXT:
        event.type = FBK_EVENT_TEXT;
        if (fbk_is_printable((uint32_t)given->value)) fbk_collector_push(collector, &event);
        break;
    case FBK_WINDOW_LOCKS: fbk_collector_set_locks(collector, (unsigned)given->value, event.time); break;
    case FBK_WINDOW_POINTER: fbk_collector_point(collector, &event, at); break;
    case FBK_WINDOW_WHEEL:
        event.type = FBK_EVENT_WHEEL;
        event.dx = (int)given->x;
        event.dy = (int)given->y;
        if (event.dx || event.dy) fbk_collector_push(collector, &event);
        break;
    case FBK_WINDOW_TOUCH:
        event.x = at.x;
        event.y = at.y;
        fbk_collector_touch(collector, event, given->code == 0);
        break;
    case FBK_WINDOW_UNFOCUSED: fbk_collector_release_keys(collector, 0, event.time); break;
    case FBK_WINDOW_CLOSE:
        if (!collector->locked || collector->launched) fbk_collector_quit(collector, event.time);
        break;
    }
}

static void on_window_event(struct fbk_window_listener *listener, const struct fbk_window_event *event)
{
    fbk_input *input = (void *)((char *)listener - offsetof(fbk_input, window_listener));
    fbk_input_lock(input);
    collect(&input->collector, event);
    fbk_evdev_settle(input);
    fbk_input_unlock(input);
}

void fbk_input_follow_window(fbk_input *input)
{
    input->window_listener.on_event = on_window_event;
    fbk_window_listen(&input->window_listener);
}
