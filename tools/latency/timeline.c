#include "tools/latency/timeline.h"

#include "core/files/file.h"
#include "core/memory.h"
#include "fb/display/display.h"

#include <ctype.h>
#include <inttypes.h>

int timeline_open_csv(struct timeline *timeline, const char *path, bool holds_rows)
{
    const int fd = fbk_open_private(path);
    timeline->csv = fd < 0 ? NULL : fdopen(fd, "w");
    const int code = fd < 0 ? -fd : errno;
    if (!timeline->csv) return FBK_FAIL(code, "cannot write %s: %s", path, strerror(code));
    timeline->csv_path = path;
    timeline->holds_rows = holds_rows;
    fputs("stamp_us,read_us,frame_us,device,name,type,code,value,flip_us,behind_reference_us,to_light_us\n",
          timeline->csv);
    return 0;
}

/* A spreadsheet would take a name that does not start with a letter for a formula, a number or a date. */
static void write_name(FILE *out, const char *text)
{
    fputs(isalpha((unsigned char)*text) ? "\"" : "\"'", out);
    for (; *text; text++) {
        fputc(*text == ';' ? ',' : *text, out); /* it may split at semicolons, whatever the quotes */
        if (*text == '"') fputc('"', out);
    }
    fputc('"', out);
}

static void write_time(FILE *out, int64_t time)
{
    fputc(',', out);
    if (time != NO_DELAY) fprintf(out, "%" PRId64, time / 1000);
}

static void write_row(FILE *out, const struct timed_event *event)
{
    const struct sample *sample = &event->sample;
    const struct subject *subject = event->subject;
    const char *type = libevdev_event_type_get_name(sample->type);
    const bool is_press = event->news == METER_PRESS;
    fprintf(out, "%" PRId64 ",%" PRId64 ",%" PRId64 ",%s,", sample->stamp / 1000, sample->read / 1000,
            event->frame_time / 1000, subject->device->label.path);
    write_name(out, subject->device->label.name);
    fprintf(out, ",%s,%s,", type ? type : "unknown", sample_code_name(sample));
    if (!sample->is_secret || sample->type == EV_KEY) fprintf(out, "%" PRId32, sample->value);
    write_time(out, event->flip_time > 0 ? event->flip_time : NO_DELAY);
    write_time(out, is_press && subject->press_delays ? subject->press_delays[event->press] : NO_DELAY);
    write_time(out, is_press && subject->light_delays ? subject->light_delays[event->press] : NO_DELAY);
    fputc('\n', out);
}

static void write_rows(struct timeline *timeline, size_t count)
{
    if (!count) return;
    for (size_t i = 0; timeline->csv && i < count; i++) write_row(timeline->csv, &timeline->events[i]);
    timeline->count -= count;
    timeline->timed = 0;
    memmove(timeline->events, timeline->events + count, timeline->count * sizeof *timeline->events);
}

int timeline_add(struct timeline *timeline, const struct timed_event *event)
{
    /* A motion sensor's readings would outnumber all else, and only their times matter. */
    const struct lab_device *device = event->subject->device;
    if (event->news != METER_REPORT && (!timeline->csv || (device->is_sensor && !device->is_named))) return 0;
    struct timed_event *events = fbk_grow(timeline->events, &timeline->capacity, timeline->count + 1, sizeof *events);
    if (!events) return fbk_failure();
    timeline->events = events;
    events[timeline->count++] = *event;
    return 0;
}

void timeline_follow(struct timeline *timeline, fbk_display *display)
{
    for (; timeline->timed < timeline->count; timeline->timed++) {
        struct timed_event *event = &timeline->events[timeline->timed];
        event->flip_time = display ? fbk_display_flip_time(display, event->frame) : FBK_FLIP_UNKNOWN;
        if (event->flip_time == FBK_FLIP_PENDING) break;
        if (event->news == METER_REPORT && event->flip_time > 0)
            fbk_delays_add(&event->subject->delays[TO_FLIP], event->flip_time - event->sample.stamp);
    }
    if (!timeline->holds_rows) write_rows(timeline, timeline->timed);
}

int timeline_close(struct timeline *timeline)
{
    write_rows(timeline, timeline->count);
    free(timeline->events);
    if (!timeline->csv || !(ferror(timeline->csv) | fclose(timeline->csv))) return 0;
    return FBK_FAIL(errno, "cannot write %s: %s", timeline->csv_path, strerror(errno));
}
