/*
 * The nearest cause is not always the right one, since a delay may be longer than the time between presses. So the
 * typical delay is found first, as the one that accounts for the most effects.
 */
#include "tools/latency/measure/pairing.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"

#define LONGEST_DELAY FBK_SECOND
#define LONGEST_LEAD (100 * FBK_MILLISECOND) /* of a device that is faster than its reference */
#define USUAL_LEAD (5 * FBK_MILLISECOND)     /* a reference's own delay is seldom more */
#define WIDEST_SPREAD (20 * FBK_MILLISECOND) /* either side of the typical delay */
#define LATEST_STRAY (100 * FBK_MILLISECOND) /* after the typical delay */

enum { TRIED_EFFECTS = 24, FEWEST_MATCHES = 10 };

int presses_add(struct presses *presses, struct press press)
{
    struct press *items = fbk_grow(presses->items, &presses->capacity, presses->count + 1, sizeof *items);
    if (!items) return fbk_failure();
    presses->items = items;
    items[presses->count++] = press;
    return 0;
}

/* How many causes have an effect about `delay` later. */
static size_t count_matches(const struct presses *causes, const struct presses *effects, int64_t delay, int64_t spread)
{
    size_t matches = 0;
    for (size_t cause = 0, effect = 0; cause < causes->count && effect < effects->count;) {
        const int64_t error = effects->items[effect].time - causes->items[cause].time - delay;
        matches += llabs(error) <= spread;
        cause += error >= -spread;
        effect += error <= spread;
    }
    return matches;
}

/* Even presses fit several delays almost equally. The shortest in which an effect follows its cause is then meant. */
static int64_t find_typical_delay(const struct presses *causes, const struct presses *effects, int64_t spread,
                                  size_t *matches)
{
    int64_t best = 0;
    double best_score = 0;
    for (size_t effect = 0; effect < effects->count; effect += effects->count / TRIED_EFFECTS + 1) {
        for (size_t cause = 0; cause < causes->count; cause++) {
            const int64_t delay = effects->items[effect].time - causes->items[cause].time;
            if (delay > LONGEST_DELAY || delay < -LONGEST_LEAD) continue;
            const size_t count = count_matches(causes, effects, delay, spread);
            const double score = (double)count * (delay < -USUAL_LEAD ? 0.8 : 1);
            if (score < best_score || (score == best_score && llabs(delay) >= llabs(best))) continue;
            best = delay;
            best_score = score;
            *matches = count;
        }
    }
    return best;
}

struct pairing pair_presses(const struct presses *causes, const struct presses *effects, int64_t end,
                            struct fbk_delays *delays, int64_t *each)
{
    for (size_t i = 0; each && i < effects->count; i++) each[i] = NO_DELAY;
    if (!causes->count)
        return (struct pairing){ .unknown = "the reference was never pressed", .extra = effects->count };
    const int64_t span = causes->items[causes->count - 1].time - causes->items[0].time;
    const int64_t spread =
        causes->count > 1 ? FBK_MIN(span / (int64_t)(causes->count - 1) / 4, WIDEST_SPREAD) : WIDEST_SPREAD;
    size_t matches = 0;
    const int64_t typical = find_typical_delay(causes, effects, spread, &matches);
    /* A few effects among many causes would fit some delay by chance. */
    const size_t fewer = FBK_MIN(causes->count, effects->count), more = FBK_MAX(causes->count, effects->count);
    if (10 * matches < 6 * fewer || (fewer && matches < FEWEST_MATCHES && more > 2 * fewer))
        return (struct pairing){ .unknown = "too few of its presses follow the reference's" };

    const int64_t shortest = typical < -USUAL_LEAD ? typical - 2 * spread : FBK_MAX(typical - 2 * spread, -USUAL_LEAD);
    size_t paired = 0, unused = 0; /* `unused` is the first cause after the last that was paired */
    for (size_t effect = 0, next = 0; effect < effects->count; effect++) {
        const int64_t time = effects->items[effect].time;
        while (next < causes->count && time - causes->items[next].time >= shortest) next++;
        if (next == unused || time - causes->items[next - 1].time > typical + LATEST_STRAY) continue;
        const struct press *cause = &causes->items[next - 1];
        unused = next;
        paired++;
        if (cause->is_rough) continue;
        fbk_delays_add(delays, time - cause->time);
        if (each) each[effect] = time - cause->time;
    }
    size_t counted = causes->count;
    while (counted > unused && causes->items[counted - 1].time + typical + spread > end) counted--;
    return (struct pairing){ .causes = counted, .missed = counted - paired, .extra = effects->count - paired };
}
