/*
 * The inside of a font. Its glyphs stand side by side in one long picture, which is kept as columns of eight pixels in
 * a byte, top one lowest. So a line of text is put together by copying bytes, and then drawn a vector at a time.
 */
#ifndef FB_TEXT_FONT_H
#define FB_TEXT_FONT_H

#include "fb/sharing/art.h"

#include <fbkit/text.h>

enum {
    FBK_MAX_CELL = 128,
    FBK_MAX_GLYPHS = 65536,
    FBK_BAND_ROWS = 8,
    FBK_COLUMN_STEP = 8 /* columns are copied this many at a time, so as many spare ones follow the last */
};

struct fbk_glyph {
    int32_t first, width; /* in the picture's columns */
};

struct fbk_character {
    uint32_t code;
    struct fbk_glyph glyph;
};

struct fbk_font {
    int height;
    int stride;                       /* the picture's width */
    uint8_t *columns;                 /* [row / FBK_BAND_ROWS * stride + column] */
    uint8_t *pixels;                  /* [row * stride + column], for a font with colours of its own, or NULL */
    struct fbk_character *characters; /* by code, once finished */
    int character_count;
    struct fbk_glyph missing;
    struct fbk_glyph ascii[128];
    struct fbk_art art;
};

const fbk_font *fbk_builtin_font(void);

/* To build one: allocate it, set its dots, add up to `characters` characters, then finish it. */
fbk_font *fbk_font_allocate(int height, int columns, int characters, bool colored);
void fbk_font_finish(fbk_font *font, int space_width);

static inline void fbk_font_set_dot(fbk_font *font, int column, int row, bool set)
{
    font->columns[row / FBK_BAND_ROWS * font->stride + column] |= (uint8_t)((unsigned)set << row % FBK_BAND_ROWS);
}

static inline void fbk_font_add(fbk_font *font, uint32_t code, int first, int width)
{
    font->characters[font->character_count++] = (struct fbk_character){ code, { first, width } };
}

/* The glyph to show for any code. */
struct fbk_glyph fbk_font_glyph(const fbk_font *font, uint32_t code);

/* The picture's first columns are empty, for tabs and for a space that the font lacks. */
enum { FBK_BLANK_COLUMNS = FBK_MAX_CELL + 1 };

#endif
