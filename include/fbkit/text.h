/*
 * Text: UTF-8, formatted as by printf. \n starts a line, and \t goes to the next stop, every four spaces.
 * Give other people's text as ("%s", text). A character that no font has shows as a box or a question mark.
 *
 * Text runs from left to right, with one glyph for each character. Scripts that need shaping or run from right to left,
 * such as Arabic, Hebrew, Devanagari and Thai, are not supported.
 */
#ifndef FBKIT_TEXT_H
#define FBKIT_TEXT_H

#include "base.h"

#include <stdarg.h>

FBK_BEGIN_API

/*
 * The built-in font's cell, with the gaps between letters and lines. It has Latin-1, Latin Extended-A, Greek,
 * Cyrillic and ←↑→↓▲▶▼◀★♥✓█•…€.
 */
enum { FBK_FONT_WIDTH = 6, FBK_FONT_HEIGHT = 10 };

typedef struct fbk_font fbk_font;

typedef enum fbk_align { FBK_ALIGN_LEFT, FBK_ALIGN_CENTER, FBK_ALIGN_RIGHT } fbk_align;
typedef enum fbk_valign { FBK_ALIGN_TOP, FBK_ALIGN_MIDDLE, FBK_ALIGN_BOTTOM } fbk_valign;

typedef struct fbk_text_options {
    const fbk_font *font; /* Default: the built-in one. */
    int color;            /* Default: the font's own colours, or FBK_WHITE if it has none. */
    int scale;            /* Whole pixels for each of the font's, up to 16384. Default: 1. */
    fbk_align align;      /* Which part of each line is at x. Default: its left end. */
    fbk_valign valign;    /* Which part of the whole text is at y. Default: its top. */
    int wrap;             /* The widest line, in pixels. Lines break by Unicode's rules. Default: no limit. */
    int spacing;          /* Pixels to add between letters, before scaling. It may be negative. */
    int line_spacing;     /* The same between lines. */
    int shadow, outline;  /* Their colours. Each reaches a scaled pixel beyond the measured rectangle. Default: none. */
    bool markup;          /* {red} or {200} changes the colour, {} changes it back, and {{ is a brace. */
    uint8_t padding[3];
    const fbk_font *fallback; /* For characters that `font` and its own fallbacks lack. */
} fbk_text_options;

/* Draws in the built-in font, with the top left corner at (x, y). */
void fbk_text(fbk_surface *target, int x, int y, int color, const char *format, ...) FBK_PRINTF(5);

/* These two take the text as it is, with no formatting. They are for languages that cannot call variadic functions. */
void fbk_text_plain_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size,
                          const char *text);
fbk_rect fbk_text_measure_plain_sized(const fbk_text_options *options, size_t size, const char *text);

void fbk_text_with_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size,
                         const char *format, va_list arguments) __attribute__((format(printf, 6, 0)));
fbk_rect fbk_text_measure_sized(const fbk_text_options *options, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* The same, with options. */
static inline FBK_PRINTF(5) void fbk_text_with(fbk_surface *target, int x, int y, const fbk_text_options *options,
                                               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fbk_text_with_sized(target, x, y, options, sizeof *options, format, arguments);
    va_end(arguments);
}

/* The rectangle that the text would take at (0, 0). */
static inline FBK_PRINTF(2) fbk_rect fbk_text_measure(const fbk_text_options *options, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const fbk_rect bounds = fbk_text_measure_sized(options, sizeof *options, format, arguments);
    va_end(arguments);
    return bounds;
}

/* One line of wrapped text. */
typedef struct fbk_text_line {
    int start, length; /* In bytes of the text. The blanks at a break belong to no line. */
    int first;         /* How many characters come before it, as fbk_text_reveal counts them. */
    int width;         /* In pixels, after scaling. */
} fbk_text_line;

bool fbk_text_reveal_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size, int count,
                           const char *text);
int fbk_text_lines_sized(const fbk_text_options *options, size_t size, const char *text, fbk_text_line *lines,
                         int capacity);

/*
 * Draws the first `count` characters, each where it will be when all are shown. The text is not formatted. Spaces and
 * line ends count, and markup does not. Returns true if that is the whole text.
 */
static inline bool fbk_text_reveal(fbk_surface *target, int x, int y, const fbk_text_options *options, int count,
                                   const char *text)
{
    return fbk_text_reveal_sized(target, x, y, options, sizeof *options, count, text);
}

/* Returns how many lines the text breaks into, and describes the first `capacity` of them. The text is not formatted.
 */
static inline int fbk_text_lines(const fbk_text_options *options, const char *text, fbk_text_line *lines, int capacity)
{
    return fbk_text_lines_sized(options, sizeof *options, text, lines, capacity);
}

typedef struct fbk_font_options {
    /*
     * For fbk_font_new, what the cells show, by rows, in UTF-8. Default: consecutive characters from the space.
     * For fbk_font_load_with, characters to render now. Any other is rendered, which allocates, when it is first used.
     */
    const char *characters;
    bool proportional; /* For fbk_font_new: trims each glyph's empty columns and leaves one. An empty cell is halved. */
    bool sharp;        /* Gives a loaded font hard edges. Default: smooth. */
    bool hud;          /* fbk_palette_tint leaves a BMFont's own colours alone. */
    uint8_t padding;
    int size; /* Pixels to the em, up to 512. A font of bitmaps takes the closest that it has. Default: 16. */
    const fbk_font *fallback; /* For characters that this font lacks. It must last as long as this one is used. */
    fbk_palette *palette;     /* For a BMFont's own colours, and for smooth text on a surface that knows no palette. */
} fbk_font_options;

fbk_font *fbk_font_new_sized(const fbk_surface *sheet, int cell_width, int cell_height, const fbk_font_options *options,
                             size_t size);

/*
 * Copies a font from a grid of cells, each up to 128×128. Index 0 is transparent, and so is the magenta of a file with
 * no alpha. If the font lacks a letter, its other case stands in.
 */
static inline fbk_font *fbk_font_new(const fbk_surface *sheet, int cell_width, int cell_height,
                                     const fbk_font_options *options)
{
    return fbk_font_new_sized(sheet, cell_width, cell_height, options, sizeof *options);
}

/* Loads a TrueType, OpenType, BDF, PCF, PSF or BMFont file, gzipped or not. */
fbk_font *fbk_font_load(const char *name);

fbk_font *fbk_font_load_with_sized(const char *name, const fbk_font_options *options, size_t size);

/* The same, with options. */
static inline fbk_font *fbk_font_load_with(const char *name, const fbk_font_options *options)
{
    return fbk_font_load_with_sized(name, options, sizeof *options);
}

/* Frees a font that you loaded. */
void fbk_font_free(fbk_font *font);

/* The built-in font, to give as a fallback. */
const fbk_font *fbk_font_builtin(void);

/* The height of a line, which holds the fallbacks too. NULL is the built-in font. */
int fbk_font_height(const fbk_font *font);

FBK_END_API

#endif
