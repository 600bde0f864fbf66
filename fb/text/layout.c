#include "fb/text/layout.h"

#include "core/memory.h"

enum { SPACES_PER_TAB = 4 };

struct fbk_glyph fbk_layout_rare_glyph(const struct fbk_layout *layout, const char **at, int64_t pen)
{
    const fbk_font *font = layout->options.font;
    const int spacing = layout->options.spacing;
    const uint32_t code = fbk_utf8_next(at, layout->end);
    if (code != '\t') return fbk_font_glyph(font, code);
    const int stop = FBK_MAX(SPACES_PER_TAB * fbk_layout_advance(font->ascii[' '], spacing), 1);
    const int width = stop - (int)(pen % stop) - spacing;
    return (struct fbk_glyph){ 0, FBK_MAX(width, 1) };
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

/* The blanks at a break belong to neither line, and a \n right after them adds no empty one. */
static const char *after_break(const struct fbk_layout *layout, const char *at)
{
    while (is_blank(*at)) at++;
    if (at == layout->end) return NULL;
    return at + (*at == '\n');
}

struct fbk_text_line fbk_layout_line(const struct fbk_layout *layout, const char *start)
{
    const fbk_text_options *options = &layout->options;
    const int64_t limit = options->wrap > 0 ? options->wrap / options->scale : INT64_MAX;
    struct fbk_text_line line = { .start = start, .end = start }, broken = line;
    for (int64_t pen = 0; *line.end && *line.end != '\n';) {
        const char *at = line.end;
        if (at > start && !is_blank(at[-1]) &&
            (is_blank(*at) || (at[-1] == '-' && at - 1 > start && !is_blank(at[-2]))))
            broken = line;
        const struct fbk_glyph glyph = fbk_layout_glyph(layout, options->font, &at, pen);
        if (glyph.width && pen + glyph.width > limit && line.end > start) {
            if (broken.end > start) line = broken;
            line.next = after_break(layout, line.end);
            return line;
        }
        if (glyph.width) line.width = FBK_MAX(line.width, pen + glyph.width);
        pen += fbk_layout_advance(glyph, options->spacing);
        line.end = at;
    }
    line.next = *line.end ? line.end + 1 : NULL;
    return line;
}

int64_t fbk_layout_pitch(const struct fbk_layout *layout)
{
    return (int64_t)FBK_MAX(layout->options.font->height + layout->options.line_spacing, 0) * layout->options.scale;
}

void fbk_layout_measure(const struct fbk_layout *layout, int64_t *width, int64_t *height)
{
    int64_t widest = 0, lines = 0;
    for (const char *at = layout->start; at; lines++) {
        const struct fbk_text_line line = fbk_layout_line(layout, at);
        widest = FBK_MAX(widest, line.width);
        at = line.next;
    }
    *width = widest * layout->options.scale;
    *height = (lines - 1) * fbk_layout_pitch(layout) + layout->options.font->height * layout->options.scale;
}
