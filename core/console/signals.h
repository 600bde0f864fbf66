/* Catching signals for a while. A signal that the program handles or ignores is left alone. */
#ifndef CORE_CONSOLE_SIGNALS_H
#define CORE_CONSOLE_SIGNALS_H

#include <signal.h>

typedef void fbk_signal_handler(int signal);

void fbk_signals_catch(const int *signals, int count, fbk_signal_handler *handler);
void fbk_signals_release(const int *signals, int count, fbk_signal_handler *handler);

/* Ends the process as the signal's default would, so that its parent learns the true cause. */
_Noreturn void fbk_signal_die(int signal);

#endif
