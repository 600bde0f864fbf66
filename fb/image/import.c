/* Turning a decoded picture into surfaces of a palette's indices. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/sharing/claim.h"
#include "fb/sharing/fit.h"
#include "fb/surface.h"

#include <fbkit/math.h>
#include <fbkit/table.h>

struct import {
    const struct fbk_picture *picture;
    fbk_image_options options;
    fbk_palette *palette;
    struct fbk_clear_rule clear;
    bool any_clear, soft;
    bool used[FBK_COLORS]; /* the picture's own indices that show, if it has no ARGB pixels */
    struct fbk_histogram histogram;
    struct fbk_fit fit;
};

static bool is_clear(const struct import *import, uint32_t argb)
{
    return fbk_is_clear(argb, import->clear);
}

static inline bool is_partly_opaque(uint32_t argb)
{
    return argb - FBK_BARELY_OPAQUE < 0 - 2 * FBK_BARELY_OPAQUE;
}

static void count_indices(struct import *import)
{
    const struct fbk_picture *picture = import->picture;
    uint32_t uses[2][FBK_COLORS] = { 0 }; /* two, so that a run of one index does not wait on one counter */
    for (size_t i = 0; i + 1 < picture->pixel_count; i += 2) {
        uses[0][picture->indices[i]]++;
        uses[1][picture->indices[i + 1]]++;
    }
    uses[0][picture->indices[picture->pixel_count - 1]] += picture->pixel_count % 2;
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t count = uses[0][i] + uses[1][i];
        if (!count) continue;
        import->used[i] = !is_clear(import, picture->colors[i]);
        import->any_clear |= !import->used[i];
        import->soft |= is_partly_opaque(picture->colors[i]);
        if (import->used[i]) fbk_histogram_add(&import->histogram, picture->colors[i], count);
    }
}

static int count_colors(struct import *import)
{
    const struct fbk_picture *picture = import->picture;
    const size_t count = picture->pixel_count;
    if (fbk_histogram_init(&import->histogram, picture->argb ? count : FBK_COLORS) < 0) return fbk_failure();
    if (picture->argb) {
        import->any_clear = fbk_histogram_add_pixels(&import->histogram, picture->argb, count, import->clear);
        fbk_histogram_split_large_bins(&import->histogram, picture->argb, count, import->clear);
        for (size_t i = 0; i < count && !picture->magenta_is_clear && !import->soft; i++)
            import->soft = is_partly_opaque(picture->argb[i]);
    } else {
        count_indices(import);
    }
    import->soft &= !import->options.hard_edges;
    fbk_histogram_finish(&import->histogram);
    return 0;
}

/* The bins' indices: from the fit if it was exact, or else `closest`. */
static uint8_t index_of(const struct import *import, const uint8_t *indices, uint32_t argb)
{
    return is_clear(import, argb) ? 0 : indices[*fbk_histogram_slot(&import->histogram, argb) - 1];
}

/* For a histogram that has a bin for each colour. */
static int map_frames(const struct import *import, const fbk_images *images)
{
    const struct fbk_picture *picture = import->picture;
    uint8_t *closest = import->fit.matcher ? fbk_alloc((size_t)import->histogram.count, 1) : NULL;
    if (import->fit.matcher && !closest) return fbk_failure();
    for (int i = 0; closest && i < import->histogram.count; i++)
        fbk_matcher_find(import->fit.matcher, &import->histogram.bins[i].rgb, 1, &closest[i]);
    const uint8_t *indices = closest ? closest : import->fit.indices;
    uint8_t table[FBK_COLORS] = { 0 };
    for (int i = 0; i < FBK_COLORS; i++)
        if (import->used[i]) table[i] = index_of(import, indices, picture->colors[i]);
    for (int f = 0; f < images->count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        uint8_t *to = images->frames[f].surface->pixels;
        const int count = frame.width * frame.height;
        if (picture->argb) {
            const uint32_t *from = &picture->argb[frame.first];
            for (int i = 0; i < count; i++)
                to[i] = i && from[i] == from[i - 1] ? to[i - 1] : index_of(import, indices, from[i]);
        } else {
            memcpy(to, &picture->indices[frame.first], (size_t)count);
            fbk_remap_rect(images->frames[f].surface, 0, 0, frame.width, frame.height, table);
        }
    }
    free(closest);
    return 0;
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
        FBK_KERNELS(fbk_match_kernels)->dither(import->fit.matcher, band);
        return;
    }
    fbk_matcher_find(import->fit.matcher, band.argb, count, band.indices);
    for (int i = 0; i < count && !as_stored; i++) band.indices[i] = argb[i] ? band.indices[i] : 0;
}

/* Searches for each pixel's colour. Dithering goes back and forth, so that errors do not drift to one side. */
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

/* The root mean square of the channels' errors, over all pixels of a small picture and a sample of a large one. */
static float measure_distance(const struct import *import, const fbk_images *images)
{
    enum { SAMPLES = 4096 };
    const struct fbk_picture *picture = import->picture;
    const size_t count = picture->pixel_count;
    uint64_t sum = 0, measured = 0;
    int f = 0;
    for (size_t i = 0; i < FBK_MIN(count, SAMPLES); i++) {
        /* One pixel from each equal part, at a place that varies so that it does not follow a column. */
        const size_t part = count / SAMPLES, at = part ? (size_t)((uint64_t)i * count / SAMPLES) + i * i % part : i;
        while (f + 1 < images->count && at >= picture->frames[f + 1].first) f++;
        const uint32_t argb = fbk_picture_argb(picture, at);
        if (is_clear(import, argb)) continue;
        const uint8_t index = images->frames[f].surface->pixels[at - picture->frames[f].first];
        sum += (uint64_t)fbk_rgb_distance(argb, import->palette->rgb[index]);
        measured++;
    }
    return fbk_sqrt((float)FBK_MAX(sum, 1) / (float)(3 * FBK_MAX(measured, 1)));
}

/* Keeps the colours and the alpha aside for sprites. The picture itself shows what is at least half opaque. */
static void keep_alpha(const struct import *import, const fbk_images *images)
{
    for (int f = 0; f < images->count; f++) {
        const fbk_surface *surface = images->frames[f].surface;
        const size_t count = (size_t)surface->width * (size_t)surface->height, first = import->picture->frames[f].first;
        uint8_t *pixels = surface->pixels, *alpha = pixels + 2 * count;
        memcpy(pixels + count, pixels, count);
        for (size_t i = 0; i < count; i++) {
            alpha[i] = pixels[i] ? (uint8_t)(fbk_picture_argb(import->picture, first + i) >> 24) : 0;
            if (alpha[i] < FBK_HALF_OPAQUE >> 24) pixels[i] = 0;
        }
    }
}

static fbk_images *blank_images(const struct fbk_picture *picture, bool soft)
{
    fbk_images *images = fbk_alloc(1, sizeof *images + (size_t)picture->frame_count * sizeof *images->frames);
    if (!images) return NULL;
    *images = (fbk_images){ (fbk_image_frame *)(images + 1), picture->frame_count, picture->plays };
    for (int f = 0; f < images->count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        images->frames[f] = (fbk_image_frame){ fbk_surface_allocate(frame.width, frame.height, soft),
                                               frame.milliseconds, frame.hot_spot };
        if (images->frames[f].surface) continue;
        fbk_images_free(images);
        return NULL;
    }
    return images;
}

static int fill_images(const struct import *import, const fbk_images *images)
{
    /* A picture keeps its magenta, but a font that is cut from it must not. */
    const bool keyed = import->picture->magenta_is_clear && !import->options.keep_magenta && !import->clear.key;
    const int magenta =
        keyed ? fbk_palette_find(import->palette, FBK_MAGENTA_KEY & FBK_RGB_MASK, import->options.hud) : 0;
    for (int f = 0; f < images->count; f++) {
        struct fbk_art *art = images->frames[f].surface->art;
        fbk_art_bind(art, import->palette, import->fit.kind);
        art->tinted = !import->options.hud;
        art->magenta = (uint8_t)magenta;
    }
    const bool each_pixel = import->fit.matcher && (import->options.dither || import->histogram.mask != FBK_RGB_MASK);
    if ((each_pixel ? match_frames : map_frames)(import, images) < 0) return fbk_failure();
    const float distance = import->fit.matcher ? measure_distance(import, images) : 0;
    import->palette->distance = FBK_MAX(import->palette->distance, distance);
    if (import->soft) keep_alpha(import, images);
    return 0;
}

static fbk_images *share_palette(const struct fbk_picture *picture, const char *name, fbk_palette *palette,
                                 fbk_image_options options)
{
    struct import import = {
        .picture = picture,
        .options = options,
        .palette = palette,
        .clear = { options.hard_edges ? FBK_HALF_OPAQUE : FBK_BARELY_OPAQUE,
                   picture->magenta_is_clear && options.magenta_key ? FBK_MAGENTA_KEY : 0 },
    };
    int result = count_colors(&import);
    import.fit.soft = import.soft;
    if (result == 0)
        result = fbk_palette_fit(palette, &import.histogram, &options, !import.any_clear && !import.soft, &import.fit);
    if (result == 0 && import.fit.matcher && !import.fit.matcher->count)
        result = FBK_FAIL(ENOSPC,
                          "no palette entry is left for %s, since the game has set them all; leave some free, or give "
                          "the colours by fbk_palette_load or fbk_palette_claim, which images may share",
                          name);
    fbk_images *images = result == 0 ? blank_images(picture, import.soft) : NULL;
    if (images && fill_images(&import, images) < 0) {
        fbk_images_free(images);
        images = NULL;
    }
    fbk_histogram_release(&import.histogram);
    free(import.fit.matcher);
    return images;
}

static fbk_images *keep_indices(const struct fbk_picture *picture, fbk_palette *palette)
{
    fbk_images *images = blank_images(picture, false);
    for (int f = 0; images && f < images->count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        fbk_surface *surface = images->frames[f].surface;
        memcpy(surface->pixels, &picture->indices[frame.first], (size_t)frame.width * (size_t)frame.height);
        fbk_art_bind(surface->art, palette, FBK_ART_FLAT);
    }
    if (images && palette) fbk_palette_take_over(palette, 0, picture->colors, picture->color_count);
    return images;
}

fbk_images *fbk_picture_import(const struct fbk_picture *picture, const char *name, fbk_palette *palette,
                               const fbk_image_options *options)
{
    const bool indexed = fbk_picture_is_indexed(picture);
    if (options->max_colors < 0) return FBK_FAIL_NULL(EINVAL, "cannot load %s: max_colors is negative", name);
    if (!palette && !indexed)
        return FBK_FAIL_NULL(EINVAL, "%s has colours rather than indices, so loading it needs a palette", name);
    if (palette && picture->wants_plt)
        return FBK_FAIL_NULL(ENOENT, "%s needs its colours from a .PLT of the same name beside it", name);
    struct fbk_palette_load load;
    fbk_palette_begin_load(&load, palette);
    fbk_images *images = indexed && (!palette || !picture->color_count || options->own_palette)
                             ? keep_indices(picture, palette)
                             : share_palette(picture, name, palette, *options);
    fbk_palette_end_load(&load, images);
    return images;
}

void fbk_images_free(fbk_images *images)
{
    for (int f = 0; images && f < images->count; f++) fbk_surface_free(images->frames[f].surface);
    free(images);
}
