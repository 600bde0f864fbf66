#include "core/console/window.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* Take it before the input's lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct fbk_window_listener *current;

void fbk_window_listen(struct fbk_window_listener *listener)
{
    pthread_mutex_lock(&lock);
    current = listener;
    pthread_mutex_unlock(&lock);
}

void fbk_window_unlisten(struct fbk_window_listener *listener)
{
    pthread_mutex_lock(&lock);
    if (current == listener) current = NULL;
    pthread_mutex_unlock(&lock);
}

void fbk_window_send(const struct fbk_window_event *event)
{
    pthread_mutex_lock(&lock);
    if (current)
        current->on_event(current, event);
    else if (event->type == FBK_WINDOW_CLOSE)
        kill(getpid(), SIGTERM);
    pthread_mutex_unlock(&lock);
}
