/*
 * A device made through uinput. Usage: gadget NAME WORDS [COMMAND]... (tests/unit/input/model.h has the words)
 * It obeys its arguments, then the lines that are written to /run/NAME, and prints its lights and rumbles.
 *
 *     KEY_A=1 REL_X=2, KEY_A=0    reports
 *     stream HZ COUNT             mouse motion at that rate
 *     sparse HZ COUNT             presses and releases at random times, as a keyboard polled at that rate gives them
 *     copies COUNT                plugs in that many more of its kind, which stay silent
 *     cycle COUNT                 presses A, unplugs and plugs in again
 */
#include "core/clock.h"
#include "tests/unit/input/model.h"

#include <fbkit/random.h>
#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <linux/uinput.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct libevdev *model;
static struct libevdev_uinput *device;

static void plug(void)
{
    static int fd = -1;
    if (fd >= 0) close(fd);
    fd = open("/dev/uinput", O_RDWR);
    if (libevdev_get_phys(model)) ioctl(fd, UI_SET_PHYS, libevdev_get_phys(model));
    if (libevdev_uinput_create_from_device(model, fd, &device) < 0) exit(1);
}

static void send_report(const char *words)
{
    struct input_event events[64] = { 0 };
    const size_t count = model_report(words, events, 64);
    if (write(libevdev_uinput_get_fd(device), events, count * sizeof *events) < 0) exit(1);
}

/* Emulated timers are late by more than a millisecond, so the last of the wait is spun, ahead of everything else. */
static void send_on_polls(long hz, long count, bool is_sparse)
{
    const int64_t period = FBK_SECOND / hz, lead = 2 * FBK_MILLISECOND, too_late = FBK_MILLISECOND / 8;
    fbk_random random = { 1 };
    sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 });
    for (int64_t i = 0, time = fbk_now(); i < count;) {
        time = is_sparse ? (fbk_now() + fbk_random_int(&random, 5, 45) * FBK_MILLISECOND) / period * period + period
                         : time + period;
        fbk_sleep_until(time - lead);
        while (fbk_now() < time) continue;
        if (is_sparse && fbk_now() > time + too_late) continue; /* the host ran something else */
        send_report(!is_sparse ? "REL_X=1" : i % 2 ? "KEY_A=0" : "KEY_A=1");
        i++;
    }
    sched_setscheduler(0, SCHED_OTHER, &(struct sched_param){ 0 });
}

/* A game that grabs a keyboard sets its lights, so the first of them says that it is listening. */
static void cycle(long count)
{
    for (long i = 0; i < count; i++) {
        libevdev_uinput_destroy(device);
        plug();
        struct pollfd lights = { libevdev_uinput_get_fd(device), POLLIN, 0 };
        for (struct input_event event = { 0 }; event.type != EV_LED || !event.value;)
            if (poll(&lights, 1, 20000) != 1 || read(lights.fd, &event, sizeof event) < 0) exit(1);
        send_report("KEY_A=1");
        fbk_sleep(2);
    }
    libevdev_uinput_destroy(device);
    exit(0);
}

static void plug_copies(long count)
{
    struct libevdev_uinput *copy;
    for (long i = 0; i < count; i++)
        if (libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &copy) < 0) exit(1);
}

static void obey(const char *command)
{
    char *rest;
    const long number = strtol(command + strcspn(command, " "), &rest, 10);
    if (*command == 's')
        send_on_polls(number, strtol(rest, NULL, 10), command[1] == 'p');
    else if (strncmp(command, "copies", strlen("copies")) == 0)
        plug_copies(number);
    else if (*command == 'c')
        cycle(number);
    else
        send_report(command);
    puts("done");
}

static void serve_kernel(int fd)
{
    struct input_event event;
    if (read(fd, &event, sizeof event) < 0) exit(1);
    if (event.type == EV_LED) printf("%s=%d\n", libevdev_event_code_get_name(EV_LED, event.code), event.value);
    if (event.type == EV_FF) printf("play %d\n", event.value);
    if (event.type != EV_UINPUT) return;
    struct uinput_ff_upload upload = { .request_id = (uint32_t)event.value };
    struct uinput_ff_erase erase = { .request_id = (uint32_t)event.value };
    if (event.code == UI_FF_ERASE && ioctl(fd, UI_BEGIN_FF_ERASE, &erase) == 0) ioctl(fd, UI_END_FF_ERASE, &erase);
    if (event.code != UI_FF_UPLOAD || ioctl(fd, UI_BEGIN_FF_UPLOAD, &upload) < 0) return;
    printf("rumble %d %d\n", upload.effect.u.rumble.strong_magnitude, upload.effect.replay.length);
    ioctl(fd, UI_END_FF_UPLOAD, &upload);
}

int main(int argc, char **argv)
{
    char path[128], line[512];
    if (argc < 3) return 2;
    setlinebuf(stdout);
    snprintf(path, sizeof path, "/run/%s", argv[1]);
    mkfifo(path, 0600);
    FILE *commands = fopen(path, "r+");
    if (!commands) return 1;
    setvbuf(commands, NULL, _IONBF, 0);
    model = model_new(argv[1], argv[2]);
    plug();
    for (int i = 3; i < argc; i++) obey(argv[i]);
    printf("ready %s\n", libevdev_uinput_get_devnode(device));
    for (;;) {
        struct pollfd sources[] = { { fileno(commands), POLLIN, 0 }, { libevdev_uinput_get_fd(device), POLLIN, 0 } };
        poll(sources, 2, -1);
        if (sources[1].revents) serve_kernel(sources[1].fd);
        if (sources[0].revents && fgets(line, sizeof line, commands)) obey(strtok(line, "\n"));
    }
}
