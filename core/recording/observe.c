#include "core/recording/observe.h"

static struct fbk_observer *current;

void fbk_set_observer(struct fbk_observer *observer)
{
    current = observer;
}

void fbk_observe(enum fbk_observed what, void *value, size_t size)
{
    if (current) current->observe(current, what, value, size);
}

bool fbk_replaying(void)
{
    return current && current->replaying;
}
