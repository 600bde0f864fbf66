/* Formatting text and placing its lines. */
#include "core/sized.h"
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

static bool prepare(struct fbk_layout *layout, const fbk_text_options *given, size_t size, const char *text)
{
    fbk_text_options *options = &layout->options;
    if (!text || fbk_take_sized(options, sizeof *options, given, size) < 0) return false;
    if (!options->font) options->font = fbk_builtin_font();
    options->scale = FBK_CLAMP(options->scale, 1, FBK_MAX_SIZE);
    options->spacing = FBK_CLAMP(options->spacing, -FBK_MAX_SIZE, FBK_MAX_SIZE);
    options->line_spacing = FBK_CLAMP(options->line_spacing, -FBK_MAX_SIZE, FBK_MAX_SIZE);
    layout->start = text;
    layout->end = strchr(text, 0);
    return true;
}

/* How much of a length lies before the anchor. Both kinds of alignment count 0, 1, 2. */
static int64_t before_anchor(int64_t length, unsigned alignment)
{
    return alignment <= FBK_ALIGN_RIGHT ? length * alignment / 2 : 0;
}

static void draw_lines(fbk_surface *target, int64_t x, int64_t y, const struct fbk_layout *layout, int color)
{
    const fbk_text_options *options = &layout->options;
    for (const char *at = layout->start; at && y < target->clip.y + target->clip.h; y += fbk_layout_pitch(layout)) {
        struct fbk_text_line line = { .start = at };
        if (options->wrap > 0 || options->align) {
            line = fbk_layout_line(layout, at);
        } else {
            line.end = strchrnul(at, '\n');
            line.next = *line.end ? line.end + 1 : NULL;
        }
        if (y + options->font->height * options->scale > target->clip.y)
            fbk_paint_line(target, x - before_anchor(line.width * options->scale, options->align), y, layout,
                           line.start, line.end, color);
        at = line.next;
    }
}

void fbk_text(fbk_surface *target, int x, int y, int color, const char *format, ...)
{
    struct formatted formatted;
    struct fbk_layout layout;
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(&formatted, format, arguments);
    va_end(arguments);
    if (target && prepare(&layout, NULL, 0, text)) draw_lines(target, x, y, &layout, (uint8_t)color);
    if (formatted.long_text) free(formatted.long_text);
}

void fbk_text_plain_sized(fbk_surface *target, int x, int y, const fbk_text_options *options, size_t size,
                          const char *text)
{
    struct fbk_layout layout;
    if (!target || !prepare(&layout, options, size, text)) return;
    const fbk_text_options *chosen = &layout.options;
    int64_t width = 0, height = 0;
    if (chosen->valign) fbk_layout_measure(&layout, &width, &height);
    const int64_t top = y - before_anchor(height, chosen->valign), dot = chosen->scale;
    const int64_t shadow_reach = chosen->outline ? 2 * dot : dot;
    if (chosen->shadow) draw_lines(target, x + shadow_reach, top + shadow_reach, &layout, (uint8_t)chosen->shadow);
    for (int i = 0; i < 9 && chosen->outline; i++)
        if (i != 4)
            draw_lines(target, x + (i % 3 - 1) * dot, top + (i / 3 - 1) * dot, &layout, (uint8_t)chosen->outline);
    const int usual = chosen->font->pixels ? FBK_OWN_COLORS : FBK_WHITE;
    draw_lines(target, x, top, &layout, chosen->color ? (uint8_t)chosen->color : usual);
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
    if (!prepare(&layout, options, size, text)) return (fbk_rect){ 0 };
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
