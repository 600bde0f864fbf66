#include "fb/clip.h"

#include <fbkit/draw.h>
#include <fbkit/table.h>

void fbk_fill_rect(fbk_surface *target, int x, int y, int w, int h, int color)
{
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, w, h, &part)) return;
    for (int row = 0; row < part.h; row++) memset(fbk_pixel_at(target, part.x, part.y + row), color, (size_t)part.w);
}

void fbk_clear(fbk_surface *target, int color)
{
    fbk_fill_rect(target, 0, 0, target->width, target->height, color);
}

void fbk_remap_rect(fbk_surface *target, int x, int y, int w, int h, const uint8_t table[FBK_COLORS])
{
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, w, h, &part)) return;
    for (int row = 0; row < part.h; row++) {
        uint8_t *pixels = fbk_pixel_at(target, part.x, part.y + row);
        for (int i = 0; i < part.w; i++) pixels[i] = table[pixels[i]];
    }
}
