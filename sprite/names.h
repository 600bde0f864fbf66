/* Finds things by name in logarithmic time. Starts zeroed. It copies neither the names nor the things. */
#ifndef SPRITE_NAMES_H
#define SPRITE_NAMES_H

#include <fbkit/base.h>

struct fbk_names {
    void *root; /* tsearch's */
};

/* If the name is taken, `replace` says whether it passes to the new item. A NULL name is ignored. */
int fbk_names_add(struct fbk_names *names, const char *name, void *item, bool replace);

/* NULL if there is none. */
void *fbk_names_get(const struct fbk_names *names, const char *name);

/* The same, but the error then reads "`missing` named NAME". */
void *fbk_names_find(const struct fbk_names *names, const char *name, const char *missing);

void fbk_names_release(struct fbk_names *names);

#endif
