#include "tools/latency/output/live.h"

#include "core/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

enum { LEFT = 4, TOP = 15, PATCH = 64, LINE = FBK_FONT_HEIGHT, CARD_WIDTH = LAB_WIDTH - PATCH - 2 * LEFT };
enum { COLUMNS = CARD_WIDTH / FBK_FONT_WIDTH, SHORTEST_PLOT = 14, DOUBLINGS = 11 };

/* A device's part of the screen. Lines are drawn in order of importance, for as long as they fit. */
struct card {
    fbk_surface *screen;
    int y, bottom;
};

static void add_line(struct card *card, int color, const char *format, ...) FBK_PRINTF(3);

static void add_line(struct card *card, int color, const char *format, ...)
{
    if (card->y + LINE > card->bottom) return;
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fbk_text(card->screen, LEFT, card->y, color, "%.*s", COLUMNS, text);
    card->y += LINE;
}

static void add_delay(struct card *card, const struct live_figures *figures, enum stage stage)
{
    const struct fbk_delay_summary *delay = &figures->delays[stage];
    if (delay->count)
        add_line(card, FBK_WHITE, "%-14s%7.2f ms, p99 %.2f", stage_names[stage].title, delay->mean, delay->p99);
}

/* Each interval is a dot, newest on the right, on a scale of doublings from 1/8 ms. */
static void draw_intervals(const struct card *card, const struct subject *subject)
{
    enum { PLOT_LEFT = LEFT + 20, WIDTH = CARD_WIDTH - 20, TALLEST = 110 };
    static const char *const labels[] = { "1/8", "1", "8", "64" };
    const int height = FBK_MIN(card->bottom - card->y - 8, TALLEST), bottom = card->y + 3 + height;
    if (height < SHORTEST_PLOT) return;
    for (int i = 0; i < FBK_COUNT(labels); i++) {
        const int y = bottom - 3 * i * height / DOUBLINGS;
        fbk_line(card->screen, PLOT_LEFT, y, PLOT_LEFT + WIDTH, y, FBK_DARK_GRAY);
        if (3 * height / DOUBLINGS >= LINE + 4 || i % 2)
            fbk_text(card->screen, LEFT, y - 4, FBK_GRAY, "%3s", labels[i]);
    }
    int32_t intervals[WIDTH];
    const int count = subject_intervals(subject, intervals, WIDTH);
    for (int i = 0; i < count; i++) {
        const float doublings = fminf(log2f(fmaxf((float)intervals[i] / 125, 1)), DOUBLINGS);
        fbk_put_pixel(card->screen, PLOT_LEFT + WIDTH - count + i,
                      bottom - (int)(doublings * (float)height / DOUBLINGS + 0.5f), FBK_CYAN);
    }
}

static void draw_card(struct card card, const struct live *live, const struct run *run, const struct subject *subject)
{
    const struct lab_device *device = subject->device;
    const struct live_figures *figures = &live->shown[device->index];
    const struct rate *rate = &figures->rate;
    const bool has_rate = live->has_figures[device->index] && !rate->unknown,
               is_roomy = card.bottom - card.y > 9 * LINE;
    fbk_line(card.screen, LEFT, card.y - 2, LEFT + CARD_WIDTH, card.y - 2, FBK_NAVY);
    const fbk_text_options right = { .color = has_rate ? FBK_GREEN : FBK_GRAY, .align = FBK_ALIGN_RIGHT };
    fbk_text_with(card.screen, LEFT + CARD_WIDTH, card.y, &right, has_rate ? "%.0f Hz" : "? Hz", rate->polling_hz);
    add_line(&card, FBK_YELLOW, "%.*s", COLUMNS - 8, device->label.name);
    add_delay(&card, figures, BEHIND_REFERENCE);
    add_delay(&card, figures, TO_FLIP);
    if (rate->delivered_hz > 0 && has_rate)
        add_line(&card, FBK_LIGHT_GRAY, "%.0f/s delivered%s, %.0f%% missed", rate->delivered_hz,
                 rate->burst_size > 0 ? " in bursts" : "", 100.0 * rate->missed_polls / FBK_MAX(rate->polls, 1));
    if (figures->pairing.causes)
        add_line(&card, FBK_LIGHT_GRAY, "%zu of %zu presses missed", figures->pairing.missed, figures->pairing.causes);
    if (is_roomy) {
        add_delay(&card, figures, TO_FRAME);
        add_delay(&card, figures, TO_READ);
        add_line(&card, FBK_LIGHT_GRAY, "Most held %d  Chatter %" PRIu64 "  Dropped %" PRIu64, device->meter.most_held,
                 device->meter.chatter, device->meter.dropped);
    }
    const struct subject *sensor = run_sensor_of(run, subject);
    draw_intervals(&card, sensor ? sensor : subject);
}

void live_draw(const struct live *live, const struct run *run, bool is_lit)
{
    const struct lab *lab = &run->lab;
    fbk_surface *screen = lab->screen;
    const int side = screen->width - PATCH, bottom = screen->height - LINE - 2;
    lab_draw_frame(lab, "fbkit latency");
    fbk_fill_rect(screen, side, 13, PATCH, PATCH, is_lit ? FBK_WHITE : FBK_BLACK);
    fbk_draw_rect(screen, side - 1, 12, PATCH + 2, PATCH + 2, FBK_DARK_GRAY);
    fbk_text(screen, side + 2, 100, FBK_GRAY,
             "Dots: the\ntime from\nreport to\nreport,\nin ms\n\nCtrl+F12\nsaves a\npicture");
    fbk_text(screen, LEFT, bottom, FBK_GRAY, "%s",
             *lab->message         ? lab->message
             : run->display.vblank ? "Delays are means."
                                   : "This display reports no real flip.");
    /* A frame that changed nothing would never be flipped, and its reports never timed. */
    fbk_put_pixel(screen, (int)(lab->frames % screen->width), screen->height - 1, FBK_DARK_GRAY);

    const struct subject *active[LIVE_DEVICES];
    const int count = live_list(run, active), shown = FBK_MIN(count, LIVE_DEVICES);
    if (!count)
        fbk_text(screen, LEFT, TOP, FBK_LIGHT_GRAY,
                 lab->device_count ? "Move or press something." : "Plug in a device.");
    if (count > shown) fbk_text(screen, side + 2, 84, FBK_ORANGE, "%d more", count - shown);
    for (int i = 0; i < shown; i++)
        draw_card((struct card){ screen, TOP + i * (bottom - TOP) / shown, TOP + (i + 1) * (bottom - TOP) / shown },
                  live, run, active[i]);
}
