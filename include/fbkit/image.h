/*
 * Image files: PNG, JPEG, BMP, PCX, GIF, and SPF, BLD, Degas and STOS from the old kits. docs/formats.md has the
 * details.
 *
 * In the surface, pixels that are less than half opaque become index 0. The surface also remembers the file's alpha, so
 * that sprites, sheets and fonts that are made from it have soft edges.
 */
#ifndef FBKIT_IMAGE_H
#define FBKIT_IMAGE_H

#include "base.h"

FBK_BEGIN_API

typedef struct fbk_image_options {
    int max_colors;    /* The most palette entries that the image may add. Default: no limit. */
    bool dither;       /* Dithers the image if its colours do not all fit. */
    bool keep_magenta; /* Magenta stays a colour in a sprite, sheet or font. Default: it is transparent there. */
    bool own_palette;  /* The file's colours replace the palette's. An indexed file keeps its indices, even 0. */
    bool magenta_key;  /* Magenta (0xff00ff) is transparent in a picture with no alpha, as it is in a sprite. */
    bool hard_edges;   /* Pixels are opaque if at least half so, and else transparent. Default: soft edges. */
    bool hud;          /* fbk_palette_tint leaves the image alone. */
    uint8_t padding[2];
    /* Scales a larger image down to fit, keeping its shape. Maps and atlases ignore these. Default: no limit. */
    int max_width, max_height;
} fbk_image_options;

typedef struct fbk_image_frame {
    fbk_surface *surface;
    int milliseconds;   /* How long it shows, or 0 if the file does not say. */
    fbk_point hot_spot; /* The hot spot of a STOS sprite. */
} fbk_image_frame;

/* All the pictures of one file. Only the library allocates one. */
typedef struct fbk_images {
    fbk_image_frame *frames;
    int count;
    int plays; /* How many times the animation plays, or 0 for ever. */
} fbk_images;

fbk_surface *fbk_image_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options,
                                  size_t size);
fbk_images *fbk_images_load_sized(const char *name, fbk_palette *palette, const fbk_image_options *options,
                                  size_t size);

/* Loads a file's first picture, sharing `palette` as palette.h describes. With no palette, it keeps its own indices. */
static inline fbk_surface *fbk_image_load(const char *name, fbk_palette *palette, const fbk_image_options *options)
{
    return fbk_image_load_sized(name, palette, options, sizeof *options);
}

/* The same for every frame of a GIF, or every sprite of a STOS bank. Other files give one frame. */
static inline fbk_images *fbk_images_load(const char *name, fbk_palette *palette, const fbk_image_options *options)
{
    return fbk_images_load_sized(name, palette, options, sizeof *options);
}

/* Frees the surfaces too. To keep one, set its pointer to NULL first. */
void fbk_images_free(fbk_images *images);

/* Writes a .png, with all the indices as they are and 0 transparent, or an .spf, which needs no palette. */
int fbk_image_save(const char *path, const fbk_surface *surface, const fbk_palette *palette);

FBK_END_API

#endif
