/* Copying and scrolling. */
#include "fb/clip.h"
#include "fb/kernels/kernels.h"
#include "fb/sharing/art.h"

#include <fbkit/draw.h>

void fbk_copy(fbk_surface *target, const fbk_surface *source, const fbk_rect *area, int x, int y)
{
    if (!source) return;
    const fbk_rect all = fbk_surface_bounds(source), wanted = area ? *area : all;
    const int64_t dx = (int64_t)x - wanted.x, dy = (int64_t)y - wanted.y;
    fbk_rect present, part;
    if (!fbk_clip_to(all, wanted.x, wanted.y, wanted.w, wanted.h, &present)) return;
    if (!fbk_clip_to(target->clip, present.x + dx, present.y + dy, present.w, present.h, &part)) return;
    if (source->art) fbk_art_draw_on(target->art, source->art);
    uint8_t *to = fbk_pixel_at(target, part.x, part.y);
    const uint8_t *from = fbk_pixel_at(source, (int)(part.x - dx), (int)(part.y - dy));
    const ptrdiff_t to_pitch = target->pitch, from_pitch = source->pitch;
    if (part.w == to_pitch && part.w == from_pitch) {
        memmove(to, from, (size_t)part.w * (size_t)part.h);
        return;
    }
    /* Two views can overlap, so the addresses decide the order. */
    const int first = (uintptr_t)to > (uintptr_t)from ? part.h - 1 : 0, step = first ? -1 : 1;
    FBK_KERNELS(fbk_draw_kernels)
        ->copy(to + first * to_pitch, step * to_pitch, from + first * from_pitch, step * from_pitch, part.w, part.h);
}

static void copy_rotated(uint8_t *to, const uint8_t *from, int width, int shift)
{
    memcpy(to + shift, from, (size_t)(width - shift));
    memcpy(to, from + width - shift, (size_t)shift);
}

/* Follows each ring of rows that take each other's places, so every row moves once. */
static void scroll_around(fbk_surface *target, int dx, int dy)
{
    const fbk_rect clip = target->clip;
    const int right = (dx % clip.w + clip.w) % clip.w, down = (dy % clip.h + clip.h) % clip.h;
    uint8_t saved[FBK_MAX_SIZE], *const corner = fbk_pixel_at(target, clip.x, clip.y);
    for (int start = 0, moved = 0; moved < clip.h; start++) {
        memcpy(saved, corner + start * target->pitch, (size_t)clip.w);
        int row = start;
        do {
            const int from = row >= down ? row - down : row - down + clip.h;
            copy_rotated(corner + row * target->pitch, from == start ? saved : corner + from * target->pitch, clip.w,
                         right);
            row = from;
            moved++;
        } while (row != start);
    }
}

void fbk_scroll(fbk_surface *target, int dx, int dy, int color)
{
    if (!target) return;
    const fbk_rect clip = target->clip;
    if (!clip.w || !clip.h) return;
    if (color == FBK_SCROLL_WRAP) {
        scroll_around(target, dx, dy);
        return;
    }
    dx = FBK_CLAMP(dx, -clip.w, clip.w);
    dy = FBK_CLAMP(dy, -clip.h, clip.h);
    if (clip.w == target->pitch && abs(dx) < clip.w && abs(dy) < clip.h) {
        /* The rows join up, so they move as one. What spills from one into the next lands in the gap. */
        uint8_t *const corner = fbk_pixel_at(target, clip.x, clip.y);
        const int shift = dy * clip.w + dx;
        memmove(corner + FBK_MAX(shift, 0), corner - FBK_MIN(shift, 0), (size_t)(clip.w * clip.h - abs(shift)));
    } else {
        fbk_copy(target, target, &clip, clip.x + dx, clip.y + dy);
    }
    fbk_fill_rect(target, dx > 0 ? clip.x : clip.x + clip.w + dx, clip.y, abs(dx), clip.h, color);
    fbk_fill_rect(target, clip.x, dy > 0 ? clip.y : clip.y + clip.h + dy, clip.w, abs(dy), color);
}
