#include "kit/latency/json.h"

#include "core/files/file.h"
#include "core/memory.h"
#include "core/text/utf8.h"

#include <fbkit/version.h>
#include <inttypes.h>
#include <math.h>
#include <sys/utsname.h>
#include <time.h>

static void write_key(struct fbk_json *json, const char *key, bool starts_line)
{
    fprintf(json->out, "%s%s", json->needs_comma ? "," : "", starts_line ? "\n " : json->needs_comma ? " " : "");
    if (key) fprintf(json->out, "\"%s\": ", key);
    json->needs_comma = true;
}

void fbk_json_open(struct fbk_json *json, const char *key, char bracket)
{
    write_key(json, key, bracket == '{');
    fputc(bracket, json->out);
    json->needs_comma = false;
}

void fbk_json_close(struct fbk_json *json, char bracket)
{
    fputc(bracket, json->out);
    json->needs_comma = true;
}

void fbk_json_integer(struct fbk_json *json, const char *key, int64_t value)
{
    write_key(json, key, false);
    fprintf(json->out, "%" PRId64, value);
}

void fbk_json_number(struct fbk_json *json, const char *key, double value)
{
    write_key(json, key, false);
    const long long thousandths = isfinite(value) ? llround(fabs(value) * 1000) : 0;
    if (isfinite(value))
        fprintf(json->out, "%s%lld.%03lld", value < 0 ? "-" : "", thousandths / 1000, thousandths % 1000);
    else
        fputs("null", json->out);
}

/* A device's name may be any bytes. All but plain ASCII is escaped, so the result is always JSON. */
void fbk_json_text(struct fbk_json *json, const char *key, const char *text)
{
    write_key(json, key, false);
    fputs(text ? "\"" : "null", json->out);
    if (!text) return;
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = fbk_utf8_next(&text, end), beyond = character - 0x10000;
        if (character >= ' ' && character < 0x7f)
            fprintf(json->out, character == '"' || character == '\\' ? "\\%c" : "%c", (char)character);
        else if (character < 0x10000)
            fprintf(json->out, "\\u%04" PRIx32, character);
        else
            fprintf(json->out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd800 + (beyond >> 10), 0xdc00 + (beyond & 0x3ff));
    }
    fputc('"', json->out);
}

struct fbk_display_facts fbk_display_facts(fbk_display *display)
{
    const fbk_display_info info = fbk_display_query(display);
    struct fbk_display_facts facts = { .vblank = info.vblank,
                                       .refresh_hz = info.refresh_hz,
                                       .frames = info.presented,
                                       .missed_blanks = info.missed,
                                       .dropped_frames = info.dropped };
    if (!display) return facts;
    snprintf(facts.device, sizeof facts.device, "%s", info.device);
    snprintf(facts.driver, sizeof facts.driver, "%s", info.driver);
    const int length =
        snprintf(facts.mode, sizeof facts.mode, "%dx%d-%d", info.screen_width, info.screen_height, info.bits_per_pixel);
    if (info.refresh_hz > 0)
        snprintf(facts.mode + length, sizeof facts.mode - (size_t)length, "@%ld", lround(info.refresh_hz));
    return facts;
}

static void write_machine(struct fbk_json *json)
{
    char text[256];
    struct tm now;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){ time(NULL) }, &now));
    fbk_json_text(json, "date", text);
    fbk_json_text(json, "fbkit", fbk_version_text());
    struct utsname system;
    uname(&system);
    snprintf(text, sizeof text, "%s %s %s", system.sysname, system.release, system.machine);
    fbk_json_text(json, "kernel", text);
    const bool has_board = fbk_file_read_line("/sys/firmware/devicetree/base/model", text, sizeof text) ||
                           fbk_file_read_line("/sys/class/dmi/id/product_name", text, sizeof text);
    fbk_json_text(json, "board", has_board ? text : NULL);
}

struct fbk_json fbk_json_begin_result(FILE *out, const struct fbk_display_facts *display, int64_t duration)
{
    struct fbk_json json = { out, false };
    const bool has_display = *display->device;
    fputc('{', out);
    fbk_json_integer(&json, "version", FBK_LATENCY_VERSION);
    fbk_json_number(&json, "seconds", (double)duration / 1e9);
    write_machine(&json);
    fbk_json_text(&json, "display", has_display ? display->device : NULL);
    fprintf(out, ", \"vblank\": %s", display->vblank ? "true" : "false");
    fbk_json_number(&json, "refresh_hz", display->refresh_hz > 0 ? display->refresh_hz : NAN);
    fbk_json_text(&json, "display_driver", has_display ? display->driver : NULL);
    fbk_json_text(&json, "display_mode", has_display ? display->mode : NULL);
    fbk_json_integer(&json, "frames", (int64_t)display->frames);
    fbk_json_integer(&json, "dropped_frames", (int64_t)display->dropped_frames);
    if (display->vblank)
        fbk_json_integer(&json, "missed_blanks", (int64_t)display->missed_blanks);
    else
        fbk_json_text(&json, "missed_blanks", NULL);
    return json;
}

void fbk_json_end_result(struct fbk_json *json)
{
    fputs("}\n", json->out);
}
