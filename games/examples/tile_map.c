/* A platform world: parallax, ramps, planks, bricks to break and crates to push. The arrows walk and Space jumps. */
#include <fbkit.h>
#include <string.h>

/* In the order of tiles.png. */
static const char letters[] = " #=/-BC*~";
enum { EARTH = 1, GRASS, RAMP, PLANK, BRICK, CRATE, BUSH, WATER };

enum { COLUMNS = 48, ROWS = 8 };
static const char level[ROWS][COLUMNS + 1] = {
    "                          ---                   ",  "                                                ",
    "    BBB        ---      BB    --                ",  "                                         *      ",
    "          *                            /====\\   ", " *      /===\\      C  *           C   /######\\  ",
    "========#####===~~=========~~~========########==",  "################################################",
};

static fbk_kit *kit;

static fbk_map *make_map(fbk_sheet *tiles, const fbk_sprite *hills)
{
    fbk_map *map = fbk_map_new(16, 16);
    const fbk_rect area = { 0, 13 - ROWS, COLUMNS, ROWS };
    fbk_layer *far = fbk_map_add_layer(map, "hills", (fbk_rect){ 0 });
    fbk_layer *ground = fbk_map_add_layer(map, "ground", area), *front = fbk_map_add_layer(map, "front", area);
    if (!far || !ground || !front || fbk_map_add_tiles(map, tiles) < 0) {
        fbk_map_free(map);
        return NULL;
    }
    fbk_map_set_flags(map, EARTH, 2, FBK_SOLID);
    fbk_map_set_flags(map, RAMP, 1, FBK_RAMP);
    fbk_map_set_flags(map, PLANK, 1, FBK_ONE_WAY);
    fbk_map_set_flags(map, BRICK, 1, FBK_BREAKABLE);
    fbk_map_set_flags(map, CRATE, 1, FBK_MOVABLE);
    const fbk_animation_options ripple = { .first = WATER - 1, .milliseconds = 300 };
    fbk_map_set_tile(map, WATER, &(fbk_tile){ .animation = fbk_sheet_animate(tiles, NULL, &ripple) });

    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const char letter = level[i / COLUMNS][i % COLUMNS];
        const fbk_cell cell = letter == '\\' ? RAMP | FBK_CELL_FLIP_X : (fbk_cell)(strchr(letters, letter) - letters);
        (cell >= BUSH && cell <= WATER ? front : ground)->cells[i] = cell;
    }
    far->image = hills;
    far->y = 90;
    far->parallax_x = 0.3F;
    far->wrap_x = true;
    front->actor_layer = 1;
    map->bounds = (fbk_rect){ 0, 8, COLUMNS * 16, 200 };
    map->walls = FBK_LEFT | FBK_RIGHT;
    return map;
}

static void play(fbk_actor *hero)
{
    const int way = kit->key[KEY_RIGHT] - kit->key[KEY_LEFT];
    const fbk_contact contact = hero->contact;
    hero->dx = 1.5F * (float)way;
    hero->drop = kit->key[KEY_DOWN];
    if (way) hero->style.flip = way < 0 ? FBK_FLIP_X : 0;
    if (!way) hero->animation_ticks = 0;
    if (contact.floor && kit->pressed[KEY_SPACE]) hero->dy = -6;
    if (contact.ceiling) fbk_map_break(hero->scene->map, contact.upright);
    if (hero->age % 8 == 0) fbk_map_push(hero->scene->map, contact.beside, contact.sides & (FBK_LEFT | FBK_RIGHT));
}

int main(void)
{
    kit = fbk_open(NULL);
    if (!kit) return fbk_perror("tile_map");
    fbk_sheet *tiles = fbk_sheet_load("tiles.png", kit->palette, &(fbk_sheet_options){ .width = 16 });
    fbk_sheet *frames = fbk_sheet_load("walker.png", kit->palette, &(fbk_sheet_options){ .width = 32 });
    fbk_sprite *hills = fbk_sprite_load("hills.png", kit->palette);
    fbk_map *map = tiles && frames && hills ? make_map(tiles, hills) : NULL;
    fbk_scene *scene =
        fbk_scene_new(&(fbk_scene){ .map = map, .color = fbk_palette_claim(kit->palette, 0xb8e4ff), .slack.x = 24 });
    const fbk_actor *hero = fbk_spawn(scene, &(fbk_actor){ .animation = fbk_sheet_animate(frames, NULL, NULL),
                                                           .x = 70,
                                                           .y = 176,
                                                           .style.anchor = FBK_FEET,
                                                           .box = { -3, -36, 6, 36 },
                                                           .gravity = 0.25F,
                                                           .walled = true,
                                                           .task = play });
    if (!map || !hero) return fbk_perror("tile_map");
    scene->follow = hero->id;
    while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);

    fbk_scene_free(scene);
    fbk_map_free(map);
    fbk_sprite_free(hills);
    fbk_sheet_free(frames);
    fbk_sheet_free(tiles);
    fbk_close(kit);
}
