/* The game's side of the console: it starts the watcher, passes requests on, and tells the listeners of switches. */
#include "core/console/guard/keyboard.h"
#include "core/console/guard/lock.h"
#include "core/console/guard/protocol.h"
#include "core/console/signals.h"
#include "core/console/terminal.h"
#include "core/console/vt.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/settings.h"
#include "core/thread.h"

#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static const int fatal_signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT, SIGINT, SIGTERM, SIGHUP };

static struct {
    struct fbk_watcher_link link;
    struct fbk_keyboard_lock keyboard_lock;
    struct fbk_vt vt;
    struct fbk_terminal terminal;
    atomic_bool open, ending, lost;
    pthread_mutex_t request_lock;

    pthread_t thread;
    bool has_thread;
    pthread_mutex_t listener_lock; /* guards the rest */
    struct fbk_console_listener *listeners;
    bool notified_shown;
    unsigned notified_changes;
} console = {
    .vt.fd = -1,
    .keyboard_lock.lifeline = -1,
    .terminal = { .fd = -1, .pipe_fd = -1, .output_fd = -1 },
    .request_lock = PTHREAD_MUTEX_INITIALIZER,
    .listener_lock = PTHREAD_MUTEX_INITIALIZER,
};

/* Returns the reply's descriptor if it has one, else its result. */
static int ask_watcher(struct fbk_message message)
{
    if (!console.open) return 0;
    pthread_mutex_lock(&console.request_lock);
    const bool answered =
        fbk_message_send(console.link.requests, &message) && fbk_message_receive(console.link.requests, &message);
    pthread_mutex_unlock(&console.request_lock);
    if (!answered) return -EPIPE;
    return message.fds[0] >= 0 ? message.fds[0] : message.number;
}

static int require_of_watcher(struct fbk_message message)
{
    const int result = ask_watcher(message);
    return result < 0 ? FBK_FAIL(-result, "the console's watcher process failed: %s", strerror(-result)) : 0;
}

static void notify(struct fbk_console_listener *listener, bool shown)
{
    if (!listener) return;
    if (shown) listener->show(listener, true);
    notify(listener->next, shown);
    if (!shown) listener->show(listener, false);
}

/* A stopped game may have been hidden and shown again without noticing. It has still lost its grabs and its picture. */
static void catch_up(void)
{
    pthread_mutex_lock(&console.listener_lock);
    const unsigned changes = console.link.status->changes;
    const bool shown = !fbk_console_away();
    const bool interrupted = changes != console.notified_changes;
    if (console.notified_shown && (!shown || interrupted)) notify(console.listeners, false);
    if (shown && (!console.notified_shown || interrupted)) notify(console.listeners, true);
    console.notified_shown = shown;
    console.notified_changes = changes;
    pthread_mutex_unlock(&console.listener_lock);
}

static void *serve_notices(void *unused)
{
    (void)unused;
    for (unsigned serial;;) {
        const ssize_t count = recv(console.link.notices, &serial, sizeof serial, 0);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) break;
        catch_up();
        send(console.link.notices, &serial, sizeof serial, MSG_NOSIGNAL);
    }
    if (atomic_exchange(&console.ending, true)) return NULL;

    /* Someone killed the watcher. With no one to guard the console, the game must not keep it. */
    catch_up();
    fbk_terminal_restore_output();
    if (fbk_terminal_is_open(&console.terminal))
        fbk_terminal_give_back(&console.terminal, true);
    else
        fbk_vt_give_back(&console.vt);
    console.lost = true;
    return NULL;
}

static void end_watcher(void)
{
    fbk_terminal_restore_output();
    const struct fbk_message end = fbk_message(FBK_REQUEST_END, 0);
    fbk_message_send(console.link.requests, &end);
    TEMP_FAILURE_RETRY(poll(&(struct pollfd){ .fd = console.link.requests }, 1, -1)); /* until it hangs up */
}

void fbk_console_abandon(void)
{
    if (console.open && getpid() == console.link.game && !atomic_exchange(&console.ending, true)) end_watcher();
}

/* The watcher would do it anyway, but only after the shell has written its prompt into our picture. */
static void give_back_and_die(int signal)
{
    fbk_console_abandon();
    fbk_signal_die(signal);
}

void fbk_console_leave(void)
{
    fflush(stdout);
    console.ending = true;
    catch_up();
}

static void hide_and_end(void)
{
    fbk_console_leave();
    end_watcher();
}

__attribute__((destructor(101))) static void give_back_at_exit(void)
{
    if (console.open && !console.ending) hide_and_end();
}

static void close_if_open(int fd)
{
    if (fd >= 0) close(fd);
}

static void release_link(void)
{
    close_if_open(console.link.requests);
    close_if_open(console.link.notices);
    if (console.link.status != MAP_FAILED) munmap(console.link.status, sizeof *console.link.status);
}

static void forget_console(void)
{
    fbk_signals_release(fatal_signals, FBK_COUNT(fatal_signals), give_back_and_die);
    console.open = console.has_thread = false;
    console.listeners = NULL;
    release_link();
    fbk_keyboard_lock_leave(&console.keyboard_lock);
    fbk_vt_close(&console.vt);
    fbk_terminal_close(&console.terminal);
}

/* The console stays the parent's. The child must not hold the sockets open either: their closing marks the game's end.
 */
static void forget_console_in_child(void)
{
    if (console.open) forget_console();
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_console_in_child);
}

int fbk_console_open(void)
{
    static pthread_once_t forks_once = PTHREAD_ONCE_INIT;
    pthread_once(&forks_once, watch_forks);
    if (console.open) return FBK_FAIL(EBUSY, "a display is already open: close it first");
    int requests[2] = { -1, -1 }, notices[2] = { -1, -1 }, result;
    struct fbk_console_status *status =
        mmap(NULL, sizeof *status, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    console.link.status = status;
    console.link.game = getpid();
    if (status == MAP_FAILED || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, requests) < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, notices) < 0) {
        result = -errno;
    } else {
        status->away = true;
        result = fbk_watcher_start((struct fbk_watcher_link){ requests[1], notices[1], status, console.link.game });
    }
    close_if_open(requests[1]);
    close_if_open(notices[1]);
    console.link.requests = requests[0];
    console.link.notices = notices[0];
    if (result < 0) {
        release_link();
        return FBK_FAIL(-result, "cannot start the process that guards the console: %s", strerror(-result));
    }
    console.ending = console.lost = false;
    console.open = true;
    return 0;
}

void fbk_console_close(void)
{
    if (!console.open) return;
    hide_and_end();
    if (console.has_thread) {
        shutdown(console.link.notices, SHUT_RDWR);
        pthread_join(console.thread, NULL);
    }
    forget_console();
}

int fbk_console_lock_keyboards(void)
{
    return fbk_keyboard_lock_join(&console.keyboard_lock);
}

void fbk_console_share_keyboard_lock(void)
{
    if (console.keyboard_lock.lifeline < 0) return;
    console.keyboard_lock.lifeline = -1; /* it stays open */
    setenv(FBK_LOCK_VARIABLE, console.keyboard_lock.address, 1);
}

bool fbk_console_borrow_keyboard(int fd)
{
    return console.open && fbk_keyboard_lock_borrow(&console.keyboard_lock, fd);
}

int fbk_console_choose_vt(void)
{
    fbk_vt_close(&console.vt);
    return fbk_vt_find(&console.vt);
}

int fbk_console_choose_terminal(void)
{
    if (fbk_terminal_is_open(&console.terminal)) return 0;
    fbk_vt_close(&console.vt);
    return fbk_terminal_open(&console.terminal);
}

static struct fbk_message describe_console(void)
{
    const bool is_terminal = fbk_terminal_is_open(&console.terminal);
    struct fbk_message message = fbk_message(is_terminal ? FBK_REQUEST_TERMINAL : FBK_REQUEST_VT, console.vt.number);
    message.fds[0] = is_terminal ? console.terminal.fd : console.vt.fd;
    message.fds[1] = console.terminal.pipe_fd;
    message.fds[2] = console.terminal.output_fd;
    message.has_lock = console.vt.has_lock;
    message.has_rights = console.vt.has_rights;
    message.locked = fbk_setting_locked() > 0;
    return message;
}

int fbk_console_take(void)
{
    fbk_signals_catch(fatal_signals, FBK_COUNT(fatal_signals), give_back_and_die);
    if (fbk_terminal_is_open(&console.terminal)) {
        tcgetattr(console.terminal.fd, &console.terminal.before);
        if (fbk_terminal_divert_output(&console.terminal) < 0) return fbk_failure();
    }
    int result = require_of_watcher(describe_console());
    if (result == 0) result = require_of_watcher(fbk_message(FBK_REQUEST_TAKE, 0));
    if (result == 0) result = fbk_thread_start(&console.thread, "fbkit-console", serve_notices, NULL);
    console.has_thread = result == 0;
    if (result == 0) catch_up();
    return result;
}

void fbk_console_listen(struct fbk_console_listener *listener)
{
    pthread_mutex_lock(&console.listener_lock);
    struct fbk_console_listener **end = &console.listeners;
    while (*end) end = &(*end)->next;
    listener->next = NULL;
    *end = listener;
    if (console.notified_shown) listener->show(listener, true);
    pthread_mutex_unlock(&console.listener_lock);
}

void fbk_console_unlisten(struct fbk_console_listener *listener)
{
    pthread_mutex_lock(&console.listener_lock);
    struct fbk_console_listener **link = &console.listeners;
    while (*link && *link != listener) link = &(*link)->next;
    if (*link) *link = listener->next;
    pthread_mutex_unlock(&console.listener_lock);
}

bool fbk_console_is_open(void)
{
    return console.open;
}

int fbk_console_open_device(const char *path)
{
    struct fbk_message message = fbk_message(FBK_REQUEST_OPEN, 0);
    if (snprintf(message.path, sizeof message.path, "%s", path) >= (int)sizeof message.path) return -ENAMETOOLONG;
    return ask_watcher(message);
}

int fbk_console_lend(int fd, const struct fbk_loan *loan)
{
    struct fbk_message message = fbk_message(FBK_REQUEST_LEND, fd);
    message.fds[0] = fd;
    message.loan = *loan;
    return require_of_watcher(message);
}

bool fbk_console_grab(int fd)
{
    if (!console.open) return ioctl(fd, EVIOCGRAB, 1UL) == 0;
    struct fbk_message message = fbk_message(FBK_REQUEST_GRAB, fd);
    message.fds[0] = fd;
    return ask_watcher(message) == 0;
}

void fbk_console_ungrab(int fd)
{
    if (!console.open)
        ioctl(fd, EVIOCGRAB, 0UL);
    else if (ask_watcher(fbk_message(FBK_REQUEST_UNGRAB, fd)) < 0) /* the watcher has been killed */
        fbk_grab_end_when_safe(fbk_grab_linger(fd));
}

void fbk_console_forget(int fd)
{
    ask_watcher(fbk_message(FBK_REQUEST_FORGET, fd));
}

void fbk_console_switch(int number)
{
    ask_watcher(fbk_message(FBK_REQUEST_SWITCH, number));
}

void fbk_console_suspend(void)
{
    if (!console.open) return;
    ask_watcher(fbk_message(FBK_REQUEST_SUSPEND, 1));
    /* With the signal unblocked here too, this thread stops before it can ask for the console again. */
    sigset_t stop, before;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &stop, &before);
    kill(0, SIGTSTP);
    poll(NULL, 0, 50);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    ask_watcher(fbk_message(FBK_REQUEST_SUSPEND, 0));
}

bool fbk_console_away(void)
{
    return console.open && (console.ending || console.link.status->away);
}

bool fbk_console_lost(void)
{
    return console.open && console.lost;
}

int fbk_console_vt_fd(void)
{
    return console.vt.fd;
}

bool fbk_console_has_vt_rights(void)
{
    return console.vt.has_rights || console.vt.number == 0;
}

int fbk_console_terminal_fd(void)
{
    return console.terminal.fd;
}
