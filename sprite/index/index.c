#include "sprite/index/index.h"

#include "core/error.h"
#include "core/memory.h"

#include <fbkit/scene.h>

enum { BUCKETS_PER_ITEM = 4, CROWD = 8 };

static uint64_t group_of(int room, int kind)
{
    return (uint64_t)(uint32_t)room << 32 | (uint32_t)kind;
}

static bool precedes(const struct fbk_index_node *node, uint64_t group, uint64_t rank)
{
    return node->group != group ? node->group < group : node->rank < rank;
}

/* A treap stays balanced if its priorities look random. */
static uint32_t priority(int item)
{
    const uint32_t bits = (uint32_t)item * 0x9e3779b9U;
    return (bits ^ bits >> 15) * 0x85ebca6bU;
}

static struct fbk_edges bounds_of(const struct fbk_index *index, int item)
{
    return index->nodes[item].size > 1 ? index->bounds[item] : fbk_edges_of(index->nodes[item].box);
}

static int set_child(struct fbk_index *index, int parent, bool side, int child)
{
    struct fbk_index_node *node = &index->nodes[parent];
    node->children[side] = child;
    node->size = 1 + index->nodes[node->children[0]].size + index->nodes[node->children[1]].size;
    struct fbk_edges bounds = fbk_edges_of(node->box);
    for (int i = 0; i < 2; i++)
        if (node->children[i]) bounds = fbk_edges_joined(bounds, bounds_of(index, node->children[i]));
    index->bounds[parent] = bounds;
    return parent;
}

/* These four return the tree's new root. */
static int inserted(struct fbk_index *index, int root, int item)
{
    const struct fbk_index_node *nodes = index->nodes;
    if (!root) return item;
    const bool side = precedes(&nodes[root], nodes[item].group, nodes[item].rank);
    const int child = inserted(index, nodes[root].children[side], item);
    if (priority(child) < priority(root)) return set_child(index, root, side, child);
    return set_child(index, child, !side, set_child(index, root, side, nodes[child].children[!side]));
}

static int merged(struct fbk_index *index, int left, int right)
{
    if (!left || !right) return left | right;
    if (priority(left) > priority(right))
        return set_child(index, left, 1, merged(index, index->nodes[left].children[1], right));
    return set_child(index, right, 0, merged(index, left, index->nodes[right].children[0]));
}

static int removed(struct fbk_index *index, int root, int item)
{
    const struct fbk_index_node *nodes = index->nodes;
    if (root == item) return merged(index, nodes[item].children[0], nodes[item].children[1]);
    const bool side = precedes(&nodes[root], nodes[item].group, nodes[item].rank);
    return set_child(index, root, side, removed(index, nodes[root].children[side], item));
}

/* Renews the bounds that hold an item whose box has changed. */
static int remeasured(struct fbk_index *index, int root, int item)
{
    const struct fbk_index_node *nodes = index->nodes;
    if (nodes[root].size == 1) return root;
    const bool side = precedes(&nodes[root], nodes[item].group, nodes[item].rank);
    const int child = nodes[root].children[side];
    return set_child(index, root, side, root == item ? child : remeasured(index, child, item));
}

static uint32_t home_of(const struct fbk_index *index, int size_class, fbk_rect box)
{
    return fbk_cell_bucket(fbk_cell_at(size_class, box.x, box.y), size_class, index->bucket_mask);
}

static void add_to_bucket(struct fbk_index *index, int item, uint32_t bucket)
{
    struct fbk_index_node *node = &index->nodes[item];
    node->children[0] = node->children[1] = 0;
    node->size = 1;
    node->bucket = bucket;
    index->roots[bucket] = inserted(index, index->roots[bucket], item);
}

int fbk_index_reserve(struct fbk_index *index, int capacity)
{
    const int old_capacity = (int)((index->bucket_mask + 1) / BUCKETS_PER_ITEM);
    struct fbk_index_node *nodes = fbk_alloc_aligned((size_t)capacity + 1, sizeof *nodes);
    struct fbk_edges *bounds = nodes ? fbk_alloc_unzeroed((size_t)capacity + 1, sizeof *bounds) : NULL;
    int *roots = bounds ? fbk_alloc((size_t)capacity * BUCKETS_PER_ITEM, sizeof *roots) : NULL;
    if (!roots) {
        free(nodes);
        free(bounds);
        return fbk_failure();
    }
    if (old_capacity) memcpy(nodes, index->nodes, ((size_t)old_capacity + 1) * sizeof *nodes);
    fbk_index_release(index);
    index->nodes = nodes;
    index->bounds = bounds;
    index->roots = roots;
    index->bucket_mask = (uint32_t)capacity * BUCKETS_PER_ITEM - 1;
    for (int item = 1; item <= old_capacity; item++)
        if (nodes[item].size) add_to_bucket(index, item, home_of(index, nodes[item].size_class, nodes[item].box));
    return 0;
}

void fbk_index_release(struct fbk_index *index)
{
    free(index->nodes);
    free(index->bounds);
    free(index->roots);
}

void fbk_index_remove(struct fbk_index *index, int item)
{
    struct fbk_index_node *node = &index->nodes[item];
    if (!node->size) return;
    index->roots[node->bucket] = removed(index, index->roots[node->bucket], item);
    node->size = 0;
    struct fbk_index_class *class = &index->classes[node->size_class];
    *(node->previous ? &index->nodes[node->previous].next : &class->first) = node->next;
    index->nodes[node->next].previous = node->previous;
    if (--class->count > 0) return;
    int place = 0;
    while (index->classes_in_use[place] != node->size_class) place++;
    index->classes_in_use[place] = index->classes_in_use[--index->class_count];
    class->largest = (fbk_point){ 0 };
}

void fbk_index_put(struct fbk_index *index, int item, fbk_rect box, int room, int kind, uint64_t rank)
{
    if (box.w <= 0 || box.h <= 0) {
        fbk_index_remove(index, item);
        return;
    }
    struct fbk_index_node *node = &index->nodes[item];
    const int size_class = fbk_size_class(box);
    const uint32_t bucket = home_of(index, size_class, box);
    const uint64_t group = group_of(room, kind);
    struct fbk_index_class *class = &index->classes[size_class];
    if (!node->size || node->bucket != bucket || node->size_class != size_class || node->group != group ||
        node->rank != rank) {
        fbk_index_remove(index, item);
        *node = (struct fbk_index_node){
            .box = box, .group = group, .rank = rank, .next = class->first, .size_class = size_class
        };
        class->first = index->nodes[node->next].previous = item;
        if (class->count++ == 0) index->classes_in_use[index->class_count++] = (uint16_t)size_class;
        add_to_bucket(index, item, bucket);
    } else if (memcmp(&node->box, &box, sizeof box) != 0) {
        node->box = box;
        remeasured(index, index->roots[bucket], item);
    }
    class->largest = (fbk_point){ FBK_MAX(class->largest.x, box.w), FBK_MAX(class->largest.y, box.h) };
}

/* Whether any group from `low` to `high` could match. FBK_EVERY_ROOM sorts last. */
static inline bool may_match(const struct fbk_index_search *search, uint64_t low, uint64_t high)
{
    const uint32_t every = (uint32_t)FBK_EVERY_ROOM, room = (uint32_t)search->room, kind = (uint32_t)search->kind;
    if (room != every && high >> 32 != every && (room < low >> 32 || room > high >> 32)) return false;
    if (low >> 32 != high >> 32) return true;
    if (search->kind != FBK_ANY_KIND && (kind < (uint32_t)low || kind > (uint32_t)high)) return false;
    return low != high || !search->other_than || (uint32_t)low != (uint32_t)search->other_than;
}

bool fbk_index_matches(const struct fbk_index *index, int item, const struct fbk_index_search *search)
{
    const struct fbk_index_node *node = &index->nodes[item];
    return fbk_boxes_overlap(node->box, search->box) && node->size && node->rank < search->end &&
           may_match(search, node->group, node->group);
}

/* The tree's groups lie from `low` to `high`. */
static void search_tree(const struct fbk_index *index, struct fbk_index_search *search, int item, uint64_t low,
                        uint64_t high)
{
    do {
        const struct fbk_index_node *node = &index->nodes[item];
        if (node->size > CROWD && !fbk_edges_overlap(index->bounds[item], search->box)) return;
        if (node->children[0] && may_match(search, low, node->group))
            search_tree(index, search, node->children[0], low, node->group);
        if (fbk_index_matches(index, item, search)) search->visit(search, item);
        if (node->group == high && node->rank >= search->end) return;
        item = node->children[1];
        low = node->group;
    } while (item && may_match(search, low, high));
}

void fbk_index_search(const struct fbk_index *index, struct fbk_index_search *search)
{
    for (int i = 0; i < index->class_count; i++) {
        const int size_class = index->classes_in_use[i];
        const struct fbk_index_class *class = &index->classes[size_class];
        const fbk_rect cells = fbk_cells_near(size_class, class->largest, search->box);
        if ((int64_t)cells.w * cells.h > class->count) {
            for (int item = class->first; item; item = index->nodes[item].next)
                if (fbk_index_matches(index, item, search)) search->visit(search, item);
            continue;
        }
        for (fbk_point cell = { 0, cells.y }; cell.y < cells.y + cells.h; cell.y++) {
            for (cell.x = cells.x; cell.x < cells.x + cells.w; cell.x++) {
                const int root = index->roots[fbk_cell_bucket(cell, size_class, index->bucket_mask)];
                if (root) search_tree(index, search, root, 0, UINT64_MAX);
            }
        }
    }
}

/* All items get one box, and so share one tree. */
static const fbk_rect unit_box = { 0, 0, 1, 1 };

static int only_root(const struct fbk_index *index)
{
    return index->roots[home_of(index, fbk_size_class(unit_box), unit_box)];
}

void fbk_index_put_kind(struct fbk_index *index, int item, int kind, uint64_t rank)
{
    fbk_index_put(index, item, unit_box, 0, kind, rank);
}

static int count_before(const struct fbk_index *index, uint64_t group)
{
    int count = 0;
    for (int item = only_root(index); item;) {
        const struct fbk_index_node *node = &index->nodes[item];
        if (node->group < group) count += 1 + index->nodes[node->children[0]].size;
        item = node->children[node->group < group];
    }
    return count;
}

int fbk_index_count(const struct fbk_index *index, int kind)
{
    return count_before(index, group_of(0, kind) + 1) - count_before(index, group_of(0, kind));
}

int fbk_index_next(const struct fbk_index *index, int kind, uint64_t rank)
{
    int next = 0;
    for (int item = only_root(index); item;) {
        const struct fbk_index_node *node = &index->nodes[item];
        const bool passed = precedes(node, group_of(0, kind), rank + 1);
        if (!passed && node->group == group_of(0, kind)) next = item;
        item = node->children[passed];
    }
    return next;
}
