/* Stepping through text: glyph by glyph, and line by line. Widths are in the font's own pixels. */
#ifndef FB_TEXT_LAYOUT_H
#define FB_TEXT_LAYOUT_H

#include "core/text/utf8.h"
#include "fb/text/font.h"

/* Text, with options that have their defaults filled in and are within range. */
struct fbk_layout {
    fbk_text_options options;
    const char *start, *end;
};

struct fbk_text_line {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    int64_t width;
};

/* Takes a character that is not ASCII, or a tab. */
struct fbk_glyph fbk_layout_rare_glyph(const struct fbk_layout *layout, const char **at, int64_t pen);

/* Takes the next character, for a pen that stands `pen` pixels into the line. */
static inline struct fbk_glyph fbk_layout_glyph(const struct fbk_layout *layout, const fbk_font *font, const char **at,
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

/* How far the pen moves. It never moves back. */
static inline int fbk_layout_advance(struct fbk_glyph glyph, int spacing)
{
    return glyph.width && glyph.width + spacing > 0 ? glyph.width + spacing : 0;
}

struct fbk_text_line fbk_layout_line(const struct fbk_layout *layout, const char *start);

/* From the top of one line to the top of the next, scaled. */
int64_t fbk_layout_pitch(const struct fbk_layout *layout);

/* The whole text's size, scaled. */
void fbk_layout_measure(const struct fbk_layout *layout, int64_t *width, int64_t *height);

#endif
