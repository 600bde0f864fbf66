#include "sprite/sprite.h"

#include "core/error.h"

#include <fbkit/image.h>

static bool all_clear(const uint8_t *pixels, int count)
{
    for (int i = 0; i < count; i++)
        if (pixels[i]) return false;
    return true;
}

/* The sides go by rows, as walking down the columns of a large picture would miss the cache at every pixel. */
static fbk_rect trimmed(const fbk_surface *source, fbk_rect part)
{
    while (part.h && all_clear(fbk_pixel_at(source, part.x, part.y), part.w)) part.y++, part.h--;
    while (part.h && all_clear(fbk_pixel_at(source, part.x, part.y + part.h - 1), part.w)) part.h--;
    if (!part.h) return (fbk_rect){ 0 };
    int left = part.w, right = 0;
    for (int y = 0; y < part.h && (left > 0 || right < part.w); y++) {
        const uint8_t *row = fbk_pixel_at(source, part.x, part.y + y);
        for (int x = 0; x < left; x++)
            if (row[x]) left = x;
        for (int x = part.w; x > right; x--)
            if (row[x - 1]) right = x;
    }
    return (fbk_rect){ part.x + left, part.y, right - left, part.h };
}

/* A call of memcpy would take longer than a short row does. */
static void copy_row(uint8_t *to, const uint8_t *from, int width)
{
    enum { STEP = 16 };
    if (width < STEP || width > 8 * STEP) {
        memcpy(to, from, (size_t)width);
        return;
    }
    for (int x = 0; x < width; x += STEP) {
        const int at = FBK_MIN(x, width - STEP);
        memcpy(to + at, from + at, STEP);
    }
}

/* The pixels at `from` in the source become the ink of a sprite of that size. */
static fbk_sprite *make(const fbk_surface *source, fbk_point from, fbk_rect ink, fbk_point size)
{
    const int mask_pitch = fbk_divide_up(ink.w, FBK_MASK_BITS) + 1;
    const size_t mask_bytes = (size_t)mask_pitch * (size_t)ink.h * sizeof(uint32_t);
    const int pitch = ink.w > 8 ? fbk_divide_up(ink.w, FBK_SHORT_STEP) * FBK_SHORT_STEP : 8;
    const size_t pixel_bytes = (size_t)pitch * (size_t)ink.h + FBK_SPRITE_PADDING + FBK_CACHE_LINE;
    struct fbk_compiled *compiled = fbk_alloc(1, sizeof *compiled + mask_bytes + pixel_bytes);
    if (!compiled) return NULL;
    compiled->ink = ink;
    compiled->sprite = (fbk_sprite){ size.x, size.y, ink };
    compiled->mask = (uint32_t *)(compiled + 1);
    compiled->mask_pitch = mask_pitch;
    compiled->pitch = pitch;
    uint8_t *after_mask = (uint8_t *)compiled->mask + mask_bytes;
    compiled->pixels = after_mask + (-(uintptr_t)after_mask & (FBK_CACHE_LINE - 1));
    for (int y = 0; y < ink.h; y++)
        copy_row(compiled->pixels + (ptrdiff_t)y * pitch, fbk_pixel_at(source, from.x, from.y + y), ink.w);
    if (fbk_sprite_compile(compiled) == 0) return &compiled->sprite;
    fbk_sprite_free(&compiled->sprite);
    return NULL;
}

fbk_sprite *fbk_sprite_from_part(const fbk_surface *source, fbk_rect part, fbk_point at, int width, int height)
{
    if (width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a sprite of %d×%d: each side must be from 1 to %d", width, height,
                             FBK_MAX_SIZE);
    const int64_t left = (int64_t)part.x - at.x, top = (int64_t)part.y - at.y;
    fbk_rect kept = { 0 }, inside;
    if (fbk_clip_to(fbk_surface_bounds(source), part.x, part.y, part.w, part.h, &inside) &&
        fbk_clip_to(inside, left, top, width, height, &kept))
        kept = trimmed(source, kept);

    const fbk_rect ink = kept.h ? (fbk_rect){ (int)(kept.x - left), (int)(kept.y - top), kept.w, kept.h } : kept;
    return make(source, (fbk_point){ kept.x, kept.y }, ink, (fbk_point){ width, height });
}

fbk_sprite *fbk_sprite_new(const fbk_surface *source)
{
    if (!source) return NULL; /* the failure of whatever made it stands */
    return fbk_sprite_from_part(source, fbk_surface_bounds(source), (fbk_point){ 0 }, source->width, source->height);
}

fbk_sprite *fbk_sprite_load(const char *name, fbk_palette *palette)
{
    fbk_surface *image = fbk_image_load(name, palette, &(fbk_image_options){ .magenta_key = true });
    fbk_sprite *sprite = fbk_sprite_new(image);
    fbk_surface_free(image);
    return sprite;
}

void fbk_sprite_free(fbk_sprite *sprite)
{
    if (!sprite) return;
    free(fbk_compiled(sprite)->spans);
    free(fbk_compiled(sprite)->row_start);
    free(sprite);
}

int fbk_sprite_pixel(const fbk_sprite *sprite, int x, int y)
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    if (!sprite || !fbk_within(compiled->ink, x, y)) return 0;
    return compiled->pixels[(ptrdiff_t)(y - compiled->ink.y) * compiled->pitch + x - compiled->ink.x];
}
