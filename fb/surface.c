#include "fb/surface.h"

#include "core/error.h"
#include "core/simd/cpu.h"

/* A surface that owns its pixels. A view is only the first member. */
struct owner {
    fbk_surface surface;
    struct fbk_art art;
    _Alignas(FBK_CACHE_LINE) uint8_t pixels[];
};

fbk_surface *fbk_surface_allocate(int width, int height, bool soft)
{
    fbk_cpu(); /* chooses the kernels */
    if (width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a surface of %d×%d: each side must be from 1 to %d", width, height,
                             FBK_MAX_SIZE);
    const size_t count = (size_t)width * (size_t)height;
    struct owner *owner = fbk_alloc_aligned(1, sizeof *owner + (soft ? 3 : 1) * count);
    if (!owner) return NULL;
    owner->surface = (fbk_surface){ owner->pixels, width, height, width, { 0, 0, width, height }, &owner->art };
    fbk_art_add(&owner->art, owner->pixels, (soft ? 2 : 1) * count, NULL);
    owner->art.soft = soft;
    return &owner->surface;
}

fbk_surface *fbk_surface_new(int width, int height)
{
    return fbk_surface_allocate(width, height, false);
}

void fbk_surface_set_palette(fbk_surface *surface, fbk_palette *palette)
{
    if (!surface || !surface->art) return;
    fbk_art_bind(surface->art, palette, FBK_ART_UNKNOWN);
    surface->art->palette_is_set = true;
}

void fbk_surface_read_soft(const fbk_surface *surface, int x, int y, int count, uint8_t *colors, uint8_t *opacities)
{
    const uint8_t *pixels = fbk_pixel_at(surface, x, y);
    if (!fbk_surface_is_soft(surface)) {
        for (int i = 0; i < count; i++) opacities[i] = (colors[i] = pixels[i]) ? FBK_OPACITY_FULL : 0;
        return;
    }
    const uint8_t *loaded = pixels + surface->art->count / 2, *alpha = pixels + surface->art->count;
    for (int i = 0; i < count; i++) {
        const bool changed = pixels[i] != (alpha[i] < 128 ? 0 : loaded[i]);
        colors[i] = changed ? pixels[i] : loaded[i];
        opacities[i] = !colors[i] ? 0 : changed ? FBK_OPACITY_FULL : fbk_opacity_of(alpha[i]);
    }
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
    if (surface && (uintptr_t)surface->art == (uintptr_t)surface + offsetof(struct owner, art))
        fbk_art_remove(surface->art);
    free(surface);
}
