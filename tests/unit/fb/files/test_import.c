/* How images share a palette, and PNG out and in. */
#include "core/files/file.h"
#include "fb/image/png.h"
#include "fb/palette.h"
#include "tests/unit/fb/files/writer.h"

#include <math.h>

enum { SIDE = 128, COUNT = SIDE * SIDE };

static uint32_t argb[COUNT];
static fbk_palette *palette;

static int start_afresh(void **state)
{
    (void)state;
    fbk_palette_reset(palette);
    return 0;
}

/* As a top-down BMP, which needs no optional library. */
static const char *save_picture(void)
{
    START_TEXT("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x80\0\0\0\x80\xff\xff\xff\1\0\x18\0");
    pad_to(54);
    for (int i = 0; i < COUNT; i++) put_little(argb[i], 3);
    return save_file("picture.bmp");
}

static void invent_colors(int count, uint32_t first)
{
    for (int i = 0; i < COUNT; i++) argb[i] = OPAQUE | (first + (uint32_t)(i % count) * 0x010305) % 0x1000000;
}

static void invent_photo(void)
{
    for (uint32_t i = 0; i < COUNT; i++)
        argb[i] = OPAQUE | i % SIDE * 2 << 16 | i / SIDE * 2 << 8 | (i % SIDE + i / SIDE) / 2;
}

/* The root of the mean square error of a channel, between the means of squares of `blur` pixels. */
static double load_error(fbk_image_options options, int blur)
{
    fbk_surface *surface = fbk_image_load(save_picture(), palette, &options);
    require(surface);
    double sum = 0;
    const int across = SIDE / blur;
    for (int square = 0; square < across * across * 3; square++) {
        const int corner = (square / 3 / across * SIDE + square / 3 % across) * blur, shift = square % 3 * 8;
        double error = 0;
        for (int i = 0; i < blur * blur; i++) {
            const int at = corner + i / blur * SIDE + i % blur;
            require(options.own_palette || surface->pixels[at]);
            error +=
                (double)(fbk_palette_color(palette, surface->pixels[at]) >> shift & 255) - (argb[at] >> shift & 255);
        }
        sum += pow(error / blur / blur, 2);
    }
    fbk_surface_free(surface);
    return sqrt(sum / across / across / 3);
}

static void images_load_exactly_while_there_is_room(void **state)
{
    (void)state;
    fbk_palette_set(palette, 16, 0x010305);
    invent_colors(140, 0); /* black, which is named, and the game's own colour */
    require(load_error((fbk_image_options){ 0 }, 1) == 0);
    require(load_error((fbk_image_options){ .dither = true }, 1) == 0);
    invent_colors(100, 0x700000);
    require(load_error((fbk_image_options){ 0 }, 1) == 0);
    assert_int_equal(fbk_palette_count(palette, FBK_ENTRY_FREE), 0);

    invent_photo();
    argb[0] = 0x010305;
    fbk_surface *photo = fbk_image_load(save_picture(), palette, NULL);
    require(photo && !memchr(photo->pixels, 16, COUNT) && !memchr(photo->pixels, 0, COUNT));
    assert_int_equal(fbk_palette_color(palette, 16), 0x010305);
    fbk_surface_free(photo);

    fbk_palette_gradient(palette, 0, FBK_COLORS, 0, 0xffffff);
    require(!fbk_image_load(save_picture(), palette, NULL) && !fbk_image_load(save_picture(), NULL, NULL));
}

static void all_256_colours_load_exactly_as_their_own_palette(void **state)
{
    (void)state;
    invent_colors(256, 5);
    require(load_error((fbk_image_options){ .own_palette = true }, 1) == 0);
}

/* The photo is a flat sheet in the colour cube, 264 by 264. Cut into n squares, its error is 264 / √(18 n). */
static void quantising_comes_near_the_ideal(void **state)
{
    (void)state;
    invent_photo();
    require(load_error((fbk_image_options){ 0 }, 1) < 1.1 * 264 / sqrt(18 * 240));
    fbk_palette_reset(palette);
    require(load_error((fbk_image_options){ .max_colors = 16 }, 1) < 1.1 * 264 / sqrt(18 * 16));
    assert_int_equal(fbk_palette_reserve(palette, 224), 16);
    require(load_error((fbk_image_options){ .dither = true }, 8) < 0.6 * load_error((fbk_image_options){ 0 }, 8));
}

static void read_back(const char *name)
{
    struct fbk_bytes bytes;
    require(fbk_file_read(scratch_path(name), sizeof written, &bytes) == 0);
    start_file(bytes.data, bytes.size);
    free(bytes.data);
}

static void png_keeps_alpha_magenta_and_indices(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("built without CONFIG_PNG");
    const uint32_t pixels[] = { 0xffff00ff, 0x7f102030, 0x80102030, 0xff000000 };
    require(fbk_png_write_argb(scratch_path("out.png"), pixels, 2, 2) == 0);
    read_back("out.png");
    assert_image("alpha.png", 2, 2, (uint32_t[]){ 0xffff00ff, 0, 0xff102030, 0xff000000 });
    require(fbk_png_write_rgb(scratch_path("out.png"), pixels, 2, 2) == 0);
    read_back("out.png");
    assert_image("rgb.png", 2, 2, (uint32_t[]){ 0, 0xff102030, 0xff102030, 0xff000000 });
    written_size -= 20;
    assert_refused("cut.png", "truncated");

    fbk_surface *kept = fbk_image_load(scratch_path("rgb.png"), palette, &(fbk_image_options){ .keep_magenta = true });
    require(kept && loaded_argb(kept, palette, 0) == 0xffff00ff);
    kept->pixels[1] = 0;
    require(fbk_image_save(scratch_path("indexed.PNG"), kept, palette) == 0);
    fbk_palette_reset(palette);
    fbk_surface *back =
        fbk_image_load(scratch_path("indexed.PNG"), palette, &(fbk_image_options){ .own_palette = true });
    require(back && memcmp(back->pixels, kept->pixels, 4) == 0 && loaded_argb(back, palette, 2) == 0xff102030);
    fbk_surface_free(kept);
    fbk_surface_free(back);
}

static void magenta_is_a_key_only_in_sprites_sheets_and_fonts(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT; i++) argb[i] = i % 2 ? 0xff00ff : 0x204060;
    const char *path = save_picture();
    fbk_surface *picture = fbk_image_load(path, palette, NULL), *target = fbk_surface_new(2, 1);
    fbk_surface *keyed = fbk_image_load(path, palette, &(fbk_image_options){ .magenta_key = true });
    fbk_sprite *sprite = fbk_sprite_load(path, palette);
    fbk_sheet *sheet = fbk_sheet_load(path, palette, NULL);
    fbk_font *font = fbk_font_new(picture, 2, 1, NULL);
    require(picture && keyed && sprite && sheet && font && loaded_argb(picture, palette, 1) == 0xffff00ff);
    require(!keyed->pixels[1] && !fbk_sprite_pixel(sprite, 1, 0) && !fbk_sprite_pixel(sheet->sprites[0], 1, 0));
    fbk_text_with(target, 0, 0, &(fbk_text_options){ .font = font }, "A");
    require(target->pixels[0] == picture->pixels[0] && !target->pixels[1]);
    fbk_font_free(font), fbk_sheet_free(sheet), fbk_sprite_free(sprite);
    fbk_surface_free(picture), fbk_surface_free(keyed), fbk_surface_free(target);
}

#define TEST(name) cmocka_unit_test_setup(name, start_afresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(images_load_exactly_while_there_is_room), TEST(all_256_colours_load_exactly_as_their_own_palette),
        TEST(quantising_comes_near_the_ideal),         TEST(magenta_is_a_key_only_in_sprites_sheets_and_fonts),
        TEST(png_keeps_alpha_magenta_and_indices),
    };
    palette = fbk_palette_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fbk_palette_free(palette);
    return failures;
}
