/* A decoded image file, in its own colours. Every decoder makes one, and import.c fits it to a palette. */
#ifndef FB_IMAGE_PICTURE_H
#define FB_IMAGE_PICTURE_H

#include "core/files/asset.h"
#include "fb/source.h"

#include <fbkit/image.h>
#include <fbkit/palette.h>
#include <fbkit/surface.h>

#define FBK_OPAQUE UINT32_C(0xff000000)

enum { FBK_MAX_FRAMES = 65535, FBK_MAX_PIXELS = FBK_MAX_SIZE * FBK_MAX_SIZE }; /* in all of a file's frames */

struct fbk_picture_frame {
    size_t first; /* where its rows start among the picture's pixels */
    int width, height;
    int milliseconds;
    fbk_point hot_spot;
};

enum fbk_picture_planes { FBK_PLANE_INDICES = 1, FBK_PLANE_ARGB = 2 };

struct fbk_picture {
    uint8_t *indices; /* NULL if the file has none of its own */
    uint32_t *argb;   /* NULL if the indices and `colors` give every pixel */
    size_t pixel_count;
    uint32_t colors[FBK_COLORS]; /* ARGB; opaque black past color_count */
    int color_count;             /* 0 if the file has indices but no colours, as SPF has */
    bool true_color;             /* the indices are a pack's own: the file had only colours */
    bool magenta_is_clear;       /* the file has no alpha, so a sprite takes magenta as transparent */
    bool wants_plt;              /* a BLD, whose colours are in another file that has not been found */
    bool first_only;             /* the decoder may stop after one frame */
    fbk_point most;              /* the decoder may scale it down to fit this size. 0 is no limit */
    struct fbk_picture_frame *frames;
    size_t frame_capacity;
    int frame_count;
    int plays;
};

/* Decodes any format, by its content; by its name where that has no signature. Release it in any case. */
int fbk_picture_decode(struct fbk_source source, struct fbk_picture *picture);

/* Finds an asset and decodes it, with the PLT of a BLD. Release it in any case. */
int fbk_picture_load(const char *name, struct fbk_picture *picture);

/* The same for an asset that is open. */
int fbk_picture_read(const struct fbk_asset *file, struct fbk_picture *picture, bool first_only);

/* The same, scaled down as the options say. `for_palette` is false if the caller wants the file's own indices. */
int fbk_picture_read_within(const struct fbk_asset *file, struct fbk_picture *picture, bool first_only,
                            const fbk_image_options *options, bool for_palette);

bool fbk_is_picture(const struct fbk_asset *file);

/* The options for an image that sprites are cut from: magenta is the key, unless the caller keeps it. */
static inline fbk_image_options fbk_sprite_image_options(fbk_image_options options)
{
    options.magenta_key = !options.keep_magenta;
    return options;
}

/* Reads and imports. */
fbk_images *fbk_images_read(const struct fbk_asset *file, fbk_palette *palette, const fbk_image_options *options,
                            bool first_only);

/* Frees all but the first surface. NULL gives NULL. */
fbk_surface *fbk_images_first(fbk_images *images);

void fbk_picture_release(struct fbk_picture *picture);

/* Turns every frame into a surface. A failure leaves the palette as it was. */
fbk_images *fbk_picture_import(const struct fbk_picture *picture, const char *name, fbk_palette *palette,
                               const fbk_image_options *options);

/* Whether the file numbered its colours, so that its indices mean something to a game. */
static inline bool fbk_picture_is_indexed(const struct fbk_picture *picture)
{
    return picture->indices && !picture->true_color;
}

/* A pixel's colour as 0xAARRGGBB, before the rule for magenta. */
static inline uint32_t fbk_picture_argb(const struct fbk_picture *picture, size_t at)
{
    return picture->argb ? picture->argb[at] : picture->colors[picture->indices[at]];
}

/* For decoders: add every frame, which checks the limits, then allocate the pixels, which start as zero. */
int fbk_picture_add_frame(struct fbk_picture *picture, struct fbk_source source, int64_t width, int64_t height);
int fbk_picture_allocate(struct fbk_picture *picture, enum fbk_picture_planes planes);

/* False if the frames hold more than 4 million pixels, and more than the file could at `ratio` pixels a byte. */
bool fbk_picture_is_plausible(const struct fbk_picture *picture, struct fbk_source source, int ratio);

/* For formats whose writers leave an unused alpha at zero: a picture with no alpha at all becomes opaque. */
void fbk_picture_fix_unused_alpha(struct fbk_picture *picture, bool alpha_declared);

#endif
