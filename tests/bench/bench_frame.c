/* Whole frames, drawn and presented at 1080p, beside SDL: with dirty rectangles where the background is still. */
#include "tests/bench/present_stage.h"
#include "tests/bench/sprite_stage.h"

enum { MOST_SPRITES = 200, TILE = 16, TILES = 32, MAP_SIDE = 64, STEPS = 60 };

struct game {
    struct sprite_stage stage;
    struct present_stage glass;
    struct sdl3_surface *sdl3_frame;
    struct peer_sprite backdrop, tiles[TILES + 1];
    fbk_surface *background;
    fbk_scene *scene;
    fbk_actor *actors[MOST_SPRITES];
    int sprites, ours, theirs;
};

/* Back and forth, so that every frame is a small step from the last. A batch is one whole way, the same work for all.
 */
static int step_of(int frame)
{
    return abs(frame % (2 * STEPS) - STEPS);
}

static fbk_point place_of(const struct game *game, int sprite, int step)
{
    const fbk_point start = game->stage.places[sprite];
    return (fbk_point){ start.x + (sprite % 2 ? step : -step) / (1 + sprite % 3),
                        start.y + (sprite % 4 < 2 ? step : -step) / 2 };
}

static void draw_with_fbkit(struct game *game)
{
    const int step = step_of(game->ours++);
    const fbk_point camera = game->scene->camera = game->scene->map ? (fbk_point){ 2 * step, step } : (fbk_point){ 0 };
    for (int i = 0; i < game->sprites; i++) {
        const fbk_point place = place_of(game, i, step);
        game->actors[i]->x = (float)(camera.x + place.x);
        game->actors[i]->y = (float)(camera.y + place.y);
    }
    fbk_scene_draw(game->stage.screen, game->scene);
}

static void with_fbkit(void *context)
{
    struct game *game = context;
    for (int turn = 0; turn < STEPS; turn++) {
        draw_with_fbkit(game);
        fbk_display_present(game->glass.display, game->stage.screen, game->glass.palette, NULL);
    }
}

static void put(const struct game *game, const struct peer_sprite *sprite, bool solid, int x, int y)
{
    SDL_BlitSurface(solid ? sprite->sdl_plain : sprite->sdl_rle, NULL, game->stage.sdl_screen,
                    &(SDL_Rect){ x, y, 0, 0 });
}

static void draw_sprites_with_sdl(const struct game *game, int step)
{
    for (int i = 0; i < game->sprites; i++) {
        const fbk_point place = place_of(game, i, step);
        put(game, &game->stage.sprite, false, place.x, place.y);
    }
}

static void draw_with_sdl(struct game *game)
{
    const int step = step_of(game->theirs++);
    const fbk_map *map = game->scene->map;
    if (!map) put(game, &game->backdrop, true, 0, 0);
    for (int i = 0; map && i < map->layer_count; i++) {
        const int left = i ? 2 * step : step;
        for (int row = step / TILE; row * TILE < step + STAGE_HEIGHT; row++) {
            for (int column = left / TILE; column * TILE < left + STAGE_WIDTH; column++) {
                const fbk_cell cell = map->layers[i]->cells[row * MAP_SIDE + column];
                if (cell) put(game, &game->tiles[cell], false, column * TILE - left, row * TILE - step);
            }
        }
    }
    draw_sprites_with_sdl(game, step);
}

static void with_sdl(void *context)
{
    struct game *game = context;
    for (int turn = 0; turn < STEPS; turn++) {
        draw_with_sdl(game);
        present_with_sdl(&game->glass, game->stage.sdl_screen);
    }
}

static void with_libyuv(void *context)
{
    struct game *game = context;
    for (int turn = 0; turn < STEPS; turn++) {
        draw_with_sdl(game);
        present_with_libyuv(&game->glass, game->stage.sdl_screen);
    }
}

static void with_sdl3(void *context)
{
    struct game *game = context;
    for (int turn = 0; turn < STEPS; turn++) {
        draw_with_sdl(game);
        present_with_sdl3(&game->glass, game->sdl3_frame);
    }
}

/* All that a sprite has covered since a page was last painted. It moves by at most a pixel a frame. */
static SDL_Rect dirty_rectangle(const struct game *game, int sprite, int step)
{
    const fbk_point place = place_of(game, sprite, step);
    const SDL_Surface *picture = game->stage.sprite.sdl_plain;
    SDL_Rect rect = { place.x - PAGES, place.y - PAGES, picture->w + 2 * PAGES, picture->h + 2 * PAGES };
    SDL_IntersectRect(&rect, &(SDL_Rect){ 0, 0, STAGE_WIDTH, STAGE_HEIGHT }, &rect);
    return rect;
}

/* It relies on another peer to have painted the pages once. */
static void with_dirty_rectangles(void *context)
{
    struct game *game = context;
    for (int turn = 0; turn < STEPS; turn++) {
        const int step = step_of(game->theirs++);
        SDL_Rect dirty[MOST_SPRITES];
        for (int i = 0; i < game->sprites; i++) {
            SDL_Rect place = dirty[i] = dirty_rectangle(game, i, step);
            SDL_BlitSurface(game->backdrop.sdl_plain, &dirty[i], game->stage.sdl_screen, &place);
        }
        draw_sprites_with_sdl(game, step);
        present_rectangles(&game->glass, game->stage.sdl_screen, dirty, game->sprites);
    }
}

static void time_game(struct game *game, fbk_random *random, const char *name, const fbk_scene *model, int sprites,
                      int size)
{
    sprite_stage_set(&game->stage, random, shaped_picture(random, SHAPE_DISC, size, size));
    game->scene = fbk_scene_new(model);
    game->sprites = sprites;
    for (int i = 0; i < sprites; i++) {
        game->actors[i] = fbk_spawn(game->scene, &(fbk_actor){ .sprite = game->stage.sprite.fbkit });
        bench_require(game->actors[i], "an actor");
    }
    const struct bench_case work = {
        .name = name,
        .context = game,
        .operations = STEPS,
        .fbkit = with_fbkit,
        .peers = { { "SDL2", with_sdl },
                   model->map ? (struct bench_peer){ "+libyuv", with_libyuv }
                              : (struct bench_peer){ "dirty", with_dirty_rectangles },
                   sdl3_peer("SDL3", with_sdl3) },
    };
    for (const struct bench_peer *peer = work.peers; peer->run; peer++) {
        game->theirs = game->ours;
        with_fbkit(game);
        peer->run(game);
        present_stage_compare(&game->glass);
    }
    bench_run(&work);
    fbk_scene_free(game->scene);
}

/* A solid backdrop at half speed, and before it a layer that is a third full. */
static fbk_map *make_map(struct game *game, fbk_random *random)
{
    fbk_map *map = fbk_map_new(TILE, TILE);
    for (int i = 1; map && i <= TILES; i++) {
        game->tiles[i] =
            peer_sprite_new(&game->stage, shaped_picture(random, i <= TILES / 2 ? SHAPE_SOLID : 1 + i % 2, TILE, TILE));
        fbk_map_set_tile(map, i, &(fbk_tile){ .sprite = game->tiles[i].fbkit });
    }
    for (int front = 0; front < 2; front++) {
        fbk_layer *layer = map ? fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, MAP_SIDE, MAP_SIDE }) : NULL;
        bench_require(layer, "a layer");
        layer->parallax_x = front ? 1 : 0.5F;
        for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
            const int tile = fbk_random_int(random, 1, front ? 3 * TILES : TILES / 2);
            layer->cells[i] = tile <= TILES ? (fbk_cell)tile : 0;
        }
    }
    return map;
}

int main(void)
{
    static struct game game;
    fbk_random random = bench_random(), same = random;
    game.background = shaped_picture(&same, SHAPE_SOLID, STAGE_WIDTH, STAGE_HEIGHT);
    fbk_surface *backdrop = shaped_picture(&random, SHAPE_SOLID, STAGE_WIDTH, STAGE_HEIGHT);
    sprite_stage_open(&game.stage);
    present_stage_open(&game.glass, (struct present_shape){ STAGE_WIDTH, STAGE_HEIGHT, 1920, 1080, .depth = 32 },
                       &random);
    SDL_SetSurfacePalette(game.stage.sdl_screen, game.glass.sdl_palette);
    game.sdl3_frame = sdl3_view(game.stage.sdl_screen, false);
    game.backdrop = peer_sprite_new(&game.stage, backdrop);
    SDL_SetColorKey(game.backdrop.sdl_plain, SDL_FALSE, 0);

    bench_heading("Whole frames, 320x200 to 1920x1080x32");
    time_game(&game, &random, "20 sprites on a still background", &(fbk_scene){ .background = game.background }, 20,
              24);
    time_game(&game, &random, "two tile layers and 200 sprites", &(fbk_scene){ .map = make_map(&game, &random) }, 200,
              16);
    return 0;
}
