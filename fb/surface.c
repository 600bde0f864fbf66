#include "core/error.h"
#include "core/memory.h"

#include <fbkit/surface.h>

_Static_assert(sizeof(fbk_surface) <= FBK_CACHE_LINE, "the pixels follow the struct, one cache line in");

fbk_surface *fbk_surface_new(int width, int height)
{
    if (width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a surface of %d×%d: each side must be from 1 to %d", width, height,
                             FBK_MAX_SIZE);
    fbk_surface *surface = fbk_alloc_aligned(1, FBK_CACHE_LINE + (size_t)width * (size_t)height);
    if (!surface) return NULL;
    *surface = (fbk_surface){
        .pixels = (uint8_t *)surface + FBK_CACHE_LINE,
        .width = width,
        .height = height,
        .pitch = width,
        .clip = { 0, 0, width, height },
    };
    return surface;
}

void fbk_surface_free(fbk_surface *surface)
{
    free(surface);
}
