/* The web page: one table, with a column for each device. It is made from the JSON, so a saved result gives the same.
 */
#include "core/files/file.h"
#include "core/memory.h"
#include "tools/latency/output/html.h"
#include "tools/latency/output/report.h"

#include <math.h>

enum { MOST_COLUMNS = 64, MOST_BYTES = 64 << 20 };

struct columns {
    struct column {
        fbk_node result, device;
    } items[MOST_COLUMNS];
    int count;
};

/* A row is left out if no column has a value for it. One with no key is a heading. */
struct row {
    const char *title, *key, *unit;
    const char *reason; /* the key of the text that says why there is no value */
};

static const struct row device_rows[] = {
    { .title = "Device" },
    { "Kind", "roles", NULL, NULL },
    { "Id", "id", NULL, NULL },
    { "Reports", "reports", "", NULL },
    { "Polling rate", "rate_hz", " Hz", "rate_unknown" },
    { "Found from", "rate_method", NULL, NULL },
    { "Jitter", "jitter_ms", " ms", NULL },
    { "USB interval", "usb_interval_ms", " ms", NULL },
    { "Delivered rate", "delivered_hz", " Hz", NULL },
    { "Reports to a burst", "burst_size", "", NULL },
    { "Polls with no report", "missed_polls_percent", "%", NULL },
    { "Gaps", "gaps", "", NULL },
    { "Longest gap", "longest_gap_ms", " ms", NULL },
    { "Presses", "reference_presses|presses", "", "delay_unknown" },
    { "Missed presses", "missed_presses", "", NULL },
    { "Extra presses", "extra_presses", "", NULL },
    { "Missed flashes", "missed_flashes", "", NULL },
    { "Presses that changed nothing", "unchanged_presses", "", NULL },
    { "Most keys held", "max_keys_held", "", NULL },
    { "Chatter", "chatter", "", NULL },
    { "Queue overflows", "dropped", "", NULL },
};

static const struct row result_rows[] = {
    { .title = "Test" },
    { "Date", "date", NULL, NULL },
    { "Length", "seconds", " s", NULL },
    { "Board", "board", NULL, NULL },
    { "Kernel", "kernel", NULL, NULL },
    { "Display", "display", NULL, NULL },
    { "Driver", "display_driver", NULL, NULL },
    { "Mode", "display_mode", NULL, NULL },
    { "Frames", "frames", "", NULL },
    { "Missed blanks", "missed_blanks", "", NULL },
    { "usbhid.mousepoll", "usbhid_mousepoll", "", NULL },
    { "usbhid.kbpoll", "usbhid_kbpoll", "", NULL },
    { "usbhid.jspoll", "usbhid_jspoll", "", NULL },
    { "fbkit", "fbkit", NULL, NULL },
};

/* Takes over the bytes. */
static int add_result(struct page *page, struct fbk_bytes bytes, const char *name)
{
    struct fbk_asset file = {
        .data = bytes.data, .owned = bytes.data, .size = bytes.size, .path = fbk_format("%s", name)
    };
    if (!file.path || page->count == PAGE_MOST_RESULTS) {
        fbk_asset_close(&file);
        return page->count == PAGE_MOST_RESULTS ? FBK_FAIL(E2BIG, "a page holds %d results at most", PAGE_MOST_RESULTS)
                                                : fbk_failure();
    }
    struct fbk_tree *tree = &page->results[page->count++];
    if (fbk_tree_open(tree, &file) < 0) return fbk_failure();
    const fbk_node root = fbk_tree_root(tree);
    const int version = fbk_node_int(root, "version", 0);
    if (version < 1 || !fbk_node_child(root, "vblank").at)
        return FBK_FAIL(EINVAL, "%s is not a result: save one with `fbkit latency --json`, or with FBKIT_LATENCY",
                        name);
    return version > FBK_LATENCY_VERSION ? FBK_FAIL(ENOTSUP, "%s is from a later fbkit: upgrade this one", name) : 0;
}

int page_add_file(struct page *page, const char *path)
{
    struct fbk_bytes bytes;
    return fbk_file_read(path, MOST_BYTES, &bytes) < 0 ? fbk_failure() : add_result(page, bytes, path);
}

static int close_memory(FILE *out, char **text)
{
    if (out && !(ferror(out) | fclose(out))) return 0;
    free(*text);
    return FBK_FAIL(ENOMEM, "out of memory");
}

int page_add_run(struct page *page, const struct run *run)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) report_json(out, run);
    return close_memory(out, &text) < 0 ? fbk_failure()
                                        : add_result(page, (struct fbk_bytes){ (uint8_t *)text, size }, "this run");
}

static bool was_used(fbk_node device)
{
    return fbk_node_number(device, "reports", 1) > 0 || *fbk_node_text(device, "rate_hz") ||
           *fbk_node_text(device, "reference_presses");
}

static int list_columns(struct page *page, struct columns *columns)
{
    for (int i = 0; i < page->count; i++) {
        const fbk_node result = fbk_tree_root(&page->results[i]);
        FBK_EACH_CHILD (device, result, "devices") {
            if (!was_used(device)) continue;
            if (columns->count == MOST_COLUMNS) return FBK_FAIL(E2BIG, "a page holds %d devices at most", MOST_COLUMNS);
            columns->items[columns->count++] = (struct column){ result, device };
        }
    }
    return 0;
}

static void write_heading(FILE *out, const struct columns *columns, const char *title)
{
    fprintf(out, "<tr><th colspan=\"%d\">%s\n", columns->count + 1, title);
}

static void write_cell(FILE *out, fbk_node owner, const struct row *row)
{
    const char *text = fbk_node_text(owner, row->key), *reason = row->reason ? fbk_node_text(owner, row->reason) : "";
    fputs("<td>", out);
    if (*text && row->unit) {
        const double value = fbk_node_number(owner, row->key, 0);
        fprintf(out, "%.*f%s", value == floor(value) ? 0 : value < 1 ? 3 : 1, value, row->unit);
    } else {
        if (!*text && *reason) fputs("unknown: ", out);
        html_text(out, *text ? text : reason);
    }
}

static void write_rows(FILE *out, const struct columns *columns, const struct row *rows, int count, bool is_device)
{
    write_heading(out, columns, rows->title);
    for (const struct row *row = rows + 1; row < rows + count; row++) {
        bool has_value = false;
        for (int i = 0; i < columns->count; i++) {
            const fbk_node owner = is_device ? columns->items[i].device : columns->items[i].result;
            has_value |= *fbk_node_text(owner, row->key) || (row->reason && *fbk_node_text(owner, row->reason));
        }
        if (!has_value) continue;
        fprintf(out, "<tr><th>%s", row->title);
        for (int i = 0; i < columns->count; i++)
            write_cell(out, is_device ? columns->items[i].device : columns->items[i].result, row);
        fputc('\n', out);
    }
}

/* The axis ends a little after p99, so that one stall does not flatten the plot. */
static struct axis widen(struct axis axis, fbk_node delay)
{
    const double least = fbk_node_number(delay, "min", 0), p99 = fbk_node_number(delay, "p99", 0);
    const double high = fmin(fbk_node_number(delay, "max", 0), p99 + (p99 - least) / 2);
    return (struct axis){ fmin(axis.low, least), fmax(axis.high, high) };
}

static struct axis with_margins(struct axis axis)
{
    const double low = FBK_CLAMP(axis.low, -1e7, 1e7), high = FBK_CLAMP(axis.high, low, 1e7),
                 margin = (high - low) / 20 + 0.1;
    return (struct axis){ low < 0 ? low - margin : fmax(low - margin, 0), high + margin };
}

/* Intervals differ a thousandfold between a mouse and a keyboard, so their plots share no axis. */
static void write_delays(FILE *out, const struct columns *columns, const struct stage_name *stage, bool shares_axis)
{
    const struct axis empty = { INFINITY, -INFINITY };
    struct axis shared = empty;
    for (int i = 0; i < columns->count; i++) {
        const fbk_node delay = fbk_node_child(columns->items[i].device, stage->key);
        if (fbk_node_child(delay, "count").at) shared = widen(shared, delay);
    }
    if (isinf(shared.low)) return;
    fprintf(out, "<tr><th>%c%s", stage->title[0] - 'a' + 'A', stage->title + 1);
    for (int i = 0; i < columns->count; i++) {
        const fbk_node delay = fbk_node_child(columns->items[i].device, stage->key);
        fputs("<td>", out);
        if (fbk_node_child(delay, "count").at)
            html_delay(out, delay, with_margins(shares_axis ? shared : widen(empty, delay)));
    }
    fputc('\n', out);
}

static void write_table(FILE *out, const struct columns *columns)
{
    fputs("<table>\n<thead><tr><th>", out);
    for (int i = 0; i < columns->count; i++) {
        fputs("<th>", out);
        html_text(out, fbk_node_text(columns->items[i].device, "name"));
    }
    fputs("\n<tbody>\n", out);
    write_rows(out, columns, device_rows, FBK_COUNT(device_rows), true);
    write_heading(out, columns, "Times, in milliseconds");
    for (int stage = 0; stage < STAGES; stage++) write_delays(out, columns, &stage_names[stage], stage != INTERVAL);
    write_delays(out, columns, &(struct stage_name){ "between_sensor_reports_ms", "between sensor reports" }, false);
    write_rows(out, columns, result_rows, FBK_COUNT(result_rows), false);
    fputs("<tr><th>Not measured", out);
    for (int i = 0; i < columns->count; i++) {
        fputs("<td><ul>", out);
        FBK_EACH_CHILD (limit, columns->items[i].result, "not_measured") {
            fputs("<li>", out);
            html_text(out, fbk_node_value(limit));
        }
        fputs("</ul>", out);
    }
    fputs("\n</table>\n", out);
}

int page_write(struct page *page, const char *path)
{
    struct columns columns = { 0 };
    if (list_columns(page, &columns) < 0) return fbk_failure();
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        html_head(out);
        fputs("<h1>Input latency</h1>\n<p>Measured with fbkit. A press closes the switch. Its stamp is the time at "
              "which the kernel "
              "had the report. The flip is when the screen began to show the frame that took it.</p>\n",
              out);
        if (columns.count)
            write_table(out, &columns);
        else
            fputs("<p>No device sent a report.</p>\n", out);
    }
    if (close_memory(out, &text) < 0) return fbk_failure();
    int result = 0;
    for (int i = 0; i < page->count && result == 0; i++) result = fbk_tree_check(&page->results[i]);
    if (result == 0) result = fbk_file_replace(path, text, size, 0666);
    free(text);
    return result;
}

void page_free(struct page *page)
{
    for (int i = 0; i < page->count; i++) fbk_tree_close(&page->results[i]);
}
