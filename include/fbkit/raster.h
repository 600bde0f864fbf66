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

/* For fbk_display_present. The height is the picture's. */
fbk_raster *fbk_raster_new(int height);
void fbk_raster_free(fbk_raster *raster);

/* From line y down, `index` shows this colour. Fades still apply. */
void fbk_raster_color(fbk_raster *raster, int y, int index, uint32_t rgb);

/* The same on each of `count` lines from y, in even steps from one colour to the other: a sky, say. */
void fbk_raster_gradient(fbk_raster *raster, int y, int count, int index, uint32_t from_rgb, uint32_t to_rgb);

/* From line y down, each place shows the pixel that is (dx, dy) away from it. The picture wraps around. */
void fbk_raster_scroll(fbk_raster *raster, int y, int dx, int dy);

void fbk_raster_clear(fbk_raster *raster);

FBK_END_API

#endif
