#include "sprite/names.h"

#include "core/error.h"
#include "core/memory.h"

#include <search.h>

struct named {
    const char *name;
    void *item;
};

static int compare(const void *a, const void *b)
{
    return strcmp(((const struct named *)a)->name, ((const struct named *)b)->name);
}

int fbk_names_add(struct fbk_names *names, const char *name, void *item, bool replace)
{
    if (!name) return 0;
    struct named *entry = fbk_alloc(1, sizeof *entry);
    if (!entry) return fbk_failure();
    *entry = (struct named){ name, item };
    struct named **filed = (struct named **)tsearch(entry, &names->root, compare);
    if (filed && replace) (*filed)->item = item;
    if (!filed || *filed != entry) free(entry);
    return filed ? 0 : FBK_FAIL(ENOMEM, "out of memory");
}

void *fbk_names_get(const struct fbk_names *names, const char *name)
{
    struct named **filed = name ? (struct named **)tfind(&(struct named){ .name = name }, &names->root, compare) : NULL;
    return filed ? (*filed)->item : NULL;
}

void *fbk_names_find(const struct fbk_names *names, const char *name, const char *missing)
{
    void *item = fbk_names_get(names, name);
    return item ? item : FBK_FAIL_NULL(ENOENT, "%s named \"%s\"", missing, name ? name : "");
}

void fbk_names_release(struct fbk_names *names)
{
    tdestroy(names->root, free);
}
