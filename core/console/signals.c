#include "core/console/signals.h"

#include <stddef.h>
#include <unistd.h>

static void replace_handler(const int *signals, int count, fbk_signal_handler *from, fbk_signal_handler *to)
{
    for (int i = 0; i < count; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) < 0 || action.sa_handler != from) continue;
        action = (struct sigaction){ .sa_handler = to, .sa_flags = SA_RESTART | SA_ONSTACK };
        sigaction(signals[i], &action, NULL);
    }
}

void fbk_signals_catch(const int *signals, int count, fbk_signal_handler *handler)
{
    replace_handler(signals, count, SIG_DFL, handler);
}

void fbk_signals_release(const int *signals, int count, fbk_signal_handler *handler)
{
    replace_handler(signals, count, handler, SIG_DFL);
}

void fbk_signal_die(int signal)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigaction(signal, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(signal);
    _exit(128 + signal); /* a container's first process is immune to its own signals */
}
