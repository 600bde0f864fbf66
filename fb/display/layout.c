#include "fb/display/layout.h"

#include "core/memory.h"

#include <fbkit/surface.h>

static int in_proportion(int value, int to, int from)
{
    return (int)FBK_CLAMP((int64_t)value * to / from, 1, FBK_MAX_SIZE);
}

struct fbk_size fbk_layout_shape(struct fbk_size screen, double pixel_aspect)
{
    if (pixel_aspect > 0) screen.width = FBK_MAX((int)(screen.width * pixel_aspect + 0.5), 1);
    return screen;
}

struct fbk_size fbk_layout_picture(struct fbk_size asked, struct fbk_size shape)
{
    const struct fbk_size usual = { 320, 200 };
    if (!asked.width && !asked.height) return usual;
    if (!shape.width) shape = usual;
    if (!asked.width) asked.width = in_proportion(asked.height, shape.width, shape.height);
    if (!asked.height) asked.height = in_proportion(asked.width, shape.height, shape.width);
    return asked;
}

static struct fbk_size largest_of_shape(struct fbk_size shape, struct fbk_size room)
{
    if (shape.width * room.height > shape.height * room.width)
        return (struct fbk_size){ room.width, in_proportion(room.width, shape.height, shape.width) };
    return (struct fbk_size){ in_proportion(room.height, shape.width, shape.height), room.height };
}

fbk_rect fbk_layout_area(struct fbk_size picture, struct fbk_size screen, double pixel_aspect, int rotate,
                         fbk_scale scale)
{
    const struct fbk_size room = fbk_layout_shape(screen, pixel_aspect);
    const struct fbk_size shape = scale == FBK_SCALE_4_3 ? (struct fbk_size){ 4, 3 } : picture;
    struct fbk_size size = largest_of_shape(fbk_size_rotated(shape, rotate), room);
    size.width = in_proportion(size.width, screen.width, room.width);
    picture = fbk_size_rotated(picture, rotate);
    if (scale == FBK_SCALE_WHOLE && picture.width <= screen.width && picture.height <= screen.height) {
        /* Where pixels are not square, the two factors differ, so as to come nearest to the picture's shape. */
        const int down = FBK_MAX(size.height / picture.height, 1);
        const int across = (down * screen.width + room.width / 2) / room.width;
        size = (struct fbk_size){ picture.width * FBK_CLAMP(across, 1, screen.width / picture.width),
                                  picture.height * down };
    }
    return (fbk_rect){ (screen.width - size.width) / 2, (screen.height - size.height) / 2, size.width, size.height };
}
