#include "sprite/sprite.h"

#include "core/sized.h"
#include "fb/image/picture.h"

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

/* `planes` are the source and, for a soft sprite, its colours and opacities. `ink` says what is kept of each. */
static fbk_sprite *make(const fbk_surface *planes, int plane_count, fbk_rect ink, const struct fbk_art *art)
{
    const int mask_pitch = fbk_divide_up(ink.w, FBK_MASK_BITS) + 1;
    const size_t mask_bytes = (size_t)mask_pitch * (size_t)ink.h * sizeof(uint32_t);
    const int pitch = ink.w > 8 ? fbk_divide_up(ink.w, FBK_SHORT_STEP) * FBK_SHORT_STEP : 8;
    const size_t plane_bytes = (size_t)pitch * (size_t)ink.h;
    struct fbk_compiled *compiled =
        fbk_alloc(1, sizeof *compiled + mask_bytes + plane_bytes * plane_count + FBK_SPRITE_PADDING + FBK_CACHE_LINE);
    if (!compiled) return NULL;
    compiled->sprite.self = compiled;
    compiled->ink = ink;
    compiled->mask = (uint32_t *)(compiled + 1);
    compiled->mask_pitch = mask_pitch;
    compiled->pitch = pitch;
    uint8_t *after_mask = (uint8_t *)compiled->mask + mask_bytes;
    uint8_t *row = compiled->pixels = after_mask + (-(uintptr_t)after_mask & (FBK_CACHE_LINE - 1));
    for (const fbk_surface *plane = planes; plane < planes + plane_count; plane++)
        for (int y = 0; y < ink.h; y++, row += pitch) copy_row(row, fbk_pixel_at(plane, ink.x, ink.y + y), ink.w);
    fbk_art_add(&compiled->art, compiled->pixels, plane_bytes * FBK_MIN(plane_count, 2), art);
    compiled->art.soft = plane_count > 1;
    if (fbk_sprite_compile(compiled) == 0) return &compiled->sprite;
    fbk_sprite_free(&compiled->sprite);
    return NULL;
}

struct softness {
    size_t partial; /* pixels that are partly transparent */
    size_t inner;   /* those of them that touch no opaque pixel, as an edge would */
};

static struct softness measure_softness(const fbk_surface *opacities, int width, int height)
{
    struct softness softness = { 0 };
    for (int y = 0; y < height; y++) {
        const uint8_t *row = fbk_pixel_at(opacities, 0, y), *above = fbk_pixel_at(opacities, 0, FBK_MAX(y - 1, 0));
        const uint8_t *below = fbk_pixel_at(opacities, 0, FBK_MIN(y + 1, height - 1));
        for (int x = 0; x < width; x++) {
            if (row[x] % FBK_OPACITY_FULL == 0) continue;
            softness.partial++;
            softness.inner +=
                !((row[FBK_MAX(x - 1, 0)] | row[FBK_MIN(x + 1, width - 1)] | above[x] | below[x]) & FBK_OPACITY_FULL);
        }
    }
    return softness;
}

/* Most tiles of a sheet that has soft edges have none themselves, and become ordinary sprites. */
static fbk_sprite *make_soft(const fbk_surface *part)
{
    const size_t count = (size_t)part->width * (size_t)part->height;
    uint8_t *scratch = fbk_alloc_unzeroed(count, 2);
    if (!scratch) return NULL;
    const fbk_surface planes[] = { *part,
                                   { .pixels = scratch, .pitch = part->width },
                                   { .pixels = scratch + count, .pitch = part->width } };
    for (int y = 0; y < part->height; y++)
        fbk_surface_read_soft(part, 0, y, part->width, fbk_pixel_at(&planes[1], 0, y), fbk_pixel_at(&planes[2], 0, y));
    const struct softness softness = measure_softness(&planes[2], part->width, part->height);
    fbk_sprite *sprite =
        make(planes, softness.partial ? 3 : 1, trimmed(&planes[1], fbk_surface_bounds(part)), part->art);
    if (sprite) ((struct fbk_compiled *)sprite)->broad = 2 * softness.inner > softness.partial;
    free(scratch);
    return sprite;
}

static fbk_rect moved(fbk_rect rect, int64_t dx, int64_t dy)
{
    return rect.h ? (fbk_rect){ (int)(rect.x + dx), (int)(rect.y + dy), rect.w, rect.h } : rect;
}

fbk_sprite *fbk_sprite_from_part(const fbk_surface *source, fbk_rect part, fbk_point at, int width, int height)
{
    if (width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a sprite of %d×%d: each side must be from 1 to %d", width, height,
                             FBK_MAX_SIZE);
    const int64_t left = (int64_t)part.x - at.x, top = (int64_t)part.y - at.y;
    fbk_rect kept = { 0 }, inside;
    if (fbk_clip_to(fbk_surface_bounds(source), part.x, part.y, part.w, part.h, &inside))
        fbk_clip_to(inside, left, top, width, height, &kept);
    const fbk_surface view = { fbk_pixel_at(source, kept.x, kept.y), kept.w, kept.h, source->pitch,
                               .art = source->art };
    const fbk_rect box = trimmed(&view, fbk_surface_bounds(&view));
    fbk_sprite *sprite = fbk_surface_is_soft(source) && kept.h ? make_soft(&view) : make(&view, 1, box, source->art);
    if (!sprite) return NULL;
    struct fbk_compiled *compiled = (struct fbk_compiled *)sprite;
    compiled->ink = moved(compiled->ink, kept.x - left, kept.y - top);
    *sprite = (fbk_sprite){ width, height, moved(box, kept.x - left, kept.y - top), sprite };
    return sprite;
}

fbk_sprite *fbk_sprite_new(const fbk_surface *source)
{
    if (!source) return NULL; /* the failure of whatever made it stands */
    return fbk_sprite_from_part(source, fbk_surface_bounds(source), (fbk_point){ 0 }, source->width, source->height);
}

fbk_sprite *fbk_sprite_load_with_sized(const char *name, fbk_palette *palette, const fbk_image_options *options,
                                       size_t size)
{
    fbk_image_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    own = fbk_sprite_image_options(own);
    fbk_surface *image = fbk_image_load(name, palette, &own);
    fbk_sprite *sprite = fbk_sprite_new(image);
    fbk_surface_free(image);
    return sprite;
}

fbk_sprite *fbk_sprite_load(const char *name, fbk_palette *palette)
{
    return fbk_sprite_load_with(name, palette, NULL);
}

void fbk_sprite_free(fbk_sprite *sprite)
{
    if (!fbk_is_sprite(sprite)) return;
    fbk_art_remove(&((struct fbk_compiled *)sprite)->art);
    free(fbk_compiled(sprite)->spans);
    free(fbk_compiled(sprite)->row_start);
    free(sprite);
}

int fbk_sprite_pixel(const fbk_sprite *sprite, int x, int y)
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    if (!fbk_is_sprite(sprite) || !fbk_within(compiled->ink, x, y)) return 0;
    return compiled->pixels[(ptrdiff_t)(y - compiled->ink.y) * compiled->pitch + x - compiled->ink.x];
}
