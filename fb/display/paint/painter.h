/* Bringing a page up to date with the kept frame. Only what changed is written, and the page is never read. */
#ifndef FB_DISPLAY_PAINT_PAINTER_H
#define FB_DISPLAY_PAINT_PAINTER_H

#include "fb/display/paint/source.h"

enum { FBK_MAX_PAGES = 3, FBK_DAMAGE_BANDS = 16 };

struct fbk_pages {
    int count;
    uint8_t *pixels[FBK_MAX_PAGES];
    int pitch, width, height;
    struct fbk_pixel_format format;
    fbk_rect area; /* the picture's place; the rest is black */
};

/* The parts of a page that were written. The page is cut into horizontal bands, and each has at most one box. */
struct fbk_damage {
    struct fbk_box {
        int32_t left, top, right, bottom;
    } boxes[FBK_DAMAGE_BANDS];
    int count;
};

struct fbk_painter;

/* The pages may hold anything: the first paint of each one covers all of it. */
struct fbk_painter *fbk_painter_new(const struct fbk_kept_frame *frame, int rotate, const struct fbk_pages *pages);
void fbk_painter_free(struct fbk_painter *painter);

void fbk_painter_paint(struct fbk_painter *painter, int page);

/* What was written to the page since the last time that this was asked. */
void fbk_painter_take_damage(struct fbk_painter *painter, int page, struct fbk_damage *damage);

#endif
