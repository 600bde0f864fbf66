/* Loaders, the quantiser and colour tables. Times for one pixel stay level if the work grows only with its job. */
#define ALLEGRO_NO_MAGIC_MAIN
#include "tests/bench/harness.h"

#include <allegro.h>
#include <gif_lib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static fbk_palette *palette;

struct load {
    const char *path;
    fbk_image_options options;
};

static void load_ours(void *context)
{
    const struct load *load = context;
    fbk_palette_reset(palette);
    fbk_surface *surface = fbk_image_load(load->path, palette, &load->options);
    bench_require(surface, load->path);
    fbk_surface_free(surface);
}

/* With own_palette, both keep the file's indices. Otherwise Allegro makes a palette for the picture and maps it. */
static void load_theirs(void *context)
{
    const struct load *load = context;
    PALETTE colors;
    set_color_conversion(load->options.dither ? COLORCONV_TOTAL | COLORCONV_DITHER : COLORCONV_TOTAL);
    BITMAP *bitmap = load_bitmap(load->path, colors);
    bench_require(bitmap, load->path);
    destroy_bitmap(bitmap);
}

/* Only searching for colours has vector kernels. */
static void time_one(const char *name, bool searches, int operations, void *context, bench_batch *fbkit,
                     bench_batch *allegro)
{
    bench_run(&(struct bench_case){ .name = name,
                                    .context = context,
                                    .operations = operations,
                                    .fbkit = fbkit,
                                    .one_level = !searches,
                                    .peers = { { "Allegro", allegro } } });
}

static void time_load(const char *name, int pixels, struct load load, bool with_peer)
{
    time_one(name, with_peer && !load.options.own_palette, pixels, &load, load_ours, with_peer ? load_theirs : NULL);
}

static void write_gif(const fbk_surface *art, const PALETTE colors)
{
    int error;
    GifColorType table[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) table[i] = (GifColorType){ colors[i].r * 4, colors[i].g * 4, colors[i].b * 4 };
    ColorMapObject *map = GifMakeMapObject(FBK_COLORS, table);
    GifFileType *file = EGifOpenFileName("art.gif", false, &error);
    bench_require(file && EGifPutScreenDesc(file, art->width, art->height, 8, 0, map) &&
                      EGifPutImageDesc(file, 0, 0, art->width, art->height, false, NULL) &&
                      EGifPutLine(file, art->pixels, art->width * art->height) && EGifCloseFile(file, &error),
                  "the GIF is written");
    GifFreeMapObject(map);
}

static void write_pictures(int width, int height)
{
    fbk_random random = bench_random();
    fbk_surface *art = fbk_surface_new(width, height);
    BITMAP *indexed = create_bitmap_ex(8, width, height), *photo = create_bitmap_ex(24, width, height);
    bench_require(art && indexed && photo, "the pictures are made");
    for (int i = 0; i < width * height / 40; i++) {
        const int x = fbk_random_int(&random, 0, width), y = fbk_random_int(&random, 0, height);
        fbk_fill_circle(art, x, y, fbk_random_int(&random, 1, 9), 16 + i % 200);
    }
    for (int y = 0; y < height; y++) {
        memcpy(indexed->line[y], art->pixels + y * width, (size_t)width);
        for (int x = 0; x < width; x++)
            putpixel(photo, x, y,
                     makecol24(x * 240 / width + fbk_random_int(&random, 0, 15), y * 255 / height,
                               art->pixels[y * width + x]));
    }
    PALETTE colors;
    generate_332_palette(colors);
    fbk_palette_reset(palette);
    fbk_palette_fill(palette);
    bench_require(fbk_image_save("art.png", art, palette) == 0 && save_bmp("art.bmp", indexed, colors) == 0 &&
                      save_pcx("art.pcx", indexed, colors) == 0 && save_bmp("photo.bmp", photo, colors) == 0,
                  "the pictures are written");
    write_gif(art, colors);
    fbk_surface *back = fbk_image_load("./art.pcx", NULL, NULL);
    bench_require(back && memcmp(back->pixels, art->pixels, (size_t)width * height) == 0,
                  "Allegro's PCX loads as it was drawn");
    fbk_surface_free(back);
    fbk_surface_free(art);
    destroy_bitmap(indexed);
    destroy_bitmap(photo);
}

static void time_loaders(const char *heading, int width, int height)
{
    const int pixels = width * height;
    const fbk_image_options shared = { 0 }, own = { .own_palette = true };
    write_pictures(width, height);
    bench_heading(heading);
    time_load("BMP, its own palette", pixels, (struct load){ "./art.bmp", own }, true);
    time_load("PCX, its own palette", pixels, (struct load){ "./art.pcx", own }, true);
    time_load("BMP, sharing the palette", pixels, (struct load){ "./art.bmp", shared }, false);
    time_load("PNG, sharing the palette", pixels, (struct load){ "./art.png", shared }, false);
    time_load("GIF, sharing the palette", pixels, (struct load){ "./art.gif", shared }, false);
    time_load("24-bit BMP, quantised", pixels, (struct load){ "./photo.bmp", shared }, true);
    time_load("24-bit BMP, quantised and dithered", pixels, (struct load){ "./photo.bmp", { .dither = true } }, true);
}

static void our_blend(void *context)
{
    (void)context;
    fbk_blend_free(fbk_blend_new(palette, FBK_BLEND_MIX, 0.5F));
}

static void their_blend(void *context)
{
    static COLOR_MAP map;
    static RGB_MAP nearest;
    rgb_map = NULL;
    create_rgb_table(&nearest, context, NULL);
    rgb_map = &nearest;
    create_trans_table(&map, context, 128, 128, 128, NULL);
    rgb_map = NULL;
}

static void our_light(void *context)
{
    (void)context;
    fbk_remap_light(palette, 0, 0.5F);
}

static void our_palette_file(void *context)
{
    bench_require(fbk_palette_load(palette, context, 0) > 0, "the palette loads");
}

static void our_font_file(void *context)
{
    fbk_font *loaded = fbk_font_load(context);
    bench_require(loaded, "the font loads");
    fbk_font_free(loaded);
}

static void time_tables(const char *heading, int count)
{
    fbk_random random = bench_random();
    PALETTE colors = { 0 };
    fbk_palette_reset(palette);
    for (int i = 0; i < count; i++) {
        const uint32_t rgb = fbk_random_bits(&random);
        fbk_palette_set(palette, i, rgb);
        colors[i] = (RGB){ rgb >> 18 & 63, rgb >> 10 & 63, rgb >> 2 & 63, 0 };
    }
    char palette_path[] = "./colors.gpl", font_path[] = "./font.psf";
    FILE *file = fopen(font_path, "wb");
    bench_require(file && fbk_palette_save(palette_path, palette) == 0, "the files are written");
    fwrite((uint32_t[]){ 0x864ab572, 0, 32, 0, (uint32_t)count * 10, 16, 16, 8 }, 4, 8, file);
    for (int i = 0; i < count * 160; i++) fputc((int)(fbk_random_bits(&random) & 255), file);
    fclose(file);
    bench_heading(heading);
    time_one("translucency table", true, 1, colors, our_blend, their_blend);
    time_one("light table", true, 1, NULL, our_light, NULL);
    time_one("GIMP palette", false, 1, palette_path, our_palette_file, NULL);
    time_one("PSF font, 8×16", false, 1, font_path, our_font_file, NULL);
}

int main(void)
{
    char folder[] = "/tmp/fbkit-bench-XXXXXX";
    palette = fbk_palette_new();
    bench_require(palette && mkdtemp(folder) && chdir(folder) == 0, "a scratch folder is made");
    bench_require(install_allegro(SYSTEM_NONE, &errno, atexit) == 0, "Allegro starts");
    time_loaders("Loading 320×200, for one pixel", 320, 200);
    time_loaders("Loading 1000×640, for one pixel", 1000, 640);
    time_tables("Tables and files of 25 colours or 250 glyphs", 25);
    time_tables("Tables and files of 250 colours or 2,500 glyphs", 250);
    static const char *const files[] = { "art.png",   "art.bmp",    "art.pcx", "art.gif",
                                         "photo.bmp", "colors.gpl", "font.psf" };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) unlink(files[i]);
    return rmdir(folder) < 0;
}
