#include "kit/kiosk/crash.h"

#include "core/console/console.h"
#include "core/console/signals.h"
#include "core/memory.h"

#include <stdio.h>
#include <unistd.h>

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else /* musl has none */
#define backtrace(frames, most) ((void)(frames), 0)
#define backtrace_symbols_fd(frames, count, fd) ((void)(count))
#endif

enum { MOST_FRAMES = 64, STACK_BYTES = 1 << 16 };

/* systemd's watchdog sends SIGABRT, so a hang shows where it was too. */
static const int crash_signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT };

static void log_and_die(int signal)
{
    static const char heading[] = "Crashed or hung. `addr2line -fe FILE OFFSET` names each place in this backtrace:\n";
    void *frames[MOST_FRAMES];
    (void)!write(STDERR_FILENO, heading, sizeof heading - 1);
    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    fbk_console_abandon();
    fbk_signal_die(signal);
}

void fbk_crash_log_start(void)
{
    if (!secure_getenv("JOURNAL_STREAM") || !secure_getenv("NOTIFY_SOCKET")) return;
    fflush(stdout);
    setlinebuf(stdout);

    /* The first call loads the unwinder, which a signal handler must not do. */
    void *frame;
    (void)backtrace(&frame, 1);

    /* After a stack overflow, the handler needs a stack of its own. */
    static char stack[STACK_BYTES];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
    fbk_signals_catch(crash_signals, FBK_COUNT(crash_signals), log_and_die);
}

void fbk_crash_log_stop(void)
{
    fbk_signals_release(crash_signals, FBK_COUNT(crash_signals), log_and_die);
}
