/* Fitting a decoded picture to a palette, by the sharing rule. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/art.h"
#include "fb/color/quantize.h"
#include "fb/image/picture.h"
#include "fb/palette.h"

#include <fbkit/table.h>

struct import {
    const struct fbk_picture *picture;
    const char *name;
    fbk_image_options options;
    fbk_palette palette; /* a copy, until all has gone well */
    uint32_t clear_key;  /* an opaque ARGB that is transparent all the same, or 0 */
    bool any_clear;
    struct fbk_histogram histogram;
    uint8_t *indices;            /* of the bins */
    struct fbk_matcher *matcher; /* only if some colours are not exact */
};

static bool is_clear(const struct import *import, uint32_t argb)
{
    return fbk_is_clear(argb, import->clear_key);
}

static int count_colors(struct import *import)
{
    const struct fbk_picture *picture = import->picture;
    const size_t count = picture->pixel_count;
    if (fbk_histogram_init(&import->histogram, picture->argb ? count : FBK_COLORS) < 0) return fbk_failure();
    if (picture->argb) {
        import->any_clear = fbk_histogram_add_pixels(&import->histogram, picture->argb, count, import->clear_key);
        fbk_histogram_split_large_bins(&import->histogram, picture->argb, count, import->clear_key);
    } else {
        uint32_t uses[FBK_COLORS] = { 0 };
        for (size_t i = 0; i < count; i++) uses[picture->indices[i]]++;
        for (int i = 0; i < FBK_COLORS; i++) {
            const bool clear = is_clear(import, picture->colors[i]);
            import->any_clear |= uses[i] && clear;
            if (uses[i] && !clear) fbk_histogram_add(&import->histogram, picture->colors[i], uses[i]);
        }
    }
    fbk_histogram_finish(&import->histogram);
    import->indices = fbk_alloc((size_t)import->histogram.count, 1);
    return import->indices ? 0 : fbk_failure();
}

/* For a true-colour file that brings its own palette: keeps the named colours only if there is room for them. */
static void make_room(struct import *import)
{
    fbk_palette *palette = &import->palette;
    fbk_palette_reset_entries(palette);
    if (import->histogram.count > FBK_COLORS - FBK_NAMED_COLORS) memset(&palette->use[1], FBK_ENTRY_FREE, 255);
}

static bool fits_exactly(const struct import *import, int room)
{
    const struct fbk_histogram *histogram = &import->histogram;
    if (histogram->count >= FBK_COLORS) return false;
    for (int i = 0; i < histogram->count && room >= 0; i++)
        room -= !fbk_palette_find(&import->palette, histogram->bins[i].rgb);
    return room >= 0;
}

/* Where a bin holds several colours, or errors are scattered, each pixel needs a search of its own. */
static bool matches_pixels(const struct import *import)
{
    return import->matcher && (import->options.dither || import->histogram.mask != FBK_RGB_MASK);
}

/* Gives each bin of the histogram its index, unless pixels are to be matched. */
static int choose_colors(struct import *import)
{
    fbk_palette *palette = &import->palette;
    const struct fbk_bin *bins = import->histogram.bins;
    const int count = import->histogram.count, most = import->options.max_colors;
    if (import->options.own_palette) make_room(import);
    if (import->options.own_palette && count == FBK_COLORS && !import->any_clear && (!most || most >= count)) {
        uint32_t all[FBK_COLORS];
        for (int i = 0; i < count; i++) all[import->indices[i] = (uint8_t)i] = bins[i].rgb;
        fbk_palette_take_over(palette, 0, all, count);
        return 0;
    }
    const int free_entries = fbk_palette_count(palette, FBK_ENTRY_FREE);
    const int room = most ? FBK_MIN(most, free_entries) : free_entries;
    if (fits_exactly(import, room)) {
        for (int i = 0; i < count; i++) import->indices[i] = (uint8_t)fbk_palette_claim(palette, bins[i].rgb);
        return 0;
    }
    import->matcher = fbk_matcher_new();
    if (!import->matcher || fbk_quantize(&import->histogram, palette, room, import->matcher) < 0) return fbk_failure();
    fbk_matcher_use_shared(import->matcher, palette);
    if (!import->matcher->count)
        return FBK_FAIL(ENOSPC,
                        "no palette entry is left for %s, since the game has set them all; leave some free, or give "
                        "the colours by fbk_palette_load or fbk_palette_claim, which images may share",
                        import->name);
    for (int i = 0; i < count && !matches_pixels(import); i++)
        fbk_matcher_find(import->matcher, &bins[i].rgb, 1, &import->indices[i]);
    return 0;
}

static uint8_t index_of(const struct import *import, uint32_t argb)
{
    return is_clear(import, argb) ? 0 : import->indices[*fbk_histogram_slot(&import->histogram, argb) - 1];
}

static void map_frames(const struct import *import, const fbk_images *images)
{
    const struct fbk_picture *picture = import->picture;
    uint8_t table[FBK_COLORS] = { 0 };
    for (int i = 0; i < FBK_COLORS && !picture->argb; i++)
        if (*fbk_histogram_slot(&import->histogram, picture->colors[i]))
            table[i] = index_of(import, picture->colors[i]);
    for (int f = 0; f < images->count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        uint8_t *to = images->frames[f].surface->pixels;
        const int count = frame.width * frame.height;
        if (picture->argb) {
            const uint32_t *from = &picture->argb[frame.first];
            for (int i = 0; i < count; i++) to[i] = i && from[i] == from[i - 1] ? to[i - 1] : index_of(import, from[i]);
        } else {
            memcpy(to, &picture->indices[frame.first], (size_t)count);
            fbk_remap_rect(images->frames[f].surface, 0, 0, frame.width, frame.height, table);
        }
    }
}

/* The band's pixels start at `first`. `argb` is scratch space. */
static void match_band(const struct import *import, size_t first, struct fbk_dither_band band, uint32_t *argb)
{
    const struct fbk_picture *picture = import->picture;
    const bool as_stored = picture->argb && !import->any_clear;
    const int count = band.width * band.rows;
    for (int i = 0; i < count && !as_stored; i++) {
        argb[i] = fbk_picture_argb(picture, first + (size_t)i);
        if (is_clear(import, argb[i])) argb[i] = 0;
    }
    band.argb = as_stored ? &picture->argb[first] : argb;
    if (import->options.dither) {
        FBK_KERNELS(fbk_match_kernels)->dither(import->matcher, band);
        return;
    }
    fbk_matcher_find(import->matcher, band.argb, count, band.indices);
    for (int i = 0; i < count && !as_stored; i++) band.indices[i] = argb[i] ? band.indices[i] : 0;
}

/* Dithering goes back and forth, so that errors do not drift to one side. */
static int match_frames(const struct import *import, const fbk_images *images)
{
    for (int f = 0; f < images->count; f++) {
        const struct fbk_picture_frame frame = import->picture->frames[f];
        uint32_t *argb = fbk_alloc((size_t)frame.width * FBK_DITHER_ROWS, sizeof *argb);
        struct fbk_dither_error *errors = argb ? fbk_alloc((size_t)frame.width + 2, sizeof *errors) : NULL;
        const bool ready = errors;
        for (int y = 0; y < frame.height && ready; y += FBK_DITHER_ROWS) {
            const struct fbk_dither_band band = {
                .indices = images->frames[f].surface->pixels + y * frame.width,
                .errors = errors + 1,
                .width = frame.width,
                .rows = FBK_MIN(frame.height - y, FBK_DITHER_ROWS),
                .backwards = y / FBK_DITHER_ROWS % 2,
            };
            match_band(import, frame.first + (size_t)(y * frame.width), band, argb);
        }
        free(argb);
        free(errors);
        if (!ready) return fbk_failure();
    }
    return 0;
}

/* A picture keeps its magenta, but a font cut from it must not. */
static void note_magenta(const struct import *import, const fbk_images *images)
{
    const int index = import->picture->magenta_is_clear && !import->options.keep_magenta
                          ? fbk_palette_find(&import->palette, FBK_MAGENTA_KEY & FBK_RGB_MASK)
                          : 0;
    for (int f = 0; f < images->count; f++) images->frames[f].surface->art->magenta = (uint8_t)index;
}

static int share_palette(const struct fbk_picture *picture, const char *name, fbk_palette *palette,
                         fbk_image_options options, const fbk_images *images)
{
    struct import import = {
        .picture = picture,
        .name = name,
        .options = options,
        .palette = *palette,
        .clear_key = picture->magenta_is_clear && options.magenta_key ? FBK_MAGENTA_KEY : 0,
    };
    int result = count_colors(&import);
    if (result == 0) result = choose_colors(&import);
    if (result == 0 && matches_pixels(&import))
        result = match_frames(&import, images);
    else if (result == 0)
        map_frames(&import, images);
    if (result == 0) note_magenta(&import, images);
    if (result == 0) *palette = import.palette;
    fbk_histogram_release(&import.histogram);
    free(import.indices);
    free(import.matcher);
    return result;
}

static fbk_images *blank_images(const struct fbk_picture *picture)
{
    fbk_images *images = fbk_alloc(1, sizeof *images + (size_t)picture->frame_count * sizeof *images->frames);
    if (!images) return NULL;
    *images = (fbk_images){ (fbk_image_frame *)(images + 1), picture->frame_count, picture->plays };
    for (int f = 0; f < images->count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        images->frames[f] =
            (fbk_image_frame){ fbk_surface_new(frame.width, frame.height), frame.milliseconds, frame.hot_spot };
        if (images->frames[f].surface) continue;
        fbk_images_free(images);
        return NULL;
    }
    return images;
}

fbk_images *fbk_picture_import(const struct fbk_picture *picture, const char *name, fbk_palette *palette,
                               const fbk_image_options *options)
{
    if (options->max_colors < 0) return FBK_FAIL_NULL(EINVAL, "cannot load %s: max_colors is negative", name);
    if (!palette && !fbk_picture_is_indexed(picture))
        return FBK_FAIL_NULL(EINVAL, "%s has colours rather than indices, so loading it needs a palette", name);
    if (palette && picture->wants_plt)
        return FBK_FAIL_NULL(ENOENT, "%s needs its colours from a .PLT of the same name beside it", name);
    fbk_images *images = blank_images(picture);
    if (!images) return NULL;
    if (fbk_picture_is_indexed(picture) && (!palette || !picture->color_count || options->own_palette)) {
        for (int f = 0; f < images->count; f++) {
            const struct fbk_picture_frame frame = picture->frames[f];
            memcpy(images->frames[f].surface->pixels, &picture->indices[frame.first],
                   (size_t)frame.width * (size_t)frame.height);
        }
        if (palette) fbk_palette_take_over(palette, 0, picture->colors, picture->color_count);
    } else if (share_palette(picture, name, palette, *options, images) < 0) {
        fbk_images_free(images);
        return NULL;
    }
    return images;
}

void fbk_images_free(fbk_images *images)
{
    for (int f = 0; images && f < images->count; f++) fbk_surface_free(images->frames[f].surface);
    free(images);
}
