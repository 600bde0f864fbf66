/* Taking in a struct from a program that may have been built against an older or a newer fbkit. */
#ifndef CORE_SIZED_H
#define CORE_SIZED_H

#include "core/error.h"
#include "core/memory.h"

/*
 * Copies the caller's struct into ours. Members that the caller lacks become zero, and all do if `given` is NULL.
 * Fails if the caller has set a member that we lack.
 */
static inline int fbk_take_sized(void *own, size_t own_size, const void *given, size_t given_size)
{
    fbk_copy_sized(own, own_size, given, given_size);
    for (size_t i = own_size; given && i < given_size; i++)
        if (((const uint8_t *)given)[i]) return fbk_negative(fbk_fail_newer_program());
    return 0;
}

#endif
