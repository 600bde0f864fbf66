#ifndef CORE_THREAD_H
#define CORE_THREAD_H

#include <pthread.h>

/* Starts a named thread that leaves signals to the game's own. */
int fbk_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

#endif
