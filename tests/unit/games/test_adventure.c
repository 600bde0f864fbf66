/* Moonwell's rules, saves and controls, through its real menus. */
#include "games/quest/quest.h"
#include "script.h"

enum { NEW_GAME_Y = 109, CONTINUE_Y = 121, CONTROLS_Y = 145 }; /* rows of the title's menu */

static void (*script)(int tick);
static int last_tick;

static void take_turn(void)
{
    script((int)arcade.kit->ticks);
    if ((int)arcade.kit->ticks == last_tick) fbk_quit(arcade.kit);
}

static void play(void (*turns)(int tick), int ticks, const char *home)
{
    script = turns;
    last_tick = ticks;
    run_script(moonwell, take_turn, home);
}

static void touch(int y)
{
    fbk_inject_touch(arcade.kit->input, 0, 160, y, true);
    fbk_inject_touch(arcade.kit->input, 0, 160, y, false);
}

static void place_hero(const char *name, float across, float down)
{
    const fbk_object *object = fbk_map_object(quest.scene->map, name);
    require(object);
    quest.hero->x = object->x + across;
    quest.hero->y = object->y + down;
}

static fbk_actor *first(enum kind kind)
{
    fbk_actor *actor = fbk_scene_next(quest.scene, NULL, (int)kind);
    require(actor);
    return actor;
}

static void pick_by_day_and_night(int tick)
{
    if (tick == 0) touch(NEW_GAME_Y);
    if (tick == 2) {
        fbk_scene_kill(quest.scene, KIND_FOE);
        quest.hero->x = first(KIND_FLOWER)->x;
        quest.hero->y = first(KIND_FLOWER)->y;
    }
    if (tick == 10) {
        require(!sky_is_night() && quest.progress.flowers == 0);
        sky_skip();
    }
}

static void go_on(int tick)
{
    if (tick == 0) touch(CONTINUE_Y);
    if (tick == 2) require(cabinet.page == PAGE_PLAY);
    if (tick == 2 && quest.progress.land == ISLAND)
        assert_int_equal(fbk_scene_count(quest.scene, KIND_FLOWER), FLOWERS - progress_count(quest.progress.flowers));
}

static void just_press_fire(int tick)
{
    if (tick == 0) tap_button(0, FBK_PAD_SOUTH);
}

static void a_flower_opens_only_at_night_and_is_saved(void **state)
{
    (void)state;
    play(pick_by_day_and_night, 12, "flower");
    assert_int_equal(progress_count(quest.progress.flowers), 1);
    play(go_on, 3, "flower");
    require(progress_count(quest.progress.flowers) == 1 && arcade.score == 500 && sky_is_night());
    play(just_press_fire, 3, "flower");
    require(cabinet.page == PAGE_PLAY && progress_count(quest.progress.flowers) == 1);
    play(go_on, 3, "another home");
    require(quest.progress.flowers == 0 && arcade.score == 0 && !sky_is_night());
}

/* Version 1 of the save. Never change it: it stands for what players have stored. */
static int32_t stored[] = { TEMPLE, 4200, 9000, 4000, 17, 7, 5, 1, 1, 1, 0 };

static void store_and_go_on(int tick)
{
    if (tick == 0) require(fbk_save_write("progress", 1, stored, sizeof stored) == 0);
    go_on(tick);
    if (tick == 2 && quest.progress.land == TEMPLE) assert_int_equal(fbk_scene_count(quest.scene, KIND_BRAZIER), 1);
}

static void an_old_save_opens_and_a_bad_one_starts_afresh(void **state)
{
    (void)state;
    play(store_and_go_on, 3, "stored");
    require(quest.progress.land == TEMPLE && arcade.score == 4200 && quest.progress.coins == 17 && quest.hearts == 5);
    stored[0] = 2;
    play(store_and_go_on, 3, "stored");
    require(quest.progress.land == ISLAND && arcade.score == 0 && quest.hearts == 4);
}

static void push_at_the_gate(int tick)
{
    if (tick == 0) touch(NEW_GAME_Y);
    if (tick == 2) {
        place_hero("arrival", 0, 0);
        fbk_inject_axis(arcade.kit->input, 0, FBK_AXIS_LEFT_Y, -1);
    }
    if (tick == 60 || tick == 64 || tick == 68 || tick == 100) tap_button(0, FBK_PAD_SOUTH);
    if (tick == 63) require(talk.page && strstr(talk.page->english, "Three flowers"));
    if (tick == 99) {
        require(!talk.page && quest.progress.land == ISLAND && quest.hero->blocker);
        quest.progress.flowers = 7;
    }
}

static void the_temple_opens_to_three_flowers(void **state)
{
    (void)state;
    play(push_at_the_gate, 160, "gate");
    assert_int_equal(quest.progress.land, TEMPLE);
}

static void stand_among_wolves(int tick)
{
    if (tick == 0) touch(NEW_GAME_Y);
    if (tick != 2) return;
    fbk_scene_kill(quest.scene, KIND_FOE);
    place_hero("den", -70, 0); /* behind a tree */
    sky_skip();
}

static void wolves_find_a_hero_who_stands_still(void **state)
{
    (void)state;
    play(stand_among_wolves, 12 * SECOND, "wolves");
    require(quest.hearts == 0 && cabinet.finished_games == 1 && !cabinet.won);
}

/* The rows of the controls' page are 13 high, from y = 59. */
static void choose_a_key_for_up(int tick)
{
    if (tick == 0) touch(CONTROLS_Y);
    if (tick == 2) touch(65);
    if (tick == 4) tap_key(KEY_I);
    if (tick == 6) touch(156);
    if (tick == 8) assert_int_equal(cabinet.page, PAGE_TITLE);
}

static void walk_by_the_new_key(int tick)
{
    static float y;
    if (tick == 0) touch(NEW_GAME_Y);
    if (tick == 2) y = quest.hero->y;
    if (tick == 10) require(quest.hero->y == y);
    if (tick == 2 || tick == 10) fbk_inject_key(arcade.kit->input, tick == 2 ? KEY_UP : KEY_I, true);
    if (tick == 20) require(quest.hero->y < y - 10);
}

static void choose_the_defaults(int tick)
{
    if (tick == 0) touch(CONTROLS_Y);
    if (tick == 2) touch(143);
    assert_int_equal(remapping_changed(), tick <= 2);
}

static void find_the_defaults(int tick)
{
    (void)tick;
    require(!remapping_changed() && fbk_action_control(arcade.kit->input, 0, "up", 0).code == KEY_UP);
}

static void chosen_controls_outlast_the_program(void **state)
{
    (void)state;
    play(choose_a_key_for_up, 8, "controls");
    play(walk_by_the_new_key, 20, "controls");
    play(choose_the_defaults, 4, "controls");
    play(find_the_defaults, 1, "controls");
}

/* The island has large tiles with small shapes, as few other maps do. */
static void walk_random_routes(int tick)
{
    if (tick == 0) touch(NEW_GAME_Y);
    if (tick != 2) return;
    fbk_map *map = quest.scene->map;
    fbk_random random = seeded_random();
    int arrivals = 0;
    for (int round = 0; round < 40; round++) {
        const fbk_point goal = { fbk_random_int(&random, 0, 800), fbk_random_int(&random, 48, 480) };
        arrivals += fbk_map_route(map, quest.route, feet_of(quest.hero), goal, figure_feet);
        for (int along = 0; (float)along < fbk_path_length(quest.route); along++) {
            const fbk_path_place at = fbk_path_at(quest.route, (float)along);
            fbk_rect feet = figure_feet;
            feet.x += fbk_round(at.x);
            feet.y += fbk_round(at.y);
            require(!fbk_map_find(map, feet, FBK_SOLID | FBK_BREAKABLE).layer);
        }
    }
    require(arrivals > 15);
}

static void routes_keep_clear_of_trees_and_water(void **state)
{
    (void)state;
    play(walk_random_routes, 2, "routes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flower_opens_only_at_night_and_is_saved),
        cmocka_unit_test(an_old_save_opens_and_a_bad_one_starts_afresh),
        cmocka_unit_test(the_temple_opens_to_three_flowers),
        cmocka_unit_test(wolves_find_a_hero_who_stands_still),
        cmocka_unit_test(chosen_controls_outlast_the_program),
        cmocka_unit_test(routes_keep_clear_of_trees_and_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
