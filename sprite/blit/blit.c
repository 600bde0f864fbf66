#include "sprite/blit/blit.h"

static inline void move_piece(uint8_t *to, ptrdiff_t pitch, const struct fbk_compiled *compiled, fbk_rect part,
                              unsigned flip, fbk_rect piece, bool solid)
{
    const ptrdiff_t from_pitch = compiled->ink.w;
    const int x = flip & FBK_FLIP_X ? part.x + part.w - piece.x - piece.w : piece.x - part.x;
    const int y = flip & FBK_FLIP_Y ? part.y + part.h - piece.y - piece.h : piece.y - part.y;
    const int first_row = flip & FBK_FLIP_Y ? piece.y + piece.h - 1 : piece.y;
    const enum fbk_move move = flip & FBK_FLIP_X ? FBK_MOVE_MIRRORED : solid ? FBK_MOVE_SOLID : FBK_MOVE_MASKED;
    FBK_KERNELS(fbk_blit_kernels)
        ->move[move](to + y * pitch + x, pitch, compiled->pixels + first_row * from_pitch + piece.x,
                     flip & FBK_FLIP_Y ? -from_pitch : from_pitch, piece.w, piece.h);
}

void fbk_blit_part(uint8_t *to, ptrdiff_t pitch, const struct fbk_compiled *compiled, fbk_rect part, unsigned flip)
{
    if (!compiled->pieces) {
        move_piece(to, pitch, compiled, part, flip, part, compiled->solid);
        return;
    }
    const int columns = fbk_divide_up(compiled->ink.w, FBK_BLOCK_WIDTH);
    const int first = part.x / FBK_BLOCK_WIDTH, end = fbk_divide_up(part.x + part.w, FBK_BLOCK_WIDTH);
    for (int row = part.y / FBK_BLOCK_HEIGHT; row * FBK_BLOCK_HEIGHT < part.y + part.h; row++) {
        const uint32_t *start = compiled->block_start + row * columns;
        for (uint32_t i = start[first]; i < start[end]; i++) {
            const struct fbk_piece *piece = &compiled->pieces[i];
            fbk_rect shown;
            if (fbk_clip_to(part, piece->x, piece->y, piece->w, piece->h, &shown))
                move_piece(to, pitch, compiled, part, flip, shown, piece->solid);
        }
    }
}

void fbk_blit(fbk_surface *target, const fbk_sprite *sprite, int x, int y)
{
    if (!sprite) return;
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    const int64_t left = (int64_t)x + compiled->ink.x, top = (int64_t)y + compiled->ink.y;
    fbk_rect shown;
    if (!fbk_clip_to(target->clip, left, top, compiled->ink.w, compiled->ink.h, &shown)) return;
    fbk_surface_touch(target);
    uint8_t *to = fbk_pixel_at(target, shown.x, shown.y);
    const fbk_rect part = { (int)(shown.x - left), (int)(shown.y - top), shown.w, shown.h };
    if (compiled->pieces)
        fbk_blit_part(to, target->pitch, compiled, part, 0);
    else
        move_piece(to, target->pitch, compiled, part, 0, part, compiled->solid);
}
