#include "sprite/blit/soft.h"

void fbk_draw_soft_area(fbk_surface *target, fbk_rect area, struct fbk_soft_job source, const fbk_style *style)
{
    source.to = fbk_pixel_at(target, area.x, area.y);
    source.to_pitch = target->pitch;
    source.width = area.w;
    source.height = area.h;
    source.color = (uint8_t)style->silhouette;
    if (style->silhouette) source.colors = NULL;
    source.remap = style->remap;
    source.blend = style->blend;
    fbk_soft_draw(target->art->palette, &source);
}

void fbk_blit_soft(fbk_surface *target, const struct fbk_compiled *compiled, int left, int top, const fbk_style *style)
{
    /* The padding is drawn too, so that the rows are whole vectors. */
    const bool mirrored = style->flip & FBK_FLIP_X, upside_down = style->flip & FBK_FLIP_Y;
    const ptrdiff_t pitch = compiled->pitch;
    const int64_t start = mirrored ? (int64_t)left + compiled->ink.w - pitch : left;
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, start, top, pitch, compiled->ink.h, &shown)) return;
    fbk_soft_begin(target->art->palette);
    const ptrdiff_t x = (ptrdiff_t)(shown.x - start), y = shown.y - top;
    const ptrdiff_t first = (upside_down ? compiled->ink.h - 1 - y : y) * pitch + (mirrored ? pitch - 1 - x : x);
    const struct fbk_soft_job source = { .colors = fbk_soft_colors(compiled) + first,
                                         .opacities = fbk_soft_opacities(compiled) + first,
                                         .from_pitch = upside_down ? -pitch : pitch,
                                         .mirrored = mirrored,
                                         .broad = compiled->broad };
    fbk_draw_soft_area(target, shown, source, style);
}
