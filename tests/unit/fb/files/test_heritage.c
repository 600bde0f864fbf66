/* SPF, BLD, Degas and STOS. */
#include "tests/unit/fb/files/writer.h"

#include <unistd.h>

static uint8_t indices[640 * 400];
static uint32_t argb[640 * 400];

static void spf_goes_out_and_comes_back(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *all = fbk_surface_new(256, 256);
    fbk_palette *palette = fbk_palette_new();
    require(all && palette);
    for (int i = 0; i < 256 * 256; i++) all->pixels[i] = (uint8_t)fbk_random_bits(&random);
    memcpy(all->pixels, "\1\10", 2);
    /* The second spells BM, and the third begins as a PCX does. */
    static const fbk_point sizes[] = { { 24, 24 }, { 66, 77 }, { 10, 5 }, { 255, 255 }, { 1, 1 } };
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        fbk_surface *view = fbk_surface_view(all, 0, 0, sizes[i].x, sizes[i].y);
        require(view && fbk_image_save(scratch_path("SAVED.SPF"), view, NULL) == 0);
        start_file((uint8_t[]){ (uint8_t)view->width, (uint8_t)view->height }, 2);
        for (int y = 0; y < view->height; y++) put_bytes(all->pixels + y * 256, view->width);
        for (int own = 0; own < 2; own++) {
            fbk_surface *back =
                fbk_image_load(own ? scratch_path("saved.spf") : save_file("by-hand.spf"), palette, NULL);
            require(back && back->width == view->width && back->height == view->height);
            assert_memory_equal(back->pixels, written + 2, written_size - 2);
            fbk_surface_free(back);
        }
        try_mutations("a.spf", 20, decode_image);
        fbk_surface_free(view);
    }
    assert_int_equal(fbk_image_save(scratch_path("big.spf"), all, NULL), -EFBIG);
    assert_int_equal(fbk_image_save(scratch_path("big.jpg"), all, palette), -EINVAL);
    require(access(scratch_path("big.spf"), F_OK) < 0);
    START_TEXT("\3\3abc");
    assert_refused("cut.spf", "truncated");
    fbk_surface_free(all);
    fbk_palette_free(palette);
}

static void bld_finds_its_plt_in_any_case(void **state)
{
    (void)state;
    START_TEXT("\xfd\0\xa0\0\0\0\3");
    for (int i = 0; i < 256; i++) put_big(i % 64 << 16 | 21 << 8 | i / 64 * 21, 3);
    PUT_TEXT("\x1a\xff");
    save_file("Title.plt");
    START_TEXT("\xfd\0\xa0\0\0\0\xfa");
    for (int i = 0; i < 64000; i++) {
        const uint32_t index = (uint32_t)i % 199;
        put_little(index, 1);
        argb[i] = OPAQUE | (uint32_t)(index % 64 * 255 / 63.0 + 0.5) << 16 | 0x5500 | index / 64 * 0x55;
    }
    assert_image("TITLE.BLD", 320, 200, argb);
    assert_refused("ALONE.BLD", ".PLT of the same name");
    fbk_surface *bare = fbk_image_load(scratch_path("ALONE.BLD"), NULL, NULL);
    require(bare && memcmp(bare->pixels, written + 7, 64000) == 0);
    fbk_surface_free(bare);
    written_size--;
    assert_refused("CUT.BLD", "truncated");
}

static uint32_t st_word(int index)
{
    return (uint32_t)(index % 8 << 8 | index / 8 * 7 << 4 | 3);
}

static void invent_picture(int count, int planes)
{
    static const uint32_t levels[] = { 0, 36, 72, 109, 145, 182, 218, 255 };
    fbk_random random = seeded_random();
    for (int i = 0; i < count; i++) {
        const int index = indices[i] =
            (uint8_t)(i % 1500 < 100 ? fbk_random_bits(&random) >> (32 - planes) : i / 5000 % (1U << planes));
        argb[i] = OPAQUE | (planes == 1 ? (index ? 0 : 0xffffff)
                                        : levels[index % 8] << 16 | (index / 8 ? 0xff00 : 0) | levels[3]);
    }
}

static uint32_t plane_bits(int first, int count, int plane)
{
    uint32_t bits = 0;
    for (int i = 0; i < count; i++) bits = bits << 1 | (indices[first + i] >> plane & 1);
    return bits;
}

static void put_colors(void)
{
    for (int i = 0; i < 16; i++) put_big(st_word(i), 2);
}

static void put_interleaved(int first, int count, int planes)
{
    for (int i = 0; i < count / 16 * planes; i++) put_big(plane_bits(first + i / planes * 16, 16, i % planes), 2);
}

static void degas_plain_and_compressed(void **state)
{
    (void)state;
    for (int resolution = 0; resolution < 3; resolution++) {
        const int planes = 4 >> resolution, width = resolution ? 640 : 320, height = resolution == 2 ? 400 : 200;
        invent_picture(width * height, planes);
        start_file((uint8_t[]){ 0, (uint8_t)resolution }, 2);
        put_colors();
        put_interleaved(0, width * height, planes);
        pad_to(resolution == 1 ? 32066 : 32034);
        assert_image("degas", width, height, argb);
        written_size = 32033;
        assert_refused("cut.pi1", "truncated");

        written[0] = 0x80;
        written_size = 34;
        for (int i = 0; i < height * planes * width / 40; i++) {
            const int first = i / (width / 40) / planes * width + i % (width / 40) * 40,
                      plane = i / (width / 40) % planes;
            bool same = true;
            for (int byte = 1; byte < 5; byte++)
                same &= plane_bits(first + 8 * byte, 8, plane) == plane_bits(first, 8, plane);
            put_little(same ? 252 : 4, 1);
            for (int byte = 0; byte < (same ? 1 : 5); byte++) put_little(plane_bits(first + 8 * byte, 8, plane), 1);
        }
        assert_image("PACKED.PC1", width, height, argb);
        written_size--;
        assert_refused("cut.pc1", "truncated");
    }
}

static void stos_sprites_have_masks_and_hot_spots(void **state)
{
    (void)state;
    enum { FIRST = 16 * 3, BOTH = FIRST + 32 * 2 };
    invent_picture(BOTH, 4);
    memset(indices, 0, 2);
    argb[0] = 0;
    argb[1] = OPAQUE | 109; /* colour 0 where the mask is closed */
    for (int i = 2; i < BOTH; i++) argb[i] = indices[i] ? argb[i] : argb[1];
    START_TEXT("Lionpoubnk\0\0\0\1\x81\0\1\0"
               "\x19\x86\x19\x87"
               "\0\0\0\x12\0\0\1\0\0\0\1\0"
               "\0\2\0\0\0\0");
    put_big(2 * 8 + 36, 4);
    PUT_TEXT("\1\3\7\2");
    put_big(2 * 8 + 36 + FIRST / 16 * 10, 4);
    PUT_TEXT("\2\2\0\0PALT");
    put_colors();
    PUT_TEXT("\x80\0\0\0\0\0");
    put_interleaved(0, FIRST, 4);
    pad_to(written_size + 8);
    put_interleaved(FIRST, BOTH - FIRST, 4);
    fbk_images *images = assert_frames("SPRITES.MBK", 2, argb);
    require(images->frames[0].hot_spot.x == 7 && images->frames[0].hot_spot.y == 2 &&
            images->frames[1].surface->width == 32);
    fbk_images_free(images);
    written_size--;
    assert_refused("CUT.MBK", "truncated");
    patch_little(18, 0x57014913, 4);
    assert_refused("MUSIC.MBK", "neither sprites nor a screen");
}

/* Writes a zero and then each byte that differs from the one before, and sets a flag for each of those. */
static void put_changes(const uint8_t *bytes, int count, uint8_t *flags)
{
    put_little(0, 1);
    memset(flags, 0, (size_t)(count + 7) / 8);
    for (int i = 0; i < count; i++) {
        if (bytes[i] == (i ? bytes[i - 1] : 0)) continue;
        put_little(bytes[i], 1);
        flags[i / 8] |= (uint8_t)(128 >> i % 8);
    }
}

static void stos_screens_packed_and_plain(void **state)
{
    (void)state;
    invent_picture(64000, 4);
    START_TEXT("Lionpoubnk\0\0\0\5\x82\0\x80\0");
    put_interleaved(0, 64000, 4);
    put_colors();
    assert_image("SCREEN.MBK", 320, 200, argb);

    static uint8_t bytes[32000], flags[4000], flags_of_flags[500];
    for (int plane = 0, count = 0; plane < 4; plane++)
        for (int top = 0; top < 200; top += 5)
            for (int x = 0; x < 320; x += 8)
                for (int y = top; y < top + 5; y++) bytes[count++] = (uint8_t)plane_bits(y * 320 + x, 8, plane);
    START_TEXT("Lionpoubnk\0\0\0\5\x81\0\x80\0"
               "\x06\x07\x19\x63"
               "\0\0\0\0\0\0\0\x14\0\x28\0\0\0\5");
    pad_to(18 + 38);
    put_colors();
    put_changes(bytes, 32000, flags);
    patch_little(18 + 20, __builtin_bswap32((uint32_t)written_size - 18), 4);
    put_changes(flags, 4000, flags_of_flags);
    patch_little(18 + 24, __builtin_bswap32((uint32_t)written_size - 18), 4);
    put_bytes(flags_of_flags, 500);
    assert_image("PACKED.MBK", 320, 200, argb);
    written_size--;
    assert_refused("CUT.MBK", "truncated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spf_goes_out_and_comes_back),   cmocka_unit_test(bld_finds_its_plt_in_any_case),
        cmocka_unit_test(degas_plain_and_compressed),    cmocka_unit_test(stos_sprites_have_masks_and_hot_spots),
        cmocka_unit_test(stos_screens_packed_and_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
