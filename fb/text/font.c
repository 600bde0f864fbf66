/* Building fonts, and finding their glyphs. */
#include "fb/text/font.h"

#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/text/builtin.h"

#include <pthread.h>

enum { NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };

fbk_font *fbk_font_allocate(int height, int columns, int characters, bool colored)
{
    const size_t stride = (size_t)columns + FBK_COLUMN_STEP, list = (size_t)characters * sizeof(struct fbk_character);
    const size_t bands = ((size_t)height + FBK_BAND_ROWS - 1) / FBK_BAND_ROWS;
    fbk_font *font = fbk_alloc(1, sizeof *font + list + stride * (bands + (colored ? (size_t)height : 0)));
    if (!font) return NULL;
    font->height = height;
    font->stride = (int)stride;
    font->characters = (struct fbk_character *)(font + 1);
    font->columns = (uint8_t *)font->characters + list;
    font->pixels = colored ? font->columns + stride * bands : NULL;
    return font;
}

void fbk_font_free(fbk_font *font)
{
    if (font) fbk_art_remove(&font->art);
    free(font);
}

int fbk_font_height(const fbk_font *font)
{
    return font ? font->height : FBK_FONT_HEIGHT;
}

/* The first glyph that has the code. */
static const struct fbk_glyph *find(const fbk_font *font, uint32_t code)
{
    int low = 0;
    for (int high = font->character_count; low < high;) {
        const int middle = (low + high) / 2;
        if (font->characters[middle].code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < font->character_count && font->characters[low].code == code ? &font->characters[low].glyph : NULL;
}

static bool is_latin_letter(uint32_t code)
{
    const uint32_t small = code | 0x20;
    return (small >= 'a' && small <= 'z') || (small >= 0xe0 && small < 0xff && small != 0xf7);
}

struct fbk_glyph fbk_font_glyph(const fbk_font *font, uint32_t code)
{
    if (code == '\r' || code == BYTE_ORDER_MARK) return (struct fbk_glyph){ 0 };
    const struct fbk_glyph *glyph = find(font, code);
    if (!glyph && is_latin_letter(code)) glyph = find(font, code ^ 0x20);
    if (glyph) return *glyph;
    return code == ' ' || code == NO_BREAK_SPACE ? font->ascii[' '] : font->missing;
}

static int by_code(const void *left, const void *right)
{
    const struct fbk_character *a = left, *b = right;
    return a->code != b->code ? (a->code > b->code) - (a->code < b->code) : a->glyph.first - b->glyph.first;
}

static void index_glyphs(fbk_font *font, int space_width)
{
    const struct fbk_glyph blank = { 0, space_width }, *missing = find(font, FBK_REPLACEMENT);
    if (!missing) missing = find(font, '?');
    font->missing = missing ? *missing : blank;
    font->ascii[' '] = blank;
    for (int code = 0; code < FBK_COUNT(font->ascii); code++) font->ascii[code] = fbk_font_glyph(font, (uint32_t)code);
}

void fbk_font_finish(fbk_font *font, int space_width)
{
    qsort(font->characters, (size_t)font->character_count, sizeof *font->characters, by_code);
    index_glyphs(font, space_width);
}

enum {
    BUILTIN_GLYPHS = FBK_BUILTIN_STRIPS * FBK_STRIP_GLYPHS,
    BUILTIN_STRIDE = FBK_BLANK_COLUMNS + BUILTIN_GLYPHS * FBK_FONT_WIDTH + FBK_COLUMN_STEP
};

static fbk_font builtin;

static void build_builtin(void)
{
    static uint8_t columns[2 * BUILTIN_STRIDE];
    static struct fbk_character characters[BUILTIN_GLYPHS];
    builtin =
        (fbk_font){ .height = FBK_FONT_HEIGHT, .stride = BUILTIN_STRIDE, .columns = columns, .characters = characters };
    for (int x = 0; x < BUILTIN_GLYPHS * FBK_FONT_WIDTH; x++)
        for (int row = 0; row < FBK_FONT_HEIGHT; row++)
            fbk_font_set_dot(&builtin, FBK_BLANK_COLUMNS + x, row,
                             fbk_builtin_dots[x / 8 / FBK_STRIP_BYTES][row][x / 8 % FBK_STRIP_BYTES] >> x % 8 & 1);
    int first = FBK_BLANK_COLUMNS;
    for (const char *at = fbk_builtin_characters, *end = strchr(at, 0); at < end; first += FBK_FONT_WIDTH)
        fbk_font_add(&builtin, fbk_utf8_next(&at, end), first, FBK_FONT_WIDTH);
    index_glyphs(&builtin, FBK_FONT_WIDTH);
}

const fbk_font *fbk_builtin_font(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_builtin);
    return &builtin;
}
