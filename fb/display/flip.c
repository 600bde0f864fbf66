/* The flip thread, which takes each frame to the screen. It paints no page that is shown or committed. */
#include "core/clock.h"
#include "core/thread.h"
#include "fb/display/display.h"

#define CHECK_INTERVAL (FBK_SECOND / 4)

/* Chooses the page that has been off the screen for longest, as a driver may scan one out for longer than it says. */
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

static bool has_console_now(const fbk_display *display)
{
    return display->shown && !(display->has_console && fbk_console_away());
}

bool fbk_display_can_show(const fbk_display *display)
{
    return display->painter && has_console_now(display);
}

bool fbk_display_has_waiting_frame(const fbk_display *display)
{
    return fbk_display_can_show(display) && (display->unpainted || display->ready != FBK_NO_PAGE);
}

static struct fbk_flip_plan plan_flip(const fbk_display *display, int64_t now)
{
    if (!fbk_display_has_waiting_frame(display)) return (struct fbk_flip_plan){ .due = INT64_MAX };
    return fbk_schedule_plan(&display->schedule, &display->newest_frame, now);
}

/* A frame on its way to the screen. The game may present newer ones meanwhile. */
struct committed_frame {
    uint64_t number;
    struct fbk_scheduled_frame timing;
    struct fbk_flip_plan plan;
    struct fbk_page_flip flip;
};

static void record_flip(fbk_display *display, const struct committed_frame *frame, int64_t time)
{
    fbk_display_info *info = &display->info;
    const int missed =
        fbk_schedule_flipped(&display->schedule, &frame->timing, frame->plan, frame->flip.committed_at, time);
    display->on_screen = frame->flip.page;
    info->flip_time = time;
    if (frame->number == info->flip_frame) return; /* it is shown again, after a VT switch */

    const struct fbk_blanks *blanks = &display->schedule.blanks;
    const int64_t planned = frame->timing.target ? frame->timing.target : frame->plan.blank;
    if (info->kind == FBK_DISPLAY_MEMORY && frame->timing.exact) time = planned;
    display->onset = (fbk_onset){
        .time = time,
        .planned = planned,
        .late = (int32_t)FBK_CLAMP(fbk_blanks_count(blanks, time - planned), 0, INT32_MAX),
        .previous_refreshes = (int32_t)FBK_CLAMP(
            display->onset.time ? fbk_blanks_count(blanks, time - display->onset.time) : 0, 0, INT32_MAX),
    };
    /* A late picture that the following frames repeated has lost some of its time on the screen. */
    if (display->newest == frame->number) info->dropped += FBK_MIN((uint64_t)missed, info->presented - frame->number);
    info->missed += (uint64_t)missed;
    info->spare = blanks->last ? fbk_blanks_nearest(blanks, planned) - frame->timing.presented_at : 0;
    display->recent_flips[info->flipped++ % FBK_RECENT_FLIPS] = (struct fbk_past_flip){ frame->number, time };
    info->flip_frame = frame->number;
}

/* Needs both locks, and releases `lock` while it waits. */
static void flip_newest(fbk_display *display, struct fbk_flip_plan plan)
{
    struct fbk_screen *screen = display->screen;
    struct committed_frame frame = { .plan = plan };
    int64_t blank = 0;
    if (display->pages.count == 1 && screen->vblank) { /* the only page is painted just after a blank */
        frame.flip.committed_at = fbk_now();
        pthread_mutex_unlock(&display->lock);
        blank = screen->ops->find_blank(screen);
        pthread_mutex_lock(&display->lock);
    }
    if (display->unpainted) paint(display, display->pages.count == 1 ? 0 : free_page(display));
    uint32_t rgb[FBK_COLORS];
    if (display->pages.format.indexed) memcpy(rgb, display->frame.rgb, sizeof rgb);
    frame.number = display->newest;
    frame.timing = display->newest_frame;
    frame.flip.rgb = rgb;
    frame.flip.page = display->pending = display->ready;
    display->ready = FBK_NO_PAGE;
    fbk_painter_take_damage(display->painter, frame.flip.page, &frame.flip.damage);
    if (!blank) frame.flip.committed_at = fbk_now();
    pthread_cond_broadcast(&display->progress);

    pthread_mutex_unlock(&display->lock);
    const int64_t time = screen->ops->flip(screen, &frame.flip);
    if (time < 0) {
        display->failure = (int)time;
        fbk_display_detach(display);
    }
    pthread_mutex_lock(&display->lock);

    display->pending = FBK_NO_PAGE;
    if (time >= 0) record_flip(display, &frame, blank ? blank : time);
    pthread_cond_broadcast(&display->progress);
}

/* Needs screen_lock. Returns whether there was a frame that was due by `time`. */
static bool flip_if_due(fbk_display *display, int64_t time)
{
    pthread_mutex_lock(&display->lock);
    const struct fbk_flip_plan plan = plan_flip(display, fbk_now());
    const bool is_due = plan.due <= time && plan.due != INT64_MAX;
    if (is_due) flip_newest(display, plan);
    pthread_mutex_unlock(&display->lock);
    return is_due;
}

void fbk_display_submit(fbk_display *display)
{
    const bool has_frame = fbk_display_has_waiting_frame(display);
    if (has_frame && display->unpainted && free_page(display) != FBK_NO_PAGE) paint(display, free_page(display));
    const int64_t now = fbk_now();
    if (display->newest == display->info.presented) display->newest_frame.presented_at = now;
    /* A check may be slow, so it is best done just after a flip, or just after a frame that needs none. */
    if (!has_frame && display->pending == FBK_NO_PAGE && now >= display->next_check) display->needs_check = true;
    if (!display->has_thread && has_frame)
        flip_newest(display, plan_flip(display, now));
    else if (has_frame || display->needs_check)
        pthread_cond_signal(&display->wake);
}

/* While the picture is still there are no flips, and the predicted blanks would drift away from the real ones. */
static void follow_blanks(fbk_display *display)
{
    const struct fbk_blanks *blanks = &display->schedule.blanks; /* it changes only under both locks */
    if (!blanks->last || fbk_now() - blanks->last < CHECK_INTERVAL / 2) return;
    const int64_t time = display->screen->ops->find_blank(display->screen);
    pthread_mutex_lock(&display->lock);
    if (time) fbk_blanks_observe(&display->schedule.blanks, time);
    pthread_mutex_unlock(&display->lock);
}

/* Needs screen_lock. */
static void check_screen(fbk_display *display)
{
    struct fbk_screen *screen = display->screen;
    pthread_mutex_lock(&display->lock);
    const bool usable = has_console_now(display), painting = display->painter;
    const bool asleep = display->asleep && screen && screen->ops->power_off;
    if (display->line_colors && screen && screen->offers_true_color) display->failure = -ESTALE;
    display->needs_check = false;
    display->next_check = fbk_now() + CHECK_INTERVAL;
    pthread_mutex_unlock(&display->lock);
    if (!usable || (asleep && !painting)) return;
    if (asleep) {
        flip_if_due(display, INT64_MAX); /* a black frame, in case the screen cannot be turned off */
        fbk_display_detach(display);
        screen->ops->power_off(screen);
    } else if (!painting || fbk_display_needs_new_screen(display)) {
        fbk_display_attach(display);
    } else {
        follow_blanks(display);
    }
}

/* When to check the screen if no frame prompts it. A check can take a refresh, so it keeps clear of a waiting frame. */
static int64_t idle_check_time(const fbk_display *display, struct fbk_flip_plan plan)
{
    if (display->needs_check) return 0;
    const int64_t time = display->next_check + CHECK_INTERVAL;
    return time < plan.due - fbk_blanks_duration(&display->schedule.blanks, 2) ? time : INT64_MAX;
}

static void *run_flips(void *argument)
{
    fbk_display *display = argument;
    pthread_mutex_lock(&display->lock);
    while (!display->closing) {
        const int64_t now = fbk_now();
        const struct fbk_flip_plan plan = plan_flip(display, now);
        const int64_t check_time = idle_check_time(display, plan), next_check = display->next_check;
        if (now < FBK_MIN(plan.due, check_time)) {
            const struct timespec until = fbk_timespec(FBK_MIN(plan.due, check_time));
            pthread_cond_timedwait(&display->wake, &display->lock, &until);
            continue;
        }
        pthread_mutex_unlock(&display->lock);
        pthread_mutex_lock(&display->screen_lock);
        const bool flipped = flip_if_due(display, now);
        if (now >= check_time || (flipped && now >= next_check)) check_screen(display);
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
    pthread_cond_broadcast(&display->progress); /* a mirror waits for it */
    if (display->has_thread) pthread_join(display->thread, NULL);
    display->has_thread = false;
}

void fbk_display_set_asleep(fbk_display *display, bool asleep)
{
    set_and_wake(display, &display->asleep, asleep);
    fbk_mirror_set_asleep(display->mirror, asleep);
}

void fbk_display_set_shown(fbk_display *display, bool shown)
{
    /* The flip thread keeps screen_lock busy for as long as it has frames, so it is told first. */
    if (!shown) set_and_wake(display, &display->shown, false);
    pthread_mutex_lock(&display->screen_lock);
    if (shown) {
        if (!display->is_mirror) fbk_display_attach(display); /* a mirror's own thread does, so nothing waits for it */
        set_and_wake(display, &display->shown, true);
    } else {
        fbk_display_detach(display);
    }
    pthread_mutex_unlock(&display->screen_lock);
    fbk_mirror_set_shown(display->mirror, shown);
}
