/*
 * Every image format, and fitting the result to a palette.
 * Samples: bmp pcx gif retro png/freedoom
 * Seeds: test_bmp_pcx test_gif test_heritage test_jpeg
 */
#include "fb/image/shrink.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = { "a", "a.spf", "a.bld", "a.pi1" };
    struct fbk_picture picture;
    if (fbk_picture_decode((struct fbk_source){ data, size, names[size % 4] }, &picture) == 0 &&
        picture.pixel_count < 5000) {
        const fbk_image_options options = { .max_colors = (int)(size / 4 % 5),
                                            .dither = size & 32,
                                            .own_palette = size & 64 };
        const fbk_image_options smaller = { .max_width = (int)(size % 7), .magenta_key = true };
        fbk_picture_shrink(&picture, "a", &smaller, picture.indices && size & 128);
        fbk_palette *palette = fbk_palette_new();
        fbk_images_free(fbk_picture_import(&picture, "a", palette, &options));
        fbk_palette_free(palette);
    }
    fbk_picture_release(&picture);
    return 0;
}
