/*
 * A spatial hash for the hits, built afresh in each step. Neighbours lie together in memory, which makes it about twice
 * as quick to search as the index that queries need.
 */
#ifndef SPRITE_SCENE_GRID_H
#define SPRITE_SCENE_GRID_H

#include "sprite/index/cells.h"
#include "sprite/scene/sort.h"

struct fbk_grid_entry {
    fbk_rect box; /* not empty */
    int item, kind, room;
    union {
        uint32_t bucket;             /* while it is being filed */
        struct {                     /* once filed, so that a search can skip a crowd: */
            unsigned same_kind : 31; /* at least this many in a row have this kind */
            unsigned has_bounds : 1; /* and `run_bounds` holds them */
        };
    };
};

/* Each size class has a stretch of the buckets to itself. */
struct fbk_grid_class {
    int count;
    uint32_t first_bucket, bucket_mask;
    fbk_point largest;
};

enum { FBK_GRID_BUCKETS_PER_ENTRY = 4 };

/* The scene allocates the arrays. */
struct fbk_grid {
    struct fbk_grid_entry *entries, *filed; /* the caller fills in `count` entries before building */
    struct fbk_edges *run_bounds;           /* by place in `filed` */
    uint32_t *bucket_start;                 /* one more than FBK_GRID_BUCKETS_PER_ENTRY for each entry */
    int count, class_count;
    bool has_every_room;
    uint16_t classes_in_use[FBK_SIZE_CLASSES];
    struct fbk_grid_class classes[FBK_SIZE_CLASSES];
};

/* `order` and `spare` are for sorting, and have room for all the entries. */
void fbk_grid_build(struct fbk_grid *grid, struct fbk_ranked *order, struct fbk_ranked *spare);

/* Lists the items above `wanted`'s that overlap it, share its room, and are not of its kind. Returns how many. */
int fbk_grid_search(const struct fbk_grid *grid, struct fbk_grid_entry wanted, struct fbk_ranked *found);

#endif
