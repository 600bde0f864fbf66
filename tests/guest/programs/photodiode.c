/*
 * Watches vkms's screen from outside a game, and presses a key now and then. It asks the kernel what is being scanned
 * out at each vertical blank, so it believes nothing that the game says.
 *
 * Usage: photodiode SECONDS PRESS_INTERVAL WATCH_TIME DELAY COMMAND...
 * The last three times are in milliseconds. It watches for WATCH_TIME after each press, or always if that is 0, and
 * reads the pixels DELAY after each blank. The seconds count from the first flip.
 *
 * It prints "press TIME" and "blank TIME FRAMEBUFFER LEFT RIGHT". The last two are the blue of two central pixels.
 * If LIGHT_SENSOR names a simulated GPIO line's pull, that follows the latency lab's patch.
 */
#include "core/clock.h"
#include "core/memory.h"
#include "tests/unit/input/model.h"

#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

enum { MAX_FRAMEBUFFERS = 256, CENTER_OFFSET = 16, LOG_BYTES = 1 << 22 };

static int card;
static uint32_t crtc;
static struct libevdev_uinput *keyboard;
static int64_t first_press, press_interval, end;

static void check(bool succeeded, const char *what)
{
    if (succeeded) return;
    perror(what);
    exit(125);
}

static int64_t milliseconds(const char *text)
{
    return (int64_t)(strtod(text, NULL) * FBK_MILLISECOND);
}

static void send_key(int value)
{
    libevdev_uinput_write_event(keyboard, EV_KEY, KEY_SPACE, value);
    libevdev_uinput_write_event(keyboard, EV_SYN, SYN_REPORT, 0);
}

static void *press_keys(void *unused)
{
    for (int64_t time = first_press; time < end - FBK_SECOND / 4; time += press_interval) {
        fbk_sleep_until(time);
        printf("press %lld\n", (long long)fbk_now());
        send_key(1);
        fbk_sleep(5);
        send_key(0);
    }
    return unused;
}

static uint32_t shown_framebuffer(void)
{
    struct drm_mode_crtc state = { .crtc_id = crtc };
    check(drmIoctl(card, DRM_IOCTL_MODE_GETCRTC, &state) == 0, "reading the CRTC");
    return state.fb_id;
}

static const volatile uint32_t *center_of(uint32_t id)
{
    static const uint32_t *centers[MAX_FRAMEBUFFERS];
    check(id && id < MAX_FRAMEBUFFERS, "the framebuffer's number");
    if (centers[id]) return centers[id];
    struct drm_mode_fb_cmd shown = { .fb_id = id };
    check(drmIoctl(card, DRM_IOCTL_MODE_GETFB, &shown) == 0, "reading the framebuffer");
    struct drm_mode_map_dumb map = { .handle = shown.handle };
    check(drmIoctl(card, DRM_IOCTL_MODE_MAP_DUMB, &map) == 0, "finding its memory");
    const uint32_t *pixels = mmap(NULL, shown.pitch * shown.height, PROT_READ, MAP_SHARED, card, (off_t)map.offset);
    check(pixels != MAP_FAILED, "mapping it");
    return centers[id] = pixels + shown.height / 2 * (shown.pitch / 4) + shown.width / 2;
}

static void sense_light(const volatile uint32_t *center)
{
    enum { PATCH = (80 - 240) * 640 + 600 - 320 }; /* from the center of 640×480 */
    static bool was_lit;
    const char *path = getenv("LIGHT_SENSOR");
    if (!path || ((center[PATCH] & 255) > 200) == was_lit) return;
    was_lit = !was_lit;
    FILE *pull = fopen(path, "w");
    check(pull && fputs(was_lit ? "pull-up" : "pull-down", pull) >= 0 && fclose(pull) == 0, path);
}

static void watch(int64_t watch_time, int64_t delay)
{
    for (int64_t press = first_press; fbk_now() < end;) {
        if (watch_time && fbk_now() > press + watch_time) press += press_interval;
        if (watch_time) fbk_sleep_until(FBK_MIN(press, end));
        drmVBlank blank = { .request = { .type = DRM_VBLANK_RELATIVE, .sequence = 1 } };
        if (drmWaitVBlank(card, &blank) < 0) continue; /* during a change of mode */
        const int64_t time = blank.reply.tval_sec * FBK_SECOND + blank.reply.tval_usec * 1000;
        if (delay) fbk_sleep_until(time + delay);
        const uint32_t id = shown_framebuffer();
        const volatile uint32_t *center = center_of(id);
        sense_light(center);
        printf("blank %lld %u %u %u\n", (long long)time, id, center[-CENTER_OFFSET] & 255, center[CENTER_OFFSET] & 255);
    }
}

int main(int argc, char **argv)
{
    static char log[LOG_BYTES];
    check(argc > 5, "arguments");
    setvbuf(stdout, log, _IOFBF, sizeof log);
    check(libevdev_uinput_create_from_device(model_new("keys", MODEL_KEYBOARD), LIBEVDEV_UINPUT_OPEN_MANAGED,
                                             &keyboard) == 0,
          "making a keyboard");
    card = open("/dev/dri/card0", O_RDWR | O_CLOEXEC);
    const drmModeRes *resources = drmModeGetResources(card);
    check(resources && drmDropMaster(card) == 0, "opening the card");
    crtc = resources->crtcs[0];
    const uint32_t console = shown_framebuffer();

    fbk_sleep(200); /* for the keyboard's node */
    const pid_t game = fork();
    if (game == 0) check(execvp(argv[5], argv + 5) == 0, argv[5]);
    const int64_t delay = milliseconds(argv[4]);
    while (!delay && shown_framebuffer() == console) {
        check(waitpid(game, NULL, WNOHANG) == 0, "the game ended");
        fbk_sleep(5);
    }

    end = fbk_now() + milliseconds(argv[1]) * 1000;
    first_press = fbk_now() + FBK_SECOND;
    press_interval = milliseconds(argv[2]);
    pthread_t presser = 0;
    check(sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 50 }) == 0, "real-time priority");
    if (press_interval) pthread_create(&presser, NULL, press_keys, NULL);
    watch(milliseconds(argv[3]), delay);
    if (press_interval) pthread_join(presser, NULL);

    int status;
    kill(game, SIGTERM);
    return waitpid(game, &status, 0) == game && status == 0 ? 0 : 1;
}
