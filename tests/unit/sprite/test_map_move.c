#include "sprite/map/probe.h"
#include "tests/unit/sprite/styles.h"

#include <math.h>

/* Cells of 8×8: # solid, - one way, / and \ ramps, B breakable, M movable, ~ water. */
static fbk_map *map_of(const char *const *rows, int count)
{
    static const char letters[] = " #-/BM~";
    static const unsigned flags[] = { 0, FBK_SOLID, FBK_ONE_WAY, FBK_RAMP, FBK_BREAKABLE, FBK_MOVABLE, FBK_OWN_FLAG };
    fbk_map *map = fbk_map_new(8, 8);
    for (int i = 1; i < 7; i++) fbk_map_set_flags(map, i, 1, flags[i]);
    fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, (int)strlen(rows[0]), count });
    for (int y = 0; y < count; y++)
        for (int x = 0; rows[y][x]; x++)
            fbk_layer_set(layer, x, y,
                          rows[y][x] == '\\' ? 3 | FBK_CELL_FLIP_X : (fbk_cell)(strchr(letters, rows[y][x]) - letters));
    return map;
}

#define MAP(...) \
    map_of((const char *const[]){ __VA_ARGS__ }, sizeof((const char *const[]){ __VA_ARGS__ }) / sizeof(char *))

static void slides_bounces_and_never_tunnels(void **state)
{
    (void)state;
    fbk_map *map = MAP("      # ", "      # ", "########");
    fbk_body body = { .x = 1, .y = 10, .w = 4, .h = 4, .dx = 9.5F, .dy = 50 };
    fbk_contact contact = fbk_map_move(map, &body);
    require(body.x == 10.5F && body.y == 12 && body.dx == 9.5F && body.dy == 0 && contact.sides == FBK_BOTTOM);
    require(contact.upright.column == 1 && contact.upright.row == 2 && contact.upright.flags == FBK_SOLID);
    body.dx = 60000, body.bounce = 0.5F;
    contact = fbk_map_move(map, &body);
    require(body.x == 44 && body.dx == -30000 && contact.sides == (FBK_RIGHT | FBK_BOTTOM) &&
            contact.beside.column == 6);
    map->walls = FBK_LEFT;
    contact = fbk_map_move(map, &body);
    require(body.x == 0 && contact.sides & FBK_LEFT && !contact.beside.layer);
    body = (fbk_body){ .x = 50, .y = 2, .w = 4, .h = 4, .dx = 9 };
    fbk_map_move(map, &body);
    require(body.x == 50); /* inside a wall, it cannot go deeper */
    body = (fbk_body){ .x = NAN, .y = 1e30F, .dx = INFINITY, .dy = NAN };
    fbk_map_move(map, &body);
    fbk_map_free(map);
}

static void one_way_cells_stop_only_what_falls_on_them(void **state)
{
    (void)state;
    fbk_map *map = MAP("   ", " - ", "   ", "###");
    map->layers[0]->flags = FBK_SOLID;
    fbk_body body = { .x = 0, .y = 9, .w = 4, .h = 4, .dx = 10 };
    require(fbk_map_move(map, &body).sides == 0 && body.x == 10);
    body.dx = 0, body.dy = 99;
    require(fbk_map_move(map, &body).sides == FBK_BOTTOM && body.y == 20);
    body.dy = -19;
    require(fbk_map_move(map, &body).sides == 0 && body.y == 1);
    body.dy = 99;
    require(fbk_map_move(map, &body).upright.flags & FBK_ONE_WAY && body.y == 4);
    body.dy = 99, body.drop = true;
    require(fbk_map_move(map, &body).sides == FBK_BOTTOM && body.y == 20);
    fbk_map_free(map);
}

static void a_walker_keeps_its_feet_over_a_hill(void **state)
{
    (void)state;
    fbk_map *map = MAP("          ", "          ", "   /#\\    ", "  /###\\   ", "##########");
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map });
    for (int speed = 1; speed < 9; speed++) {
        fbk_actor *walker = fbk_spawn(scene, &(fbk_actor){ .x = 3,
                                                           .y = 32,
                                                           .dx = (float)speed * 0.7F,
                                                           .gravity = 0.2F,
                                                           .box = { -3, -10, 6, 10 },
                                                           .walled = true });
        while (walker->x < 66) {
            fbk_scene_step(scene);
            const int x = fbk_floor(walker->x), up = x + 3 - 16, down = 56 - (x - 3), lower = up < down ? up : down;
            require(walker->contact.sides == FBK_BOTTOM && walker->y == (float)(32 - (lower < 0    ? 0
                                                                                      : lower > 16 ? 16
                                                                                                   : lower)));
        }
        fbk_kill(walker);
    }
    fbk_actor *ball =
        fbk_spawn(scene, &(fbk_actor){ .gravity = 0.3F, .bounce = 0.7F, .box = { 0, 0, 4, 4 }, .walled = true });
    for (int i = 0; i < 300; i++) fbk_scene_step(scene);
    require(ball->y == 28 && ball->dy == 0);
    fbk_scene_free(scene);
    fbk_map_free(map);
}

static void breaking_pushing_and_finding(void **state)
{
    (void)state;
    fbk_map *map = MAP("M  M #~", "B#     ");
    fbk_layer *layer = map->layers[0];
    fbk_body body = { .x = 10, .w = 4, .h = 4, .dx = 20 };
    const fbk_spot crate = fbk_map_move(map, &body).beside;
    require(!fbk_map_break(map, crate) && fbk_map_push(map, crate, FBK_RIGHT) && !fbk_map_push(map, crate, FBK_RIGHT));
    require(layer->cells[3] == 0 && layer->cells[4] == 5 &&
            !fbk_map_push(map, (fbk_spot){ layer, 4, 0, 0 }, FBK_RIGHT));
    require(!fbk_map_push(map, (fbk_spot){ layer, 0, 0, 0 }, FBK_LEFT) && layer->cells[0] == 5);
    const fbk_spot brick = fbk_map_find(map, (fbk_rect){ -99, -99, 999, 999 }, FBK_BREAKABLE);
    require(brick.column == 0 && brick.row == 1 && fbk_map_spot_rect(map, brick).y == 8);
    require(fbk_map_break(map, brick) && layer->cells[7] == 0 && !fbk_map_break(map, (fbk_spot){ 0 }));
    require(fbk_map_find(map, (fbk_rect){ 40, 0, 9, 1 }, FBK_OWN_FLAG).layer &&
            !fbk_map_find(map, (fbk_rect){ 40, 0, 8, 1 }, FBK_OWN_FLAG).layer);
    layer->x = -1;
    require(fbk_map_find(map, (fbk_rect){ 40, 0, 8, 1 }, FBK_OWN_FLAG).layer);
    layer->scenery = true;
    require(!fbk_map_find(map, (fbk_rect){ 0, 0, 99, 99 }, ~0U).layer);
    fbk_map_free(map);
}

/* The solid pixels are found by drawing the map, with tiles that look as they behave. */
static fbk_surface *solid_pixels(fbk_map *map, fbk_sheet *sheet)
{
    fbk_surface *slope = fbk_surface_new(8, 8), *picture = fbk_surface_new(map->bounds.w, map->bounds.h);
    for (int x = 0; x < 8; x++) fbk_fill_rect(slope, x, 7 - x, 1, 8, 1);
    fbk_sheet_add(sheet, NULL, fbk_sprite_new(slope));
    fbk_map_set_tile(map, 1, &(fbk_tile){ .color = 1, .flags = FBK_SOLID });
    fbk_map_set_tile(map, 2, &(fbk_tile){ .sprite = sheet->sprites[0], .flags = FBK_RAMP });
    fbk_map_draw(picture, map, (fbk_point){ map->bounds.x, map->bounds.y }, 0);
    fbk_surface_free(slope);
    return picture;
}

static bool is_free(const fbk_surface *solid, const fbk_body *body, int dx, int dy)
{
    for (int y = 0; y < body->h; y++)
        for (int x = 0; x < body->w; x++)
            if (fbk_get_pixel(solid, fbk_floor(body->x) + 40 + dx + x, fbk_floor(body->y) + 40 + dy + y)) return false;
    return true;
}

static void boxes_stay_out_of_walls_and_stop_only_at_them(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int stops = 0;
    for (int round = 0; round < 60; round++) {
        fbk_map *map = fbk_map_new(8, 8);
        fbk_sheet *sheet = fbk_sheet_new();
        fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ -5, -5, 16, 16 });
        for (int i = 0; i < 256; i++)
            if (one_in(&random, 6)) layer->cells[i] = one_in(&random, 2) ? 1 : 2 | fbk_random_bits(&random) << 29;
        for (int i = 0; i < 16; i++) layer->cells[i * 16 + 12] = 1;
        map->walls = FBK_EVERY_SIDE;
        fbk_surface *solid = solid_pixels(map, sheet);
        fbk_body body = { .w = 1 + round % 11, .h = 1 + round % 7 };
        for (int i = 0; i < 200 && (i || is_free(solid, &body, 0, 0)); i++) {
            const float speed = i % 4 ? 5 : 300;
            const float dx = body.dx = fbk_random_float(&random, -speed, speed), goal = body.x + dx;
            body.dy = fbk_random_float(&random, -speed, speed);
            const fbk_contact contact = fbk_map_move(map, &body);
            require(is_free(solid, &body, 0, 0) && body.x < 56);
            if (contact.sides & FBK_BOTTOM) require(!is_free(solid, &body, 0, 1));
            if (!(contact.sides & (FBK_LEFT | FBK_RIGHT)))
                require(fbk_floor(body.x) == fbk_floor(goal) && body.dx == dx);
            stops += contact.sides != 0;
        }
        fbk_surface_free(solid);
        fbk_map_free(map);
        fbk_sheet_free(sheet);
    }
    require(stops > 1000);
}

/* Such a box covers too many cells for a patch. */
static void a_box_stops_on_ground_of_single_pixels(void **state)
{
    (void)state;
    fbk_map *map = fbk_map_new(1, 1);
    fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 100, 100 });
    require(layer && fbk_map_set_tile(map, 1, &(fbk_tile){ .flags = FBK_SOLID }) == 0);
    fbk_layer_set(layer, 29, 70, 1);
    fbk_layer_set(layer, 60, 50, 1);
    fbk_body body = { .x = 10, .w = 20, .h = 20, .dy = 40 };
    require(!fbk_map_move(map, &body).sides && body.y == 40);
    fbk_contact contact = fbk_map_move(map, &body);
    require(contact.sides == FBK_BOTTOM && contact.upright.column == 29 && body.y == 50);
    body.dx = 90;
    contact = fbk_map_move(map, &body);
    require(contact.sides == FBK_RIGHT && contact.beside.row == 50 && body.x == 40);
    fbk_map_free(map);
}

/* Layers with offsets, some so small that they wrap many times within a patch. */
static void a_patch_answers_as_its_map_does(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int found = 0, gathered = 0;
    for (int round = 0; round < 600; round++) {
        fbk_map *map = MAP("# -/ ", " ~  \\", "B  # ");
        fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ -1, 0, 1 + round % 5, 1 + round % 7 });
        require(layer);
        for (int i = 0; i < layer->area.w * layer->area.h; i++)
            layer->cells[i] = one_in(&random, 3) ? (fbk_cell)fbk_random_int(&random, 1, 6) : 0;
        layer->x = fbk_random_float(&random, -9, 9), layer->y = fbk_random_float(&random, -9, 9);
        layer->wrap_x = one_in(&random, 2), layer->wrap_y = one_in(&random, 2);
        map->walls = (unsigned)round & FBK_EVERY_SIDE;
        const fbk_rect area = { round % 31 - 20, round % 29 - 20, 20 + round % 43, 20 + round % 41 };
        struct fbk_patch patch;
        fbk_patch_gather(&patch, map, area);
        gathered += patch.count <= FBK_PATCH_OBSTACLES;
        for (int i = 0; i < 20; i++) {
            struct fbk_probe probe = {
                { 0, 0, 1 + i, 20 - i }, FBK_BLOCKING | (i & 1 ? FBK_ONE_WAY : 0), i & 2, 1U << i % 4, NULL
            };
            probe.rect.x = area.x + fbk_random_int(&random, 0, area.w - probe.rect.w);
            probe.rect.y = area.y + fbk_random_int(&random, 0, area.h - probe.rect.h);
            fbk_spot first = { 0 }, second = { 0 };
            probe.nearest = &first;
            const struct fbk_probe_result a = fbk_patch_probe(&patch, map, &probe);
            probe.nearest = &second;
            const struct fbk_probe_result b = fbk_map_probe(map, &probe);
            require(a.found == b.found && a.flags == b.flags);
            require(first.layer == second.layer && first.column == second.column && first.row == second.row);
            found += a.found;
        }
        fbk_map_free(map);
    }
    require(found > 3000 && gathered > 300 && gathered < 600);
}

static void bodies_slip_round_corners(void **state)
{
    (void)state;
    fbk_map *map = MAP("   ", "# #", "   ");
    static const struct {
        float x, dx;
        int slip;
        fbk_point end;
    } cases[] = { { 5, 0, 3, { 8, 18 } },
                  { 5, 0, 2, { 5, 0 } },
                  { 11, 0, 3, { 8, 18 } },
                  { 7, 0, 0, { 7, 0 } },
                  { 6, -0.01F, 3, { 5, 0 } } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fbk_body body = { .x = cases[i].x, .w = 8, .h = 8, .slip = cases[i].slip };
        for (int tick = 0; tick < 38; tick++) {
            body.dx = cases[i].dx, body.dy = 0.5F;
            fbk_map_move(map, &body);
        }
        require(fbk_floor(body.x) == cases[i].end.x && fbk_floor(body.y) == cases[i].end.y);
    }
    fbk_map_free(map);
}

static void one_way_ramps_carry_only_what_is_on_them(void **state)
{
    (void)state;
    fbk_map *map = MAP("       ", "   /-  ", "  /    ", "#######");
    fbk_map_set_flags(map, 3, 1, FBK_RAMP | FBK_ONE_WAY);
    fbk_body body = { .y = 20, .w = 4, .h = 4 };
    for (int x = 2; x <= 34; x += 2) {
        body.dx = 2, body.dy = 1;
        require(fbk_map_move(map, &body).floor && body.x == (float)x &&
                body.y == (float)(x < 12   ? 20
                                  : x > 28 ? 4
                                           : 32 - x));
    }
    body = (fbk_body){ .x = 44, .y = 20, .w = 4, .h = 4 };
    for (int tick = 0; tick < 44; tick++) {
        body.dx = -1, body.dy = 1;
        require(fbk_map_move(map, &body).floor && body.y == 20);
    }
    body = (fbk_body){ .x = 26, .y = 20, .w = 4, .h = 4, .dy = -20 };
    require(!fbk_map_move(map, &body).sides && body.y == 0);
    body.dy = 50;
    require(fbk_map_move(map, &body).floor && body.y == 6);
    body.dy = 50, body.drop = true;
    require(fbk_map_move(map, &body).floor && body.y == 20);
    fbk_map_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slides_bounces_and_never_tunnels),
        cmocka_unit_test(a_box_stops_on_ground_of_single_pixels),
        cmocka_unit_test(a_patch_answers_as_its_map_does),
        cmocka_unit_test(one_way_cells_stop_only_what_falls_on_them),
        cmocka_unit_test(a_walker_keeps_its_feet_over_a_hill),
        cmocka_unit_test(breaking_pushing_and_finding),
        cmocka_unit_test(boxes_stay_out_of_walls_and_stop_only_at_them),
        cmocka_unit_test(bodies_slip_round_corners),
        cmocka_unit_test(one_way_ramps_carry_only_what_is_on_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
