/* Progress through the levels, and the camera. */
#include "scroller.h"

#include <string.h>

enum { LIVES = 4, LOOK_AHEAD = 36, PAR_SECONDS = 120 };

struct game game;
static const char *const files[LEVELS] = { "hills.tmx", "caves.tmx", "keep.tmx" };
static float lead, eye_level; /* where the camera looks: ahead of the fox, and at what height */

void level_load(void)
{
    /* A broken map is reported now and not in mid-game, and all colours are in the palette from the start. */
    for (int i = 0; i < LEVELS; i++) fbk_map_free(scenery_load_map(files[i]));
    game.scene = arcade_scene(&(fbk_scene){ .color = scenery_sky() });
}

void level_unload(void)
{
    fbk_map_free(game.map);
}

/* The height follows the ground that the fox stands on, so that a jump does not rock the picture. */
static void move_camera(void)
{
    const fbk_actor *actor = fox.actor;
    lead += arcade_clamp((float)(fox.facing * LOOK_AHEAD) - lead, -1, 1) * arcade_abs(fox.motion.body.dx) / 2;
    if (motion_grounded(&fox.motion) || actor->y > eye_level || actor->y < eye_level - 64)
        eye_level += (actor->y - eye_level) * 0.07F;
    const fbk_rect view = { game.scene->camera.x, game.scene->camera.y, SCREEN_WIDTH, SCREEN_HEIGHT };
    const fbk_point subject = { fbk_floor(actor->x) + fbk_round(lead), fbk_round(eye_level) - 36 };
    arcade.camera = game.scene->camera = fbk_camera_follow(view, subject, (fbk_point){ 6, 0 }, game.map->bounds);
}

/* What was collected, broken or beaten stays so. Crates go back, in case one was pushed astray. */
static void begin_life(void)
{
    fbk_scene_kill(game.scene, KIND_FOX);
    fox_spawn();
    for (fbk_actor *crate = NULL; (crate = fbk_scene_next(game.scene, crate, KIND_CRATE));)
        blocks_send_crate_home(crate);
    lead = LOOK_AHEAD;
    eye_level = fox.actor->y;
    move_camera();
    arcade_flash(0x000000, 1, 24);
}

static void begin_level(int level)
{
    fbk_scene_kill(game.scene, FBK_ANY_KIND);
    fbk_map_free(game.map);
    game.scene->map = game.map = scenery_load_map(files[level]);
    game.map->walls = FBK_LEFT | FBK_RIGHT;
    game.level = level;
    game.ticks = 0;
    game.checkpoint = (fbk_point){ 2 * CELL, 0 };
    for (int i = 0; i < game.map->object_count; i++) {
        fbk_object *object = game.map->objects[i];
        const fbk_actor model = { .x = object->x + object->w / 2,
                                  .y = object->y + object->h,
                                  .style.anchor = FBK_FEET };
        if (strcmp(object->type, "start") == 0) game.checkpoint = (fbk_point){ fbk_round(model.x), fbk_round(model.y) };
        if (strcmp(object->type, "crate") == 0) blocks_spawn_crate(model);
        enemies_spawn(object, model);
        fixtures_spawn(object, model);
    }
    begin_life();
    arcade_banner(fbk_property_text(game.map->properties, "title", files[level]), NULL);
    arcade_play_music(sounds.levels[level]);
}

void level_start_game(void)
{
    static int demos;
    game = (struct game){ .scene = game.scene, .map = game.map, .lives = LIVES };
    begin_level(arcade.demo ? demos++ % LEVELS : arcade.mode);
}

void level_finish(void)
{
    const int spare_seconds = PAR_SECONDS - game.ticks / SECOND;
    const int bonus = 500 * fox.hearts + (spare_seconds > 0 ? 20 * spare_seconds : 0);
    arcade.score += bonus;
    game.levels_finished++;
    arcade_popup(fox.actor->x, fox.actor->y - 40, "Bonus %d", bonus);
    arcade_banner("Beacon lit!", NULL);
    fbk_music_play(arcade.kit->mixer, sounds.fanfare, &(fbk_music_options){ .once = true });
    fox_cheer();
}

/* Between steps, since a scene's callbacks must not take its map away. */
static void move_on(void)
{
    const int wait = fox.state == FOX_FALLEN ? 3 * SECOND / 2 : 7 * SECOND / 2;
    const bool last = fox.state == FOX_FALLEN ? game.lives == 1 : game.level == LEVELS - 1;
    if (fox.ticks == wait - 20 && !last) fbk_palette_fade(arcade.kit->palette, 0x000000, 1, 20);
    if (fox.ticks != wait) return;
    if (fox.state == FOX_FALLEN) game.lives--;
    if (last)
        arcade_finish(fox.state == FOX_CHEERING, fox.state == FOX_CHEERING ? "All alight!" : "Game over");
    else if (fox.state == FOX_FALLEN)
        begin_life();
    else
        begin_level(game.level + 1);
}

void level_step(void)
{
    game.ticks++;
    fbk_scene_step(game.scene);
    if (fox.state != FOX_FALLEN) move_camera();
    if (fox.state != FOX_PLAYING) move_on();
}
