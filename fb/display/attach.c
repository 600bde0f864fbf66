/* Joining a display to its screen: at the start, after each VT switch, and when the screen has gone and come back. */
#include "core/clock.h"
#include "core/settings.h"
#include "fb/display/display.h"
#include "fb/display/layout.h"
#include "fb/display/screens/fbdev.h"
#include "fb/display/screens/find.h"

#include <stdio.h>

static struct fbk_size rotated_picture(const fbk_display *display)
{
    return fbk_size_rotated((struct fbk_size){ display->frame.width, display->frame.height }, display->info.rotate);
}

static void write_notes(fbk_display *display)
{
    const fbk_display_info *info = &display->info;
    const struct fbk_size picture = rotated_picture(display);
    char *note = display->texts.note;
    snprintf(note, FBK_NOTE_SIZE, "%s", display->screen->note);
    if (info->kind != FBK_DISPLAY_TERMINAL && (info->area.w < picture.width || info->area.h < picture.height))
        fbk_add_note(note, "The picture of %d×%d is shrunk to fit the screen.", info->width, info->height);
    if (info->kind == FBK_DISPLAY_FBDEV && display->mode.width)
        fbk_add_note(note, "FBKIT_MODE cannot change a framebuffer's mode: use fbset.");
    if ((info->kind == FBK_DISPLAY_KMS || info->vblank) && info->refresh_hz > 0 &&
        info->refresh_hz < display->mode.fps * 0.99)
        fbk_add_note(note, "The screen's mode of %.0f Hz is too slow to show %g frames a second.", info->refresh_hz,
                     display->mode.fps);
    if (display->has_console && info->kind != FBK_DISPLAY_TERMINAL && !fbk_console_has_vt_rights())
        fbk_add_note(note, "Without rights to the VT, its text may show through and Ctrl+Alt+Fn does nothing: run the "
                           "game from the console itself, or with sudo.");
}

void fbk_display_describe(fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    fbk_display_info *info = &display->info;
    pthread_mutex_lock(&display->lock);
    info->kind = screen->kind;
    info->width = display->frame.width;
    info->height = display->frame.height;
    info->rotate = fbk_display_rotation(display);
    if (!screen->width) {
        screen->width = rotated_picture(display).width;
        screen->height = rotated_picture(display).height;
    }
    info->screen_width = screen->width;
    info->screen_height = screen->height;
    info->cell_width = screen->cell_width;
    info->cell_height = screen->cell_height;
    info->area = fbk_layout_area((struct fbk_size){ info->width, info->height },
                                 (struct fbk_size){ screen->width, screen->height }, screen->pixel_aspect, info->rotate,
                                 screen->scales_itself ? FBK_SCALE_WHOLE : display->scale);
    info->bits_per_pixel = fbk_pixel_bits(&screen->pages.format);
    info->pages = screen->pages.count;
    info->vblank = screen->vblank;
    info->refresh_hz = screen->refresh_hz;
    memcpy(display->texts.device, screen->device, sizeof screen->device);
    memcpy(display->texts.driver, screen->driver, sizeof screen->driver);
    memcpy(display->texts.connector, screen->connector, sizeof screen->connector);
    write_notes(display);
    display->texts_changed = true;
    pthread_mutex_unlock(&display->lock);
}

void fbk_display_detach(fbk_display *display)
{
    pthread_mutex_lock(&display->lock);
    fbk_painter_free(display->painter);
    display->painter = NULL;
    display->pages = (struct fbk_pages){ 0 };
    display->info.visible = false;
    pthread_mutex_unlock(&display->lock);
}

/* Needs `lock`. `blank` is the time of a recent one, or 0. */
static void start_timing(fbk_display *display, int64_t blank)
{
    fbk_schedule_start(&display->schedule, display->screen->refresh_hz, display->screen->timestamps_blanks);
    if (blank) fbk_blanks_observe(&display->schedule.blanks, blank);
    /* The first paint of a page takes page faults and covers all of it, which would make the first frames late. */
    for (int page = 0; blank && display->painter && page < display->pages.count; page++)
        fbk_painter_paint(display->painter, page);
    display->newest_frame.presented_at = fbk_now();
    display->newest_frame.first_target = 0;
}

static int resume_screen(fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    if (screen->ops->measure) screen->ops->measure(screen);
    fbk_display_describe(display);
    pthread_mutex_lock(&display->lock);
    const struct fbk_screen_request request = {
        .pages = display->pages_asked,
        .width = rotated_picture(display).width,
        .height = rotated_picture(display).height,
        .area = display->info.area,
        .rotate = display->info.rotate,
        .scale = display->scale,
        .reshaped = display->reshaped,
        .line_colors = display->line_colors || display->frame.pixel_bytes > 1,
    };
    pthread_mutex_unlock(&display->lock);
    if (screen->ops->resume(screen, &request) < 0) return fbk_failure();
    fbk_display_describe(display);
    const int64_t blank = screen->vblank ? screen->ops->find_blank(screen) : 0;

    pthread_mutex_lock(&display->lock);
    display->reshaped = false;
    display->pages = screen->pages;
    display->painter = fbk_painter_new(&display->frame, display->info.rotate, &screen->pages);
    display->on_screen = 0;
    display->pending = display->ready = FBK_NO_PAGE;
    display->unpainted = display->info.visible = display->painter != NULL;
    const int result = display->painter ? 0 : fbk_failure();
    start_timing(display, blank);
    pthread_cond_signal(&display->wake);
    pthread_mutex_unlock(&display->lock);
    return result;
}

/* At boot, a kiosk may find the framebuffer just before udev gives it the rights to the card behind it. */
static bool may_get_card(const fbk_display *display)
{
    char card[FBK_NAME_SIZE];
    return CONFIG_DRM && display->screen->kind == FBK_DISPLAY_FBDEV && fbk_names_auto(display->name) &&
           fbk_setting_locked() > 0 && fbk_fbdev_card(display->screen->device, card);
}

int fbk_display_adopt(fbk_display *display, struct fbk_screen *screen, bool keep_mode)
{
    display->screen = screen;
    if (!screen) return fbk_failure();
    display->expects_kms |= screen->kind == FBK_DISPLAY_KMS || may_get_card(display);
    struct fbk_mode_request mode = display->mode;
    mode.keep |= keep_mode;
    if (!screen->ops->choose_mode || screen->ops->choose_mode(screen, &mode) == 0) return 0;
    fbk_screen_close(screen);
    display->screen = NULL;
    return fbk_failure();
}

/* What to settle for, in the order in which they are tried when KMS fails. */
enum attempt { AS_ASKED, CONSOLES_MODE, WITHOUT_KMS };

/* Only a screen that the display found by itself can be found again. */
static int replace_screen(fbk_display *display, enum attempt attempt)
{
    if (!display->has_console || (display->screen && display->screen->ops->measure)) return resume_screen(display);
    fbk_mirror_set_first_screen(display->mirror, NULL);
    fbk_screen_close(display->screen);
    const bool avoid_kms = attempt == WITHOUT_KMS;
    struct fbk_screen *screen = display->is_mirror
                                    ? fbk_screen_find_second(display->name, avoid_kms, display->first_screen)
                                    : fbk_screen_find_device(display->name, avoid_kms);
    const int result = fbk_display_adopt(display, screen, attempt == CONSOLES_MODE);
    return result < 0 ? result : resume_screen(display);
}

bool fbk_display_needs_new_screen(const fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    return !screen || display->failure || (display->kms_retry_at && fbk_now() >= display->kms_retry_at) ||
           (screen->ops->stale && screen->ops->stale(screen));
}

static bool screen_is(const fbk_display *display, fbk_display_kind kind)
{
    return display->screen && display->screen->kind == kind;
}

static bool kms_has_failed(const fbk_display *display, int result)
{
    return result < 0 && screen_is(display, FBK_DISPLAY_KMS) && !fbk_console_away();
}

/* Each attempt interrupts the picture, so they come after 1, 2, 4 … seconds. */
static void plan_kms_retry(fbk_display *display)
{
    enum { MOST_DOUBLINGS = 16 };
    const bool fell_back = display->expects_kms && screen_is(display, FBK_DISPLAY_FBDEV);
    display->kms_retry_at = fell_back ? fbk_now() + (FBK_SECOND << display->kms_failures) : 0;
    display->kms_failures = fell_back ? FBK_MIN(display->kms_failures + 1, MOST_DOUBLINGS) : 0;
}

void fbk_display_attach(fbk_display *display)
{
    const bool needs_new = display->kms_retry_at || fbk_display_needs_new_screen(display);
    fbk_display_detach(display);
    int result = needs_new ? replace_screen(display, AS_ASKED) : resume_screen(display);
    /* A commit can fail just once, while a desktop lets go or a cable settles. A driver can refuse a mode that it
     * lists. */
    if (kms_has_failed(display, result)) result = replace_screen(display, AS_ASKED);
    if (kms_has_failed(display, result)) result = replace_screen(display, CONSOLES_MODE);
    if (result < 0) snprintf(display->failure_text, sizeof display->failure_text, "%s", fbk_error());
    if (kms_has_failed(display, result) && fbk_names_auto(display->name) && replace_screen(display, WITHOUT_KMS) == 0)
        result = 0;
    plan_kms_retry(display);
    display->failure = result;
    fbk_mirror_set_first_screen(display->mirror, result == 0 ? display->screen : NULL);
    if (result == 0) return;
    pthread_mutex_lock(&display->lock);
    snprintf(display->texts.note, sizeof display->texts.note, "Waiting for a screen: %.400s.", display->failure_text);
    display->texts_changed = true;
    pthread_mutex_unlock(&display->lock);
}

int fbk_display_reshape(fbk_display *display, int width, int height, int pixel_bytes)
{
    struct fbk_kept_frame old = display->frame, frame; /* only this thread changes what is read of it here */
    if (width == old.width && height == old.height && pixel_bytes == old.pixel_bytes) return 0;
    if (fbk_kept_frame_init(&frame, width, height, pixel_bytes) < 0) {
        fbk_kept_frame_release(&frame);
        return fbk_failure();
    }
    pthread_mutex_lock(&display->screen_lock);
    const bool was_painting = display->painter;
    fbk_display_detach(display);
    pthread_mutex_lock(&display->lock);
    frame.darkness = old.darkness;
    display->frame = frame;
    display->info.width = width;
    display->info.height = height;
    display->reshaped = true;
    pthread_mutex_unlock(&display->lock);
    if (was_painting) fbk_display_attach(display);
    pthread_mutex_unlock(&display->screen_lock);
    fbk_kept_frame_release(&old);
    return 0;
}
