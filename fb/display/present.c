/* Presenting frames and timing them exactly. All of this runs on the game's thread. */
#include "core/clock.h"
#include "core/sized.h"
#include "fb/display/display.h"
#include "fb/display/raster.h"

#include <fbkit/surface.h>

/* Nothing signals that the console has gone, so a wait looks again this often. */
#define POLL_INTERVAL (50 * FBK_MILLISECOND)

/* Times further ahead are clamped, so that no sum overflows. */
#define LATEST_TIME (INT64_MAX / 4)

static bool newest_is_on_its_way(const fbk_display *display)
{
    return fbk_display_can_show(display) && display->newest != display->info.flip_frame;
}

/* Needs `lock`. Waits while the flip thread makes progress. Returns false if the deadline came first. */
static bool wait_while(fbk_display *display, bool (*condition)(const fbk_display *), int64_t deadline)
{
    while (display->has_thread && condition(display)) {
        const int64_t now = fbk_now();
        if (now >= deadline) return false;
        const struct timespec until = fbk_timespec(FBK_MIN(deadline, now + POLL_INTERVAL));
        pthread_cond_timedwait(&display->progress, &display->lock, &until);
    }
    return true;
}

/* Needs `lock`. Waits for an exact frame to appear. Returns when its last refresh ends, or 0 if it has no duration. */
static int64_t await_exact_frame(fbk_display *display)
{
    if (!display->newest_frame.exact) return 0;
    wait_while(display, newest_is_on_its_way, INT64_MAX);
    if (!display->newest_refreshes || display->newest != display->info.flip_frame) return 0;
    return display->onset.time + fbk_blanks_duration(&display->schedule.blanks, display->newest_refreshes);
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

/* Takes what was asked for the frame that is being presented. */
static struct fbk_scheduled_frame take_timing(fbk_display *display)
{
    const int64_t held_until = await_exact_frame(display);
    struct fbk_scheduled_frame timing = display->next_frame;
    if (held_until && !timing.exact) timing.target = held_until;
    timing.exact |= held_until || display->next_refreshes;
    timing.first_target = timing.target;
    /* A frame that is ready early must not replace one that can still make its own blank. */
    const int64_t start = fbk_now();
    if (timing.target > display->newest_frame.target || timing.exact)
        wait_while(display, fbk_display_has_waiting_frame, timing.exact ? INT64_MAX : display->newest_frame.target);
    display->waited = fbk_now() - start;
    display->newest_refreshes = display->next_refreshes;
    display->next_frame = (struct fbk_scheduled_frame){ 0 };
    display->next_refreshes = 0;
    return timing;
}

static int bytes_of(fbk_pixel_type type)
{
    return type == FBK_PIXELS_XRGB8888 ? 4 : type == FBK_PIXELS_RGB565 ? 2 : 1;
}

int fbk_pixels_take(fbk_pixels *own, const fbk_pixels *given, size_t size)
{
    if (fbk_take_sized(own, sizeof *own, given, size) < 0) return fbk_failure();
    if (!own->data || (unsigned)own->type > FBK_PIXELS_XRGB8888)
        return FBK_FAIL(EINVAL, "fbk_pixels needs its data, and one of the FBK_PIXELS_ types");
    if (own->width < 1 || own->height < 1 || own->width > FBK_MAX_SIZE || own->height > FBK_MAX_SIZE)
        return FBK_FAIL(EINVAL, "cannot show %d×%d pixels: each side must be from 1 to %d", own->width, own->height,
                        FBK_MAX_SIZE);
    const int row_bytes = own->width * bytes_of(own->type);
    if (!own->pitch) own->pitch = row_bytes;
    if (own->pitch > -row_bytes && own->pitch < row_bytes)
        return FBK_FAIL(EINVAL, "the pitch is %d, but a row has %d bytes: give it in bytes", own->pitch, row_bytes);
    return bytes_of(own->type);
}

int fbk_display_present_any(fbk_display *display, const fbk_pixels *pixels, const fbk_palette *palette,
                            const fbk_raster *raster)
{
    if (!palette && pixels->type == FBK_PIXELS_INDEXED) return FBK_FAIL(EINVAL, "indexed pixels need a palette");
    if (fbk_display_reshape(display, pixels->width, pixels->height, bytes_of(pixels->type)) < 0) return fbk_failure();
    const struct fbk_rows picture = fbk_rows_of(pixels);
    pthread_mutex_lock(&display->lock);
    struct fbk_scheduled_frame timing = take_timing(display);
    const bool replaces = fbk_display_has_waiting_frame(display) && newest_is_on_its_way(display);
    display->info.presented++;
    display->newest_frame.exact = false;
    display->newest_fade = palette ? palette->fade : (struct fbk_fade){ 0 };
    display->newest_darkness = display->frame.darkness;
    /* An exact frame is flipped even if it is unchanged, so that it has an onset. */
    if (fbk_kept_frame_update(&display->frame, picture, palette, raster, display->pages.format.indexed) ||
        timing.exact) {
        display->info.dropped += replaces;
        if (replaces && timing.target && !timing.exact)
            timing.first_target = FBK_MIN(timing.target, display->newest_frame.first_target);
        display->newest = display->info.presented;
        display->newest_frame = timing;
        display->unpainted = true;
        if (display->frame.raster->has_colors && !display->line_colors)
            display->line_colors = display->needs_check = true;
    }
    fbk_display_submit(display);
    pthread_mutex_unlock(&display->lock);
    return 0;
}

int fbk_display_present(fbk_display *display, const fbk_surface *picture, const fbk_palette *palette,
                        const fbk_raster *raster)
{
    if (!display) return FBK_FAIL_GIVEN_NULL();
    if (check_frame(display, picture, palette, raster) < 0) return fbk_failure();
    const fbk_pixels pixels = { picture->pixels, picture->width, picture->height, picture->pitch, FBK_PIXELS_INDEXED };
    return fbk_display_present_any(display, &pixels, palette, raster);
}

int fbk_display_present_pixels_sized(fbk_display *display, const fbk_pixels *pixels, size_t size,
                                     const fbk_palette *palette)
{
    fbk_pixels own;
    if (!display) return FBK_FAIL_GIVEN_NULL();
    return fbk_pixels_take(&own, pixels, size) < 0 ? fbk_failure()
                                                   : fbk_display_present_any(display, &own, palette, NULL);
}

int64_t fbk_display_show_at(fbk_display *display, int64_t time)
{
    if (!display) return 0;
    pthread_mutex_lock(&display->lock);
    const int64_t earliest = FBK_MAX(await_exact_frame(display), 1);
    const int64_t blank = fbk_blanks_nearest(&display->schedule.blanks, FBK_CLAMP(time, earliest, LATEST_TIME));
    const int64_t target = FBK_MAX(blank, 1);
    display->next_frame = (struct fbk_scheduled_frame){ .target = target, .exact = true };
    pthread_mutex_unlock(&display->lock);
    return target;
}

void fbk_display_show_for(fbk_display *display, int refreshes)
{
    if (display) display->next_refreshes = FBK_MAX(refreshes, 0); /* only this thread uses it */
}

void fbk_display_onset_sized(fbk_display *display, fbk_onset *onset, size_t size)
{
    if (onset) memset(onset, 0, size);
    if (!display || !onset) return;
    pthread_mutex_lock(&display->lock);
    wait_while(display, newest_is_on_its_way, INT64_MAX);
    if (display->newest == display->info.flip_frame)
        fbk_copy_sized(onset, size, &display->onset, sizeof display->onset);
    pthread_mutex_unlock(&display->lock);
}

int64_t fbk_display_flip_time(fbk_display *display, uint64_t frame)
{
    pthread_mutex_lock(&display->lock);
    int64_t time = display->info.visible ? FBK_FLIP_PENDING : FBK_FLIP_UNKNOWN;
    for (uint64_t age = 1; age <= FBK_MIN(display->info.flipped, FBK_RECENT_FLIPS); age++) {
        const struct fbk_past_flip *flip = &display->recent_flips[(display->info.flipped - age) % FBK_RECENT_FLIPS];
        if (flip->frame < frame) break;
        time = age < FBK_RECENT_FLIPS ? flip->time : FBK_FLIP_UNKNOWN;
    }
    pthread_mutex_unlock(&display->lock);
    return time;
}

bool fbk_display_await_onset(fbk_display *display, int64_t deadline)
{
    pthread_mutex_lock(&display->lock);
    const bool ended = wait_while(display, newest_is_on_its_way, deadline);
    pthread_mutex_unlock(&display->lock);
    return ended;
}

struct fbk_display_timing fbk_display_timing(fbk_display *display)
{
    pthread_mutex_lock(&display->lock);
    struct fbk_display_timing timing = {
        .blanks = display->schedule.blanks,
        .waited = display->waited,
        .last_commit = display->schedule.last_commit,
        .driver_lead = display->schedule.driver_lead,
        .early = display->schedule.early,
        .changed = display->newest == display->info.presented,
        .exact = display->newest_frame.exact,
    };
    if (!fbk_display_can_show(display)) timing.blanks.last = 0;
    pthread_mutex_unlock(&display->lock);
    return timing;
}

void fbk_display_set_target(fbk_display *display, int64_t target)
{
    if (!display->next_frame.exact) display->next_frame.target = target; /* only this thread uses it */
}

void fbk_display_set_darkness(fbk_display *display, float darkness)
{
    display->frame.darkness = fbk_mix_weight(darkness);
}
