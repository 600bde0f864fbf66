#include "audio/mixer/mixer.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "fb/display/display.h"
#include "input/input.h"
#include "kit/open_kit.h"

#include <fbkit/kiosk.h>

/* Dimming takes a step each second, from full brightness down to a quarter. */
enum { STEPS = 8, DIMMEST_STEP = 6, MAX_SECONDS = 1000000 };

/* Longer than the pauses of an alarm, since a TV takes a second or two to find its signal again. */
enum { LINK_SECONDS = 5 };

int fbk_idle_read_settings(struct fbk_idle *idle, const fbk_config *config)
{
    idle->dim_seconds = config->dim_seconds;
    idle->blank_seconds = config->blank_seconds;
    if (config->dim_seconds < 0 || config->blank_seconds < 0)
        return FBK_FAIL(EINVAL, "dim_seconds and blank_seconds cannot be negative: 0 is never");
    if (fbk_setting_number("FBKIT_DIM", 0, MAX_SECONDS, &idle->dim_seconds) < 0 ||
        fbk_setting_number("FBKIT_BLANK", 0, MAX_SECONDS, &idle->blank_seconds) < 0)
        return fbk_failure();
    return 0;
}

static void apply_darkness(struct fbk_idle *idle, fbk_kit *kit, float darkness)
{
    const bool was_away = atomic_exchange(&idle->was_away, false);
    if (darkness == idle->applied_darkness && !(was_away && darkness > 0)) return;
    const fbk_display_info display = fbk_display_query(kit->display);
    if (!idle->has_looked && !kit->display->mirror && fbk_backlight_may_light(&display))
        fbk_backlight_open(&idle->backlight, FBK_BACKLIGHT_FOLDER);
    idle->has_looked = true;
    idle->applied_darkness = darkness;
    const bool by_backlight =
        fbk_console_away() ? idle->backlight.full : fbk_backlight_set(&idle->backlight, 1 - darkness);
    fbk_display_set_darkness(kit->display, by_backlight && darkness < 1 ? 0 : darkness);
}

/*
 * HDMI carries the sound too, so a dark screen is turned off only while all is silent. Not every screen can be turned
 * off, so the black picture first gets a second to appear.
 */
static void apply_sleep(struct fbk_idle *idle, fbk_kit *kit)
{
    const bool is_dark = idle->applied_darkness >= 1;
    if (!is_dark || !fbk_mixer_is_silent(kit->mixer))
        idle->link_until = kit->ticks + (is_dark ? LINK_SECONDS : 1) * (uint64_t)kit->fps;
    const bool asleep = is_dark && kit->ticks >= idle->link_until;
    if (asleep != idle->is_asleep) fbk_display_set_asleep(kit->display, asleep);
    idle->is_asleep = asleep;
}

static void settle(struct fbk_idle *idle, fbk_kit *kit)
{
    const int64_t seconds = (int64_t)((kit->ticks - idle->active_tick) / (uint64_t)kit->fps);
    const bool blank = idle->blank_seconds && seconds >= idle->blank_seconds;
    const int64_t step = idle->dim_seconds ? FBK_CLAMP(seconds - idle->dim_seconds + 1, 0, DIMMEST_STEP) : 0;
    idle->resting = blank || step;
    fbk_input_swallow_next(kit->input, idle->resting);
    apply_darkness(idle, kit, blank ? 1 : 1 - (1 - idle->darkness) * (float)(STEPS - step) / STEPS);
    apply_sleep(idle, kit);
}

static bool has_input(const fbk_kit *kit)
{
    const fbk_event *event;
    for (int i = 0; (event = fbk_event_get(kit->input, i)); i++)
        if (event->type == FBK_EVENT_POINTER || event->type == FBK_EVENT_WHEEL || event->type == FBK_EVENT_TOUCH ||
            event->type == FBK_EVENT_DIAL || event->type == FBK_EVENT_TEXT)
            return true;
    /* A stick at rest still trembles, so it counts only beyond its dead zone. */
    const fbk_pad *pad = fbk_input_any_pad(kit->input);
    for (int axis = 0; axis < FBK_PAD_AXES; axis++)
        if (pad->axis[axis] != 0) return true;
    return memchr(kit->key, true, sizeof kit->key) || memchr(pad->held, true, sizeof pad->held);
}

void fbk_idle_tick(struct fbk_idle *idle, fbk_kit *kit)
{
    /* A touch that wakes the screen is swallowed, so a recording has to be told of it. */
    uint8_t woken = fbk_input_last_time(kit->input) != idle->last_input;
    idle->last_input = fbk_input_last_time(kit->input);
    if (idle->resting) fbk_observe(FBK_OBSERVED_WAKING, &woken, sizeof woken);
    if (idle->resting ? woken : has_input(kit)) idle->active_tick = kit->ticks;
    settle(idle, kit);
}

double fbk_idle_seconds(const fbk_kit *kit)
{
    return kit ? (double)(kit->ticks - ((const struct fbk_open_kit *)kit)->idle.active_tick) / kit->fps : 0;
}

void fbk_wake(fbk_kit *kit)
{
    if (!kit) return;
    fbk_kit_inside(kit)->idle.active_tick = kit->ticks;
    settle(&fbk_kit_inside(kit)->idle, kit);
}

void fbk_set_brightness(fbk_kit *kit, float level)
{
    if (!kit) return;
    fbk_kit_inside(kit)->idle.darkness = level >= 1 ? 0 : level > 0 ? 1 - level : 1;
    settle(&fbk_kit_inside(kit)->idle, kit);
}

bool fbk_locked(const fbk_kit *kit)
{
    return kit && ((const struct fbk_open_kit *)kit)->locked && !fbk_setting_launched();
}
