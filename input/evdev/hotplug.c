/* Finding, opening and closing devices, away from the threads that cannot wait. */
#include "core/error.h"
#include "core/memory.h"
#include "core/thread.h"
#include "input/input.h"

#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct scan {
    fbk_input *input;
    bool is_first;
    int opened;
    bool is_fatal;                /* the game must not start */
    char refusal[FBK_ERROR_SIZE]; /* why: the first fatal error, or else the first error */
    int code;
    unsigned chosen; /* a bit for each of setup.devices that was found */
};

static bool is_known(const struct fbk_evdev *evdev, const struct stat *status)
{
    for (int id = 1; id < evdev->node_end; id++)
        if (evdev->nodes[id] && evdev->nodes[id]->inode == status->st_ino) return true;
    for (int i = 0; i < FBK_REJECTS; i++) {
        const struct fbk_reject *reject = &evdev->rejects[i];
        if (reject->inode == status->st_ino && reject->changed.tv_sec == status->st_ctim.tv_sec &&
            reject->changed.tv_nsec == status->st_ctim.tv_nsec)
            return true;
    }
    return false;
}

bool fbk_device_matches(const char *choice, const char *path, const char *name)
{
    struct stat chosen, node;
    if (*choice != '/' && *choice != '.')
        return strcmp(choice, strrchr(path, '/') + 1) == 0 || strcasestr(name, choice);
    return stat(choice, &chosen) == 0 && stat(path, &node) == 0 && chosen.st_ino == node.st_ino &&
           chosen.st_dev == node.st_dev;
}

/* Returns a bit for each of the setup's devices that this is. */
static unsigned choices_of(const struct fbk_input_setup *setup, const char *path, const char *name)
{
    unsigned bits = 0;
    for (int i = 0; setup->devices && setup->devices[i]; i++)
        bits |= (unsigned)fbk_device_matches(setup->devices[i], path, name) << i;
    return bits;
}

static bool takes_all(const struct fbk_input_setup *setup)
{
    return !setup->devices || setup->and_the_rest;
}

static void note_refusal(struct scan *scan, const char *path)
{
    const struct fbk_input_setup *setup = &scan->input->setup;
    const int code = -fbk_failure();
    char name[80];
    if (code == ENOENT || code == ENODEV || scan->is_fatal) return;
    fbk_probe_attribute(path, "name", name, sizeof name);
    const bool chosen = choices_of(setup, path, name);
    if (!chosen && !takes_all(setup)) return;
    scan->is_fatal = chosen || (setup->mode == FBK_INPUT_GRABBING && fbk_probe_is_keyboard(path));
    if (scan->code && !scan->is_fatal) return;
    scan->code = code;
    snprintf(scan->refusal, sizeof scan->refusal, "%s", fbk_error());
}

void fbk_hotplug_close_node(struct fbk_evdev_node *node)
{
    fbk_probe_close(node->device);
    free(node);
}

/* A game does not start with a bad setting. An unattended kiosk does, and so do the tools that repair it. */
static void note_setting(struct scan *scan, int result)
{
    fbk_input *input = scan->input;
    if (result >= 0) return;
    if (scan->is_first && !scan->is_fatal && !input->setup.tap && !input->setup.locked) {
        scan->is_fatal = true;
        scan->code = -result;
        snprintf(scan->refusal, sizeof scan->refusal, "%s", fbk_error());
    }
    fbk_input_lock(input);
    if (!*input->evdev.bad_setting) snprintf(input->evdev.bad_setting, FBK_ERROR_SIZE, "%s", fbk_error());
    fbk_input_unlock(input);
}

/* After a fault, the device still works, by a guess. */
static void prepare(struct scan *scan, struct fbk_evdev_node *node, unsigned roles, const char *name)
{
    struct fbk_mapping mapping = { 0 };
    if (roles & FBK_ROLE_PAD) note_setting(scan, fbk_mapping_choose(node->device, &mapping));
    fbk_event_decoder_init(&node->decoder, node->device, roles, &mapping);
    if (roles & (FBK_ROLE_TOUCHSCREEN | FBK_ROLE_TABLET))
        note_setting(scan, fbk_calibration_load(name, &node->decoder.calibration));
}

static void adopt(struct scan *scan, struct libevdev *device, unsigned roles, const char *path, ino_t inode)
{
    fbk_input *input = scan->input;
    struct fbk_evdev_node *node = fbk_alloc(1, sizeof *node);
    if (!node) {
        note_refusal(scan, path);
        fbk_probe_close(device);
        return;
    }
    *node = (struct fbk_evdev_node){ .device = device, .fd = libevdev_get_fd(device), .inode = inode, .effect = -1 };
    struct fbk_device_label label = { 0 };
    snprintf(label.name, sizeof label.name, "%s", libevdev_get_name(device));
    snprintf(label.path, sizeof label.path, "%.47s", path);
    fbk_make_printable(label.name);
    prepare(scan, node, roles, label.name);
    /* Only keys reach the console. */
    node->wants_grab = input->setup.mode == FBK_INPUT_GRABBING && roles & FBK_ROLES_TYPING;
    const struct fbk_keyboard_lock *lock = input->setup.keyboard_lock;
    node->is_borrowed =
        node->wants_grab && (lock ? fbk_keyboard_lock_borrow(lock, node->fd) : fbk_console_borrow_keyboard(node->fd));

    fbk_input_lock(input);
    const bool added = fbk_evdev_node_add(input, node, &label);
    fbk_evdev_settle(input);
    fbk_input_unlock(input);
    scan->opened += added;
    if (!added) fbk_hotplug_close_node(node);
}

static void consider(const char *path, void *context)
{
    struct scan *scan = context;
    const struct fbk_input_setup *setup = &scan->input->setup;
    struct fbk_evdev *evdev = &scan->input->evdev;
    struct stat status;
    if (stat(path, &status) < 0 || is_known(evdev, &status)) return;
    if (setup->mode != FBK_INPUT_PADS || fbk_probe_may_be_pad(path)) {
        struct libevdev *device = fbk_probe_open(path);
        if (!device) {
            note_refusal(scan, path); /* udev may yet give it to our group */
            return;
        }
        const unsigned roles = fbk_classify(device) & (setup->mode == FBK_INPUT_PADS ? FBK_ROLES_PLAYING : UINT_MAX);
        const unsigned chosen = choices_of(setup, path, libevdev_get_name(device));
        scan->chosen |= chosen;
        if (chosen || (roles && takes_all(setup)) ||
            (setup->with_sensors && libevdev_has_property(device, INPUT_PROP_ACCELEROMETER))) {
            adopt(scan, device, roles, path, status.st_ino);
            return;
        }
        fbk_probe_close(device);
    }
    evdev->rejects[evdev->reject_count++ % FBK_REJECTS] = (struct fbk_reject){ status.st_ino, status.st_ctim };
}

/* The folder exists only while it has a device in it. */
static void watch_and_scan(struct scan *scan)
{
    const char *folder = scan->input->setup.folder;
    const int fd = scan->input->evdev.notify_fd;
    const uint32_t changes = IN_CREATE | IN_ATTRIB | IN_MOVED_TO | IN_DELETE_SELF;
    if (inotify_add_watch(fd, folder, changes) < 0) {
        char parent[PATH_MAX];
        snprintf(parent, sizeof parent, "%s", folder);
        inotify_add_watch(fd, dirname(parent), IN_CREATE | IN_ONESHOT);
        inotify_add_watch(fd, folder, changes);
    }
    fbk_probe_each(folder, consider, scan);
}

static void rumble(struct fbk_evdev_node *node, struct ff_effect effect)
{
    effect.id = node->effect;
    const bool runs = effect.replay.length && (effect.u.rumble.strong_magnitude || effect.u.rumble.weak_magnitude);
    if (runs && ioctl(node->fd, EVIOCSFF, &effect) == 0) node->effect = effect.id;
    const struct input_event play = { .type = EV_FF, .code = (uint16_t)node->effect, .value = runs };
    if (node->effect >= 0) (void)!write(node->fd, &play, sizeof play);
}

/* False when it is time to end. */
static bool do_tasks(fbk_input *input)
{
    struct fbk_evdev *evdev = &input->evdev;
    for (int id = 1; id < evdev->node_end; id++) {
        struct fbk_evdev_node *node = evdev->nodes[id];
        if (!node) continue;
        fbk_input_lock(input);
        const bool gone = node->gone, wanted = node->rumble_wanted;
        const struct ff_effect effect = node->rumble;
        node->rumble_wanted = false;
        if (gone) evdev->nodes[id] = NULL;
        fbk_input_unlock(input);
        if (gone)
            fbk_hotplug_close_node(node);
        else if (wanted)
            rumble(node, effect);
    }
    fbk_input_lock(input);
    const bool goes_on = !evdev->ending;
    fbk_input_unlock(input);
    return goes_on;
}

static void *serve_hotplug(void *argument)
{
    fbk_input *input = argument;
    for (;;) {
        struct pollfd sources[] = { { input->evdev.tasks_fd, POLLIN, 0 }, { input->evdev.notify_fd, POLLIN, 0 } };
        char unused[4096];
        poll(sources, (nfds_t)FBK_COUNT(sources), -1);
        for (int i = 0; i < FBK_COUNT(sources); i++)
            if (sources[i].revents) (void)!read(sources[i].fd, unused, sizeof unused);
        /* A pad that has gone must leave its slot before it comes back. */
        if (sources[1].revents) {
            fbk_input_lock(input);
            fbk_evdev_drain(input);
            fbk_input_unlock(input);
        }
        if (!do_tasks(input)) return NULL;
        if (sources[1].revents) watch_and_scan(&(struct scan){ .input = input });
    }
}

int fbk_hotplug_start(fbk_input *input)
{
    const struct fbk_input_setup *setup = &input->setup;
    struct scan scan = { .input = input, .is_first = true };
    note_setting(&scan, fbk_input_check_settings());
    watch_and_scan(&scan);
    if (scan.is_fatal || (scan.code && !scan.opened && setup->mode != FBK_INPUT_PADS))
        return FBK_FAIL(scan.code, "%s", scan.refusal);
    for (int i = 0; setup->devices && setup->devices[i]; i++)
        if (!(scan.chosen >> i & 1))
            return FBK_FAIL(ENODEV, "no input device is '%s': `fbkit keys --list` shows them", setup->devices[i]);
    const int result = fbk_thread_start(&input->evdev.hotplug, "fbkit-hotplug", serve_hotplug, input);
    input->evdev.has_hotplug = result == 0;
    return result;
}
