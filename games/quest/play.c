/* A tick of play, and the passages between one stretch of it and the next. */
#include "quest.h"

enum { FADE_TICKS = 24, FALL_TICKS = 70, FOUNTAIN_TICKS = 90, PAR_SECONDS = 600 };

static const char *const files[LANDS] = { "island.tmx", "temple.tmx" };
static fbk_scene *title;

static fbk_map *load_map(enum land land)
{
    fbk_map *map = fbk_map_load(files[land], arcade.kit->palette, NULL);
    arcade_require(map);
    return map;
}

void play_load(void)
{
    fbk_map_free(load_map(TEMPLE)); /* a broken map is reported now, and not in mid-game */
    title = arcade_scene(&(fbk_scene){ .map = load_map(ISLAND) });
    fixtures_spawn_lights(title);
    quest.scene = arcade_scene(&(fbk_scene){ .slack = { 12, 8 } });
    quest.route = fbk_path_new(NULL, 0);
    arcade_require(quest.route);
}

void play_unload(void)
{
    fbk_map_free(title->map);
    fbk_map_free(quest.scene->map);
    fbk_path_free(quest.route);
}

static void enter(enum land land, const char *place)
{
    fbk_scene_kill(quest.scene, FBK_ANY_KIND);
    fbk_map_free(quest.scene->map);
    quest.scene->map = load_map(land);
    quest.progress.land = (int32_t)land;
    hero_spawn(place);
    fixtures_spawn();
    story_spawn_people();
    foes_spawn();
    bull_spawn();
    sky_begin();
    arcade_flash(0x000000, 1, FADE_TICKS);
    if (quest.progress.has_sword)
        arcade_banner(fbk_property_text(quest.scene->map->properties, "title", files[land]), NULL);
}

void play_start(void)
{
    quest = (struct quest){ .scene = quest.scene, .route = quest.route, .facing = 90 };
    talk.page = NULL;
    const bool is_missing = arcade.mode == CONTINUE && !progress_read();
    quest.hearts = progress_most_hearts();
    enter((enum land)quest.progress.land, "start");
    if (is_missing)
        arcade_banner("A new game", progress_is_saved() ? "The saved one cannot be read" : "There is no saved one");
}

static void rest(void)
{
    quest.hearts = progress_most_hearts();
    if (quest.progress.land == ISLAND) sky_skip();
    arcade_flash(0x000000, 1, FADE_TICKS);
    arcade_play(sounds.heart, quest.hero->x);
    arcade_popup(quest.hero->x, quest.hero->y - 40, "Rested");
}

/* Between the scene's steps, since its callbacks must not take its map away. */
static void pass_in_the_dark(void)
{
    if (quest.passage_ticks == 1) fbk_palette_fade(arcade.kit->palette, 0x000000, 1, FADE_TICKS);
    if (quest.passage_ticks < FADE_TICKS) return;
    if (quest.passage == RESTING)
        rest();
    else
        enter(quest.progress.land == ISLAND ? TEMPLE : ISLAND, "arrival");
    quest.passage = STAYING;
    quest.passage_ticks = 0;
    progress_save();
}

static void fall(void)
{
    quest.scene->shake = 0;
    quest.hero->hidden = false;
    art_turn(quest.hero, IRIS, (float)quest.passage_ticks * 18, false);
    if (quest.passage_ticks == FALL_TICKS) arcade_finish(false, "Iris has fallen");
}

static void celebrate(void)
{
    const fbk_actor *well = goal_now().actor;
    fbk_scene_step(quest.scene);
    arcade_burst((struct burst){ well->x, well->y - 22, 3, RAMP_BLUE, .speed = 4.5F, .angle = -90, .spread = 22,
                                 .gravity = 0.12F, .ticks = 60, .size = 3 });
    if (quest.passage_ticks < FOUNTAIN_TICKS) return;
    if (talk.page) {
        talk_step();
        return;
    }
    const int spare_seconds = PAR_SECONDS - quest.progress.ticks / SECOND;
    arcade.score += 500 * quest.hearts + (spare_seconds > 0 ? 10 * spare_seconds : 0);
    progress_forget();
    arcade_finish(true, "The well is full!");
}

void play_step(void)
{
    quest.passage_ticks += quest.passage != STAYING;
    if (quest.passage == WINNING) {
        celebrate();
    } else if (quest.passage == FALLING) {
        fall();
    } else if (quest.passage) {
        pass_in_the_dark();
    } else if (talk.page) {
        talk_step();
    } else {
        quest.progress.ticks++;
        quest.speaks = false;
        sky_step();
        fbk_scene_step(quest.scene);
        fbk_actor *listener = fbk_scene_actor(quest.scene, quest.listener);
        if (quest.speaks && listener && !quest.passage) story_answer(listener);
    }
}

/* The village by night, from a camera that drifts. */
void play_draw_backdrop(void)
{
    const float turn = (float)(arcade.kit->ticks % 3600) / 10;
    title->ticks = arcade.kit->ticks;
    title->camera = (fbk_point){ 110 + fbk_round(100 * fbk_sin(turn)), 80 - fbk_round(40 * fbk_cos(turn)) };
    sky_show_title();
    fbk_scene_draw(arcade.screen, title);
}
