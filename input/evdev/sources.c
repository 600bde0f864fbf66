/* All the devices and the terminal together: reading them, serving their deadlines, and showing or hiding them. */
#include "core/clock.h"
#include "input/input.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void listen_to_terminal(struct fbk_evdev *evdev, int fd)
{
    if (evdev->terminal_fd >= 0) epoll_ctl(evdev->epoll_fd, EPOLL_CTL_DEL, evdev->terminal_fd, NULL);
    evdev->terminal_fd = fd;
    if (fd >= 0)
        epoll_ctl(evdev->epoll_fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){ EPOLLIN, { .u64 = FBK_SOURCE_TERMINAL } });
}

static void drain_terminal(fbk_input *input, bool has_hung_up)
{
    uint8_t bytes[4096];
    if (input->evdev.terminal_fd < 0) return;
    /* While the game is away, what is typed is the shell's. */
    const bool stops = has_hung_up || fbk_console_away();
    const ssize_t count = stops ? 0 : read(input->evdev.terminal_fd, bytes, sizeof bytes);
    if (count > 0)
        fbk_terminal_feed(&input->terminal, bytes, (size_t)count, fbk_input_now());
    else if (stops || (count < 0 && errno != EAGAIN && errno != EINTR))
        listen_to_terminal(&input->evdev, -1);
}

void fbk_evdev_drain_ready(fbk_input *input, const struct epoll_event *ready, int count)
{
    for (int i = 0; i < count; i++) {
        const uint64_t source = ready[i].data.u64;
        if (source == FBK_SOURCE_TERMINAL) drain_terminal(input, ready[i].events & (EPOLLHUP | EPOLLERR));
        if (source < FBK_NODES && input->evdev.nodes[source]) fbk_evdev_node_drain(input, input->evdev.nodes[source]);
    }
}

static int64_t sooner(int64_t a, int64_t b)
{
    return a && (!b || a < b) ? a : b;
}

int64_t fbk_evdev_serve_deadlines(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    const int64_t now = fbk_input_now();
    const bool relight = evdev->lit_locks != input->collector.keymap.locks;
    evdev->lit_locks = input->collector.keymap.locks;
    int64_t next = evdev->terminal_fd >= 0 ? fbk_terminal_expire(&input->terminal, now) : 0;
    for (int id = 1; id < evdev->node_end; id++) {
        struct fbk_evdev_node *node = evdev->nodes[id];
        if (!node) continue;
        if (node->grab_deadline && now >= node->grab_deadline) fbk_grab_retry(input, node);
        if (relight) fbk_grab_light_locks(node, evdev->lit_locks);
        next = sooner(next, node->grab_deadline);
    }
    fbk_collector_expire(&input->collector, now);
    return sooner(next, input->collector.gesture_deadline);
}

void fbk_evdev_settle(fbk_input *input)
{
    const struct fbk_requests *requests = &input->collector.requests;
    const int64_t next = sooner(fbk_evdev_serve_deadlines(input), input->evdev.reader_deadline);
    if (next != input->evdev.reader_deadline || requests->interrupts || requests->suspend || requests->vt)
        eventfd_write(input->evdev.wake_fd, 1);
}

void fbk_evdev_drain(fbk_input *input)
{
    struct epoll_event ready[FBK_MOST_READY];
    if (!input->evdev.started) return;
    fbk_evdev_drain_ready(input, ready, epoll_wait(input->evdev.epoll_fd, ready, FBK_MOST_READY, 0));
    fbk_evdev_settle(input);
}

void fbk_evdev_catch_up(fbk_input *input)
{
    for (int id = 1; id < input->evdev.node_end; id++)
        if (input->evdev.nodes[id] && input->evdev.nodes[id]->decoder.has_backlog)
            fbk_event_decoder_emit(&input->evdev.nodes[id]->decoder);
}

void fbk_input_show(fbk_input *input, bool shown)
{
    struct fbk_evdev *evdev = &input->evdev;
    fbk_input_lock(input);
    if (evdev->started && shown != input->shown) {
        input->shown = shown;
        if (shown && !evdev->was_shown) {
            fbk_keymap_reset(&input->collector.keymap, fbk_console_vt_fd());
            fbk_collector_set_locks(&input->collector, input->collector.keymap.locks, fbk_input_now());
            evdev->was_shown = true;
        }
        for (int id = 1; id < evdev->node_end; id++)
            if (evdev->nodes[id]) fbk_evdev_node_show(input, evdev->nodes[id], shown);
        fbk_collector_release_keys(&input->collector, 0, fbk_input_now());
        input->terminal.state = FBK_TERMINAL_GROUND;
        listen_to_terminal(evdev, shown ? fbk_console_terminal_fd() : -1);
        fbk_evdev_settle(input);
    }
    fbk_input_unlock(input);
}
