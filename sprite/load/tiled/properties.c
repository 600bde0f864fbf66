/* Custom properties, and what fbkit makes of some of them. */
#include "sprite/load/tiled/tiled.h"

struct list {
    struct fbk_tiled *tiled;
    fbk_property *items;
    size_t count, capacity;
};

static int add_all(struct list *list, fbk_node owner, const char *prefix);

/* In JSON, the members of a class are the children of its value. In XML they are properties of `holder`. */
static int add(struct list *list, const char *prefix, const char *name, fbk_node value, fbk_node holder)
{
    const bool members = value.at != holder.at && value.at->span > 1;
    if (*prefix) {
        char *joined = fbk_format("%.200s.%s", prefix, name);
        name = fbk_map_string(list->tiled->map, joined);
        free(joined);
        if (!name) return fbk_failure();
    }
    if (fbk_node_child(holder, "properties").at) return add_all(list, holder, name);
    if (members) {
        FBK_EACH_CHILD (member, value, NULL)
            if (add(list, name, fbk_node_name(member), member, (fbk_node){ 0 }) < 0) return fbk_failure();
        return 0;
    }
    fbk_property *items = fbk_grow(list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items) return fbk_failure();
    list->items = items;
    items[list->count++] = (fbk_property){ .name = name, .text = fbk_node_value(value) };
    return 0;
}

/* In XML, a text of several lines is the element's own. */
static int add_described(struct list *list, const char *prefix, fbk_node property)
{
    const fbk_node value = fbk_node_child(property, "value");
    return add(list, prefix, fbk_node_text(property, "name"), value.at ? value : property, property);
}

/* XML's elements, or the plain pairs of JSON before Tiled 1.2. */
static int add_members(struct list *list, fbk_node holder, const char *prefix)
{
    FBK_EACH_CHILD (property, holder, NULL)
        if ((property.at->span > 1 ? add_described(list, prefix, property)
                                   : add(list, prefix, fbk_node_name(property), property, property)) < 0)
            return fbk_failure();
    return 0;
}

static int add_all(struct list *list, fbk_node owner, const char *prefix)
{
    FBK_EACH_CHILD (item, owner, "properties") {
        const bool described = fbk_node_child(item, "name").at && fbk_node_child(item, "value").at;
        if ((described ? add_described(list, prefix, item) : add_members(list, item, prefix)) < 0) return fbk_failure();
    }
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
