/*
 * The font formats that fbkit parses itself (PSF, BMFont, rendered fonts and GPOS), and the input as text to lay out.
 * Samples: font/kbd
 * Seeds: test_psf test_bmfont test_freetype
 */
#include "core/memory.h"
#include "fb/text/formats/formats.h"
#include "fb/text/formats/gpos.h"
#include "tests/fuzz/fuzz.h"

#include <fbkit.h>
#include <stdio.h>
#include <unistd.h>

static char folder[] = "/tmp/fbkit-fuzz-XXXXXX";
static const char *const pages[] = { "page 0.png", "page 1.png", "gold.png" };

static void remove_pages(void)
{
    for (int i = 0; i < FBK_COUNT(pages); i++) {
        char *path = fbk_format("%s/%s", folder, pages[i]);
        unlink(path);
        free(path);
    }
    rmdir(folder);
}

/* The images that the seeds name. */
static void make_pages(fbk_palette *palette)
{
    fbk_surface *page = fbk_surface_new(16, 16);
    if (!page || !mkdtemp(folder)) abort();
    for (int i = 0; i < FBK_COUNT(pages); i++) {
        for (int at = 0; at < 256; at++) page->pixels[at] = (uint8_t)(at % (5 + 3 * i) + (i == 1));
        char *path = fbk_format("%s/%s", folder, pages[i]);
        fbk_image_save(path, page, palette);
        free(path);
    }
    fbk_surface_free(page);
    atexit(remove_pages);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static fbk_palette *palette;
    if (!palette) make_pages(palette = fbk_palette_new());
    const struct fbk_source source = { data, size, "a" };
    struct fbk_gpos gpos;
    fbk_gpos_open(&gpos, source);
    for (int i = 0; i < 16; i++) fbk_gpos_kerning(&gpos, 36 + i, 57 + i * 3);

    struct fbk_asset file = { .data = data, .size = size, .path = fbk_format("%s/a", folder) };
    const fbk_font_options how = { .sharp = size & 4, .palette = size & 8 ? palette : NULL };
    fbk_font *font = fbk_font_gunzip(&file) < 0 || fbk_is_freetype((struct fbk_source){ file.data, file.size, "a" })
                         ? NULL
                         : fbk_font_read(&file, &how);
    fbk_asset_close(&file);

    fbk_surface *surface = fbk_surface_new(90, 40);
    fbk_surface_set_palette(surface, palette);
    const size_t length = FBK_MIN(size, 400);
    char *text = fbk_format("AéLг%.*s", (int)length, length ? (const char *)data + size - length : "");
    const fbk_text_options options = { .font = font,
                                       .scale = (int)(size % 3),
                                       .wrap = (int)(size % 2000),
                                       .align = size / 3 % 3,
                                       .markup = size & 1,
                                       .fallback = size & 2 ? fbk_font_builtin() : NULL };
    fbk_text_line lines[4];
    fbk_text_lines(&options, text, lines, FBK_COUNT(lines));
    fbk_text_reveal(surface, 5, -3, &options, (int)(size % 500), text);
    free(text);
    fbk_surface_free(surface);
    fbk_font_free(font);
    return 0;
}
