#include "core/thread.h"

#include "core/error.h"
#include "core/memory.h"

#include <signal.h>

int fbk_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument)
{
    /* A fault is delivered to the thread that caused it; blocked, it would kill without running any handler. */
    static const int faults[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT };
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (int i = 0; i < FBK_COUNT(faults); i++) sigdelset(&blocked, faults[i]);

    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const int code = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (code) return FBK_FAIL(code, "cannot start the %s thread: %s", name, strerror(code));
    pthread_setname_np(*thread, name);
    return 0;
}
