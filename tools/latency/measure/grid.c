/*
 * Every frequency is tried, and those that fit become candidates. Most candidates are false: a fraction of the true
 * period fits as well, and so do a steady finger's rhythm and a slow mouse's even steps. The rest of the file rejects
 * them.
 */
#include "tools/latency/measure/grid.h"

#include "core/memory.h"

#include <math.h>

enum {
    FEWEST_INTERVALS = 30,
    SCANNED_INTERVALS = 128,
    MOST_CANDIDATES = 1200,
    FEWEST_MULTIPLES = 6,
    MOST_MULTIPLES = 4300
};

#define SHORTEST_PERIOD 119.0 /* USB's fastest is 125 */
#define LONGEST_PERIOD 125e3  /* of a stream */
#define LONGEST_KEY_PERIOD 33e3
#define LONGEST_INTERVAL 500e3 /* longer ones would make the scan finer and slower, and add little */
#define MOST_KEY_JITTER 500.0  /* no finger is as steady as this */
#define MACHINE_UNEVENNESS 4e3 /* presses whose times vary by less were made by a machine */
#define LEAST_FIT 0.45         /* the mean cosine of the intervals' phases: 1 on a perfect grid, and 0 by chance */
#define STRAY_SHARE 0.05       /* how many intervals are expected off the grid, as after a late interrupt */

/* Evidence is the natural logarithm of how much likelier the intervals are on the grid than by chance. */
#define ENOUGH_EVIDENCE 25.0
#define ENOUGH_DISTINCT_EVIDENCE 13.0

struct intervals {
    double values[GRID_MOST_INTERVALS];
    int count;
    enum report_kind kind;
};

struct candidate {
    struct grid grid;
    double evidence;
    bool is_plausible;
};

static double offset_from(double interval, double period)
{
    return interval - rint(interval / period) * period;
}

static bool is_on(const struct grid *grid, double interval)
{
    return interval > grid->period / 2 && fabs(offset_from(interval, grid->period)) <= 3 * grid->jitter;
}

static double evidence_of(const struct grid *grid, double interval)
{
    const double deviations = offset_from(interval, grid->period) / grid->jitter;
    if (interval < grid->period / 2 || fabs(deviations) > 8) return log(STRAY_SHARE);
    const double density = exp(-deviations * deviations / 2) * grid->period / (grid->jitter * sqrt(2 * M_PI));
    return log((1 - STRAY_SHARE) * density + STRAY_SHARE);
}

/* Least squares, leaving out the strays. The first rounds cut hard, or many strays would widen the limit for each
 * other. */
static struct grid refine(const struct intervals *intervals, double period)
{
    struct grid grid = { .period = period, .jitter = period / 8 };
    for (int round = 0; round < 9; round++) {
        double products = 0, multiples = 0, squares = 0, used = 0;
        for (int i = 0; i < intervals->count; i++) {
            const double interval = intervals->values[i], multiple = rint(interval / grid.period);
            const double offset = interval - multiple * grid.period;
            if (multiple < 1 || fabs(offset) > (round < 4 ? 2 : 3) * grid.jitter) continue;
            products += multiple * offset;
            multiples += multiple * multiple;
            squares += offset * offset;
            used++;
        }
        if (!used) break;
        grid.period += products / multiples;
        grid.jitter = sqrt(fmax((squares - products * products / multiples) / used, 1)); /* stamps are whole */
    }
    return grid;
}

/* A poll that is late does not move the next one. A hand's errors add up, so eight of them come to about three times
 * one. */
static bool keeps_its_phase(const struct intervals *intervals, double period)
{
    enum { SPAN = 8 };
    double singles = 0, sums = 0, sum = 0;
    for (int i = 0; i < intervals->count; i++) {
        const double offset = offset_from(intervals->values[i], period);
        sum += offset - (i >= SPAN ? offset_from(intervals->values[i - SPAN], period) : 0);
        singles += fabs(offset);
        sums += fabs(offset_from(sum, period));
    }
    return sums < 1.7 * singles && sums / intervals->count < period / 5; /* by chance it would be a quarter */
}

/* Whether most intervals have one of two lengths, to within `width` multiples: a key's time down, and its time up. */
static bool is_rhythm(uint16_t seen[MOST_MULTIPLES], int width)
{
    int total = 0, in_rhythm = 0;
    for (int i = 0; i < MOST_MULTIPLES; i++) total += seen[i];
    for (int length = 0; length < 2; length++) {
        int most = 0, end = width;
        for (int i = 0, within = 0; i < MOST_MULTIPLES; i++) {
            within += seen[i] - (i >= width ? seen[i - width] : 0);
            if (within > most) end = FBK_MAX(i + 1, width);
            most = FBK_MAX(most, within);
        }
        in_rhythm += most;
        memset(seen + end - width, 0, (size_t)width * sizeof *seen);
    }
    return 10 * in_rhythm > 7 * total;
}

static struct candidate judge(const struct intervals *intervals, double period)
{
    struct candidate candidate = { .grid = refine(intervals, period) };
    struct grid *grid = &candidate.grid;
    uint16_t seen[MOST_MULTIPLES] = { 0 }; /* by multiple */
    int distinct = 0;
    for (int i = 0; i < intervals->count; i++) {
        const double interval = intervals->values[i];
        const long multiple = lrint(interval / grid->period);
        candidate.evidence += evidence_of(grid, interval);
        if (is_on(grid, interval) && multiple < FBK_COUNT(seen)) distinct += !seen[multiple]++;
    }
    bool has_neighbours = false;
    for (int multiple = 2; multiple < 32; multiple++)
        has_neighbours |= 10 * FBK_MIN(seen[multiple], seen[multiple + 1]) >= intervals->count;

    /* An interval that comes again is no new evidence for a grid: it may be a rhythm. */
    const bool is_varied = distinct >= FEWEST_MULTIPLES && grid->period <= LONGEST_KEY_PERIOD &&
                           grid->jitter <= MOST_KEY_JITTER &&
                           candidate.evidence * distinct / intervals->count >= ENOUGH_DISTINCT_EVIDENCE;
    const bool moves = intervals->kind != REPORTS_KEYS &&
                       (grid->jitter < grid->period / 50 || keeps_its_phase(intervals, grid->period));
    grid->is_stream = moves && 7 * seen[1] >= intervals->count;
    const int width = intervals->kind == REPORTS_KEYS ? FBK_MAX((int)(MACHINE_UNEVENNESS / grid->period + 0.1), 1) : 1;
    candidate.is_plausible = candidate.evidence >= ENOUGH_EVIDENCE &&
                             (grid->is_stream || (moves && has_neighbours) || (is_varied && !is_rhythm(seen, width)));
    return candidate;
}

/* Returns how many candidates there are, longest period first. */
static int scan(const struct intervals *intervals, struct candidate *candidates)
{
    const int count = FBK_MIN(intervals->count, SCANNED_INTERVALS);
    double longest = 0, twice[SCANNED_INTERVALS], now[SCANNED_INTERVALS], before[SCANNED_INTERVALS];
    for (int i = 0; i < intervals->count; i++) longest = fmax(longest, intervals->values[i]);

    /* cos((n + 1) x) = 2 cos(x) cos(n x) - cos((n - 1) x), so each step of frequency costs one multiplication. */
    const double step = 1 / (8 * longest);
    for (int i = 0; i < count; i++) {
        before[i] = cos(2 * M_PI * step * intervals->values[i * intervals->count / count]);
        twice[i] = 2 * before[i];
        now[i] = 1;
    }
    int found = 0;
    double last_fit = 1, older_fit = 1;
    for (int n = 0; (n - 1) * step < 1 / SHORTEST_PERIOD && found < MOST_CANDIDATES; n++) {
        double fit = 0;
        for (int i = 0; i < count; i++) {
            const double next = twice[i] * now[i] - before[i];
            before[i] = now[i];
            now[i] = next;
            fit += next;
        }
        fit /= count;
        if (last_fit >= LEAST_FIT && last_fit > older_fit && last_fit >= fit && n * step * LONGEST_PERIOD > 1)
            candidates[found++] = judge(intervals, 1 / (n * step));
        older_fit = last_fit;
        last_fit = fit;
    }
    return found;
}

static bool is_multiple(const struct grid *coarse, const struct grid *fine)
{
    return fabs(offset_from(coarse->period, fine->period)) < fine->period / 20;
}

/* Whether the intervals that miss the coarse grid lie on the fine one. `is_balanced`: as many are early as late. */
static bool explains(const struct intervals *intervals, const struct grid *fine, const struct grid *coarse,
                     bool *is_balanced)
{
    double evidence = 0, sum = 0, sizes = 0;
    int count = 0;
    for (int i = 0; i < intervals->count; i++) {
        const double offset = offset_from(intervals->values[i], coarse->period);
        if (fabs(offset) < fine->period / 2) continue;
        evidence += evidence_of(fine, intervals->values[i]);
        sum += offset;
        sizes += fabs(offset);
        count++;
    }
    *is_balanced = fabs(sum) < sizes / 4;
    return evidence >= ENOUGH_EVIDENCE + count / 4.0;
}

/* The best candidate may lie within another grid, or have one within it. NULL if the intervals could come from either.
 */
static const struct candidate *settle(const struct intervals *intervals, const struct candidate *candidates, int count,
                                      const struct candidate *best)
{
    for (const struct candidate *other = candidates; other < candidates + count; other++) {
        const struct candidate *coarse = other < best ? other : best, *fine = other < best ? best : other;
        const double ratio = coarse->grid.period / fine->grid.period;
        bool is_balanced;
        if (ratio < 1.8 || !coarse->is_plausible || !explains(intervals, &fine->grid, &coarse->grid, &is_balanced))
            continue;
        if (ratio < 3.6) { /* no jitter is that large a part of a period */
            best = fine;
            continue;
        }
        /* A radio link or a hub passes reports on at its own, finer polls. */
        const bool is_relayed =
            intervals->kind != REPORTS_MOTION || (is_multiple(&coarse->grid, &fine->grid) && is_balanced);
        return is_relayed ? coarse : NULL;
    }
    return best;
}

const char *grid_find(const int32_t *all, int all_count, enum report_kind kind, struct grid *grid)
{
    struct intervals intervals = { .kind = kind };
    for (int i = FBK_MAX(all_count - GRID_MOST_INTERVALS, 0); i < all_count; i++)
        if (all[i] > 0 && all[i] <= LONGEST_INTERVAL) intervals.values[intervals.count++] = all[i];
    if (intervals.count < FEWEST_INTERVALS) return "there are too few reports";

    struct candidate candidates[MOST_CANDIDATES];
    const int count = scan(&intervals, candidates);
    const struct candidate *best = NULL;
    for (int i = 0; i < count; i++)
        if (candidates[i].is_plausible && (!best || candidates[i].evidence > best->evidence)) best = &candidates[i];

    /* If a multiple of its period fits as tightly, the best candidate is only a fraction of that. */
    for (const struct candidate *other = candidates; best && other < best; other++)
        if ((kind == REPORTS_KEYS || other->evidence > best->evidence) && other->grid.jitter < best->grid.period / 3 &&
            other->grid.period > 1.8 * best->grid.period && is_multiple(&other->grid, &best->grid))
            best = NULL;
    if (!best)
        return kind == REPORTS_KEYS
                   ? "no grid shows in its stamps: it is not polled, or the presses were too few or too even"
                   : "no grid shows in its stamps: it is not polled, or its reports are too unsteady";
    best = settle(&intervals, candidates, count, best);
    if (!best) return "two rates fit its stamps: move it faster, and less evenly";
    *grid = best->grid;
    return NULL;
}
