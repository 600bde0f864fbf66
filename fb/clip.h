/* Clipping that is safe for any coordinates. */
#ifndef FB_CLIP_H
#define FB_CLIP_H

#include "core/memory.h"

#include <fbkit/surface.h>

/* The part of a rectangle that lies within `bounds`. False if there is none. */
static inline bool fbk_clip_to(fbk_rect bounds, int64_t x, int64_t y, int64_t w, int64_t h, fbk_rect *part)
{
    const int64_t left = FBK_MAX(x, bounds.x), right = FBK_MIN(x + w, bounds.x + bounds.w);
    const int64_t top = FBK_MAX(y, bounds.y), bottom = FBK_MIN(y + h, bounds.y + bounds.h);
    if (left >= right || top >= bottom) return false;
    *part = (fbk_rect){ (int)left, (int)top, (int)(right - left), (int)(bottom - top) };
    return true;
}

static inline bool fbk_within(fbk_rect bounds, int x, int y)
{
    return (unsigned)x - (unsigned)bounds.x < (unsigned)bounds.w &&
           (unsigned)y - (unsigned)bounds.y < (unsigned)bounds.h;
}

static inline fbk_rect fbk_surface_bounds(const fbk_surface *surface)
{
    return (fbk_rect){ 0, 0, surface->width, surface->height };
}

static inline uint8_t *fbk_pixel_at(const fbk_surface *surface, int x, int y)
{
    return surface->pixels + (ptrdiff_t)y * surface->pitch + x;
}

#endif
