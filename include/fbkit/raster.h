/*
 * Raster effects: colours and scrolling that change from one line of the picture to the next. They apply on the way to
 * the display, so the surface's pixels stay as they are. Each change holds from its line down to the next change, in
 * every frame until it is cleared or made again. Use kit->raster.
 */
#ifndef FBKIT_RASTER_H
#define FBKIT_RASTER_H

#include "base.h"

FBK_BEGIN_API

typedef struct fbk_raster fbk_raster;

/* Only a program that calls fbk_display_present itself needs its own raster. Give the picture's height. */
fbk_raster *fbk_raster_new(int height);
void fbk_raster_free(fbk_raster *raster);

/* From line y down, `index` shows this colour. Fades still apply. */
void fbk_raster_color(fbk_raster *raster, int y, int index, uint32_t rgb);

/* Makes `index` fade evenly from one colour to the other over `count` lines, starting at line y. Useful for a sky. */
void fbk_raster_gradient(fbk_raster *raster, int y, int count, int index, uint32_t from_rgb, uint32_t to_rgb);

/* From line y down, the screen shows the picture's pixel (x + dx, y + dy) at (x, y). The picture wraps around. */
void fbk_raster_scroll(fbk_raster *raster, int y, int dx, int dy);

/* Removes all changes of colour and scrolling. */
void fbk_raster_clear(fbk_raster *raster);

FBK_END_API

#endif
