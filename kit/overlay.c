#include "audio/output/output.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/files/program.h"
#include "core/recording/recording.h"
#include "core/watched.h"
#include "fb/display/display.h"
#include "fb/palette.h"
#include "kit/open_kit.h"

#include <fbkit.h>
#include <stdio.h>
#include <unistd.h>

enum { GRAPH_HEIGHT = 20, PANEL_HEIGHT = 6 * FBK_FONT_HEIGHT + GRAPH_HEIGHT + 4, MESSAGE_SECONDS = 3 };
enum { MEAN_FRAMES = 16, GLANCES_A_SECOND = 4 };

void fbk_set_overlay(fbk_kit *kit, bool shown)
{
    if (kit) fbk_kit_inside(kit)->overlay.shown = shown;
}

int fbk_screenshot(fbk_kit *kit, const char *path)
{
    if (!kit) return FBK_FAIL_GIVEN_NULL();
    return fbk_display_save(kit->display, path);
}

void fbk_save_numbered_shot(fbk_display *display, char *message, size_t size)
{
    char name[128];
    int number = 0;
    do snprintf(name, sizeof name, "%.100s-%d.png", fbk_program_name(), ++number);
    while (access(name, F_OK) == 0);
    const bool saved = fbk_display_save(display, name) == 0;
    snprintf(message, size, saved ? "Saved %s" : "%.150s", saved ? name : fbk_error());
}

/* Keeps running means. On average a press waits half a tick to be taken, and then for that tick's frame to appear. */
static void measure_lag(struct fbk_overlay *overlay, const fbk_kit *kit)
{
    const fbk_display_info display = fbk_display_query(kit->display);
    const uint64_t age = display.presented - display.flip_frame + 1;
    if (display.flip_frame == overlay->measured_frame || age > FBK_MIN(kit->ticks, FBK_OVERLAY_FRAMES - 1)) return;
    const int64_t start = overlay->starts[(kit->ticks - age) % FBK_OVERLAY_FRAMES];
    const int64_t weight = overlay->measured_frame ? MEAN_FRAMES : 1;
    overlay->lag += (FBK_SECOND / kit->fps / 2 + display.flip_time - start - overlay->lag) / weight;
    overlay->spare += (display.spare - overlay->spare) / weight;
    overlay->measured_frame = display.flip_frame;
}

static void show_watch_message(struct fbk_overlay *overlay, const fbk_kit *kit)
{
    const int period = kit->fps / GLANCES_A_SECOND + 1;
    char path[PATH_MAX];
    if (!overlay->message_ticks && kit->ticks % (uint64_t)period == 0 && fbk_watch_path(FBK_WATCH_MESSAGE, path) &&
        fbk_file_read_line(path, overlay->message, sizeof overlay->message))
        overlay->message_ticks = period;
}

void fbk_overlay_begin_frame(struct fbk_overlay *overlay, fbk_kit *kit, bool keys_work)
{
    overlay->frame_start = overlay->starts[kit->ticks % FBK_OVERLAY_FRAMES] = fbk_now();
    if (overlay->shown) measure_lag(overlay, kit);
    if (!keys_work) return;
    if (overlay->watched) show_watch_message(overlay, kit);
    /* In a quick chord, Ctrl comes up in the frame in which the other key goes down. */
    const bool ctrl = kit->key[KEY_LEFTCTRL] || kit->key[KEY_RIGHTCTRL] || kit->released[KEY_LEFTCTRL] ||
                      kit->released[KEY_RIGHTCTRL];
    if (fbk_clip_serve(&overlay->clip, ctrl && kit->pressed[KEY_F10], overlay->message))
        overlay->message_ticks = MESSAGE_SECONDS * kit->fps;
    if (ctrl && kit->pressed[KEY_F11]) overlay->shown = !overlay->shown;
    if (!ctrl || !kit->pressed[KEY_F12]) return;
    fbk_save_numbered_shot(kit->display, overlay->message, sizeof overlay->message);
    overlay->message_ticks = MESSAGE_SECONDS * kit->fps;
}

/* The graph has a bar for each frame's work. Its full height is a whole tick. */
static void draw_panel(const struct fbk_overlay *overlay, const fbk_kit *kit, int paper, int ink)
{
    const int count = (int)FBK_MIN(kit->ticks, (uint64_t)FBK_OVERLAY_FRAMES - 1);
    const int64_t tick = FBK_SECOND / kit->fps;
    const int good = fbk_palette_nearest(kit->palette, 0x00e000), bad = fbk_palette_nearest(kit->palette, 0xff0000);
    int64_t total = 0, most = 0, oldest = overlay->frame_start;
    fbk_fill_rect(overlay->layer, 0, 0, 26 * FBK_FONT_WIDTH, PANEL_HEIGHT, paper);
    for (int age = 1; age <= count; age++) {
        const uint64_t slot = (kit->ticks - age) % FBK_OVERLAY_FRAMES;
        const int64_t work = overlay->work[slot];
        const int height = (int)FBK_MIN(work * GRAPH_HEIGHT / tick + 1, GRAPH_HEIGHT);
        fbk_fill_rect(overlay->layer, 2 + FBK_OVERLAY_FRAMES - age, PANEL_HEIGHT - 1 - height, 1, height,
                      work > tick ? bad : good);
        total += work;
        most = FBK_MAX(most, work);
        oldest = overlay->starts[slot];
    }
    const fbk_display_info display = fbk_display_query(kit->display);
    fbk_text(overlay->layer, 2, 1, ink,
             "%.1f fps, %llu late\nwork %.2f ms, most %.2f\nlag %.1f ms, spare %.1f\n%llu missed, %llu underruns",
             count ? count * 1e9 / (double)FBK_MAX(overlay->frame_start - oldest, 1) : 0,
             (unsigned long long)overlay->late, (double)total / 1e6 / FBK_MAX(count, 1), (double)most / 1e6,
             (double)overlay->lag / 1e6, (double)overlay->spare / 1e6,
             (unsigned long long)(display.vblank ? display.missed : display.dropped),
             (unsigned long long)fbk_audio_underruns(kit->audio));
    fbk_text(overlay->layer, 2, 1 + 4 * FBK_FONT_HEIGHT, ink, "%d colours free\noff by %.1f, most %.1f",
             overlay->free_entries, fbk_palette_load_distance(kit->palette), kit->palette->worst_distance);
}

static void draw_layer(struct fbk_overlay *overlay, const fbk_kit *kit)
{
    fbk_surface_set_palette(overlay->layer, kit->palette);
    fbk_clear(overlay->layer, 0);
    const int paper = fbk_palette_nearest(kit->palette, 0), ink = fbk_palette_nearest(kit->palette, 0xffffff);
    if (overlay->shown && overlay->recount_ticks-- <= 0) {
        overlay->free_entries = fbk_palette_free_entries(kit->palette);
        overlay->recount_ticks = kit->fps;
    }
    if (overlay->shown) draw_panel(overlay, kit, paper, ink);
    if (!overlay->message_ticks) return;
    overlay->message_ticks--;
    const fbk_text_options style = {
        .color = ink, .outline = paper, .valign = FBK_ALIGN_BOTTOM, .wrap = kit->screen->width - 4
    };
    fbk_text_with(overlay->layer, 2, kit->screen->height - 1, &style, "%s", overlay->message);
}

static fbk_pixels with_overlay(struct fbk_overlay *overlay, const fbk_kit *kit, fbk_pixels pixels, int bytes)
{
    if (!overlay->layer) overlay->layer = fbk_surface_new(pixels.width, pixels.height);
    if (!overlay->copy) overlay->copy = fbk_alloc((size_t)pixels.width * (size_t)pixels.height, sizeof(uint32_t));
    if (!overlay->layer || !overlay->copy) return pixels;
    draw_layer(overlay, kit);
    const struct fbk_pixel_format format = bytes == 2 ? FBK_RGB565 : FBK_XRGB8888;
    const int pitch = pixels.width * bytes;
    for (int y = 0; y < pixels.height; y++) {
        uint8_t *row = overlay->copy + (size_t)y * (size_t)pitch;
        memcpy(row, (const uint8_t *)pixels.data + (ptrdiff_t)y * pixels.pitch, (size_t)pitch);
        for (int x = 0; x < pixels.width; x++) {
            const uint8_t index = overlay->layer->pixels[y * overlay->layer->pitch + x];
            if (!index) continue;
            const uint32_t pixel = bytes == 1 ? index : fbk_pixel_pack(&format, fbk_palette_color(kit->palette, index));
            memcpy(row + x * bytes, &pixel, (size_t)bytes);
        }
    }
    pixels.data = overlay->copy;
    pixels.pitch = pitch;
    return pixels;
}

void fbk_overlay_release(struct fbk_overlay *overlay)
{
    fbk_surface_free(overlay->layer);
    free(overlay->copy);
    overlay->layer = NULL;
    overlay->copy = NULL;
}

int fbk_overlay_present(struct fbk_overlay *overlay, fbk_kit *kit, fbk_pixels pixels, int pixel_bytes)
{
    fbk_clip_keep(&overlay->clip, kit, &pixels, pixel_bytes);
    if (fbk_resuming()) {
        if (fbk_now() < overlay->next_glimpse) return 0;
        overlay->next_glimpse = fbk_now() + FBK_SECOND / 10;
    }
    if (overlay->shown || overlay->message_ticks) pixels = with_overlay(overlay, kit, pixels, pixel_bytes);
    const int result = fbk_display_present_any(kit->display, &pixels, kit->palette, kit->raster);
    if (!overlay->frame_start) return result;
    const int64_t work = overlay->work[kit->ticks % FBK_OVERLAY_FRAMES] = fbk_now() - overlay->frame_start;
    overlay->late += work > FBK_SECOND / kit->fps;
    return result;
}
