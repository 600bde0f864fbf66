#include "sprite/scene/grid.h"

#include "core/simd/inline.h"

#include <fbkit/scene.h>

enum { CROWD = 16 };

/* Returns how many buckets there are. */
static uint32_t size_classes(struct fbk_grid *grid)
{
    while (grid->class_count) grid->classes[grid->classes_in_use[--grid->class_count]] = (struct fbk_grid_class){ 0 };
    grid->has_every_room = false;
    for (const struct fbk_grid_entry *entry = grid->entries; entry < grid->entries + grid->count; entry++) {
        const int size_class = fbk_size_class(entry->box);
        struct fbk_grid_class *class = &grid->classes[size_class];
        if (class->count++ == 0) grid->classes_in_use[grid->class_count++] = (uint16_t)size_class;
        if (entry->box.w > class->largest.x) class->largest.x = entry->box.w;
        if (entry->box.h > class->largest.y) class->largest.y = entry->box.h;
        if (entry->room == FBK_EVERY_ROOM) grid->has_every_room = true;
    }
    uint32_t buckets = 0;
    for (int i = 0; i < grid->class_count; i++) {
        struct fbk_grid_class *class = &grid->classes[grid->classes_in_use[i]];
        class->first_bucket = buckets;
        class->bucket_mask = UINT32_MAX >> __builtin_clz(2 * (unsigned)class->count - 1);
        buckets += class->bucket_mask + 1;
    }
    return buckets;
}

static uint32_t home_of(const struct fbk_grid *grid, const struct fbk_grid_entry *entry)
{
    const int size_class = fbk_size_class(entry->box);
    const struct fbk_grid_class *class = &grid->classes[size_class];
    const fbk_point cell = fbk_cell_at(size_class, entry->box.x, entry->box.y);
    return class->first_bucket + fbk_cell_bucket(cell, entry->room, class->bucket_mask);
}

/* Notes the bounds of each run of one kind in a crowded bucket. */
static void measure_runs(struct fbk_grid *grid, uint32_t first, uint32_t end)
{
    for (uint32_t at = end; at-- > first;) {
        struct fbk_grid_entry *entry = &grid->filed[at];
        const bool goes_on = at + 1 < end && entry[1].kind == entry->kind;
        entry->same_kind = goes_on ? entry[1].same_kind + 1 : 1;
        entry->has_bounds = true;
        const struct fbk_edges own = fbk_edges_of(entry->box);
        grid->run_bounds[at] = goes_on ? fbk_edges_joined(own, grid->run_bounds[at + 1]) : own;
    }
}

/* A counting sort by bucket, of entries that are first sorted by kind. */
void fbk_grid_build(struct fbk_grid *grid, struct fbk_ranked *order, struct fbk_ranked *spare)
{
    const uint32_t buckets = size_classes(grid);
    uint32_t *start = memset(grid->bucket_start, 0, (buckets + 1) * sizeof *start);
    bool crowded = false;
    for (int i = 0; i < grid->count; i++) {
        order[i] = (struct fbk_ranked){ (uint32_t)grid->entries[i].kind, i };
        grid->entries[i].bucket = home_of(grid, &grid->entries[i]);
        crowded |= ++start[grid->entries[i].bucket] > CROWD;
    }
    fbk_sort_ranked(order, spare, grid->count);
    for (uint32_t i = 1, total = start[0]; i <= buckets; i++) start[i] = total += start[i];
    for (int i = grid->count - 1; i >= 0; i--) {
        const struct fbk_grid_entry *entry = &grid->entries[order[i].item];
        grid->filed[--start[entry->bucket]] = *entry;
    }
    for (int i = grid->count - 1, run = 0; i >= 0; i--) {
        run = run && grid->filed[i].kind == grid->filed[i + 1].kind ? run + 1 : 1;
        grid->filed[i].same_kind = (unsigned)run & INT32_MAX;
        grid->filed[i].has_bounds = false;
    }
    for (uint32_t i = 0; crowded && i < buckets; i++)
        if (start[i + 1] - start[i] > CROWD) measure_runs(grid, start[i], start[i + 1]);
}

struct search {
    const struct fbk_grid *grid;
    struct fbk_grid_entry wanted;
    struct fbk_ranked *found;
};

static bool is_own_kind(const struct fbk_grid_entry *entry, const struct fbk_grid_entry *wanted)
{
    return wanted->kind && entry->kind == wanted->kind;
}

/*
 * Searches the buckets from `first` to before `end`. Rows and rooms share buckets, so an entry counts only when it is
 * met in its own: `room`, and the rows of `cells`.
 */
ALWAYS_INLINE void search_buckets(struct search *search, uint32_t first, uint32_t end, int size_class, fbk_rect cells,
                                  int room)
{
    const struct fbk_grid *grid = search->grid;
    const struct fbk_grid_entry *wanted = &search->wanted;
    for (uint32_t at = grid->bucket_start[first], stop = grid->bucket_start[end]; at < stop; at++) {
        const struct fbk_grid_entry *entry = &grid->filed[at];
        if (stop - at > CROWD && (is_own_kind(entry, wanted) ||
                                  (entry->has_bounds && !fbk_edges_overlap(grid->run_bounds[at], wanted->box))))
            at += (uint32_t)entry->same_kind - 1;
        if (!(fbk_boxes_overlap(entry->box, wanted->box) & (entry->item > wanted->item))) continue;
        if (is_own_kind(entry, wanted)) continue;
        const int row = fbk_cell_at(size_class, 0, entry->box.y).y;
        if (row >= cells.y && row < cells.y + cells.h && (entry->room == room || wanted->room == FBK_EVERY_ROOM))
            *search->found++ = (struct fbk_ranked){ .item = entry->item };
    }
}

ALWAYS_INLINE void search_class(struct search *search, int size_class, int room)
{
    const struct fbk_grid_class *class = &search->grid->classes[size_class];
    const uint32_t base = class->first_bucket, buckets = class->bucket_mask + 1;
    const fbk_rect cells = fbk_cells_near(size_class, class->largest, search->wanted.box);
    if ((int64_t)cells.w * cells.h > class->count || search->wanted.room == FBK_EVERY_ROOM) {
        search_buckets(search, base, base + buckets, size_class, cells, room);
        return;
    }
    for (fbk_rect row = { cells.x, cells.y, cells.w, 1 }; row.y < cells.y + cells.h; row.y++) {
        const uint32_t first = fbk_cell_bucket((fbk_point){ row.x, row.y }, room, class->bucket_mask);
        const uint32_t end = first + (uint32_t)row.w;
        search_buckets(search, base + first, base + FBK_MIN(end, buckets), size_class, row, room);
        if (end > buckets) search_buckets(search, base, base + end - buckets, size_class, row, room);
    }
}

int fbk_grid_search(const struct fbk_grid *grid, struct fbk_grid_entry wanted, struct fbk_ranked *found)
{
    struct search search = { grid, wanted, found };
    const int rooms = 1 + (grid->has_every_room && wanted.room != FBK_EVERY_ROOM);
    for (int room = 0; room < rooms; room++)
        for (int i = 0; i < grid->class_count; i++)
            search_class(&search, grid->classes_in_use[i], room ? FBK_EVERY_ROOM : wanted.room);
    return (int)(search.found - found);
}
