/* Layers' tints and opacity, as tables of the palette. */
#include "fb/color/rgb.h"
#include "fb/palette.h"
#include "sprite/load/tiled/tiled.h"
#include "sprite/sheet.h"
#include "sprite/sprite.h"

static void note_colors(const fbk_sprite *sprite, bool used[FBK_COLORS])
{
    const struct fbk_compiled *compiled = fbk_compiled(sprite);
    for (int y = 0; sprite && y < compiled->ink.h; y++)
        for (int x = 0; x < compiled->ink.w; x++) used[compiled->pixels[(ptrdiff_t)y * compiled->pitch + x]] = true;
}

/* Only the colours that the layer shows claim entries for their tinted forms. */
static int tint(struct fbk_tiled *tiled, fbk_layer *layer, const float factors[3])
{
    fbk_palette *palette = tiled->loading.palette;
    fbk_remap *remap = fbk_map_alloc(tiled->map, 1, sizeof *remap);
    bool *seen = remap ? fbk_alloc((size_t)tiled->map->tile_count + 1, sizeof *seen) : NULL, used[FBK_COLORS] = { 0 };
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
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 1; i < FBK_COLORS; i++) {
            if (used[i] == pass) continue;
            int tinted[3];
            FBK_EACH_CHANNEL (c) tinted[c] = (int)((float)fbk_channel(palette->rgb[i], c) * factors[c] + 0.5F);
            const uint32_t rgb = fbk_rgb(tinted[0], tinted[1], tinted[2]);
            remap->to[i] = (uint8_t)(used[i] ? fbk_palette_claim(palette, rgb) : fbk_palette_nearest(palette, rgb));
        }
    }
    layer->remap = remap;
    return 0;
}

static const fbk_blend *make_blend(struct fbk_tiled *tiled, struct fbk_shading shading)
{
    const fbk_palette *palette = tiled->loading.palette;
    fbk_blend *made = fbk_blend_new(palette, shading.mode, shading.opacity);
    fbk_blend *blend = made ? fbk_map_alloc(tiled->map, 1, sizeof *blend) : NULL;
    if (blend) *blend = *made;
    fbk_blend_free(made);
    /* An entry that is still free has no colour to mix with yet, so the stronger of the two shows. */
    for (int under = 1; blend && under < FBK_COLORS; under++)
        for (int over = 1; palette->use[under] == FBK_ENTRY_FREE && over < FBK_COLORS; over++)
            blend->to[over][under] = (uint8_t)(shading.opacity > 0.5F ? over : under);
    return blend;
}

int fbk_tiled_shade(struct fbk_tiled *tiled)
{
    fbk_layer **layers = tiled->map->layers;
    const struct fbk_shading *shadings = tiled->shadings;
    if (!tiled->loading.palette) return 0;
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
