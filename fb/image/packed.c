#include "fb/image/packed.h"

#include "core/memory.h"

struct parts {
    const struct fbk_packed_picture *header;
    const struct fbk_packed_frame *frames;
    const uint32_t *table, *argb;
    const uint8_t *indices;
};

static bool find_parts(struct fbk_source source, struct parts *parts)
{
    const struct fbk_packed_picture *header = parts->header = (const struct fbk_packed_picture *)source.data;
    if (source.size < sizeof *header || !header->frame_count || header->color_count > FBK_COLORS ||
        header->table_count > FBK_COLORS || !(header->flags & (FBK_PACKED_INDICES | FBK_PACKED_ARGB)))
        return false;
    const size_t fixed = sizeof *header + header->frame_count * sizeof *parts->frames +
                         header->table_count * sizeof *parts->table + header->used_count;
    if (source.size < fixed) return false;
    parts->frames = (const struct fbk_packed_frame *)(header + 1);
    uint64_t pixels = 0;
    for (int f = 0; f < header->frame_count; f++) pixels += (uint64_t)parts->frames[f].width * parts->frames[f].height;
    const uint64_t true_pixels = header->flags & FBK_PACKED_ARGB ? pixels : 0;
    if (source.size != fixed + true_pixels * sizeof *parts->argb + (header->flags & FBK_PACKED_INDICES ? pixels : 0))
        return false;
    parts->table = (const uint32_t *)(parts->frames + header->frame_count);
    parts->argb = parts->table + header->table_count;
    parts->indices = (const uint8_t *)(parts->argb + true_pixels) + header->used_count;
    return true;
}

int fbk_picture_unpack(struct fbk_source source, struct fbk_picture *picture)
{
    struct parts parts;
    *picture = (struct fbk_picture){ 0 };
    if (!find_parts(source, &parts)) return fbk_fail_corrupt(source, "its parts do not fit together");
    const unsigned flags = parts.header->flags;
    picture->plays = parts.header->plays;
    picture->color_count = parts.header->color_count;
    picture->magenta_is_clear = flags & FBK_PACKED_MAGENTA_IS_CLEAR;
    picture->wants_plt = flags & FBK_PACKED_WANTS_PLT;
    for (int f = 0; f < parts.header->frame_count; f++) {
        const struct fbk_packed_frame frame = parts.frames[f];
        if (fbk_picture_add_frame(picture, source, frame.width, frame.height) < 0) return fbk_failure();
        picture->frames[f].milliseconds = frame.milliseconds;
        picture->frames[f].hot_spot = (fbk_point){ frame.hot_x, frame.hot_y };
    }
    picture->true_color = flags & FBK_PACKED_TRUE_COLOR;
    if (fbk_picture_allocate(picture, flags & (FBK_PLANE_INDICES | FBK_PLANE_ARGB)) < 0) return fbk_failure();
    memcpy(picture->colors, parts.table, parts.header->table_count * sizeof *parts.table);
    for (int i = parts.header->table_count; i < FBK_COLORS; i++) picture->colors[i] = FBK_OPAQUE;
    if (picture->indices) memcpy(picture->indices, parts.indices, picture->pixel_count);
    if (picture->argb) memcpy(picture->argb, parts.argb, picture->pixel_count * sizeof *picture->argb);
    return 0;
}
