/* The Linux console's fonts. */
#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/text/formats/formats.h"

enum { PSF1_HEADER = 4, PSF1_512 = 1, PSF1_TABLES = 6, PSF2_HEADER = 32, PSF2_TABLE = 1 };
enum { SEQUENCES = 0xfffe, END_OF_GLYPH = 0xffff }; /* marks in the table: version 2 has their low bytes */

struct psf {
    uint32_t start, count, glyph_size, width, height;
    bool has_table, utf8;
};

bool fbk_is_psf(struct fbk_source source)
{
    return fbk_source_starts(source, "\x36\x04") || fbk_source_starts(source, "\x72\xb5\x4a\x86");
}

static int read_header(struct fbk_source source, struct psf *psf)
{
    const uint8_t *data = source.data;
    if (fbk_source_starts(source, "\x36\x04")) {
        if (source.size < PSF1_HEADER) return fbk_fail_truncated(source);
        *psf = (struct psf){ PSF1_HEADER, data[2] & PSF1_512 ? 512 : 256, data[3], 8,
                             data[3],     data[2] & PSF1_TABLES,          false };
    } else {
        if (source.size < PSF2_HEADER) return fbk_fail_truncated(source);
        *psf = (struct psf){ fbk_little32(data + 8),
                             fbk_little32(data + 16),
                             fbk_little32(data + 20),
                             fbk_little32(data + 28),
                             fbk_little32(data + 24),
                             data[12] & PSF2_TABLE,
                             true };
    }
    if (psf->width > FBK_MAX_CELL || psf->height > FBK_MAX_CELL || psf->count > FBK_MAX_GLYPHS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d glyphs of %d×%d", source.name, FBK_MAX_GLYPHS, FBK_MAX_CELL,
                        FBK_MAX_CELL);
    if (!psf->width || !psf->height || !psf->count || psf->glyph_size < (psf->width + 7) / 8 * psf->height)
        return fbk_fail_corrupt(source, "the sizes of its glyphs do not add up");
    return fbk_source_holds(source, psf->start, (uint64_t)psf->count * psf->glyph_size) ? 0
                                                                                        : fbk_fail_truncated(source);
}

/* Adds the table's characters to the font, or only counts them if it is NULL. Combining sequences are left out. */
static int read_table(struct fbk_source source, struct psf psf, fbk_font *font)
{
    const char *at = (const char *)source.data + psf.start + psf.count * psf.glyph_size;
    const char *end = (const char *)source.data + source.size;
    int count = 0;
    bool in_sequences = false;
    for (uint32_t glyph = 0; glyph < psf.count;) {
        if (psf.has_table && end - at < (psf.utf8 ? 1 : 2)) return fbk_fail_truncated(source);
        uint32_t code = glyph;
        if (psf.has_table && psf.utf8) {
            code = (uint8_t)*at >= (uint8_t)SEQUENCES ? 0xff00U | (uint8_t)*at++ : fbk_utf8_next(&at, end);
        } else if (psf.has_table) {
            code = (uint32_t)fbk_little16((const uint8_t *)at);
            at += 2;
        }
        in_sequences = code == SEQUENCES || (in_sequences && code != END_OF_GLYPH);
        if (code != END_OF_GLYPH && !in_sequences) {
            if (font) fbk_font_add(font, code, (int)(FBK_BLANK_COLUMNS + glyph * psf.width), (int)psf.width);
            if (++count > FBK_MAX_CHARACTERS) return fbk_fail_corrupt(source, "its table lists too many characters");
        }
        glyph += code == END_OF_GLYPH || !psf.has_table;
    }
    return count;
}

fbk_font *fbk_psf_decode(struct fbk_source source)
{
    struct psf psf = { 0 };
    const int characters = read_header(source, &psf) < 0 ? -1 : read_table(source, psf, NULL);
    const int width = (int)psf.width, height = (int)psf.height;
    fbk_font *font =
        characters < 0 ? NULL : fbk_font_allocate_cells(height, FBK_BLANK_COLUMNS + (int)psf.count * width, characters);
    if (!font) return NULL;
    for (uint32_t glyph = 0; glyph < psf.count; glyph++) {
        const uint8_t *bits = source.data + psf.start + glyph * psf.glyph_size;
        for (int row = 0; row < height; row++, bits += (width + 7) / 8)
            for (int x = 0; x < width; x++)
                fbk_font_set_dot(font, FBK_BLANK_COLUMNS + (int)glyph * width + x, row, bits[x / 8] & 0x80 >> x % 8);
    }
    read_table(source, psf, font);
    fbk_font_finish(font, width);
    return font;
}
