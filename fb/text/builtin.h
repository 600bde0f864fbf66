/* The built-in font's source: pictures of sixteen glyphs side by side, in the order of their codes. */
#ifndef FB_TEXT_BUILTIN_H
#define FB_TEXT_BUILTIN_H

#include <fbkit/text.h>

enum { FBK_STRIP_GLYPHS = 16, FBK_BUILTIN_STRIPS = 33 };

struct fbk_glyph_strip {
    char characters[FBK_STRIP_GLYPHS * 3 + 1];
    char rows[FBK_FONT_HEIGHT][FBK_STRIP_GLYPHS * FBK_FONT_WIDTH + 1];
};

extern const struct fbk_glyph_strip fbk_builtin_strips[FBK_BUILTIN_STRIPS];

#endif
