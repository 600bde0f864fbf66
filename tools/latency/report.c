/* The figures, as text, JSON and CSV. */
#include "core/files/file.h"
#include "core/memory.h"
#include "core/text/utf8.h"
#include "tools/latency/latency.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_LIMITS = 4, STAGES = 4 };

static const char *const poll_settings[] = { "mousepoll", "kbpoll", "jspoll" };
static const char *const method_names[] = { NULL, "stream", "quantised" };

struct stage {
    const char *key, *title;
    struct percentiles times;
};

static void list_stages(const struct meter *meter, struct stage stages[STAGES])
{
    stages[0] = (struct stage){ "to_read_ms", "stamp to read", spread_percentiles(&meter->to_read) };
    stages[1] = (struct stage){ "to_frame_ms", "stamp to frame", spread_percentiles(&meter->to_frame) };
    stages[2] = (struct stage){ "to_flip_ms", "stamp to flip", spread_percentiles(&meter->to_flip) };
    stages[3] = (struct stage){ "behind_reference_ms", "behind reference", series_percentiles(&meter->delays) };
}

static int list_limits(const struct run *run, const char *limits[MOST_LIMITS])
{
    int count = 0;
    limits[count++] =
        "What comes before the kernel's stamp: the switch, the device's own scan and the wait for a USB poll. "
        "--reference measures that.";
    limits[count++] = "What comes after the flip: scan-out and the panel. A photodiode on the patch measures that.";
    if (!run->has_display)
        limits[count++] = "Flips: there was no display. Frames were timed by the clock, 60 a second.";
    else if (!run->vblank)
        limits[count++] =
            "The vertical blank: this display has none to report, so its flip event is only the end of the call.";
    if (run->lab->overruns) limits[count++] = "Some events: this tool fell too far behind to count them.";
    return count;
}

static bool read_poll_setting(int index, long *value)
{
    char path[64], text[16];
    snprintf(path, sizeof path, "/sys/module/usbhid/parameters/%s", poll_settings[index]);
    const bool exists = fbk_file_read_line(path, text, sizeof text);
    *value = strtol(text, NULL, 10);
    return exists;
}

static void text_histogram(FILE *out, const struct meter *meter)
{
    enum { BAR = 40 };
    uint64_t bins[HISTOGRAM_BINS];
    spread_histogram(&meter->interval_spread, bins);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        if (bins[bin])
            fprintf(out, "  interval %s%-5g ms %9" PRIu64 " %.*s\n", bin == HISTOGRAM_BINS - 1 ? ">" : "~",
                    histogram_centre_ms(bin), bins[bin],
                    (int)(1 + bins[bin] * (BAR - 1) / meter->interval_spread.count),
                    "########################################");
}

static void text_device(FILE *out, const struct lab_device *device)
{
    const struct meter *meter = &device->meter;
    const struct rate rate = meter_rate(meter, SERIES_LENGTH);
    fprintf(out, "%s (%s): %" PRIu64 " reports\n", device->label.name, device->label.path, meter->reports);
    if (!meter->reports) return;
    if (rate.method)
        fprintf(out, "  rate %.1f Hz%s, jitter %.3f ms", rate.hz,
                rate.method == RATE_QUANTISED ? " (from the grid of its stamps)" : "", rate.jitter_ms);
    else
        fputs("  rate unknown: too few reports, or no grid in their stamps", out);
    if (device->usb_interval_ms > 0) fprintf(out, "; USB interval %g ms", device->usb_interval_ms);
    fprintf(out, "\n  most keys held %d, chatter %" PRIu64 ", dropped %" PRIu64 "\n", meter->most_held, meter->chatter,
            meter->dropped);
    struct stage stages[STAGES];
    list_stages(meter, stages);
    for (const struct stage *stage = stages; stage < stages + STAGES; stage++)
        if (stage->times.count)
            fprintf(out, "  %-16s median %7.3f   p99 %7.3f   max %7.3f ms\n", stage->title, stage->times.median,
                    stage->times.p99, stage->times.max);
    text_histogram(out, meter);
}

void report_text(FILE *out, const struct run *run)
{
    for (int i = 0; i < run->lab->device_count; i++)
        if (run->lab->devices[i]->chosen) text_device(out, run->lab->devices[i]);
    if (!run->lab->device_count) fputs("There are no input devices.\n", out);
    long value;
    for (int i = 0; i < FBK_COUNT(poll_settings); i++)
        if (read_poll_setting(i, &value))
            fprintf(out, "usbhid.%s=%ld%s", poll_settings[i], value,
                    i + 1 < FBK_COUNT(poll_settings) ? " " : " (0 is the device's own interval)\n");
    const char *limits[MOST_LIMITS];
    fputs("\nNot measured:\n", out);
    for (int i = 0, count = list_limits(run, limits); i < count; i++) fprintf(out, "- %s\n", limits[i]);
    if (run->self_test) fprintf(out, "\nSelf-test: %s\n", run->self_test);
}

/* A device's name may be any bytes. All but plain ASCII is escaped, so the result is always JSON. */
static void json_text(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s%s", before, text ? "\"" : "null");
    if (!text) return;
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = fbk_utf8_next(&text, end), beyond = character - 0x10000;
        if (character >= ' ' && character < 0x7f)
            fprintf(out, character == '"' || character == '\\' ? "\\%c" : "%c", (char)character);
        else if (character < 0x10000)
            fprintf(out, "\\u%04" PRIx32, character);
        else
            fprintf(out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd800 + (beyond >> 10), 0xdc00 + (beyond & 0x3ff));
    }
    fputc('"', out);
}

static void json_number(FILE *out, const char *key, bool known, double value)
{
    fprintf(out, ", \"%s\": ", key);
    if (known)
        fprintf(out, "%.3f", value);
    else
        fputs("null", out);
}

static void json_device(FILE *out, const struct lab_device *device)
{
    const struct meter *meter = &device->meter;
    const struct rate rate = meter_rate(meter, SERIES_LENGTH);
    char roles[FBK_ROLES_TEXT_SIZE];
    json_text(out, "\n  {\"name\": ", device->label.name);
    json_text(out, ", \"path\": ", device->label.path);
    json_text(out, ", \"roles\": ", fbk_roles_text(device->roles, roles));
    fprintf(out, ", \"id\": \"%04x:%04x\", \"reports\": %" PRIu64, (unsigned)device->vendor, (unsigned)device->product,
            meter->reports);
    json_number(out, "rate_hz", rate.method, rate.hz);
    json_text(out, ", \"rate_method\": ", method_names[rate.method]);
    json_number(out, "jitter_ms", rate.method, rate.jitter_ms);
    json_number(out, "usb_interval_ms", device->usb_interval_ms > 0, device->usb_interval_ms);
    fprintf(out, ", \"max_keys_held\": %d, \"chatter\": %" PRIu64 ", \"dropped\": %" PRIu64, meter->most_held,
            meter->chatter, meter->dropped);
    struct stage stages[STAGES];
    list_stages(meter, stages);
    for (const struct stage *stage = stages; stage < stages + STAGES; stage++) {
        fprintf(out, ", \"%s\": %s", stage->key, stage->times.count ? "{" : "null");
        if (stage->times.count)
            fprintf(out, "\"count\": %" PRIu64 ", \"median\": %.3f, \"p99\": %.3f, \"max\": %.3f}", stage->times.count,
                    stage->times.median, stage->times.p99, stage->times.max);
    }
    uint64_t bins[HISTOGRAM_BINS];
    spread_histogram(&meter->interval_spread, bins);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        fprintf(out, "%s\"%g\": %" PRIu64, bin ? ", " : ", \"intervals_ms\": {", histogram_centre_ms(bin), bins[bin]);
    fputs("}}", out);
}

void report_json(FILE *out, const struct run *run)
{
    const struct lab *lab = run->lab;
    fprintf(out, "{\"version\": 1, \"seconds\": %.3f, \"devices\": [", (double)(lab->frame_time - lab->started) / 1e9);
    for (int i = 0, shown = 0; i < lab->device_count; i++) {
        if (!lab->devices[i]->chosen) continue;
        if (shown++) fputc(',', out);
        json_device(out, lab->devices[i]);
    }
    json_text(out, "],\n \"display\": ", run->has_display ? run->display : NULL);
    fprintf(out, ", \"vblank\": %s", run->vblank ? "true" : "false");
    json_number(out, "refresh_hz", run->refresh_hz > 0, run->refresh_hz);
    long value;
    for (int i = 0; i < FBK_COUNT(poll_settings); i++)
        if (read_poll_setting(i, &value)) fprintf(out, ", \"usbhid_%s\": %ld", poll_settings[i], value);
    json_text(out, ", \"self_test\": ", run->self_test);
    const char *limits[MOST_LIMITS];
    for (int i = 0, count = list_limits(run, limits); i < count; i++)
        json_text(out, i ? ",\n  " : ",\n \"not_measured\": [\n  ", limits[i]);
    fputs("]}\n", out);
}

void csv_heading(FILE *out)
{
    fputs("stamp_us,read_us,frame_us,device,name,type,code,value\n", out);
}

/* A spreadsheet would take a name that starts otherwise than with a letter for a formula, a number or a date. */
static void csv_text(FILE *out, const char *text)
{
    fputs(isalpha((unsigned char)*text) ? "\"" : "\"'", out);
    for (; *text; text++) {
        /* It may split at semicolons, whatever the quotes. */
        fputc(*text == ';' ? ',' : *text, out);
        if (*text == '"') fputc('"', out);
    }
    fputc('"', out);
}

void csv_row(FILE *out, const struct lab *lab, const struct sample *sample)
{
    const struct fbk_device_label *label = &lab->by_id[sample->device]->label;
    const char *type = libevdev_event_type_get_name(sample->type);
    fprintf(out, "%" PRId64 ",%" PRId64 ",%" PRId64 ",%s,", sample->stamp / 1000, sample->read / 1000,
            lab->frame_time / 1000, label->path);
    csv_text(out, label->name);
    fprintf(out, ",%s,%s,", type ? type : "unknown", sample_code_name(sample));
    if (!sample->is_secret || sample->type == EV_KEY) fprintf(out, "%" PRId32, sample->value);
    fputc('\n', out);
}
