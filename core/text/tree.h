/*
 * One form for XML and JSON. Attributes, elements and members are all named children, and each item of a JSON array is
 * a child with the array's name. A tree has no pointers, so a pack holds it as it is.
 */
#ifndef CORE_TEXT_TREE_H
#define CORE_TEXT_TREE_H

#include "core/files/asset.h"

enum { FBK_TREE_MAX_DEPTH = 64, FBK_TREE_MAX_BYTES = 1 << 28, FBK_TREE_MAX_NODES = 1 << 24 };

/* Its descendants follow it. */
struct fbk_stored_node {
    uint32_t name, text; /* offsets of strings in the pool */
    uint32_t size;       /* of the text, which in a grid of cells is their bytes */
    uint32_t span;       /* this node and its descendants */
};

struct fbk_tree {
    struct fbk_asset file;
    const struct fbk_stored_node *nodes;
    const char *pool;
    uint32_t node_count, pool_size;
    struct fbk_stored_node *own_nodes; /* the same two, unless they lie in a pack */
    char *own_pool;
    size_t node_capacity, pool_capacity;
    const struct fbk_stored_node *bad_number; /* the first that was asked for and is none */
};

/* With `at` NULL it is no node, and has no children. */
typedef struct fbk_node {
    struct fbk_tree *tree;
    const struct fbk_stored_node *at;
} fbk_node;

/* Whether it is XML, JSON or a pack's tree. */
bool fbk_is_tree(const struct fbk_asset *file);

/* Takes over the file. Close the tree in any case. */
int fbk_tree_open(struct fbk_tree *tree, struct fbk_asset *file);
void fbk_tree_close(struct fbk_tree *tree);

/* Fails if any number read so far was not one. */
int fbk_tree_check(const struct fbk_tree *tree);

fbk_node fbk_tree_root(struct fbk_tree *tree);

/* The child after `previous`, or the first if that is no node. `names` is "one" or "one|other"; NULL takes any. */
fbk_node fbk_node_next(fbk_node parent, fbk_node previous, const char *names);
fbk_node fbk_node_child(fbk_node parent, const char *names);
#define FBK_EACH_CHILD(child, parent, names) \
    for (fbk_node child = fbk_node_child(parent, names); (child).at; (child) = fbk_node_next(parent, child, names))

/* Both are empty for no node. */
const char *fbk_node_name(fbk_node node);
const char *fbk_node_value(fbk_node node);

/* A child's value. True is 1, and an int lies within 2^30 of 0. */
const char *fbk_node_text(fbk_node parent, const char *names);
bool fbk_node_is(fbk_node parent, const char *names, const char *value);
double fbk_node_number(fbk_node parent, const char *names, double otherwise);
int fbk_node_int(fbk_node parent, const char *names, int otherwise);

/* For the parsers. Both calls that add return a negative errno on failure. */
int fbk_tree_parse(struct fbk_tree *tree);
int fbk_tree_add_node(struct fbk_tree *tree, const char *name, const char *text, int depth);
int fbk_tree_add_bytes(struct fbk_tree *tree, const void *bytes, size_t size); /* NULL leaves them to be written */

#endif
