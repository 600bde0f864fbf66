/*
 * Palette files, PSF fonts, and the input as text to lay out.
 * Samples: palette font/kbd
 * Seeds: test_palette_files test_psf
 */
#include "fb/color/file.h"
#include "fb/text/psf.h"
#include "tests/fuzz/fuzz.h"

#include <fbkit/surface.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = { "a", "a.act", "a.plt" };
    static struct fbk_color_list list;
    const struct fbk_source source = { data, size, names[size ? data[size - 1] % 3 : 0] };
    fbk_color_list_decode(source, &list);

    fbk_font *font = fbk_psf_decode(source);
    fbk_surface *surface = fbk_surface_new(90, 40);
    const size_t length = size < 100 ? size : 100;
    const fbk_text_options options = {
        .font = font, .scale = (int)(size % 3), .wrap = (int)(size % 200), .align = size / 3 % 3
    };
    if (surface && length)
        fbk_text_with(surface, 5, -3, &options, "%.*s", (int)length, (const char *)data + size - length);
    fbk_surface_free(surface);
    fbk_font_free(font);
    return 0;
}
