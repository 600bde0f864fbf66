/*
 * An index of numbered items, by place or by kind. It lasts from step to step, and only what changed is filed again.
 *
 * By place, it is a spatial hash. Each bucket is a search tree (a treap) ordered by room, kind and rank, so a search
 * skips a whole crowd that is in another room, of the wrong kind, too young or just out of reach. By kind, it is one
 * such tree.
 */
#ifndef SPRITE_INDEX_INDEX_H
#define SPRITE_INDEX_INDEX_H

#include "sprite/index/cells.h"

/* Items are numbered from 1, and 0 means none. */
struct fbk_index_node {
    fbk_rect box;
    uint64_t group; /* the room in the high half, and the kind in the low */
    uint64_t rank;  /* no two are the same */
    int children[2];
    int size;           /* of its subtree; 0 if it is not filed */
    int previous, next; /* in its size class */
    int size_class;
    uint32_t bucket;
};

struct fbk_index_class {
    int first, count;
    fbk_point largest;
};

struct fbk_index {
    struct fbk_index_node *nodes; /* by item */
    struct fbk_edges *bounds;     /* by item: of its subtree, if it has children */
    int *roots;                   /* by bucket */
    uint32_t bucket_mask;
    int class_count;
    uint16_t classes_in_use[FBK_SIZE_CLASSES];
    struct fbk_index_class classes[FBK_SIZE_CLASSES];
};

struct fbk_index_search {
    fbk_rect box;
    int room;       /* or FBK_EVERY_ROOM */
    int kind;       /* or FBK_ANY_KIND */
    int other_than; /* a kind to leave out, or 0 */
    uint64_t end;   /* only lower ranks match; `visit` may lower it */
    void (*visit)(struct fbk_index_search *search, int item);
};

/* Makes room for items up to `capacity`, a power of two, and keeps what the index holds. */
int fbk_index_reserve(struct fbk_index *index, int capacity);
void fbk_index_release(struct fbk_index *index);

/* Files an item, or files it again. The box is within FBK_FAR of 0. An empty one removes the item. */
void fbk_index_put(struct fbk_index *index, int item, fbk_rect box, int room, int kind, uint64_t rank);
void fbk_index_remove(struct fbk_index *index, int item);

/* Visits each item that matches, in no particular order, and now and then twice. */
void fbk_index_search(const struct fbk_index *index, struct fbk_index_search *search);

/* Whether a search would visit this item. */
bool fbk_index_matches(const struct fbk_index *index, int item, const struct fbk_index_search *search);

/* These three are for an index by kind. */
void fbk_index_put_kind(struct fbk_index *index, int item, int kind, uint64_t rank);
int fbk_index_count(const struct fbk_index *index, int kind);

/* The item of a kind with the lowest rank above `rank`, or 0. */
int fbk_index_next(const struct fbk_index *index, int kind, uint64_t rank);

#endif
