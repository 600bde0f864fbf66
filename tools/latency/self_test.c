#include "tools/latency/self_test.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"

#include <libevdev/libevdev-uinput.h>
#include <math.h>
#include <unistd.h>

enum { HZ = 125, REPORTS = 250, NODE_TRIES = 100 };

/* ABS_MISC means nothing to a desktop, so nothing there moves. */
int self_test_create(struct self_test *test)
{
    struct libevdev *model = libevdev_new();
    if (!model) return FBK_FAIL(ENOMEM, "out of memory");
    libevdev_set_name(model, SELF_TEST_NAME);
    libevdev_set_id_bustype(model, BUS_VIRTUAL);
    libevdev_enable_event_code(model, EV_ABS, ABS_MISC, &(struct input_absinfo){ .maximum = REPORTS });
    const int result = libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &test->device);
    libevdev_free(model);
    if (result < 0)
        return FBK_FAIL(
            -result,
            "cannot make a device through /dev/uinput: %s. Run `sudo modprobe uinput`, then the test under sudo",
            strerror(-result));
    const char *node = libevdev_uinput_get_devnode(test->device);
    for (int i = 0; i < NODE_TRIES && node && access(node, R_OK) < 0; i++)
        fbk_sleep(10); /* until udev gives it to our group */
    return 0;
}

static void *send_reports(void *argument)
{
    struct self_test *test = argument;
    const int64_t start = fbk_now();
    for (int i = 1; i <= REPORTS && !test->cancelled; i++) {
        fbk_sleep_until(start + i * FBK_SECOND / HZ);
        libevdev_uinput_write_event(test->device, EV_ABS, ABS_MISC, i);
        libevdev_uinput_write_event(test->device, EV_SYN, SYN_REPORT, 0);
    }
    test->finished = true;
    return NULL;
}

int self_test_start(struct self_test *test)
{
    const int result = fbk_thread_start(&test->thread, "fbkit-self-test", send_reports, test);
    test->has_thread = result == 0;
    return result;
}

void self_test_destroy(struct self_test *test)
{
    test->cancelled = true;
    if (test->has_thread) pthread_join(test->thread, NULL);
    libevdev_uinput_destroy(test->device);
}

const char *self_test_verdict(const struct subject *subject)
{
    const struct meter *meter = &subject->device->meter;
    if (meter->reports != REPORTS || meter->dropped) return "not all of the 250 reports were read";
    return fabs(subject->rate.polling_hz - HZ) <= HZ * 0.05 ? "passed" : "the rate is not within 5% of 125 Hz";
}
