/*
 * The kit draws only indices. So the map is loaded several times, each with seven bits of every colour as its indices,
 * and the same layer of each, drawn as a game would draw it, adds up to whole colours.
 */
#include "tools/files/true_map.h"

#include "fb/image/picture.h"
#include "sprite/load/files.h"
#include "sprite/load/tiled/tiled.h"

enum { SLICE_BITS = 7, SLICE_MASK = (1 << SLICE_BITS) - 1, SLICES = 5, BAND_ROWS = 64 };

struct slice {
    struct fbk_tiled tiled;
    int shift;
};

static fbk_surface *slice_picture(struct fbk_loading *loading, const struct fbk_picture *picture)
{
    const int shift = ((const struct slice *)loading)->shift;
    fbk_surface *image = fbk_surface_new(picture->frames->width, picture->frames->height);
    for (size_t i = 0; image && i < picture->pixel_count; i++) {
        const uint32_t argb = fbk_picture_argb(picture, i);
        if (argb >> 24) image->pixels[i] = (uint8_t)((argb >> shift & SLICE_MASK) + 1);
    }
    return image;
}

static uint32_t composite(uint32_t over, uint32_t under, const struct fbk_shading *shading)
{
    const float alpha = (float)(over >> 24) / 255 * shading->opacity, below = (float)(under >> 24) / 255;
    const float total = alpha + below * (1 - alpha);
    if (total <= 0) return 0;
    uint32_t result = (uint32_t)(total * 255 + 0.5F) << 24;
    for (int c = 0, shift = 16; c < 3; c++, shift -= 8) {
        const float top = (float)(over >> shift & 255) * shading->tint[c], bottom = (float)(under >> shift & 255);
        const float met = shading->mode == FBK_BLEND_ADD        ? FBK_MIN(top + bottom, 255)
                          : shading->mode == FBK_BLEND_MULTIPLY ? top * bottom / 255
                                                                : top;
        const float sum = alpha * (1 - below) * top + alpha * below * met + (1 - alpha) * below * bottom;
        result |= (uint32_t)FBK_MIN(sum / total + 0.5F, 255) << shift;
    }
    return result;
}

static void draw_band(const struct slice *slices, int number, fbk_rect band, fbk_surface *indices, uint32_t *colors,
                      uint32_t *argb)
{
    const int count = band.w * band.h;
    const struct fbk_shading *shading = &slices->tiled.shadings[number];
    const bool plain = shading->mode == FBK_BLEND_MIX &&
                       shading->opacity + shading->tint[0] + shading->tint[1] + shading->tint[2] >= 4;
    memset(colors, 0, (size_t)count * sizeof *colors);
    for (const struct slice *slice = slices; slice < slices + SLICES; slice++) {
        fbk_layer *layer = slice->tiled.map->layers[number];
        if (layer->hidden || (!layer->image && !layer->area.w)) return;
        layer->parallax_x = layer->parallax_y = 1;
        layer->wrap_x = layer->wrap_y = false;
        memset(indices->pixels, 0, (size_t)count);
        fbk_map_draw_layer(indices, slice->tiled.map, layer, (fbk_point){ band.x, band.y }, 0);
        for (int i = 0; i < count; i++)
            if (indices->pixels[i]) colors[i] |= (indices->pixels[i] - 1U) << slice->shift;
    }
    for (int i = 0; i < count; i++)
        if (colors[i]) argb[i] = plain && colors[i] >= FBK_OPAQUE ? colors[i] : composite(colors[i], argb[i], shading);
}

int draw_true_map(const char *path, fbk_rect bounds, uint32_t *argb)
{
    struct fbk_asset file;
    if (fbk_asset_open(path, &file) < 0) return fbk_failure();
    struct fbk_tree tree;
    struct slice *slices = fbk_tiled_open_tree(&tree, &file) < 0 ? NULL : fbk_alloc(SLICES, sizeof *slices);
    fbk_surface *indices = slices ? fbk_surface_new(bounds.w, BAND_ROWS) : NULL;
    uint32_t *colors = indices ? fbk_alloc((size_t)bounds.w * BAND_ROWS, sizeof *colors) : NULL;
    bool loaded = colors;
    for (int i = 0; loaded && i < SLICES; i++) {
        slices[i].shift = i * SLICE_BITS;
        slices[i].tiled.loading.import = slice_picture;
        loaded = fbk_tiled_build(&slices[i].tiled, &tree, &(fbk_map_options){ 0 });
    }
    for (int y = 0; loaded && y < bounds.h; y += BAND_ROWS)
        for (int layer = 0; layer < slices->tiled.map->layer_count; layer++)
            draw_band(slices, layer, (fbk_rect){ bounds.x, bounds.y + y, bounds.w, FBK_MIN(BAND_ROWS, bounds.h - y) },
                      indices, colors, argb + (ptrdiff_t)y * bounds.w);
    for (int i = 0; slices && i < SLICES; i++) fbk_map_free(slices[i].tiled.map);
    free(colors);
    fbk_surface_free(indices);
    free(slices);
    fbk_tree_close(&tree);
    return loaded ? 0 : fbk_failure();
}
