/* Formatting text and placing its lines. */
#include "core/error.h"
#include "fb/clip.h"
#include "fb/text/paint.h"

#include <fbkit/palette.h>
#include <limits.h>
#include <stdio.h>

struct formatted {
    char *long_text; /* free() it */
    char text[4096];
};

__attribute__((format(printf, 2, 0))) static const char *format_text(struct formatted *out, const char *format,
                                                                     va_list arguments)
{
    out->long_text = NULL;
    if (!format || !strchr(format, '%')) return format;
    if (format[0] == '%' && format[1] == 's' && !format[2]) {
        const char *text = va_arg(arguments, const char *);
        return text ? text : "(null)";
    }
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(out->text, sizeof out->text, format, arguments);
    if (length >= (int)sizeof out->text && vasprintf(&out->long_text, format, again) < 0) out->long_text = NULL;
    va_end(again);
    if (out->long_text) return out->long_text;
    return length < 0 ? "" : out->text;
}

/* How much of a length lies before the anchor. Both kinds of alignment count 0, 1, 2. */
static int64_t before_anchor(int64_t length, unsigned alignment)
{
    return alignment <= FBK_ALIGN_RIGHT ? length * alignment / 2 : 0;
}

static void draw_hyphen(fbk_surface *target, int64_t right, int64_t y, struct fbk_layout layout, struct fbk_ink ink)
{
    static const char hyphen[] = "-";
    layout.end = hyphen + 1;
    fbk_paint_line(target, right - layout.options.font->ascii['-'].width * layout.options.scale, y, &layout, hyphen,
                   layout.end, ink);
}

/* Draws the text up to `stop`, laid out as the whole of it is. */
static void draw_lines(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, const char *stop,
                       struct fbk_ink ink)
{
    const fbk_text_options *options = &layout->options;
    const bool only_cells =
        options->font->columns && !options->font->fallback && !options->fallback && !options->markup;
    /* A bitmap may reach beyond its line. */
    const int64_t height = (int64_t)layout->height * options->scale, margin = only_cells ? 0 : height;
    for (const char *at = layout->start; at && at < stop && y - margin < target->clip.y + target->clip.h;
         y += fbk_layout_pitch(layout)) {
        struct fbk_line_span line = { .start = at };
        if (options->wrap > 0 || options->align) {
            line = fbk_layout_line(layout, at);
        } else {
            line.end = strchrnul(at, '\n');
            line.next = *line.end ? line.end + 1 : NULL;
        }
        const int64_t left = x - before_anchor(line.width * options->scale, options->align);
        const bool shows = y + height + margin > target->clip.y;
        if (shows && only_cells)
            fbk_paint_cell_line(target, left, y, layout, at, FBK_MIN(line.end, stop),
                                ink.color < 0 ? FBK_WHITE : (uint8_t)ink.color);
        else if (shows)
            fbk_paint_line(target, left, y, layout, at, FBK_MIN(line.end, stop), ink);
        if (options->markup && line.next) ink.tag = (int16_t)fbk_layout_color_after(layout, at, line.next, ink.tag);
        if (shows && line.hyphenated && line.end <= stop)
            draw_hyphen(target, left + line.width * options->scale, y, *layout, ink);
        at = line.next;
    }
}

static struct fbk_ink plain_ink(int color)
{
    return (struct fbk_ink){ (uint8_t)color, FBK_NO_TAG, false };
}

static void draw_text(fbk_surface *target, int x, int y, const struct fbk_layout *layout, const char *stop)
{
    const fbk_text_options *options = &layout->options;
    int64_t width = 0, height = 0;
    if (options->valign) fbk_layout_measure(layout, &width, &height);
    const int64_t top = y - before_anchor(height, options->valign), dot = options->scale;
    const int64_t shadow_reach = options->outline ? 2 * dot : dot;
    if (options->font->bitmaps || options->font->fallback || options->fallback) fbk_paint_begin(target, layout);
    if (options->shadow)
        draw_lines(target, x + shadow_reach, top + shadow_reach, layout, stop, plain_ink(options->shadow));
    for (int i = 0; i < 9 && options->outline; i++)
        if (i != 4)
            draw_lines(target, x + (i % 3 - 1) * dot, top + (i / 3 - 1) * dot, layout, stop,
                       plain_ink(options->outline));
    const int16_t color = (int16_t)(options->color ? (uint8_t)options->color : FBK_OWN_COLORS);
    draw_lines(target, x, top, layout, stop, (struct fbk_ink){ color, FBK_NO_TAG, true });
}

/* With no options, there is nothing to lay out but the line ends. */
static void draw_plain(fbk_surface *target, int x, int64_t y, const char *text, uint8_t color)
{
    const struct fbk_layout layout = { .options = { .font = fbk_font_builtin(), .scale = 1 }, .end = strchr(text, 0) };
    for (const char *end; text <= layout.end && y < target->clip.y + target->clip.h;
         text = end + 1, y += FBK_FONT_HEIGHT) {
        end = strchrnul(text, '\n');
        if (y + FBK_FONT_HEIGHT > target->clip.y) fbk_paint_cell_line(target, x, y, &layout, text, end, color);
    }
}

void fbk_text(fbk_surface *target, int x, int y, int color, const char *format, ...)
{
    struct formatted formatted;
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(&formatted, format, arguments);
    va_end(arguments);
    if (target && text) draw_plain(target, x, y, text, (uint8_t)color);
    if (formatted.long_text) free(formatted.long_text);
}

void fbk_text_plain_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size,
                          const char *text)
{
    struct fbk_layout layout;
    if (target && fbk_layout_start(&layout, options, size, text)) draw_text(target, x, y, &layout, layout.end);
}

bool fbk_text_reveal_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size, int count,
                           const char *text)
{
    struct fbk_layout layout;
    if (!fbk_layout_start(&layout, options, size, text)) return true;
    const char *stop = fbk_layout_skip(&layout, layout.start, layout.end, &count);
    if (target) draw_text(target, x, y, &layout, stop);
    int more = 1;
    fbk_layout_skip(&layout, stop, layout.end, &more);
    return !more;
}

static int count_characters(const struct fbk_layout *layout, const char *start, const char *end)
{
    int count = INT_MAX;
    fbk_layout_skip(layout, start, end, &count);
    return count;
}

int fbk_text_lines_sized(const fbk_text_options *options, size_t size, const char *text, fbk_text_line *lines,
                         int capacity)
{
    struct fbk_layout layout;
    if (!text) return FBK_FAIL_GIVEN_NULL();
    if (!fbk_layout_start(&layout, options, size, text)) return fbk_failure();
    if (layout.end - text > INT_MAX - 1) return FBK_FAIL(E2BIG, "cannot list the lines of a text of 2 GiB or more");
    int count = 0, characters = 0;
    for (const char *at = text; at; count++) {
        const struct fbk_line_span line = fbk_layout_line(&layout, at);
        if (lines && count < capacity) {
            lines[count] = (fbk_text_line){ (int)(at - text), (int)(line.end - at), characters,
                                            (int)FBK_MIN(line.width * layout.options.scale, INT_MAX) };
            if (line.next) characters += count_characters(&layout, at, line.next);
        }
        at = line.next;
    }
    return count;
}

void fbk_text_with_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size,
                         const char *format, va_list arguments)
{
    struct formatted formatted;
    fbk_text_plain_sized(target, x, y, options, size, format_text(&formatted, format, arguments));
    free(formatted.long_text);
}

fbk_rect fbk_text_measure_plain_sized(const fbk_text_options *options, size_t size, const char *text)
{
    struct fbk_layout layout;
    if (!fbk_layout_start(&layout, options, size, text)) return (fbk_rect){ 0 };
    int64_t width, height;
    fbk_layout_measure(&layout, &width, &height);
    width = FBK_MIN(width, INT_MAX);
    height = FBK_MIN(height, INT_MAX);
    return (fbk_rect){ (int)-before_anchor(width, layout.options.align),
                       (int)-before_anchor(height, layout.options.valign), (int)width, (int)height };
}

fbk_rect fbk_text_measure_sized(const fbk_text_options *options, size_t size, const char *format, va_list arguments)
{
    struct formatted formatted;
    const fbk_rect bounds = fbk_text_measure_plain_sized(options, size, format_text(&formatted, format, arguments));
    free(formatted.long_text);
    return bounds;
}
