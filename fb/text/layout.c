/* From characters and tags to glyphs and their places. */
#include "fb/text/layout.h"

#include "core/sized.h"
#include "core/text/utf8.h"

#include <fbkit/surface.h>
#include <strings.h>

enum { SPACES_PER_TAB = 4, NO_BREAK_SPACE = 0xa0, LONGEST_TAG = sizeof "{light_gray}" - 1 };

bool fbk_layout_start(struct fbk_layout *layout, const fbk_text_options *options, size_t size, const char *text)
{
    fbk_text_options *own = &layout->options;
    if (!text || fbk_take_sized(own, sizeof *own, options, size) < 0) return false;
    if (!own->font) own->font = fbk_font_builtin();
    if (own->color && own->font->as_cells) own->font = own->font->as_cells;
    own->scale = FBK_CLAMP(own->scale, 1, FBK_MAX_SIZE);
    own->spacing = FBK_CLAMP(own->spacing, -FBK_MAX_SIZE, FBK_MAX_SIZE);
    own->line_spacing = FBK_CLAMP(own->line_spacing, -FBK_MAX_SIZE, FBK_MAX_SIZE);
    layout->start = text;
    layout->end = strchr(text, 0);
    layout->height = own->font->height;
    layout->ascent = own->font->ascent;
    layout->plain_ascii = !own->font->kerns;
    if (!own->font->fallback && !own->fallback) return true;
    fbk_font_widen_line(own->font->fallback, &layout->height, &layout->ascent);
    fbk_font_widen_line(own->fallback, &layout->height, &layout->ascent);
    layout->plain_ascii &= own->font->has_all_ascii;
    return true;
}

/* Reads {}, {NUMBER} or {NAME} from an opening brace. Returns its length, or 0 if it is none of those. */
static int read_tag(const char *at, int *color)
{
    static const char *const names[] = { "",     "black",  "dark_gray", "gray",  "light_gray", "white",
                                         "red",  "orange", "yellow",    "green", "cyan",       "blue",
                                         "navy", "purple", "pink",      "brown" };
    const char *name = at + 1, *close = memchr(name, '}', strnlen(name, LONGEST_TAG - 1));
    if (!close) return 0;
    const size_t length = (size_t)(close - name);
    int found = -1;
    for (int i = 0; i < FBK_COUNT(names); i++)
        if (strlen(names[i]) == length && strncasecmp(name, names[i], length) == 0) found = i;
    if (length && length <= 3 && strspn(name, "0123456789") == length) found = (int)strtol(name, NULL, 10);
    if (found < 0 || found >= FBK_COLORS) return 0;
    *color = length ? found : FBK_NO_TAG;
    return (int)length + 2;
}

/* Takes a character, or a tag, for which it returns 0. */
static uint32_t next_code(const struct fbk_layout *layout, const char **at, int *color)
{
    if (**at == '{' && layout->options.markup) {
        const int length = read_tag(*at, color);
        *at += length ? length : (*at)[1] == '{';
        if (length) return 0;
    }
    return fbk_utf8_next(at, layout->end);
}

/* Characters that steer line breaking or the choice of glyphs, and do not show. */
static bool is_invisible(uint32_t code)
{
    return code == '\r' || (code >= 0x200b && code <= 0x200f) || code == 0x2060 || (code >= 0xfe00 && code <= 0xfe0f) ||
           code == 0xfeff;
}

static struct fbk_step find_glyph(const struct fbk_layout *layout, uint32_t code, const char *rest, int64_t pen)
{
    const fbk_font *first = layout->options.font, *const chains[] = { first->fallback, layout->options.fallback };
    struct fbk_step step = { .font = first, .x = pen, .code = code };
    if (code == '\t') {
        const int spacing = layout->options.spacing;
        const int stop = FBK_MAX(SPACES_PER_TAB * fbk_layout_advance(first->ascii[' '], spacing), 1);
        step.glyph.width = FBK_MAX(stop - (int)(pen % stop) - spacing, 1);
        return step;
    }
    if (!code || is_invisible(code) || (code == FBK_SOFT_HYPHEN && *rest)) return step;
    if (code <= ' ' || (code < 0x80 && first->has_all_ascii)) {
        step.glyph = first->ascii[code];
        return step;
    }
    if (fbk_font_find(first, code, &step.glyph)) return step;
    for (int i = 0; i < FBK_COUNT(chains) && code != NO_BREAK_SPACE; i++)
        for (step.font = chains[i]; step.font; step.font = step.font->fallback)
            if (fbk_font_find(step.font, code, &step.glyph)) return step;
    step.font = first;
    step.glyph = code == NO_BREAK_SPACE ? first->ascii[' '] : first->missing;
    return step;
}

struct fbk_glyph fbk_layout_rare_glyph(const struct fbk_layout *layout, const char **at, int64_t pen)
{
    const uint32_t code = fbk_utf8_next(at, layout->end);
    return find_glyph(layout, code, *at, pen).glyph;
}

struct fbk_step fbk_layout_step_slowly(const struct fbk_layout *layout, struct fbk_cursor *cursor)
{
    const bool follows = cursor->at == cursor->last_end;
    const uint32_t code = next_code(layout, &cursor->at, &cursor->color);
    struct fbk_step step = find_glyph(layout, code, cursor->at, cursor->pen);
    if (step.code || follows) cursor->last_end = cursor->at;
    if (!step.code) return step;
    if (follows && step.font == cursor->last_font)
        step.x += fbk_font_kerning(step.font, cursor->last_place, step.glyph.place);
    step.x = FBK_MAX(step.x, 0);
    cursor->last_font = step.font;
    cursor->last_place = step.glyph.place;
    cursor->pen = step.x + fbk_layout_advance(step.glyph, layout->options.spacing);
    return step;
}

const char *fbk_layout_skip(const struct fbk_layout *layout, const char *at, const char *end, int *count)
{
    int passed = 0, color;
    while (at < end && passed < *count) passed += next_code(layout, &at, &color) != 0;
    *count = passed;
    return at;
}

int fbk_layout_color_after(const struct fbk_layout *layout, const char *at, const char *end, int color)
{
    while ((at = memchr(at, '{', (size_t)(end - at)))) {
        next_code(layout, &at, &color);
        if (at >= end) break;
    }
    return color;
}
