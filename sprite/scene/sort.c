#include "sprite/scene/sort.h"

#include <string.h>

enum { FEW = 32 };

static void insertion_sort(struct fbk_ranked *items, int count)
{
    for (int i = 1; i < count; i++) {
        const struct fbk_ranked item = items[i];
        int place = i;
        for (; place > 0 && items[place - 1].rank > item.rank; place--) items[place] = items[place - 1];
        items[place] = item;
    }
}

/* By one byte at a time, leaving out those in which all ranks agree. */
void fbk_sort_ranked(struct fbk_ranked *items, struct fbk_ranked *spare, int count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    for (int i = 1; i < count; i++) differing |= items[i].rank ^ items[0].rank;
    struct fbk_ranked *from = items, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(differing >> shift)) continue;
        int start[257] = { 0 };
        for (int i = 0; i < count; i++) start[(uint8_t)(from[i].rank >> shift) + 1]++;
        for (int i = 1; i < 256; i++) start[i] += start[i - 1];
        for (int i = 0; i < count; i++) to[start[(uint8_t)(from[i].rank >> shift)]++] = from[i];
        struct fbk_ranked *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, (size_t)count * sizeof *items);
}
