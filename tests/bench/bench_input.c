/*
 * One second of an 8 kHz device, from libevdev to the game's state. A pipe stands in for the event node, so this links
 * the library's insides. Decoding is timed a frame's worth at a time; waking for each report is timed apart.
 */
#include "core/clock.h"
#include "tests/bench/harness.h"
#include "tests/unit/input/fake_ioctl.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HZ = 8000, FRAMES = 50, REPORTS_IN_FRAME = HZ / FRAMES, MOST_EVENTS = 8, ROUNDS = 15 };

struct stream {
    const char *name, *model, *first, *x, *y;
    fbk_event_type type; /* of which each report must give at least one */
};

static const struct stream streams[] = {
    { "mouse", MODEL_MOUSE, "REL_X=1", "REL_X", "REL_Y", FBK_EVENT_POINTER },
    { "pad", MODEL_XBOX, "BTN_A=1", "ABS_X", "ABS_Y", FBK_EVENT_AXIS },
    { "touch screen", MODEL_TOUCHSCREEN, "ABS_MT_TRACKING_ID=1", "ABS_MT_POSITION_X", "ABS_MT_POSITION_Y",
      FBK_EVENT_TOUCH },
};

static int64_t cpu_time(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * FBK_SECOND + now.tv_nsec;
}

static size_t make_reports(const struct stream *stream, struct input_event *events)
{
    size_t count = 0;
    for (int i = 0; i < REPORTS_IN_FRAME; i++) {
        char words[128];
        const int value = 10 + i * 6;
        snprintf(words, sizeof words, "%s=%d %s=%d", stream->x, value, stream->y, value);
        count += model_report(words, events + count, MOST_EVENTS);
    }
    return count;
}

static int count_reports(const fbk_input *input, fbk_event_type type)
{
    const fbk_event *event;
    int count = 0;
    for (int i = 0; (event = fbk_event_get(input, i)); i++) count += event->type == type && event->code == 0;
    return count;
}

/* The lock keeps the reader thread out, so that all the work is done, and timed, here. */
static int64_t decode_a_second(fbk_input *input, struct fake *fake, const struct stream *stream,
                               const struct input_event *events, size_t count)
{
    int64_t spent = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        fbk_input_lock(input);
        fake_send_events(fake, events, count);
        const int64_t start = cpu_time(CLOCK_THREAD_CPUTIME_ID);
        fbk_evdev_drain(input);
        fbk_input_unlock(input);
        fbk_input_take(input);
        spent += cpu_time(CLOCK_THREAD_CPUTIME_ID) - start;
        bench_require(count_reports(input, stream->type) == REPORTS_IN_FRAME, "every report is in its frame");
    }
    return spent;
}

static int64_t wake_for_a_second(fbk_input *input, struct fake *fake, const struct stream *stream,
                                 const struct input_event *events, size_t count)
{
    clockid_t reader;
    pthread_getcpuclockid(input->evdev.reader, &reader);
    const size_t size = count / REPORTS_IN_FRAME;
    const int64_t before = cpu_time(reader), start = fbk_now();
    for (int i = 0; i < HZ; i++) {
        while (fbk_now() < start + i * FBK_SECOND / HZ) continue;
        fake_send_events(fake, events + (size_t)(i % REPORTS_IN_FRAME) * size, size);
        if ((i + 1) % REPORTS_IN_FRAME) continue;
        fbk_input_take(input);
        bench_require(count_reports(input, stream->type) == REPORTS_IN_FRAME, "every report is in its frame");
    }
    return cpu_time(reader) - before;
}

int main(void)
{
    static struct input_event events[REPORTS_IN_FRAME * MOST_EVENTS];
    char folder[] = "/tmp/fbkit-bench-XXXXXX";
    bench_require(mkdtemp(folder), "a folder for the device");
    fake_use_folder(folder);
    printf("\n%-24s %12s %12s %16s\n", "Input at 8 kHz", "ns a report", "% of a core", "% with wake-ups");
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        const struct stream *stream = &streams[i];
        struct fake *fake = fake_plug(model_new(stream->name, stream->model));
        fbk_input *input = fbk_input_start(&(struct fbk_input_setup){ .mode = FBK_INPUT_SHARED, .folder = folder });
        bench_require(input, "input opens");
        fbk_input_show(input, true);
        fake_send(fake, stream->first);
        fbk_input_take(input);
        const size_t count = make_reports(stream, events);
        int64_t best = INT64_MAX;
        for (int round = 0; round < ROUNDS; round++) {
            const int64_t spent = decode_a_second(input, fake, stream, events, count);
            if (spent < best) best = spent;
        }
        printf("%-24s %12.0f %12.3f %16.2f\n", stream->name, (double)best / HZ, (double)best / 1e7,
               (double)wake_for_a_second(input, fake, stream, events, count) / 1e7);
        fbk_input_close(input);
        fake_unplug(fake);
    }
    rmdir(folder);
}
