/* Feet, solid actors, depth among tiles, shake, panels and routes. */
#include "core/memory.h"
#include "tests/unit/sprite/styles.h"

static void feet_meet_walls_while_the_body_takes_hits(void **state)
{
    (void)state;
    fbk_map *map = fbk_map_new(8, 8);
    fbk_map_set_flags(map, 1, 1, FBK_SOLID);
    fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 1, 1 })->cells[0] = 1;
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map });
    const fbk_actor *hero = fbk_spawn(
        scene, &(fbk_actor){
                   .x = 4, .y = 40, .dy = -50, .box = { -3, -20, 6, 20 }, .feet = { -2, -3, 4, 3 }, .walled = true });
    fbk_scene_step(scene);
    require(hero->y == 11 && hero->contact.ceiling && !hero->contact.floor && !hero->blocker);
    require(fbk_scene_find(scene, (fbk_rect){ 1, -9, 1, 1 }, 0) == hero);
    fbk_body stone = { .y = -9, .w = 2, .h = 2, .dy = 20 };
    require(fbk_map_move(map, &stone).sides & FBK_DOWN);
    fbk_scene_free(scene);
    fbk_map_free(map);
}

static void wander(fbk_actor *self)
{
    self->dx = fbk_random_float(self->data, -9, 9);
    self->dy = fbk_random_float(self->data, -9, 9);
}

static void solid_actors_never_overlap(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_scene *scene = fbk_scene_new(NULL);
    fbk_actor model = { .kind = 1, .shape = FBK_SHAPE_NONE, .feet = { 0, 0, 6, 4 }, .solid = true };
    const fbk_actor *post = fbk_spawn(scene, &model);
    fbk_actor *twin = fbk_spawn(scene, &model);
    twin->dx = -30;
    fbk_scene_step(scene);
    require(twin->x == -30 && !twin->blocker); /* they began on one spot */
    twin->dx = 99;
    fbk_scene_step(scene);
    require(twin->x == -6 && twin->contact.right && twin->blocker == post->id);
    twin->dx = 99, twin->room = 1, scene->run_all_rooms = true;
    fbk_scene_step(scene);
    require(twin->x == 93);
    fbk_scene_kill(scene, FBK_ANY_KIND);

    enum { CROWD = 100 };
    const fbk_actor *crowd[CROWD];
    model.task = wander, model.data = &random;
    for (int i = 0; i < CROWD; i++) {
        const int column = i % 10, row = i / 10;
        model.x = (float)(column * 7), model.y = (float)(row * 5), model.slip = i % 3;
        crowd[i] = fbk_spawn(scene, &model);
    }
    int blocked = 0;
    for (int step = 0; step < 40; step++) {
        fbk_scene_step(scene);
        for (int i = 0; i < CROWD; i++) {
            blocked += crowd[i]->blocker != 0;
            for (int j = 0; j < i; j++)
                require(abs(fbk_floor(crowd[i]->x) - fbk_floor(crowd[j]->x)) >= 6 ||
                        abs(fbk_floor(crowd[i]->y) - fbk_floor(crowd[j]->y)) >= 4);
        }
    }
    require(blocked > 500);
    fbk_scene_free(scene);
}

struct thing {
    int depth, order; /* at one depth: tiles by their layer, and then actors */
    const fbk_sprite *sprite;
    fbk_point at;
};

static int compare_things(const void *first, const void *second)
{
    const struct thing *a = first, *b = second;
    return a->depth != b->depth ? a->depth - b->depth : a->order - b->order;
}

static void tall_tiles_sort_with_actors(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_sprite *sprites[] = { solid_sprite(10, 25, 1), solid_sprite(6, 14, 2), solid_sprite(7, 12, 3) };
    for (int round = 0; round < 24; round++) {
        fbk_map *map = fbk_map_new(8, 6);
        map->orientation = round % 2 ? FBK_ISOMETRIC : FBK_ORTHOGONAL;
        fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map, .color = 9, .camera = { round - 20, round } });
        struct thing things[200];
        int count = 0;
        for (int number = 0; number <= round / 2 % 2; number++) {
            fbk_map_set_tile(map, number + 1, &(fbk_tile){ .sprite = sprites[number] });
            fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 8, 8 });
            layer->sort_by_y = true, layer->y = (float)number;
            for (int i = 0; i < 64; i++) {
                if (!one_in(&random, 4)) continue;
                layer->cells[i] = (fbk_cell)number + 1;
                const fbk_rect box = fbk_map_cell_rect(map, i % 8, i / 8);
                things[count++] = (struct thing){ box.y + number + (round % 2 ? 3 : 6),
                                                  number * 1000 + box.x,
                                                  sprites[number],
                                                  { box.x, box.y + number + 6 - sprites[number]->height } };
            }
        }
        for (int i = 0; i < 20; i++) {
            const fbk_point at = { fbk_random_int(&random, -20, 50), fbk_random_int(&random, -10, 50) };
            fbk_spawn(scene, &(fbk_actor){ .x = (float)at.x, .y = (float)at.y, .sprite = sprites[2] });
            things[count++] = (struct thing){ at.y + 12, 5000 + i, sprites[2], at };
        }
        fbk_surface *got = fbk_surface_new(60, 25), *wanted = fbk_surface_new(60, 25);
        fbk_scene_draw(got, scene);
        fbk_clear(wanted, 9);
        qsort(things, (size_t)count, sizeof *things, compare_things);
        for (int i = 0; i < count; i++)
            fbk_blit(wanted, things[i].sprite, things[i].at.x - scene->camera.x, things[i].at.y - scene->camera.y);
        require(same_picture(got, wanted));
        fbk_surface_free(got);
        fbk_surface_free(wanted);
        fbk_scene_free(scene);
        fbk_map_free(map);
    }
    for (int i = 0; i < FBK_COUNT(sprites); i++) fbk_sprite_free(sprites[i]);
}

static void note_place(const fbk_actor *self, fbk_surface *target, int x, int y)
{
    (void)target;
    *(fbk_point *)self->data = (fbk_point){ x, y };
}

static void a_shake_survives_following_and_dies_away(void **state)
{
    (void)state;
    fbk_point place;
    fbk_surface *screen = fbk_surface_new(40, 40);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .shake = 6 });
    scene->follow = fbk_spawn(scene, &(fbk_actor){ .x = 100, .y = 100, .draw = note_place, .data = &place })->id;
    for (int step = 0; step < 30; step++) {
        fbk_scene_run(screen, scene);
        require(scene->camera.x == 80 && scene->camera.y == 80 && abs(place.x - 20) <= 6 && abs(place.y - 20) <= 6);
        require(step > 9 || place.x != 20);
        require(place.x == 100 - scene->eye.x && place.y == 100 - scene->eye.y);
    }
    require(scene->shake == 0 && place.x == 20 && place.y == 20);
    fbk_scene_free(scene);
    fbk_surface_free(screen);
}

static int source_of(int at, int length, int size, int middle, int middle_length)
{
    return at < middle                                    ? at
           : length - at <= size - middle - middle_length ? size - (length - at)
                                                          : middle + (at - middle) % middle_length;
}

static void panels_keep_their_corners_and_repeat_the_rest(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_surface *picture = fbk_surface_new(9, 6);
    for (int i = 0; i < 9 * 6; i++) picture->pixels[i] = (uint8_t)(i + 1);
    fbk_sprite *sprite = fbk_sprite_new(picture);
    for (int round = 0; round < 60; round++) {
        const fbk_rect center =
            round ? (fbk_rect){ round % 4, round % 3, 1 + round % 5, 1 + round % 2 } : (fbk_rect){ 3, 2, 3, 2 };
        fbk_rect area = { fbk_random_int(&random, -20, 20), round % 9 - 4, 0, 6 + round % 31 };
        area.w = round == 1 ? 5000 : fbk_random_int(&random, 9, 60);
        fbk_surface *got = fbk_surface_new(50, 30);
        fbk_blit_panel(got, sprite, area, round ? center : (fbk_rect){ 0 });
        for (int at = 0; at < 50 * 30; at++) {
            const int x = at % 50 - area.x, y = at / 50 - area.y;
            const bool inside = x >= 0 && y >= 0 && x < area.w && y < area.h;
            assert_int_equal(got->pixels[at], inside ? 1 + source_of(x, area.w, 9, center.x, center.w) +
                                                           9 * source_of(y, area.h, 6, center.y, center.h)
                                                     : 0);
        }
        require(got->clip.w == 50);
        fbk_clear(got, 0);
        fbk_blit_panel(got, sprite, (fbk_rect){ 0, 0, 2, 2 }, (fbk_rect){ 0 });
        require(got->pixels[0] == 1 && got->pixels[51] == 54 && got->pixels[2] == 0);
        fbk_surface_free(got);
    }
    fbk_sprite_free(sprite);
    fbk_surface_free(picture);
}

enum { SIDE = 14 };

/* Steps between cells without diagonals, by relaxing until nothing changes. */
static int steps_between(const fbk_layer *maze, int from, int to)
{
    int steps[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) steps[i] = i == from ? 0 : 999;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE * 4; i++) {
            const int cell = i / 4, x = cell % SIDE + (i % 4 == 0) - (i % 4 == 1),
                      y = cell / SIDE + (i % 4 == 2) - (i % 4 == 3);
            if (maze->cells[cell] || x < 0 || y < 0 || x >= SIDE || y >= SIDE || steps[y * SIDE + x] + 1 >= steps[cell])
                continue;
            steps[cell] = steps[y * SIDE + x] + 1;
            changed = true;
        }
    }
    return steps[to];
}

static void routes_are_clear_short_and_found_when_they_exist(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    fbk_path *path = fbk_path_new(NULL, 0);
    int reached = 0;
    for (int round = 0; round < 120; round++) {
        fbk_map *map = fbk_map_new(10, 10);
        map->orientation = round % 4 ? FBK_ORTHOGONAL : FBK_ISOMETRIC;
        fbk_map_set_flags(map, 1, 1, FBK_SOLID);
        fbk_layer *maze = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, SIDE, SIDE });
        for (int i = 0; i < SIDE * SIDE; i++) maze->cells[i] = one_in(&random, 3);
        const int first = fbk_random_int(&random, 0, SIDE * SIDE - 1),
                  last = fbk_random_int(&random, 0, SIDE * SIDE - 1);
        maze->cells[first] = maze->cells[last] = 0;
        const fbk_rect box = round % 4 == 0 ? (fbk_rect){ -1, -1, 2, 2 }
                             : round % 2    ? (fbk_rect){ -5, -5, 10, 10 }
                                            : (fbk_rect){ -2, -4, 5, 4 };
        const fbk_rect a = fbk_map_cell_rect(map, first % SIDE, first / SIDE),
                       b = fbk_map_cell_rect(map, last % SIDE, last / SIDE);
        const fbk_point from = { a.x + 5 + (round % 4 == 2), a.y + 5 }, to = { b.x + 5, b.y + 5 };
        const int result = fbk_map_route(map, path, from, to, box), steps = steps_between(maze, first, last);
        require(result >= 0 && (round % 4 == 0 || result == (steps < 999)) &&
                memcmp(path->points, &from, sizeof from) == 0);
        require(!result || memcmp(&path->points[path->count - 1], &to, sizeof to) == 0);
        require(!result || round % 4 == 0 || fbk_path_length(path) <= (float)steps * 10.2F + 8);
        for (int step = 0; step <= fbk_floor(fbk_path_length(path)); step++) {
            const fbk_path_place at = fbk_path_at(path, (float)step);
            require(!fbk_map_find(map, (fbk_rect){ fbk_floor(at.x) + box.x, fbk_floor(at.y) + box.y, box.w, box.h },
                                  FBK_SOLID)
                         .layer);
        }
        reached += result * (round % 4 ? 1 : 1000);
        fbk_map_free(map);
    }
    require(reached % 1000 > 30 && reached / 1000 > 10);
    fbk_path_free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_meet_walls_while_the_body_takes_hits),
        cmocka_unit_test(solid_actors_never_overlap),
        cmocka_unit_test(tall_tiles_sort_with_actors),
        cmocka_unit_test(a_shake_survives_following_and_dies_away),
        cmocka_unit_test(panels_keep_their_corners_and_repeat_the_rest),
        cmocka_unit_test(routes_are_clear_short_and_found_when_they_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
