#include "sprite/map/map.h"

#include "core/error.h"
#include "core/text/number.h"

static double number_in(const char *text)
{
    const double number = fbk_read_number(&text);
    return *text ? 0 : number;
}

/* Orders by name, and then by position in the list, which `number` holds during the sort. */
static int compare(const void *first, const void *second)
{
    const fbk_property *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

int fbk_map_add_properties(fbk_map *map, fbk_properties *properties, const fbk_property *more, int count)
{
    if (count <= 0) return 0;
    const int total = properties->count + count;
    fbk_property *items = fbk_map_alloc(map, (size_t)total, sizeof *items);
    if (!items) return fbk_failure();
    for (int i = 0; i < total; i++) {
        const int added = i - properties->count;
        items[i] = added < 0 ? properties->items[i]
                             : (fbk_property){ .name = fbk_map_string(map, more[added].name),
                                               .text = fbk_map_string(map, more[added].text) };
        if (!items[i].name || !items[i].text) return fbk_failure();
        items[i].number = i;
    }
    qsort(items, (size_t)total, sizeof *items, compare);
    int kept = 0;
    for (int i = 0; i < total; i++)
        if (i + 1 == total || strcmp(items[i].name, items[i + 1].name) != 0)
            items[kept++] = (fbk_property){ items[i].name, items[i].text, number_in(items[i].text) };
    *properties = (fbk_properties){ items, kept };
    return 0;
}

int fbk_property_place(fbk_properties properties, const char *name)
{
    int low = 0;
    for (int high = properties.count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (strcmp(properties.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A loaded list is sorted, so reading each item of a long one is quick. A game's own may be in any order. */
static const fbk_property *find(fbk_properties properties, const char *name)
{
    const int place = name ? fbk_property_place(properties, name) : properties.count;
    if (place < properties.count && strcmp(properties.items[place].name, name) == 0) return &properties.items[place];
    for (int i = 0; name && i < properties.count; i++)
        if (strcmp(properties.items[i].name, name) == 0) return &properties.items[i];
    return NULL;
}

const char *fbk_property_text(fbk_properties properties, const char *name, const char *otherwise)
{
    const fbk_property *property = find(properties, name);
    return property ? property->text : otherwise;
}

double fbk_property_number(fbk_properties properties, const char *name, double otherwise)
{
    const fbk_property *property = find(properties, name);
    return property ? property->number : otherwise;
}
