#include "kit/latency/delays.h"

#include "core/memory.h"

#include <inttypes.h>
#include <math.h>

static int bucket_of(int32_t microseconds)
{
    const int32_t size = abs(microseconds);
    int octave = 0;
    while (size >> octave >= 2 * FBK_DELAY_STEPS) octave++;
    const int index = octave * FBK_DELAY_STEPS + (size >> octave);
    return FBK_DELAY_BUCKETS + (microseconds < 0 ? -index : index);
}

static double middle_of(int bucket)
{
    const int index = abs(bucket - FBK_DELAY_BUCKETS), octave = FBK_MAX(index / FBK_DELAY_STEPS - 1, 0);
    const double size = (index - octave * FBK_DELAY_STEPS + 0.5) * (1 << octave) - 0.5;
    return bucket < FBK_DELAY_BUCKETS ? -size : size;
}

void fbk_delays_add(struct fbk_delays *delays, int64_t delay)
{
    const int32_t value = (int32_t)FBK_CLAMP(delay / 1000, -INT32_MAX, INT32_MAX);
    delays->least = delays->count ? FBK_MIN(delays->least, value) : value;
    delays->most = delays->count ? FBK_MAX(delays->most, value) : value;
    delays->buckets[bucket_of(value)]++;
    const double before = value - delays->mean; /* Welford's method */
    delays->mean += before / (double)++delays->count;
    delays->squares += before * (value - delays->mean);
}

uint32_t fbk_delays_next(const struct fbk_delays *delays, int *cursor, double *ms)
{
    const int last = bucket_of(delays->most);
    for (int bucket = FBK_MAX(*cursor, bucket_of(delays->least)); bucket <= last; bucket++) {
        if (!delays->buckets[bucket]) continue;
        *cursor = bucket + 1;
        *ms = FBK_CLAMP(middle_of(bucket), delays->least, delays->most) / 1e3;
        return delays->buckets[bucket];
    }
    return 0;
}

struct fbk_delay_summary fbk_delays_summary(const struct fbk_delays *delays)
{
    struct fbk_delay_summary summary = {
        .count = delays->count,
        .min = delays->least / 1e3,
        .mean = delays->mean / 1e3,
        .deviation = delays->count > 1 ? sqrt(delays->squares / (double)(delays->count - 1)) / 1e3 : 0,
        .max = delays->most / 1e3,
    };
    /* Percentiles go by the nearest rank. */
    int cursor = 0;
    double ms;
    for (uint64_t below = 0, here; (here = fbk_delays_next(delays, &cursor, &ms)); below += here) {
        if (100 * below < 50 * delays->count) summary.median = ms;
        if (100 * below < 99 * delays->count) summary.p99 = ms;
    }
    return summary;
}

static void write_histogram(const struct fbk_delays *delays, struct fbk_json *json, double width)
{
    fbk_json_open(json, "histogram", '{');
    fbk_json_number(json, "bin_ms", width);
    fbk_json_open(json, "bins", '[');
    int cursor = 0;
    double ms;
    for (uint32_t here = fbk_delays_next(delays, &cursor, &ms); here;) {
        const int64_t microseconds = llround(width * 1e3);
        const double bin = floor(round(ms * 1e3) / (double)microseconds);
        uint64_t count = 0;
        for (; here && floor(round(ms * 1e3) / (double)microseconds) == bin;
             here = fbk_delays_next(delays, &cursor, &ms))
            count += here;
        fbk_json_open(json, NULL, '[');
        fbk_json_number(json, NULL, bin * width);
        fbk_json_integer(json, NULL, (int64_t)count);
        fbk_json_close(json, ']');
    }
    fbk_json_close(json, ']');
    fbk_json_close(json, '}');
}

void fbk_delays_write_json(const struct fbk_delays *delays, struct fbk_json *json, const char *key)
{
    if (!delays->count) {
        fbk_json_text(json, key, NULL);
        return;
    }
    const struct fbk_delay_summary summary = fbk_delays_summary(delays);
    fbk_json_open(json, key, '{');
    fbk_json_integer(json, "count", (int64_t)summary.count);
    fbk_json_number(json, "min", summary.min);
    fbk_json_number(json, "mean", summary.mean);
    fbk_json_number(json, "sd", summary.deviation);
    fbk_json_number(json, "median", summary.median);
    fbk_json_number(json, "p99", summary.p99);
    fbk_json_number(json, "max", summary.max);
    write_histogram(delays, json, summary.p99 - summary.min < 2 ? 0.02 : 0.1);
    fbk_json_close(json, '}');
}

void fbk_delays_print_heading(FILE *out)
{
    fputs("  in ms                 count      min     mean       sd   median      p99      max\n", out);
}

void fbk_delays_print(const struct fbk_delays *delays, FILE *out, const char *title)
{
    const struct fbk_delay_summary summary = fbk_delays_summary(delays);
    if (summary.count)
        fprintf(out, "  %-18s %8" PRIu64 " %8.3f %8.3f %8.3f %8.3f %8.3f %8.3f\n", title, summary.count, summary.min,
                summary.mean, summary.deviation, summary.median, summary.p99, summary.max);
}
