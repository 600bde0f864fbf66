#include "sprite/scene/grid.h"

#include "core/error.h"
#include "core/memory.h"

enum { SMALLEST_SHIFT = 4, BUCKETS_PER_ENTRY = 2, FITS_THE_CACHE = 16384 };

void *fbk_lengthen(void *items, size_t count, size_t size, bool *ok)
{
    size_t capacity = 0;
    void *longer = fbk_grow(items, &capacity, count, size);
    if (!longer) *ok = false;
    return longer ? longer : items;
}

int fbk_grid_reserve(struct fbk_grid *grid, size_t capacity)
{
    bool ok = true;
    grid->entries = fbk_lengthen(grid->entries, capacity, sizeof *grid->entries, &ok);
    grid->filed = fbk_lengthen(grid->filed, capacity, sizeof *grid->filed, &ok);
    grid->found = fbk_lengthen(grid->found, capacity + 1, sizeof *grid->found, &ok);
    grid->bucket_start = fbk_lengthen(grid->bucket_start, capacity * BUCKETS_PER_ENTRY + 1, sizeof(uint32_t), &ok);
    return ok ? 0 : fbk_failure();
}

void fbk_grid_release(struct fbk_grid *grid)
{
    free(grid->entries);
    free(grid->filed);
    free(grid->found);
    free(grid->bucket_start);
}

/* A level's cells are at least twice as large as its boxes. */
static inline int level_of(fbk_rect box)
{
    const unsigned side = (unsigned)(box.w - 1) | (unsigned)(box.h - 1) | ((1U << (SMALLEST_SHIFT - 1)) - 1);
    return 33 - SMALLEST_SHIFT - __builtin_clz(side);
}

/* Rows start a golden section of the table apart, which spreads them evenly however many there are. */
static inline uint32_t bucket_of(const struct fbk_grid *grid, int level, int column, int row)
{
    const uint32_t spread = (uint32_t)(row + level * 1021) * 0x9e3779b9U;
    return ((spread >> __builtin_clz(grid->bucket_mask)) + (uint32_t)column) & grid->bucket_mask;
}

static inline uint32_t home_of(const struct fbk_grid *grid, fbk_rect box)
{
    const int level = level_of(box), shift = level + SMALLEST_SHIFT;
    return bucket_of(grid, level, box.x >> shift, box.y >> shift);
}

void fbk_grid_build(struct fbk_grid *grid)
{
    uint32_t buckets = BUCKETS_PER_ENTRY, *start = grid->bucket_start;
    while (buckets < (uint32_t)grid->count * BUCKETS_PER_ENTRY) buckets *= 2;
    grid->bucket_mask = buckets - 1;
    grid->levels = 0;
    memset(grid->largest, 0, sizeof grid->largest);
    memset(start, 0, (buckets + 1) * sizeof *start);
    for (int i = 0; i < grid->count; i++) {
        const fbk_rect box = grid->entries[i].box;
        const int level = level_of(box);
        grid->levels |= 1U << level;
        if (box.w > grid->largest[level].x) grid->largest[level].x = box.w;
        if (box.h > grid->largest[level].y) grid->largest[level].y = box.h;
        start[home_of(grid, box)]++;
    }
    for (uint32_t i = 1, total = start[0]; i <= buckets; i++) start[i] = total += start[i];
    for (int i = grid->count - 1; i >= 0; i--)
        grid->filed[--start[home_of(grid, grid->entries[i].box)]] = grid->entries[i];
}

void fbk_grid_prefetch(const struct fbk_grid *grid, int entry)
{
    if (grid->count < FITS_THE_CACHE || entry + 2 * FBK_AHEAD >= grid->count) return;
    for (int turns = FBK_AHEAD; turns <= 2 * FBK_AHEAD; turns += FBK_AHEAD) {
        const fbk_rect box = grid->entries[entry + turns].box;
        const int level = level_of(box), shift = level + SMALLEST_SHIFT, column = (box.x - box.w + 1) >> shift;
        for (int side = -1; side <= 1; side += 2) {
            const uint32_t *start =
                &grid->bucket_start[bucket_of(grid, level, column, (box.y + side * (box.h - 1)) >> shift)];
            __builtin_prefetch(turns == FBK_AHEAD ? (const void *)&grid->filed[*start] : start);
        }
    }
}

static inline bool matches(const struct fbk_grid_entry *entry, const struct fbk_grid_entry *wanted)
{
    const fbk_rect a = entry->box, b = wanted->box;
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h) &
           (entry->item >= wanted->item) & ((entry->kind != wanted->kind) | (wanted->kind == 0));
}

static int search_all(struct fbk_grid *grid, const struct fbk_grid_entry *wanted)
{
    int count = 0;
    for (const struct fbk_grid_entry *entry = grid->filed; entry < grid->filed + grid->count; entry++)
        if (matches(entry, wanted)) grid->found[count++] = (struct fbk_ranked){ (uint64_t)entry->item, entry->item };
    return count;
}

/* Buckets are shared, so an entry counts only when it is met in its own level and row. */
static inline int search_buckets(struct fbk_grid *grid, const struct fbk_grid_entry *wanted, int level, int row,
                                 uint32_t first, uint32_t end, int count)
{
    const struct fbk_grid_entry *stop = grid->filed + grid->bucket_start[end];
    for (const struct fbk_grid_entry *entry = grid->filed + grid->bucket_start[first]; entry < stop; entry++)
        if (matches(entry, wanted) && level_of(entry->box) == level && entry->box.y >> (level + SMALLEST_SHIFT) == row)
            grid->found[count++] = (struct fbk_ranked){ (uint64_t)entry->item, entry->item };
    return count;
}

int fbk_grid_search(struct fbk_grid *grid, const struct fbk_grid_entry *wanted)
{
    const struct fbk_grid_entry own = *wanted;
    const fbk_rect box = own.box;
    const uint32_t buckets = grid->bucket_mask + 1;
    int count = 0;
    for (uint32_t levels = grid->levels; levels; levels &= levels - 1) {
        const int level = __builtin_ctz(levels), shift = level + SMALLEST_SHIFT;
        const int left = (box.x - grid->largest[level].x + 1) >> shift, right = (box.x + box.w - 1) >> shift;
        const int top = (box.y - grid->largest[level].y + 1) >> shift, bottom = (box.y + box.h - 1) >> shift;
        if ((int64_t)(right - left + 1) * (bottom - top + 1) > buckets) return search_all(grid, &own);
        for (int row = top; row <= bottom; row++) {
            const uint32_t first = bucket_of(grid, level, left, row), end = first + (uint32_t)(right - left + 1);
            count = search_buckets(grid, &own, level, row, first, FBK_MIN(end, buckets), count);
            if (end > buckets) count = search_buckets(grid, &own, level, row, 0, end - buckets, count);
        }
    }
    return count;
}
