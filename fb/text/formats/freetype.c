/* TrueType, OpenType, BDF and PCF, through FreeType. A Japanese font is too large to render whole, so glyphs wait. */
#include "core/memory.h"
#include "fb/text/formats/formats.h"

bool fbk_is_freetype(struct fbk_source source)
{
    static const char *const signatures[] = { "OTTO", "true", "ttcf", "wOFF", "wOF2", "\1fcp", "STARTFONT" };
    for (int i = 0; i < FBK_COUNT(signatures); i++)
        if (fbk_source_starts(source, signatures[i])) return true;
    return source.size >= 4 && fbk_big32(source.data) == 0x10000;
}

#if CONFIG_FREETYPE
#include "fb/sharing/soft.h"
#include "fb/text/formats/gpos.h"

#include <ft2build.h>
#include <iconv.h>
#include <pthread.h>
#include <stdio.h>
#include FT_FREETYPE_H
#include FT_BDF_H
#include FT_BITMAP_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

enum { PAIR_SLOTS = 1 << 12, LARGEST_KERNING = 1023 };

struct face {
    struct fbk_font_renderer renderer;
    pthread_mutex_t lock; /* FreeType's objects are for one thread at a time */
    FT_Library library;
    FT_Face face;
    FT_Int32 load_flags;
    uint8_t *file, *gpos_table;
    struct fbk_gpos gpos;
    _Atomic uint32_t known_pairs[PAIR_SLOTS];
};

static void close_face(struct fbk_font_renderer *renderer)
{
    struct face *face = (struct face *)renderer;
    FT_Done_FreeType(face->library);
    pthread_mutex_destroy(&face->lock);
    free(face->gpos_table);
    free(face->file);
    free(face);
}

static int whole_pixels(FT_Pos sixty_fourths)
{
    const FT_Pos most = (FT_Pos)FBK_MAX_BITMAP * 64;
    return (int)((FBK_CLAMP(sixty_fourths, -most, most) + 32) >> 6);
}

/* A bitmap has the number of FreeType's glyph. Glyph 0, the box for missing characters, comes last. */
static FT_UInt glyph_index(const fbk_font *font, int number)
{
    return number == font->bitmap_count ? 0 : (FT_UInt)number;
}

/* A glyph that is damaged or too large is blank. */
static struct fbk_bitmap *rasterize(const fbk_font *font, const struct face *face, FT_UInt index)
{
    FT_GlyphSlot slot = face->face->glyph;
    if (FT_Load_Glyph(face->face, index, face->load_flags)) return fbk_bitmap_new((fbk_rect){ 0 }, 0);
    const int advance = FBK_MAX(whole_pixels(slot->advance.x), 0);
    FT_Bitmap gray;
    FT_Bitmap_Init(&gray);
    const bool drawn = slot->bitmap.width <= FBK_MAX_BITMAP && slot->bitmap.rows <= FBK_MAX_BITMAP &&
                       labs(slot->bitmap_left) <= FBK_MAX_BITMAP && labs(slot->bitmap_top) <= FBK_MAX_BITMAP &&
                       !FT_Render_Glyph(slot, FT_LOAD_TARGET_MODE(face->load_flags)) &&
                       !FT_Bitmap_Convert(face->library, &slot->bitmap, &gray, 1) && gray.num_grays > 1 &&
                       gray.pitch >= 0;
    const fbk_rect rect = { slot->bitmap_left, font->ascent - slot->bitmap_top, (int)gray.width, (int)gray.rows };
    struct fbk_bitmap *bitmap = fbk_bitmap_new(drawn ? rect : (fbk_rect){ 0 }, advance);
    for (int y = 0; bitmap && y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            const unsigned alpha = FBK_MIN(gray.buffer[y * gray.pitch + x] * 255U / (gray.num_grays - 1U), 255);
            bitmap->opacities[y * bitmap->pitch + x] = fbk_opacity_of(font->soft ? alpha : alpha / 128 * 255);
        }
    }
    FT_Bitmap_Done(face->library, &gray);
    return bitmap;
}

static const struct fbk_bitmap *render(const fbk_font *font, int number)
{
    struct face *face = (struct face *)font->renderer;
    pthread_mutex_lock(&face->lock);
    if (!font->bitmaps[number]) font->bitmaps[number] = rasterize(font, face, glyph_index(font, number));
    pthread_mutex_unlock(&face->lock);
    return font->bitmaps[number];
}

static int look_up_kerning(struct face *face, FT_UInt left, FT_UInt right)
{
    FT_Vector kerning = { 0 };
    pthread_mutex_lock(&face->lock);
    if (face->gpos.count)
        kerning.x = FT_MulFix(fbk_gpos_kerning(&face->gpos, (int)left, (int)right), face->face->size->metrics.x_scale);
    else
        FT_Get_Kerning(face->face, left, right, FT_KERNING_DEFAULT, &kerning);
    pthread_mutex_unlock(&face->lock);
    return FBK_CLAMP(whole_pixels(kerning.x), -LARGEST_KERNING, LARGEST_KERNING);
}

/* A slot holds the left glyph, the top 4 bits of the right one, and the amount. Its place gives the other 12 bits. */
static int kerning(const fbk_font *font, int left, int right)
{
    struct face *face = (struct face *)font->renderer;
    _Atomic uint32_t *slot = &face->known_pairs[(unsigned)(left * 97 + right) % PAIR_SLOTS];
    const uint32_t key = (uint32_t)left << 16 | (uint32_t)right / PAIR_SLOTS * PAIR_SLOTS;
    uint32_t known = atomic_load_explicit(slot, memory_order_relaxed);
    if (known / PAIR_SLOTS != key / PAIR_SLOTS) {
        known = key |
                (uint32_t)(look_up_kerning(face, glyph_index(font, left), glyph_index(font, right)) + LARGEST_KERNING);
        atomic_store_explicit(slot, known, memory_order_relaxed);
    }
    return (int)(known % PAIR_SLOTS) - LARGEST_KERNING;
}

/* A font of bitmaps takes the closest size that it has. */
static FT_Error choose_size(struct face *face, int size)
{
    FT_Face ft = face->face;
    face->renderer.scalable = FT_IS_SCALABLE(ft);
    face->renderer.size = size ? size : FBK_DEFAULT_FONT_SIZE;
    if (face->renderer.scalable) return FT_Set_Pixel_Sizes(ft, 0, (FT_UInt)face->renderer.size);
    int best = 0;
    for (int i = 1; i < ft->num_fixed_sizes; i++)
        if (abs(whole_pixels(ft->available_sizes[i].y_ppem) - face->renderer.size) <
            abs(whole_pixels(ft->available_sizes[best].y_ppem) - face->renderer.size))
            best = i;
    if (ft->num_fixed_sizes > 0) face->renderer.size = whole_pixels(ft->available_sizes[best].y_ppem);
    return FT_Select_Size(ft, best);
}

static int read_gpos(struct face *face)
{
    FT_ULong size = 0;
    if (FT_HAS_KERNING(face->face) || FT_Load_Sfnt_Table(face->face, TTAG_GPOS, 0, NULL, &size)) return 0;
    face->gpos_table = fbk_alloc_unzeroed(size + 1, 1);
    if (!face->gpos_table) return fbk_failure();
    if (!FT_Load_Sfnt_Table(face->face, TTAG_GPOS, 0, face->gpos_table, &size))
        fbk_gpos_open(&face->gpos, (struct fbk_source){ .data = face->gpos_table, .size = size });
    return 0;
}

/* The code point of each byte in an X11 character set such as KOI8-R. If the C library lacks it, Latin-1 stands in. */
static int read_charset(FT_Face ft, const char *name, uint32_t codes[256])
{
    for (uint32_t i = 0; i < 256; i++) codes[i] = i;
    const char *encoding = NULL, *registry = NULL;
    if (FT_Get_BDF_Charset_ID(ft, &encoding, &registry) || !encoding || !registry) return 0;
    FT_UInt index;
    FT_Get_Next_Char(ft, 255, &index);
    if (index)
        return FBK_FAIL(EINVAL, "%s has the character set %s-%s; use the font's Unicode (ISO10646) edition", name,
                        registry, encoding);
    char charset[64];
    snprintf(charset, sizeof charset, "%.20s-%.20s", registry, encoding);
    const char *const spellings[] = { charset, encoding }; /* as in ISO8859-2, and in IBM-CP437 or MICROSOFT-CP1251 */
    for (int s = 0; s < FBK_COUNT(spellings); s++) {
        iconv_t converter = iconv_open("UTF-32LE", spellings[s]);
        if ((intptr_t)converter == -1) continue;
        for (int i = 128; i < 256; i++) {
            char byte = (char)i, *in = &byte, *out = (char *)&codes[i];
            size_t in_size = 1, out_size = sizeof codes[i];
            iconv(converter, &in, &in_size, &out, &out_size);
        }
        iconv_close(converter);
        break;
    }
    return 0;
}

/* Adds the characters to the font, or only counts them if it is NULL. `codes` is NULL for a Unicode font. */
static int list_characters(FT_Face ft, const uint32_t *codes, fbk_font *font)
{
    int count = 0;
    FT_UInt index;
    for (FT_ULong code = FT_Get_First_Char(ft, &index); index && count < FBK_MAX_CHARACTERS;
         code = FT_Get_Next_Char(ft, code, &index)) {
        if (index >= (FT_UInt)FBK_MIN(ft->num_glyphs, FBK_MAX_GLYPHS - 1)) continue;
        /* A symbol font's codes start at 0xf000. */
        if (font) fbk_font_add(font, codes ? codes[code % 256] : (uint32_t)code, (int)index, 0);
        count++;
    }
    return count;
}

static int fail_in_freetype(const char *name, FT_Error error)
{
    if (error == FT_Err_Out_Of_Memory) return FBK_FAIL(ENOMEM, "out of memory");
    return FBK_FAIL(EINVAL, "%s is truncated or corrupt: FreeType gives error %#x", name, (unsigned)error);
}

static int open_face(struct face *face, size_t size, const char *name, const fbk_font_options *options)
{
    FT_Error error = FT_Init_FreeType(&face->library);
    if (!error) error = FT_New_Memory_Face(face->library, face->file, (FT_Long)size, 0, &face->face);
    if (!error) error = choose_size(face, options->size);
    if (error) return fail_in_freetype(name, error);
    if (!face->face->charmap && (!face->face->num_charmaps || FT_Set_Charmap(face->face, face->face->charmaps[0])))
        return FBK_FAIL(EINVAL, "%s does not say which character each of its glyphs is", name);
    /* Bitmaps that a scalable font has for a few sizes are sharp, so a smooth font does without them. */
    face->load_flags = options->sharp ? FT_LOAD_TARGET_MONO : face->renderer.scalable ? FT_LOAD_NO_BITMAP : 0;
    return read_gpos(face);
}

static fbk_font *make_font(struct face *face, const char *name, bool sharp)
{
    FT_Face ft = face->face;
    uint32_t charset[256];
    const uint32_t *codes = ft->charmap->encoding == FT_ENCODING_UNICODE ? NULL : charset;
    if (codes && read_charset(ft, name, charset) < 0) return NULL;
    const int count = (int)FBK_CLAMP(ft->num_glyphs, 1, FBK_MAX_GLYPHS - 1);
    fbk_font *font = fbk_font_allocate_bitmaps(count, list_characters(ft, codes, NULL), 0, NULL);
    if (!font) return NULL;
    list_characters(ft, codes, font);
    const FT_Size_Metrics *metrics = &ft->size->metrics;
    const int descent = FBK_MAX(-whole_pixels(metrics->descender), 0);
    font->ascent = FBK_MAX(whole_pixels(metrics->ascender), 1);
    font->height = FBK_MAX(whole_pixels(metrics->height), font->ascent + descent);
    font->soft = !sharp && face->renderer.scalable;
    font->kerns = FT_HAS_KERNING(ft) || face->gpos.count;
    font->renderer = &face->renderer;
    const struct fbk_bitmap *box = render(font, count);
    if (box && box->width) font->missing = (struct fbk_glyph){ count, box->advance };
    fbk_font_finish(font, (face->renderer.size + 2) / 3);
    return font;
}

fbk_font *fbk_freetype_open(struct fbk_asset *file, const fbk_font_options *options)
{
    struct face *face = fbk_alloc(1, sizeof *face);
    if (!face) return NULL;
    face->renderer = (struct fbk_font_renderer){ .render = render, .kerning = kerning, .close = close_face };
    pthread_mutex_init(&face->lock, NULL);
    if (file->owned == file->data)
        face->file = file->owned, file->owned = NULL;
    else if ((face->file = fbk_alloc_unzeroed(file->size, 1)))
        memcpy(face->file, file->data, file->size);
    fbk_font *font = face->file && open_face(face, file->size, file->path, options) == 0
                         ? make_font(face, file->path, options->sharp)
                         : NULL;
    if (!font) close_face(&face->renderer);
    return font;
}

#else

fbk_font *fbk_freetype_open(struct fbk_asset *file, const fbk_font_options *options)
{
    (void)options;
    return FBK_FAIL_NULL(ENOTSUP,
                         "%s needs FreeType, and fbkit was built without CONFIG_FREETYPE; or render it into a pack",
                         file->path);
}

#endif
