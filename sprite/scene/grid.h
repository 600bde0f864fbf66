/*
 * Finding a box's neighbours. Each box is filed once, by its corner, in a grid whose cells suit its size. All the grids
 * share one table of buckets, in which a row's cells lie side by side, so a world of any size and shape fits.
 */
#ifndef SPRITE_SCENE_GRID_H
#define SPRITE_SCENE_GRID_H

#include "sprite/scene/sort.h"

enum { FBK_GRID_LEVELS = 28, FBK_AHEAD = 8 /* how many turns early a loop sends for what it will need */ };

struct fbk_grid_entry {
    fbk_rect box; /* not empty, and within FBK_FAR of 0 */
    int item;
    int kind; /* a search can leave out its own, unless that is 0 */
};

struct fbk_grid {
    struct fbk_grid_entry *entries; /* the caller fills in `count` of these before building */
    int count;
    struct fbk_ranked *found; /* by the last search, ranked by item but not sorted */

    struct fbk_grid_entry *filed;
    uint32_t *bucket_start, bucket_mask;
    uint32_t levels; /* a bit for each that is in use */
    fbk_point largest[FBK_GRID_LEVELS];
};

/* Makes room for a power of two of entries, and keeps what the grid holds. */
int fbk_grid_reserve(struct fbk_grid *grid, size_t capacity);
void fbk_grid_release(struct fbk_grid *grid);

void fbk_grid_build(struct fbk_grid *grid);

/* For searching round each entry in turn: sends for what later searches will read. */
void fbk_grid_prefetch(const struct fbk_grid *grid, int entry);

/* Finds the items, from `wanted->item` up and not of `wanted->kind`, whose boxes overlap its. Returns how many. */
int fbk_grid_search(struct fbk_grid *grid, const struct fbk_grid_entry *wanted);

/* Lengthens an array, or leaves it as it is and clears `ok`. */
void *fbk_lengthen(void *items, size_t count, size_t size, bool *ok);

#endif
