/* Reading devices and the terminal as they speak, and serving the shortcuts, so that both work while the game hangs. */
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"
#include "input/input.h"

#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { MOST_READY = 64 };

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

static void drain_ready(fbk_input *input, const struct epoll_event *ready, int count)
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

/* Does what is due, and returns when more will be; 0 for never, so that idle devices wake no one. */
static int64_t serve_deadlines(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    const int64_t now = fbk_input_now();
    const bool relight = evdev->lit_locks != input->intake.keymap.locks;
    evdev->lit_locks = input->intake.keymap.locks;
    int64_t next = evdev->terminal_fd >= 0 ? fbk_terminal_expire(&input->terminal, now) : 0;
    for (int id = 1; id < evdev->node_end; id++) {
        struct fbk_evdev_node *node = evdev->nodes[id];
        if (!node) continue;
        if (node->grab_deadline && now >= node->grab_deadline) fbk_grab_retry(input, node);
        if (relight) fbk_grab_light_locks(node, evdev->lit_locks);
        next = sooner(next, node->grab_deadline);
    }
    fbk_intake_expire(&input->intake, now);
    return sooner(next, input->intake.gesture_deadline);
}

void fbk_evdev_settle(fbk_input *input)
{
    const struct fbk_requests *requests = &input->intake.requests;
    const int64_t next = sooner(serve_deadlines(input), input->evdev.reader_deadline);
    if (next != input->evdev.reader_deadline || requests->interrupts || requests->suspend || requests->vt)
        eventfd_write(input->evdev.wake_fd, 1);
}

void fbk_evdev_drain(fbk_input *input)
{
    struct epoll_event ready[MOST_READY];
    if (!input->evdev.started) return;
    drain_ready(input, ready, epoll_wait(input->evdev.epoll_fd, ready, MOST_READY, 0));
    fbk_evdev_settle(input);
}

void fbk_evdev_catch_up(fbk_input *input)
{
    for (int id = 1; id < input->evdev.node_end; id++)
        if (input->evdev.nodes[id] && input->evdev.nodes[id]->decoder.behind)
            fbk_event_decoder_tell(&input->evdev.nodes[id]->decoder);
}

/* Without the lock: the console answers these by hiding the input. */
static void serve_requests(const fbk_input *input, struct fbk_requests requests)
{
    for (int i = 0; i < requests.interrupts; i++) {
        if (input->setup.quit)
            input->setup.quit->interrupt(input->setup.quit);
        else
            kill(getpid(), SIGINT);
    }
    if (requests.vt) fbk_console_switch(requests.vt);
    if (requests.suspend) fbk_console_suspend();
}

static void *serve_input(void *argument)
{
    fbk_input *input = argument;
    struct fbk_evdev *evdev = &input->evdev;
    for (int64_t deadline = 0;;) {
        struct epoll_event ready[MOST_READY];
        const int wait = deadline ? (int)(FBK_MAX(deadline - fbk_now(), 0) / FBK_MILLISECOND) + 1 : -1;
        const int count = epoll_wait(evdev->epoll_fd, ready, MOST_READY, wait);
        eventfd_t unused;
        for (int i = 0; i < count; i++)
            if (ready[i].data.u64 == FBK_SOURCE_WAKE) eventfd_read(evdev->wake_fd, &unused);

        fbk_input_lock(input);
        drain_ready(input, ready, count);
        deadline = evdev->reader_deadline = serve_deadlines(input);
        const bool ending = evdev->ending;
        const struct fbk_requests requests = input->intake.requests;
        input->intake.requests = (struct fbk_requests){ .quit = requests.quit || requests.interrupts };
        fbk_input_unlock(input);
        if (ending) return NULL;
        serve_requests(input, requests);
    }
}

void fbk_input_show(fbk_input *input, bool shown)
{
    struct fbk_evdev *evdev = &input->evdev;
    fbk_input_lock(input);
    if (evdev->started && shown != input->shown) {
        input->shown = shown;
        if (shown && !evdev->was_shown) {
            fbk_keymap_reset(&input->intake.keymap, fbk_console_vt_fd());
            fbk_intake_set_locks(&input->intake, input->intake.keymap.locks, fbk_input_now());
            evdev->was_shown = true;
        }
        for (int id = 1; id < evdev->node_end; id++)
            if (evdev->nodes[id]) fbk_evdev_node_show(input, evdev->nodes[id], shown);
        fbk_intake_release_keys(&input->intake, 0, fbk_input_now());
        input->terminal.state = FBK_TERMINAL_GROUND;
        listen_to_terminal(evdev, shown ? fbk_console_terminal_fd() : -1);
        fbk_evdev_settle(input);
    }
    fbk_input_unlock(input);
}

int fbk_evdev_start(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    evdev->started = true;
    evdev->terminal_fd = -1;
    evdev->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    evdev->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    evdev->chores_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    evdev->notify_fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (evdev->epoll_fd < 0 || evdev->wake_fd < 0 || evdev->chores_fd < 0 || evdev->notify_fd < 0 ||
        epoll_ctl(evdev->epoll_fd, EPOLL_CTL_ADD, evdev->wake_fd,
                  &(struct epoll_event){ EPOLLIN, { .u64 = FBK_SOURCE_WAKE } }) < 0)
        return FBK_FAIL(errno, "cannot watch for input: %s", strerror(errno));
    if (fbk_hotplug_start(input) < 0) return fbk_failure();
    const int result = fbk_thread_start(&evdev->reader, "fbkit-input", serve_input, input);
    evdev->has_reader = result == 0;
    return result;
}

void fbk_evdev_stop(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    if (!evdev->started) return;
    fbk_input_show(input, false);
    fbk_input_lock(input);
    evdev->ending = true;
    fbk_input_unlock(input);
    eventfd_write(evdev->wake_fd, 1);
    eventfd_write(evdev->chores_fd, 1);
    if (evdev->has_reader) pthread_join(evdev->reader, NULL);
    if (evdev->has_hotplug) pthread_join(evdev->hotplug, NULL);
    for (int id = 1; id < evdev->node_end; id++)
        if (evdev->nodes[id]) fbk_hotplug_close_node(evdev->nodes[id]);
    const int fds[] = { evdev->epoll_fd, evdev->wake_fd, evdev->chores_fd, evdev->notify_fd };
    for (int i = 0; i < FBK_COUNT(fds); i++)
        if (fds[i] >= 0) close(fds[i]);
}
