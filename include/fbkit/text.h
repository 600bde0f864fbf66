/*
 * Text: UTF-8, formatted as by printf. \n starts a line and \t goes to the next stop, every four spaces.
 * Give other people's text as ("%s", text). A character that the font lacks shows as a box or a question mark.
 */
#ifndef FBKIT_TEXT_H
#define FBKIT_TEXT_H

#include "base.h"

#include <stdarg.h>

FBK_BEGIN_API

/* The built-in font's cell, with the gaps between letters and lines. It has Latin-1 and ←↑→↓▲▶▼◀★♥✓█•…€. */
enum { FBK_FONT_WIDTH = 6, FBK_FONT_HEIGHT = 10 };

typedef struct fbk_font fbk_font;

typedef enum fbk_align { FBK_ALIGN_LEFT, FBK_ALIGN_CENTER, FBK_ALIGN_RIGHT } fbk_align;
typedef enum fbk_valign { FBK_ALIGN_TOP, FBK_ALIGN_MIDDLE, FBK_ALIGN_BOTTOM } fbk_valign;

typedef struct fbk_text_options {
    const fbk_font *font; /* the built-in one */
    int color;            /* FBK_WHITE, or a sheet font's own colours */
    int scale;            /* 1, up to 16384 */
    fbk_align align;      /* which part of each line is at x */
    fbk_valign valign;    /* which part of the whole text is at y */
    int wrap;             /* the widest line, in pixels: no limit. Lines break at spaces and hyphens if they can */
    int spacing;          /* more or fewer pixels between letters, before scaling */
    int line_spacing;     /* the same between lines */
    int shadow, outline;  /* their colours: none. Each adds a scaled pixel beyond the measured rectangle */
    uint64_t padding;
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

typedef struct fbk_font_options {
    const char *characters; /* what the cells show, by rows, in UTF-8: consecutive ones from the space */
    bool proportional;      /* trim each glyph's empty columns and leave one. An empty cell becomes half as wide */
    uint64_t padding;
} fbk_font_options;

fbk_font *fbk_font_new_sized(const fbk_surface *sheet, int cell_width, int cell_height, const fbk_font_options *options,
                             size_t size);

/* Copies a font from a grid of cells, each up to 128×128. Index 0 is transparent. One letter case stands in for both.
 */
static inline fbk_font *fbk_font_new(const fbk_surface *sheet, int cell_width, int cell_height,
                                     const fbk_font_options *options)
{
    return fbk_font_new_sized(sheet, cell_width, cell_height, options, sizeof *options);
}

/* Loads a console font: PSF 1 or 2, gzipped or not, such as those in /usr/share/consolefonts. */
fbk_font *fbk_font_load(const char *name);
void fbk_font_free(fbk_font *font);

/* The height of a line. NULL is the built-in font. */
int fbk_font_height(const fbk_font *font);

FBK_END_API

#endif
