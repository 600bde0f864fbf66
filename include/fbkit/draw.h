/* Pixels, shapes and copies. Every call clips, so any coordinate is safe, and only the visible part takes time. */
#ifndef FBKIT_DRAW_H
#define FBKIT_DRAW_H

#include "surface.h"

FBK_BEGIN_API

/* Fills the clip rectangle. */
void fbk_clear(fbk_surface *target, int color);

/* Inline, since a call would cost more than the pixel. The library exports it too. */
inline void fbk_put_pixel(fbk_surface *target, int x, int y, int color)
{
    if (!target || (unsigned)x - (unsigned)target->clip.x >= (unsigned)target->clip.w ||
        (unsigned)y - (unsigned)target->clip.y >= (unsigned)target->clip.h)
        return;
    target->pixels[y * target->pitch + x] = (uint8_t)color;
}

/* Returns the index at (x, y), or -1 outside the surface. The clip does not limit reading. */
int fbk_get_pixel(const fbk_surface *surface, int x, int y);

/* Both ends are drawn, and swapping them gives the same pixels. */
void fbk_line(fbk_surface *target, int x0, int y0, int x1, int y1, int color);
void fbk_polyline(fbk_surface *target, const fbk_point *points, int count, int color);

/* Each shape comes as an outline, and filled. The filled one covers its outline exactly. */
void fbk_draw_rect(fbk_surface *target, int x, int y, int w, int h, int color);
void fbk_fill_rect(fbk_surface *target, int x, int y, int w, int h, int color);

/* The centre is the pixel (x, y), and the shape is 2 × radius + 1 pixels across. A negative radius draws nothing. */
void fbk_draw_circle(fbk_surface *target, int x, int y, int radius, int color);
void fbk_fill_circle(fbk_surface *target, int x, int y, int radius, int color);
void fbk_draw_ellipse(fbk_surface *target, int x, int y, int radius_x, int radius_y, int color);
void fbk_fill_ellipse(fbk_surface *target, int x, int y, int radius_x, int radius_y, int color);

/* A polygon is closed for you, and may have any shape. Where it overlaps itself, it is filled by the even-odd rule. */
void fbk_draw_polygon(fbk_surface *target, const fbk_point *points, int count, int color);
void fbk_fill_polygon(fbk_surface *target, const fbk_point *points, int count, int color);

/*
 * Recolours the area of one colour around (x, y). Pixels that touch only by a corner are not joined. It can fail only
 * for lack of memory, which it allocates only for a maze-like area.
 */
int fbk_flood_fill(fbk_surface *target, int x, int y, int color);

/* Copies `area` of the source, or all of it if NULL, to (x, y). Index 0 is copied too, and the two may overlap. A NULL
 * source draws nothing. */
void fbk_copy(fbk_surface *target, const fbk_surface *source, const fbk_rect *area, int x, int y);

enum { FBK_SCROLL_WRAP = -1 };

/* Moves what is in the clip rectangle, and fills the gap with `color`. With FBK_SCROLL_WRAP, the pixels wrap around. */
void fbk_scroll(fbk_surface *target, int dx, int dy, int color);

FBK_END_API

#endif
