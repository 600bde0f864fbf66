#include "sprite/blit/blit.h"

enum { WIDEST_MIRRORED_IN_ONE_GO = 96 };

/* `part` of the ink fills `shown` of the target. */
static void run_spans(fbk_surface *target, fbk_rect shown, const struct fbk_compiled *compiled, fbk_rect part,
                      unsigned flip)
{
    const bool mirrored = flip & FBK_FLIP_X, upside_down = flip & FBK_FLIP_Y;
    const ptrdiff_t pitch = target->pitch;
    const struct fbk_span_job job = {
        .to = fbk_pixel_at(target, shown.x, shown.y),
        .from = compiled->pixels,
        .to_pitch = upside_down ? -pitch : pitch,
        .from_pitch = compiled->pitch,
        .shift = (mirrored ? part.x + part.w - 1 : -part.x) + (upside_down ? part.y + part.h - 1 : -part.y) * pitch,
        .left = part.x,
        .right = part.x + part.w,
        .mirrored = mirrored,
    };
    for (int strip = part.x / FBK_STRIP_WIDTH; strip * FBK_STRIP_WIDTH < job.right; strip++) {
        const uint32_t *start = compiled->row_start + strip * compiled->ink.h + part.y;
        FBK_KERNELS(fbk_blit_kernels)->spans(&job, compiled->spans + start[0], compiled->spans + start[part.h]);
    }
}

void fbk_blit_clipped(fbk_surface *target, const struct fbk_compiled *compiled, int64_t left, int64_t top,
                      unsigned flip)
{
    const fbk_rect ink = compiled->ink;
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, left, top, ink.w, ink.h, &shown)) return;

    const int x = (int)(shown.x - left), y = (int)(shown.y - top);
    const fbk_rect part = { flip & FBK_FLIP_X ? ink.w - x - shown.w : x, flip & FBK_FLIP_Y ? ink.h - y - shown.h : y,
                            shown.w, shown.h };
    /* Mirrored spans are all masked, so they pay only where they skip much. */
    if (fbk_uses_spans(compiled) && (!(flip & FBK_FLIP_X) || ink.w > WIDEST_MIRRORED_IN_ONE_GO)) {
        run_spans(target, shown, compiled, part, flip);
        return;
    }
    uint8_t *to = fbk_pixel_at(target, shown.x, shown.y);
    const ptrdiff_t pitch = compiled->pitch, first_row = flip & FBK_FLIP_Y ? part.y + part.h - 1 : part.y;
    FBK_KERNELS(fbk_blit_kernels)
        ->move[flip & FBK_FLIP_X ? FBK_MOVE_MIRRORED : compiled->move](
            to, target->pitch, compiled->pixels + first_row * pitch + part.x, flip & FBK_FLIP_Y ? -pitch : pitch,
            part.w, part.h);
}

void fbk_blit(fbk_surface *target, const fbk_sprite *sprite, int x, int y)
{
    if (!sprite) return;
    fbk_surface_touch(target);
    fbk_blit_touched(target, sprite, x, y);
}
