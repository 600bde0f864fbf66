/*
 * Some public structs are only the first part of what the library allocates. Their `self` member holds their own
 * address, so a struct that the program declared or copied is refused before anything beyond it is read.
 */
#ifndef CORE_MADE_H
#define CORE_MADE_H

#include "core/error.h"

/* Whether the library made `object`. If not, sets an error that names `maker`. NULL keeps the earlier error. */
#define FBK_MADE_BY(object, maker) ((object) && ((object)->self == (object) || (fbk_fail_not_made(maker), false)))

static inline void fbk_fail_not_made(const char *maker)
{
    fbk_set_error(EINVAL, "the library did not make this struct: pass the pointer that %s returned, not a copy", maker);
}

#endif
