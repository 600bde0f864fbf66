/* Writing a latency result as JSON, in any build and any locale. A NULL key makes an item of an array. */
#ifndef KIT_LATENCY_JSON_H
#define KIT_LATENCY_JSON_H

#include <fbkit/display.h>
#include <stdio.h>

enum { FBK_LATENCY_VERSION = 2 };

#define FBK_NO_VBLANK_NOTE \
    "The vertical blank: this display has none to report, so its flip event is only the end of the call."

struct fbk_json {
    FILE *out;
    bool needs_comma;
};

/* What a result says of its display. It outlasts the display. All zeros is for none. */
struct fbk_display_facts {
    char device[128], driver[128], mode[64];
    bool vblank;
    double refresh_hz;
    uint64_t frames, missed_blanks, dropped_frames;
};

struct fbk_display_facts fbk_display_facts(fbk_display *display);

/* Opens the result's object, and writes the version, the date, the machine and the display. */
struct fbk_json fbk_json_begin_result(FILE *out, const struct fbk_display_facts *display, int64_t duration);
void fbk_json_end_result(struct fbk_json *json);

void fbk_json_open(struct fbk_json *json, const char *key, char bracket);
void fbk_json_close(struct fbk_json *json, char bracket);
void fbk_json_integer(struct fbk_json *json, const char *key, int64_t value);

/* A NULL text and a NAN are written as null. Numbers have three decimals. */
void fbk_json_text(struct fbk_json *json, const char *key, const char *text);
void fbk_json_number(struct fbk_json *json, const char *key, double value);

#endif
