/* XML and JSON into a tree. */
#include "core/error.h"
#include "core/memory.h"
#include "core/text/tree.h"

#include <locale.h>
#include <stdio.h>

int fbk_tree_add_bytes(struct fbk_tree *tree, const void *bytes, size_t size)
{
    if (size > (size_t)2 * FBK_TREE_MAX_BYTES - tree->pool_size)
        return FBK_FAIL(EFBIG, "%s unpacks past the limit of 512 MiB", tree->file.path);
    char *pool = fbk_grow(tree->own_pool, &tree->pool_capacity, tree->pool_size + size + 1, 1);
    if (!pool) return fbk_failure();
    tree->pool = tree->own_pool = pool;
    if (bytes) memcpy(pool + tree->pool_size, bytes, size);
    tree->pool_size += (uint32_t)size;
    pool[tree->pool_size] = 0;
    return (int)(tree->pool_size - size);
}

int fbk_tree_add_node(struct fbk_tree *tree, const char *name, const char *text, int depth)
{
    if (depth > FBK_TREE_MAX_DEPTH || tree->node_count == FBK_TREE_MAX_NODES)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d levels of nesting or %d values", tree->file.path,
                        FBK_TREE_MAX_DEPTH, FBK_TREE_MAX_NODES);
    struct fbk_stored_node *nodes =
        fbk_grow(tree->own_nodes, &tree->node_capacity, tree->node_count + 1, sizeof *nodes);
    if (!nodes) return fbk_failure();
    tree->nodes = tree->own_nodes = nodes;
    const size_t size = strlen(text);
    const int name_at = fbk_tree_add_bytes(tree, name, strlen(name) + 1);
    const int text_at = name_at < 0 ? name_at : fbk_tree_add_bytes(tree, text, size + 1);
    if (text_at < 0) return text_at;
    nodes[tree->node_count] = (struct fbk_stored_node){ (uint32_t)name_at, (uint32_t)text_at, (uint32_t)size, 1 };
    return (int)tree->node_count++;
}

#if CONFIG_EXPAT || CONFIG_CJSON
/* The newest node's text is the end of the pool, so it can grow. */
static int extend_text(struct fbk_tree *tree, const char *text, size_t size)
{
    tree->pool_size--;
    if (fbk_tree_add_bytes(tree, text, size) < 0) return fbk_failure();
    tree->pool_size++;
    return 0;
}

static void end_node(struct fbk_tree *tree, int index)
{
    tree->own_nodes[index].span = tree->node_count - (uint32_t)index;
}
#endif

#if CONFIG_EXPAT
#include <expat.h>

struct xml {
    struct fbk_tree *tree;
    XML_Parser parser;
    int open[FBK_TREE_MAX_DEPTH + 1], depth;
    bool in_leaf; /* the open element has no element in it yet, so its text counts */
    int result;
};

static bool note(struct xml *xml, int result)
{
    if (result >= 0) return true;
    xml->result = result;
    XML_StopParser(xml->parser, XML_FALSE);
    return false;
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct xml *xml = context;
    if (xml->result < 0) return;
    const int index = fbk_tree_add_node(xml->tree, name, "", xml->depth);
    if (!note(xml, index)) return;
    xml->open[xml->depth++] = index;
    for (; *attributes; attributes += 2)
        if (!note(xml, fbk_tree_add_node(xml->tree, attributes[0], attributes[1], xml->depth))) return;
    const int text = fbk_tree_add_bytes(xml->tree, "", 1);
    xml->in_leaf = note(xml, text);
    xml->tree->own_nodes[index].text = (uint32_t)text;
}

static void add_characters(void *context, const char *text, int size)
{
    struct xml *xml = context;
    if (xml->result == 0 && xml->in_leaf && note(xml, extend_text(xml->tree, text, (size_t)size)))
        xml->tree->own_nodes[xml->open[xml->depth - 1]].size += (uint32_t)size;
}

static void end_element(void *context, const char *name)
{
    (void)name;
    struct xml *xml = context;
    if (xml->result == 0) end_node(xml->tree, xml->open[--xml->depth]);
    xml->in_leaf = false;
}

/* Entities can multiply a file's size, and no editor writes them. */
static void start_doctype(void *context, const char *name, const char *system, const char *public, int has_subset)
{
    (void)name, (void)system, (void)public;
    struct xml *xml = context;
    if (has_subset) note(xml, FBK_FAIL(ENOTSUP, "%s declares XML entities, which are not read", xml->tree->file.path));
}

static int parse_xml(struct fbk_tree *tree, const char *text, size_t size)
{
    struct xml xml = { .tree = tree, .parser = XML_ParserCreate(NULL) };
    if (!xml.parser) return FBK_FAIL(ENOMEM, "out of memory");
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml.parser, add_characters);
    XML_SetStartDoctypeDeclHandler(xml.parser, start_doctype);
    if (XML_Parse(xml.parser, text, (int)size, true) != XML_STATUS_OK && xml.result == 0)
        xml.result = FBK_FAIL(EINVAL, "%s is truncated or corrupt XML, at line %lu: %s", tree->file.path,
                              (unsigned long)XML_GetCurrentLineNumber(xml.parser),
                              XML_ErrorString(XML_GetErrorCode(xml.parser)));
    XML_ParserFree(xml.parser);
    return xml.result;
}
#else
static int parse_xml(struct fbk_tree *tree, const char *text, size_t size)
{
    (void)text, (void)size;
    return FBK_FAIL(ENOTSUP, "%s is XML, and fbkit was built without CONFIG_EXPAT; put it in a pack", tree->file.path);
}
#endif

#if CONFIG_CJSON
#include <cjson/cJSON.h>

enum { NUMBER_ROOM = 32 };

/* Whole numbers are nearly all of a map, and printf is slow for them. */
static const char *spell(double number, char room[NUMBER_ROOM])
{
    if (!(number >= 0 && number <= UINT32_MAX && number == (uint32_t)number)) {
        snprintf(room, NUMBER_ROOM, "%.15g", number);
        return room;
    }
    char *at = room + NUMBER_ROOM;
    *--at = 0;
    for (uint32_t rest = (uint32_t)number; rest || !*at; rest /= 10) *--at = (char)('0' + rest % 10);
    return at;
}

/* An array of numbers becomes one text, with commas. */
static int add_numbers(struct fbk_tree *tree, const char *name, const cJSON *array, int depth)
{
    const int index = fbk_tree_add_node(tree, name, "", depth);
    if (index < 0) return index;
    for (const cJSON *item = array->child; item; item = item->next) {
        char room[NUMBER_ROOM];
        const char *text = cJSON_IsNumber(item) ? spell(item->valuedouble, room) : "?";
        if (extend_text(tree, text, strlen(text)) < 0 || extend_text(tree, ",", item->next != NULL) < 0)
            return fbk_failure();
    }
    tree->own_nodes[index].size = tree->pool_size - 1 - tree->own_nodes[index].text;
    return 0;
}

static int add_json(struct fbk_tree *tree, const char *name, const cJSON *value, int depth)
{
    const bool array = cJSON_IsArray(value);
    if (array && cJSON_IsNumber(value->child)) return add_numbers(tree, name, value, depth);
    char room[NUMBER_ROOM];
    const char *text = cJSON_IsString(value)   ? value->valuestring
                       : cJSON_IsNumber(value) ? spell(value->valuedouble, room)
                       : cJSON_IsBool(value)   ? (cJSON_IsTrue(value) ? "true" : "false")
                                               : "";
    const int index = array ? 0 : fbk_tree_add_node(tree, name, text, depth);
    if (index < 0) return index;
    for (const cJSON *item = value->child; item; item = item->next)
        if (add_json(tree, array ? name : item->string, item, depth + !array) < 0) return fbk_failure();
    if (!array) end_node(tree, index);
    return 0;
}

static int parse_json(struct fbk_tree *tree, const char *text, size_t size)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return FBK_FAIL(ENOMEM, "out of memory");
    const locale_t before = uselocale(plain);
    const char *end = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, size, &end, false);
    while (root && end < text + size && (uint8_t)*end <= ' ') end++;
    int result;
    if (root && cJSON_IsObject(root) && end == text + size) {
        result = add_json(tree, "", root, 0);
    } else {
        int line = 1;
        for (const char *at = text; at < end; at++) line += *at == '\n';
        result = FBK_FAIL(
            EINVAL, "%s is %s, at line %d", tree->file.path,
            memchr(text, 0, FBK_MIN(size, 4)) ? "UTF-16, and JSON must be UTF-8" : "truncated or corrupt JSON", line);
    }
    cJSON_Delete(root);
    uselocale(before);
    freelocale(plain);
    return result;
}
#else
static int parse_json(struct fbk_tree *tree, const char *text, size_t size)
{
    (void)text, (void)size;
    return FBK_FAIL(ENOTSUP, "%s is JSON, and fbkit was built without CONFIG_CJSON; put it in a pack", tree->file.path);
}
#endif

int fbk_tree_parse(struct fbk_tree *tree)
{
    const char *text = (const char *)tree->file.data;
    size_t size = tree->file.size, first = 0;
    if (size > FBK_TREE_MAX_BYTES) return FBK_FAIL(EFBIG, "%s is larger than the limit of 256 MiB", tree->file.path);
    while (text[first] != '<' && text[first] != '{') first++;
    size -= text[size - 1] == '\x1a';
    /* Blank lines before an XML declaration are a mistake that expat will not pass over. */
    const size_t skipped = memchr(text, 0, FBK_MIN(size, 4)) || text[first] == '{' ? 0 : first;
    return (text[first] == '<' ? parse_xml : parse_json)(tree, text + skipped, size - skipped);
}
