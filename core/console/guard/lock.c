#include "core/console/guard/lock.h"

#include "core/console/guard/grabs.h"
#include "core/console/guard/process.h"
#include "core/console/guard/protocol.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/socket.h"

#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LIFELINE, LISTENER, NEW_DEVICES, FIRST_DEVICE };
enum { RETRY_MILLISECONDS = 50, REQUEST_SECONDS = 1 };

/* All event devices stay open, keyboards or not: closing one is slow, and so each is looked at only once. */
struct lock_process {
    struct pollfd sources[FIRST_DEVICE + FBK_MAX_EVENT_DEVICES];
    struct device {
        dev_t number;
        bool wanted, grabbed;
    } devices[FBK_MAX_EVENT_DEVICES];
    int count;
    struct fbk_grabs ending;
};

static int find_device(const struct lock_process *lock, dev_t number)
{
    for (int i = 0; i < lock->count; i++)
        if (lock->devices[i].number == number) return i;
    return -1;
}

static void drop_unplugged(struct lock_process *lock)
{
    struct pollfd *sources = lock->sources + FIRST_DEVICE;
    poll(sources, (nfds_t)lock->count, 0);
    for (int i = lock->count - 1; i >= 0; i--) {
        if (!sources[i].revents) continue;
        close(sources[i].fd);
        sources[i] = sources[--lock->count];
        lock->devices[i] = lock->devices[lock->count];
    }
}

static void open_new_devices(struct lock_process *lock)
{
    /* The folder exists only while it has a device in it, and udev sets a new node's rights a moment later. */
    if (inotify_add_watch(lock->sources[NEW_DEVICES].fd, "/dev/input", IN_CREATE | IN_ATTRIB | IN_DELETE_SELF) < 0)
        inotify_add_watch(lock->sources[NEW_DEVICES].fd, "/dev", IN_CREATE);
    glob_t found = { 0 };
    glob("/dev/input/event*", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && lock->count < FBK_MAX_EVENT_DEVICES; i++) {
        struct stat node;
        if (stat(found.gl_pathv[i], &node) < 0 || find_device(lock, node.st_rdev) >= 0) continue;
        const int fd = fbk_keyboard_open(found.gl_pathv[i]);
        if (fd < 0) continue;
        lock->sources[FIRST_DEVICE + lock->count] = (struct pollfd){ .fd = fd };
        lock->devices[lock->count++] = (struct device){ node.st_rdev, .wanted = fbk_keyboard_can_type(fd) };
    }
    globfree(&found);
}

/* False if another program still holds one of them. */
static bool grab_keyboards(struct lock_process *lock)
{
    bool has_all = true;
    for (int i = 0; i < lock->count; i++) {
        struct device *device = &lock->devices[i];
        if (device->wanted && !device->grabbed) device->grabbed = fbk_keyboard_grab(lock->sources[FIRST_DEVICE + i].fd);
        has_all &= device->grabbed == device->wanted;
    }
    return has_all;
}

/* A borrower sends its own descriptor of the device. That says which it wants, and proves its right to read it. */
static void lend_device(struct lock_process *lock)
{
    const int borrower = accept4(lock->sources[LISTENER].fd, NULL, NULL, SOCK_CLOEXEC);
    if (borrower < 0) return;
    struct fbk_message request;
    if (poll(&(struct pollfd){ borrower, POLLIN, 0 }, 1, REQUEST_SECONDS * 1000) > 0 &&
        fbk_message_receive(borrower, &request)) {
        struct fbk_message reply = fbk_message(FBK_REQUEST_OPEN, 0);
        struct stat node;
        int version;
        const bool is_open_device = fstat(request.fds[0], &node) == 0 && S_ISCHR(node.st_mode) &&
                                    find_device(lock, node.st_rdev) >= 0 &&
                                    ioctl(request.fds[0], EVIOCGVERSION, &version) == 0;
        if (is_open_device) {
            const int index = find_device(lock, node.st_rdev);
            lock->devices[index].wanted = true;
            grab_keyboards(lock);
            reply.fds[0] = lock->sources[FIRST_DEVICE + index].fd;
        }
        fbk_message_send(borrower, &reply);
        fbk_message_close_fds(&request);
    }
    close(borrower);
}

static void run_lock(const struct fbk_guard_process *process)
{
    struct lock_process *lock = fbk_alloc(1, sizeof *lock);
    if (!lock) return;
    lock->sources[LIFELINE] = (struct pollfd){ .fd = process->fds[0] };
    lock->sources[LISTENER] = (struct pollfd){ process->fds[1], POLLIN, 0 };
    lock->sources[NEW_DEVICES] = (struct pollfd){ inotify_init1(IN_CLOEXEC | IN_NONBLOCK), POLLIN, 0 };
    for (bool is_first = true; !lock->sources[LIFELINE].revents; is_first = false) {
        char unused[4096];
        (void)!read(lock->sources[NEW_DEVICES].fd, unused, sizeof unused);
        drop_unplugged(lock);
        open_new_devices(lock);
        if (lock->sources[LISTENER].revents) lend_device(lock);
        const bool is_settled = grab_keyboards(lock) && lock->sources[NEW_DEVICES].fd >= 0;
        if (is_first) send(lock->sources[LIFELINE].fd, "", 1, MSG_NOSIGNAL);
        poll(lock->sources, FIRST_DEVICE + (nfds_t)lock->count, is_settled ? -1 : RETRY_MILLISECONDS);
    }
    close(lock->sources[LISTENER].fd);
    for (int i = 0; i < lock->count; i++)
        if (lock->devices[i].grabbed) fbk_grabs_add(&lock->ending, i, lock->sources[FIRST_DEVICE + i].fd);
    fbk_grabs_finish(&lock->ending);
    free(lock);
}

/* Returns the listening socket, or a negative errno. */
static int listen_at(const char *path, char *name, size_t name_size)
{
    /* With only a family for its address, a socket is given a new abstract name. */
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    socklen_t size = path ? fbk_socket_address(path, &address) : sizeof address.sun_family;
    const int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0) return -errno;
    if (bind(fd, (struct sockaddr *)&address, size) < 0 || listen(fd, SOMAXCONN) < 0 ||
        getsockname(fd, (struct sockaddr *)&address, &(socklen_t){ sizeof address }) < 0) {
        const int code = errno;
        close(fd);
        return -code;
    }
    snprintf(name, name_size, "%s%.100s", path ? "" : "@", path ? path : address.sun_path + 1);
    return fd;
}

int fbk_keyboard_lock_start(struct fbk_keyboard_lock *lock, const char *path)
{
    int lifeline[2] = { -1, -1 };
    const int listener = listen_at(path, lock->address, sizeof lock->address);
    int result = listener;
    if (result >= 0) result = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, lifeline) < 0 ? -errno : 0;
    if (result >= 0)
        result = fbk_guard_process_start(
            &(struct fbk_guard_process){ .name = "keyboard-lock", .fds = { lifeline[1], listener }, .run = run_lock });
    if (listener >= 0) close(listener);
    if (lifeline[1] >= 0) close(lifeline[1]);
    lock->lifeline = lifeline[0];
    if (result >= 0 && TEMP_FAILURE_RETRY(recv(lock->lifeline, &(char){ 0 }, 1, 0)) != 1) result = -ENOMEM;
    if (result >= 0) return 0;
    fbk_keyboard_lock_leave(lock);
    return FBK_FAIL(-result, "cannot start the process that locks the keyboards: %s", strerror(-result));
}

static int connect_to(const char *name)
{
    struct sockaddr_un address;
    const socklen_t size = fbk_socket_address(name, &address);
    const int fd = size ? socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0) : -1;
    if (fd < 0 || TEMP_FAILURE_RETRY(connect(fd, (struct sockaddr *)&address, size)) == 0) return fd;
    close(fd);
    return -1;
}

int fbk_keyboard_lock_join(struct fbk_keyboard_lock *lock)
{
    const char *name = secure_getenv(FBK_LOCK_VARIABLE);
    const int fd = connect_to(name);
    if (fd < 0) return fbk_keyboard_lock_start(lock, NULL);
    close(fd);
    lock->lifeline = -1;
    snprintf(lock->address, sizeof lock->address, "%s", name);
    return 0;
}

void fbk_keyboard_lock_leave(struct fbk_keyboard_lock *lock)
{
    if (lock->lifeline >= 0) close(lock->lifeline);
    *lock = (struct fbk_keyboard_lock){ .lifeline = -1 };
}

bool fbk_keyboard_lock_borrow(const struct fbk_keyboard_lock *lock, int fd)
{
    const int lender = connect_to(lock->address);
    if (lender < 0) return false;
    struct fbk_message request = fbk_message(FBK_REQUEST_OPEN, 0), reply = request;
    request.fds[0] = fd;
    const bool borrowed = fbk_message_send(lender, &request) && fbk_message_receive(lender, &reply) &&
                          reply.fds[0] >= 0 && dup3(reply.fds[0], fd, O_CLOEXEC) >= 0;
    fbk_message_close_fds(&reply);
    close(lender);
    return borrowed;
}
