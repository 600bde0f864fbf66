/* Drawing one line of text. */
#ifndef FB_TEXT_PAINT_H
#define FB_TEXT_PAINT_H

#include "fb/text/layout.h"

/* In place of an index: the font's own colours, or white if it has none. */
enum { FBK_OWN_COLORS = -1 };

struct fbk_ink {
    int16_t color;
    int16_t tag;      /* the colour of the tag in force at the start, or FBK_NO_TAG */
    bool follow_tags; /* false for a shadow or an outline */
};

/* Call it once before drawing a text's lines. */
void fbk_paint_begin(fbk_surface *target, const struct fbk_layout *layout);

void fbk_paint_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                    const char *end, struct fbk_ink ink);

/* The quick way, for a cell font with no fallback and text with no tags. */
void fbk_paint_cell_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                         const char *end, uint8_t color);

void fbk_paint_cell(fbk_surface *target, int64_t x, int64_t y, const fbk_font *font, struct fbk_glyph glyph, int scale,
                    uint8_t color);

#endif
