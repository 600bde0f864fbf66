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

/* Followed by the frames, the table of ARGB colours, the ARGB pixels, `used_count` bytes to skip, and the indices. */
struct fbk_packed_picture {
    uint16_t flags, frame_count;
    uint16_t color_count, table_count, used_count, spare;
    int32_t plays;
    uint16_t ignored[4];
};

struct fbk_packed_frame {
    uint16_t width, height;
    int32_t milliseconds;
    int16_t hot_x, hot_y;
};

/* Gives what decoding the file gave. Release the picture in any case. */
int fbk_picture_unpack(struct fbk_source source, struct fbk_picture *picture);

#endif
