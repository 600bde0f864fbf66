#include "tools/run/bridge/bridge.h"

#include "core/clock.h"
#include "core/memory.h"
#include "tools/run/run.h"

#include <fbkit.h>
#include <fcntl.h>
#include <linux/input.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PIXEL_BYTES = 4, CURSOR_SIZE = 12, STEADY_FRAMES = 20, MISSES_ALLOWED = 12, GRACE_MS = 5000 };
#define TICK (FBK_SECOND / 60)

/*
 * A program that makes 60 frames a second by its own timer is out of step with the screen, which costs a frame or two
 * of lag. So it is held until each tick. If it then misses ticks, its delays were fixed ones, and it is let go.
 */
struct pace {
    int64_t last_frame, retry_time, retry_delay;
    int steady, misses;
    bool held;
};

static struct {
    pthread_mutex_t lock, sound_lock;
    pthread_cond_t changed;
    pthread_t thread;
    pid_t process;
    struct bridge_hooks hooks;
    fbk_kit *kit; /* it changes under both locks */
    bool opened, stopping;
    fbk_point screen_size;

    uint8_t *buffer;
    fbk_pixels picture;
    bool cursor, has_touch;
    struct bridge_pad pads[BRIDGE_PADS];

    uint64_t ticks, frames;
    bool program_waits;
    struct pace pace;
} bridge = { .lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
             .sound_lock = PTHREAD_MUTEX_INITIALIZER,
             .changed = PTHREAD_COND_INITIALIZER };

void bridge_lock(void)
{
    pthread_mutex_lock(&bridge.lock);
}

void bridge_unlock(void)
{
    pthread_mutex_unlock(&bridge.lock);
}

void bridge_report_in(void)
{
    const char *number = getenv(RUN_REPORT_VARIABLE);
    const int fd = number ? (int)strtol(number, NULL, 10) : -1;
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode)) send(fd, "!", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

/* Swaps an arrow with what is under it, so a second call takes it away again. */
static void swap_cursor(fbk_point at, uint32_t arrow[CURSOR_SIZE][CURSOR_SIZE])
{
    for (int y = 0; y < CURSOR_SIZE && at.y + y < bridge.picture.height; y++) {
        uint32_t *row = (uint32_t *)bridge.buffer + (size_t)(at.y + y) * (size_t)bridge.picture.width + at.x;
        for (int x = 0; x <= y && x + y / 2 < CURSOR_SIZE + 1 && at.x + x < bridge.picture.width; x++) {
            const uint32_t under = row[x];
            row[x] = arrow[y][x];
            arrow[y][x] = under;
        }
    }
}

static void present(fbk_kit *kit)
{
    if (bridge.hooks.capture) bridge.hooks.capture();
    if (!bridge.buffer) return;
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    const bool cursor = bridge.cursor && pointer->visible && bridge.picture.type == FBK_PIXELS_XRGB8888;
    uint32_t arrow[CURSOR_SIZE][CURSOR_SIZE];
    for (int y = 0; cursor && y < CURSOR_SIZE; y++)
        for (int x = 0; x < CURSOR_SIZE; x++)
            arrow[y][x] = x == 0 || x == y || x + y / 2 == CURSOR_SIZE || y == CURSOR_SIZE - 1 ? 0 : 0xffffff;
    const fbk_point at = { pointer->x, pointer->y };
    if (cursor) swap_cursor(at, arrow);
    fbk_present_pixels(kit, &bridge.picture);
    if (cursor) swap_cursor(at, arrow);
}

static bool has_axes(const fbk_device *device)
{
    uint8_t axes = 0;
    const int fd = open(device->path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) ioctl(fd, EVIOCGBIT(EV_ABS, sizeof axes), &axes), close(fd);
    return axes & 1 << ABS_X && axes & 1 << ABS_Y;
}

static void take_devices(const fbk_input *input)
{
    bridge.has_touch = false;
    for (int id = 1; id < FBK_DEVICES; id++)
        bridge.has_touch |= fbk_device_get(input, id) && fbk_device_get(input, id)->roles & FBK_ROLE_TOUCHSCREEN;
    for (int player = 0; player < BRIDGE_PADS; player++) {
        const fbk_pad *pad = fbk_pad_get(input, player);
        const fbk_device *device = fbk_device_get(input, pad->device);
        struct bridge_pad *known = &bridge.pads[player];
        if (device && (!known->state.connected || known->state.device != pad->device))
            known->has_axes = has_axes(device);
        known->state = *pad;
    }
}

/* Lets a program that waits for the tick go, and gives it most of the tick to make its frame. */
static void await_frame(void)
{
    const uint64_t before = bridge.frames;
    const struct timespec deadline = fbk_timespec(fbk_now() + TICK * 7 / 8);
    const bool expected = bridge.program_waits;
    bridge.program_waits = false;
    bridge.ticks++;
    pthread_cond_broadcast(&bridge.changed);
    while (expected && bridge.frames == before && !bridge.stopping)
        if (pthread_cond_clockwait(&bridge.changed, &bridge.lock, CLOCK_MONOTONIC, &deadline)) break;

    struct pace *pace = &bridge.pace;
    pace->misses = FBK_MAX(pace->misses + (bridge.frames == before ? 2 : -1), 0);
    if (!pace->held || pace->misses <= 2 * MISSES_ALLOWED) return;
    const int64_t delay = FBK_MAX(2 * pace->retry_delay, 5 * FBK_SECOND);
    *pace = (struct pace){ .retry_time = fbk_now() + delay, .retry_delay = FBK_MIN(delay, 3600 * FBK_SECOND) };
}

static void set_kit(fbk_kit *kit)
{
    bridge_lock();
    pthread_mutex_lock(&bridge.sound_lock);
    bridge.kit = kit;
    bridge.opened = true;
    pthread_mutex_unlock(&bridge.sound_lock);
    pthread_cond_broadcast(&bridge.changed);
    bridge_unlock();
}

/* Returns whether the program is ending by itself. */
static bool run_frames(fbk_kit *kit)
{
    bool stopping = false;
    const bool unpaced = fbk_display_query(kit->display).kind == FBK_DISPLAY_MEMORY;
    for (int64_t due = fbk_now(); !stopping && fbk_frame(kit);) {
        /* The program keeps real time, which the memory display does not. */
        const int64_t now = fbk_now();
        due = FBK_MAX(due + TICK, now);
        const struct timespec until = fbk_timespec(due);
        if (unpaced) clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
        const fbk_event *event;
        for (int i = 0; (event = fbk_event_get(kit->input, i)); i++)
            bridge.hooks.event(event, fbk_event_get(kit->input, i + 1));
        bridge_lock();
        take_devices(kit->input);
        await_frame();
        present(kit);
        stopping = bridge.stopping;
        bridge_unlock();
    }
    return stopping;
}

static void *run_kit(void *unused)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .keep_escape = true, .scale = FBK_SCALE_FIT });
    if (!kit) _exit(fbk_perror("fbkit run"));
    fbk_input_keep(kit->input, FBK_SHORTCUT_PANEL_KEYS | FBK_SHORTCUT_SUSPEND | FBK_SHORTCUT_FIRST_QUIT, true);
    const fbk_display_info display = fbk_display_query(kit->display);
    const bool sideways = display.rotate % 180;
    bridge.screen_size = (fbk_point){ sideways ? display.screen_height : display.screen_width,
                                      sideways ? display.screen_width : display.screen_height };
    fbk_frame(kit); /* so that the devices are known when the program first asks */
    take_devices(kit->input);
    set_kit(kit);
    const bool stopping = run_frames(kit);
    set_kit(NULL);
    if (fbk_close(kit) < 0) fbk_perror("fbkit run");
    if (stopping) return unused;

    bridge.hooks.event(&(fbk_event){ .type = FBK_EVENT_QUIT }, NULL);
    const struct timespec deadline = fbk_timespec(fbk_now() + GRACE_MS * FBK_MILLISECOND);
    bridge_lock();
    while (!bridge.stopping)
        if (pthread_cond_clockwait(&bridge.changed, &bridge.lock, CLOCK_MONOTONIC, &deadline)) {
            fputs("fbkit run: the program did not close when it was asked to, so it was ended\n", stderr);
            _exit(1);
        }
    bridge_unlock();
    return unused;
}

static void stop(void)
{
    if (getpid() != bridge.process || pthread_equal(pthread_self(), bridge.thread)) return;
    bridge_lock();
    bridge.stopping = true;
    pthread_cond_broadcast(&bridge.changed);
    bridge_unlock();
    pthread_join(bridge.thread, NULL);
}

void bridge_start(const struct bridge_hooks *hooks)
{
    bridge_lock();
    if (!bridge.process) {
        bridge.process = getpid();
        bridge.hooks = *hooks;
        if (pthread_create(&bridge.thread, NULL, run_kit, NULL) != 0 || atexit(stop) != 0) {
            fputs("fbkit run: cannot start a thread\n", stderr);
            _exit(1);
        }
    }
    while (!bridge.opened) pthread_cond_wait(&bridge.changed, &bridge.lock);
    bridge_unlock();
}

fbk_point bridge_screen_size(void)
{
    return bridge.screen_size;
}

uint8_t *bridge_picture(int width, int height, fbk_pixel_type type)
{
    const fbk_pixels old = bridge.picture;
    if (bridge.buffer && old.width == width && old.height == height && old.type == type) return bridge.buffer;
    free(bridge.buffer);
    bridge.buffer = calloc((size_t)width * (size_t)height, MOST_PIXEL_BYTES);
    bridge.picture = (fbk_pixels){ bridge.buffer, width, height, 0, type };
    return bridge.buffer;
}

void bridge_set_color(int index, uint32_t rgb)
{
    if (bridge.kit) fbk_palette_set(bridge.kit->palette, index, rgb);
}

void bridge_show_cursor(bool shown)
{
    bridge.cursor = shown;
}

void bridge_wait_for_tick(void)
{
    bridge_lock();
    const uint64_t before = bridge.ticks;
    while (bridge.kit && bridge.ticks == before && !pthread_equal(pthread_self(), bridge.thread))
        pthread_cond_wait(&bridge.changed, &bridge.lock);
    bridge_unlock();
}

void bridge_end_frame(bool vsync)
{
    bridge_lock();
    struct pace *pace = &bridge.pace;
    const int64_t now = fbk_now();
    pace->steady = llabs(now - pace->last_frame - TICK) < TICK / 10 ? pace->steady + 1 : pace->steady / 2;
    pace->last_frame = now;
    if (!pace->held && pace->steady >= STEADY_FRAMES && now >= pace->retry_time) pace->held = true, pace->misses = 0;
    const bool waits = bridge.program_waits = vsync || pace->held;
    const uint64_t before = bridge.ticks;
    bridge.frames++;
    pthread_cond_broadcast(&bridge.changed);
    while (waits && bridge.kit && bridge.ticks == before) pthread_cond_wait(&bridge.changed, &bridge.lock);
    bridge_unlock();
}

void bridge_quit(void)
{
    fbk_quit(bridge.kit);
}

void bridge_move_pointer(int x, int y)
{
    bridge_lock();
    if (bridge.kit) fbk_inject_pointer(bridge.kit->input, x, y);
    bridge_unlock();
}

bool bridge_has_touch(void)
{
    bridge_lock();
    const bool has_touch = bridge.has_touch;
    bridge_unlock();
    return has_touch;
}

struct bridge_pad bridge_pad(int player)
{
    bridge_lock();
    const struct bridge_pad pad = bridge.pads[player];
    bridge_unlock();
    return pad;
}

fbk_stream *bridge_stream_new(int rate)
{
    pthread_mutex_lock(&bridge.sound_lock);
    fbk_stream *stream = bridge.kit ? fbk_stream_new(bridge.kit->mixer, rate, 2) : NULL;
    pthread_mutex_unlock(&bridge.sound_lock);
    return stream;
}

int bridge_stream_wanted(const fbk_stream *stream)
{
    pthread_mutex_lock(&bridge.sound_lock);
    const int wanted = bridge.kit ? fbk_stream_wanted(stream) : 0;
    pthread_mutex_unlock(&bridge.sound_lock);
    return wanted;
}

void bridge_stream_push(fbk_stream *stream, const int16_t *samples, int frames)
{
    pthread_mutex_lock(&bridge.sound_lock);
    if (bridge.kit) fbk_stream_push(stream, samples, frames);
    pthread_mutex_unlock(&bridge.sound_lock);
}
