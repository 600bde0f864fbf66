#include "tests/bench/sprite_stage.h"

void sprite_stage_open(struct sprite_stage *stage)
{
    bench_require(install_allegro(SYSTEM_NONE, &errno, NULL) == 0, "Allegro starts");
    *stage = (struct sprite_stage){
        .screen = fbk_surface_new(STAGE_WIDTH, STAGE_HEIGHT),
        .sdl_screen = SDL_CreateRGBSurfaceWithFormat(0, STAGE_WIDTH, STAGE_HEIGHT, 8, SDL_PIXELFORMAT_INDEX8),
        .allegro_screen = create_bitmap_ex(8, STAGE_WIDTH, STAGE_HEIGHT),
    };
    bench_require(stage->screen && stage->sdl_screen && stage->allegro_screen, "the screens are made");
    stage->sdl3_screen = sdl3_view(stage->sdl_screen, false);
}

void sprite_stage_close(struct sprite_stage *stage)
{
    peer_sprite_free(&stage->sprite);
    fbk_surface_free(stage->screen);
    sdl3_free(stage->sdl3_screen);
    SDL_FreeSurface(stage->sdl_screen);
    destroy_bitmap(stage->allegro_screen);
}

/* Ragged is a figure with limbs and gaps: runs of 2 to 17 opaque pixels, with up to 6 clear ones between. */
fbk_surface *shaped_picture(fbk_random *random, enum sprite_shape shape, int width, int height)
{
    fbk_surface *picture = fbk_surface_new(width, height);
    bench_require(picture, "the picture is made");
    for (int y = 0, run = 0, gap = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (run == 0) {
                gap = fbk_random_int(random, 1, 6);
                run = gap + fbk_random_int(random, 2, 17);
            }
            const double across = (2.0 * x + 1) / width - 1, down = (2.0 * y + 1) / height - 1;
            const double out = across * across + down * down;
            const bool opaque[] = { true, out < 1, --run >= gap, out < 1 && out > 0.93 };
            picture->pixels[y * picture->pitch + x] = opaque[shape] ? (uint8_t)fbk_random_int(random, 1, 255) : 0;
        }
    }
    return picture;
}

/* Sharing the screen's palette spares SDL all mapping of colours. */
static SDL_Surface *sdl_sprite(const struct sprite_stage *stage, const fbk_surface *picture, bool rle)
{
    SDL_Surface *sprite = SDL_CreateRGBSurfaceWithFormat(0, picture->width, picture->height, 8, SDL_PIXELFORMAT_INDEX8);
    bench_require(sprite, "SDL's sprite is made");
    for (int y = 0; y < picture->height; y++)
        memcpy((uint8_t *)sprite->pixels + y * sprite->pitch, picture->pixels + y * picture->pitch, (size_t)sprite->w);
    SDL_SetSurfacePalette(sprite, stage->sdl_screen->format->palette);
    SDL_SetColorKey(sprite, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(sprite, rle);
    return sprite;
}

struct peer_sprite peer_sprite_new(const struct sprite_stage *stage, fbk_surface *picture)
{
    struct peer_sprite sprite = {
        .picture = picture,
        .fbkit = fbk_sprite_new(picture),
        .sdl_rle = sdl_sprite(stage, picture, true),
        .sdl_plain = sdl_sprite(stage, picture, false),
        .allegro = create_bitmap_ex(8, picture->width, picture->height),
    };
    bench_require(sprite.fbkit && sprite.allegro, "the sprites are made");
    for (int y = 0; y < picture->height; y++)
        memcpy(sprite.allegro->line[y], picture->pixels + y * picture->pitch, (size_t)picture->width);
    sprite.sdl3 = sdl3_view(sprite.sdl_plain, true);
    sprite.allegro_rle = get_rle_sprite(sprite.allegro);
    return sprite;
}

void peer_sprite_free(struct peer_sprite *sprite)
{
    if (!sprite->fbkit) return;
    fbk_surface_free(sprite->picture);
    fbk_sprite_free(sprite->fbkit);
    sdl3_free(sprite->sdl3);
    SDL_FreeSurface(sprite->sdl_rle);
    SDL_FreeSurface(sprite->sdl_plain);
    destroy_bitmap(sprite->allegro);
    destroy_rle_sprite(sprite->allegro_rle);
    sprite->fbkit = NULL;
}

void sprite_stage_set(struct sprite_stage *stage, fbk_random *random, fbk_surface *picture)
{
    const int w = picture->width, h = picture->height;
    for (int i = 0; i < PLACES; i++) {
        stage->places[i].x = fbk_random_int(random, -w / 4, STAGE_WIDTH - w + w / 4);
        stage->places[i].y = fbk_random_int(random, -h / 4, STAGE_HEIGHT - h + h / 4);
    }
    peer_sprite_free(&stage->sprite);
    stage->sprite = peer_sprite_new(stage, picture);
}

static bool shows_near(const fbk_surface *picture, int x, int y, int color, int slack)
{
    for (int dy = -slack; dy <= slack; dy++)
        for (int dx = -slack; dx <= slack; dx++)
            if (fbk_get_pixel(picture, x + dx, y + dy) == color) return true;
    return false;
}

static int differences(const struct sprite_stage *stage, bool sdl, int slack)
{
    int count = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++) {
        const uint8_t *row = sdl ? (const uint8_t *)stage->sdl_screen->pixels + y * stage->sdl_screen->pitch
                                 : stage->allegro_screen->line[y];
        for (int x = 0; x < STAGE_WIDTH; x++) count += !shows_near(stage->screen, x, y, row[x], slack);
    }
    return count;
}

void peer_sprite_recompile(struct peer_sprite *sprite)
{
    if (!sprite->fbkit) return;
    fbk_sprite_free(sprite->fbkit);
    sprite->fbkit = fbk_sprite_new(sprite->picture);
    bench_require(sprite->fbkit, "the sprite is made");
}

static void recompile(void *context)
{
    peer_sprite_recompile(&((struct sprite_stage *)context)->sprite);
}

void sprite_stage_run(const struct bench_case *work, bool sampled)
{
    const struct sprite_stage *stage = work->context;
    const int best = (int)fbk_cpu();
    struct bench_case timed = *work;
    if (!timed.prepare) timed.prepare = recompile;
    for (int i = 0; i < MAX_PEERS && work->peers[i].run; i++) {
        SDL_FillRect(stage->sdl_screen, NULL, 1);
        clear_to_color(stage->allegro_screen, 1);
        work->peers[i].run(work->context);
        for (int level = 0; level <= best; level++) {
            if (fbk_cpu_use((fbk_cpu_level)level) < 0) continue;
            timed.prepare(work->context);
            fbk_clear(stage->screen, 1);
            work->fbkit(work->context);
            const int wrong = differences(stage, strncmp(work->peers[i].name, "SDL", 3) == 0, sampled);
            bench_require(wrong <= (sampled ? STAGE_WIDTH * STAGE_HEIGHT / 50 : 0), work->name);
        }
    }
    bench_run(&timed);
}
