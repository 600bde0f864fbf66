/*
 * Image files: PNG, BMP, PCX, GIF, and SPF, BLD, Degas and STOS from the old kits. docs/formats.md has the details.
 * Pixels that are less than half opaque become index 0.
 */
#ifndef FBKIT_IMAGE_H
#define FBKIT_IMAGE_H

#include "base.h"

FBK_BEGIN_API

typedef struct fbk_image_options {
    int max_colors;    /* the most entries that this image may claim, so that a photo leaves some: all that are free */
    bool dither;       /* where colours must be left out, scatter the error */
    bool keep_magenta; /* In a sprite or sheet, magenta stays a colour. */
    bool own_palette;  /* the file's colours replace the palette's, and an indexed file keeps its indices, even 0 */
    bool magenta_key;  /* In a picture with no alpha, magenta (0xff00ff) becomes transparent, as in a sprite. */
} fbk_image_options;

typedef struct fbk_image_frame {
    fbk_surface *surface;
    int milliseconds;   /* how long it shows; 0 if the file does not say */
    fbk_point hot_spot; /* a STOS sprite's handle */
} fbk_image_frame;

/* All the pictures of one file. Only the library allocates one. */
typedef struct fbk_images {
    fbk_image_frame *frames;
    int count;
    int plays; /* how many times the animation runs; 0 for ever */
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
