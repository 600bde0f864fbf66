/*
 * The watcher: a small process that holds the console and the keyboards' grabs for the game. It serves VT switches, and
 * gives everything back when the game dies and while it is stopped. It never waits for the game without a deadline.
 */
#include "core/clock.h"
#include "core/console/guard/grabs.h"
#include "core/console/guard/process.h"
#include "core/console/guard/protocol.h"
#include "core/console/terminal.h"
#include "core/console/vt.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_LOANS = 32, CHECK_MILLISECONDS = 100, RELEASE_TIMEOUT_MILLISECONDS = 2000 };

struct held_loan {
    int name, fd;
    struct fbk_loan terms;
};

struct watcher {
    struct fbk_watcher_link link;
    int signals, active_fd;
    struct fbk_vt vt;
    struct fbk_terminal terminal;
    struct held_loan loans[MAX_LOANS];
    int loan_count;
    struct fbk_grabs grabs;
    bool grabs_linger;

    bool wanted, locked, stopped, suspended, game_waits; /* the target */
    bool modes_set, shown;                               /* the present state */
    unsigned sent, answered;                             /* serial numbers of notices */
    int64_t release_deadline;                            /* not 0 while a VT switch waits for the game */
    int64_t next_check;
    bool was_traced_stop, was_running;
};

static void send_notice(struct watcher *watcher)
{
    watcher->sent++;
    send(watcher->link.notices, &watcher->sent, sizeof watcher->sent, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void announce(struct watcher *watcher, bool away)
{
    if (atomic_exchange(&watcher->link.status->away, away) == away) return;
    atomic_fetch_add(&watcher->link.status->changes, 1);
    send_notice(watcher);
}

static void give_back_loan(struct held_loan *loan)
{
    struct fbk_loan terms = loan->terms; /* the kernel may write to the argument */
    if (terms.give_back)
        ioctl(loan->fd, terms.give_back, terms.has_argument ? terms.argument : NULL);
    else
        (void)!pwrite(loan->fd, terms.argument, strlen((const char *)terms.argument), 0);
}

static void hide(struct watcher *watcher)
{
    announce(watcher, true);
    fbk_grabs_release(&watcher->grabs, FBK_ALL_GRABS);
    watcher->grabs_linger = fbk_grabs_poll(&watcher->grabs, false);
    for (int i = 0; watcher->shown && i < watcher->loan_count; i++) give_back_loan(&watcher->loans[i]);
    watcher->shown = false;
}

static void show(struct watcher *watcher)
{
    for (int i = 0; i < watcher->loan_count; i++) {
        const struct held_loan *loan = &watcher->loans[i];
        /* Whoever had the screen may be slow to let go. The next check tries again. */
        if (loan->terms.take && ioctl(loan->fd, loan->terms.take, NULL) < 0 && errno == EBUSY) return;
    }
    watcher->grabs_linger = fbk_grabs_poll(&watcher->grabs, true);
    watcher->shown = true;
    announce(watcher, false);
}

static void set_modes(struct watcher *watcher, bool set)
{
    if (watcher->modes_set == set) return;
    watcher->modes_set = set;
    if (!fbk_terminal_is_open(&watcher->terminal))
        (set ? fbk_vt_take : fbk_vt_give_back)(&watcher->vt);
    else if (set)
        fbk_terminal_take(&watcher->terminal);
    else
        fbk_terminal_give_back(&watcher->terminal, watcher->game_waits);
}

/* Takes or gives back the console, as the game's state and the active VT now call for. */
static void settle(struct watcher *watcher)
{
    const int active = fbk_vt_read_active(watcher->active_fd);
    bool holding = watcher->wanted && !watcher->stopped && !watcher->suspended;
    if (holding && fbk_terminal_is_open(&watcher->terminal))
        holding = fbk_terminal_in_foreground(&watcher->terminal, getpgid(watcher->link.game));

    if (watcher->release_deadline) {
        if (holding && watcher->answered != watcher->sent && fbk_now() < watcher->release_deadline) return;
        hide(watcher);
        fbk_vt_answer_release(&watcher->vt, true);
        watcher->release_deadline = 0;
        settle(watcher);
        return;
    }
    const bool visible = holding && (active == 0 || active == watcher->vt.number);
    if (!visible) hide(watcher);
    set_modes(watcher, holding);
    if (visible && !watcher->shown) show(watcher);
    if (holding && !visible && watcher->locked) fbk_vt_activate(&watcher->vt, watcher->vt.number);
}

static void read_signal(struct watcher *watcher)
{
    struct signalfd_siginfo signal;
    if (read(watcher->signals, &signal, sizeof signal) < 0 || signal.ssi_signo != FBK_VT_RELEASE_SIGNAL) return;
    if (watcher->locked) {
        fbk_vt_answer_release(&watcher->vt, false);
        return;
    }
    announce(watcher, true);
    watcher->release_deadline = fbk_now() + RELEASE_TIMEOUT_MILLISECONDS * FBK_MILLISECOND;
}

static char game_state(const struct watcher *watcher)
{
    char path[32], line[128];
    snprintf(path, sizeof path, "/proc/%d/stat", watcher->link.game);
    const char *name_end = fbk_file_read_line(path, line, sizeof line) ? strrchr(line, ')') : NULL;
    return name_end && name_end[1] ? name_end[2] : 'R';
}

/* Only a parent is told of a stop, so the watcher has to look. */
static void check_on_game(struct watcher *watcher)
{
    const char state = game_state(watcher);
    const bool running = state != 'T' && state != 't';
    /* Under strace a game is always stopping, yet it answers. Under a debugger's single steps it never runs for long.
     */
    if (state == 'T' || (state == 't' && watcher->was_traced_stop && watcher->answered != watcher->sent))
        watcher->stopped = true;
    else if (running && watcher->was_running)
        watcher->stopped = false;
    if (state == 't' && watcher->answered == watcher->sent) send_notice(watcher);
    watcher->was_traced_stop = state == 't';
    watcher->was_running = running;
    watcher->next_check = fbk_now() + CHECK_MILLISECONDS * FBK_MILLISECOND;
}

static int add_loan(struct watcher *watcher, const struct fbk_message *message)
{
    if (message->fds[0] < 0) return -EMFILE;
    if (watcher->loan_count == MAX_LOANS) {
        close(message->fds[0]);
        return -EMFILE;
    }
    struct held_loan *loan = &watcher->loans[watcher->loan_count++];
    *loan = (struct held_loan){ message->number, message->fds[0], message->loan };
    if (loan->terms.take && !watcher->shown) give_back_loan(loan); /* opening it took it */
    return 0;
}

static void remove_loan(struct watcher *watcher, int name)
{
    for (int i = 0; i < watcher->loan_count; i++) {
        struct held_loan *loan = &watcher->loans[i];
        if (loan->name != name) continue;
        if (watcher->shown) give_back_loan(loan);
        close(loan->fd);
        memmove(loan, loan + 1, (size_t)(--watcher->loan_count - i) * sizeof *loan);
        return;
    }
}

static int grab(struct watcher *watcher, const struct fbk_message *message)
{
    const int fd = message->fds[0];
    if (watcher->shown && watcher->grabs.count < FBK_MAX_EVENT_DEVICES && ioctl(fd, EVIOCGRAB, 1UL) == 0) {
        fbk_grabs_add(&watcher->grabs, message->number, fd);
        return 0;
    }
    fbk_message_close_fds(message);
    return -EBUSY;
}

/* False when the game has gone, or is going. */
static bool serve_request(struct watcher *watcher)
{
    struct fbk_message message;
    if (!fbk_message_receive(watcher->link.requests, &message)) return false;
    struct fbk_message reply = fbk_message(message.request, 0);
    switch (message.request) {
    case FBK_REQUEST_OPEN:
        reply.fds[0] = open(message.path, O_RDWR | O_CLOEXEC | O_NOCTTY);
        if (reply.fds[0] < 0) reply.number = -errno;
        break;
    case FBK_REQUEST_LEND: reply.number = add_loan(watcher, &message); break;
    case FBK_REQUEST_FORGET: remove_loan(watcher, message.number); break;
    case FBK_REQUEST_GRAB: reply.number = grab(watcher, &message); break;
    case FBK_REQUEST_UNGRAB:
        fbk_grabs_release(&watcher->grabs, message.number);
        watcher->grabs_linger = fbk_grabs_poll(&watcher->grabs, false);
        break;
    case FBK_REQUEST_VT:
        watcher->vt = (struct fbk_vt){ message.fds[0], message.number, message.has_rights, message.has_lock };
        watcher->locked = message.locked;
        watcher->active_fd = fbk_vt_open_active();
        break;
    case FBK_REQUEST_TERMINAL:
        watcher->terminal =
            (struct fbk_terminal){ .fd = message.fds[0], .pipe_fd = message.fds[1], .output_fd = message.fds[2] };
        break;
    case FBK_REQUEST_TAKE: watcher->wanted = true; break;
    case FBK_REQUEST_SWITCH: fbk_vt_activate(&watcher->vt, message.number); break;
    case FBK_REQUEST_SUSPEND: watcher->suspended = watcher->game_waits = message.number; break;
    case FBK_REQUEST_END: watcher->game_waits = true; return false;
    }
    settle(watcher);
    const bool sent = fbk_message_send(watcher->link.requests, &reply);
    fbk_message_close_fds(&reply);
    return sent;
}

/* Returns when the game has gone: its end, or an exec, closes its sockets. */
static void serve_game(struct watcher *watcher)
{
    for (;;) {
        enum { REQUESTS, NOTICES, SIGNALS, ACTIVE_VT, OUTPUT, SOURCES };
        struct pollfd sources[SOURCES] = {
            [REQUESTS] = { watcher->link.requests, POLLIN, 0 },  [NOTICES] = { watcher->link.notices, POLLIN, 0 },
            [SIGNALS] = { watcher->signals, POLLIN, 0 },         [ACTIVE_VT] = { watcher->active_fd, POLLPRI, 0 },
            [OUTPUT] = { watcher->terminal.pipe_fd, POLLIN, 0 },
        };
        poll(sources, SOURCES, watcher->grabs_linger ? FBK_LINGER_POLL_MILLISECONDS : CHECK_MILLISECONDS);
        if (sources[REQUESTS].revents && !serve_request(watcher)) return;
        if (sources[NOTICES].revents &&
            recv(watcher->link.notices, &watcher->answered, sizeof watcher->answered, 0) <= 0)
            return;
        if (sources[SIGNALS].revents) read_signal(watcher);
        if (sources[OUTPUT].revents) fbk_terminal_collect_output(&watcher->terminal);
        if (watcher->grabs_linger) watcher->grabs_linger = fbk_grabs_poll(&watcher->grabs, false);
        if (fbk_now() >= watcher->next_check) check_on_game(watcher);
        settle(watcher);
    }
}

static void run_watcher(const struct fbk_guard_process *process)
{
    struct watcher *watcher = fbk_alloc(1, sizeof *watcher);
    if (!watcher) return;
    watcher->link = *(const struct fbk_watcher_link *)process->context;
    watcher->active_fd = watcher->vt.fd = -1;
    watcher->terminal = FBK_NO_TERMINAL;

    sigset_t switches;
    sigemptyset(&switches);
    sigaddset(&switches, FBK_VT_RELEASE_SIGNAL);
    sigaddset(&switches, FBK_VT_ACQUIRE_SIGNAL);
    watcher->signals = signalfd(-1, &switches, SFD_CLOEXEC | SFD_NONBLOCK);
    if (watcher->signals >= 0) serve_game(watcher);
    watcher->wanted = false;
    settle(watcher);

    /* Devices close before the VT's lock goes, so that the next game finds them free. */
    for (int i = 0; i < watcher->loan_count; i++) close(watcher->loans[i].fd);
    fbk_vt_close(&watcher->vt);
    close(watcher->link.requests); /* which a game that is ending waits for */
    fbk_grabs_finish(&watcher->grabs);
    fbk_terminal_relay_output(&watcher->terminal);
    free(watcher);
}

int fbk_watcher_start(struct fbk_watcher_link link)
{
    return fbk_guard_process_start(&(struct fbk_guard_process){
        .name = "console-watcher", .fds = { link.requests, link.notices }, .run = run_watcher, .context = &link });
}
