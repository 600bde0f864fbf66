/* Breaking text into lines, by Unicode's rules where libunistring is built in. */
#include "core/memory.h"
#include "fb/text/layout.h"

#if CONFIG_UNISTRING
#include <unilbrk.h>
#endif

/* A long line is examined a window at a time. Each window keeps the end of the last, since the rules look back. */
enum { WINDOW = 256, OVERLAP = 32 };

/* A place where the line could end. */
struct ending {
    const char *end, *next; /* the blanks between these two belong to neither line */
    int64_t width;
    bool hyphenated;
};

struct window {
    uint32_t codes[WINDOW];
    struct ending before[WINDOW]; /* each character */
    int64_t limit;
    int count, first; /* a break before `first` has been looked at already, or would leave the line empty */
};

static bool is_blank(uint32_t code)
{
    return code == ' ' || code == '\t' || code == '\r';
}

/* The last character of the window that a line may start with, or 0. */
static int last_break(const struct window *window)
{
    const uint32_t *codes = window->codes;
#if CONFIG_UNISTRING
    char breaks[WINDOW];
    u32_possible_linebreaks(codes, (size_t)window->count, "UTF-8", breaks);
    for (int i = window->count - 1; i >= window->first; i--)
        if (breaks[i] == UC_BREAK_POSSIBLE &&
            (!window->before[i].hyphenated || window->before[i].width <= window->limit))
            return i;
#else
    for (int i = window->count - 1; i >= window->first; i--)
        if (!is_blank(codes[i]) &&
            (is_blank(codes[i - 1]) || (codes[i - 1] == '-' && i > 1 && !is_blank(codes[i - 2]))))
            return i;
#endif
    return 0;
}

static void take_last_break(const struct window *window, const char *start, struct ending *best)
{
    const int found = last_break(window);
    if (found && window->before[found].end > start) *best = window->before[found];
}

static void slide(struct window *window)
{
    memmove(window->codes, window->codes + WINDOW - OVERLAP, OVERLAP * sizeof *window->codes);
    window->count = window->first = OVERLAP;
}

static struct fbk_line_span wrapped_line(const struct fbk_layout *layout, const char *start, int64_t limit)
{
    struct window window;
    window.count = 0, window.first = 1, window.limit = limit;
    struct ending here = { start, start, 0, false }, best = { 0 }; /* `here` leaves out trailing blanks */
    struct fbk_cursor cursor = { .at = start };
    int64_t width = 0;
    while (*cursor.at && *cursor.at != '\n') {
        const struct fbk_step step = fbk_layout_step(layout, &cursor);
        if (!step.code || step.code == '\r') continue;
        if (window.count == WINDOW) {
            take_last_break(&window, start, &best);
            slide(&window);
        }
        window.codes[window.count] = step.code == '\t' ? ' ' : step.code;
        struct ending *before = &window.before[window.count];
        *before = here;
        before->hyphenated = window.count && window.codes[window.count - 1] == FBK_SOFT_HYPHEN;
        if (before->hyphenated) before->width += layout->options.font->ascii['-'].width;
        window.count++;
        const int64_t right = step.glyph.width ? step.x + step.glyph.width : 0;
        if (right > limit && !is_blank(step.code) && window.count > 1) {
            take_last_break(&window, start, &best);
            if (!best.end) best = here; /* one word fills the line */
            return (struct fbk_line_span){ start, best.end, best.next, best.width, best.hyphenated };
        }
        width = FBK_MAX(width, right);
        here.next = cursor.at;
        if (!is_blank(step.code)) here.end = cursor.at, here.width = width;
    }
    const char *next = *cursor.at ? cursor.at + 1 : NULL;
    return width > limit ? (struct fbk_line_span){ start, here.end, next, here.width, false }
                         : (struct fbk_line_span){ start, cursor.at, next, width, false };
}

static bool is_letter(char c)
{
    return (unsigned)(c | 0x20) - 'a' < 26;
}

static bool is_stop(const char *at)
{
    return (*at == '.' || *at == ',' || *at == '!' || *at == '?' || *at == ':') && (uint8_t)at[1] <= ' ';
}

/*
 * Most lines are plain words with a space between, and can break nowhere else. They wrap twice as fast without the
 * window. False for any other line.
 */
static bool wrap_plain_words(const struct fbk_layout *layout, const char *start, int64_t limit,
                             struct fbk_line_span *line)
{
    const struct fbk_glyph *glyphs = layout->options.font->ascii;
    int64_t pen = 0;
    *line = (struct fbk_line_span){ .start = start };
    for (const char *at = start; is_letter(*at);) {
        line->next = at;
        for (; is_letter(*at) || is_stop(at); at++)
            if ((pen += glyphs[(uint8_t)*at].width) > limit) return line->end != NULL; /* if any word has fitted */
        line->end = at, line->width = pen;
        if (!*at || *at == '\n') return line->next = *at ? at + 1 : NULL, true;
        if (*at++ != ' ') break;
        pen += glyphs[' '].width;
    }
    return false;
}

struct fbk_line_span fbk_layout_line(const struct fbk_layout *layout, const char *start)
{
    if (layout->options.wrap > 0) {
        const int64_t limit = layout->options.wrap / layout->options.scale;
        struct fbk_line_span line;
        if (layout->plain_ascii && !layout->options.spacing && wrap_plain_words(layout, start, limit, &line))
            return line;
        return wrapped_line(layout, start, limit);
    }
    struct fbk_cursor cursor = { .at = start };
    int64_t width = 0;
    while (*cursor.at && *cursor.at != '\n') {
        const struct fbk_step step = fbk_layout_step(layout, &cursor);
        if (step.glyph.width) width = FBK_MAX(width, step.x + step.glyph.width);
    }
    return (struct fbk_line_span){ start, cursor.at, *cursor.at ? cursor.at + 1 : NULL, width, false };
}

void fbk_layout_measure(const struct fbk_layout *layout, int64_t *width, int64_t *height)
{
    int64_t widest = 0, lines = 0;
    for (const char *at = layout->start; at; lines++) {
        const struct fbk_line_span line = fbk_layout_line(layout, at);
        widest = FBK_MAX(widest, line.width);
        at = line.next;
    }
    *width = widest * layout->options.scale;
    *height = (lines - 1) * fbk_layout_pitch(layout) + layout->height * layout->options.scale;
}
