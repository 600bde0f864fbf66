#include "tests/unit/fb/files/writer.h"

enum { WIDTH = 13, HEIGHT = 5, COUNT = WIDTH * HEIGHT };

static uint32_t color_of(uint32_t index)
{
    return OPAQUE | (index * 0x0b3571 + 0x102030) % 0x1000000;
}

static void start_bmp(int header, int width, int height, int bits, int compression, const uint32_t masks[4])
{
    const int field = header == 12 ? 2 : 4;
    START_TEXT("BM\0\0\0\0\0\0\0\0\0\0\0\0");
    put_little(header, 4);
    put_little(width, field);
    put_little(height, field);
    put_little(1, 2);
    put_little(bits, 2);
    if (header > 16) put_little(compression, 4);
    if (masks) pad_to(54);
    for (int c = 0; masks && c < (header > 40 || compression == 6 ? 4 : 3); c++) put_little(masks[c], 4);
    pad_to(14 + header);
    for (int i = 0; bits <= 8 && i < 1 << bits; i++) put_little(color_of(i) - OPAQUE, header == 12 ? 3 : 4);
    patch_little(10, (uint32_t)written_size, 4);
}

static void put_packed_row(const uint32_t *values, int shift, int bits, int size)
{
    uint8_t row[64] = { 0 };
    for (int x = 0; x < WIDTH; x++)
        for (int bit = 0; bit < bits; bit++)
            if (values[x] >> (shift + bits - 1 - bit) & 1)
                row[(x * bits + bit) / 8] |= (uint8_t)(128 >> (x * bits + bit) % 8);
    put_bytes(row, size);
}

static void indexed_bmps_of_every_header_and_depth(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    static const int headers[] = { 12, 16, 40, 64, 108, 124 };
    for (int i = 0; i < 24; i++) {
        const int header = headers[i / 4], bits = 1 << i % 4;
        const bool top_down = header > 12 && i % 3 == 0;
        uint32_t values[COUNT], argb[COUNT];
        for (int p = 0; p < COUNT; p++) argb[p] = color_of(values[p] = fbk_random_bits(&random) >> (32 - bits));
        start_bmp(header, WIDTH, top_down ? -HEIGHT : HEIGHT, bits, 0, NULL);
        for (int y = 0; y < HEIGHT; y++)
            put_packed_row(values + (top_down ? y : HEIGHT - 1 - y) * WIDTH, 0, bits, (WIDTH * bits + 31) / 32 * 4);
        assert_image(i % 2 ? "indexed.bmp" : "bmp-by-content.png", WIDTH, HEIGHT, argb);
    }
}

static void direct_bmps_with_masks_and_alpha(void **state)
{
    (void)state;
    static const struct {
        int header, bits, compression;
        uint32_t masks[4], pixels[2], argb[2];
    } cases[] = {
        { 40, 16, 0, { 0 }, { 0x7c1f, 0x0200 }, { 0, 0xff008400 } },
        { 40, 16, 3, { 0xf800, 0x7e0, 0x1f }, { 0xf800, 0x0410 }, { 0xffff0000, 0xff008284 } },
        { 56, 16, 3, { 0xf00, 0xf0, 0xf, 0xf000 }, { 0x7123, 0x8f0f }, { 0, 0xffff00ff } },
        { 12, 24, 0, { 0 }, { 0x000000, 0xff00ff }, { 0xff000000, 0 } },
        { 40, 32, 0, { 0 }, { 0x00123456, 0x00ff00ff }, { 0xff123456, 0 } },
        { 40, 32, 0, { 0 }, { 0x00123456, 0xffff00ff }, { 0, 0xffff00ff } },
        { 40, 32, 0, { 0 }, { 0xff123456, 0xffff00ff }, { 0xff123456, 0 } },
        { 108, 32, 3, { 0xff0000, 0xff00, 0xff, 0xff000000 }, { 0xff123456, 0xffff00ff }, { 0xff123456, 0xffff00ff } },
        { 124, 32, 3, { 0xff000000, 0xff0000, 0xff00, 0xff }, { 0x123456ff, 0x1234567f }, { 0xff123456, 0 } },
        { 40, 32, 6, { 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000 }, { 0xfff00200, 0x7fffffff }, { 0xffff0080, 0 } },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char name[32];
        snprintf(name, sizeof name, "direct-%zu.bmp", i);
        start_bmp(cases[i].header, 2, 1, cases[i].bits, cases[i].compression,
                  cases[i].compression ? cases[i].masks : NULL);
        for (int x = 0; x < 2; x++) put_little(cases[i].pixels[x], cases[i].bits / 8);
        assert_image(name, 2, 1, cases[i].argb);
    }
}

static void assert_digits(const char *name, int width, int height, const char *digits)
{
    uint32_t argb[COUNT];
    for (int i = 0; digits[i]; i++) argb[i] = color_of(digits[i] - '0');
    assert_image(name, width, height, argb);
}

static void bmp_runs_literals_and_moves(void **state)
{
    (void)state;
    start_bmp(40, 5, 3, 8, 1, NULL);
    PUT_TEXT("\2\7\0\3\1\2\3\0\0\0"
             "\1\4\0\2\2\1"
             "\x09\5\0\1");
    assert_digits("rle8.bmp", 5, 3,
                  "00055"
                  "40000"
                  "77123");
    start_bmp(40, 7, 2, 4, 2, NULL);
    PUT_TEXT("\0\5\x12\x34\x50\0\2\x67\0\0"
             "\7\x89");
    assert_digits("rle4.bmp", 7, 2,
                  "8989898"
                  "1234567");
    written_size -= 2;
    assert_refused("cut-rle.bmp", "truncated");
}

static void bad_bmps_are_refused(void **state)
{
    (void)state;
    start_bmp(40, 16385, 1, 24, 0, NULL);
    assert_refused("wide.bmp", "limit of 16384×16384");
    start_bmp(40, 16384, INT32_MIN, 24, 0, NULL);
    assert_refused("deep.bmp", "limit");
    start_bmp(40, 16384, 16384, 32, 0, NULL);
    assert_refused("hollow.bmp", "truncated");
    start_bmp(40, 16384, 16384, 8, 1, NULL);
    PUT_TEXT("\0\1");
    assert_refused("bomb.bmp", "truncated");
    start_bmp(40, 1, 1, 24, 4, NULL);
    assert_refused("jpeg.bmp", "JPEG");
    start_bmp(40, 1, 1, 12, 0, NULL);
    assert_refused("twelve.bmp", "depth");
    START_TEXT("\xff\xd8\xff\xe0");
    assert_refused("photo.bmp", CONFIG_JPEG ? "truncated" : "JPEG");
    START_TEXT("hello");
    assert_refused("text.bmp", "no image");
}

static void start_pcx(int version, bool compressed, int bits, int planes, int plane_size)
{
    start_file((uint8_t[]){ 10, (uint8_t)version, compressed, (uint8_t)bits, 7, 0, 9, 0, 6 + WIDTH, 0, 8 + HEIGHT, 0 },
               12);
    pad_to(16);
    for (int i = 0; i < 16; i++) put_big(color_of(i), 3);
    put_big(planes, 2);
    put_little(plane_size, 2);
    pad_to(128);
}

/* Over all the rows at once, so that runs cross them. */
static void compress_pcx(void)
{
    uint8_t plain[512];
    const size_t size = written_size - 128;
    memcpy(plain, written + 128, size);
    written_size = 128;
    for (size_t at = 0, run = 1; at < size; at += run, run = 1) {
        while (at + run < size && run < 63 && plain[at + run] == plain[at]) run++;
        if (run > 1 || plain[at] >= 0xc0) put_little(0xc0 + (uint32_t)run, 1);
        put_little(plain[at], 1);
    }
}

static void pcx_of_every_depth(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    static const int kinds[][2] = { { 1, 1 }, { 1, 2 }, { 1, 3 }, { 1, 4 }, { 2, 1 },
                                    { 4, 1 }, { 8, 1 }, { 8, 3 }, { 8, 4 } };
    for (int i = 0; i < 18; i++) {
        const int bits = kinds[i / 2][0], planes = kinds[i / 2][1], depth = bits * planes,
                  size = (WIDTH * bits + 15) / 16 * 2;
        uint32_t values[COUNT], argb[COUNT];
        for (int p = 0; p < COUNT; p++) {
            values[p] = p / WIDTH == 2 ? 0 : fbk_random_bits(&random) >> (32 - depth);
            argb[p] = depth <= 8 ? color_of(values[p]) : depth == 24 || values[p] >> 31 ? OPAQUE | values[p] : 0;
        }
        start_pcx(5, i % 2, bits, planes, size);
        for (int row = 0; row < HEIGHT * planes; row++) {
            const int plane = row % planes, shift = depth <= 8 ? plane * bits : (int[]){ 16, 8, 0, 24 }[plane];
            put_packed_row(values + row / planes * WIDTH, shift, bits, size);
        }
        if (i % 2) compress_pcx();
        if (depth == 8) put_little(12, 1);
        for (int c = 0; depth == 8 && c < 256; c++) put_big(color_of(c), 3);
        char name[32];
        snprintf(name, sizeof name, "kind-%d.pcx", i);
        assert_image(name, WIDTH, HEIGHT, argb);
        written_size--;
        assert_refused("cut.pcx", "truncated");
    }
}

static void assert_all(const char *name, uint32_t color)
{
    uint32_t argb[COUNT];
    for (int p = 0; p < COUNT; p++) argb[p] = OPAQUE | color;
    assert_image(name, WIDTH, HEIGHT, argb);
}

static void pcx_without_colours_gets_the_cards_own(void **state)
{
    (void)state;
    start_pcx(3, true, 4, 1, 8);
    PUT_TEXT("\xe8\x66");
    assert_all("ega.pcx", 0xaa5500);
    start_pcx(2, true, 2, 1, 4);
    memset(written + 16, 0, 48);
    written[19] = 0x60; /* cyan, magenta and white, bright */
    PUT_TEXT("\xd4\x55");
    assert_all("cga.pcx", 0x55ffff);
    start_pcx(5, true, 1, 1, 2);
    memset(written + 16, 0, 48);
    PUT_TEXT("\xca\xff");
    assert_all("mono.pcx", 0xffffff);
    start_pcx(5, true, 8, 1, 2);
    assert_refused("narrow.pcx", "shorter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indexed_bmps_of_every_header_and_depth),
        cmocka_unit_test(direct_bmps_with_masks_and_alpha),
        cmocka_unit_test(bmp_runs_literals_and_moves),
        cmocka_unit_test(bad_bmps_are_refused),
        cmocka_unit_test(pcx_of_every_depth),
        cmocka_unit_test(pcx_without_colours_gets_the_cards_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
