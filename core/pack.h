/* Packs, as named and typed blobs. docs/packs.md gives the layout; each part decodes its own kinds. */
#ifndef CORE_PACK_H
#define CORE_PACK_H

#include <fbkit/base.h>

/* In place: slashes for backslashes, and no empty, "." or needless ".." parts. */
void fbk_normalise_name(char *name);

#endif
