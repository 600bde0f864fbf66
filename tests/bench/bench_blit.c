/* Masked blits, beside SDL2 and Allegro 4. */
#include "tests/bench/sprite_stage.h"

enum { LINE = 64 };

static void with_fbkit(void *context)
{
    const struct sprite_stage *stage = context;
    for (int i = 0; i < PLACES; i++)
        fbk_blit(stage->screen, stage->sprite.fbkit, stage->places[i].x, stage->places[i].y);
}

static void with_sdl(const struct sprite_stage *stage, SDL_Surface *sprite)
{
    for (int i = 0; i < PLACES; i++)
        SDL_BlitSurface(sprite, NULL, stage->sdl_screen, &(SDL_Rect){ stage->places[i].x, stage->places[i].y, 0, 0 });
}

static void with_sdl_rle(void *context)
{
    const struct sprite_stage *stage = context;
    with_sdl(stage, stage->sprite.sdl_rle);
}

static void with_sdl_plain(void *context)
{
    const struct sprite_stage *stage = context;
    with_sdl(stage, stage->sprite.sdl_plain);
}

static void with_sdl3(void *context)
{
    const struct sprite_stage *stage = context;
    for (int i = 0; i < PLACES; i++)
        sdl3_blit(stage->sprite.sdl3, stage->sdl3_screen, stage->places[i].x, stage->places[i].y);
}

static void with_allegro(void *context)
{
    const struct sprite_stage *stage = context;
    for (int i = 0; i < PLACES; i++)
        draw_sprite(stage->allegro_screen, stage->sprite.allegro, stage->places[i].x, stage->places[i].y);
}

static void with_allegro_rle(void *context)
{
    const struct sprite_stage *stage = context;
    for (int i = 0; i < PLACES; i++)
        draw_rle_sprite(stage->allegro_screen, stage->sprite.allegro_rle, stage->places[i].x, stage->places[i].y);
}

/* The cache lines under each place's rectangle. */
static struct lines {
    volatile uint8_t *first;
    int across, rows;
} covered[PLACES];

static void find_lines(const struct sprite_stage *stage)
{
    const fbk_rect ink = stage->sprite.fbkit->box;
    for (int i = 0; i < PLACES; i++) {
        const int x = stage->places[i].x + ink.x, y = stage->places[i].y + ink.y;
        const int left = MID(0, x, STAGE_WIDTH - 1) / LINE, right = MID(0, x + ink.w - 1, STAGE_WIDTH - 1) / LINE;
        const int top = MID(0, y, STAGE_HEIGHT - 1), bottom = MID(0, y + ink.h, STAGE_HEIGHT);
        covered[i] =
            (struct lines){ stage->screen->pixels + top * STAGE_WIDTH + left * LINE, right - left + 1, bottom - top };
    }
}

static inline void touch_rows(volatile uint8_t *row, int across, int rows)
{
#pragma GCC unroll 2
    for (; rows; rows--, row += STAGE_WIDTH)
#pragma GCC unroll 3
        for (int i = 0; i < across; i++) row[i * LINE] = 1;
}

/* What the caches allow: no call, no clipping and no source, but one byte stored in each of those lines. */
static void touching_lines(void *context)
{
    (void)context;
    for (const struct lines *lines = covered; lines < covered + PLACES; lines++) {
        switch (lines->across) {
        case 1: touch_rows(lines->first, 1, lines->rows); break;
        case 2: touch_rows(lines->first, 2, lines->rows); break;
        case 3: touch_rows(lines->first, 3, lines->rows); break;
        default: touch_rows(lines->first, lines->across, lines->rows); break;
        }
    }
}

static void time_picture(struct sprite_stage *stage, fbk_random *random, const char *kind, fbk_surface *picture)
{
    char name[64];
    snprintf(name, sizeof name, "%s %dx%d", kind, picture->width, picture->height);
    sprite_stage_set(stage, random, picture);
    find_lines(stage);
    sprite_stage_run(&(struct bench_case){ .name = name,
                                           .context = stage,
                                           .operations = PLACES,
                                           .fbkit = with_fbkit,
                                           .peers = { { "SDL2 RLE", with_sdl_rle },
                                                      { "SDL2", with_sdl_plain },
                                                      { "Allegro RLE", with_allegro_rle },
                                                      { "Allegro", with_allegro },
                                                      sdl3_peer("SDL3 RLE", with_sdl3) },
                                           .limit = { "a byte a cache line", touching_lines } },
                     false);
}

static void time_shape(struct sprite_stage *stage, fbk_random *random, enum sprite_shape shape, int width, int height)
{
    static const char *const shapes[] = { "solid", "disc", "ragged", "thin ring" };
    time_picture(stage, random, shapes[shape], shaped_picture(random, shape, width, height));
}

/* The first frame of a sheet, with `columns` by `rows` of them. */
static void time_file(struct sprite_stage *stage, fbk_random *random, const char *file, int columns, int rows)
{
    char path[128];
    snprintf(path, sizeof path, "./games/%s", file);
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *sheet = palette ? fbk_image_load(path, palette, NULL) : NULL;
    fbk_surface *picture = sheet ? fbk_surface_new(sheet->width / columns, sheet->height / rows) : NULL;
    bench_require(picture, file);
    fbk_copy(picture, sheet, NULL, 0, 0);
    time_picture(stage, random, strrchr(file, '/') + 1, picture);
    fbk_surface_free(sheet);
    fbk_palette_free(palette);
}

int main(void)
{
    struct sprite_stage stage;
    fbk_random random = bench_random();
    sprite_stage_open(&stage);

    bench_heading("Masked blits onto 320x200, some clipped");
    for (enum sprite_shape shape = SHAPE_SOLID; shape <= SHAPE_RAGGED; shape++) {
        for (int size = 8; size <= 128; size *= 2) time_shape(&stage, &random, shape, size, size);
        for (int size = 9; size <= 81; size *= 3) {
            const int width = fbk_random_int(&random, size, size * 3 / 2);
            time_shape(&stage, &random, shape, width, fbk_random_int(&random, size, size * 3 / 2));
        }
    }
    bench_summary();

    bench_heading("The games' own sprites");
    time_file(&stage, &random, "shooter/data/bullet.png", 2, 1);
    time_file(&stage, &random, "shooter/data/ship.png", 5, 1);
    time_file(&stage, &random, "shooter/data/gunship.png", 2, 1);
    time_file(&stage, &random, "shooter/data/planet.png", 1, 1);
    time_file(&stage, &random, "brawl/data/jett.png", 6, 14);
    time_file(&stage, &random, "brawl/data/taxi.png", 1, 1);
    bench_summary();

    bench_heading("Large sprites, where compiling skips and copies");
    time_shape(&stage, &random, SHAPE_SPARSE, 192, 192);
    time_shape(&stage, &random, SHAPE_DISC, 300, 192);
    sprite_stage_close(&stage);
    return 0;
}
