/* Drawing one line of text. */
#ifndef FB_TEXT_PAINT_H
#define FB_TEXT_PAINT_H

#include "fb/text/layout.h"

enum { FBK_OWN_COLORS = -1 };

/* `color` is an index, or FBK_OWN_COLORS for a font that has them. */
void fbk_paint_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                    const char *end, int color);

#endif
