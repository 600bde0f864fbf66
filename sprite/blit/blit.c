#include "sprite/blit/blit.h"

#include "core/simd/inline.h"
#include "sprite/blit/soft.h"

/* `part` of the sprite's rows fills the target from `to` on. */
static inline void move_part(uint8_t *to, ptrdiff_t to_pitch, const struct fbk_compiled *compiled, fbk_rect part,
                             unsigned flip)
{
    const ptrdiff_t pitch = compiled->pitch, first_row = flip & FBK_FLIP_Y ? part.y + part.h - 1 : part.y;
    const enum fbk_move move = flip & FBK_FLIP_X                        ? FBK_MOVE_MIRRORED
                               : flip || part.w < compiled->drawn_width ? compiled->move
                                                                        : compiled->whole_move;
    FBK_KERNELS(fbk_blit_kernels)
        ->move[move](to, to_pitch, compiled->pixels + first_row * pitch + part.x, flip & FBK_FLIP_Y ? -pitch : pitch,
                     part.w, part.h);
}

__attribute__((noinline)) static void draw_spans(uint8_t *to, ptrdiff_t pitch, const struct fbk_compiled *compiled,
                                                 fbk_rect part, unsigned flip)
{
    const bool mirrored = flip & FBK_FLIP_X, upside_down = flip & FBK_FLIP_Y;
    uint8_t *origin =
        to + (mirrored ? part.x + part.w - 1 : -part.x) + (upside_down ? part.y + part.h - 1 : -part.y) * pitch;
    const struct fbk_span_job job = {
        .to = origin,
        .from = compiled->pixels,
        .to_pitch = upside_down ? -pitch : pitch,
        .from_pitch = compiled->pitch,
        .left = part.x,
        .right = part.x + part.w,
        .cut = part.w < compiled->drawn_width,
        .mirrored = mirrored,
    };
    for (int strip = part.x / FBK_STRIP_WIDTH; strip * FBK_STRIP_WIDTH < job.right; strip++) {
        const uint32_t *start = compiled->row_start + strip * compiled->ink.h + part.y;
        FBK_KERNELS(fbk_blit_kernels)->spans(&job, compiled->spans + start[0], compiled->spans + start[part.h]);
    }
}

ALWAYS_INLINE void draw_clipped(fbk_surface *target, const struct fbk_compiled *compiled, int64_t left, int64_t top,
                                unsigned flip)
{
    const int width = compiled->drawn_width, height = compiled->ink.h;
    if (flip & FBK_FLIP_X) left -= width - compiled->ink.w;
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, left, top, width, height, &shown)) return;

    const int x = (int)(shown.x - left), y = (int)(shown.y - top);
    const fbk_rect part = { flip & FBK_FLIP_X ? width - x - shown.w : x, flip & FBK_FLIP_Y ? height - y - shown.h : y,
                            shown.w, shown.h };
    uint8_t *to = fbk_pixel_at(target, shown.x, shown.y);
    if (compiled->spans && part.w >= FBK_SHORT_STEP &&
        (flip & FBK_FLIP_X ? compiled->mirror_by_spans : part.w == width || compiled->cut_by_spans))
        draw_spans(to, target->pitch, compiled, part, flip);
    else
        move_part(to, target->pitch, compiled, part, flip);
}

void fbk_blit_clipped(fbk_surface *target, const struct fbk_compiled *compiled, int left, int top, unsigned flip)
{
    if (fbk_passes_on_palette(compiled)) {
        fbk_art_draw_on(target->art, &compiled->art);
        if (fbk_draws_soft(target, compiled)) {
            fbk_blit_soft(target, compiled, left, top, &(fbk_style){ .flip = flip });
            return;
        }
    }
    if (flip)
        draw_clipped(target, compiled, left, top, flip);
    else
        draw_clipped(target, compiled, left, top, 0);
}

void fbk_blit(fbk_surface *target, const fbk_sprite *sprite, int x, int y)
{
    if (target && fbk_is_sprite(sprite)) fbk_blit_inline(target, sprite, x, y);
}
