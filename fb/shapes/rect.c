/* Pixels and rectangles. */
#include "fb/clip.h"
#include "fb/kernels/kernels.h"

#include <fbkit/draw.h>
#include <fbkit/table.h>

extern inline void fbk_put_pixel(fbk_surface *target, int x, int y, int color);

int fbk_get_pixel(const fbk_surface *surface, int x, int y)
{
    if (!surface) return -1;
    return fbk_within(fbk_surface_bounds(surface), x, y) ? *fbk_pixel_at(surface, x, y) : -1;
}

static inline void fill(fbk_surface *target, int64_t x, int64_t y, int w, int h, int color)
{
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, w, h, &part)) return;
    FBK_KERNELS(fbk_draw_kernels)
        ->fill(fbk_pixel_at(target, part.x, part.y), target->pitch, part.w, part.h, (uint8_t)color);
}

void fbk_fill_rect(fbk_surface *target, int x, int y, int w, int h, int color)
{
    if (target) fill(target, x, y, w, h, color);
}

void fbk_draw_rect(fbk_surface *target, int x, int y, int w, int h, int color)
{
    if (!target || w < 1 || h < 1) return;
    fill(target, x, y, w, 1, color);
    fill(target, x, (int64_t)y + h - 1, w, 1, color);
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, w, h, &part)) return;
    /* Both sides go down together. If only one shows, it is drawn twice. */
    const bool left_shows = part.x == x, right_shows = part.x + part.w == (int64_t)x + w;
    if (!left_shows && !right_shows) return;
    uint8_t *const side = fbk_pixel_at(target, left_shows ? x : part.x + part.w - 1, part.y);
    const ptrdiff_t apart = left_shows && right_shows ? w - 1 : 0, pitch = target->pitch;
    for (ptrdiff_t at = 0; at < part.h * pitch; at += pitch) side[at] = side[at + apart] = (uint8_t)color;
}

void fbk_clear(fbk_surface *target, int color)
{
    if (target) fbk_fill_rect(target, 0, 0, target->width, target->height, color);
}

void fbk_remap_rect(fbk_surface *target, int x, int y, int w, int h, const uint8_t table[FBK_COLORS])
{
    if (!target || !table) return;
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, w, h, &part)) return;
    FBK_KERNELS(fbk_draw_kernels)->remap(fbk_pixel_at(target, part.x, part.y), target->pitch, part.w, part.h, table);
}
