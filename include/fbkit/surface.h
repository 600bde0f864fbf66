/* Surfaces: pictures of 8-bit palette indices. */
#ifndef FBKIT_SURFACE_H
#define FBKIT_SURFACE_H

#include "base.h"

FBK_BEGIN_API

enum { FBK_MAX_SIZE = 16384 }; /* the largest width or height */

/* Only the library allocates one. Write the pixels freely; treat the members as read-only. */
struct fbk_surface {
    uint8_t *pixels; /* pixel (x, y) is pixels[y * pitch + x] */
    int width, height;
    int pitch;
    fbk_rect clip; /* drawing calls stay inside it; it always lies within the surface */

    struct fbk_art *art; /* Private to the library. */
};

/* A surface filled with index 0. */
fbk_surface *fbk_surface_new(int width, int height);
void fbk_surface_free(fbk_surface *surface);

/* A surface that shares a rectangle of another's pixels, with its own origin and clip. Do not use it after the parent
 * is freed. */
fbk_surface *fbk_surface_view(fbk_surface *parent, int x, int y, int w, int h);

/*
 * Says which palette a surface is shown with, so that smooth text on it has soft edges and its pixels follow when
 * smooth art gives up entries. The screen and loaded images know theirs, and so does any surface that smooth or soft
 * art has been drawn on. A view shares its parent's. NULL says that the surface holds data, whose values keep no entry
 * in use.
 */
void fbk_surface_set_palette(fbk_surface *surface, fbk_palette *palette);

/* Keeps drawing inside a rectangle, or the whole surface if NULL. Returns the previous clip rectangle. */
fbk_rect fbk_clip(fbk_surface *target, const fbk_rect *clip);

FBK_END_API

#endif
