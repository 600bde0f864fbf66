/* BMFont files in each form, written from the format's description. */
#include "core/memory.h"
#include "fb/image/png.h"
#include "fb/text/formats/formats.h"
#include "tests/unit/fb/canvas.h"
#include "tests/unit/fb/files/writer.h"
#include "tests/unit/fb/sharing/paintings.h"

#define W UINT32_C(0xffffffff)

static int decode(struct fbk_source source)
{
    struct fbk_asset file = { .data = source.data, .size = source.size, .path = strdup(source.name) };
    fbk_font *font = fbk_font_read(&file, &(fbk_font_options){ 0 });
    if (font) fbk_text_measure(&(fbk_text_options){ .font = font }, "AéA");
    fbk_asset_close(&file);
    fbk_font_free(font);
    return font ? 0 : -1;
}

/* A is an L of 2×2. On a page of its own, é is one dot that lies low and to the left, and the pair éA is closer. */
static int write_pages(void **state)
{
    (void)state;
    if (!CONFIG_PNG) return 0;
    return fbk_png_write_argb(scratch_path("page 0.png"), (uint32_t[]){ 0, W, 0, 0, W, W }, 3, 2) ||
           fbk_png_write_rgb(scratch_path("page 1.png"), (uint32_t[]){ 0, W }, 2, 1);
}

static void assert_font(const char *name)
{
    if (!CONFIG_PNG) skip_because("built without CONFIG_PNG");
    fbk_font *font = fbk_font_load(save_file(name));
    fbk_surface *out = fbk_surface_new(12, 3);
    require(font && out && fbk_font_height(font) == 3);
    fbk_text_with(out, 0, 0, &(fbk_text_options){ .font = font, .color = 1 }, "AéA A");
    assert_picture(out, "1...1....1.."
                        "11..11...11."
                        "..1.........");
    fbk_surface_free(out);
    fbk_font_free(font);
}

static const char text_form[] =
    "\xef\xbb\xbfinfo face=\"A font, base=9\" size=3\r\n"
    "common lineHeight=3 base=2 scaleW=3 scaleH=2 pages=2\r\n"
    "page id=0 file=\"page 0.png\"\r\npage id=1 file=\"page 1.png\"\r\nchars count=3\r\n"
    "char id=233  x=1 y=0 width=1 height=1 xoffset=-1 yoffset=2 xadvance=3 page=1 chnl=15 letter=\"\"\"\r\n"
    "char id=65   x=1 y=0 width=2 height=2 xoffset=0  yoffset=0 xadvance=3 page=0 chnl=15\r\n"
    "char id=32   x=0 y=0 width=0 height=0 xoffset=0  yoffset=0 xadvance=2 page=0 chnl=15\r\n"
    "kernings count=2\r\nkerning first=233 second=65 amount=-2\r\nkerning first=97 second=201 amount=5\r\n";

static void as_text(void **state)
{
    (void)state;
    START_TEXT(text_form);
    assert_font("text.fnt");
}

static void as_xml(void **state)
{
    (void)state;
    if (!CONFIG_EXPAT) skip_because("built without CONFIG_EXPAT");
    START_TEXT("<?xml version='1.0'?><font><common lineHeight='3' base='2'/>"
               "<pages><page id='0' file='page 0.png'/><page id='1' file='page 1.png'/></pages><chars count='3'>"
               "<char id='233' x='1' y='0' width='1' height='1' xoffset='-1' yoffset='2' xadvance='3' page='1'/>"
               "<char id='65' x='1' y='0' width='2' height='2' xadvance='3'/><char id='32' xadvance='2'/></chars>"
               "<kernings><kerning first='233' second='65' amount='-2'/></kernings></font>");
    assert_font("xml.fnt");
}

static void as_json(void **state)
{
    (void)state;
    if (!CONFIG_CJSON) skip_because("built without CONFIG_CJSON");
    START_TEXT(
        "{\"pages\":[\"page 0.png\",\"page 1.png\"],\"common\":{\"lineHeight\":3,\"base\":2},\"chars\":["
        "{\"id\":233,\"char\":\"é\",\"x\":1,\"width\":1,\"height\":1,\"xoffset\":-1,\"yoffset\":2,\"xadvance\":3,"
        "\"page\":1},{\"id\":65,\"x\":1,\"width\":2,\"height\":2,\"xadvance\":3},{\"id\":32,\"xadvance\":2}],"
        "\"kernings\":[{\"first\":233,\"second\":65,\"amount\":-2}]}");
    assert_font("font.json");
}

static void as_binary(void **state)
{
    (void)state;
    START_TEXT("BMF\3\2\x0f\0\0\0\3\0\2\0\3\0\2\0\2\0\0\0\0\0\0\3\x16\0\0\0page 0.png\0page 1.png\0\4\x3c\0\0\0");
    static const int characters[3][9] = { { 233, 1, 0, 1, 1, -1, 2, 3, 0xf01 },
                                          { 65, 1, 0, 2, 2, 0, 0, 3, 0x800 }, /* in the alpha channel alone */
                                          { 32, 0, 0, 0, 0, 0, 0, 2, 0xf00 } };
    for (int i = 0; i < 27; i++) put_little((uint32_t)characters[i / 9][i % 9], i % 9 ? 2 : 4);
    PUT_TEXT("\5\x0a\0\0\0\xe9\0\0\0A\0\0\0\xfe\xff");
    assert_font("binary.fnt");
    try_mutations("binary.fnt", 300, decode);
    written_size--;
    require(!fbk_font_load(save_file("cut.fnt")));
    assert_error_mentions("cut.fnt is truncated");
}

static void mistakes_are_named(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("built without CONFIG_PNG");
    static const char *const cases[][3] = { { "width=2", "width=3", "character 65 lies outside page 0.png" },
                                            { "width=2", "width=?", "line 7" },
                                            { "page=1", "page=7", "page 7" },
                                            { "page 1.png", "page 2.png", "page 2.png" },
                                            { "lineHeight=3", "lineHeight=0", "lineHeight" } };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        START_TEXT(text_form);
        memcpy(written + (strstr(text_form, cases[i][0]) - text_form), cases[i][1], strlen(cases[i][1]));
        require(!fbk_font_load(save_file("wrong.fnt")));
        assert_error_mentions(cases[i][2]);
    }
}

static void colours_need_a_palette_and_soft_edges_stay(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("built without CONFIG_PNG");
    require(fbk_png_write_argb(scratch_path("gold.png"), (uint32_t[]){ 0xff101000, 0xfff0c020, 0x80f0c020 }, 3, 1) ==
            0);
    START_TEXT("common lineHeight=1 base=1\npage id=0 file=gold.png\nchar id=65 x=0 y=0 width=3 height=1 xadvance=3\n");
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *image = fbk_image_load(scratch_path("gold.png"), palette, NULL), *out = fbk_surface_new(6, 2);
    fbk_font *fonts[] = { fbk_font_load_with(save_file("gold.fnt"), &(fbk_font_options){ .palette = palette }),
                          fbk_font_new(image, 3, 1, &(fbk_font_options){ .characters = "A" }),
                          fbk_font_load(save_file("gold.fnt")) };
    const uint32_t wanted[][3] = { { 0x101000, 0xf0c020, 0x786010 },
                                   { 0x101000, 0xf0c020, 0x786010 },
                                   { 0x202020, 0xffffff, 0x808080 } };
    for (int i = 0; i < 3; i++) {
        require(fonts[i]);
        fbk_clear(out, FBK_BLACK);
        fbk_text_with(out, 0, 0, &(fbk_text_options){ .font = fonts[i], .scale = 2 }, "A");
        for (int at = 0; at < 12; at++)
            require(color_difference(fbk_palette_color(palette, out->pixels[at]), wanted[i][at % 6 / 2]) < 7);
        fbk_font_free(fonts[i]);
    }
    fbk_surface_free(image), fbk_surface_free(out), fbk_palette_free(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_text),
        cmocka_unit_test(as_xml),
        cmocka_unit_test(as_json),
        cmocka_unit_test(as_binary),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(colours_need_a_palette_and_soft_edges_stay),
    };
    return cmocka_run_group_tests(tests, write_pages, NULL);
}
