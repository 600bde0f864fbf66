#include "core/console/guard/grabs.h"

#include <poll.h>
#include <unistd.h>

bool fbk_grabs_add(struct fbk_grabs *grabs, int name, int fd)
{
    if (grabs->count == FBK_MAX_EVENT_DEVICES) return false;
    grabs->held[grabs->count++] = (struct fbk_held_grab){ name, { .fd = fd } };
    return true;
}

void fbk_grabs_release(struct fbk_grabs *grabs, int name)
{
    for (int i = 0; i < grabs->count; i++) {
        struct fbk_held_grab *held = &grabs->held[i];
        if (held->name != FBK_ALL_GRABS && (name == FBK_ALL_GRABS || name == held->name))
            *held = (struct fbk_held_grab){ FBK_ALL_GRABS, fbk_grab_linger(held->grab.fd) };
    }
}

bool fbk_grabs_poll(struct fbk_grabs *grabs, bool at_once)
{
    bool lingers = false;
    for (int i = grabs->count - 1; i >= 0; i--) {
        struct fbk_held_grab *held = &grabs->held[i];
        if (held->name != FBK_ALL_GRABS) continue;
        if (at_once) held->grab.deadline = 0;
        if (fbk_grab_try_to_end(&held->grab)) {
            close(held->grab.fd);
            *held = grabs->held[--grabs->count];
        } else {
            lingers = true;
        }
    }
    return lingers;
}

void fbk_grabs_finish(struct fbk_grabs *grabs)
{
    fbk_grabs_release(grabs, FBK_ALL_GRABS);
    while (fbk_grabs_poll(grabs, false)) poll(NULL, 0, FBK_LINGER_POLL_MILLISECONDS);
}
