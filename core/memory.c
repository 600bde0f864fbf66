#include "core/memory.h"

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

static void *out_of_memory(void)
{
    return FBK_FAIL_NULL(ENOMEM, "out of memory");
}

void *fbk_alloc(size_t count, size_t size)
{
    void *block = calloc(FBK_MAX(count, 1), FBK_MAX(size, 1));
    return block ? block : out_of_memory();
}

void *fbk_alloc_aligned(size_t count, size_t size)
{
    size_t bytes;
    void *block;
    if (__builtin_mul_overflow(count, size, &bytes) || posix_memalign(&block, FBK_CACHE_LINE, FBK_MAX(bytes, 1)) != 0)
        return out_of_memory();
    return memset(block, 0, bytes);
}

void *fbk_alloc_unzeroed(size_t count, size_t size)
{
    void *block = reallocarray(NULL, FBK_MAX(count, 1), FBK_MAX(size, 1));
    return block ? block : out_of_memory();
}

void *fbk_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity) return items;
    const size_t larger = FBK_MAX(needed, *capacity * 2 + 8);
    void *moved = reallocarray(items, larger, size);
    if (!moved) return out_of_memory();
    *capacity = larger;
    return moved;
}

char *fbk_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? out_of_memory() : text;
}
