/* Tile layers beside SDL2 and Allegro 4, and moving boxes against a map. */
#include "tests/bench/sprite_stage.h"

enum { TILES = 32, VIEWS = 16, ROUTES = 32, BODIES = 256 };

struct work {
    struct sprite_stage stage;
    struct peer_sprite tiles[TILES + 1]; /* the first half are solid */
    fbk_map *map;
    fbk_path *route;
    int distance;
    int sprites;
    fbk_point cameras[VIEWS];
    fbk_body bodies[BODIES];
};

typedef void peer_blit(const struct work *work, const struct peer_sprite *sprite, bool solid, int x, int y);

static void with_fbkit(void *context)
{
    const struct work *work = context;
    for (int view = 0; view < VIEWS; view++) {
        fbk_map_draw(work->stage.screen, work->map, work->cameras[view], 0);
        for (int i = 0; i < work->sprites; i++)
            fbk_blit(work->stage.screen, work->stage.sprite.fbkit, work->stage.places[i].x, work->stage.places[i].y);
    }
}

static inline void peer_grid(const struct work *work, const fbk_layer *layer, int left, int top, peer_blit *put)
{
    const int size = work->map->cell_width;
    for (int row = top / size; row * size < top + STAGE_HEIGHT; row++) {
        for (int column = left / size; column * size < left + STAGE_WIDTH; column++) {
            const fbk_cell cell = layer->cells[row * layer->area.w + column];
            if (cell) put(work, &work->tiles[cell], cell <= TILES / 2, column * size - left, row * size - top);
        }
    }
}

/* Only the cells that show, line by line. The view is well inside the map. */
static inline void peer_diamonds(const struct work *work, const fbk_layer *layer, int left, int top, peer_blit *put)
{
    const int across = work->map->cell_width / 2, down = work->map->cell_height / 2, first_step = left / across - 1;
    const int rise = layer == work->map->layers[0] ? 0 : 2 * down;
    for (int line = top / down - 1; line * down - rise < top + STAGE_HEIGHT; line++) {
        for (int step = first_step + ((first_step ^ line) & 1); step * across < left + STAGE_WIDTH; step += 2) {
            const fbk_cell cell = layer->cells[(line - step) / 2 * layer->area.w + (line + step) / 2];
            if (cell) put(work, &work->tiles[cell], false, step * across - left, line * down - rise - top);
        }
    }
}

static inline void with_peer(const struct work *work, peer_blit *put)
{
    for (int view = 0; view < VIEWS; view++) {
        for (int i = 0; i < work->map->layer_count; i++) {
            const fbk_layer *layer = work->map->layers[i];
            const int left = (int)((float)work->cameras[view].x * layer->parallax_x), top = work->cameras[view].y;
            if (work->map->orientation == FBK_ISOMETRIC)
                peer_diamonds(work, layer, left, top, put);
            else
                peer_grid(work, layer, left, top, put);
        }
        for (int i = 0; i < work->sprites; i++)
            put(work, &work->stage.sprite, false, work->stage.places[i].x, work->stage.places[i].y);
    }
}

static void sdl_put(const struct work *work, const struct peer_sprite *sprite, bool solid, int x, int y)
{
    SDL_BlitSurface(solid ? sprite->sdl_plain : sprite->sdl_rle, NULL, work->stage.sdl_screen,
                    &(SDL_Rect){ x, y, 0, 0 });
}

static void sdl_rle_put(const struct work *work, const struct peer_sprite *sprite, bool solid, int x, int y)
{
    (void)solid;
    sdl_put(work, sprite, false, x, y);
}

static void allegro_put(const struct work *work, const struct peer_sprite *sprite, bool solid, int x, int y)
{
    (void)solid;
    draw_rle_sprite(work->stage.allegro_screen, sprite->allegro_rle, x, y);
}

static void with_sdl(void *context)
{
    with_peer(context, sdl_put);
}

static void with_sdl_rle(void *context)
{
    with_peer(context, sdl_rle_put);
}

static void with_allegro(void *context)
{
    with_peer(context, allegro_put);
}

static void set_tile(struct work *work, int i)
{
    fbk_map_set_tile(work->map, i,
                     &(fbk_tile){ .sprite = work->tiles[i].fbkit, .flags = i % 8 ? FBK_SOLID : FBK_RAMP });
}

static void recompile(void *context)
{
    struct work *work = context;
    peer_sprite_recompile(&work->stage.sprite);
    for (int i = 1; i <= TILES; i++) {
        peer_sprite_recompile(&work->tiles[i]);
        set_tile(work, i);
    }
}

/* A solid backdrop, and before it a layer that is a third full. */
static void build(struct work *work, fbk_random *random, int size, int side)
{
    fbk_map_free(work->map);
    work->map = fbk_map_new(size, size);
    bench_require(work->map, "the map is made");
    for (int i = 1; i <= TILES; i++) {
        const bool solid = i <= TILES / 2;
        peer_sprite_free(&work->tiles[i]);
        work->tiles[i] =
            peer_sprite_new(&work->stage, shaped_picture(random, solid ? SHAPE_SOLID : 1 + i % 2, size, size));
        if (solid) SDL_SetColorKey(work->tiles[i].sdl_plain, SDL_FALSE, 0);
        set_tile(work, i);
    }
    for (int front = 0; front < 2; front++) {
        fbk_layer *layer = fbk_map_add_layer(work->map, NULL, (fbk_rect){ 0, 0, side, side });
        bench_require(layer, "the layer is made");
        layer->parallax_x = front ? 1 : 0.5F;
        for (int i = 0; i < side * side; i++) {
            const int tile = fbk_random_int(random, 1, front ? 3 * TILES : TILES / 2);
            layer->cells[i] = tile <= TILES ? (fbk_cell)tile : 0;
        }
    }
    for (int i = 0; i < VIEWS; i++) {
        work->cameras[i].x = fbk_random_int(random, 0, side * size - STAGE_WIDTH);
        work->cameras[i].y = fbk_random_int(random, 0, side * size - STAGE_HEIGHT);
    }
}

/* A diamond twice as wide as it is high, or a block with that as its top. */
static fbk_surface *isometric_picture(fbk_random *random, int width, bool block)
{
    const int height = block ? width : width / 2;
    fbk_surface *picture = shaped_picture(random, SHAPE_SOLID, width, height);
    for (int y = 0; y < height; y++) {
        const int inset = width / 2 - 2 * MIN(y, height - 1 - y) - 1;
        fbk_fill_rect(picture, 0, y, inset, 1, 0);
        fbk_fill_rect(picture, width - inset, y, inset, 1, 0);
    }
    return picture;
}

/* A floor of diamonds, and blocks on a sixth of them. */
static void build_isometric(struct work *work, fbk_random *random, int width)
{
    enum { SIDE = 200 };
    fbk_map_free(work->map);
    work->map = fbk_map_new(width, width / 2);
    bench_require(work->map, "the map is made");
    work->map->orientation = FBK_ISOMETRIC;
    for (int i = 1; i <= TILES; i++) {
        peer_sprite_free(&work->tiles[i]);
        work->tiles[i] = peer_sprite_new(&work->stage, isometric_picture(random, width, i > TILES / 2));
        set_tile(work, i);
    }
    for (int front = 0; front < 2; front++) {
        fbk_layer *layer = fbk_map_add_layer(work->map, NULL, (fbk_rect){ 0, 0, SIDE, SIDE });
        bench_require(layer, "the layer is made");
        for (int i = 0; i < SIDE * SIDE; i++)
            if (!front || fbk_random_int(random, 0, 5) == 0)
                layer->cells[i] = (fbk_cell)(front * TILES / 2 + fbk_random_int(random, 1, TILES / 2));
    }
    for (int i = 0; i < VIEWS; i++) {
        work->cameras[i].x = fbk_random_int(random, 0, SIDE * width / 8);
        work->cameras[i].y = SIDE * width / 8 + fbk_random_int(random, 0, SIDE * width / 8);
    }
}

static void time_drawing(struct work *work, const char *name, int sprites)
{
    work->sprites = sprites;
    sprite_stage_run(
        &(struct bench_case){
            .name = name,
            .context = work,
            .operations = VIEWS,
            .fbkit = with_fbkit,
            .prepare = recompile,
            .peers = { { "SDL2", with_sdl }, { "SDL2 RLE", with_sdl_rle }, { "Allegro RLE", with_allegro } } },
        false);
}

static void move_bodies(void *context)
{
    const struct work *work = context;
    for (int i = 0; i < BODIES; i++) {
        fbk_body body = work->bodies[i];
        fbk_map_move(work->map, &body);
    }
}

static void time_moving(struct work *work, fbk_random *random, const char *name, float speed)
{
    for (fbk_body *body = work->bodies; body < work->bodies + BODIES; body++) {
        *body = (fbk_body){ .x = fbk_random_float(random, 0, (float)work->map->bounds.w), .w = 10, .h = 14 };
        body->y = fbk_random_float(random, 0, (float)work->map->bounds.h);
        body->dx = fbk_random_float(random, -speed, speed);
        body->dy = fbk_random_float(random, -speed, speed);
    }
    bench_run(&(struct bench_case){
        .name = name, .context = work, .operations = BODIES, .fbkit = move_bodies, .one_level = true });
}

static void find_routes(void *context)
{
    const struct work *work = context;
    for (int i = 0; i < ROUTES; i++) {
        const fbk_point from = { (int)work->bodies[i].x, (int)work->bodies[i].y };
        fbk_map_route(work->map, work->route, from, (fbk_point){ (from.x + work->distance) % 3200, from.y },
                      (fbk_rect){ 0, 0, 10, 6 });
    }
}

static void time_routes(struct work *work, const char *name, int distance)
{
    work->distance = distance;
    work->route = fbk_path_new(NULL, 0);
    bench_run(&(struct bench_case){
        .name = name, .context = work, .operations = ROUTES, .fbkit = find_routes, .one_level = true });
    fbk_path_free(work->route);
}

int main(void)
{
    static struct work work;
    fbk_random random = bench_random();
    sprite_stage_open(&work.stage);
    sprite_stage_set(&work.stage, &random, shaped_picture(&random, SHAPE_DISC, 16, 16));
    bench_heading("An isometric floor and blocks on 320x200");
    build_isometric(&work, &random, 32);
    time_drawing(&work, "32x16 cells", 0);
    build_isometric(&work, &random, 64);
    time_drawing(&work, "64x32 cells", 0);
    bench_heading("Two scrolling tile layers on 320x200");
    build(&work, &random, 8, 200);
    time_drawing(&work, "8x8 tiles", 0);
    build(&work, &random, 29, 200);
    time_drawing(&work, "29x29 tiles", 0);
    build(&work, &random, 16, 2000);
    time_drawing(&work, "16x16 tiles, 2000x2000 cells", 0);
    build(&work, &random, 16, 200);
    time_drawing(&work, "16x16 tiles, 200x200 cells", 0);
    time_drawing(&work, "the same, and 200 sprites", 200);
    bench_heading("Moving a box against a map");
    time_moving(&work, &random, "up to 4 pixels", 4);
    time_moving(&work, &random, "up to 40 pixels", 40);
    time_routes(&work, "a route of 20 cells", 320);
    time_routes(&work, "a route of 100 cells", 1600);
    work.map->orientation = FBK_ISOMETRIC;
    time_moving(&work, &random, "up to 4 pixels, among diamonds", 4);
    fbk_map_free(work.map);
    for (int i = 1; i <= TILES; i++) peer_sprite_free(&work.tiles[i]);
    sprite_stage_close(&work.stage);
    return 0;
}
