/* A decoded image, in the form of fb/image/packed.h. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/image/packed.h"
#include "tools/pack/pack.h"

/* Numbers a true-colour picture's colours as they first appear, which is the order in which loading claims them. */
static bool index_colors(struct fbk_picture *picture, uint8_t *indices)
{
    enum { SLOT_BITS = 10 };
    uint16_t slots[1 << SLOT_BITS] = { 0 };
    uint32_t table[FBK_COLORS] = { 0 };
    int count = 1; /* the first is transparent */
    slots[0] = 1;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        const uint32_t color = picture->argb[i] < FBK_BARELY_OPAQUE ? 0 : picture->argb[i];
        uint32_t slot = color * UINT32_C(0x9e3779b1) >> (32 - SLOT_BITS);
        while (slots[slot] && table[slots[slot] - 1] != color) slot = (slot + 1) % (1 << SLOT_BITS);
        if (!slots[slot]) {
            if (count == FBK_COLORS) return false;
            table[count++] = color;
            slots[slot] = (uint16_t)count;
        }
        indices[i] = (uint8_t)(slots[slot] - 1);
    }
    for (int i = 0; i < FBK_COLORS; i++) picture->colors[i] = i < count ? table[i] : FBK_OPAQUE;
    return true;
}

static bool is_opaque(const struct fbk_picture *picture, uint32_t argb)
{
    return !fbk_is_clear(argb,
                         (struct fbk_clear_rule){ FBK_BARELY_OPAQUE, picture->magenta_is_clear ? FBK_MAGENTA_KEY : 0 });
}

/* Adds its colours to those from which the pack's shared palette is chosen. */
static void count_colors(struct packer *packer, const struct fbk_picture *picture)
{
    uint32_t uses[FBK_COLORS] = { 0 };
    for (size_t i = 0; i < picture->pixel_count; i++) {
        if (!picture->argb)
            uses[picture->indices[i]]++;
        else if (is_opaque(picture, picture->argb[i]))
            fbk_histogram_add(&packer->colors, picture->argb[i] & FBK_RGB_MASK, 1);
    }
    for (int i = 0; i < FBK_COLORS; i++)
        if (uses[i] && is_opaque(picture, picture->colors[i]))
            fbk_histogram_add(&packer->colors, picture->colors[i] & FBK_RGB_MASK, uses[i]);
}

static void write_picture(struct packer *packer, const struct fbk_picture *picture, bool true_color, FILE *out)
{
    if (true_color || picture->argb || picture->color_count) count_colors(packer, picture);
    struct fbk_packed_picture header = {
        .flags = (uint16_t)((picture->indices ? FBK_PACKED_INDICES : 0) | (picture->argb ? FBK_PACKED_ARGB : 0) |
                            (true_color ? FBK_PACKED_TRUE_COLOR : 0) | (picture->wants_plt ? FBK_PACKED_WANTS_PLT : 0) |
                            (picture->magenta_is_clear ? FBK_PACKED_MAGENTA_IS_CLEAR : 0)),
        .frame_count = (uint16_t)picture->frame_count,
        .color_count = (uint16_t)picture->color_count,
        .table_count = FBK_COLORS,
        .plays = picture->plays,
    };
    while (header.table_count && picture->colors[header.table_count - 1] == FBK_OPAQUE) header.table_count--;
    fwrite(&header, sizeof header, 1, out);
    for (const struct fbk_picture_frame *frame = picture->frames; frame < picture->frames + picture->frame_count;
         frame++) {
        const struct fbk_packed_frame packed = { (uint16_t)frame->width, (uint16_t)frame->height, frame->milliseconds,
                                                 (int16_t)frame->hot_spot.x, (int16_t)frame->hot_spot.y };
        fwrite(&packed, sizeof packed, 1, out);
    }
    fwrite(picture->colors, sizeof *picture->colors, header.table_count, out);
    if (picture->argb) fwrite(picture->argb, sizeof *picture->argb, picture->pixel_count, out);
    if (picture->indices) fwrite(picture->indices, 1, picture->pixel_count, out);
}

/* Decoded, a photograph would be ten or twenty times the size. A small copy checks it and gives its colours. */
int encode_jpeg(struct packer *packer, const struct fbk_asset *file, FILE *out)
{
    struct fbk_picture picture;
    const int result = fbk_picture_read_within(file, &picture, true,
                                               &(fbk_image_options){ .max_width = 640, .max_height = 640 }, true);
    if (result == 0) count_colors(packer, &picture);
    fwrite(file->data, 1, file->size, out);
    fbk_picture_release(&picture);
    return result;
}

int encode_picture(struct packer *packer, const struct fbk_asset *file, FILE *out)
{
    struct fbk_picture picture;
    int result = fbk_picture_read(file, &picture, false);
    uint8_t *indices = NULL;
    if (result == 0 && !picture.indices) {
        indices = fbk_alloc(picture.pixel_count, 1);
        if (!indices) result = fbk_failure();
    }
    struct fbk_picture stored = picture;
    const bool true_color = indices && index_colors(&stored, indices);
    if (true_color) stored.indices = indices, stored.argb = NULL;
    if (result == 0) write_picture(packer, &stored, true_color, out);
    free(indices);
    fbk_picture_release(&picture);
    return result;
}
