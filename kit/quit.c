#include "kit/quit.h"

#include "core/console/signals.h"
#include "core/memory.h"

#include <sched.h>
#include <unistd.h>

/* How long a game has to save and close after SIGTERM or SIGHUP, which no one is there to send again. */
enum { GRACE_SECONDS = 3 };

static const int quit_signals[] = { SIGINT, SIGTERM, SIGHUP };

/* A signal handler takes no argument, so it finds the running watch here. */
static struct {
    struct fbk_quit_watch *_Atomic watch;
    atomic_int calls; /* that are under way */
} handler;

static _Noreturn void end_by_force(int signal)
{
    fbk_console_abandon();
    fbk_signal_die(signal);
}

static void request_quit(struct fbk_quit_listener *listener)
{
    ((struct fbk_quit_watch *)listener)->requested = true;
}

static void interrupt(struct fbk_quit_listener *listener)
{
    request_quit(listener);
    if (atomic_exchange(&((struct fbk_quit_watch *)listener)->interrupted, true)) end_by_force(SIGINT);
}

/* Signals often come twice, from `timeout` or from a shell and its terminal, so only the timer means force. */
static void terminate(struct fbk_quit_watch *watch, int signal)
{
    struct itimerspec left = { 0 };
    if (!atomic_exchange(&watch->terminated, true)) {
        watch->requested = true;
        if (watch->has_grace_timer)
            timer_settime(watch->grace_timer, 0, &(struct itimerspec){ .it_value.tv_sec = GRACE_SECONDS }, NULL);
    } else if (!watch->has_grace_timer || timer_gettime(watch->grace_timer, &left) < 0 ||
               (!left.it_value.tv_sec && !left.it_value.tv_nsec)) {
        end_by_force(signal);
    }
}

static void on_quit_signal(int signal)
{
    handler.calls++;
    struct fbk_quit_watch *watch = handler.watch;
    if (!watch || watch->process != getpid()) fbk_signal_die(signal); /* a forked child runs no game loop */
    if (signal == SIGINT)
        interrupt(&watch->listener);
    else
        terminate(watch, signal);
    handler.calls--;
}

void fbk_quit_watch_start(struct fbk_quit_watch *watch)
{
    *watch = (struct fbk_quit_watch){ .listener = { request_quit, interrupt }, .process = getpid() };
    struct sigevent expiry = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM };
    watch->has_grace_timer = timer_create(CLOCK_MONOTONIC, &expiry, &watch->grace_timer) == 0;
    handler.watch = watch;
    fbk_signals_catch(quit_signals, FBK_COUNT(quit_signals), on_quit_signal);
}

void fbk_quit_watch_stop(struct fbk_quit_watch *watch)
{
    if (handler.watch != watch) return;
    fbk_signals_release(quit_signals, FBK_COUNT(quit_signals), on_quit_signal);
    handler.watch = NULL;
    while (handler.calls) sched_yield(); /* a handler on another thread may still be using it */
    if (watch->has_grace_timer) timer_delete(watch->grace_timer);
}

bool fbk_quit_requested(const struct fbk_quit_watch *watch)
{
    return watch->requested || fbk_console_lost();
}
