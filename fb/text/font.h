/*
 * The inside of a font. There are two kinds.
 *
 * A cell font (the built-in one, and PSF) has glyphs of one height and one colour. They stand side by side in one long
 * picture, which is kept as columns of eight pixels in a byte, top one lowest. So a line of text is put together by
 * copying bytes, and then drawn a vector at a time.
 *
 * Any other font has a bitmap for each glyph, with its own size, place and opacities, and perhaps colours.
 */
#ifndef FB_TEXT_FONT_H
#define FB_TEXT_FONT_H

#include "fb/sharing/art.h"

#include <fbkit/text.h>

enum {
    FBK_MAX_CELL = 128,
    FBK_MAX_GLYPHS = 65536,
    FBK_MAX_CHARACTERS = 4 * FBK_MAX_GLYPHS,
    FBK_MAX_FONT_SIZE = 512,
    FBK_MAX_BITMAP = 2048,         /* a glyph's side, offset or advance, and a line's height */
    FBK_MAX_FONT_PIXELS = 1 << 28, /* of all the glyphs that a file holds */
    FBK_BAND_ROWS = 8,
    FBK_COLUMN_STEP = 8 /* columns are copied this many at a time, so as many spare ones follow the last */
};

struct fbk_glyph {
    int32_t place; /* a cell's first column, or a bitmap's number. 0 is blank */
    int32_t width; /* how far it moves the pen */
};

struct fbk_character {
    uint32_t code;
    struct fbk_glyph glyph;
};

struct fbk_bitmap {
    int16_t left, top; /* from the pen, and from the top of the font's line */
    int16_t width, height, advance;
    int16_t pitch;       /* rows are padded to whole vectors */
    uint8_t *colors;     /* NULL unless the font has colours of its own */
    uint8_t opacities[]; /* up to FBK_OPACITY_FULL */
};

struct fbk_kerning_pair {
    uint16_t left, right; /* bitmaps' numbers */
    int16_t amount;
};

/* A font that renders each glyph when it is first needed. Several threads may call these at once. */
struct fbk_font_renderer {
    const struct fbk_bitmap *(*render)(const fbk_font *font, int number); /* NULL for lack of memory */
    int (*kerning)(const fbk_font *font, int left, int right);
    void (*close)(struct fbk_font_renderer *renderer);
    bool scalable; /* if not, the font has only the sizes in its file */
    int size;
};

struct fbk_font {
    int height, ascent;               /* of a line, and down to its baseline */
    struct fbk_character *characters; /* by code, once finished */
    int character_count;
    struct fbk_glyph missing;
    struct fbk_glyph ascii[128];
    bool has_all_ascii;
    const fbk_font *fallback;

    /* A cell font's. */
    uint8_t *columns; /* [row / FBK_BAND_ROWS * stride + column] */
    int stride;       /* the picture's width */

    /* Any other's. */
    _Atomic(struct fbk_bitmap *) *bitmaps; /* by number; NULL until rendered */
    int bitmap_count;
    bool soft, kerns;
    struct fbk_kerning_pair *pairs; /* by left and then right, once finished */
    size_t pair_count, pair_capacity;
    struct fbk_font_renderer *renderer;
    fbk_font *as_cells; /* a hard-edged sheet font's shapes alone, which draw four times as fast in one colour */
    struct fbk_art art; /* its indices are the colours of all the bitmaps */
    size_t colors_used;
};

/* The picture's first columns are empty, for tabs and for a space that the font lacks. */
enum { FBK_BLANK_COLUMNS = FBK_MAX_CELL + 1 };

/* To build a font: allocate it, fill in its glyphs, add up to `characters` characters, then finish it. */
fbk_font *fbk_font_allocate_cells(int height, int columns, int characters);

/* Bitmaps are numbered from 1 to `count`. `color_bytes` is the sum of fbk_bitmap_bytes, or 0 if it has no colours. */
fbk_font *fbk_font_allocate_bitmaps(int count, int characters, size_t color_bytes, const struct fbk_art *source);

/* An ascent of 0 is taken from the foot of the letter H. */
void fbk_font_finish(fbk_font *font, int space_width);

static inline void fbk_font_set_dot(fbk_font *font, int column, int row, bool set)
{
    font->columns[row / FBK_BAND_ROWS * font->stride + column] |= (uint8_t)((unsigned)set << row % FBK_BAND_ROWS);
}

static inline bool fbk_font_dot(const fbk_font *font, int column, int row)
{
    return font->columns[row / FBK_BAND_ROWS * font->stride + column] >> row % FBK_BAND_ROWS & 1;
}

static inline int fbk_bitmap_pitch(int width)
{
    return (width + 15) & -16;
}

static inline size_t fbk_bitmap_bytes(int width, int height)
{
    return (size_t)fbk_bitmap_pitch(width) * (size_t)height;
}

/* A blank bitmap of that place and size, which must be within FBK_MAX_BITMAP. Release it with free(). */
struct fbk_bitmap *fbk_bitmap_new(fbk_rect rect, int advance);

/* The same, as one of the font's. */
struct fbk_bitmap *fbk_font_add_bitmap(fbk_font *font, int number, fbk_rect rect, int advance);

int fbk_font_add_pair(fbk_font *font, int left, int right, int amount);

/* A font with a renderer ignores the width, and asks the bitmap. */
static inline void fbk_font_add(fbk_font *font, uint32_t code, int place, int width)
{
    font->characters[font->character_count++] = (struct fbk_character){ code, { place, width } };
}

/* The place of exactly this code's glyph, or 0. */
int fbk_font_place(const fbk_font *font, uint32_t code);

/* The font's own glyph for a code, or that of the letter's other case. False if it has neither. */
bool fbk_font_find(const fbk_font *font, uint32_t code, struct fbk_glyph *glyph);

/* Renders it if need be. NULL if it is blank. */
static inline const struct fbk_bitmap *fbk_font_bitmap(const fbk_font *font, int number)
{
    const struct fbk_bitmap *bitmap = atomic_load_explicit(&font->bitmaps[number], memory_order_acquire);
    return bitmap || !number || !font->renderer ? bitmap : font->renderer->render(font, number);
}

/* How many pixels to add between two glyphs. */
int fbk_font_kerning(const fbk_font *font, int left, int right);

/* A line's height, and the ascent in it, that hold a font and its fallbacks. It only enlarges the two. */
void fbk_font_widen_line(const fbk_font *font, int *height, int *ascent);

#endif
