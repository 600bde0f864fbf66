#include "tests/unit/input/fake.h"

#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FAKES = 32, MOST_EVENTS = 64 };

_Atomic int fake_calls_until_failure;

static struct fake fakes[MOST_FAKES];
static char node_folder[400];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void fake_use_folder(const char *folder)
{
    snprintf(node_folder, sizeof node_folder, "%s", folder);
}

struct fake *fake_plug(struct libevdev *model)
{
    struct fake *fake = fakes;
    struct stat status;
    pthread_mutex_lock(&lock);
    while (fake->model) fake++;
    *fake = (struct fake){ .model = model };
    snprintf(fake->path, sizeof fake->path, "%s/event%d", node_folder, (int)(fake - fakes));
    mkdir(node_folder, 0700);
    if (mkfifo(fake->path, 0600) < 0 || (fake->fd = open(fake->path, O_RDWR)) < 0 || fstat(fake->fd, &status) < 0)
        abort();
    fake->inode = status.st_ino;
    pthread_mutex_unlock(&lock);
    return fake;
}

/* libevdev takes part of an event for an error, as it would ENODEV. */
void fake_unplug(struct fake *fake)
{
    unlink(fake->path);
    if (write(fake->fd, "", 1) < 0) abort();
    pthread_mutex_lock(&lock);
    close(fake->fd);
    libevdev_free(fake->model);
    fake->model = NULL;
    pthread_mutex_unlock(&lock);
}

void fake_unplug_all(void)
{
    for (int i = 0; i < MOST_FAKES; i++)
        if (fakes[i].model) fake_unplug(&fakes[i]);
}

static void change_state(struct fake *fake, const struct input_event *events, size_t count)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        if (events[i].type == EV_KEY || events[i].type == EV_ABS)
            libevdev_set_event_value(fake->model, events[i].type, events[i].code, events[i].value);
    pthread_mutex_unlock(&lock);
}

void fake_send_events(struct fake *fake, const struct input_event *events, size_t count)
{
    change_state(fake, events, count);
    if (write(fake->fd, events, count * sizeof *events) < 0) abort();
}

void fake_send(struct fake *fake, const char *words)
{
    struct input_event events[MOST_EVENTS];
    const size_t count = model_report(words, events, MOST_EVENTS);
    const int64_t now = fbk_now();
    for (size_t i = 0; i < count; i++) {
        events[i].input_event_sec = (uint32_t)(now / 1000000000);
        events[i].input_event_usec = (int)(now % 1000000000 / 1000);
    }
    fake_send_events(fake, events, count);
}

void fake_drop(struct fake *fake, const char *words)
{
    struct input_event events[MOST_EVENTS];
    change_state(fake, events, model_report(words, events, MOST_EVENTS));
    fake_send(fake, "SYN_DROPPED=0");
}

static int answer_text(const char *text, char *answer, size_t size)
{
    errno = ENOENT;
    return text ? snprintf(answer, size, "%s", text) + 1 : -1;
}

static int answer_mask(const struct libevdev *model, unsigned question, uint8_t *mask, size_t size)
{
    const unsigned type = question - _IOC_NR(EVIOCGBIT(0, 0));
    memset(mask, 0, size);
    for (unsigned i = 0; i < size * 8; i++) {
        int bit = 0;
        if (question == _IOC_NR(EVIOCGPROP(0))) bit = libevdev_has_property(model, i);
        if (question == _IOC_NR(EVIOCGKEY(0))) bit = libevdev_get_event_value(model, EV_KEY, i);
        if (type < EV_CNT) bit = type ? libevdev_has_event_code(model, type, i) : libevdev_has_event_type(model, i);
        mask[i / 8] |= (uint8_t)(bit << i % 8);
    }
    return (int)size;
}

static int answer(struct fake *fake, unsigned long request, void *argument)
{
    const struct libevdev *model = fake->model;
    const unsigned question = _IOC_NR(request), axis = question - (unsigned)_IOC_NR(EVIOCGABS(0));
    const size_t size = _IOC_SIZE(request);
    if (question == _IOC_NR(EVIOCGNAME(0))) return answer_text(libevdev_get_name(model), argument, size);
    if (question == _IOC_NR(EVIOCGPHYS(0))) return answer_text(libevdev_get_phys(model), argument, size);
    if (question == _IOC_NR(EVIOCGUNIQ(0))) return answer_text(libevdev_get_uniq(model), argument, size);
    if (question == _IOC_NR(EVIOCGRAB)) {
        if (argument && fake->refusals && fake->refusals--) return -1;
        fake->grabbed = argument != NULL;
        fake->ungrabs += !argument;
    } else if (question == _IOC_NR(EVIOCSFF)) {
        struct ff_effect *effect = argument;
        effect->id = 0;
        fake->heavy_motor = effect->u.rumble.strong_magnitude;
        fake->rumble_milliseconds = effect->replay.length;
    } else if (question == _IOC_NR(EVIOCGID)) {
        *(struct input_id *)argument =
            (struct input_id){ (uint16_t)libevdev_get_id_bustype(model), (uint16_t)libevdev_get_id_vendor(model),
                               (uint16_t)libevdev_get_id_product(model), (uint16_t)libevdev_get_id_version(model) };
    } else if (question == _IOC_NR(EVIOCGMTSLOTS(0))) {
        int32_t *values = argument;
        for (size_t slot = 1; slot < size / sizeof *values; slot++)
            values[slot] = libevdev_get_slot_value(model, (unsigned)slot - 1, (unsigned)values[0]);
    } else if (axis < ABS_CNT) {
        *(struct input_absinfo *)argument = *libevdev_get_abs_info(model, axis);
    } else if (question != _IOC_NR(EVIOCSCLOCKID)) {
        return answer_mask(model, question, argument, size);
    }
    return 0;
}

int fake_ioctl(int fd, unsigned long request, void *argument)
{
    struct stat status;
    if (_IOC_TYPE(request) != 'E' || fstat(fd, &status) < 0) return (int)syscall(SYS_ioctl, fd, request, argument);
    if (--fake_calls_until_failure == 0) {
        errno = EIO;
        return -1;
    }
    int result = -1;
    pthread_mutex_lock(&lock);
    errno = ENODEV;
    for (int i = 0; i < MOST_FAKES; i++)
        if (fakes[i].model && fakes[i].inode == status.st_ino) result = answer(&fakes[i], request, argument);
    pthread_mutex_unlock(&lock);
    return result;
}
