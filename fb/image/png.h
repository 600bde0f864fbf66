/* Writing PNG files. With CONFIG_PNG off, each call fails and names the option. */
#ifndef FB_IMAGE_PNG_H
#define FB_IMAGE_PNG_H

#include <fbkit/base.h>

/* Rows of 0xRRGGBB, with no padding. */
int fbk_png_write_rgb(const char *path, const uint32_t *rgb, int width, int height);

/* The same for 0xAARRGGBB. */
int fbk_png_write_argb(const char *path, const uint32_t *argb, int width, int height);

/* Keeps the indices. Index 0 is transparent. */
int fbk_png_write_indexed(const char *path, const fbk_surface *surface, const fbk_palette *palette);

#endif
