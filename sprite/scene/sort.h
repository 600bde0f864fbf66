/* A stable sort that allocates nothing and takes time in proportion to the count. */
#ifndef SPRITE_SCENE_SORT_H
#define SPRITE_SCENE_SORT_H

#include <fbkit/base.h>

struct fbk_ranked {
    uint64_t rank;
    int item;
};

/* `spare` has room for as many. */
void fbk_sort_ranked(struct fbk_ranked *items, struct fbk_ranked *spare, int count);

#endif
