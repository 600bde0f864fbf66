/* Building fonts, and finding their glyphs. */
#include "fb/text/font.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/text/builtin.h"

#include <pthread.h>

static fbk_font builtin;

static fbk_font *allocate(int characters, size_t extra_bytes)
{
    const size_t list = ((size_t)characters + 1) / 2 * 2 * sizeof(struct fbk_character); /* keeps pointers aligned */
    fbk_font *font = fbk_alloc(1, sizeof *font + list + extra_bytes);
    if (!font) return NULL;
    font->characters = (struct fbk_character *)(font + 1);
    font->columns = (uint8_t *)font->characters + list;
    return font;
}

fbk_font *fbk_font_allocate_cells(int height, int columns, int characters)
{
    const int stride = columns + FBK_COLUMN_STEP, bands = (height + FBK_BAND_ROWS - 1) / FBK_BAND_ROWS;
    fbk_font *font = allocate(characters, (size_t)stride * (size_t)bands);
    if (!font) return NULL;
    font->height = height;
    font->stride = stride;
    return font;
}

fbk_font *fbk_font_allocate_bitmaps(int count, int characters, size_t color_bytes, const struct fbk_art *source)
{
    const size_t table_bytes = ((size_t)count + 1) * sizeof(struct fbk_bitmap *);
    fbk_font *font = allocate(characters, table_bytes + color_bytes);
    if (!font) return NULL;
    font->bitmaps = (_Atomic(struct fbk_bitmap *) *)font->columns;
    font->bitmap_count = count;
    fbk_art_add(&font->art, font->columns + table_bytes, color_bytes, source);
    font->columns = NULL;
    return font;
}

struct fbk_bitmap *fbk_bitmap_new(fbk_rect rect, int advance)
{
    struct fbk_bitmap *bitmap = fbk_alloc(1, sizeof *bitmap + fbk_bitmap_bytes(rect.w, rect.h));
    if (!bitmap) return NULL;
    bitmap->left = (int16_t)rect.x;
    bitmap->top = (int16_t)rect.y;
    bitmap->width = (int16_t)rect.w;
    bitmap->height = (int16_t)rect.h;
    bitmap->advance = (int16_t)advance;
    bitmap->pitch = (int16_t)fbk_bitmap_pitch(rect.w);
    return bitmap;
}

struct fbk_bitmap *fbk_font_add_bitmap(fbk_font *font, int number, fbk_rect rect, int advance)
{
    struct fbk_bitmap *bitmap = fbk_bitmap_new(rect, advance);
    font->bitmaps[number] = bitmap;
    if (!bitmap || !font->art.count) return bitmap;
    bitmap->colors = font->art.indices + font->colors_used;
    font->colors_used += fbk_bitmap_bytes(rect.w, rect.h);
    return bitmap;
}

int fbk_font_add_pair(fbk_font *font, int left, int right, int amount)
{
    struct fbk_kerning_pair *pairs = fbk_grow(font->pairs, &font->pair_capacity, font->pair_count + 1, sizeof *pairs);
    if (!pairs) return fbk_failure();
    font->pairs = pairs;
    pairs[font->pair_count++] = (struct fbk_kerning_pair){ (uint16_t)left, (uint16_t)right, (int16_t)amount };
    font->kerns = true;
    return 0;
}

void fbk_font_free(fbk_font *font)
{
    if (!font || font == &builtin) return;
    if (font->renderer) font->renderer->close(font->renderer);
    for (int i = 1; i <= font->bitmap_count; i++) free(font->bitmaps[i]);
    fbk_art_remove(&font->art);
    fbk_font_free(font->as_cells);
    free(font->pairs);
    free(font);
}

void fbk_font_widen_line(const fbk_font *font, int *height, int *ascent)
{
    for (; font; font = font->fallback) {
        const int descent = FBK_MAX(*height - *ascent, font->height - font->ascent);
        *ascent = FBK_MAX(*ascent, font->ascent);
        *height = *ascent + descent;
    }
}

int fbk_font_height(const fbk_font *font)
{
    int height = 0, ascent = 0;
    fbk_font_widen_line(font, &height, &ascent);
    return font ? height : FBK_FONT_HEIGHT;
}

/* The first character that has the code, or NULL. */
static const struct fbk_character *search(const fbk_font *font, uint32_t code)
{
    int low = 0;
    for (int high = font->character_count; low < high;) {
        const int middle = (low + high) / 2;
        if (font->characters[middle].code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < font->character_count && font->characters[low].code == code ? &font->characters[low] : NULL;
}

int fbk_font_place(const fbk_font *font, uint32_t code)
{
    const struct fbk_character *character = search(font, code);
    return character ? character->glyph.place : 0;
}

/* For the basic Latin, Greek and Cyrillic letters. Any other code stays as it is. */
static uint32_t other_case(uint32_t code)
{
    static const struct {
        uint16_t first, last, distance;
    } capitals[] = { { 'A', 'Z', 0x20 },     { 0xc0, 0xd6, 0x20 },   { 0xd8, 0xde, 0x20 },
                     { 0x391, 0x3a9, 0x20 }, { 0x400, 0x40f, 0x50 }, { 0x410, 0x42f, 0x20 } };
    for (int i = 0; i < FBK_COUNT(capitals); i++) {
        if (code >= capitals[i].first && code <= capitals[i].last) return code + capitals[i].distance;
        const uint32_t capital = code - capitals[i].distance;
        if (capital >= capitals[i].first && capital <= capitals[i].last) return capital;
    }
    return code;
}

bool fbk_font_find(const fbk_font *font, uint32_t code, struct fbk_glyph *glyph)
{
    const struct fbk_character *character = search(font, code);
    if (!character) character = search(font, other_case(code));
    if (!character) return false;
    *glyph = character->glyph;
    const struct fbk_bitmap *bitmap = font->renderer ? fbk_font_bitmap(font, glyph->place) : NULL;
    if (bitmap) glyph->width = bitmap->advance;
    return true;
}

static int by_pair(const void *left, const void *right)
{
    const struct fbk_kerning_pair *a = left, *b = right;
    return a->left != b->left ? a->left - b->left : a->right - b->right;
}

int fbk_font_kerning(const fbk_font *font, int left, int right)
{
    if (!font->kerns || !left || !right) return 0;
    if (font->renderer) return font->renderer->kerning(font, left, right);
    const struct fbk_kerning_pair key = { (uint16_t)left, (uint16_t)right, 0 };
    const struct fbk_kerning_pair *pair = bsearch(&key, font->pairs, font->pair_count, sizeof key, by_pair);
    return pair ? pair->amount : 0;
}

static int by_code(const void *left, const void *right)
{
    const struct fbk_character *a = left, *b = right;
    return a->code != b->code ? (a->code > b->code) - (a->code < b->code) : a->glyph.place - b->glyph.place;
}

static bool row_has_ink(const fbk_font *font, struct fbk_glyph glyph, int row)
{
    const struct fbk_bitmap *bitmap = font->bitmaps ? fbk_font_bitmap(font, glyph.place) : NULL;
    for (int x = 0; font->columns && x < glyph.width; x++)
        if (fbk_font_dot(font, glyph.place + x, row)) return true;
    for (int x = 0; bitmap && row >= bitmap->top && row < bitmap->top + bitmap->height && x < bitmap->width; x++)
        if (bitmap->opacities[(row - bitmap->top) * bitmap->pitch + x]) return true;
    return false;
}

static int guess_ascent(const fbk_font *font)
{
    struct fbk_glyph letter = { 0 };
    if (!fbk_font_find(font, 'H', &letter)) fbk_font_find(font, '0', &letter);
    for (int row = font->height - 1; row >= 0; row--)
        if (row_has_ink(font, letter, row)) return row + 1;
    return font->height;
}

void fbk_font_finish(fbk_font *font, int space_width)
{
    bool sorted = true;
    for (int i = 1; i < font->character_count; i++) sorted &= font->characters[i - 1].code < font->characters[i].code;
    if (!sorted) qsort(font->characters, (size_t)font->character_count, sizeof *font->characters, by_code);
    if (font->pairs) qsort(font->pairs, font->pair_count, sizeof *font->pairs, by_pair);
    const struct fbk_glyph blank = { 0, space_width };
    if (!font->missing.place && !fbk_font_find(font, FBK_REPLACEMENT, &font->missing) &&
        !fbk_font_find(font, '?', &font->missing))
        font->missing = blank;
    font->has_all_ascii = true;
    for (int code = 0; code < FBK_COUNT(font->ascii); code++) {
        font->ascii[code] = code == ' ' ? blank : font->missing;
        const bool found = fbk_font_find(font, (uint32_t)code, &font->ascii[code]);
        font->has_all_ascii &= found || code <= ' ' || code > '~';
    }
    font->ascii['\r'] = (struct fbk_glyph){ 0 };
    if (!font->ascent) font->ascent = guess_ascent(font);
}

enum {
    BUILTIN_GLYPHS = FBK_BUILTIN_STRIPS * FBK_STRIP_GLYPHS,
    BUILTIN_STRIDE = FBK_BLANK_COLUMNS + BUILTIN_GLYPHS * FBK_FONT_WIDTH + FBK_COLUMN_STEP
};

static void build_builtin(void)
{
    static uint8_t columns[2 * BUILTIN_STRIDE];
    static struct fbk_character characters[BUILTIN_GLYPHS];
    builtin =
        (fbk_font){ .height = FBK_FONT_HEIGHT, .stride = BUILTIN_STRIDE, .columns = columns, .characters = characters };
    int column = FBK_BLANK_COLUMNS;
    for (const struct fbk_glyph_strip *strip = fbk_builtin_strips; strip < fbk_builtin_strips + FBK_BUILTIN_STRIPS;
         strip++) {
        for (int row = 0; row < FBK_FONT_HEIGHT; row++)
            for (int x = 0; x < FBK_STRIP_GLYPHS * FBK_FONT_WIDTH; x++)
                fbk_font_set_dot(&builtin, column + x, row, strip->rows[row][x] == '#');
        for (const char *at = strip->characters, *end = strchr(at, 0); at < end; column += FBK_FONT_WIDTH)
            fbk_font_add(&builtin, fbk_utf8_next(&at, end), column, FBK_FONT_WIDTH);
    }
    fbk_font_finish(&builtin, FBK_FONT_WIDTH);
}

const fbk_font *fbk_font_builtin(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_builtin);
    return &builtin;
}
