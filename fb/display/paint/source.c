#include "fb/display/paint/source.h"

#include "core/error.h"

static uint8_t nearest_index(const uint32_t *colors, uint32_t rgb, uint8_t preferred)
{
    int best = preferred, least = fbk_rgb_distance(colors[best], rgb);
    for (int i = 0; i < FBK_COLORS && least; i++) {
        const int distance = fbk_rgb_distance(colors[i], rgb);
        if (distance >= least) continue;
        best = i;
        least = distance;
    }
    return (uint8_t)best;
}

static void set_color(const struct fbk_paint_source *source, struct fbk_color_table *table, uint8_t index, uint32_t rgb)
{
    const uint32_t pixel =
        source->format.indexed ? nearest_index(source->frame->rgb, rgb, index) : fbk_pixel_pack(&source->format, rgb);
    table->pixels[index] = source->format.bytes == 2 ? pixel * 0x10001 : pixel;
    for (int plane = 0; plane < 4; plane++) table->planes[plane][index] = (uint8_t)(pixel >> 8 * plane);
}

static void make_tables(struct fbk_paint_source *source)
{
    const struct fbk_kept_frame *frame = source->frame;
    struct fbk_color_table *table = source->tables;
    for (int i = 0; i < FBK_COLORS; i++) set_color(source, table, (uint8_t)i, frame->rgb[i]);
    for (int y = 0; y < frame->height; y++) {
        const int count = frame->raster->lines[y].color_count;
        if (count) {
            table[1] = table[0];
            table++;
        }
        for (const uint32_t *change = frame->raster->colors[y]; change < frame->raster->colors[y] + count; change++)
            set_color(source, table, (uint8_t)(*change >> 24), *change & FBK_RGB_MASK);
        source->table_of_line[y] = (uint16_t)(table - source->tables);
    }
    source->darkest = nearest_index(frame->rgb, 0, source->darkest);
    source->color_changes = frame->color_changes;
}

static void mirror(uint8_t *to, const uint8_t *from, int count)
{
    for (; count >= 8; count -= 8, from += 8) {
        uint64_t eight;
        memcpy(&eight, from, sizeof eight);
        eight = __builtin_bswap64(eight);
        memcpy(to + count - 8, &eight, sizeof eight);
    }
    while (count) to[--count] = *from++;
}

static struct fbk_rows upwards(struct fbk_rows rows, int count)
{
    return (struct fbk_rows){ rows.pixels + (count - 1) * rows.pitch, -rows.pitch };
}

/* `across` and `down` are how far `from` moves for each step along and down `to`. */
ALWAYS_INLINE void gather(struct fbk_rows to, fbk_rect size, const uint8_t *from, ptrdiff_t across, ptrdiff_t down,
                          size_t bytes)
{
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++)
            memcpy(to.pixels + y * to.pitch + x * bytes, from + x * across + y * down, bytes);
}

static void rotate_direct(struct fbk_rows to, fbk_rect turned, struct fbk_rows from, fbk_rect part, int rotate,
                          int bytes)
{
    const uint8_t *first =
        fbk_rows_at(from, rotate == 90 ? 0 : (part.w - 1) * bytes, rotate == 270 ? 0 : part.h - 1).pixels;
    const ptrdiff_t across = rotate == 90 ? -from.pitch : rotate == 270 ? from.pitch : -bytes;
    const ptrdiff_t down = rotate == 90 ? bytes : rotate == 270 ? -bytes : -from.pitch;
    if (bytes == 2)
        gather(to, turned, first, across, down, 2);
    else
        gather(to, turned, first, across, down, 4);
}

static void rotate_part(const struct fbk_paint_source *source, fbk_rect part)
{
    const struct fbk_kept_frame *frame = source->frame;
    const int from_right = frame->width - part.x - part.w, from_bottom = frame->height - part.y - part.h;
    const fbk_rect turned = source->rotate == 90    ? (fbk_rect){ from_bottom, part.x, part.h, part.w }
                            : source->rotate == 270 ? (fbk_rect){ part.y, from_right, part.h, part.w }
                                                    : (fbk_rect){ from_right, from_bottom, part.w, part.h };
    const struct fbk_rows from = fbk_rows_at(frame->rows, part.x * frame->pixel_bytes, part.y);
    const struct fbk_rows to = fbk_rows_at(source->rows, turned.x * frame->pixel_bytes, turned.y);
    if (frame->pixel_bytes > 1)
        rotate_direct(to, turned, from, part, source->rotate, frame->pixel_bytes);
    else if (source->rotate == 90)
        FBK_KERNELS(fbk_paint_kernels)->transpose(to, upwards(from, part.h), part.w, part.h);
    else if (source->rotate == 270)
        FBK_KERNELS(fbk_paint_kernels)->transpose(upwards(to, part.w), from, part.w, part.h);
    else
        for (int y = 0; y < part.h; y++)
            mirror(to.pixels + (part.h - 1 - y) * to.pitch, from.pixels + y * from.pitch, part.w);
    fbk_cells_mark(&source->changed, turned);
}

static void rotate_changes(const struct fbk_paint_source *source)
{
    const struct fbk_cells *changed = &source->frame->changed;
    const int band = source->rotate == 180 ? 1 : FBK_ROTATE_TILE;
    for (int top = 0; top < changed->height; top += band) {
        const int rows = FBK_MIN(band, changed->height - top);
        for (int word = 0; word < changed->row_words; word++) {
            uint64_t bits = 0;
            for (int y = top; y < top + rows; y++) bits |= fbk_cells_row(changed, y)[word];
            while (bits) {
                const struct fbk_range run = fbk_cells_take_run(changed, &bits, word);
                rotate_part(source, (fbk_rect){ run.first, top, run.end - run.first, rows });
            }
        }
    }
    fbk_cells_clear(changed);
}

int fbk_source_init(struct fbk_paint_source *source, const struct fbk_kept_frame *frame, int rotate,
                    struct fbk_pixel_format format)
{
    *source = (struct fbk_paint_source){
        .frame = frame,
        .rotate = rotate,
        .width = rotate % 180 ? frame->height : frame->width,
        .height = rotate % 180 ? frame->width : frame->height,
        .rows = frame->rows,
        .changed = frame->changed,
        .format = format,
        .tables = fbk_alloc((size_t)frame->height + 1, sizeof *source->tables),
        .table_of_line = fbk_alloc((size_t)frame->height, sizeof *source->table_of_line),
    };
    if (rotate) {
        source->rows = fbk_rows_new(source->width * frame->pixel_bytes, source->height);
        fbk_cells_init(&source->changed, source->width, source->height);
    }
    if (!source->tables || !source->table_of_line || !source->rows.pixels || !source->changed.words)
        return fbk_failure();
    make_tables(source);
    fbk_cells_mark_all(&frame->changed);
    return 0;
}

void fbk_source_release(struct fbk_paint_source *source)
{
    if (source->rotate) {
        free(source->rows.pixels);
        free(source->changed.words);
    }
    free(source->tables);
    free(source->table_of_line);
}

void fbk_source_update(struct fbk_paint_source *source)
{
    if (source->color_changes != source->frame->color_changes) make_tables(source);
    if (source->rotate) rotate_changes(source);
}

/* After a quarter turn, per-line colours change from each pixel of a row to the next. */
static void read_across_lines(const struct fbk_paint_source *source, const uint8_t *row, struct fbk_range pixels,
                              uint8_t *to)
{
    const size_t bytes = (size_t)source->format.bytes;
    for (int x = pixels.first; x < pixels.end; x++, to += bytes) {
        const int line = source->rotate == 90 ? source->width - 1 - x : x;
        const uint32_t *pixel = &source->tables[source->table_of_line[line]].pixels[row[x]];
        if (bytes == 4)
            memcpy(to, pixel, 4);
        else
            for (size_t i = 0; i < bytes; i++) to[i] = (uint8_t)(*pixel >> 8 * i);
    }
}

void fbk_source_read(const struct fbk_paint_source *source, int y, struct fbk_range pixels, uint8_t *to)
{
    const uint8_t *row = source->rows.pixels + y * source->rows.pitch;
    const int count = pixels.end - pixels.first;
    const struct fbk_color_table *table = fbk_source_table(source, y);
    const int pixel_bytes = source->frame->pixel_bytes;
    if (pixel_bytes > 1)
        fbk_convert_row(to, source->format, row + pixels.first * pixel_bytes, pixel_bytes, count,
                        fbk_kept_levels(source->frame));
    else if (!table)
        read_across_lines(source, row, pixels, to);
    else if (source->format.indexed && table == source->tables)
        memcpy(to, row + pixels.first, (size_t)count);
    else
        FBK_KERNELS(fbk_paint_kernels)->look_up(to, row + pixels.first, count, table, source->format.bytes);
}

const uint8_t *fbk_source_row(const struct fbk_paint_source *source, int y, struct fbk_range pixels, uint8_t *room)
{
    const struct fbk_kept_frame *frame = source->frame;
    if (frame->pixel_bytes > 1 && fbk_convert_is_copy(&source->format, frame->pixel_bytes, fbk_kept_levels(frame)))
        return fbk_rows_at(source->rows, 0, y).pixels;
    fbk_source_read(source, y, pixels, room + pixels.first * source->format.bytes);
    return room;
}
