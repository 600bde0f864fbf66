#include "fb/color/file.h"
#include "tests/unit/fb/files/writer.h"

static int decode(struct fbk_source source)
{
    static struct fbk_color_list list;
    return fbk_color_list_decode(source, &list);
}

static void assert_colors(const char *name, int count, uint32_t first, uint32_t second)
{
    fbk_palette *palette = fbk_palette_new();
    const int at = count < 200 ? 16 : 0;
    require(palette && fbk_palette_load(palette, save_file(name), at) == count);
    assert_int_equal(fbk_palette_color(palette, at), first);
    assert_int_equal(fbk_palette_color(palette, at + 1), second);
    assert_int_equal(fbk_palette_claim(palette, second), at + 1);
    fbk_palette_free(palette);
    try_mutations(name, 300, decode);
}

static void assert_no_palette(const char *name, const char *words)
{
    fbk_palette *palette = fbk_palette_new();
    require(palette && fbk_palette_load(palette, save_file(name), 0) < 0);
    assert_error_mentions(name);
    assert_error_mentions(words);
    assert_int_equal(fbk_palette_color(palette, FBK_WHITE), 0xffffff);
    fbk_palette_free(palette);
}

static void text_as_people_save_it(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "GIMP Palette\nName: Two\nColumns: 2\n# note\n255 136   0\tOrange 1\n 1 2 3\n",
        "\xef\xbb\xbf\r\nGIMP Palette\r\nChannels: RGBA\r\n#\r\n\r\n255\t136\t0\t255\r\n1 2 3 255 x\r\n\x1a",
        "JASC-PAL\r0100\r2\r255 136 0 \r1,2,3",
        "ff8800\r\n010203\r\n",
        "Sunset colours\n\n#FF8800 orange\n# a note\n#010203ff",
        "; Paint.NET\nFFFF8800\nFF010203\n",
        "0xff8800, 0x010203,\n",
        "ff8800;010203 pale",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char name[32];
        snprintf(name, sizeof name, "text-%zu.pal", i);
        start_file(texts[i], strlen(texts[i]));
        assert_colors(name, 2, 0xff8800, 0x010203);
    }
}

static void mistakes_name_their_line(void **state)
{
    (void)state;
    START_TEXT("GIMP Palette\r\n\r\n1 2 3\r\n1 2 256\r\n");
    assert_no_palette("range.gpl", "line 4");
    START_TEXT("JASC-PAL\n0100\n3\n1 2 3\n");
    assert_no_palette("cut.pal", "truncated");
    for (int i = 0; i < 3; i++) {
        const char *text = (const char *[]){ "ff8800\nff880\n", "ff8800\n#ff88zz\n", "ff8800\n010203, ff88z0\n" }[i];
        start_file(text, strlen(text));
        assert_no_palette("typo.hex", "line 2");
    }
    START_TEXT("ff88z0\nff8800\n");
    assert_no_palette("first.hex", "line 1");
    START_TEXT("GIMP Palette\n");
    assert_no_palette("empty.gpl", "no colours");
    for (int i = 0; i < 257; i++) PUT_TEXT("1 2 3\n");
    assert_no_palette("many.gpl", "257 colours");
    START_TEXT("\0\1\2\3\4\5");
    assert_no_palette("short.act", "truncated");
    assert_no_palette("short.bin", "no palette");
}

static void binary_formats(void **state)
{
    (void)state;
    START_TEXT("RIFF\0\0\0\0PAL note\1\0\0\0x\0data\x0c\0\0\0\0\3\2\0\xff\x88\0\0\1\2\3\0");
    assert_colors("riff.pal", 2, 0xff8800, 0x010203);
    START_TEXT("\x3f\x15\0\1\2\x20");
    pad_to(768);
    assert_colors("vga.pal", 256, 0xff5500, 0x040882);
    assert_colors("dark.act", 256, 0x3f1500, 0x010220);
    written[767] = 64;
    assert_colors("eight.pal", 256, 0x3f1500, 0x010220);
    PUT_TEXT("\0\2\xff\xff");
    assert_colors("counted.pal", 2, 0x3f1500, 0x010220);
    START_TEXT("");
    for (int i = 0; i < 16; i++) put_big(0xf0c080 + i, 3);
    assert_colors("pale.pal", 16, 0xf0c080, 0xf0c081);
    START_TEXT("\xfd\xff\xff\0\0\0\3\x3f\x15\0\1\2\x20");
    pad_to(775);
    PUT_TEXT("\xff\xff");
    assert_colors("GAME.PLT", 256, 0xff5500, 0x040882);
}

static void saved_palettes_come_back(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_palette *saved = fbk_palette_new(), *back = fbk_palette_new();
    require(saved && back);
    for (int i = 0; i < 100; i++) fbk_palette_set(saved, i, fbk_random_bits(&random));
    for (int gimp = 0; gimp < 2; gimp++) {
        const char *path = scratch_path(gimp ? "out.GPL" : "out.hex");
        fbk_palette_reset(back);
        require(fbk_palette_save(path, saved) == 0 && fbk_palette_load(back, path, 0) == 100);
        for (int i = 0; i < 100; i++) assert_int_equal(fbk_palette_color(back, i), fbk_palette_color(saved, i));
        require(fbk_palette_load(back, path, 157) == -ERANGE && fbk_palette_load(back, path, -1) == -ERANGE);
    }
    assert_int_equal(fbk_palette_save(scratch_path("out.act"), saved), -EINVAL);
    fbk_palette_free(saved);
    fbk_palette_free(back);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_as_people_save_it),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(binary_formats),
        cmocka_unit_test(saved_palettes_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
