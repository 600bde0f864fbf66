/* TrueType, OpenType and BDF, loose and rendered into packs. Debian's DejaVu and League Spartan are the real fonts. */
#include "core/files/file.h"
#include "core/memory.h"
#include "fb/text/formats/formats.h"
#include "fb/text/formats/gpos.h"
#include "tests/unit/fb/canvas.h"
#include "tests/unit/fb/files/writer.h"
#include "tests/unit/fb/sharing/paintings.h"

#include <unistd.h>
#if CONFIG_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#endif

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define SPARTAN "/usr/share/fonts/opentype/league-spartan/LeagueSpartan-Regular.otf"
#define HERE "./tests/unit/fb/text/"

static void need(const char *path)
{
    if (!CONFIG_FREETYPE) skip_because("built without CONFIG_FREETYPE");
    if (access(path, R_OK) < 0) skip_because("it needs Debian's fonts-dejavu-core and fonts-league-spartan");
}

static void assert_corner_font(const char *name, int size, const char *text)
{
    fbk_font *font = fbk_font_load_with(name, &(fbk_font_options){ .size = size });
    fbk_surface *out = fbk_surface_new(10, 4);
    require(font && out && fbk_font_height(font) == 4);
    fbk_text_with(out, 0, 0, &(fbk_text_options){ .font = font, .color = 1 }, "%s", text);
    assert_picture(out, "1......1.."
                        "1...11.1.."
                        "11..1..11."
                        "....1.....");
    fbk_surface_free(out);
    fbk_font_free(font);
}

static void a_bdf_keeps_its_size_and_its_character_set(void **state)
{
    (void)state;
    need(HERE "corner.bdf");
    if (is_set("EMULATOR")) skip_because("the emulated C library has no character sets");
    assert_corner_font(HERE "corner.bdf", 0, "LгL");
    assert_corner_font(HERE "corner.bdf", 30, "LгL");
}

static int decode(struct fbk_source source)
{
    struct fbk_asset file = { .data = source.data, .size = source.size, .path = strdup(source.name) };
    fbk_font *font = fbk_font_read(&file, &(fbk_font_options){ 0 });
    if (font) fbk_text_measure(&(fbk_text_options){ .font = font }, "LгL");
    fbk_asset_close(&file);
    fbk_font_free(font);
    return font ? 0 : -1;
}

/* version-1.rendered is corner.bdf as a pack holds it. Never make it again. */
static void a_stored_rendering_needs_no_library(void **state)
{
    (void)state;
    assert_corner_font(HERE "version-1.rendered", 0, "LгL");
    struct fbk_bytes bytes;
    require(fbk_file_read(HERE "version-1.rendered", sizeof written, &bytes) == 0);
    start_file(bytes.data, bytes.size);
    free(bytes.data);
    try_mutations("corner.rendered", 500, decode);
    written[8] = 2;
    require(!fbk_font_load(save_file("later.rendered")));
    assert_error_mentions("version 2");
}

#if CONFIG_FREETYPE
static FT_Library library;

static FT_Face open_face(const char *path)
{
    FT_Face face;
    need(path);
    require(!FT_Init_FreeType(&library) && !FT_New_Face(library, path, 0, &face));
    return face;
}

enum { WIDTH = 300, HEIGHT = 50, LEFT = 5 };

/* White on black, the way that FreeType's documentation lays out a string. Returns the advance. */
static int draw_reference(FT_Face face, const char *text, bool sharp, uint8_t gray[HEIGHT][WIDTH])
{
    int pen = LEFT;
    for (FT_UInt last = 0; *text; text++) {
        const FT_UInt index = FT_Get_Char_Index(face, (uint8_t)*text);
        FT_Vector kerning;
        require(!FT_Get_Kerning(face, last, index, FT_KERNING_DEFAULT, &kerning));
        require(!FT_Load_Glyph(face, last = index, FT_LOAD_RENDER | (sharp ? FT_LOAD_TARGET_MONO : 0)));
        pen += (int)(kerning.x / 64);
        const FT_Bitmap bitmap = face->glyph->bitmap;
        for (int y = 0; y < (int)bitmap.rows; y++) {
            for (int x = 0; x < (int)bitmap.width; x++) {
                const uint8_t *row = bitmap.buffer + y * bitmap.pitch;
                const int alpha = sharp ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
                uint8_t *to = &gray[face->size->metrics.ascender / 64 - face->glyph->bitmap_top + y]
                                   [pen + face->glyph->bitmap_left + x];
                *to = (uint8_t)(*to + (255 - *to) * alpha / 255);
            }
        }
        pen += (int)(face->glyph->advance.x / 64);
    }
    return pen - LEFT;
}

static void truetype_matches_freetype_s_own_drawing(void **state)
{
    (void)state;
    FT_Face face = open_face(DEJAVU);
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *out = fbk_surface_new(WIDTH, HEIGHT);
    fbk_surface_set_palette(out, palette);
    for (int round = 0; round < 6; round++) {
        const fbk_font_options options = { .size = (int[]){ 0, 11, 31 }[round / 2], .sharp = round % 2 };
        require(!FT_Set_Pixel_Sizes(face, 0, options.size ? (FT_UInt)options.size : 16));
        uint8_t gray[HEIGHT][WIDTH] = { 0 };
        const int advance = draw_reference(face, "jAVATAR To\xe9 fly", options.sharp, gray);
        fbk_font *font = fbk_font_load_with(DEJAVU, &options);
        require(font);
        fbk_clear(out, FBK_BLACK);
        fbk_text_with(out, LEFT, 0, &(fbk_text_options){ .font = font }, "jAVATAR Toé fly");
        assert_int_equal(fbk_text_measure(&(fbk_text_options){ .font = font }, "jAVATAR Toé fly").w, advance);
        /* Half a level is 16, the mix may be 4 off, and two glyphs may overlap. */
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            require(color_difference(fbk_palette_color(palette, out->pixels[i]),
                                     gray[i / WIDTH][i % WIDTH] * 0x010101U) <= (options.sharp ? 0 : 28));
        fbk_font_free(font);
    }
    fbk_surface_free(out), fbk_palette_free(palette);
    FT_Done_FreeType(library);
}

/* DejaVu has its kerning twice: in GPOS, and in the older table that FreeType reads. */
static void gpos_agrees_with_the_kern_table(void **state)
{
    (void)state;
    FT_Face face = open_face(DEJAVU);
    FT_ULong size = 0;
    require(!FT_Load_Sfnt_Table(face, TTAG_GPOS, 0, NULL, &size) && size <= sizeof written);
    require(!FT_Load_Sfnt_Table(face, TTAG_GPOS, 0, written, &size));
    written_size = size;
    save_file("table.gpos");
    struct fbk_gpos gpos;
    fbk_gpos_open(&gpos, (struct fbk_source){ .data = written, .size = size });
    int kerned = 0;
    for (FT_ULong pair = 0; pair < 256 * 256; pair++) {
        const FT_UInt left = FT_Get_Char_Index(face, pair / 256), right = FT_Get_Char_Index(face, pair % 256);
        FT_Vector wanted;
        require(!FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED, &wanted));
        assert_int_equal(fbk_gpos_kerning(&gpos, (int)left, (int)right), wanted.x);
        kerned += wanted.x != 0;
    }
    require(kerned > 500);
    FT_Done_FreeType(library);
}
#endif

static int kerning_of(const fbk_font *font, const char *pair)
{
    const fbk_text_options options = { .font = font };
    return fbk_text_measure(&options, "%s", pair).w - fbk_text_measure(&options, "%c", pair[0]).w -
           fbk_text_measure(&options, "%c", pair[1]).w;
}

/* The amounts are those of HarfBuzz 6.0's hb-shape. */
static void opentype_kerns_by_gpos_alone(void **state)
{
    (void)state;
    need(SPARTAN);
    fbk_font *font = fbk_font_load_with(SPARTAN, &(fbk_font_options){ .size = 500 });
    require(font && kerning_of(font, "AV") == -36 && kerning_of(font, "To") == -40 && kerning_of(font, "HH") == 0);
    fbk_font_free(font);
}

static fbk_surface *draw_sample(const char *name, fbk_font_options options, fbk_palette *palette)
{
    options.palette = palette;
    fbk_font *font = fbk_font_load_with(name, &options);
    fbk_surface *out = fbk_surface_new(200, 70);
    require(font && out);
    fbk_text_with(out, 3, 0, &(fbk_text_options){ .font = font, .wrap = 190 }, "AVATAR To\tjé\nΓάτα 漢");
    fbk_font_free(font);
    return out;
}

static void a_rendered_pack_draws_as_the_file_does(void **state)
{
    (void)state;
    need(DEJAVU);
    scratch_file("text.txt", "éΓάτα", strlen("éΓάτα"));
    /* NOLINTNEXTLINE(cert-env33-c): the shell splits EMULATOR into its words */
    require(
        system("cd \"$SCRATCH\" && mkdir in && cp " DEJAVU " in/sans.ttf && $EMULATOR \"$BUILD/bin/fbkit\" pack "
               "--font 16 --font 24:sharp --characters text.txt in fonts.pack && [ $(wc -c <fonts.pack) -lt 50000 ]") ==
        0);
    fbk_pack *pack = fbk_pack_open(scratch_path("fonts.pack"));
    fbk_palette *palette = fbk_palette_new();
    const fbk_font_options sizes[] = { { 0 }, { .size = 24, .sharp = true } };
    for (int i = 0; i < FBK_COUNT(sizes); i++) {
        fbk_surface *loose = draw_sample(DEJAVU, sizes[i], palette),
                    *packed = draw_sample("sans.ttf", sizes[i], palette);
        require(memchr(loose->pixels, FBK_WHITE, 200 * 70));
        assert_memory_equal(loose->pixels, packed->pixels, 200 * 70);
        fbk_surface_free(loose), fbk_surface_free(packed);
    }
    require(!fbk_font_load_with("sans.ttf", &(fbk_font_options){ .size = 24 }));
    assert_error_mentions("--font 24");
    fbk_palette_free(palette);
    fbk_pack_close(pack);
}

static void bad_files_and_sizes_are_refused(void **state)
{
    (void)state;
    START_TEXT("\0\1\0\0\0\x20");
    require(!fbk_font_load(save_file("cut.ttf")));
    assert_error_mentions(CONFIG_FREETYPE ? "cut.ttf is truncated" : "CONFIG_FREETYPE");
    require(!fbk_font_load_with(HERE "corner.bdf", &(fbk_font_options){ .size = 513 }));
    assert_error_mentions("512");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bdf_keeps_its_size_and_its_character_set),
        cmocka_unit_test(a_stored_rendering_needs_no_library),
#if CONFIG_FREETYPE
        cmocka_unit_test(truetype_matches_freetype_s_own_drawing),
        cmocka_unit_test(gpos_agrees_with_the_kern_table),
#endif
        cmocka_unit_test(opentype_kerns_by_gpos_alone),
        cmocka_unit_test(a_rendered_pack_draws_as_the_file_does),
        cmocka_unit_test(bad_files_and_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
