/* From a presented frame to the screen. A page is painted only while it is neither shown nor about to be. */
#include "core/clock.h"
#include "core/error.h"
#include "core/thread.h"
#include "fb/display/display.h"
#include "fb/display/raster.h"

#include <fbkit/surface.h>

enum { CHECKS_A_SECOND = 4 };

/* The one that has been off the screen for longest: a driver may take the last one off later than it says. */
static int free_page(const fbk_display *display)
{
    if (display->ready != FBK_NO_PAGE) return display->ready;
    for (int step = 1; step < display->pages.count; step++) {
        const int page = (display->on_screen + step) % display->pages.count;
        if (page != display->pending) return page;
    }
    return FBK_NO_PAGE;
}

static void paint(fbk_display *display, int page)
{
    fbk_painter_paint(display->painter, page);
    display->ready = page;
    display->unpainted = false;
}

static bool has_frame_to_show(const fbk_display *display)
{
    return display->painter && display->shown && (display->unpainted || display->ready != FBK_NO_PAGE) &&
           !(display->has_console && fbk_console_away());
}

/* Needs screen_lock and lock, and lets go of the second while it waits. */
static void flip_newest(fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    if (display->pages.count == 1 && screen->ops->await_blank) {
        pthread_mutex_unlock(&display->lock);
        screen->ops->await_blank(screen);
        pthread_mutex_lock(&display->lock);
    }
    if (display->unpainted) paint(display, display->pages.count == 1 ? 0 : free_page(display));
    uint32_t rgb[FBK_COLORS];
    if (display->pages.format.indexed) memcpy(rgb, display->frame.rgb, sizeof rgb);
    struct fbk_page_flip flip = { .page = display->ready, .rgb = rgb };
    fbk_painter_take_damage(display->painter, flip.page, &flip.damage);
    const uint64_t frame = display->newest;
    display->pending = flip.page;
    display->ready = FBK_NO_PAGE;

    pthread_mutex_unlock(&display->lock);
    const int64_t time = screen->ops->flip(screen, &flip);
    if (time < 0) {
        display->failure = (int)time;
        fbk_display_detach(display);
    }
    pthread_mutex_lock(&display->lock);

    display->pending = FBK_NO_PAGE;
    if (time < 0) return;
    display->on_screen = flip.page;
    display->info.flipped += frame != display->info.flip_frame;
    display->info.flip_frame = frame;
    display->info.flip_time = time;
}

static void flip_if_due(fbk_display *display)
{
    pthread_mutex_lock(&display->lock);
    if (has_frame_to_show(display)) flip_newest(display);
    pthread_mutex_unlock(&display->lock);
}

/* Needs screen_lock. */
static void check_screen(fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    pthread_mutex_lock(&display->lock);
    const bool usable = display->shown && !(display->has_console && fbk_console_away());
    const bool asleep = display->asleep && screen && screen->ops->power_off, painting = display->painter;
    if (display->line_colors && screen && screen->offers_true_color) display->failure = -ESTALE;
    pthread_mutex_unlock(&display->lock);
    if (!usable) return;
    if (asleep && painting) {
        flip_if_due(display); /* a black frame, for a screen that cannot be turned off */
        fbk_display_detach(display);
        screen->ops->power_off(screen);
    } else if (!asleep &&
               (!screen || !painting || display->failure || (screen->ops->stale && screen->ops->stale(screen)))) {
        fbk_display_attach(display);
    }
}

static void *run_flips(void *argument)
{
    fbk_display *display = argument;
    int64_t next_check = 0;
    pthread_mutex_lock(&display->lock);
    while (!display->closing) {
        const bool check_due = display->needs_check || fbk_now() >= next_check;
        if (!check_due && !has_frame_to_show(display)) {
            const struct timespec until = fbk_timespec(next_check);
            pthread_cond_timedwait(&display->wake, &display->lock, &until);
            continue;
        }
        display->needs_check = false;
        pthread_mutex_unlock(&display->lock);
        pthread_mutex_lock(&display->screen_lock);
        if (check_due) check_screen(display);
        if (check_due) next_check = fbk_now() + FBK_SECOND / CHECKS_A_SECOND;
        flip_if_due(display);
        pthread_mutex_unlock(&display->screen_lock);
        pthread_mutex_lock(&display->lock);
    }
    pthread_mutex_unlock(&display->lock);
    return NULL;
}

int fbk_display_start_thread(fbk_display *display)
{
    const int result = fbk_thread_start(&display->thread, "fbkit-flip", run_flips, display);
    display->has_thread = result == 0;
    return result;
}

static void set_and_wake(fbk_display *display, bool *flag, bool value)
{
    pthread_mutex_lock(&display->lock);
    display->needs_check |= *flag != value;
    *flag = value;
    if (display->needs_check) pthread_cond_signal(&display->wake);
    pthread_mutex_unlock(&display->lock);
}

void fbk_display_stop_thread(fbk_display *display)
{
    set_and_wake(display, &display->closing, true);
    if (display->has_thread) pthread_join(display->thread, NULL);
    display->has_thread = false;
}

void fbk_display_set_asleep(fbk_display *display, bool asleep)
{
    set_and_wake(display, &display->asleep, asleep);
}

void fbk_display_set_darkness(fbk_display *display, float darkness)
{
    display->frame.darkness = fbk_mix_weight(darkness);
}

void fbk_display_set_shown(fbk_display *display, bool shown)
{
    /* The flip thread keeps screen_lock busy for as long as it has frames, so it is told first. */
    if (!shown) set_and_wake(display, &display->shown, false);
    pthread_mutex_lock(&display->screen_lock);
    if (shown) {
        fbk_display_attach(display);
        set_and_wake(display, &display->shown, true);
    } else {
        fbk_display_detach(display);
    }
    pthread_mutex_unlock(&display->screen_lock);
}

static int check_frame(const fbk_display *display, const fbk_surface *picture, const fbk_palette *palette,
                       const fbk_raster *raster)
{
    const struct fbk_kept_frame *frame = &display->frame;
    if (!picture || !palette) return FBK_FAIL(EINVAL, "presenting needs a picture and a palette");
    if (picture->width != frame->width || picture->height != frame->height)
        return FBK_FAIL(EINVAL, "cannot present a picture of %d×%d on a display of %d×%d", picture->width,
                        picture->height, frame->width, frame->height);
    if (raster && raster->height != frame->height)
        return FBK_FAIL(EINVAL, "cannot use a raster of %d lines on a display of %d", raster->height, frame->height);
    return 0;
}

int fbk_display_present(fbk_display *display, const fbk_surface *picture, const fbk_palette *palette,
                        const fbk_raster *raster)
{
    if (!display) return FBK_FAIL_GIVEN_NULL();
    if (check_frame(display, picture, palette, raster) < 0) return fbk_failure();
    pthread_mutex_lock(&display->lock);
    display->info.presented++;
    if (fbk_kept_frame_update(&display->frame, picture, palette, raster, display->pages.format.indexed)) {
        display->info.dropped += has_frame_to_show(display) && display->newest != display->info.flip_frame;
        display->newest = display->info.presented;
        display->unpainted = true;
        if (display->frame.raster->has_colors && !display->line_colors)
            display->line_colors = display->needs_check = true;
        if (has_frame_to_show(display) && free_page(display) != FBK_NO_PAGE) paint(display, free_page(display));
    }
    const bool due = has_frame_to_show(display);
    pthread_mutex_unlock(&display->lock);
    if (due && display->has_thread)
        pthread_cond_signal(&display->wake);
    else if (due)
        flip_if_due(display);
    return 0;
}
