#include "tools/latency/output/html.h"

#include "core/memory.h"
#include "core/text/number.h"
#include "core/text/utf8.h"

#include <inttypes.h>
#include <math.h>

enum { WIDTH = 360, MARGIN = 14, PLOT_WIDTH = WIDTH - 2 * MARGIN, TOP = 14, BOTTOM = 104, MOST_BARS = 400 };

void html_head(FILE *out)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
          "<title>Input latency</title>\n<style>\n"
          ":root { color-scheme: light dark; --faint: #667; --rule: #ccd; --bar: #2b6cb0; --mark: #c2410c }\n"
          "@media (prefers-color-scheme: dark) { :root { --faint: #99a; --rule: #445; --bar: #63a4e8; --mark: #fb923c "
          "} }\n"
          "body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; font-variant-numeric: tabular-nums }\n"
          "table { border-collapse: collapse }\n"
          "th, td { padding: .25em 1.2em .25em 0; text-align: left; vertical-align: top; border-top: 1px solid "
          "var(--rule) }\n"
          "td, thead th + th { width: 380px; min-width: 300px; overflow-wrap: anywhere; unicode-bidi: isolate }\n"
          "thead th { font-size: 1.15em; border: 0 }\n"
          "tbody th { font-weight: normal; color: var(--faint); white-space: nowrap }\n"
          "tbody th[colspan] { font-weight: bold; color: inherit; padding-top: 1.3em; border: 0 }\n"
          "dl { display: flex; justify-content: space-between; gap: .5em; margin: 0 0 .5em; font-size: 13px; "
          "white-space: nowrap }\n"
          "dt, p, li { color: var(--faint) } dd { margin: 0 } p { max-width: 50em } ul { margin: 0; padding-left: "
          "1.2em }\n"
          "svg { width: 100%; font-size: 10px; text-anchor: middle } rect { fill: var(--bar) } text { fill: "
          "var(--faint) }\n"
          "line { stroke: var(--faint) } line.mark { stroke: var(--mark); stroke-dasharray: 3 2 } text.mark { fill: "
          "var(--mark) }\n"
          "</style>\n",
          out);
}

void html_text(FILE *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = fbk_utf8_next(&text, end);
        const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
        if (is_control || character > 0x7f || strchr("<>&\"'", (int)character))
            fprintf(out, "&#%" PRIu32 ";", is_control ? FBK_REPLACEMENT : character);
        else
            fputc((int)character, out);
    }
}

static double x_of(struct axis axis, double ms)
{
    return MARGIN + PLOT_WIDTH * (ms - axis.low) / (axis.high - axis.low);
}

static void draw_axis(FILE *out, struct axis axis)
{
    const double rough = (axis.high - axis.low) / 8, power = pow(10, floor(log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    fprintf(out, "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>", MARGIN, BOTTOM, WIDTH - MARGIN, BOTTOM);
    for (int i = 0; i < 10; i++) {
        const double tick = (ceil(axis.low / step) + i) * step, x = x_of(axis, tick);
        if (tick <= axis.high)
            fprintf(out, "<line x1=\"%.1f\" y1=\"%d\" x2=\"%.1f\" y2=\"%d\"/><text x=\"%.1f\" y=\"%d\">%g</text>", x,
                    BOTTOM, x, BOTTOM + 4, x, BOTTOM + 15, tick + 0.0);
    }
}

/* Bins are joined only where there are more than the plot can show. Returns the count that lies beyond the axis. */
static double draw_bars(FILE *out, fbk_node histogram, struct axis axis)
{
    const double bin = fmax(fbk_node_number(histogram, "bin_ms", 0), 1e-3);
    const double width = bin * ceil((axis.high - axis.low) / bin / (MOST_BARS - 2)),
                 first = floor(axis.low / width) * width;
    double bars[MOST_BARS] = { 0 }, most = 1, beyond = 0;
    FBK_EACH_CHILD (pair, histogram, "bins") {
        const char *text = fbk_node_value(pair);
        const double from = fbk_read_number(&text);
        text += *text == ',';
        const double count = fmax(fbk_read_number(&text), 0), bar = (from + bin / 2 - first) / width;
        if (bar >= 0 && bar < MOST_BARS && from < axis.high)
            most = fmax(most, bars[(int)bar] += count);
        else
            beyond += count;
    }
    for (int i = 0; i < MOST_BARS; i++) {
        const double height = fmax((BOTTOM - TOP) * bars[i] / most, 1), left = x_of(axis, first + i * width);
        if (bars[i] > 0)
            fprintf(
                out,
                "<rect x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\"><title>%g to %g ms: %.0f</title></rect>",
                left, BOTTOM - height, fmax(x_of(axis, first + (i + 1) * width) - left, 1), height, first + i * width,
                first + (i + 1) * width, bars[i]);
    }
    return beyond;
}

static void draw_plot(FILE *out, fbk_node delay, struct axis axis)
{
    fprintf(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"histogram\">", WIDTH, BOTTOM + 20);
    const double beyond = draw_bars(out, fbk_node_child(delay, "histogram"), axis);
    const double median = x_of(axis, fbk_node_number(delay, "median", 0));
    draw_axis(out, axis);
    fprintf(out,
            "<line class=\"mark\" x1=\"%.1f\" y1=\"%d\" x2=\"%.1f\" y2=\"%d\"/><text class=\"mark\" x=\"%.1f\" "
            "y=\"9\">median</text>",
            median, TOP - 2, median, BOTTOM, fmax(median, 20));
    if (beyond > 0) fprintf(out, "<text x=\"%d\" y=\"24\" text-anchor=\"end\">%.0f longer</text>", WIDTH, beyond);
    fputs("</svg>", out);
}

void html_delay(FILE *out, fbk_node delay, struct axis axis)
{
    static const char *const figures[] = { "count", "min", "mean", "sd", "median", "p99", "max" };
    if (fbk_node_child(delay, "histogram").at) draw_plot(out, delay, axis);
    fputs("<dl>", out);
    for (int i = 0; i < FBK_COUNT(figures); i++) {
        const double value = fbk_node_number(delay, figures[i], NAN);
        if (!isnan(value))
            fprintf(out, "<div><dt>%s</dt><dd>%.*f</dd></div>", figures[i],
                    i == 0            ? 0
                    : fabs(value) < 1 ? 3
                                      : 2,
                    value);
    }
    fputs("</dl>", out);
}
