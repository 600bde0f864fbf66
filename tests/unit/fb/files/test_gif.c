#include "tests/unit/fb/files/writer.h"

#define R UINT32_C(0xffff0000)
#define G UINT32_C(0xff00ff00)
#define B UINT32_C(0xff0000ff)
#define M UINT32_C(0xffff00ff)

enum { KEEP = 1, CLEAR, UNDO, INTERLACED = 0x40, OWN_COLORS = 0x81 };

static void start_gif(int width, int height)
{
    if (!CONFIG_GIF) skip_because("built without CONFIG_GIF");
    START_TEXT("GIF89a");
    put_little(width, 2);
    put_little(height, 2);
    PUT_TEXT("\x81\0\0"
             "\xff\0\0"
             "\0\xff\0"
             "\0\0\xff"
             "\xff\0\xff");
}

/* With seven bits a pixel, each LZW code is a byte, and a few pixels need no compression. */
static void put_frame(fbk_rect area, int disposal, int transparent, int flags, const char *digits)
{
    put_bytes(
        (uint8_t[]){ '!', 0xf9, 4, (uint8_t)(disposal << 2 | (transparent >= 0)), 7, 0, (uint8_t)transparent, 0, ',' },
        9);
    for (int i = 0; i < 4; i++) put_little((int[]){ area.x, area.y, area.w, area.h }[i], 2);
    put_little(flags, 1);
    if (flags == OWN_COLORS)
        PUT_TEXT("\1\2\3"
                 "\0\0\0"
                 "\0\0\0"
                 "\0\0\0");
    put_bytes((uint8_t[]){ 7, (uint8_t)(strlen(digits) + 2), 128 }, 3);
    while (*digits) put_little(*digits++ - '0', 1);
    PUT_TEXT("\x81\0");
}

static void frames_are_put_together(void **state)
{
    (void)state;
    start_gif(3, 1);
    PUT_TEXT("!\xff\x0bNETSCAPE2.0\3\1\2\0\0");
    put_frame((fbk_rect){ 0, 0, 2, 1 }, KEEP, -1, 0, "03");
    put_frame((fbk_rect){ 0, 0, 3, 1 }, UNDO, 0, 0, "012");
    put_frame((fbk_rect){ 0, 0, 1, 1 }, CLEAR, -1, 0, "2");
    put_frame((fbk_rect){ 2, 0, 2, 2 }, UNDO, -1, OWN_COLORS, "0111");
    put_frame((fbk_rect){ 9, 9, 1, 1 }, KEEP, -1, 0, "1");
    PUT_TEXT(";");
    fbk_images *images =
        assert_frames("five.gif", 5, (uint32_t[]){ R, M, 0, R, G, B, B, M, 0, 0, M, 0xff010203, 0, M, 0 });
    require(images->plays == 3 && images->frames[4].milliseconds == 70);
    fbk_images_free(images);

    fbk_palette *palette = fbk_palette_new();
    fbk_surface *first = fbk_image_load(scratch_path("five.gif"), palette, NULL);
    require(first && loaded_argb(first, palette, 0) == R && loaded_argb(first, palette, 1) == M);
    assert_int_equal(fbk_palette_reserve(palette, 238), 16);
    fbk_surface_free(first);
    fbk_palette_free(palette);
}

static void interlacing_magenta_and_indices(void **state)
{
    (void)state;
    start_gif(1, 9);
    put_frame((fbk_rect){ 0, 0, 1, 9 }, 0, -1, INTERLACED, "001223333");
    assert_image("interlaced.gif", 1, 9, (uint32_t[]){ R, 0, B, 0, G, 0, B, 0, R });
    fbk_surface *indices = fbk_image_load(scratch_path("interlaced.gif"), NULL, NULL);
    require(indices && memcmp(indices->pixels, "\0\3\2\3\1\3\2\3\0", 9) == 0);
    fbk_surface_free(indices);
    written_size -= 3;
    assert_refused("cut.gif", "truncated");
}

static void huge_and_empty_gifs_are_refused(void **state)
{
    (void)state;
    start_gif(16000, 16000);
    put_frame((fbk_rect){ 0, 0, 1, 1 }, 0, -1, 0, "1");
    assert_refused("bomb.gif", "limit");
    start_gif(1, 1);
    put_frame((fbk_rect){ 0, 0, 65535, 1 }, 0, -1, 0, "1");
    assert_refused("wide.gif", "limit");
    start_gif(1, 1);
    assert_refused("empty.gif", "no frames");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_put_together),
        cmocka_unit_test(interlacing_magenta_and_indices),
        cmocka_unit_test(huge_and_empty_gifs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
