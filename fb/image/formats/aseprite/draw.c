/* Draws the cels of one frame of an Aseprite file. */
#include "core/memory.h"
#include "fb/clip.h"
#include "fb/image/formats/aseprite/file.h"

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

#if CONFIG_PNG
#include <zlib.h>
#endif

enum { BEST_DEFLATE_RATIO = 1032, MOST_WORK = 1 << 30 };

int fbk_ase_count_work(struct fbk_ase_file *file, int64_t pixels)
{
    file->work += pixels;
    if (file->work <= MOST_WORK) return 0;
    return FBK_FAIL(EFBIG, "%s is past the limit of %d pixels in all its layers and frames", file->source.name,
                    MOST_WORK);
}

uint8_t *fbk_ase_inflate(struct fbk_ase_file *file, struct fbk_ase_bytes packed, uint64_t count, size_t size)
{
#if CONFIG_PNG
    if (count > FBK_MAX_PIXELS || count * size / BEST_DEFLATE_RATIO > packed.size)
        return fbk_fail_corrupt(file->source, "a picture is larger than its data"), NULL;
    uLongf length = (uLongf)(count * size);
    uint8_t *bytes = fbk_ase_count_work(file, (int64_t)count) < 0 ? NULL : fbk_alloc_unzeroed(length + 1, 1);
    if (!bytes || (uncompress(bytes, &length, packed.data, packed.size) == Z_OK && length == count * size))
        return bytes;
    free(bytes);
    return fbk_fail_corrupt(file->source, "a picture's data is damaged"), NULL;
#else
    (void)packed, (void)count, (void)size;
    return FBK_FAIL_DROPPED(file->source.name, PNG), NULL;
#endif
}

/* What one cel is drawn with. */
struct brush {
    struct fbk_ase_file *file;
    struct fbk_ase_canvas canvas;
    const struct fbk_ase_layer *layer;
    int opacity;
};

static void draw_pixel(const struct brush *brush, size_t at, const uint8_t *pixel)
{
    const struct fbk_ase_file *file = brush->file;
    uint32_t argb;
    if (file->pixel_size == 4) {
        argb = (uint32_t)pixel[3] << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    } else if (file->pixel_size == 2) {
        argb = (uint32_t)pixel[1] << 24 | pixel[0] * 0x010101U;
    } else {
        if (*pixel == file->clear_index && !brush->layer->background) return;
        argb = file->palette[*pixel];
        brush->canvas.indices[at] = *pixel;
    }
    uint32_t *under = &brush->canvas.argb[at];
    if (argb >= FBK_OPAQUE && brush->opacity == 255 && brush->layer->mode == FBK_ASE_NORMAL)
        *under = argb;
    else if (argb >> 24)
        *under = fbk_ase_blend(*under, argb, brush->layer->mode, brush->opacity);
}

/* A diagonal flip is only for square pictures. */
static int draw_pixels(const struct brush *brush, const uint8_t *pixels, int64_t left, int64_t top, fbk_point size,
                       unsigned flip)
{
    struct fbk_ase_file *file = brush->file;
    fbk_rect part;
    if (!fbk_clip_to((fbk_rect){ 0, 0, file->width, file->height }, left, top, size.x, size.y, &part)) return 0;
    if (fbk_ase_count_work(file, part.w * part.h) < 0) return fbk_failure();
    for (int y = part.y; y < part.y + part.h; y++) {
        const int64_t row = flip & FLIP_Y ? top + size.y - 1 - y : y - top;
        for (int x = part.x; x < part.x + part.w; x++) {
            const int64_t column = flip & FLIP_X ? left + size.x - 1 - x : x - left;
            const int64_t from = flip & FLIP_DIAGONAL ? column * size.x + row : row * size.x + column;
            draw_pixel(brush, (size_t)y * (size_t)file->width + (size_t)x, pixels + from * file->pixel_size);
        }
    }
    return 0;
}

static int draw_tiles(const struct brush *brush, fbk_point at, fbk_point size, struct fbk_ase_bytes content)
{
    struct fbk_ase_file *file = brush->file;
    const struct fbk_ase_tileset *tileset = file->tilesets, *end = tileset + file->tileset_count;
    while (tileset < end && tileset->id != brush->layer->tileset) tileset++;
    if (tileset == end || !tileset->pixels)
        return FBK_FAIL(ENOTSUP, "%s has a tile map whose tileset is not in the file", file->source.name);
    const uint32_t bits = fbk_ase_number(&content, 2), id_mask = fbk_ase_number(&content, 4);
    const uint32_t x_mask = fbk_ase_number(&content, 4), y_mask = fbk_ase_number(&content, 4);
    const uint32_t diagonal_mask = fbk_ase_number(&content, 4) * (tileset->width == tileset->height);
    fbk_ase_take(&content, 10);
    if (bits != 8 && bits != 16 && bits != 32) return fbk_fail_corrupt(file->source, "a tile map has no valid depth");
    const uint64_t count = (uint64_t)size.x * (uint64_t)size.y;
    uint8_t *cells = fbk_ase_inflate(file, content, count, bits / 8);
    int result = cells ? 0 : fbk_failure();
    const size_t tile_bytes = (size_t)tileset->width * (size_t)tileset->height * (size_t)file->pixel_size;
    struct fbk_ase_bytes rest = { cells, (size_t)count * (bits / 8), false };
    for (int64_t i = 0; result == 0 && rest.size; i++) {
        const uint32_t cell = fbk_ase_number(&rest, bits / 8), id = cell & id_mask;
        const unsigned flip =
            (cell & x_mask ? FLIP_X : 0U) | (cell & y_mask ? FLIP_Y : 0U) | (cell & diagonal_mask ? FLIP_DIAGONAL : 0U);
        if (id < tileset->count)
            result =
                draw_pixels(brush, tileset->pixels + id * tile_bytes, at.x + i % size.x * tileset->width,
                            at.y + i / size.x * tileset->height, (fbk_point){ tileset->width, tileset->height }, flip);
    }
    free(cells);
    return result;
}

static int draw_cel(const struct brush *brush, const struct fbk_ase_cel *cel)
{
    struct fbk_ase_bytes content = cel->content;
    fbk_point size = { (int)fbk_ase_number(&content, 2), 0 };
    size.y = (int)fbk_ase_number(&content, 2);
    const uint64_t count = (uint64_t)size.x * (uint64_t)size.y;
    if (count == 0) return 0;
    if (cel->type == FBK_ASE_TILES) return draw_tiles(brush, cel->at, size, content);
    const size_t pixel_size = (size_t)brush->file->pixel_size;
    if (cel->type == FBK_ASE_RAW)
        return content.size < count * pixel_size
                   ? fbk_fail_corrupt(brush->file->source, "a cel is larger than its data")
                   : draw_pixels(brush, content.data, cel->at.x, cel->at.y, size, 0);
    uint8_t *pixels = fbk_ase_inflate(brush->file, content, count, pixel_size);
    const int result = pixels ? draw_pixels(brush, pixels, cel->at.x, cel->at.y, size, 0) : fbk_failure();
    free(pixels);
    return result;
}

/* The group's layers are blended with each other first, and the result then with what is under the group. */
static int draw_group(const struct brush *brush, const struct fbk_ase_cel *cels, int count, int group)
{
    const int area = brush->file->width * brush->file->height;
    if (fbk_ase_count_work(brush->file, 4 * (int64_t)area + count) < 0) return fbk_failure();
    uint32_t *argb = fbk_alloc((size_t)area, sizeof *argb), *under = brush->canvas.argb;
    if (!argb) return fbk_failure();
    const int result =
        fbk_ase_draw(brush->file, cels, count, group, (struct fbk_ase_canvas){ argb, brush->canvas.indices });
    for (int i = 0; i < area; i++)
        if (argb[i]) under[i] = fbk_ase_blend(under[i], argb[i], brush->layer->mode, brush->opacity);
    free(argb);
    return result;
}

int fbk_ase_draw(struct fbk_ase_file *file, const struct fbk_ase_cel *cels, int count, int group,
                 struct fbk_ase_canvas canvas)
{
    for (const struct fbk_ase_cel *cel = cels; cel < cels + count; cel++) {
        const struct fbk_ase_layer *layer = &file->layers[cel->layer];
        if (!layer->shown || layer->group != group) continue;
        const struct brush brush = { file, canvas, layer, fbk_ase_times(cel->opacity, layer->opacity) };
        if ((cel->type == FBK_ASE_GROUP ? draw_group(&brush, cels, count, cel->layer) : draw_cel(&brush, cel)) < 0)
            return fbk_failure();
    }
    return 0;
}
