/* The reader thread. It reads events as they come and serves the shortcuts, so that both work while the game hangs. */
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"
#include "input/input.h"

#include <signal.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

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
        struct epoll_event ready[FBK_MOST_READY];
        const int wait = deadline ? (int)(FBK_MAX(deadline - fbk_now(), 0) / FBK_MILLISECOND) + 1 : -1;
        const int count = epoll_wait(evdev->epoll_fd, ready, FBK_MOST_READY, wait);
        eventfd_t unused;
        for (int i = 0; i < count; i++)
            if (ready[i].data.u64 == FBK_SOURCE_WAKE) eventfd_read(evdev->wake_fd, &unused);

        fbk_input_lock(input);
        fbk_evdev_drain_ready(input, ready, count);
        deadline = evdev->reader_deadline = fbk_evdev_serve_deadlines(input);
        const bool ending = evdev->ending;
        const struct fbk_requests requests = input->collector.requests;
        input->collector.requests = (struct fbk_requests){ .quit = requests.quit || requests.interrupts };
        fbk_input_unlock(input);
        if (ending) return NULL;
        serve_requests(input, requests);
    }
}

int fbk_evdev_start(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    evdev->started = true;
    evdev->terminal_fd = -1;
    evdev->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    evdev->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    evdev->tasks_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    evdev->notify_fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (evdev->epoll_fd < 0 || evdev->wake_fd < 0 || evdev->tasks_fd < 0 || evdev->notify_fd < 0 ||
        epoll_ctl(evdev->epoll_fd, EPOLL_CTL_ADD, evdev->wake_fd,
                  &(struct epoll_event){ EPOLLIN, { .u64 = FBK_SOURCE_WAKE } }) < 0)
        return FBK_FAIL(errno, "cannot watch for input: %s", strerror(errno));
    if (fbk_panel_read_setting(&evdev->panel_setting) < 0 || fbk_hotplug_start(input) < 0) return fbk_failure();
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
    eventfd_write(evdev->tasks_fd, 1);
    if (evdev->has_reader) pthread_join(evdev->reader, NULL);
    if (evdev->has_hotplug) pthread_join(evdev->hotplug, NULL);
    for (int id = 1; id < evdev->node_end; id++)
        if (evdev->nodes[id]) fbk_hotplug_close_node(evdev->nodes[id]);
    const int fds[] = { evdev->epoll_fd, evdev->wake_fd, evdev->tasks_fd, evdev->notify_fd };
    for (int i = 0; i < FBK_COUNT(fds); i++)
        if (fds[i] >= 0) close(fds[i]);
}
