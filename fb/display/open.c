/* Opening, querying and closing a display. */
#include "core/clock.h"
#include "core/settings.h"
#include "core/simd/cpu.h"
#include "core/sized.h"
#include "core/text/number.h"
#include "fb/display/display.h"
#include "fb/display/layout.h"
#include "fb/display/screens/find.h"
#include "fb/image/png.h"

#include <fbkit/surface.h>
#include <unistd.h>

static int check_options(const fbk_display_options *options)
{
    if (options->width < 0 || options->height < 0 || options->width > FBK_MAX_SIZE || options->height > FBK_MAX_SIZE)
        return FBK_FAIL(EINVAL, "cannot show a picture of %d×%d: each side must be from 1 to %d, or 0 for the default",
                        options->width, options->height, FBK_MAX_SIZE);
    if (options->pages != 0 && options->pages != 2 && options->pages != 3)
        return FBK_FAIL(EINVAL, "pages is %d: use 2 or 3", options->pages);
    if (!(options->fps == 0 || (options->fps >= 1 && options->fps <= FBK_MAX_FPS)))
        return FBK_FAIL(EINVAL, "fps is %g: use 1 to %d, or 0 for %d", options->fps, FBK_MAX_FPS, FBK_DEFAULT_FPS);
    if (options->rotate < 0 || options->rotate > 270 || options->rotate % 90)
        return FBK_FAIL(EINVAL, "rotate is %d: use 0, 90, 180 or 270", options->rotate);
    if ((unsigned)options->scale > FBK_SCALE_4_3)
        return FBK_FAIL(EINVAL, "scale is %d: use FBK_SCALE_WHOLE, FBK_SCALE_FIT or FBK_SCALE_4_3", options->scale);
    return fbk_settings_check() < 0 || fbk_cpu_check_setting() < 0 || fbk_setting_locked() < 0 ? fbk_failure() : 0;
}

static int read_mode_setting(struct fbk_mode_request *mode)
{
    const char *text = fbk_setting("FBKIT_MODE");
    mode->keep = text && strcasecmp(text, "keep") == 0;
    if (!text || mode->keep || fbk_names_auto(text)) return 0;
    char *end;
    const long width = strtol(text, &end, 10), height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    const bool has_rate = *end == '@';
    const char *rest = end + has_rate;
    if (has_rate) mode->hz = fbk_read_number(&rest);
    if (width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE || *rest ||
        (has_rate && !(mode->hz > 0)))
        return FBK_FAIL(EINVAL, "FBKIT_MODE is '%s': use auto, keep, or a mode such as 1280x720 or 1280x720@60", text);
    mode->width = (int)width;
    mode->height = (int)height;
    return 0;
}

static void show(struct fbk_console_listener *listener, bool shown)
{
    fbk_display_set_shown((fbk_display *)listener, shown);
}

fbk_display *fbk_display_new(const fbk_display_options *options, const char *name, const char *rotate_setting,
                             const char *scale_setting)
{
    static const char *const rotations[] = { "0", "90", "180", "270", NULL };
    static const char *const scales[] = { "whole", "fit", "4:3", NULL };
    static const char *const schedules[] = { "late", "early", NULL };
    enum { UNASKED = 4 };
    struct fbk_mode_request mode = { .fps = options->fps > 0 ? options->fps : FBK_DEFAULT_FPS };
    if (check_options(options) < 0 || read_mode_setting(&mode) < 0 || fbk_screen_plane_setting() < 0) return NULL;
    const int turns = fbk_setting_choice(rotate_setting, rotations, options->rotate ? options->rotate / 90 : UNASKED);
    const int scale = turns < 0 ? turns : fbk_setting_choice(scale_setting, scales, (int)options->scale);
    const int early = scale < 0 ? scale : fbk_setting_choice("FBKIT_SCHEDULE", schedules, 0);
    fbk_display *display = early < 0 ? NULL : fbk_alloc(1, sizeof *display);
    if (!display) return NULL;

    *display = (fbk_display){
        .listener.show = show,
        .name = fbk_format("%s", name),
        .pages_asked = options->pages ? options->pages : FBK_MAX_PAGES,
        .rotate_asked = turns == UNASKED ? FBK_NO_ROTATION_ASKED : turns * 90,
        .scale = (fbk_scale)scale,
        .mode = mode,
        .process = getpid(),
        .screen_lock = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .schedule.early = early,
    };
    fbk_schedule_start(&display->schedule, 0, false);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&display->wake, &monotonic);
    pthread_cond_init(&display->progress, &monotonic);
    pthread_condattr_destroy(&monotonic);
    if (display->name) return display;
    fbk_display_close(display);
    return NULL;
}

static fbk_display *new_display(const fbk_display_options *options)
{
    const char *name = fbk_setting("FBKIT_DISPLAY");
    if (!name) name = options->device && *options->device ? options->device : "auto";
    return fbk_display_new(options, name, "FBKIT_ROTATE", "FBKIT_SCALE");
}

/* Closes the display if there is no screen, or no memory. */
static fbk_display *adopt_screen(fbk_display *display, const fbk_display_options *options, struct fbk_screen *screen)
{
    if (fbk_display_adopt(display, screen, false) == 0) {
        const struct fbk_size shape =
            fbk_layout_shape((struct fbk_size){ screen->width, screen->height }, screen->pixel_aspect);
        const struct fbk_size size = fbk_layout_picture((struct fbk_size){ options->width, options->height },
                                                        fbk_size_rotated(shape, fbk_display_rotation(display)));
        if (fbk_kept_frame_init(&display->frame, size.width, size.height, 1) == 0) {
            fbk_display_describe(display);
            if (fbk_mirror_prepare(display) == 0) return display;
        }
    }
    fbk_display_close(display);
    return NULL;
}

/* At boot a kiosk's driver may not have loaded yet, or the screen may be off. */
static struct fbk_screen *choose_screen(fbk_display *display)
{
    const bool locked = fbk_setting_locked() > 0;
    struct fbk_screen *screen;
    if (fbk_screen_choose_without_console(display->name, locked, &screen)) return screen;
    if (fbk_console_open() < 0) return NULL;
    display->has_console = true;
    if (locked && strcasecmp(display->name, "terminal") != 0 && fbk_console_lock_keyboards() < 0) return NULL;
    for (;; fbk_sleep_until(fbk_now() + FBK_SECOND / 2)) {
        screen = fbk_screen_choose(display->name, locked);
        const int code = -fbk_last_code();
        if (screen || !locked || (code != ENXIO && code != ENODEV)) return screen;
    }
}

fbk_display *fbk_display_prepare(const fbk_display_options *options)
{
    fbk_display *display = new_display(options);
    if (display) display = adopt_screen(display, options, choose_screen(display));
    if (display && display->has_console) fbk_console_listen(&display->listener);
    return display;
}

fbk_display *fbk_display_prepare_on(const fbk_display_options *options, struct fbk_screen *screen)
{
    fbk_display *display = new_display(options);
    if (!display) fbk_screen_close(screen);
    return display ? adopt_screen(display, options, screen) : NULL;
}

int fbk_display_start(fbk_display *display)
{
    const bool in_memory = display->info.kind == FBK_DISPLAY_MEMORY;
    if (!display->has_console)
        fbk_display_set_shown(display, true);
    else if (fbk_console_take() < 0)
        return fbk_failure();
    pthread_mutex_lock(&display->screen_lock);
    const int result = display->failure ? FBK_FAIL(-display->failure, "%s", display->failure_text) : 0;
    pthread_mutex_unlock(&display->screen_lock);
    if (result < 0 || in_memory) return result;
    return fbk_display_start_thread(display) < 0 ? fbk_failure() : fbk_mirror_start(display->mirror);
}

fbk_display *fbk_display_open_sized(const fbk_display_options *options, size_t size)
{
    fbk_display_options whole;
    if (fbk_take_sized(&whole, sizeof whole, options, size) < 0) return NULL;
    fbk_display *display = fbk_display_prepare(&whole);
    if (!display || fbk_display_start(display) == 0) return display;
    fbk_display_close(display);
    return NULL;
}

void fbk_display_close(fbk_display *display)
{
    if (!display || display->process != getpid()) return; /* a forked child must leave the screen to its parent */
    const bool owns_console = display->has_console && !display->is_mirror;
    if (owns_console) fbk_console_leave();
    fbk_display_stop_thread(display);
    fbk_mirror_close(display);
    fbk_painter_free(display->painter);
    fbk_screen_close(display->screen);
    if (owns_console) fbk_console_close();
    fbk_kept_frame_release(&display->frame);
    pthread_cond_destroy(&display->wake);
    pthread_cond_destroy(&display->progress);
    free(display->name);
    free(display);
}

void fbk_display_query_sized(fbk_display *display, fbk_display_info *info, size_t size)
{
    if (info) memset(info, 0, size);
    if (!display || !info) return;
    pthread_mutex_lock(&display->lock);
    if (display->texts_changed) display->queried_texts = display->texts;
    display->texts_changed = false;
    display->info.device = display->queried_texts.device;
    display->info.driver = display->queried_texts.driver;
    display->info.connector = display->queried_texts.connector;
    display->info.note = display->queried_texts.note;
    fbk_copy_sized(info, size, &display->info, sizeof display->info);
    pthread_mutex_unlock(&display->lock);
}

fbk_page fbk_display_page(fbk_display *display)
{
    if (!display || display->has_thread) return (fbk_page){ 0 };
    return (fbk_page){ display->pages.pixels[display->on_screen], display->pages.pitch };
}

int fbk_display_save(fbk_display *display, const char *path)
{
    if (!CONFIG_PNG) return FBK_FAIL_DROPPED(path, PNG);
    const struct fbk_kept_frame *frame = &display->frame; /* only this thread writes what is read of it here */
    uint32_t *rgb = fbk_alloc((size_t)frame->width * (size_t)frame->height, sizeof *rgb);
    if (!rgb) return fbk_failure();
    fbk_kept_frame_capture(frame, rgb);
    const int result = fbk_png_write_rgb(path, rgb, frame->width, frame->height);
    free(rgb);
    return result;
}
