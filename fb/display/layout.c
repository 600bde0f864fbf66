#include "fb/display/layout.h"

#include "core/memory.h"

#include <fbkit/surface.h>

static int in_proportion(int value, int to, int from)
{
    return (int)FBK_CLAMP((int64_t)value * to / from, 1, FBK_MAX_SIZE);
}

struct fbk_size fbk_layout_picture(struct fbk_size asked, struct fbk_size screen)
{
    const struct fbk_size usual = { 320, 200 };
    if (!asked.width && !asked.height) return usual;
    if (!screen.width) screen = usual;
    if (!asked.width) asked.width = in_proportion(asked.height, screen.width, screen.height);
    if (!asked.height) asked.height = in_proportion(asked.width, screen.height, screen.width);
    return asked;
}

static struct fbk_size largest_of_shape(struct fbk_size shape, struct fbk_size room)
{
    if (shape.width * room.height > shape.height * room.width)
        return (struct fbk_size){ room.width, in_proportion(room.width, shape.height, shape.width) };
    return (struct fbk_size){ in_proportion(room.height, shape.width, shape.height), room.height };
}

fbk_rect fbk_layout_area(struct fbk_size picture, struct fbk_size screen, int rotate, fbk_scale scale)
{
    const struct fbk_size room = fbk_size_rotated(screen, rotate);
    const int factor = FBK_MIN(room.width / picture.width, room.height / picture.height);
    struct fbk_size size = { picture.width * factor, picture.height * factor };
    if (scale == FBK_SCALE_4_3)
        size = largest_of_shape((struct fbk_size){ 4, 3 }, room);
    else if (scale == FBK_SCALE_FIT || factor == 0)
        size = largest_of_shape(picture, room);
    size = fbk_size_rotated(size, rotate);
    return (fbk_rect){ (screen.width - size.width) / 2, (screen.height - size.height) / 2, size.width, size.height };
}
