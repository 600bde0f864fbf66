#include "fb/display/timing/peak.h"

#include "core/clock.h"
#include "core/memory.h"

#define RECENT_TIME FBK_SECOND
#define SLOT_TIME (FBK_SECOND / 4)

/* A duration counts as recurring once this many slots reach it. One burst of slow runs can span two slots. */
enum { RECURRENCES = 3, FEW_SLOTS = 6 };

static int64_t find_recurring(const struct fbk_peak *peak)
{
    int64_t longest[RECURRENCES] = { 0 };
    for (int slot = 0; slot < FBK_PEAK_SLOTS; slot++) {
        int64_t duration = peak->slots[slot];
        for (int rank = 0; rank < RECURRENCES; rank++) {
            const int64_t shorter = FBK_MIN(duration, longest[rank]);
            longest[rank] = FBK_MAX(duration, longest[rank]);
            duration = shorter;
        }
    }
    return longest[peak->slots_begun < FEW_SLOTS ? RECURRENCES - 2 : RECURRENCES - 1];
}

void fbk_peak_add_partial(struct fbk_peak *peak, int64_t now, int64_t duration)
{
    if (duration < peak->recent && now < peak->recent_until) return;
    peak->recent = duration;
    peak->recent_until = now + RECENT_TIME;
}

void fbk_peak_add(struct fbk_peak *peak, int64_t now, int64_t duration)
{
    fbk_peak_add_partial(peak, now, duration);
    if (now >= peak->slot_until) {
        peak->slots[++peak->slots_begun % FBK_PEAK_SLOTS] = 0;
        peak->slot_until = now + SLOT_TIME;
    }
    int64_t *slot = &peak->slots[peak->slots_begun % FBK_PEAK_SLOTS];
    *slot = FBK_MAX(*slot, duration);
    peak->recurring = find_recurring(peak);
}

int64_t fbk_peak_predict(const struct fbk_peak *peak, int64_t now)
{
    return FBK_MAX(peak->recurring, now < peak->recent_until ? peak->recent : 0);
}
