/* Allocation that records its own failure, and small helpers for sizes. Release everything with free(). */
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H

#include <fbkit/base.h>
#include <stdlib.h>
#include <string.h>

#define FBK_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define FBK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FBK_MAX(a, b) ((a) > (b) ? (a) : (b))
#define FBK_CLAMP(value, low, high) FBK_MIN(FBK_MAX(value, low), high)

enum { FBK_CACHE_LINE = 64 };

/* Zeroed. NULL, with the error set, on overflow or when memory runs out. */
void *fbk_alloc(size_t count, size_t size) __attribute__((malloc));

/* The same, starting on a cache line. */
void *fbk_alloc_aligned(size_t count, size_t size) __attribute__((malloc));

/* Not zeroed: for a large block of which little may be used. */
void *fbk_alloc_unzeroed(size_t count, size_t size) __attribute__((malloc));

/* Returns the array with room for `needed` items, moved if need be; or NULL, and the old array stands. */
void *fbk_grow(void *items, size_t *capacity, size_t needed, size_t size);

char *fbk_format(const char *format, ...) FBK_PRINTF(1) __attribute__((malloc));

/* Copies a struct between a caller's idea of its size and ours. What `from` lacks, all of it if NULL, becomes zero. */
static inline void fbk_copy_sized(void *to, size_t to_size, const void *from, size_t from_size)
{
    if (from && from_size >= to_size) {
        memcpy(to, from, to_size);
        return;
    }
    memset(to, 0, to_size);
    if (from) memcpy(to, from, from_size);
}

#endif
