/*
 * A mirror is a second display, with its own screen, painter and flip thread. The game never calls it. A thread copies
 * each frame from the original just after that has appeared, which is when the original has least to do.
 */
#include "core/clock.h"
#include "core/settings.h"
#include "core/thread.h"
#include "fb/display/display.h"
#include "fb/display/screens/fbdev.h"
#include "fb/display/screens/find.h"

#include <strings.h>

struct fbk_mirror {
    fbk_display *original, *display;
    fbk_palette *palette;
    pthread_t thread;
    bool has_thread;
};

const char *fbk_mirror_setting(void)
{
    const char *name = fbk_setting("FBKIT_MIRROR");
    return name && strcasecmp(name, "none") != 0 ? name : NULL;
}

int fbk_mirror_prepare(fbk_display *original)
{
    const char *name = fbk_mirror_setting();
    if (!name) return 0;
    if (!fbk_screen_may_exist(name))
        return FBK_FAIL(EINVAL, "FBKIT_MIRROR is '%s': use none, auto, /dev/fbN, /dev/dri/cardN or a connector's name",
                        name);
    struct fbk_mirror *mirror = original->mirror = fbk_alloc(1, sizeof *mirror);
    if (!mirror) return fbk_failure();
    mirror->original = original;
    mirror->palette = fbk_palette_new();
    fbk_display *display = mirror->display = fbk_display_new(&(fbk_display_options){ .scale = original->scale }, name,
                                                             "FBKIT_MIRROR_ROTATE", "FBKIT_MIRROR_SCALE");
    if (!mirror->palette || !display ||
        fbk_kept_frame_init(&display->frame, original->frame.width, original->frame.height, 1) < 0)
        return fbk_failure();
    display->is_mirror = display->has_console = true;
    display->schedule.early = true; /* its frames are late already, so each is flipped at once */
    display->mode = (struct fbk_mode_request){ .keep = true };

    /* The settings are checked everywhere, but only a real screen has a mirror. */
    const fbk_display_kind kind = original->info.kind;
    if (kind != FBK_DISPLAY_FBDEV && kind != FBK_DISPLAY_KMS) fbk_mirror_close(original);
    return 0;
}

/* Needs the `lock` of both displays. */
static void copy_frame(const struct fbk_mirror *mirror)
{
    fbk_display *display = mirror->display;
    const fbk_display *original = mirror->original;
    const struct fbk_kept_frame *frame = &original->frame;
    if (frame->width != display->frame.width || frame->height != display->frame.height ||
        frame->pixel_bytes != display->frame.pixel_bytes)
        return;

    /* A kept frame's palette is already faded and dimmed. Direct colour is not. */
    const bool is_direct = frame->pixel_bytes > 1;
    memcpy(mirror->palette->rgb, frame->rgb, sizeof frame->rgb);
    mirror->palette->fade = is_direct ? original->newest_fade : (struct fbk_fade){ 0 };
    display->frame.darkness = is_direct ? original->newest_darkness : 0;
    display->line_colors = original->line_colors;
    if (!fbk_kept_frame_update(&display->frame, frame->rows, mirror->palette, frame->raster,
                               display->pages.format.indexed))
        return;
    display->newest = ++display->info.presented;
    display->newest_frame.presented_at = fbk_now();
    display->unpainted = true;
    pthread_cond_signal(&display->wake);
}

static void *follow_original(void *argument)
{
    const struct fbk_mirror *mirror = argument;
    fbk_display *original = mirror->original, *display = mirror->display;
    for (uint64_t seen = 0;;) {
        pthread_mutex_lock(&original->lock);
        while (!original->closing && original->info.flipped == seen)
            pthread_cond_wait(&original->progress, &original->lock);
        seen = original->info.flipped;
        const bool closing = original->closing;
        const int width = original->frame.width, height = original->frame.height, bytes = original->frame.pixel_bytes;
        pthread_mutex_unlock(&original->lock);
        if (closing) return NULL;
        fbk_display_reshape(display, width, height, bytes);

        /* In this order, the original's lock is never held while the mirror paints. */
        pthread_mutex_lock(&display->lock);
        pthread_mutex_lock(&original->lock);
        copy_frame(mirror);
        pthread_mutex_unlock(&original->lock);
        pthread_mutex_unlock(&display->lock);
    }
}

int fbk_mirror_start(struct fbk_mirror *mirror)
{
    if (!mirror) return 0;
    if (fbk_display_start_thread(mirror->display) < 0) return fbk_failure();
    /* On a single core, the mirror is painted only when the game has nothing to do. */
    pthread_setschedparam(mirror->display->thread, SCHED_IDLE, &(struct sched_param){ 0 });
    const int result = fbk_thread_start(&mirror->thread, "fbkit-mirror", follow_original, mirror);
    mirror->has_thread = result == 0;
    return result;
}

void fbk_mirror_close(fbk_display *original)
{
    struct fbk_mirror *mirror = original->mirror;
    if (!mirror) return;
    if (mirror->has_thread) pthread_join(mirror->thread, NULL);
    fbk_display_close(mirror->display);
    fbk_palette_free(mirror->palette);
    free(mirror);
    original->mirror = NULL;
}

void fbk_mirror_set_first_screen(struct fbk_mirror *mirror, const struct fbk_screen *first)
{
    fbk_display *display = mirror ? mirror->display : NULL;
    if (!display || display->first_screen == first) return;
    pthread_mutex_lock(&display->screen_lock);
    fbk_display_detach(display);
    fbk_screen_close(display->screen);
    display->screen = NULL;
    display->first_screen = first;
    pthread_mutex_unlock(&display->screen_lock);
}

/* The console draws its text again, but nothing would replace the game's picture on any other framebuffer. */
static void wipe(const struct fbk_screen *screen)
{
    if (!screen || screen->kind != FBK_DISPLAY_FBDEV || strcmp(screen->device, FBK_CONSOLE_FRAMEBUFFER) == 0) return;
    const struct fbk_pages *pages = &screen->pages;
    for (int page = 0; page < pages->count && pages->pixels[page]; page++)
        for (ptrdiff_t y = 0; y < pages->height; y++)
            memset(pages->pixels[page] + y * pages->pitch, 0, (size_t)pages->width * (size_t)pages->format.bytes);
}

void fbk_mirror_set_shown(struct fbk_mirror *mirror, bool shown)
{
    if (!mirror) return;
    fbk_display_set_shown(mirror->display, shown);
    if (shown) return;
    pthread_mutex_lock(&mirror->display->screen_lock);
    wipe(mirror->display->screen);
    pthread_mutex_unlock(&mirror->display->screen_lock);
}

void fbk_mirror_set_asleep(struct fbk_mirror *mirror, bool asleep)
{
    if (mirror) fbk_display_set_asleep(mirror->display, asleep);
}
