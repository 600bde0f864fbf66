#include "kit/latency/game.h"

#include "core/error.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "fb/display/display.h"
#include "kit/latency/delays.h"

#include <fbkit/clock.h>
#include <fnmatch.h>
#include <inttypes.h>

enum { MOST_WAITING = 256 };

struct fbk_game_latency {
    FILE *out;
    char *path;
    int64_t started, duration;
    struct fbk_display_facts display;

    struct press {
        int64_t stamp;
        uint64_t frame;
    } waiting[MOST_WAITING]; /* for their frames to appear */
    int waiting_count;

    uint64_t presses, unchanged; /* `unchanged`: their frame was the same as the one before, so nothing was flipped */
    struct fbk_delays to_frame, to_flip;
};

static int fail_to_write(const char *path)
{
    return FBK_FAIL(errno, "FBKIT_LATENCY is '%s', which cannot be written: %s", path, strerror(errno));
}

int fbk_game_latency_open(struct fbk_game_latency **result)
{
    const char *path = fbk_setting("FBKIT_LATENCY");
    if (!path) return 0;
    if (fnmatch("[01]", path, 0) == 0 || fnmatch("*.htm*", path, FNM_CASEFOLD) == 0)
        return FBK_FAIL(EINVAL,
                        "FBKIT_LATENCY is '%s': name a text or .json file, or /dev/stderr. `fbkit latency --report` "
                        "makes a page from the JSON",
                        path);
    struct fbk_game_latency *latency = *result = fbk_alloc(1, sizeof *latency);
    if (!latency || !(latency->path = fbk_format("%s", path))) return fbk_failure();
    latency->started = fbk_now();
    /* Appending spares a log that /dev/stderr leads to. */
    latency->out = fopen(path, strncmp(path, "/dev/", strlen("/dev/")) == 0 ? "ae" : "we");
    return latency->out ? 0 : fail_to_write(path);
}

static void time_flips(struct fbk_game_latency *latency, const fbk_kit *kit)
{
    int kept = 0;
    for (int i = 0; i < latency->waiting_count; i++) {
        const struct press press = latency->waiting[i];
        const int64_t time = fbk_display_flip_time(kit->display, press.frame);
        if (time == FBK_FLIP_PENDING) latency->waiting[kept++] = press;
        if (time > 0) fbk_delays_add(&latency->to_flip, time - press.stamp);
    }
    latency->waiting_count = kept;
}

void fbk_game_latency_presented(struct fbk_game_latency *latency, const fbk_kit *kit)
{
    if (!latency) return;
    const uint64_t frame = fbk_display_query(kit->display).presented;
    if (fbk_display_timing(kit->display).changed) return;
    for (; latency->waiting_count && latency->waiting[latency->waiting_count - 1].frame == frame; latency->unchanged++)
        latency->waiting_count--;
}

void fbk_game_latency_took_input(struct fbk_game_latency *latency, const fbk_kit *kit)
{
    if (!latency || fbk_replaying()) return; /* a replay's stamps are those of another run */
    time_flips(latency, kit);
    const uint64_t frame = fbk_display_query(kit->display).presented + 1;
    const int64_t now = fbk_now();
    const fbk_event *event;
    int64_t last_stamp = 0; /* one press of a pad or a screen is several events with one stamp */
    for (int i = 0; (event = fbk_event_get(kit->input, i)); i++) {
        const bool is_switch =
            event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_BUTTON || event->type == FBK_EVENT_TOUCH;
        if (!is_switch || event->value != FBK_DOWN || !event->time || event->time == last_stamp) continue;
        last_stamp = event->time;
        latency->presses++;
        fbk_delays_add(&latency->to_frame, now - event->time);
        if (latency->waiting_count < MOST_WAITING)
            latency->waiting[latency->waiting_count++] = (struct press){ event->time, frame };
    }
}

void fbk_game_latency_stop(struct fbk_game_latency *latency, const fbk_kit *kit)
{
    if (!latency) return;
    time_flips(latency, kit);
    latency->duration = fbk_now() - latency->started;
    latency->display = fbk_display_facts(kit->display);
}

static void write_json(const struct fbk_game_latency *latency)
{
    struct fbk_json json = fbk_json_begin_result(latency->out, &latency->display, latency->duration);
    fbk_json_open(&json, "devices", '[');
    fbk_json_open(&json, NULL, '{');
    fbk_json_text(&json, "name", fbk_program_name());
    fbk_json_text(&json, "roles", "game");
    fbk_json_integer(&json, "presses", (int64_t)latency->presses);
    fbk_json_integer(&json, "unchanged_presses", (int64_t)latency->unchanged);
    fbk_delays_write_json(&latency->to_frame, &json, "to_frame_ms");
    fbk_delays_write_json(&latency->to_flip, &json, "to_flip_ms");
    fbk_json_close(&json, '}');
    fbk_json_close(&json, ']');
    fbk_json_open(&json, "not_measured", '[');
    if (!latency->display.vblank) fbk_json_text(&json, NULL, FBK_NO_VBLANK_NOTE);
    fbk_json_close(&json, ']');
    fbk_json_end_result(&json);
}

static void write_text(const struct fbk_game_latency *latency)
{
    const struct fbk_display_facts *display = &latency->display;
    FILE *out = latency->out;
    fprintf(out, "%" PRIu64 " frames in %.1f s on %s, at %s\n", display->frames, (double)latency->duration / 1e9,
            display->device, display->mode);
    if (display->vblank) fprintf(out, "%" PRIu64 " missed blanks, ", display->missed_blanks);
    fprintf(out,
            "%" PRIu64 " dropped frames\n%" PRIu64 " presses, of which %" PRIu64 " changed nothing in their frame\n",
            display->dropped_frames, latency->presses, latency->unchanged);
    if (latency->presses) fbk_delays_print_heading(out);
    fbk_delays_print(&latency->to_frame, out, "stamp to frame");
    fbk_delays_print(&latency->to_flip, out, "stamp to flip");
    if (!display->vblank) fputs("Not measured:\n- " FBK_NO_VBLANK_NOTE "\n", out);
}

int fbk_game_latency_close(struct fbk_game_latency *latency)
{
    if (!latency) return 0;
    if (latency->out) (fnmatch("*.json", latency->path, FNM_CASEFOLD) == 0 ? write_json : write_text)(latency);
    const int result = latency->out && (ferror(latency->out) | fclose(latency->out)) ? fail_to_write(latency->path) : 0;
    free(latency->path);
    free(latency);
    return result;
}
