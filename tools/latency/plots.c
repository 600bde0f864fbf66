/* The live view: the last device to be used, and the patch. */
#include "core/clock.h"
#include "core/memory.h"
#include "tools/latency/latency.h"

#include <inttypes.h>
#include <math.h>

enum { LEFT = 4, PATCH = 64, LINE = FBK_FONT_HEIGHT, LIVE_INTERVALS = 1024, PLOT_TOP = 112, PLOT_HEIGHT = 48 };

static void draw_times(fbk_surface *screen, int y, const char *title, struct percentiles times)
{
    fbk_text(screen, LEFT, y, FBK_GRAY, "%s", title);
    if (times.count) fbk_text(screen, LEFT + 90, y, FBK_WHITE, "%7.2f %7.2f %7.2f", times.median, times.p99, times.max);
}

static void draw_figures(fbk_surface *screen, const struct plots *plots, bool has_reference)
{
    const struct lab_device *device = plots->device;
    const struct meter *meter = &device->meter;
    fbk_text(screen, LEFT, 16, FBK_YELLOW, "%.41s", device->label.name);
    if (plots->rate.method)
        fbk_text(screen, LEFT, 27, FBK_GREEN, "%.0f Hz, jitter %.2f ms", plots->rate.hz, plots->rate.jitter_ms);
    else
        fbk_text(screen, LEFT, 27, FBK_GRAY, "Rate unknown: keep going");
    if (device->usb_interval_ms > 0) fbk_text(screen, 170, 27, FBK_LIGHT_GRAY, "USB %g ms", device->usb_interval_ms);
    fbk_text(screen, LEFT, 38, FBK_LIGHT_GRAY, "Most held %d  Chatter %" PRIu64 "  Dropped %" PRIu64, meter->most_held,
             meter->chatter, meter->dropped);
    fbk_text(screen, LEFT, 52, FBK_GRAY, "ms from stamp   median     p99     max");
    draw_times(screen, 62, "to read", spread_percentiles(&meter->to_read));
    draw_times(screen, 72, "to frame", spread_percentiles(&meter->to_frame));
    draw_times(screen, 82, "to flip", spread_percentiles(&meter->to_flip));
    if (has_reference) draw_times(screen, 92, "behind ref.", series_percentiles(&meter->delays));
}

/* Each interval is a dot, newest on the right, on the histogram's scale of doublings. */
static void draw_intervals(fbk_surface *screen, const struct meter *meter)
{
    enum { PLOT_LEFT = 28, STEP = PLOT_HEIGHT / HISTOGRAM_BINS, BOTTOM = PLOT_TOP + PLOT_HEIGHT };
    const int right = screen->width - LEFT;
    fbk_text(screen, LEFT, PLOT_TOP - LINE, FBK_GRAY, "Intervals, ms");
    for (int bin = 0; bin < HISTOGRAM_BINS; bin += 3) {
        fbk_line(screen, PLOT_LEFT, BOTTOM - bin * STEP, right, BOTTOM - bin * STEP, FBK_DARK_GRAY);
        fbk_text(screen, LEFT, BOTTOM - bin * STEP - 4, FBK_GRAY, "%3.3s",
                 (const char *const[]){ "1/8", "1", "8", "64" }[bin / 3]);
    }
    for (int age = 0; age < FBK_MIN(series_length(&meter->intervals), right - PLOT_LEFT); age++) {
        const double doublings = log2(fmax(series_get(&meter->intervals, age) / 1e3 / histogram_centre_ms(0), 1));
        fbk_put_pixel(screen, right - age, BOTTOM - (int)lround(fmin(doublings * STEP, PLOT_HEIGHT)), FBK_CYAN);
    }
}

static void draw_histogram(fbk_surface *screen, const struct meter *meter)
{
    enum { BOTTOM = 206, HEIGHT = 36, WIDTH = 26 };
    uint64_t bins[HISTOGRAM_BINS], most = 1;
    spread_histogram(&meter->interval_spread, bins);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) most = FBK_MAX(most, bins[bin]);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        const int x = LEFT + bin * WIDTH, height = (int)((bins[bin] * HEIGHT + most - 1) / most);
        const fbk_text_options centred = { .color = FBK_GRAY, .align = FBK_ALIGN_CENTER };
        fbk_fill_rect(screen, x + 1, BOTTOM - height, WIDTH - 2, height, FBK_BLUE);
        if (bin < 3)
            fbk_text_with(screen, x + WIDTH / 2, BOTTOM + 2, &centred, "1/%d", 8 >> bin);
        else
            fbk_text_with(screen, x + WIDTH / 2, BOTTOM + 2, &centred, "%g", histogram_centre_ms(bin));
    }
    fbk_line(screen, LEFT, BOTTOM, LEFT + HISTOGRAM_BINS * WIDTH - 1, BOTTOM, FBK_DARK_GRAY);
}

void plots_draw(struct plots *plots, const struct lab *lab, bool vblank)
{
    fbk_surface *screen = lab->screen;
    lab_draw_frame(lab, "fbkit latency");
    fbk_fill_rect(screen, screen->width - PATCH, 13, PATCH, PATCH, plots->is_lit ? FBK_WHITE : FBK_BLACK);
    fbk_draw_rect(screen, screen->width - PATCH - 1, 12, PATCH + 2, PATCH + 2, FBK_DARK_GRAY);
    fbk_text(screen, LEFT, screen->height - LINE - 2, FBK_GRAY, "Not seen: USB polling, the panel%s",
             vblank ? "" : ", a real flip");
    /* A frame that changed nothing would never be flipped, and its reports never timed. */
    fbk_put_pixel(screen, (int)(lab->frames % screen->width), screen->height - 1, FBK_DARK_GRAY);
    if (!plots->device) {
        fbk_text(screen, LEFT, 16, FBK_LIGHT_GRAY,
                 lab->device_count ? "Move or press something." : "Plug in a device.");
        return;
    }
    if (lab->frame_time - plots->rate_time > FBK_SECOND / 4) {
        plots->rate = meter_rate(&plots->device->meter, LIVE_INTERVALS);
        plots->rate_time = lab->frame_time;
    }
    fbk_text(screen, 100, 1, FBK_LIGHT_GRAY, "Reports: %" PRIu64, plots->device->meter.reports);
    draw_figures(screen, plots, lab->options.reference != NULL);
    draw_intervals(screen, &plots->device->meter);
    draw_histogram(screen, &plots->device->meter);
}
