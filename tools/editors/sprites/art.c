#include "tools/editors/sprites/art.h"

#include "core/error.h"
#include "core/memory.h"

static int columns_of(struct art_shape shape)
{
    const int fitting =
        (FBK_MAX_SIZE - shape.margin - shape.far_margin.x + shape.spacing) / (shape.width + shape.spacing);
    return FBK_MIN(FBK_MIN(shape.columns ? shape.columns : shape.count, shape.count), FBK_MAX(fitting, 1));
}

static int rows_of(struct art_shape shape)
{
    return (shape.count + columns_of(shape) - 1) / columns_of(shape);
}

/* Where a frame is in the sheet. */
static fbk_point corner_of(struct art_shape shape, int frame)
{
    return (fbk_point){ shape.margin + frame % columns_of(shape) * (shape.width + shape.spacing),
                        shape.margin + frame / columns_of(shape) * (shape.height + shape.spacing) };
}

static fbk_point sheet_size(struct art_shape shape)
{
    const fbk_point last = corner_of(shape, columns_of(shape) * rows_of(shape) - 1);
    return (fbk_point){ last.x + shape.width + shape.far_margin.x, last.y + shape.height + shape.far_margin.y };
}

size_t art_size(const struct art *art)
{
    return sizeof *art + (size_t)art->shape.width * (size_t)art->shape.height * (size_t)art->shape.count;
}

struct art *art_new(struct art_shape shape, const struct art *like)
{
    if (shape.count > ART_MOST_FRAMES) return FBK_FAIL_NULL(EFBIG, "the editor holds up to %d frames", ART_MOST_FRAMES);
    const fbk_point size = sheet_size(shape);
    if (size.x > FBK_MAX_SIZE || size.y > FBK_MAX_SIZE || size.x * size.y > ART_MOST_PIXELS)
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
    const fbk_point size = sheet_size(shape);
    struct art *sheet = art_new((struct art_shape){ .width = size.x, .height = size.y, .count = 1 }, art);
    if (!sheet) return NULL;
    fbk_surface all = art_frame(sheet, 0);
    const int clear = sheet->pixels[0];
    fbk_clear(&all, shape.gap_index);
    for (int i = 0; i < columns_of(shape) * rows_of(shape); i++) {
        const fbk_point at = corner_of(shape, i);
        fbk_fill_rect(&all, at.x, at.y, shape.width, shape.height, clear);
        if (i < shape.count) copy_frame(sheet, 0, art, i, at.x, at.y);
    }
    return sheet;
}

/* How many cells fit, or 0 if that leaves more over than a margin and a spacing. */
static int fit_cells(int length, int cell, struct art_grid grid, int *rest)
{
    const int count = FBK_MAX(length - grid.margin + grid.spacing, 0) / (cell + grid.spacing);
    *rest = length - grid.margin + grid.spacing - count * (cell + grid.spacing);
    return *rest <= grid.margin + grid.spacing ? count : 0;
}

struct art *art_cut(struct art *art, struct art_grid grid, bool *plain_gaps)
{
    struct art *sheet = art_sheet(art), *cut = NULL;
    if (!sheet) return NULL;
    const fbk_surface all = art_frame(sheet, 0);
    struct art_shape shape = {
        .width = grid.cell.x, .height = grid.cell.y, .margin = grid.margin, .spacing = grid.spacing
    };
    const int columns = fit_cells(all.width, shape.width, grid, &shape.far_margin.x);
    const int rows = fit_cells(all.height, shape.height, grid, &shape.far_margin.y);
    shape.count = columns * rows;
    shape.columns = rows > 1 ? columns : 0;
    const int gap = grid.margin ? 0 : fbk_get_pixel(&all, shape.width, 0) >= 0 ? shape.width : shape.height * all.width;
    shape.gap_index = gap < all.width * all.height ? all.pixels[gap] : 0;
    if (shape.count)
        cut = art_new(shape, art);
    else
        fbk_set_error(EINVAL, "frames of %d×%d do not divide a sheet of %d×%d; check its margin and spacing too",
                      shape.width, shape.height, all.width, all.height);
    for (int i = 0; cut && i < shape.count; i++)
        copy_frame(cut, i, sheet, 0, -corner_of(shape, i).x, -corner_of(shape, i).y);
    struct art *again = cut ? art_sheet(cut) : NULL;
    *plain_gaps = again && memcmp(again->pixels, all.pixels, (size_t)all.width * (size_t)all.height) == 0;
    free(again);
    free(sheet);
    return cut;
}

struct art *art_resize(struct art *art, fbk_point size)
{
    struct art_shape shape = art->shape;
    shape.width = size.x, shape.height = size.y;
    struct art *resized = art_new(shape, art);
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
