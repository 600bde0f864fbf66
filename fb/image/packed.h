/* A decoded picture, as a pack holds it. */
#ifndef FB_IMAGE_PACKED_H
#define FB_IMAGE_PACKED_H

#include "fb/image/picture.h"

enum fbk_packed_flag {
    FBK_PACKED_INDICES = FBK_PLANE_INDICES,
    FBK_PACKED_ARGB = FBK_PLANE_ARGB,
    FBK_PACKED_TRUE_COLOR = 4, /* the indices are the packer's: the file had only colours */
    FBK_PACKED_MAGENTA_IS_CLEAR = 8,
    FBK_PACKED_WANTS_PLT = 16
};

/* Then the frames, the table of ARGB colours, the ARGB pixels, the indices that opaque pixels use, and the indices. */
struct fbk_packed_picture {
    uint16_t flags, frame_count;
    uint16_t color_count, table_count, used_count, spare;
    int32_t plays;
    uint16_t ink[4]; /* x, y, w, h of the first frame's indices other than 0, if just those are opaque */
};

struct fbk_packed_frame {
    uint16_t width, height;
    int32_t milliseconds;
    int16_t hot_x, hot_y;
};

/* Gives what decoding the file gave. Release the picture in any case. */
int fbk_picture_unpack(struct fbk_source source, struct fbk_picture *picture);

/* One frame, where it lies in the pack. */
struct fbk_packed_view {
    fbk_surface indices;
    fbk_rect ink;           /* empty unless index 0, and no other, is transparent */
    uint8_t to[FBK_COLORS]; /* from its indices to the palette's */
};

/*
 * The short way to what fbk_picture_import gives by default. If the picture is one frame that needs no quantising, as
 * its colours all fit or the palette is full, this claims them and returns true.
 */
bool fbk_packed_view(const struct fbk_asset *file, fbk_palette *palette, struct fbk_packed_view *view);

#endif
