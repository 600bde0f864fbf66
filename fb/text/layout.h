/* Stepping through text: character by character, and line by line. Widths are in the font's own pixels. */
#ifndef FB_TEXT_LAYOUT_H
#define FB_TEXT_LAYOUT_H

#include "fb/text/font.h"

/* Text, with options that have their defaults filled in and are within range. */
struct fbk_layout {
    fbk_text_options options;
    const char *start, *end;
    int height, ascent; /* of a line that holds all the fonts */
    bool plain_ascii;   /* the first font has every ASCII character, or no fallback, and does not kern */
};

/* False if `text` is NULL or the options are of a later version. */
bool fbk_layout_start(struct fbk_layout *layout, const fbk_text_options *options, size_t size, const char *text);

enum { FBK_NO_TAG = -1, FBK_SOFT_HYPHEN = 0xad };

struct fbk_cursor {
    const char *at;
    int64_t pen; /* from the start of the line */
    int color;   /* of the last tag, or FBK_NO_TAG */
    /* The glyph that the next may be kerned against, if `at` is still where it ended. */
    const char *last_end;
    const fbk_font *last_font;
    int last_place;
};

/* One character, or a tag, whose code is 0 and whose glyph is blank. */
struct fbk_step {
    const fbk_font *font;
    struct fbk_glyph glyph;
    int64_t x;
    uint32_t code;
};

/* How far the pen moves. It never moves back. */
static inline int fbk_layout_advance(struct fbk_glyph glyph, int spacing)
{
    return glyph.width && glyph.width + spacing > 0 ? glyph.width + spacing : 0;
}

/* fbk_layout_step for any character. */
struct fbk_step fbk_layout_step_slowly(const struct fbk_layout *layout, struct fbk_cursor *cursor);

/* Takes the next character or tag, and moves the pen. */
static inline struct fbk_step fbk_layout_step(const struct fbk_layout *layout, struct fbk_cursor *cursor)
{
    const uint8_t byte = (uint8_t)*cursor->at;
    if (__builtin_expect(byte >= 0x80 || byte == '\t' || byte == '{' || !layout->plain_ascii, 0)) {
        struct fbk_cursor copy = *cursor; /* so that the caller's can stay in registers */
        const struct fbk_step step = fbk_layout_step_slowly(layout, &copy);
        *cursor = copy;
        return step;
    }
    const struct fbk_step step = { layout->options.font, layout->options.font->ascii[byte], cursor->pen, byte };
    cursor->at++;
    cursor->pen += fbk_layout_advance(step.glyph, layout->options.spacing);
    return step;
}

/* The glyph of a tab or of a character beyond ASCII, in a font with no fallback and text with no tags. */
struct fbk_glyph fbk_layout_rare_glyph(const struct fbk_layout *layout, const char **at, int64_t pen);

/* Passes over up to `*count` characters from `at`, stopping at `end`. Leaves in `*count` how many there were. */
const char *fbk_layout_skip(const struct fbk_layout *layout, const char *at, const char *end, int *count);

/* The colour that the tags from `at` up to `end` leave. */
int fbk_layout_color_after(const struct fbk_layout *layout, const char *at, const char *end, int color);

struct fbk_line_span {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    int64_t width;
    bool hyphenated; /* it ends at a soft hyphen, which then shows. The width includes it */
};

struct fbk_line_span fbk_layout_line(const struct fbk_layout *layout, const char *start);

/* From the top of one line to the top of the next, scaled. */
static inline int64_t fbk_layout_pitch(const struct fbk_layout *layout)
{
    const int pitch = layout->height + layout->options.line_spacing;
    return pitch > 0 ? (int64_t)pitch * layout->options.scale : 0;
}

/* The whole text's size, scaled. */
void fbk_layout_measure(const struct fbk_layout *layout, int64_t *width, int64_t *height);

#endif
