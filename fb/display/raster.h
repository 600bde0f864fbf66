#ifndef FB_DISPLAY_RASTER_H
#define FB_DISPLAY_RASTER_H

#include <fbkit/palette.h>
#include <fbkit/raster.h>

struct fbk_raster_line {
    fbk_point scroll;
    bool scrolls;
    int color_count;
};

struct fbk_raster {
    int height;
    bool has_colors, has_scrolls;
    struct fbk_raster_line *lines;
    uint32_t (*colors)[FBK_COLORS]; /* each line's changes: the index, above 24 bits of colour */
};

#endif
