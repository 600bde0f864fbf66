/* Fonts: gunzipped, or rendered into the form of fb/text/formats/rendered.h. */
#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/text/formats/formats.h"
#include "fb/text/formats/rendered.h"
#include "tools/files/drawable.h"
#include "tools/pack/pack.h"

enum { CODES = 0x110000 };

int add_font_size(struct packer *packer, const char *argument)
{
    if (packer->font_count == MAX_FONT_SIZES || !read_font_size(argument, &packer->fonts[packer->font_count++]))
        return FBK_FAIL(EINVAL, "--font takes a size from 1 to %d, such as 16 or 12:sharp, up to %d times",
                        FBK_MAX_FONT_SIZE, MAX_FONT_SIZES);
    return 0;
}

int add_font_characters(struct packer *packer, const char *path)
{
    struct fbk_bytes text;
    if (!(packer->characters = fbk_alloc(CODES, sizeof(bool)))) return fbk_failure();
    if (fbk_file_read(path, FBK_MAX_ASSET_BYTES, &text) < 0) return fbk_failure();
    const bool is_text = !memchr(text.data, 0, text.size);
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end;)
        packer->characters[fbk_utf8_next(&at, end) % CODES] = true;
    free(text.data);
    return is_text ? 0 : FBK_FAIL(EINVAL, "%s is not plain text; if it is UTF-16, save it as UTF-8", path);
}

/* The glyphs that the wanted characters use, numbered afresh from 1. */
struct selection {
    uint16_t numbers[FBK_MAX_GLYPHS], places[FBK_MAX_GLYPHS]; /* from the font's numbers to ours, and back */
    bool kerns[FBK_MAX_GLYPHS];
    int count;
};

static int select_glyph(struct selection *selection, int place)
{
    if (place && !selection->numbers[place])
        selection->places[selection->numbers[place] = (uint16_t)++selection->count] = (uint16_t)place;
    return selection->numbers[place];
}

static uint32_t write_characters(const struct packer *packer, const fbk_font *font, struct selection *selection,
                                 FILE *out)
{
    uint32_t count = 0;
    for (const struct fbk_character *at = font->characters; at < font->characters + font->character_count; at++) {
        if (packer->characters && at->code > '~' && (at->code >= CODES || !packer->characters[at->code])) continue;
        const struct fbk_rendered_character character = { at->code,
                                                          (uint32_t)select_glyph(selection, at->glyph.place) };
        /* Every pair has to be tried, so the tens of thousands of ideographs and syllables, which do not kern, are not.
         */
        selection->kerns[character.glyph] |= at->code < 0x3100 || (at->code >= 0xfb00 && at->code <= 0xffff);
        count += (uint32_t)fwrite(&character, sizeof character, 1, out);
    }
    return count;
}

static uint32_t write_pairs(const fbk_font *font, const struct selection *selection, FILE *out)
{
    uint32_t count = 0;
    for (int left = 1; font->kerns && left <= selection->count; left++) {
        for (int right = 1; selection->kerns[left] && right <= selection->count; right++) {
            if (!selection->kerns[right]) continue;
            const int amount = fbk_font_kerning(font, selection->places[left], selection->places[right]);
            const struct fbk_kerning_pair pair = { (uint16_t)left, (uint16_t)right, (int16_t)amount };
            if (amount) count += (uint32_t)fwrite(&pair, sizeof pair, 1, out);
        }
    }
    return count;
}

static void write_glyph(const struct fbk_bitmap *bitmap, FILE *out)
{
    const struct fbk_rendered_glyph glyph = { bitmap->left, bitmap->top, bitmap->width, bitmap->height,
                                              bitmap->advance };
    fwrite(&glyph, sizeof glyph, 1, out);
    const int count = glyph.width * glyph.height;
    for (int at = 0, byte = 0; at < count; at++) {
        byte |= bitmap->opacities[at / glyph.width * bitmap->pitch + at % glyph.width] << at % 2 * 4;
        if (at % 2 || at == count - 1) fputc(byte, out), byte = 0;
    }
}

static int write_content(const struct packer *packer, const fbk_font *font, struct fbk_rendering *header, FILE *out)
{
    struct selection *selection = fbk_alloc(1, sizeof *selection);
    if (!selection) return fbk_failure();
    header->character_count = write_characters(packer, font, selection, out);
    header->missing = (uint16_t)select_glyph(selection, font->missing.place);
    header->pair_count = write_pairs(font, selection, out);
    header->glyph_count = (uint16_t)selection->count;
    int result = 0;
    for (int number = 1; number <= selection->count && result == 0; number++) {
        const struct fbk_bitmap *bitmap = fbk_font_bitmap(font, selection->places[number]);
        if (bitmap) write_glyph(bitmap, out);
        if (!bitmap) result = fbk_failure();
        if (ftell(out) > FBK_MAX_FONT_PIXELS / 2)
            result =
                FBK_FAIL(EFBIG, "a font of size %d is past the limit of %d pixels; name the text with --characters",
                         header->size, FBK_MAX_FONT_PIXELS);
    }
    free(selection);
    return result;
}

static int write_rendering(const struct packer *packer, const fbk_font *font, FILE *out)
{
    struct fbk_rendering header = {
        .size = (uint16_t)font->renderer->size,
        .flags = (font->soft ? FBK_RENDERED_SOFT : 0) | (font->renderer->scalable ? 0 : FBK_RENDERED_ANY_SIZE),
        .height = (uint16_t)font->height,
        .ascent = (uint16_t)font->ascent,
    };
    char *content = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&content, &size);
    const int result = close_memory(memory, memory ? write_content(packer, font, &header, memory) : 0);
    header.bytes = (uint32_t)size;
    if (result == 0) fwrite(&header, sizeof header, 1, out), fwrite(content, 1, size, out);
    free(content);
    return result;
}

int encode_font(const struct packer *packer, struct fbk_asset *file, FILE *out)
{
    if (fbk_font_gunzip(file) < 0) return fbk_failure();
    const bool renders = packer->font_count || packer->characters || packer->decode;
    if (!renders || !fbk_is_freetype((struct fbk_source){ file->data, file->size, file->path })) {
        fwrite(file->data, 1, file->size, out);
        return 0;
    }
    struct fbk_rendered_file header = { .version = FBK_RENDERED_VERSION,
                                        .count = (uint32_t)FBK_MAX(packer->font_count, 1) };
    memcpy(header.signature, FBK_RENDERED_SIGNATURE, sizeof header.signature);
    fwrite(&header, sizeof header, 1, out);
    for (uint32_t i = 0; i < header.count; i++) {
        struct fbk_asset borrowed = { .data = file->data, .size = file->size, .path = file->path };
        fbk_font *font = fbk_freetype_open(&borrowed, &packer->fonts[i]);
        const int result = font ? write_rendering(packer, font, out) : fbk_failure();
        fbk_font_free(font);
        if (result < 0) return result;
    }
    return 0;
}
