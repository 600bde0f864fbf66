#include "tools/latency/measure/rate.h"

#include "core/memory.h"

#include <math.h>

/* In microseconds. */
enum { SAME_POLL = 60, FASTEST_BURST_GAP = 500, WIDEST_BURST_GAP = 2000, SHORTEST_PAUSE = 50000, MICROFRAME = 125 };

/* Joins reports that are less than `gap` apart, and gives the intervals between the first reports of those bursts. */
static int join_bursts(const int32_t *intervals, int count, int gap, int32_t *joined)
{
    int bursts = 0;
    int64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += intervals[i];
        if (intervals[i] < gap) continue;
        joined[bursts++] = (int32_t)FBK_MIN(sum, INT32_MAX);
        sum = 0;
    }
    return bursts;
}

/* Bursts leave short and long intervals, with none between. They are brief beside the silences. */
static bool has_bursts(const int32_t *intervals, int count, int gap)
{
    int within = 0, unclear = 0;
    double busy = 0, silent = 0;
    for (int i = 0; i < count; i++) {
        within += intervals[i] < gap;
        unclear += intervals[i] >= gap && intervals[i] < 2 * gap;
        *(intervals[i] < gap ? &busy : &silent) += FBK_MIN(intervals[i], SHORTEST_PAUSE / 2);
    }
    return 20 * within >= count && 12 * (count - within) >= count && 50 * unclear <= count && 2 * busy < silent;
}

/* Leaves the intervals between bursts in `joined`. */
static const char *find_polls(const int32_t *intervals, int count, enum report_kind kind, int32_t *joined, int *bursts,
                              struct grid *grid)
{
    bool is_bursty = false;
    for (int gap = 2 * SAME_POLL; gap <= WIDEST_BURST_GAP && kind != REPORTS_KEYS; gap += gap / 2) {
        if (!has_bursts(intervals, count, gap)) continue;
        const int before = *bursts;
        *bursts = join_bursts(intervals, count, gap, joined);
        if (*bursts != before && !grid_find(joined, *bursts, kind, grid) && grid->is_stream) return NULL;
        is_bursty |= gap <= FASTEST_BURST_GAP && 3 * *bursts <= 2 * count;
    }
    if (is_bursty) return "its reports come in bursts that keep no steady rate";
    *bursts = join_bursts(intervals, count, SAME_POLL, joined);
    return grid_find(joined, *bursts, kind, grid);
}

/* A longer silence means that the hand stopped. */
static double pause_length(const int32_t *intervals, int count, enum report_kind kind)
{
    int slow = 0;
    for (int i = 0; i < count; i++) slow += intervals[i] > SHORTEST_PAUSE / 2;
    return kind == REPORTS_SENSOR ? INFINITY : 2 * slow > count ? 10 * SHORTEST_PAUSE : SHORTEST_PAUSE;
}

static double delivered_hz(const int32_t *intervals, int count, double pause)
{
    double reports = 0, time = 0;
    for (int i = 0; i < count; i++) {
        reports += intervals[i] < pause;
        time += intervals[i] < pause ? intervals[i] : 0;
    }
    return reports >= 16 && time > 0 ? 1e6 * reports / time : 0;
}

/* A report that is merely late makes one interval long and the next short, and is no gap. */
static void count_gaps(struct rate *rate, const int32_t *intervals, int count, double period, double pause)
{
    for (int i = 0; i < count; i++) {
        if (intervals[i] >= pause) continue;
        int missed = (int)lrint(intervals[i] / period) - 1;
        const int32_t length = intervals[i];
        for (; missed > 0 && i + 1 < count && intervals[i + 1] < period / 2; i++) {
            missed--;
            rate->polls++;
        }
        rate->polls += 1 + FBK_MAX(missed, 0);
        if (missed <= 0) continue;
        rate->missed_polls += missed;
        rate->gaps++;
        rate->longest_gap_ms = fmax(rate->longest_gap_ms, length / 1e3);
    }
}

struct rate rate_estimate(const int32_t *intervals, int count, enum report_kind kind)
{
    int32_t joined[RATE_MOST_INTERVALS];
    int bursts = 0;
    struct grid grid = { 0 };
    struct rate rate = { .unknown = find_polls(intervals, count, kind, joined, &bursts, &grid) };
    const double pause = pause_length(intervals, count, kind);
    if (kind != REPORTS_KEYS) {
        rate.delivered_hz = delivered_hz(intervals, count, pause);
        rate.burst_size = bursts && 20 * count > 21 * bursts ? (double)count / bursts : 0;
    }
    if (rate.unknown) return rate;

    /* A crystal's error would make a 1000 Hz keyboard 999.95 Hz. */
    const double nominal = rint(grid.period / MICROFRAME) * MICROFRAME;
    rate.polling_hz = 1e6 / (!grid.is_stream && fabs(nominal / grid.period - 1) < 0.001 ? nominal : grid.period);
    rate.jitter_ms = grid.jitter / 1e3;
    rate.is_stream = grid.is_stream;
    if (kind != REPORTS_KEYS) count_gaps(&rate, joined, bursts, grid.period, pause);
    return rate;
}
