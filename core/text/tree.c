#include "core/text/tree.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/text/number.h"

bool fbk_is_tree(const struct fbk_asset *file)
{
    if (file->kind != FBK_BLOB_FILE) return file->kind == FBK_BLOB_TREE;
    /* Zeros and both byte order marks are passed over, as XML may be UTF-16. */
    for (size_t i = 0; i < file->size; i++)
        if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", file->data[i])) return file->data[i] == '<' || file->data[i] == '{';
    return false;
}

static bool is_sound(const struct fbk_tree *tree, uint32_t index, uint32_t room, int depth)
{
    const struct fbk_stored_node node = tree->nodes[index];
    if (depth > FBK_TREE_MAX_DEPTH || node.span < 1 || node.span > room || node.name >= tree->pool_size ||
        node.text >= tree->pool_size || node.size >= tree->pool_size - node.text)
        return false;
    for (uint32_t child = 1; child < node.span; child += tree->nodes[index + child].span)
        if (!is_sound(tree, index + child, node.span - child, depth + 1)) return false;
    return true;
}

/* The nodes, then the pool. The root's span counts the nodes. */
static int borrow(struct fbk_tree *tree)
{
    const size_t size = tree->file.size;
    tree->nodes = (const struct fbk_stored_node *)tree->file.data;
    if (size > sizeof *tree->nodes && tree->nodes->span <= (size - 1) / sizeof *tree->nodes) {
        tree->node_count = tree->nodes->span;
        tree->pool = (const char *)(tree->nodes + tree->node_count);
        tree->pool_size = (uint32_t)(size - tree->node_count * sizeof *tree->nodes);
        if (!tree->file.data[size - 1] && is_sound(tree, 0, tree->node_count, 0)) return 0;
    }
    return FBK_FAIL(EINVAL, "%s is corrupt: its parts do not fit together", tree->file.path);
}

int fbk_tree_open(struct fbk_tree *tree, struct fbk_asset *file)
{
    *tree = (struct fbk_tree){ .file = *file };
    *file = (struct fbk_asset){ 0 };
    if (!fbk_is_tree(&tree->file)) return FBK_FAIL(EINVAL, "%s is neither XML nor JSON", tree->file.path);
    return tree->file.kind == FBK_BLOB_TREE ? borrow(tree) : fbk_tree_parse(tree);
}

void fbk_tree_close(struct fbk_tree *tree)
{
    fbk_asset_close(&tree->file);
    free(tree->own_nodes);
    free(tree->own_pool);
    *tree = (struct fbk_tree){ 0 };
}

int fbk_tree_check(const struct fbk_tree *tree)
{
    if (!tree->bad_number) return 0;
    return FBK_FAIL(EINVAL, "%s: %.40s is \"%.40s\", which is not a number in range", tree->file.path,
                    tree->pool + tree->bad_number->name, tree->pool + tree->bad_number->text);
}

fbk_node fbk_tree_root(struct fbk_tree *tree)
{
    return (fbk_node){ tree, tree->nodes };
}

static bool is_among(const char *name, const char *names)
{
    for (const char *at = name;; at = name) {
        while (*at && *at == *names) at++, names++;
        if (!*at && (!*names || *names == '|')) return true;
        while (*names && *names != '|') names++;
        if (!*names++) return false;
    }
}

fbk_node fbk_node_next(fbk_node parent, fbk_node previous, const char *names)
{
    if (!parent.at) return parent;
    const struct fbk_stored_node *at = previous.at ? previous.at + previous.at->span : parent.at + 1;
    for (; at < parent.at + parent.at->span; at += at->span)
        if (!names || is_among(parent.tree->pool + at->name, names)) return (fbk_node){ parent.tree, at };
    return (fbk_node){ parent.tree, NULL };
}

fbk_node fbk_node_child(fbk_node parent, const char *names)
{
    return fbk_node_next(parent, (fbk_node){ 0 }, names);
}

const char *fbk_node_name(fbk_node node)
{
    return node.at ? node.tree->pool + node.at->name : "";
}

const char *fbk_node_value(fbk_node node)
{
    return node.at ? node.tree->pool + node.at->text : "";
}

const char *fbk_node_text(fbk_node parent, const char *names)
{
    return fbk_node_value(fbk_node_child(parent, names));
}

bool fbk_node_is(fbk_node parent, const char *names, const char *value)
{
    return strcmp(fbk_node_text(parent, names), value) == 0;
}

static double number_within(fbk_node parent, const char *names, double otherwise, double limit)
{
    const fbk_node node = fbk_node_child(parent, names);
    const char *end = fbk_node_value(node);
    if (!*end) return otherwise;
    const double number = fbk_read_number(&end);
    if (!*end && number >= -limit && number <= limit) return number;
    if (!node.tree->bad_number) node.tree->bad_number = node.at;
    return otherwise;
}

double fbk_node_number(fbk_node parent, const char *names, double otherwise)
{
    return number_within(parent, names, otherwise, UINT32_MAX);
}

int fbk_node_int(fbk_node parent, const char *names, int otherwise)
{
    return (int)number_within(parent, names, otherwise, (1 << 30) - 1);
}
