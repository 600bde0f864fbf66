/* Soft edges, real fonts, photographs, and loading into a palette that has run short. */
#include "tests/bench/harness.h"

#include <SDL_ttf.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include <jpeglib.h>

#define FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
enum { WIDTH = 320, HEIGHT = 200, PLACES = 256 };

static fbk_palette *palette;
static fbk_surface *screen;
static fbk_sprite *backdrop;
static fbk_point places[PLACES];

static SDL_Surface *new_picture(int width, int height)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    bench_require(picture, "SDL makes a surface");
    return picture;
}

/* A shaded ball whose edge fades over `edge` pixels. */
static SDL_Surface *ball(int size, double edge)
{
    SDL_Surface *picture = new_picture(size, size);
    for (int i = 0; i < size * size; i++) {
        const int row = i / size;
        const double distance = hypot(i % size + 0.5 - size / 2.0, row + 0.5 - size / 2.0);
        const double opacity = fmin(fmax((size / 2.0 - distance) / edge, 0), 1);
        ((uint32_t *)picture->pixels)[i] = (uint32_t)(opacity * 255) << 24 | (0xf0c040 - 0x181008 * (row * 6 / size));
    }
    return picture;
}

static void save_tiles(const char *name, fbk_random *random, int colors)
{
    SDL_Surface *picture = new_picture(64, 64);
    uint32_t *pixels = picture->pixels;
    for (int i = 0; i < 64 * 64; i++)
        pixels[i] = i % 8            ? pixels[i - 1]
                    : i < 8 * colors ? 0xff000000 | fbk_random_bits(random)
                                     : pixels[i - 8 * colors];
    bench_require(SDL_SaveBMP(picture, name) == 0, name);
    SDL_FreeSurface(picture);
}

struct soft_work {
    fbk_sprite *sprite;
    SDL_Surface *source, *target;
    fbk_style style;
};

/* Every batch starts from the same backdrop, or the mixes would pile up as they do in no game. */
static void our_sprites(void *context)
{
    const struct soft_work *work = context;
    for (int i = 0; i < PLACES; i++) {
        if (i % 32 == 0) fbk_blit(screen, backdrop, 0, 0);
        fbk_blit_styled(screen, work->sprite, places[i].x, places[i].y, &work->style);
    }
}

static void sdl_sprites(void *context)
{
    const struct soft_work *work = context;
    for (int i = 0; i < PLACES; i++) {
        if (i % 32 == 0) SDL_FillRect(work->target, NULL, 0x406080);
        SDL_BlitSurface(work->source, NULL, work->target, &(SDL_Rect){ places[i].x, places[i].y, 0, 0 });
    }
}

static void time_soft(const char *name, int size, double edge, fbk_style style)
{
    struct soft_work work = { .source = ball(size, edge), .style = style };
    work.target = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    bench_require(work.target && SDL_SaveBMP(work.source, "ball.bmp") == 0, "the ball is saved");
    work.sprite = fbk_sprite_load("./ball.bmp", palette);
    bench_require(work.sprite && SDL_SetSurfaceRLE(work.source, edge < 2) == 0, "the ball loads");
    bench_run(
        &(struct bench_case){ .name = name,
                              .context = &work,
                              .operations = PLACES,
                              .fbkit = our_sprites,
                              .one_level = true,
                              .peers = { { "SDL2, 32 bits", style.flip || style.angle != 0 ? NULL : sdl_sprites } } });
    fbk_sprite_free(work.sprite);
    SDL_FreeSurface(work.source);
    SDL_FreeSurface(work.target);
}

static void time_alone(const char *name, int operations, void *context, bench_batch *fbkit)
{
    bench_run(&(struct bench_case){
        .name = name, .context = context, .operations = operations, .fbkit = fbkit, .one_level = true });
}

#define TEXT "Take the key, Valdís"

struct text_work {
    fbk_text_options options;
    TTF_Font *font;
    SDL_Surface *target, *kept;
};

static void our_text(void *context)
{
    const struct text_work *work = context;
    for (int i = 0; i < PLACES; i++) {
        if (i % 32 == 0) fbk_blit(screen, backdrop, 0, 0);
        fbk_text_with(screen, places[i].x / 2, places[i].y, &work->options, TEXT);
    }
}

static SDL_Surface *render_text(const struct text_work *work)
{
    const SDL_Color white = { 255, 255, 255, 255 };
    return work->target->format->palette ? TTF_RenderUTF8_Solid(work->font, TEXT, white)
                                         : TTF_RenderUTF8_Blended(work->font, TEXT, white);
}

static void sdl_text(void *context)
{
    const struct text_work *work = context;
    for (int i = 0; i < PLACES; i++) {
        if (i % 32 == 0) SDL_FillRect(work->target, NULL, 0x406080);
        SDL_Surface *text = work->kept ? work->kept : render_text(work);
        SDL_BlitSurface(text, NULL, work->target, &(SDL_Rect){ places[i].x / 2, places[i].y, 0, 0 });
        if (!work->kept) SDL_FreeSurface(text);
    }
}

static void our_font(void *context)
{
    (void)context;
    fbk_font *font = fbk_font_load(FONT);
    bench_require(font, FONT);
    fbk_font_free(font);
}

/* SDL_ttf's users render text that changes in each frame, and keep a surface of text that does not. */
static void time_text(bool sharp)
{
    fbk_font *font = fbk_font_load_with(FONT, &(fbk_font_options){ .sharp = sharp });
    struct text_work work = {
        .options = { .font = font },
        .font = TTF_OpenFont(FONT, 16),
        .target = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0,
                                                 sharp ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_RGB888),
    };
    bench_require(font && work.font && work.target, FONT);
    struct bench_case row = { .name = sharp ? "sharp, and SDL keeps it" : "smooth, and SDL keeps it",
                              .context = &work,
                              .operations = PLACES,
                              .fbkit = our_text,
                              .one_level = true,
                              .peers = { { "SDL_ttf", sdl_text } } };
    work.kept = render_text(&work);
    bench_require(work.kept && SDL_SetSurfaceRLE(work.kept, true) == 0, "SDL_ttf renders");
    bench_require(abs(work.kept->w - fbk_text_measure(&work.options, TEXT).w) < work.kept->w / 10, "the widths agree");
    if (sharp) SDL_SetSurfacePalette(work.target, work.kept->format->palette); /* or SDL could not use RLE */
    bench_run(&row);
    SDL_FreeSurface(work.kept);
    work.kept = NULL;
    row.name = sharp ? "sharp, changing" : "smooth, changing";
    bench_run(&row);
    work.options.wrap = 90;
    time_alone("  wrapped", PLACES, &work, our_text);
    SDL_FreeSurface(work.target);
    TTF_CloseFont(work.font);
    fbk_font_free(font);
}

/* Waves with grain, which compress about as a photograph does. */
static void save_photograph(const char *name, fbk_random *random, int width, int height)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = { .err = jpeg_std_error(&errors) };
    FILE *file = fopen(name, "wb");
    uint8_t *row = malloc((size_t)width * 3);
    bench_require(file && row, name);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = (JDIMENSION)width, jpeg.image_height = (JDIMENSION)height;
    jpeg.input_components = 3, jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 90, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int grain = (int)(fbk_random_bits(random) % 16), across = x * 400 / width, down = y * 300 / height;
            const int waves[] = { across, down, across + 2 * down };
            for (int c = 0; c < 3; c++) row[3 * x + c] = (uint8_t)(20 + abs(waves[c] % 400 - 200) + grain);
        }
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    free(row);
    fclose(file);
}

static void our_photograph(void *options)
{
    fbk_palette_reset(palette);
    fbk_surface *photograph = fbk_image_load("./large.jpg", palette, options);
    bench_require(photograph, "the photograph loads");
    fbk_surface_free(photograph);
}

static void load_in_turn(void *context)
{
    const char *const *names = context;
    fbk_sprite *sprites[4] = { NULL };
    fbk_palette_reset(palette);
    for (int i = 0; names[i]; i++) bench_require((sprites[i] = fbk_sprite_load(names[i], palette)), names[i]);
    for (int i = 0; names[i]; i++) fbk_sprite_free(sprites[i]);
}

static void time_loading(fbk_random *random)
{
    save_photograph("large.jpg", random, 6000, 4000);
    bench_heading("A JPEG of 24 megapixels, from its file to a surface");
    time_alone("fitted to 1920x1080", 1, &(fbk_image_options){ .max_width = 1920, .max_height = 1080 }, our_photograph);
    time_alone("fitted to 640x360", 1, &(fbk_image_options){ .max_width = 640, .max_height = 360 }, our_photograph);
    save_photograph("small.jpg", random, WIDTH, HEIGHT);
    save_photograph("other.jpg", random, WIDTH + 9, HEIGHT);
    save_tiles("level.bmp", random, 64);
    bench_heading("Making room in a palette");
    time_alone("a photograph of 320x200", 1, (const char *[]){ "./small.jpg", NULL }, load_in_turn);
    time_alone("it, and tiles of 64 colours", 1, (const char *[]){ "./small.jpg", "./level.bmp", NULL }, load_in_turn);
    time_alone("it, and another photograph", 1, (const char *[]){ "./small.jpg", "./other.jpg", NULL }, load_in_turn);
}

int main(void)
{
    char folder[] = "/tmp/fbkit-bench-XXXXXX";
    fbk_random random = bench_random();
    palette = fbk_palette_new();
    screen = fbk_surface_new(WIDTH, HEIGHT);
    bench_require(palette && screen && mkdtemp(folder) && chdir(folder) == 0, "a scratch folder is made");
    fbk_surface_set_palette(screen, palette);
    for (int i = 0; i < PLACES; i++)
        places[i] = (fbk_point){ fbk_random_int(&random, -8, WIDTH - 40), fbk_random_int(&random, -8, HEIGHT - 20) };
    save_tiles("tiles.bmp", &random, 12);
    fbk_surface *tiles = fbk_image_load("./tiles.bmp", palette, NULL);
    for (int i = 0; i < 20; i++) fbk_copy(screen, tiles, NULL, i % 5 * 64, i / 5 * 64);
    bench_require((backdrop = fbk_sprite_new(screen)), "the backdrop is made");

    bench_heading("Soft sprites, over tiles of 12 colours");
    time_soft("soft edge, 24x24", 24, 1, (fbk_style){ 0 });
    time_soft("soft edge, 64x64", 64, 1, (fbk_style){ 0 });
    time_soft("  mirrored", 64, 1, (fbk_style){ .flip = FBK_FLIP_X });
    time_soft("  rotated", 64, 1, (fbk_style){ .angle = 30 });
    time_soft("a glow, soft all through, 64x64", 64, 40, (fbk_style){ 0 });
    bench_heading("Text of 20 characters in DejaVu Sans, at 16 pixels");
    bench_require(TTF_Init() == 0, "SDL_ttf starts");
    time_text(false);
    time_text(true);
    time_alone("loading the font", 1, NULL, our_font);
    fbk_sprite_free(backdrop);
    fbk_surface_free(tiles);
    fbk_clear(screen, 0);
    time_loading(&random);
    static const char *const files[] = { "tiles.bmp", "ball.bmp", "level.bmp", "large.jpg", "small.jpg", "other.jpg" };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) unlink(files[i]);
    return rmdir(folder) < 0;
}
