/* Other people's images, palettes and fonts, against the results that come with them. */
#include "core/files/file.h"
#include "fb/color/file.h"
#include "fb/image/picture.h"
#include "tests/unit/fb/files/writer.h"

#include <glob.h>
#include <limits.h>

static void for_each_sample(const char *pattern, size_t least, void (*check)(const char *path))
{
    const char *full = sample_path(pattern);
    if (!CONFIG_PNG) skip_because("the samples need CONFIG_PNG");
    if (!CONFIG_GIF) skip_because("the samples need CONFIG_GIF");
    glob_t found;
    require(glob(full, GLOB_BRACE, NULL, &found) == 0 && found.gl_pathc >= least);
    for (size_t i = 0; i < found.gl_pathc; i++) check(found.gl_pathv[i]);
    globfree(&found);
}

/* The file whose name is `path`, less all from its last `cut` if that is not 0, and then `ending`. */
static const char *related(const char *path, char cut, const char *ending)
{
    static char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s%s", (int)(strrchr(path, cut) - path + (cut == '/')), path, ending);
    return name;
}

static struct fbk_bytes read_whole(const char *path)
{
    struct fbk_bytes bytes;
    require(fbk_file_read(path, 1 << 24, &bytes) == 0);
    return bytes;
}

static bool alike(uint32_t a, uint32_t b, int tolerance)
{
    for (int shift = a >> 24 || b >> 24 ? 0 : 24; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > tolerance) return false;
    return true;
}

/* The decoder must give the reference, and with up to 240 colours so must the public call. */
static void check_pixels(const char *path, const uint32_t *wanted, size_t count)
{
    const int tolerance = strstr(strrchr(path, '/'), "16") != NULL;
    struct fbk_picture picture;
    require(fbk_picture_load(path, &picture) == 0 && picture.pixel_count == count);
    fbk_palette *palette = fbk_palette_new();
    fbk_images *images = fbk_images_load(path, palette, &(fbk_image_options){ .keep_magenta = true });
    require(images);
    const bool exact = fbk_palette_free_entries(palette) >= 16 && !picture.argb;
    const size_t frame_size = count / (size_t)images->count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t decoded = fbk_picture_argb(&picture, i);
        const uint32_t loaded = loaded_argb(images->frames[i / frame_size].surface, palette, (int)(i % frame_size));
        if (!alike(decoded, wanted[i], tolerance) ||
            !alike(loaded, decoded >> 31 ? decoded | OPAQUE : 0, exact ? 0 : 48))
            fail_msg("%s, pixel %zu: decoded %08x and loaded %08x, not %08x", path, i, decoded, loaded, wanted[i]);
    }
    fbk_images_free(images);
    fbk_palette_free(palette);
    fbk_picture_release(&picture);
}

static uint32_t wanted[1 << 20];

static size_t add_rgba(const char *path, size_t count)
{
    const struct fbk_bytes bytes = read_whole(path);
    for (size_t i = 0; i < bytes.size; i += 4)
        wanted[count++] = fbk_big32(bytes.data + i) >> 8 | (uint32_t)bytes.data[i + 3] << 24;
    free(bytes.data);
    return count;
}

static void check_by_rgba(const char *path)
{
    check_pixels(path, wanted, add_rgba(related(path, '.', ".rgba"), 0));
}

static void check_by_png(const char *path)
{
    struct fbk_picture reference;
    require(fbk_picture_load(related(path, 0, ".ref.png"), &reference) == 0);
    for (size_t i = 0; i < reference.pixel_count; i++) wanted[i] = fbk_picture_argb(&reference, i);
    check_pixels(path, wanted, reference.pixel_count);
    fbk_picture_release(&reference);
}

static void check_by_conf(const char *path)
{
    const struct fbk_bytes conf = read_whole(related(path, '.', ".conf"));
    const char *text = (const char *)conf.data, *delay = strstr(text, "delay = ");
    size_t count = 0;
    char name[100];
    for (const char *at = text; (at = strstr(at + 1, "pixels = ")) && sscanf(at, "pixels = %99s", name) == 1;)
        count = add_rgba(related(path, '/', name), count);
    check_pixels(path, wanted, count);
    fbk_images *images = fbk_images_load(path, NULL, NULL);
    require(images && images->plays == !strstr(text, "loop-count = infinite"));
    assert_int_equal(images->frames[0].milliseconds, delay ? strtol(delay + 8, NULL, 10) * 10 : 0);
    fbk_images_free(images);
    free(conf.data);
}

static void check_refused(const char *path)
{
    require(!fbk_image_load(path, NULL, NULL));
    assert_error_mentions("BSAVE");
}

static void images(void **state)
{
    (void)state;
    for_each_sample("png/*/*.png", 100, check_by_rgba);
    for_each_sample("{bmp/*/*.bmp,pcx/*/*.pcx,gif/sdl_image/*.gif,retro/degas/*.pc1}", 22, check_by_png);
    for_each_sample("gif/pygif/*.gif", 12, check_by_conf);
    for_each_sample("retro/bsave/*.bsv", 4, check_refused);
}

static struct fbk_color_list list, other;

static void check_palette_text(const char *path)
{
    require(fbk_color_list_load(path, &list) == 0);
    const struct fbk_bytes text = read_whole(path);
    int count = 0;
    for (char *line = strtok((char *)text.data, "\n"); line; line = strtok(NULL, "\n")) {
        unsigned red = 0, green = 0, blue = 0;
        /* NOLINTNEXTLINE(cert-err34-c): the plainest reading there is */
        const int found = sscanf(line, strstr(path, ".hex") ? "%2x%2x%2x" : "%u %u %u", &red, &green, &blue);
        if (found == 3) assert_int_equal(list.rgb[count++], red << 16 | green << 8 | blue);
    }
    assert_int_equal(list.count, count);
    free(text.data);
}

static void assert_same_colors(const char *name, const char *text_name, int count)
{
    require(fbk_color_list_load(sample_path(name), &list) == 0 &&
            fbk_color_list_load(sample_path(text_name), &other) == 0);
    require(list.count >= count && memcmp(list.rgb, other.rgb, (size_t)count * sizeof *list.rgb) == 0);
}

static void palettes(void **state)
{
    (void)state;
    for_each_sample("palette/{*/*.gpl,cyotek/*.pal,*/*.psppalette,*/*.hex}", 16, check_palette_text);
    assert_same_colors("palette/anypalette/KDE40.colors.out.act", "palette/anypalette/KDE40.colors.out.psppalette", 40);
    assert_same_colors("palette/anypalette/KDE40.colors.out.pal", "palette/anypalette/KDE40.colors.out.psppalette", 40);
    assert_same_colors("palette/cyotek/db32.act", "palette/cyotek/db32.gpl", 32);
    const char *raw = sample_path("palette/freedoom/playpal-base.lmp");
    const struct fbk_bytes bytes = read_whole(raw);
    require(fbk_color_list_load(raw, &list) == 0 && list.count == 256);
    for (int i = 0; i < 768; i++) assert_int_equal(list.rgb[i / 3] >> (16 - i % 3 * 8) & 255, bytes.data[i]);
    free(bytes.data);
}

static void check_glyph(const fbk_font *font, const uint8_t *file, long glyph, long code)
{
    const bool old = file[0] == 0x36;
    const int width = old ? 8 : file[28], height = old ? file[3] : file[24], pitch = (width + 7) / 8;
    const uint8_t *bits = file + (old ? 4 : 32) + glyph * pitch * height;
    uint8_t text[4] = { (uint8_t)code };
    if (code >= 0x80) memcpy(text, (uint8_t[]){ (uint8_t)(0xc0 | code >> 6), 0x80 | (code & 63) }, 2);
    if (code >= 0x800)
        memcpy(text, (uint8_t[]){ (uint8_t)(0xe0 | code >> 12), 0x80 | (code >> 6 & 63), 0x80 | (code & 63) }, 3);
    fbk_surface *surface = fbk_surface_new(width, height);
    require(surface);
    fbk_text_with(surface, 0, 0, &(fbk_text_options){ .font = font, .color = 1 }, "%s", (char *)text);
    for (int i = 0; i < width * height; i++)
        if (surface->pixels[i] != (bits[i / width * pitch + i % width / 8] >> (7 - i % width % 8) & 1))
            fail_msg("U+%04lx", code);
    fbk_surface_free(surface);
}

static void check_font(const char *path)
{
    fbk_font *font = fbk_font_load(path);
    require(font);
    const struct fbk_bytes file = read_whole(path);
    struct fbk_bytes table = { 0 };
    static bool seen[0x10000];
    memset(seen, 0, sizeof seen);
    if (strstr(path, "lat9-08"))
        for (int code = ' '; code < 256; code++) check_glyph(font, file.data, code, code);
    else
        table = read_whole(related(path, 0, ".table.txt"));
    for (char *line = table.data ? strtok((char *)table.data, "\n") : NULL; line; line = strtok(NULL, "\n")) {
        for (char *at = line; (at = strstr(at, "U+"));) {
            const bool continues = at[-2] == ',';
            const long code = strtol(at + 2, &at, 16);
            if (code < ' ' || code == 0xfeff || continues || *at == ',' || seen[code]) continue;
            seen[code] = true;
            check_glyph(font, file.data, strtol(line, NULL, 16), code);
        }
    }
    require(!table.data || seen['A']);
    free(table.data);
    free(file.data);
    fbk_font_free(font);
}

/* pbmtext drew the reference, black on white. */
static void check_bdf(const char *path)
{
    const struct fbk_bytes file = read_whole(related(path, 0, ".hello.pbm"));
    char *end;
    const int width = (int)strtol((const char *)file.data + 2, &end, 10), height = (int)strtol(end, &end, 10);
    const uint8_t *bits = (const uint8_t *)end + 1;
    fbk_font *font = fbk_font_load(path);
    fbk_surface *drawn = fbk_surface_new(width, height);
    require(file.data[1] == '4' && font && drawn && fbk_font_height(font) == height);
    fbk_text_with(drawn, 0, 0, &(fbk_text_options){ .font = font, .color = 1 }, "Hello, World! 0123456789");
    for (int i = 0; i < width * height; i++)
        assert_int_equal(drawn->pixels[i],
                         bits[i / width * ((width + 7) / 8) + i % width / 8] >> (7 - i % width % 8) & 1);
    fbk_surface_free(drawn);
    fbk_font_free(font);
    free(file.data);
}

/* Tamzen comes as both BDF and PSF. */
static void check_twins(const char *path)
{
    fbk_font *fonts[] = { fbk_font_load(path), fbk_font_load(related(path, '/', "Tamzen8x16.psf")) };
    fbk_surface *drawn[] = { fbk_surface_new(400, 16), fbk_surface_new(400, 16) };
    for (int i = 0; i < 2; i++) {
        require(fonts[i]);
        fbk_text_with(drawn[i], 0, 0, &(fbk_text_options){ .font = fonts[i] }, "Hello, World! 0123456789 jé");
        fbk_font_free(fonts[i]);
    }
    assert_memory_equal(drawn[0]->pixels, drawn[1]->pixels, 400 * 16);
    fbk_surface_free(drawn[0]), fbk_surface_free(drawn[1]);
}

static void fonts(void **state)
{
    (void)state;
    for_each_sample("font/*/*.{psf,psfu}", 8, check_font);
    if (!CONFIG_FREETYPE) skip_because("BDF fonts need CONFIG_FREETYPE");
    for_each_sample("font/spleen/*.bdf", 2, check_bdf);
    for_each_sample("font/tamzen/*.bdf", 1, check_twins);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(images), cmocka_unit_test(palettes), cmocka_unit_test(fonts) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
