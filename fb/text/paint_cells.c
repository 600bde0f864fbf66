/* Drawing the glyphs of cell fonts. */
#include "core/simd/inline.h"
#include "fb/clip.h"
#include "fb/kernels/kernels.h"
#include "fb/text/paint.h"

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
ALWAYS_INLINE void stamp_plain(fbk_surface *target, fbk_rect part, int left, int top, struct run *run, uint8_t color)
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

ALWAYS_INLINE void draw_run(fbk_surface *target, int64_t x, int64_t y, int height, int scale, struct run *run,
                            int width, uint8_t color)
{
    fbk_rect part;
    if (!fbk_clip_to(target->clip, x, y, width * scale, height * scale, &part)) return;
    if (scale == 1)
        stamp_plain(target, part, (int)(part.x - x), (int)(part.y - y), run, color);
    else
        stamp_scaled(target, part, (int)(part.x - x), (int)(part.y - y), run, scale, color);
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

static inline struct fbk_glyph next_glyph(const struct fbk_layout *layout, const fbk_font *font, const char **at,
                                          int64_t pen)
{
    const uint8_t byte = (uint8_t) * *at;
    if (__builtin_expect(byte < 0x80 && byte != '\t', 1)) {
        ++*at;
        return font->ascii[byte];
    }
    const char *rest = *at; /* a copy, so that the caller's can stay in a register */
    const struct fbk_glyph glyph = fbk_layout_rare_glyph(layout, &rest, pen);
    *at = rest;
    return glyph;
}

static int bands_of(const fbk_font *font)
{
    return (font->height + FBK_BAND_ROWS - 1) / FBK_BAND_ROWS;
}

void fbk_paint_cell_line(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *start,
                         const char *end, uint8_t color)
{
    const fbk_text_options *options = &layout->options;
    const fbk_font *font = options->font;
    const uint8_t *columns = font->columns;
    const int bands = bands_of(font), stride = font->stride, longest = options->spacing ? 1 : RUN_COLUMNS;
    struct run run;
    for (int64_t pen = 0; start < end && x + pen * options->scale < target->clip.x + target->clip.w;) {
        int width = 0;
        struct fbk_glyph glyph;
        do {
            glyph = next_glyph(layout, font, &start, pen + width);
            if (glyph.width > FBK_BLANK_COLUMNS) break; /* only a tab is so wide */
            append(&run, width, columns + glyph.place, glyph.width, bands, stride);
            width += glyph.width;
        } while (start < end && width < longest);
        draw_run(target, x + pen * options->scale, y, font->height, options->scale, &run, width, color);
        if (glyph.width > FBK_BLANK_COLUMNS) width += glyph.width;
        pen += fbk_layout_advance((struct fbk_glyph){ 0, width }, options->spacing);
    }
}

void fbk_paint_cell(fbk_surface *target, int64_t x, int64_t y, const fbk_font *font, struct fbk_glyph glyph, int scale,
                    uint8_t color)
{
    struct run run;
    append(&run, 0, font->columns + glyph.place, glyph.width, bands_of(font), font->stride);
    draw_run(target, x, y, font->height, scale, &run, glyph.width, color);
}
