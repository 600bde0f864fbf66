/* Opening and closing the kit, and the frame between. */
#include "core/clock.h"
#include "core/date.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "core/sized.h"
#include "core/watched.h"
#include "fb/display/display.h"
#include "kit/kiosk/crash.h"
#include "kit/open_kit.h"
#include "kit/parts.h"

#include <fbkit/surface.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

enum { DEFAULT_VOICES = 64, POLL_MILLISECONDS = 50 };

static struct fbk_open_kit *current;

static void show(struct fbk_console_listener *listener, bool shown)
{
    struct fbk_open_kit *open = (void *)((char *)listener - offsetof(struct fbk_open_kit, listener));
    fbk_kit_input_show(&open->kit, shown);
    fbk_kit_sound_show(&open->kit, shown);
    open->idle.was_away = true;
}

/* Most games ignore fbk_close's result, so a shot that cannot be written is refused now. */
static int read_shot_setting(struct fbk_open_kit *open)
{
    const char *path = fbk_setting("FBKIT_SHOT");
    if (!path) return 0;
    if (!CONFIG_PNG) return FBK_FAIL_DROPPED("FBKIT_SHOT", PNG);
    char *copy = fbk_format("%s", path), *folder = copy ? realpath(dirname(copy), NULL) : NULL;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (folder && *name && access(folder, W_OK) == 0)
        open->shot = fbk_format("%s/%s", folder, name); /* the game may change its folder */
    else
        fbk_set_error(*name ? errno : EISDIR, "FBKIT_SHOT is '%s', which cannot be written: %s", path,
                      strerror(*name ? errno : EISDIR));
    free(copy);
    free(folder);
    return open->shot ? 0 : fbk_failure();
}

static int read_config(struct fbk_open_kit *open, fbk_config *config)
{
    if (config->fps == 0) config->fps = FBK_DEFAULT_FPS;
    if (!config->voices) config->voices = DEFAULT_VOICES;
    open->pause_hidden = config->pause_hidden;
    open->frame_limit = INT64_MAX;
    const int overlay = fbk_setting_choice("FBKIT_OVERLAY", (const char *const[]){ "0", "1", NULL }, 0);
    if (overlay < 0 || fbk_setting_number("FBKIT_FRAMES", 1, INT64_MAX, &open->frame_limit) < 0 ||
        fbk_idle_read_settings(&open->idle, config) < 0 || fbk_staff_exit_read_setting(&open->staff) < 0 ||
        fbk_record_limit_read_setting(&open->record_limit) < 0)
        return fbk_failure();
    open->overlay.shown = overlay;
    open->locked = fbk_setting_locked() > 0;
    open->ending = open->locked && fbk_staff_have_left();
    open->overlay.watched = secure_getenv(FBK_WATCH_VARIABLE);
    if (fbk_clip_read_setting(&open->overlay.clip, open->locked) < 0) return fbk_failure();
    return read_shot_setting(open);
}

int fbk_kit_check_settings(void)
{
    struct fbk_open_kit *open = fbk_alloc(1, sizeof *open);
    struct fbk_screen *screen =
        open && read_config(open, &(fbk_config){ 0 }) == 0 ? fbk_memory_screen_open("memory") : NULL;
    fbk_display *display = screen ? fbk_display_prepare_on(&(fbk_display_options){ 0 }, screen) : NULL;
    const int result = display ? 0 : fbk_failure();
    fbk_display_close(display);
    if (open) free(open->shot);
    free(open);
    return result;
}

static int open_picture(struct fbk_open_kit *open, fbk_config *config)
{
    fbk_kit *kit = &open->kit;
    kit->display = fbk_display_prepare(&(fbk_display_options){ .width = config->width,
                                                               .height = config->height,
                                                               .device = config->display,
                                                               .pages = config->pages,
                                                               .rotate = config->rotate,
                                                               .scale = config->scale,
                                                               .fps = config->fps });
    if (!kit->display) return fbk_failure();
    kit->exact_fps = open->pacer.fps = config->fps; /* the display has checked it */
    kit->fps = (int)(config->fps + 0.5);
    fbk_clock_set_tick_rate(config->fps);
    const fbk_display_info display = fbk_display_query(kit->display);
    open->in_memory = display.kind == FBK_DISPLAY_MEMORY;
    if (display.kind == FBK_DISPLAY_WINDOW || open->overlay.watched) fbk_clip_start(&open->overlay.clip);
    config->width = display.width;
    config->height = display.height;
    kit->screen = fbk_surface_new(display.width, display.height);
    kit->palette = fbk_palette_new();
    fbk_surface_set_palette(kit->screen, kit->palette);
    kit->raster = fbk_raster_new(display.height);
    return kit->screen && kit->palette && kit->raster ? 0 : fbk_failure();
}

static void seed(struct fbk_open_kit *open, const fbk_config *config)
{
    open->random.state = config->seed ? config->seed : 1;
    /* Early in a boot there may be no entropy yet, and a game need not wait for it. */
    if (!config->seed && !open->in_memory && getrandom(&open->random.state, sizeof(uint64_t), GRND_NONBLOCK) < 0)
        open->random.state = (uint64_t)fbk_now();
    open->kit.random = &open->random;
}

static int open_parts(struct fbk_open_kit *open, fbk_config *config)
{
    fbk_kit *kit = &open->kit;
    if (read_config(open, config) < 0 || open_picture(open, config) < 0) return fbk_failure();
    seed(open, config);
    fbk_clock_set_virtual(open->in_memory);
    if (fbk_clock_read_setting() < 0 || fbk_game_latency_open(&open->latency) < 0) return fbk_failure();
    fbk_quit_watch_start(&open->quit);
    fbk_crash_log_start();
    if (fbk_kit_input_open(kit, config) < 0 || fbk_display_start(kit->display) < 0 ||
        fbk_kit_sound_open(kit, config) < 0)
        return fbk_failure();
    open->listener.show = show;
    if (!kit->display->has_console)
        show(&open->listener, true);
    else
        fbk_console_listen(&open->listener);
    fbk_service_open(&open->service);
    return 0;
}

/* Keeps the first failure, and its message. */
struct outcome {
    int code;
    char text[FBK_ERROR_SIZE];
};

static void add_outcome(struct outcome *outcome, int result)
{
    if (result >= 0 || outcome->code) return;
    outcome->code = -result;
    snprintf(outcome->text, sizeof outcome->text, "%s", fbk_error());
}

static int close_parts(struct fbk_open_kit *open, int result)
{
    fbk_kit *kit = &open->kit;
    struct outcome outcome = { 0 };
    add_outcome(&outcome, result);
    fbk_game_latency_stop(open->latency, kit);
    if (kit->display && kit->display->has_console) fbk_console_leave();
    if (CONFIG_PNG && open->shot && open->frames) add_outcome(&outcome, fbk_display_save(kit->display, open->shot));
    add_outcome(&outcome, fbk_kit_sound_close(kit));
    add_outcome(&outcome, fbk_kit_input_close(kit));
    fbk_backlight_close(&open->idle.backlight);
    fbk_service_close(&open->service);
    fbk_display_close(kit->display);
    fbk_clip_close(&open->overlay.clip);
    add_outcome(&outcome, fbk_game_latency_close(open->latency));
    fbk_crash_log_stop();
    fbk_quit_watch_stop(&open->quit);
    fbk_clock_set_virtual(false);
    fbk_clock_set_tick_rate(0);
    fbk_raster_free(kit->raster);
    fbk_palette_free(kit->palette);
    fbk_surface_free(kit->screen);
    fbk_overlay_release(&open->overlay);
    free(open->shot);
    free(open);
    current = NULL;
    return outcome.code ? FBK_FAIL(outcome.code, "%s", outcome.text) : 0;
}

fbk_kit *fbk_open_sized(const fbk_config *config, size_t size)
{
    if (current) return FBK_FAIL_NULL(EBUSY, "a kit is already open: call fbk_close first");
    fbk_config whole;
    if (fbk_take_sized(&whole, sizeof whole, config, size) < 0) return NULL;
    struct fbk_open_kit *open = current = fbk_alloc(1, sizeof *open);
    if (!open) return NULL;
    pthread_mutex_init(&open->sound.lock, NULL);
    open->process = getpid();
    open->thread = pthread_self();
    const int result = open_parts(open, &whole);
    if (result == 0) return &open->kit;
    close_parts(open, result);
    return NULL;
}

int fbk_close(fbk_kit *kit)
{
    /* In a forked child, the devices are still the parent's. */
    return current && kit == &current->kit && current->process == getpid() ? close_parts(current, 0) : 0;
}

/* So that a game which just returns from main still finishes its files. From another thread, the kit is in use. */
__attribute__((destructor(102))) static void close_at_exit(void)
{
    if (current && current->process == getpid() && pthread_equal(current->thread, pthread_self()))
        close_parts(current, 0);
}

static void await_tick(struct fbk_open_kit *open)
{
    fbk_kit *kit = &open->kit;
    if (open->in_memory) {
        if (open->frames) fbk_clock_advance(fbk_kit_tick_length(kit, FBK_SECOND));
        return;
    }
    if (fbk_resuming()) return;
    while (open->pause_hidden && fbk_console_away() && !fbk_quit_requested(&open->quit)) {
        fbk_sleep(POLL_MILLISECONDS);
        fbk_service_feed(&open->service);
    }
    while (fbk_display_timing(kit->display).exact && !fbk_quit_requested(&open->quit) &&
           !fbk_display_await_onset(kit->display, fbk_now() + POLL_MILLISECONDS * FBK_MILLISECOND))
        fbk_service_feed(&open->service);
    fbk_pacer_wait(&open->pacer, kit->display);
}

static bool run_frame(struct fbk_open_kit *open)
{
    fbk_kit *kit = &open->kit;
    const fbk_surface *screen = kit->screen;
    const fbk_pixels pixels = { screen->pixels, screen->width, screen->height, screen->pitch, FBK_PIXELS_INDEXED };
    if (!open->presented) fbk_overlay_present(&open->overlay, kit, pixels, 1);
    open->presented = false;
    fbk_game_latency_presented(open->latency, kit);
    fbk_service_feed(&open->service);
    if (open->frames) {
        fbk_palette_advance(kit->palette);
        fbk_kit_sound_tick(kit);
    }
    if (open->ending || open->frames == open->frame_limit || fbk_quit_requested(&open->quit)) return false;
    await_tick(open);
    kit->ticks = (uint64_t)open->frames++;
    if (!fbk_kit_input_take(kit) || (open->locked && fbk_staff_exit_watch(&open->staff, kit))) return false;
    fbk_game_latency_took_input(open->latency, kit);
    fbk_idle_tick(&open->idle, kit);
    open->ending |= fbk_record_limit_reached(&open->record_limit, kit);
    fbk_overlay_begin_frame(&open->overlay, kit, !open->locked && !fbk_replaying());
    return true;
}

/* After the first false nothing more is shown, so that loops within loops can unwind without changing the shot. */
bool fbk_frame(fbk_kit *kit)
{
    if (!kit) return false;
    struct fbk_open_kit *open = fbk_kit_inside(kit);
    open->ended = open->ended || !run_frame(open);
    return !open->ended;
}

void fbk_quit(fbk_kit *kit)
{
    if (kit) fbk_kit_inside(kit)->ending = true;
}
