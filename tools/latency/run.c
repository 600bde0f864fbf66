#include "tools/latency/run.h"

#include "core/memory.h"

const struct stage_name stage_names[STAGES] = {
    [BEHIND_REFERENCE] = { "behind_reference_ms", "press to stamp" },
    [TO_READ] = { "to_read_ms", "stamp to read" },
    [TO_FRAME] = { "to_frame_ms", "stamp to frame" },
    [TO_FLIP] = { "to_flip_ms", "stamp to flip" },
    [TO_LIGHT] = { "to_light_ms", "stamp to light" },
    [REFERENCE_TO_LIGHT] = { "reference_to_light_ms", "press to light" },
    [INTERVAL] = { "between_reports_ms", "between reports" },
};

int run_add_subjects(struct run *run)
{
    for (int i = 0; i < run->lab.device_count; i++) {
        if (run->subjects[i] || !run->lab.devices[i]->chosen) continue;
        if (!(run->subjects[i] = fbk_alloc(1, sizeof *run->subjects[i]))) return fbk_failure();
        run->subjects[i]->device = run->lab.devices[i];
    }
    return 0;
}

int subject_feed(struct subject *subject, struct lab_device *device, const struct sample *sample, bool keeps_presses)
{
    const enum meter_news news = meter_feed(&device->meter, sample);
    struct presses *presses = &subject->presses;
    if (news == METER_PRESS && keeps_presses) {
        /* Keys that go down in one report are one press. */
        if (presses->count && presses->items[presses->count - 1].time == sample->stamp) return METER_NOTHING;
        if (presses_add(presses, (struct press){ .time = sample->stamp }) < 0) return fbk_failure();
    }
    if (news != METER_REPORT) return (int)news;
    fbk_delays_add(&subject->delays[TO_READ], sample->read - sample->stamp);
    const int64_t interval = device->meter.interval;
    if (interval >= 0) {
        subject->intervals[subject->delays[INTERVAL].count % RATE_MOST_INTERVALS] =
            (int32_t)FBK_MIN(interval / 1000, INT32_MAX);
        fbk_delays_add(&subject->delays[INTERVAL], interval);
    }
    return METER_REPORT;
}

int subject_intervals(const struct subject *subject, int32_t *intervals, int most)
{
    const uint64_t end = subject->delays[INTERVAL].count, count = FBK_MIN(end, (uint64_t)most);
    for (uint64_t i = 0; i < count; i++) intervals[i] = subject->intervals[(end - count + i) % RATE_MOST_INTERVALS];
    return (int)count;
}

enum report_kind subject_kind(const struct subject *subject)
{
    const struct meter *meter = &subject->device->meter;
    return subject->device->is_sensor                   ? REPORTS_SENSOR
           : 2 * meter->motion_reports > meter->reports ? REPORTS_MOTION
                                                        : REPORTS_KEYS;
}

static bool is_sensor_of(const struct lab_device *sensor, const struct lab_device *pad)
{
    return sensor->is_sensor && pad->roles & FBK_ROLE_PAD && strcmp(sensor->unit, pad->unit) == 0;
}

const struct subject *run_sensor_of(const struct run *run, const struct subject *subject)
{
    /* A pad that was plugged in again is a new device, and its sensor is the nearest in the list. */
    const int own = subject->device->index;
    for (int distance = 1; distance < run->lab.device_count; distance++) {
        for (int i = own + distance; i >= FBK_MAX(own - distance, 0); i -= 2 * distance) {
            const struct subject *sensor = i < run->lab.device_count ? run->subjects[i] : NULL;
            if (sensor && is_sensor_of(sensor->device, subject->device))
                return sensor->device->meter.reports ? sensor : NULL;
        }
    }
    return NULL;
}

const struct presses *run_reference(const struct run *run)
{
    if (run->rig.options.press_line) return &run->rig.presses;
    const struct presses *busiest = NULL;
    for (int i = 0; i < run->lab.device_count; i++) {
        const struct subject *subject = run->subjects[i];
        if (subject && subject->device->is_reference && (!busiest || subject->presses.count > busiest->count))
            busiest = &subject->presses;
    }
    return busiest;
}

bool run_lists(const struct run *run, const struct subject *subject)
{
    if (!subject || !subject->device->is_sensor) return subject;
    for (int i = 0; i < run->lab.device_count; i++)
        if (run->subjects[i] && is_sensor_of(subject->device, run->lab.devices[i])) return false;
    return subject->device->is_named;
}

static struct rate rate_of(const struct subject *subject)
{
    int32_t intervals[RATE_MOST_INTERVALS];
    return rate_estimate(intervals, subject_intervals(subject, intervals, RATE_MOST_INTERVALS), subject_kind(subject));
}

/* The delay from each press to its flash. Pairing gives them in the order of the flashes. */
static int pair_light(const struct run *run, struct subject *subject)
{
    const struct presses *flashes = &run->rig.flashes, *presses = &subject->presses;
    int64_t *each = fbk_alloc(flashes->count + 1, sizeof *each);
    subject->light_delays = fbk_alloc(presses->count, sizeof *each);
    if (each && subject->light_delays) {
        subject->light = pair_presses(presses, flashes, run->lab.frame_time, &subject->delays[TO_LIGHT], each);
        if (subject->light.unknown) subject->light.unknown = "the sensor's flashes do not follow the presses";
        for (size_t press = 0, flash = 0; press < presses->count; press++) {
            const int64_t time = presses->items[press].time;
            while (flash < flashes->count &&
                   (each[flash] == NO_DELAY || flashes->items[flash].time - each[flash] < time))
                flash++;
            subject->light_delays[press] =
                flash < flashes->count && flashes->items[flash].time - each[flash] == time ? each[flash] : NO_DELAY;
        }
    }
    const int result = each && subject->light_delays ? 0 : fbk_failure();
    free(each);
    return result;
}

static int pair(const struct run *run, struct subject *subject)
{
    const struct presses *reference = run_reference(run);
    const int64_t end = run->lab.frame_time;
    /* A device that was not asked for, and was never pressed, is not the one under test. */
    if (subject->device->is_reference || (!subject->presses.count && !subject->device->is_named)) return 0;
    if (reference) {
        if (!(subject->press_delays = fbk_alloc(subject->presses.count + 1, sizeof(int64_t)))) return fbk_failure();
        subject->pairing =
            pair_presses(reference, &subject->presses, end, &subject->delays[BEHIND_REFERENCE], subject->press_delays);
    }
    if (!run->rig.options.light_line || !subject->presses.count) return 0;
    if (reference && subject->delays[BEHIND_REFERENCE].count)
        pair_presses(reference, &run->rig.flashes, end, &subject->delays[REFERENCE_TO_LIGHT], NULL);
    return pair_light(run, subject);
}

int run_finish(struct run *run)
{
    for (int i = 0; i < run->lab.device_count; i++) {
        struct subject *subject = run->subjects[i];
        if (!run_lists(run, subject)) continue;
        subject->sensor = run_sensor_of(run, subject);
        if (subject->sensor) subject->rate = rate_of(subject->sensor);
        if (!subject->sensor || subject->rate.unknown) {
            const struct rate own = rate_of(subject);
            if (!own.unknown) subject->sensor = NULL;
            if (!subject->sensor) subject->rate = own;
        }
        if (pair(run, subject) < 0) return fbk_failure();
    }
    return 0;
}

void run_free(struct run *run)
{
    for (int i = 0; i < run->lab.device_count; i++) {
        struct subject *subject = run->subjects[i];
        if (!subject) continue;
        free(subject->presses.items);
        free(subject->press_delays);
        free(subject->light_delays);
        free(subject);
    }
    rig_free(&run->rig);
    lab_free(&run->lab);
}
