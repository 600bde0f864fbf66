#include "fb/text/formats/formats.h"
#include "tests/unit/fb/canvas.h"
#include "tests/unit/fb/files/writer.h"

#if CONFIG_PNG
#include <zlib.h>
#endif

static int decode(struct fbk_source source)
{
    struct fbk_asset file = { .data = source.data, .size = source.size, .path = strdup(source.name) };
    fbk_font *font = fbk_font_read(&file, &(fbk_font_options){ 0 });
    fbk_asset_close(&file);
    if (font) fbk_text_measure(&(fbk_text_options){ .font = font }, "aé€");
    fbk_font_free(font);
    return font ? 0 : -1;
}

static void assert_draws(const char *name, const char *text, const char *picture)
{
    fbk_font *font = fbk_font_load(save_file(name));
    fbk_surface *surface = fbk_surface_new((int)strlen(picture) / 2, 2);
    require(font && surface && fbk_font_height(font) == 2);
    fbk_text_with(surface, 0, 0, &(fbk_text_options){ .font = font, .color = INK }, "%s", text);
    assert_picture(surface, picture);
    fbk_surface_free(surface);
    fbk_font_free(font);
    try_mutations(name, 300, decode);
    written_size--;
    require(!fbk_font_load(save_file("cut.psf")));
    assert_error_mentions("cut.psf");
}

static void version_1_with_and_without_a_table(void **state)
{
    (void)state;
    START_TEXT("\x36\x04\0\2");
    for (int glyph = 0; glyph < 256; glyph++) put_big(glyph << 8, 2);
    assert_draws("plain.psf", "Aé",
                 ".#.....####.#..#"
                 "................");
    START_TEXT("\x36\x04\3\2");
    for (int glyph = 0; glyph < 512; glyph++) put_big(glyph, 2);
    for (int glyph = 0; glyph < 512; glyph++) {
        if (glyph == 1)
            PUT_TEXT("\xfe\xff"
                     "A\0\1\3"); /* a sequence, which is not A */
        if (glyph == 259) PUT_TEXT("A\0\xac\x20");
        PUT_TEXT("\xff\xff");
    }
    assert_draws("table.psf", "€A",
                 ".......#.......#"
                 "......##......##");
}

static void write_version_2(uint32_t width, uint32_t count)
{
    START_TEXT("\x72\xb5\x4a\x86");
    for (int i = 0; i < 7; i++) put_little((uint32_t[]){ 0, 32, 1, count, 4, 2, width }[i], 4);
    PUT_TEXT("\x80\x80\x40\x7f"
             "\xff\x80\0\0"
             "😀\xfe"
             "e\xcc\x81\xff"
             "?\xff");
}

static void version_2_plain_and_gzipped(void **state)
{
    (void)state;
    static const char picture[] = "#.......##########"
                                  ".#................";
    write_version_2(9, 2);
    assert_draws("wide.psfu", "😀e ", picture);
    write_version_2(129, 2);
    require(!fbk_font_load(save_file("huge.psf")));
    assert_error_mentions("limit");
#if CONFIG_PNG
    write_version_2(9, 2);
    uint8_t packed[200];
    z_stream stream = {
        .next_in = written, .avail_in = (uInt)written_size, .next_out = packed, .avail_out = sizeof packed
    };
    require(deflateInit2(&stream, 9, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY) == Z_OK &&
            deflate(&stream, Z_FINISH) == Z_STREAM_END);
    start_file(packed, stream.total_out);
    deflateEnd(&stream);
    assert_draws("wide.psf.gz", "😀e", picture);
#else
    skip_because("gzipped fonts need CONFIG_PNG");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(version_1_with_and_without_a_table),
                                        cmocka_unit_test(version_2_plain_and_gzipped) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
