#include "tools/latency/output/report.h"

#include "core/files/file.h"
#include "core/memory.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LIMITS = 6, DOUBLINGS = 12 };

static const char *const poll_settings[] = { "mousepoll", "kbpoll", "jspoll" };

static int list_limits(const struct run *run, const char *limits[MOST_LIMITS])
{
    const struct rig *rig = &run->rig;
    int count = 0;
    if (!run_reference(run))
        limits[count++] =
            "What comes before the kernel's stamp: the switch, the device's own scan and the wait for a USB poll. "
            "--press or --reference measures that.";
    if (!rig->options.light_line)
        limits[count++] = "What comes after the flip: scan-out and the panel. --light measures that.";
    else if (!rig->flashes.count)
        limits[count++] = "The light: the sensor saw no flash. Put it on the patch, and shade it from other light.";
    if (!*run->display.device)
        limits[count++] = "Flips: there was no display. Frames were timed by the clock, 60 a second.";
    else if (!run->display.vblank)
        limits[count++] = FBK_NO_VBLANK_NOTE;
    if (run->lab.overruns) limits[count++] = "Some events: this tool fell too far behind to count them.";
    bool has_rough = false, has_answer = false;
    for (size_t i = 0; i < rig->presses.count; i++) has_rough |= rig->presses.items[i].is_rough;
    for (int i = 0; i < run->lab.device_count; i++) has_answer |= run->subjects[i] && run->subjects[i]->presses.count;
    if (has_rough)
        limits[count++] = "Some presses: setting the GPIO line took over 0.4 ms, so their delays are left out.";
    if (rig->presses.count && !has_answer)
        limits[count++] = "Any press: no device answered the GPIO line. Check the wiring.";
    return count;
}

static bool read_poll_setting(int index, long *value)
{
    char path[64], text[16] = "";
    snprintf(path, sizeof path, "/sys/module/usbhid/parameters/%s", poll_settings[index]);
    const bool exists = fbk_file_read_line(path, text, sizeof text);
    *value = strtol(text, NULL, 10);
    return exists;
}

static const char *method_of(const struct subject *subject)
{
    return subject->rate.unknown ? NULL : subject->sensor ? "sensor" : subject->rate.is_stream ? "stream" : "quantised";
}

static double missed_percent(const struct rate *rate)
{
    return rate->polls ? 100.0 * rate->missed_polls / rate->polls : NAN;
}

/* The bins are as fine as will fit, and end at p99. */
static void print_histogram(FILE *out, const struct fbk_delays *delays, const char *title)
{
    enum { ROWS = 24, BAR = 40 };
    static const double widths[] = { 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 50 };
    const struct fbk_delay_summary summary = fbk_delays_summary(delays);
    if (summary.count < 2) return;
    int choice = 0;
    while (choice + 1 < FBK_COUNT(widths) && summary.p99 - summary.min > (ROWS - 2) * widths[choice]) choice++;
    const double width = widths[choice], first = floor(summary.min / width) * width;
    uint64_t rows[ROWS] = { 0 }, most = 1;
    int cursor = 0, last = 0;
    double ms;
    for (uint32_t count; (count = fbk_delays_next(delays, &cursor, &ms));) {
        last = (int)fmin((fmin(ms, summary.p99 + width) - first) / width + 1e-6, ROWS - 1);
        rows[last] += count;
        most = FBK_MAX(most, rows[last]);
    }
    fprintf(out, "  %s, from each time in ms:\n", title);
    for (int row = 0; row <= last; row++)
        fprintf(out, "  %10.2f%c%8" PRIu64 " %.*s\n", first + row * width, row == last ? '+' : ' ', rows[row],
                (int)((rows[row] * BAR + most - 1) / most), "########################################");
}

static void print_rate(FILE *out, const struct subject *subject)
{
    const struct rate *rate = &subject->rate;
    if (rate->unknown)
        fprintf(out, "  polling rate unknown: %s", rate->unknown);
    else
        fprintf(out, "  polling rate %.1f Hz%s, jitter %.3f ms", rate->polling_hz,
                subject->sensor ? " (from its motion sensor)" : "", rate->jitter_ms);
    if (subject->device->usb_interval_ms > 0) fprintf(out, "; USB interval %g ms", subject->device->usb_interval_ms);
    if (rate->delivered_hz > 0) fprintf(out, "\n  delivered %.1f reports a second", rate->delivered_hz);
    if (rate->delivered_hz > 0 && rate->burst_size > 0) fprintf(out, ", in bursts of %.1f", rate->burst_size);
    if (rate->polls)
        fprintf(out, "\n  %d of %d polls (%.1f%%) %s", rate->missed_polls, rate->polls, missed_percent(rate),
                subject->sensor ? "were lost" : "brought no report: it was lost, or nothing had moved");
    if (rate->gaps) fprintf(out, "\n  %d gaps, the longest %.1f ms", rate->gaps, rate->longest_gap_ms);
    fputc('\n', out);
}

static void print_pairing(FILE *out, const struct pairing *pairing, const char *missed, const char *extra)
{
    if (pairing->unknown) fprintf(out, "  no delay: %s\n", pairing->unknown);
    if (pairing->causes)
        fprintf(out, "  %zu of %zu %s; %zu %s\n", pairing->missed, pairing->causes, missed, pairing->extra, extra);
}

static void print_device(FILE *out, const struct subject *subject)
{
    const struct lab_device *device = subject->device;
    const struct meter *meter = &device->meter;
    fprintf(out, "%s (%s): %" PRIu64 " reports\n", device->label.name, device->label.path, meter->reports);
    if (meter->reports || subject->sensor) print_rate(out, subject);
    print_pairing(out, &subject->pairing, "presses were missed", "came unasked");
    print_pairing(out, &subject->light, "presses gave no flash", "flashes had no press");
    if (!meter->reports) return;
    fprintf(out, "  most keys held %d, chatter %" PRIu64 ", dropped %" PRIu64 "\n", meter->most_held, meter->chatter,
            meter->dropped);
    fbk_delays_print_heading(out);
    for (int stage = 0; stage < STAGES; stage++)
        fbk_delays_print(&subject->delays[stage], out, stage_names[stage].title);
    const enum stage main = subject->delays[BEHIND_REFERENCE].count ? BEHIND_REFERENCE : INTERVAL;
    print_histogram(out, &subject->delays[main], stage_names[main].title);
}

void report_text(FILE *out, const struct run *run)
{
    for (int i = 0; i < run->lab.device_count; i++)
        if (run_lists(run, run->subjects[i])) print_device(out, run->subjects[i]);
    if (!run->lab.device_count) fputs("There are no input devices.\n", out);
    if (run->display.vblank)
        fprintf(out, "%s at %s: %" PRIu64 " frames, %" PRIu64 " missed blanks\n", run->display.device,
                run->display.mode, run->display.frames, run->display.missed_blanks);
    long value;
    for (int i = 0; i < FBK_COUNT(poll_settings); i++)
        if (read_poll_setting(i, &value))
            fprintf(out, "usbhid.%s=%ld%s", poll_settings[i], value,
                    i + 1 < FBK_COUNT(poll_settings) ? " " : " (0 is the device's own interval)\n");
    const char *limits[MOST_LIMITS];
    for (int i = 0, count = list_limits(run, limits); i < count; i++)
        fprintf(out, "%s- %s\n", i ? "" : "\nNot measured:\n", limits[i]);
    if (run->self_test) fprintf(out, "\nSelf-test: %s\n", run->self_test);
}

static void write_count(struct fbk_json *json, const char *key, bool is_known, size_t count)
{
    if (is_known)
        fbk_json_integer(json, key, (int64_t)count);
    else
        fbk_json_text(json, key, NULL);
}

static void write_rate(struct fbk_json *json, const struct subject *subject)
{
    const struct rate *rate = &subject->rate;
    fbk_json_number(json, "rate_hz", rate->unknown ? NAN : rate->polling_hz);
    fbk_json_text(json, "rate_method", method_of(subject));
    fbk_json_text(json, "rate_unknown", rate->unknown);
    fbk_json_number(json, "jitter_ms", rate->unknown ? NAN : rate->jitter_ms);
    fbk_json_number(json, "usb_interval_ms",
                    subject->device->usb_interval_ms > 0 ? subject->device->usb_interval_ms : NAN);
    fbk_json_number(json, "delivered_hz", rate->delivered_hz > 0 ? rate->delivered_hz : NAN);
    fbk_json_number(json, "burst_size", rate->burst_size > 0 ? rate->burst_size : NAN);
    write_count(json, "polls", rate->polls, (size_t)rate->polls);
    write_count(json, "missed_polls", rate->polls, (size_t)rate->missed_polls);
    fbk_json_number(json, "missed_polls_percent", missed_percent(rate));
    write_count(json, "gaps", rate->polls, (size_t)rate->gaps);
    fbk_json_number(json, "longest_gap_ms", rate->gaps ? rate->longest_gap_ms : NAN);
}

/* The bins are centred on USB's intervals, from 0.125 ms. The last has all the longer ones. */
static void write_doublings(struct fbk_json *json, const struct fbk_delays *intervals)
{
    uint64_t bins[DOUBLINGS] = { 0 };
    int cursor = 0;
    double ms;
    for (uint32_t count; (count = fbk_delays_next(intervals, &cursor, &ms));)
        bins[lround(fmin(log2(fmax(8 * ms, 1)), DOUBLINGS - 1))] += count;
    fbk_json_open(json, "intervals_ms", '{');
    for (int bin = 0; bin < DOUBLINGS; bin++) {
        char key[16];
        snprintf(key, sizeof key, "%g", ldexp(0.125, bin));
        fbk_json_integer(json, key, (int64_t)bins[bin]);
    }
    fbk_json_close(json, '}');
}

static void write_device(struct fbk_json *json, const struct subject *subject)
{
    const struct lab_device *device = subject->device;
    const struct meter *meter = &device->meter;
    char text[FBK_ROLES_TEXT_SIZE];
    fbk_json_open(json, NULL, '{');
    fbk_json_text(json, "name", device->label.name);
    fbk_json_text(json, "path", device->label.path);
    fbk_json_text(json, "roles", fbk_roles_text(device->roles, text));
    snprintf(text, sizeof text, "%04x:%04x", (unsigned)device->vendor, (unsigned)device->product);
    fbk_json_text(json, "id", text);
    fbk_json_integer(json, "reports", (int64_t)meter->reports);
    write_rate(json, subject);
    fbk_json_integer(json, "max_keys_held", meter->most_held);
    fbk_json_integer(json, "chatter", (int64_t)meter->chatter);
    fbk_json_integer(json, "dropped", (int64_t)meter->dropped);
    write_count(json, "reference_presses", subject->pairing.causes, subject->pairing.causes);
    write_count(json, "missed_presses", subject->pairing.causes, subject->pairing.missed);
    write_count(json, "extra_presses", subject->pairing.causes, subject->pairing.extra);
    write_count(json, "missed_flashes", subject->light.causes, subject->light.missed);
    fbk_json_text(json, "delay_unknown", subject->pairing.unknown ? subject->pairing.unknown : subject->light.unknown);
    for (int stage = 0; stage < STAGES; stage++)
        fbk_delays_write_json(&subject->delays[stage], json, stage_names[stage].key);
    if (subject->sensor) fbk_delays_write_json(&subject->sensor->delays[INTERVAL], json, "between_sensor_reports_ms");
    write_doublings(json, &subject->delays[INTERVAL]);
    fbk_json_close(json, '}');
}

void report_json(FILE *out, const struct run *run)
{
    struct fbk_json json = fbk_json_begin_result(out, &run->display, run->lab.frame_time - run->lab.started);
    long value;
    for (int i = 0; i < FBK_COUNT(poll_settings); i++) {
        char key[32];
        snprintf(key, sizeof key, "usbhid_%s", poll_settings[i]);
        if (read_poll_setting(i, &value)) fbk_json_integer(&json, key, value);
    }
    fbk_json_text(&json, "self_test", run->self_test);
    fbk_json_open(&json, "devices", '[');
    for (int i = 0; i < run->lab.device_count; i++)
        if (run_lists(run, run->subjects[i])) write_device(&json, run->subjects[i]);
    fbk_json_close(&json, ']');
    const char *limits[MOST_LIMITS];
    fbk_json_open(&json, "not_measured", '[');
    for (int i = 0, count = list_limits(run, limits); i < count; i++) fbk_json_text(&json, NULL, limits[i]);
    fbk_json_close(&json, ']');
    fbk_json_end_result(&json);
}
