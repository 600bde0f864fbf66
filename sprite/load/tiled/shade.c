/* The background colour, and layers' tints and opacity as tables of the palette. */
#include "fb/color/table.h"
#include "fb/image/picture.h"
#include "sprite/load/tiled/tiled.h"
#include "sprite/sheet.h"
#include "sprite/sprite.h"

static void release_surface(void *surface)
{
    fbk_surface_free(surface);
}

/* Loads colours as a row of pixels, which keeps their entries for as long as the map lives. */
/* NOLINTNEXTLINE(readability-non-const-parameter): a picture's colours are not const */
static fbk_surface *hold_colors(struct fbk_tiled *tiled, uint32_t *argb, int count)
{
    struct fbk_picture_frame frame = { .width = count, .height = 1 };
    struct fbk_picture picture = { .pixel_count = (size_t)count, .frames = &frame, .frame_count = 1 };
    picture.argb = argb;
    const fbk_image_options options = { .hud = tiled->loading.image.hud };
    fbk_images *images = fbk_picture_import(&picture, "the map's colours", tiled->loading.palette, &options);
    return fbk_map_own(tiled->map, fbk_images_first(images), release_surface);
}

/* If the palette renumbers the colour, it does so in the map's own member. */
static int set_background(struct fbk_tiled *tiled, uint32_t argb)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte of an int is its lowest");
    const fbk_surface *held = hold_colors(tiled, &argb, 1);
    if (!held) return fbk_failure();
    tiled->map->color = held->pixels[0];
    held->art->indices = (uint8_t *)&tiled->map->color;
    return 0;
}

static void note_colors(const fbk_sprite *sprite, bool used[FBK_COLORS])
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    for (size_t i = 0; sprite && i < compiled->art.count; i++) used[compiled->art.indices[i]] = true;
}

/* Only the colours that the layer shows get entries for their tinted forms. */
static int tint(struct fbk_tiled *tiled, fbk_layer *layer, const float factors[3])
{
    const fbk_palette *palette = tiled->loading.palette;
    bool *seen = fbk_alloc((size_t)tiled->map->tile_count + 1, sizeof *seen), used[FBK_COLORS] = { 0 };
    if (!seen) return fbk_failure();
    note_colors(layer->image, used);
    for (int i = 0; i < layer->area.w * layer->area.h; i++) {
        if (seen[layer->cells[i] & FBK_CELL_TILE]) continue;
        seen[layer->cells[i] & FBK_CELL_TILE] = true;
        const fbk_tile *tile = fbk_tile_of(tiled->map, layer->cells[i]);
        note_colors(tile->sprite, used);
        for (int f = 0; tile->animation && f < tile->animation->count; f++)
            note_colors(tile->animation->frames[f].sprite, used);
    }
    free(seen);
    uint32_t tinted[FBK_COLORS];
    int count = 0;
    for (int i = 1; i < FBK_COLORS; i++)
        if (used[i]) tinted[count++] = FBK_OPAQUE | fbk_filtered(palette->rgb[i], factors);
    if (count && !hold_colors(tiled, tinted, count)) return fbk_failure();
    layer->remap = fbk_map_own(tiled->map, fbk_filter_new(palette, factors), fbk_table_free);
    return layer->remap ? 0 : fbk_failure();
}

static const fbk_blend *make_blend(struct fbk_tiled *tiled, struct fbk_shading shading)
{
    return fbk_map_own(tiled->map, fbk_blend_new(tiled->loading.palette, shading.mode, shading.opacity),
                       fbk_table_free);
}

int fbk_tiled_shade(struct fbk_tiled *tiled, uint32_t background)
{
    fbk_layer **layers = tiled->map->layers;
    const struct fbk_shading *shadings = tiled->shadings;
    if (!tiled->loading.palette) return 0;
    if (background >> 31 && set_background(tiled, background | FBK_OPAQUE) < 0) return fbk_failure();
    for (int i = 0; i < tiled->map->layer_count; i++) {
        const float *factors = shadings[i].tint;
        if (factors[0] + factors[1] + factors[2] < 3 && tint(tiled, layers[i], factors) < 0) return fbk_failure();
    }
    for (int i = 0; i < tiled->map->layer_count; i++) {
        if (shadings[i].opacity >= 1 && shadings[i].mode == FBK_BLEND_MIX) continue;
        int twin = 0;
        while (shadings[twin].opacity != shadings[i].opacity || shadings[twin].mode != shadings[i].mode) twin++;
        layers[i]->blend = twin < i ? layers[twin]->blend : make_blend(tiled, shadings[i]);
        if (!layers[i]->blend) return fbk_failure();
    }
    return 0;
}
