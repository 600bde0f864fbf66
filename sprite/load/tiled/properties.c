/* Custom properties, and what fbkit makes of some of them. */
#include "sprite/load/tiled/tiled.h"

#include <stdio.h>

struct list {
    struct fbk_tiled *tiled;
    fbk_property *items; /* `number` is 1 in the count of a list */
    size_t count, capacity;
    bool has_counts;
};

static int add_all(struct list *list, fbk_node owner, const char *prefix);
static int add_described(struct list *list, const char *name, fbk_node property);

static int add_value(struct list *list, const char *name, const char *text, bool is_count)
{
    fbk_property *items = text ? fbk_grow(list->items, &list->capacity, list->count + 1, sizeof *items) : NULL;
    if (!items) return fbk_failure();
    list->items = items;
    items[list->count++] = (fbk_property){ name, text, is_count };
    list->has_counts |= is_count;
    return 0;
}

/* "prefix.name", or just the name. */
static const char *full_name(const struct list *list, const char *prefix, const char *name)
{
    if (!*prefix) return name;
    char *joined = fbk_format("%.200s.%s", prefix, name);
    name = fbk_map_string(list->tiled->map, joined);
    free(joined);
    return name;
}

/* The items of a list are `first` and those after it that have its name. They become name.0, name.1 and so on. */
static int add_list(struct list *list, const char *name, fbk_node parent, fbk_node first)
{
    char number[16] = "0";
    int count = 0;
    for (fbk_node item = first; item.at && strcmp(fbk_node_name(item), fbk_node_name(first)) == 0;
         item = fbk_node_next(parent, item, NULL)) {
        if (add_described(list, full_name(list, name, number), item) < 0) return fbk_failure();
        snprintf(number, sizeof number, "%d", ++count);
    }
    return add_value(list, name, fbk_map_string(list->tiled->map, number), true);
}

/* JSON gives a class's members no types, but it gives one to each item of a list. */
static bool is_item(fbk_node node)
{
    static const char types[] = " string int float bool color file object class list ";
    char type[12];
    snprintf(type, sizeof type, " %s ", fbk_node_text(node, "type"));
    FBK_EACH_CHILD (member, node, NULL)
        if (!strstr("type value propertytype", fbk_node_name(member))) return false;
    return strstr(types, type);
}

/* A value in JSON. If it has children, it is a class. */
static int add_json(struct list *list, const char *name, fbk_node value)
{
    if (!name) return fbk_failure();
    if (value.at->span == 1) return add_value(list, name, fbk_node_value(value), false);
    const char *previous = NULL;
    FBK_EACH_CHILD (member, value, NULL) {
        if (previous && strcmp(previous, fbk_node_name(member)) == 0) continue;
        previous = fbk_node_name(member);
        const char *joined = full_name(list, name, previous);
        if (!joined || (is_item(member) ? add_list(list, joined, value, member) : add_json(list, joined, member)) < 0)
            return fbk_failure();
    }
    return 0;
}

/* A property or an item of a list. In XML, a text of several lines is the element's own. */
static int add_described(struct list *list, const char *name, fbk_node property)
{
    if (!name) return fbk_failure();
    if (fbk_node_is(property, "type", "list"))
        return add_list(list, name, property, fbk_node_child(property, "item|value"));
    if (fbk_node_child(property, "properties").at) return add_all(list, property, name);
    const fbk_node value = fbk_node_child(property, "value");
    return value.at ? add_json(list, name, value) : add_value(list, name, fbk_node_value(property), false);
}

static int add_named(struct list *list, const char *prefix, fbk_node property)
{
    return add_described(list, full_name(list, prefix, fbk_node_text(property, "name")), property);
}

/* XML's elements, or the plain pairs of JSON before Tiled 1.2. */
static int add_members(struct list *list, fbk_node holder, const char *prefix)
{
    FBK_EACH_CHILD (property, holder, NULL)
        if ((property.at->span > 1 ? add_named(list, prefix, property)
                                   : add_json(list, full_name(list, prefix, fbk_node_name(property)), property)) < 0)
            return fbk_failure();
    return 0;
}

static int add_all(struct list *list, fbk_node owner, const char *prefix)
{
    FBK_EACH_CHILD (item, owner, "properties") {
        const bool described =
            fbk_node_child(item, "name").at && (fbk_node_child(item, "value").at || fbk_node_is(item, "type", "list"));
        if ((described ? add_named(list, prefix, item) : add_members(list, item, prefix)) < 0) return fbk_failure();
    }
    return 0;
}

/* A list replaces an inherited one whole, however long that was. Inherited properties are sorted by name. */
static int drop_replaced_items(const struct list *list, fbk_properties *properties)
{
    fbk_property *kept = fbk_map_alloc(list->tiled->map, (size_t)properties->count, sizeof *kept);
    if (!kept) return fbk_failure();
    memcpy(kept, properties->items, (size_t)properties->count * sizeof *kept);
    for (const fbk_property *own = list->items; own < list->items + list->count; own++) {
        if (own->number == 0) continue;
        const size_t length = strlen(own->name);
        for (int i = fbk_property_place(*properties, own->name);
             i < properties->count && strncmp(kept[i].name, own->name, length) == 0; i++)
            if (kept[i].name[length] == '.') kept[i].text = NULL;
    }
    int count = 0;
    for (int i = 0; i < properties->count; i++)
        if (kept[i].text) kept[count++] = kept[i];
    *properties = (fbk_properties){ kept, count };
    return 0;
}

static int read_properties(struct fbk_tiled *tiled, fbk_node node, int (*gather)(struct list *, fbk_node, const char *),
                           fbk_properties *properties)
{
    struct list list = { .tiled = tiled };
    int result = gather(&list, node, "");
    if (list.count) tiled->properties += (int64_t)list.count + properties->count;
    if (tiled->properties > FBK_TILED_MAX_PROPERTIES)
        result = FBK_FAIL(EFBIG, "%s is past the limit of %d properties", tiled->path, FBK_TILED_MAX_PROPERTIES);
    if (result == 0 && list.has_counts && properties->count) result = drop_replaced_items(&list, properties);
    if (result == 0) result = fbk_map_add_properties(tiled->map, properties, list.items, (int)list.count);
    free(list.items);
    return result;
}

int fbk_tiled_properties(struct fbk_tiled *tiled, fbk_node owner, fbk_properties *properties)
{
    return read_properties(tiled, owner, add_all, properties);
}

int fbk_tiled_pairs(struct fbk_tiled *tiled, fbk_node pairs, fbk_properties *properties)
{
    return read_properties(tiled, pairs, add_members, properties);
}

static bool name_matches(const char *text, const char *name)
{
    for (; *text; text++)
        if (!strchr("_- ", *text) && (*text | 0x20) != *name++) return false;
    return !*name;
}

int fbk_tiled_setting(fbk_properties properties, const char *name)
{
    for (int i = 0; i < properties.count; i++)
        if (name_matches(properties.items[i].name, name))
            return (int)FBK_CLAMP(properties.items[i].number, -INT32_MAX, INT32_MAX);
    return 0;
}

bool fbk_tiled_has_setting(fbk_properties properties, const char *name)
{
    for (int i = 0; i < properties.count; i++)
        if (name_matches(properties.items[i].name, name)) return true;
    return false;
}

unsigned fbk_tiled_flags(fbk_properties properties, const char *type)
{
    static const struct {
        char name[11];
        uint8_t flag;
    } meanings[] = {
        { "solid", FBK_SOLID },   { "collides", FBK_SOLID }, { "oneway", FBK_ONE_WAY },  { "ramp", FBK_RAMP },
        { "rampleft", FBK_RAMP }, { "rampright", FBK_RAMP }, { "movable", FBK_MOVABLE }, { "breakable", FBK_BREAKABLE },
    };
    unsigned flags = (unsigned)fbk_tiled_setting(properties, "flags");
    for (int i = 0; i < FBK_COUNT(meanings); i++)
        if (name_matches(type, meanings[i].name) || fbk_tiled_setting(properties, meanings[i].name))
            flags |= meanings[i].flag;
    /* One-way and ramp are more exact than solid, so they replace it. */
    return flags & (FBK_ONE_WAY | FBK_RAMP) ? flags & ~(unsigned)FBK_SOLID : flags;
}

uint32_t fbk_tiled_color(fbk_node parent, const char *names)
{
    const char *text = fbk_node_text(parent, names);
    text += *text == '#';
    return (uint32_t)strtoul(text, NULL, 16) | (strlen(text) == 6 ? 0xff000000 : 0);
}
