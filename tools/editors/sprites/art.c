#include "tools/editors/sprites/art.h"

#include "core/error.h"
#include "core/memory.h"

static int columns_of(struct art_shape shape)
{
    return FBK_MIN(FBK_MIN(shape.columns ? shape.columns : shape.count, shape.count), FBK_MAX_SIZE / shape.width);
}

static int rows_of(struct art_shape shape)
{
    return (shape.count + columns_of(shape) - 1) / columns_of(shape);
}

size_t art_size(const struct art *art)
{
    return sizeof *art + (size_t)art->shape.width * (size_t)art->shape.height * (size_t)art->shape.count;
}

struct art *art_new(struct art_shape shape, const struct art *like)
{
    if (shape.count > ART_MOST_FRAMES) return FBK_FAIL_NULL(EFBIG, "the editor holds up to %d frames", ART_MOST_FRAMES);
    const int64_t across = columns_of(shape) * shape.width, down = rows_of(shape) * shape.height;
    if (down > FBK_MAX_SIZE || across * down > ART_MOST_PIXELS)
        return FBK_FAIL_NULL(EFBIG, "the editor holds sheets of up to 64 million pixels, and 16384 each way");
    struct art head = { .shape = shape, .milliseconds = 100 };
    for (int i = 0; i < FBK_COLORS; i++) head.colors[i] = 0xff000000;
    if (like) head = *like, head.shape = shape;
    struct art *art = fbk_alloc(art_size(&head), 1);
    if (!art) return NULL;
    *art = head;
    memset(art->pixels, FBK_MAX(art_clear_index(art), 0), art_size(art) - sizeof *art);
    return art;
}

fbk_surface art_frame(struct art *art, int frame)
{
    const int width = art->shape.width, height = art->shape.height;
    return (fbk_surface){ art->pixels + frame * width * height, width, height, width, .clip = { 0, 0, width, height } };
}

void art_shown_colors(const struct art *art, uint32_t argb[FBK_COLORS])
{
    bool keyed = true;
    for (int i = 0; i < art->color_count; i++) keyed &= art->colors[i] >= 0xff000000;
    for (int i = 0; i < FBK_COLORS; i++) argb[i] = keyed && art->colors[i] == 0xffff00ff ? 0xff00ff : art->colors[i];
}

int art_clear_index(const struct art *art)
{
    uint32_t argb[FBK_COLORS];
    art_shown_colors(art, argb);
    for (int i = 0; i < art->color_count; i++)
        if (argb[i] >> 24 == 0) return i;
    return -1;
}

static void copy_frame(struct art *to, int to_frame, struct art *from, int from_frame, int x, int y)
{
    fbk_surface target = art_frame(to, to_frame);
    const fbk_surface source = art_frame(from, from_frame);
    fbk_copy(&target, &source, NULL, x, y);
}

struct art *art_sheet(struct art *art)
{
    const struct art_shape shape = art->shape;
    const int columns = columns_of(shape);
    struct art *sheet = art_new((struct art_shape){ columns * shape.width, rows_of(shape) * shape.height, 1, 0 }, art);
    for (int i = 0; sheet && i < shape.count; i++)
        copy_frame(sheet, 0, art, i, i % columns * shape.width, i / columns * shape.height);
    return sheet;
}

struct art *art_cut(struct art *art, fbk_point cell)
{
    struct art *sheet = art_sheet(art), *cut = NULL;
    if (!sheet) return NULL;
    const int width = sheet->shape.width, height = sheet->shape.height, columns = width / cell.x,
              rows = height / cell.y;
    if (width % cell.x || height % cell.y)
        fbk_set_error(EINVAL, "frames of %d×%d do not divide a sheet of %d×%d", cell.x, cell.y, width, height);
    else
        cut = art_new((struct art_shape){ cell.x, cell.y, columns * rows, rows > 1 ? columns : 0 }, art);
    for (int i = 0; cut && i < columns * rows; i++)
        copy_frame(cut, i, sheet, 0, -(i % columns) * cell.x, -(i / columns) * cell.y);
    free(sheet);
    return cut;
}

struct art *art_resize(struct art *art, fbk_point size)
{
    struct art *resized = art_new((struct art_shape){ size.x, size.y, art->shape.count, art->shape.columns }, art);
    for (int i = 0; resized && i < art->shape.count; i++) copy_frame(resized, i, art, i, 0, 0);
    return resized;
}

struct art *art_splice(struct art *art, int frame, int change)
{
    struct art_shape shape = art->shape;
    shape.count += change;
    if (!shape.count) return FBK_FAIL_NULL(EINVAL, "The only frame cannot be deleted.");
    struct art *spliced = art_new(shape, art);
    for (int i = 0; spliced && i < art->shape.count; i++)
        if (change > 0 || i != frame) copy_frame(spliced, i < frame ? i : i + change, art, i, 0, 0);
    return spliced;
}
