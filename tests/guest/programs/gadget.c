/*
 * A device made through uinput. Usage: gadget NAME WORDS [COMMAND]... (tests/unit/input/model.h has the words)
 * It obeys its arguments, then the lines that are written to /run/NAME, and prints its lights and rumbles.
 *
 *     KEY_A=1 REL_X=2, KEY_A=0    reports
 *     play FILE                   sends each line's report at its time: microseconds from the start, a space, and the
 * report copies COUNT                plugs in that many more of its kind, which stay silent cycle COUNT presses A,
 * unplugs and plugs in again
 */
#include "core/clock.h"
#include "tests/unit/input/model.h"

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

static void play(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "r");
    if (!file || !fread(text, 1, sizeof text - 1, file) || fclose(file) != 0) exit(1);
    const char *uptime = getenv("PLAY_FROM"); /* in seconds: the same for all that must keep in step */
    const int64_t start = uptime ? (int64_t)(strtod(uptime, NULL) * 1e9) : fbk_now();
    sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 });
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        fbk_sleep_until(start + strtoll(line, &line, 10) * 1000);
        send_report(line + 1);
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
    const char *argument = command + strcspn(command, " ");
    const long number = strtol(argument, NULL, 10);
    if (*command == 'p')
        play(argument + 1);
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
