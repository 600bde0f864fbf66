/* The input's lock. Unlocking also acts on what was queued meanwhile. */
#include "core/error.h"
#include "input/input.h"

#include <string.h>
#include <sys/eventfd.h>

void fbk_input_lock(fbk_input *input)
{
    pthread_mutex_lock(&input->lock);
}

void fbk_input_unlock(fbk_input *input)
{
    struct fbk_requests *requests = &input->collector.requests;
    if ((requests->quit || requests->interrupts) && input->setup.quit) input->setup.quit->quit(input->setup.quit);
    requests->quit = false;
    if (input->ready_fd >= 0 && input->is_ready != (input->collector.count > 0)) {
        eventfd_t unused;
        input->is_ready = !input->is_ready;
        if (input->is_ready)
            eventfd_write(input->ready_fd, 1);
        else
            eventfd_read(input->ready_fd, &unused);
    }
    pthread_mutex_unlock(&input->lock);
}

int fbk_input_fd(fbk_input *input)
{
    if (!input) return FBK_FAIL_GIVEN_NULL();
    fbk_input_lock(input);
    if (input->ready_fd < 0) input->ready_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    const int result = input->ready_fd < 0 ? FBK_FAIL(errno, "cannot make a descriptor for input: %s", strerror(errno))
                                           : input->ready_fd;
    fbk_input_unlock(input);
    return result;
}
