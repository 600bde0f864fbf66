#include "kit/quit.h"

#include "core/console/console.h"
#include "core/console/signals.h"
#include "core/memory.h"
#include "kit/parts.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* How long a game has to save and close after SIGTERM or SIGHUP, which no one is there to send again. */
enum { GRACE_SECONDS = 3 };

static const int quit_signals[] = { SIGINT, SIGTERM, SIGHUP };
static atomic_bool requested, interrupted, terminated;
static timer_t grace_timer;
static bool has_grace_timer;
static pid_t process;

static _Noreturn void end_by_force(int signal)
{
    fbk_console_abandon();
    fbk_signal_die(signal);
}

void fbk_kit_request_quit(void)
{
    requested = true;
}

void fbk_kit_interrupt(void)
{
    requested = true;
    if (atomic_exchange(&interrupted, true)) end_by_force(SIGINT);
}

/* Signals often come twice, from `timeout` or from a shell and its terminal, so only the timer means force. */
static void on_quit_signal(int signal)
{
    struct itimerspec left = { 0 };
    if (getpid() != process) fbk_signal_die(signal); /* a forked child runs no game loop that could notice */
    if (signal == SIGINT) {
        fbk_kit_interrupt();
    } else if (!atomic_exchange(&terminated, true)) {
        requested = true;
        if (has_grace_timer)
            timer_settime(grace_timer, 0, &(struct itimerspec){ .it_value.tv_sec = GRACE_SECONDS }, NULL);
    } else if (!has_grace_timer || timer_gettime(grace_timer, &left) < 0 ||
               (!left.it_value.tv_sec && !left.it_value.tv_nsec)) {
        end_by_force(signal);
    }
}

void fbk_quit_watch_start(void)
{
    requested = interrupted = terminated = false;
    process = getpid();
    struct sigevent expiry = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM };
    has_grace_timer = timer_create(CLOCK_MONOTONIC, &expiry, &grace_timer) == 0;
    fbk_signals_catch(quit_signals, FBK_COUNT(quit_signals), on_quit_signal);
}

void fbk_quit_watch_stop(void)
{
    fbk_signals_release(quit_signals, FBK_COUNT(quit_signals), on_quit_signal);
    if (has_grace_timer) timer_delete(grace_timer);
    has_grace_timer = false;
}

bool fbk_quit_requested(void)
{
    return requested || fbk_console_lost();
}
