#include "fb/text/paint.h"

#include "fb/clip.h"
#include "fb/kernels/kernels.h"

enum {
    MAX_BANDS = FBK_MAX_CELL / FBK_BAND_ROWS,
    RUN_COLUMNS = 320, /* a run is drawn once it is this long */
    RUN_STRIDE = RUN_COLUMNS + FBK_BLANK_COLUMNS + FBK_WIDEST_VECTOR,
    SCALED_COLUMNS = 512
};

/* Glyphs that follow each other with no gap, as the font keeps them. */
struct run {
    _Alignas(FBK_WIDEST_VECTOR) uint8_t bands[MAX_BANDS][RUN_STRIDE];
};

/* `part` is the visible rectangle, and (left, top) its offset in the run. */
static void stamp_plain(fbk_surface *target, fbk_rect part, int left, int top, struct run *run, uint8_t color)
{
    /* Blank columns up to a whole vector, where the clip has room, save the kernel its slower ending. */
    const int whole = (part.w + FBK_WIDEST_VECTOR / 2 - 1) & -(FBK_WIDEST_VECTOR / 2);
    const int width = FBK_MIN(whole, target->clip.x + target->clip.w - part.x);
    for (int row = top, end = top + part.h; row < end;) {
        const int bit = row % FBK_BAND_ROWS, rows = FBK_MIN(FBK_BAND_ROWS - bit, end - row);
        uint8_t *columns = &run->bands[row / FBK_BAND_ROWS][left];
        memset(columns + part.w, 0, FBK_WIDEST_VECTOR / 2);
        FBK_KERNELS(fbk_draw_kernels)
            ->stamp(fbk_pixel_at(target, part.x, part.y + row - top), target->pitch, columns,
                    (struct fbk_stamp){ width, rows, (uint8_t)bit, 1, color });
        row += rows;
    }
}

static void stretch(uint8_t *to, int count, const uint8_t *from, int offset, int scale)
{
    from += offset / scale;
    for (int x = 0, repeat = scale - offset % scale; x < count; x += repeat, repeat = scale, from++)
        for (int i = 0; i < FBK_MIN(repeat, count - x); i += FBK_COLUMN_STEP)
            memset(to + x + i, *from, FBK_COLUMN_STEP);
}

static void stamp_scaled(fbk_surface *target, fbk_rect part, int left, int top, const struct run *run, int scale,
                         uint8_t color)
{
    uint8_t columns[SCALED_COLUMNS + FBK_COLUMN_STEP];
    for (int x = 0; x < part.w; x += SCALED_COLUMNS) {
        const int width = FBK_MIN(part.w - x, SCALED_COLUMNS);
        for (int y = 0, row = top / scale; y < part.h; row++) {
            const int bit = row % FBK_BAND_ROWS, rows = FBK_MIN((row + 1) * scale - top, part.h) - y;
            if (!y || !bit) stretch(columns, width, run->bands[row / FBK_BAND_ROWS], left + x, scale);
            FBK_KERNELS(fbk_draw_kernels)
                ->stamp(fbk_pixel_at(target, part.x + x, part.y + y), target->pitch, columns,
                        (struct fbk_stamp){ width, rows, (uint8_t)bit, 0, color });
            y += rows;
        }
    }
}

static void draw_run(fbk_surface *target, int64_t x, int64_t y, const fbk_text_options *options, struct run *run,
                     int width, uint8_t color)
{
    const int scale = options->scale;
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, width * scale, options->font->height * scale, &part)) return;
    if (scale == 1)
        stamp_plain(target, part, (int)(part.x - x), (int)(part.y - y), run, color);
    else
        stamp_scaled(target, part, (int)(part.x - x), (int)(part.y - y), run, scale, color);
}

typedef uint8_t eight_pixels __attribute__((vector_size(FBK_COLUMN_STEP)));

/* Rounds the width up to a whole step, and leaves the pixels beyond the glyph as they are. */
static void copy_opaque(uint8_t *to, ptrdiff_t pitch, const uint8_t *from, ptrdiff_t stride, int width, int rows)
{
    for (int x = 0; x < width; x += FBK_COLUMN_STEP) {
        const eight_pixels beyond = (eight_pixels)((eight_pixels){ 0, 1, 2, 3, 4, 5, 6, 7 } >= (uint8_t)(width - x));
        for (int row = 0; row < rows; row++) {
            eight_pixels glyph, pixels;
            memcpy(&glyph, from + row * stride + x, sizeof glyph);
            memcpy(&pixels, to + row * pitch + x, sizeof pixels);
            glyph &= ~beyond;
            pixels = glyph | (pixels & (eight_pixels)(glyph == 0));
            memcpy(to + row * pitch + x, &pixels, sizeof pixels);
        }
    }
}

static void draw_colored(fbk_surface *target, int64_t x, int64_t y, const fbk_font *font, struct fbk_glyph glyph,
                         int scale)
{
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, glyph.width * scale, font->height * scale, &part)) return;
    const int left = (int)(part.x - x), top = (int)(part.y - y), skipped = left / scale, begun = left % scale;
    if (scale == 1 && part.x + part.w + FBK_COLUMN_STEP <= target->clip.x + target->clip.w) {
        copy_opaque(fbk_pixel_at(target, part.x, part.y), target->pitch,
                    &font->pixels[top * font->stride + glyph.first + left], font->stride, part.w, part.h);
        return;
    }
    for (int line = 0, row = top / scale, shown = top % scale; line < part.h; line++) {
        const uint8_t *from = &font->pixels[row * font->stride + glyph.first + skipped];
        uint8_t *to = fbk_pixel_at(target, part.x, part.y + line);
        for (int i = 0, repeated = begun; i < part.w; i++) {
            if (*from) to[i] = *from;
            if (++repeated == scale) repeated = 0, from++;
        }
        if (++shown == scale) shown = 0, row++;
    }
}

static inline void append(struct run *run, int at, const uint8_t *from, int width, int bands, int stride)
{
    /* The usual font, as straight code. */
    if (width <= FBK_COLUMN_STEP && bands == 2) {
        memcpy(&run->bands[0][at], from, FBK_COLUMN_STEP);
        memcpy(&run->bands[1][at], from + stride, FBK_COLUMN_STEP);
        return;
    }
    for (int band = 0; band < bands; band++, from += stride)
        for (int i = 0; i < width; i += FBK_COLUMN_STEP) memcpy(&run->bands[band][at + i], from + i, FBK_COLUMN_STEP);
}

void fbk_paint_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                    const char *end, int color)
{
    const fbk_text_options *options = &layout->options;
    const fbk_font *font = options->font;
    const uint8_t *columns = font->columns;
    const int bands = (font->height + FBK_BAND_ROWS - 1) / FBK_BAND_ROWS, stride = font->stride;
    const int longest = options->spacing || color == FBK_OWN_COLORS ? 1 : RUN_COLUMNS;
    struct run run;
    for (int64_t pen = 0; start < end && x + pen * options->scale < target->clip.x + target->clip.w;) {
        int width = 0;
        struct fbk_glyph glyph;
        do {
            glyph = fbk_layout_glyph(layout, font, &start, pen + width);
            if (glyph.width > FBK_BLANK_COLUMNS) break; /* only a tab is so wide */
            append(&run, width, columns + glyph.first, glyph.width, bands, stride);
            width += glyph.width;
        } while (start < end && width < longest);
        if (color != FBK_OWN_COLORS)
            draw_run(target, x + pen * options->scale, y, options, &run, width, (uint8_t)color);
        else if (width)
            draw_colored(target, x + pen * options->scale, y, font, glyph, options->scale);
        if (glyph.width > FBK_BLANK_COLUMNS) width += glyph.width;
        pen += fbk_layout_advance((struct fbk_glyph){ 0, width }, options->spacing);
    }
}
