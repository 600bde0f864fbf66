/* Nine-slice panels. */
#include "sprite/blit/place.h"

#include <fbkit/sheet.h>

/* One of the three parts along an axis: where it is in the sprite, and where it goes on the target. */
struct band {
    int from, length;
    int64_t start, end;
};

/* A panel that is too small for its borders gives each its share. */
static void cut_bands(int size, int middle, int middle_length, int start, int length, struct band bands[3])
{
    if (middle < 0 || middle_length < 1 || middle_length > size - middle)
        middle = size / 3, middle_length = size - 2 * middle;
    const int far = size - middle - middle_length;
    const int64_t end = (int64_t)start + length,
                  shown_near = length < middle + far ? (int64_t)length * middle / (middle + far) : middle;
    const int shown_far = (int)FBK_MIN(far, length - shown_near);
    bands[0] = (struct band){ 0, middle, start, start + shown_near };
    bands[1] = (struct band){ middle, middle_length, start + shown_near, end - shown_far };
    bands[2] = (struct band){ size - shown_far, far, end - shown_far, end };
}

/* A band of one pixel is stretched instead, which gives the same picture in fewer steps. */
static int stretch_of(struct band band, int size)
{
    return band.length == 1 ? (int)FBK_CLAMP(band.end - band.start, 1, FBK_MAX(4096 / size, 1)) : 1;
}

static void repeat_part(fbk_surface *target, const fbk_sprite *sprite, struct band across, struct band down)
{
    const fbk_rect clip = target->clip;
    fbk_rect area;
    if (!fbk_clip_to(clip, across.start, down.start, across.end - across.start, down.end - down.start, &area)) return;
    const fbk_point by = { stretch_of(across, sprite->width), stretch_of(down, sprite->height) };
    const fbk_style style = { .width = by.x > 1 ? by.x * sprite->width : 0,
                              .height = by.y > 1 ? by.y * sprite->height : 0 };
    const int width = across.length * by.x, height = down.length * by.y;
    for (int y = area.y - (int)((area.y - down.start) % height); y < area.y + area.h; y += height) {
        for (int x = area.x - (int)((area.x - across.start) % width); x < area.x + area.w; x += width) {
            fbk_clip_to(area, x, y, width, height, &target->clip);
            fbk_blit_styled(target, sprite, x - across.from * by.x, y - down.from * by.y, &style);
        }
    }
    target->clip = clip;
}

void fbk_blit_panel(fbk_surface *target, const fbk_sprite *sprite, fbk_rect area, fbk_rect center)
{
    if (!target || !sprite || area.w < 1 || area.h < 1) return;
    struct band columns[3], rows[3];
    cut_bands(sprite->width, center.x, center.w, area.x, area.w, columns);
    cut_bands(sprite->height, center.y, center.h, area.y, area.h, rows);
    for (int part = 0; part < 9; part++) repeat_part(target, sprite, columns[part % 3], rows[part / 3]);
}
