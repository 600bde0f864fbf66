#include "core/error.h"
#include "core/simd/cpu.h"
#include "fb/art.h"
#include "fb/clip.h"

_Static_assert(sizeof(fbk_surface) + sizeof(struct fbk_art) <= FBK_CACHE_LINE,
               "the pixels follow the struct, one cache line in");

fbk_surface *fbk_surface_new(int width, int height)
{
    fbk_cpu(); /* chooses the kernels */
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
        .art = (struct fbk_art *)(surface + 1),
    };
    return surface;
}

fbk_surface *fbk_surface_view(fbk_surface *parent, int x, int y, int w, int h)
{
    if (!parent) return NULL; /* the failure of whatever made it stands */
    if (x < 0 || y < 0 || w < 1 || h < 1 || w > parent->width - x || h > parent->height - y)
        return FBK_FAIL_NULL(EINVAL, "cannot make a view of %d×%d at (%d, %d): it must lie within the %d×%d surface", w,
                             h, x, y, parent->width, parent->height);
    fbk_surface *view = fbk_alloc(1, sizeof *view);
    if (!view) return NULL;
    *view = (fbk_surface){ fbk_pixel_at(parent, x, y), w, h, parent->pitch, { 0, 0, w, h }, parent->art };
    return view;
}

fbk_rect fbk_clip(fbk_surface *target, const fbk_rect *clip)
{
    if (!target) return (fbk_rect){ 0 };
    const fbk_rect old = target->clip, all = fbk_surface_bounds(target), wanted = clip ? *clip : all;
    if (!fbk_clip_to(all, wanted.x, wanted.y, wanted.w, wanted.h, &target->clip)) target->clip = (fbk_rect){ 0 };
    return old;
}

void fbk_surface_free(fbk_surface *surface)
{
    free(surface);
}
