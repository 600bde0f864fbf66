/* JPEG files that libjpeg writes from known pictures, and scaling any image down. */
#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/image/shrink.h"
#include "tests/unit/fb/files/writer.h"
#include "tests/unit/fb/sharing/paintings.h"

#include <math.h>
#if CONFIG_JPEG
#include <jpeglib.h>
#endif

enum { WIDTH = 192, HEIGHT = 128 };
static const uint32_t corners[4] = { 0xe02020, 0x20c040, 0x2040e0, 0xf0e060 }; /* by rows */

/* Four rectangles, or for one component their greens. `orientation` 0 writes no EXIF data. */
static void write_jpeg(int components, bool progressive, int orientation, bool big_endian)
{
#if CONFIG_JPEG
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = { .err = jpeg_std_error(&errors) };
    jpeg_create_compress(&jpeg);
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &file, &size);
    jpeg.image_width = WIDTH, jpeg.image_height = HEIGHT, jpeg.input_components = components;
    jpeg.in_color_space = components == 1 ? JCS_GRAYSCALE : components == 3 ? JCS_RGB : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    start_file(big_endian ? "Exif\0\0MM" : "Exif\0\0II", 8);
    const uint32_t fields[][2] = { { 42, 2 }, { 8, 4 },     { 2, 2 }, { 0x100, 2 }, { 4, 2 },           { 1, 4 },
                                   { 9, 4 },  { 0x112, 2 }, { 3, 2 }, { 1, 4 },     { orientation, 2 }, { 0, 2 } };
    for (int i = 0; i < FBK_COUNT(fields); i++) (big_endian ? put_big : put_little)(fields[i][0], (int)fields[i][1]);
    if (orientation) jpeg_write_marker(&jpeg, JPEG_APP0 + 1, written, (unsigned)written_size);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH * 4];
        for (int i = 0; i < WIDTH * components; i++) {
            const uint32_t rgb = corners[y * 2 / HEIGHT * 2 + i / components * 2 / WIDTH];
            const int channel = components == 1 ? 1 : i % components;
            row[i] = (uint8_t)(channel == 3 ? 128 : rgb >> (16 - 8 * channel));
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){ row }, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    start_file(file, size);
    free(file);
#else
    (void)components, (void)progressive, (void)orientation, (void)big_endian;
    skip_because("built without CONFIG_JPEG");
#endif
}

static void assert_corners(const fbk_image_options *options, int width, int height, const uint32_t wanted[4])
{
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *image = fbk_image_load(save_file("photo.jpg"), palette, options);
    require(image && image->width == width && image->height == height);
    for (int i = 0; i < 4; i++) {
        const int index = fbk_get_pixel(image, i % 2 * (width - 1), i / 2 * (height - 1));
        if (color_difference(fbk_palette_color(palette, index), wanted[i]) > 4)
            fail_msg("corner %d is %06x, not %06x", i, fbk_palette_color(palette, index), wanted[i]);
    }
    fbk_surface_free(image);
    fbk_palette_free(palette);
}

static void colour_grey_cmyk_and_progressive(void **state)
{
    (void)state;
    write_jpeg(3, true, 0, false);
    assert_corners(NULL, WIDTH, HEIGHT, corners);
    write_jpeg(1, false, 0, false);
    assert_corners(NULL, WIDTH, HEIGHT, (uint32_t[]){ 0x202020, 0xc0c0c0, 0x404040, 0xe0e0e0 });
    write_jpeg(4, false, 0, false); /* inverted inks, with half black */
    assert_corners(NULL, WIDTH, HEIGHT, (uint32_t[]){ 0x701010, 0x106020, 0x102070, 0x787030 });
}

/* EXIF names the sides of the view on which the stored first row and first column lie. */
static void every_orientation_at_full_size_and_scaled(void **state)
{
    (void)state;
    static const char *const sides[] = { "top left", "top right", "bottom right", "bottom left",
                                         "left top", "right top", "right bottom", "left bottom" };
    for (int orientation = 1; orientation <= 8; orientation++) {
        const bool right = strstr(sides[orientation - 1], "right"), bottom = strstr(sides[orientation - 1], "bottom");
        const bool rows_stand = orientation > 4;
        uint32_t wanted[4];
        for (int i = 0; i < 4; i++) {
            const int from_side = i % 2 != right, from_end = i / 2 != bottom;
            wanted[i] = rows_stand ? corners[from_side * 2 + from_end] : corners[from_end * 2 + from_side];
        }
        write_jpeg(3, false, orientation, orientation % 2);
        assert_corners(NULL, rows_stand ? HEIGHT : WIDTH, rows_stand ? WIDTH : HEIGHT, wanted);
        assert_corners(&(fbk_image_options){ .max_width = 54, .max_height = 60 }, rows_stand ? 40 : 54,
                       rows_stand ? 60 : 36, wanted);
    }
    assert_corners(&(fbk_image_options){ .max_width = 999 }, HEIGHT, WIDTH,
                   (uint32_t[]){ corners[1], corners[3], corners[0], corners[2] });
}

static void damage_is_refused(void **state)
{
    (void)state;
    write_jpeg(3, false, 6, true);
    try_mutations("damaged.jpg", 300, decode_image);
    written_size -= 100;
    assert_refused("cut.jpg", "truncated");
    write_jpeg(3, false, 0, false);
    uint8_t *frame = memmem(written, written_size, "\xff\xc0", 2);
    require(frame);
    frame[5] = frame[7] = 0x30;
    assert_refused("claims.jpg", "truncated");
    frame[5] = frame[7] = 0xf0;
    assert_refused("huge.jpg", "limit");
}

/* The mean over the area that a new pixel covers, of alpha or of a channel times alpha. */
static double area_mean(const struct painting *from, fbk_point size, int x, int y, int shift)
{
    const double across = (double)from->width / size.x, down = (double)from->height / size.y;
    double sum = 0;
    for (int row = (int)(y * down); row < from->height && row < (y + 1) * down; row++) {
        for (int column = (int)(x * across); column < from->width && column < (x + 1) * across; column++) {
            const uint32_t argb = from->argb[row * from->width + column];
            sum += (fmin(column + 1, (x + 1) * across) - fmax(column, x * across)) *
                   (fmin(row + 1, (y + 1) * down) - fmax(row, y * down)) * (argb >> 24) *
                   (shift < 24 ? argb >> shift & 255 : 1);
        }
    }
    return sum / across / down;
}

static void shrinking_takes_the_mean_of_each_area(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 200; round++) {
        struct painting *from = blank_painting(fbk_random_int(&random, 1, 60), fbk_random_int(&random, 1, 60));
        for (int i = 0; i < from->width * from->height; i++) from->argb[i] = fbk_random_bits(&random) | 1 << 24;
        const fbk_point size = { fbk_random_int(&random, 1, from->width), fbk_random_int(&random, 1, from->height) };
        uint32_t *out = fbk_alloc((size_t)size.x * size.y, sizeof *out);
        struct fbk_image_shrinker shrinker;
        require(out && fbk_image_shrinker_start(&shrinker, (fbk_point){ from->width, from->height }, size, out) == 0);
        for (int y = 0; y < from->height; y++) fbk_image_shrinker_add_row(&shrinker, &from->argb[y * from->width]);
        for (int i = 0; i < size.x * size.y; i++) {
            const double alpha = area_mean(from, size, i % size.x, i / size.x, 24);
            for (int shift = 0; shift < 32; shift += 8) {
                const double wanted = area_mean(from, size, i % size.x, i / size.x, shift) / (shift < 24 ? alpha : 1);
                require(fabs((out[i] >> shift & 255) - wanted) < 0.501);
            }
        }
        free(shrinker.sums);
        free(out);
    }
}

static void any_image_can_be_scaled_and_a_key_leaves_no_fringe(void **state)
{
    (void)state;
    START_TEXT("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\4\0\0\0\1\0\0\0\1\0\x18\0");
    pad_to(54);
    for (int i = 0; i < 4; i++) put_little(i ? 0x204060 : 0xff00ff, 3);
    fbk_palette *palette = fbk_palette_new();
    const fbk_image_options half = { .max_width = 2 };
    fbk_sprite *sprite = fbk_sprite_load_with(save_file("keyed.bmp"), palette, &half);
    require(sprite && sprite->width == 2 && fbk_palette_color(palette, fbk_sprite_pixel(sprite, 0, 0)) == 0x204060);
    START_TEXT("\4\1\1\2\3\4");
    fbk_surface *indices = fbk_image_load(save_file("a.spf"), NULL, &half);
    require(indices && indices->width == 2 && memcmp(indices->pixels, "\2\4", 2) == 0);
    require(!fbk_image_load(save_file("a.spf"), NULL, &(fbk_image_options){ .max_height = -1 }));
    fbk_surface_free(indices), fbk_sprite_free(sprite), fbk_palette_free(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_grey_cmyk_and_progressive),
        cmocka_unit_test(every_orientation_at_full_size_and_scaled),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(shrinking_takes_the_mean_of_each_area),
        cmocka_unit_test(any_image_can_be_scaled_and_a_key_leaves_no_fringe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
