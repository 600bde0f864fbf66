/* Drawing a line glyph by glyph, in any fonts. */
#include "fb/text/paint.h"

#include "fb/clip.h"
#include "fb/sharing/soft.h"

enum { PATCH_WIDTH = 128, PATCH_HEIGHT = 32 };

void fbk_paint_begin(fbk_surface *target, const struct fbk_layout *layout)
{
    const fbk_font *const chains[] = { layout->options.font, layout->options.fallback };
    bool soft = false;
    for (int i = 0; i < FBK_COUNT(chains); i++) {
        for (const fbk_font *font = chains[i]; font; font = font->fallback) {
            if (font->soft || font->art.kind != FBK_ART_FLAT) fbk_art_draw_on(target->art, &font->art);
            soft |= font->soft;
        }
    }
    if (soft && target->art) fbk_soft_begin(target->art->palette);
}

/* Fills a patch with `area` of an enlarged plane. */
static void enlarge(uint8_t *to, const uint8_t *from, ptrdiff_t pitch, fbk_rect area, int scale)
{
    for (int y = area.y; y < area.y + area.h; y++, to += PATCH_WIDTH) {
        if (y > area.y && y % scale) {
            memcpy(to, to - PATCH_WIDTH, PATCH_WIDTH);
            continue;
        }
        const uint8_t *pixel = from + y / scale * pitch + area.x / scale;
        for (int x = 0, repeated = area.x % scale; x < area.w; x++) {
            to[x] = *pixel;
            if (++repeated == scale) repeated = 0, pixel++;
        }
    }
}

/* `whole` is for the whole bitmap, and `part` is the rectangle of its enlargement that shows at `whole.to`. */
__attribute__((noinline)) static void draw_enlarged(fbk_palette *palette, struct fbk_soft_job whole, fbk_rect part,
                                                    int scale)
{
    uint8_t colors[PATCH_WIDTH * PATCH_HEIGHT], opacities[PATCH_WIDTH * PATCH_HEIGHT];
    for (int top = 0; top < part.h; top += PATCH_HEIGHT) {
        for (int left = 0; left < part.w; left += PATCH_WIDTH) {
            const fbk_rect area = { part.x + left, part.y + top, FBK_MIN(PATCH_WIDTH, part.w - left),
                                    FBK_MIN(PATCH_HEIGHT, part.h - top) };
            if (whole.colors) enlarge(colors, whole.colors, whole.from_pitch, area, scale);
            enlarge(opacities, whole.opacities, whole.from_pitch, area, scale);
            struct fbk_soft_job job = whole;
            job.to += top * job.to_pitch + left;
            job.colors = whole.colors ? colors : NULL;
            job.opacities = opacities;
            job.from_pitch = PATCH_WIDTH;
            job.width = area.w;
            job.height = area.h;
            fbk_soft_draw(palette, &job);
        }
    }
}

static inline void draw_bitmap(fbk_surface *target, int64_t x, int64_t y, const fbk_font *font, int number, int scale,
                               int color)
{
    const struct fbk_bitmap *bitmap = fbk_font_bitmap(font, number);
    if (!bitmap) return;
    x += bitmap->left * scale;
    y += bitmap->top * scale;
    fbk_rect shown;
    const int width =
        scale == 1 ? bitmap->pitch : FBK_MIN(fbk_bitmap_pitch(bitmap->width * scale), bitmap->pitch * scale);
    if (!fbk_clip_to(target->clip, x, y, width, bitmap->height * scale, &shown)) return;
    const fbk_rect part = { (int)(shown.x - x), (int)(shown.y - y), shown.w, shown.h };
    const ptrdiff_t first = scale == 1 ? part.y * bitmap->pitch + part.x : 0;
    const struct fbk_soft_job job = {
        .to = fbk_pixel_at(target, shown.x, shown.y),
        .colors = color == FBK_OWN_COLORS && bitmap->colors ? bitmap->colors + first : NULL,
        .opacities = bitmap->opacities + first,
        .to_pitch = target->pitch,
        .from_pitch = bitmap->pitch,
        .width = shown.w,
        .height = shown.h,
        .color = color == FBK_OWN_COLORS ? FBK_WHITE : (uint8_t)color,
    };
    fbk_palette *palette = font->soft && target->art ? target->art->palette : NULL;
    if (scale == 1)
        fbk_soft_draw(palette, &job);
    else
        draw_enlarged(palette, job, part, scale);
}

void fbk_paint_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                    const char *end, struct fbk_ink ink)
{
    const int scale = layout->options.scale;
    /* A glyph may reach back to the left of the pen. */
    const int64_t beyond = (int64_t)target->clip.x + target->clip.w + (int64_t)layout->height * scale;
    for (struct fbk_cursor cursor = { .at = start, .color = ink.tag };
         cursor.at < end && x + cursor.pen * scale < beyond;) {
        const struct fbk_step step = fbk_layout_step(layout, &cursor);
        if (!step.glyph.place) continue;
        const int color = ink.follow_tags && cursor.color != FBK_NO_TAG ? cursor.color : ink.color;
        const int64_t left = x + step.x * scale, top = y + (layout->ascent - step.font->ascent) * scale;
        if (step.font->columns)
            fbk_paint_cell(target, left, top, step.font, step.glyph, scale, color < 0 ? FBK_WHITE : (uint8_t)color);
        else
            draw_bitmap(target, left, top, step.font, step.glyph.place, scale, color);
    }
}
