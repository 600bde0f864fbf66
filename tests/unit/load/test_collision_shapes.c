/* Tiled's collision shapes and objects: moving against them, spawning from them, and sorting them with actors. */
#include "core/memory.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

static fbk_palette *palette;

/* Four cells of 16×16 in a row, whose second has tile 1 with these flips. Tile 1 has the picture of a 16×32 post. */
static fbk_map *map_with(const char *tile, fbk_cell flips, const char *more)
{
    need_libraries();
    fbk_surface *post = fbk_surface_new(16, 32);
    fbk_clear(post, FBK_RED);
    require(fbk_image_save(scratch_path("post.png"), post, palette) == 0);
    fbk_surface_free(post);
    char *text =
        fbk_format("<map orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>"
                   "<tileset tilewidth='16' tileheight='32'><image source='post.png'/><tile id='0'>%s</tile></tileset>"
                   "<layer width='4' height='1'><data encoding='csv'>0,%u,0,0</data></layer>%s</map>",
                   tile, *more ? 0 : 1 | flips, more);
    fbk_map *map = fbk_map_load(scratch_file("shapes.tmx", text, strlen(text)), palette, NULL);
    free(text);
    require(map);
    return map;
}

#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"
#define SET(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define WALLS(objects) "<objectgroup>" SET("solid", "true") objects "</objectgroup>"

static fbk_point end_of(const fbk_map *map, fbk_body body)
{
    if (!body.w) body.w = body.h = 4;
    fbk_map_move(map, &body);
    return (fbk_point){ fbk_floor(body.x), fbk_floor(body.y) };
}

static void expect_stop(fbk_map *map, fbk_body body, int x, int y)
{
    const fbk_point end = end_of(map, body);
    if (end.x != x || end.y != y) fail_msg("it ends at %d, %d, and not %d, %d", end.x, end.y, x, y);
    fbk_map_free(map);
}

static void tiles_stop_things_by_their_shapes(void **state)
{
    (void)state;
    static const char trunk[] = SHAPES("<object x='2.2' y='3.8' width='4' height='8'/>");
    expect_stop(map_with(trunk, 0, ""), (fbk_body){ .y = -10, .dx = 50 }, 14, -10);
    expect_stop(map_with(trunk, 0, ""), (fbk_body){ .y = -4, .dx = 50 }, 50, -4);
    expect_stop(map_with(trunk, FBK_CELL_FLIP_X, ""), (fbk_body){ .y = -10, .dx = 50 }, 22, -10);
    expect_stop(map_with(trunk, FBK_CELL_FLIP_Y, ""), (fbk_body){ .x = 18, .y = -40, .dy = 99 }, 18, 0);
    expect_stop(map_with(trunk, FBK_CELL_FLIP_DIAGONAL, ""), (fbk_body){ .x = 60, .y = 2, .dx = -50 }, 28, 2);
    expect_stop(map_with(SET("solid", "false") SHAPES("<object width='16' height='32'/>"), 0, ""),
                (fbk_body){ .dx = 50 }, 50, 0);
    static const char plank[] = SHAPES("<object class='one_way' y='20' width='16' height='6'/>");
    expect_stop(map_with(plank, 0, ""), (fbk_body){ .x = 20, .y = 14, .dy = -30 }, 20, -16);
    expect_stop(map_with(plank, 0, ""), (fbk_body){ .x = 20, .y = -16, .dy = 30 }, 20, 0);
}

static void objects_stop_things_by_their_shapes(void **state)
{
    (void)state;
    const fbk_body falling = { .x = 18, .y = -40, .dy = 99 };
    expect_stop(map_with("", 0, WALLS("<object x='32' width='16' height='16'/>")), (fbk_body){ .y = 4, .dx = 50 }, 28,
                4);
    expect_stop(map_with("", 0, SHAPES("<object class='movable' x='32' width='16' height='16'/>")),
                (fbk_body){ .dx = 50 }, 50, 0);
    expect_stop(map_with("", 0, WALLS("<object x='32' y='5' width='9' height='20' rotation='90'/>")), falling, 18, 1);
    expect_stop(map_with("", 0, WALLS("<object width='40' height='20'><ellipse/></object>")), falling, 18, -4);
    /* The corner (4, 4) of a box at the origin is 8.5 from the middle of a circle of radius 10. */
    fbk_map *map = map_with("", 0, WALLS("<object width='60' height='20'><capsule/></object>"));
    require(fbk_map_find(map, (fbk_rect){ 0, 0, 4, 4 }, FBK_SOLID).layer &&
            !fbk_map_find(map, (fbk_rect){ 0, 0, 2, 2 }, FBK_SOLID).layer);
    require(fbk_map_find(map, (fbk_rect){ 10, 0, 1, 1 }, FBK_SOLID).layer &&
            fbk_map_find(map, (fbk_rect){ 30, 9, 1, 1 }, FBK_SOLID).layer);
    fbk_map_free(map);
    expect_stop(map_with("", 0, WALLS("<object y='8'><polyline points='0,0 40,0'/></object>")), falling, 18, 4);
    expect_stop(map_with(SHAPES("<object x='2' y='4' width='4' height='8'/>"), 0,
                         WALLS("<object gid='2147483649' x='0' y='64' width='32' height='64'/>")),
                (fbk_body){ .y = 10, .dx = 50 }, 16, 10);

    map = map_with("", 0,
                   SHAPES("<object name='door' x='32' width='8' height='16'>" SET("breakable", "true") "</object>"));
    fbk_body body = { .w = 4, .h = 4, .dx = 50 };
    const fbk_contact contact = fbk_map_move(map, &body);
    require(contact.right && !contact.left && !contact.floor && fbk_map_spot_rect(map, contact.beside).w == 8);
    require(fbk_map_spot_object(map, contact.beside) == fbk_map_object(map, "door") &&
            fbk_map_break(map, contact.beside));
    expect_stop(map, (fbk_body){ .dx = 50 }, 50, 0);
}

#define HILL "<object y='40'><polygon points='0,0 20,-20 30,-20 50,0'/></object>"

static void bodies_follow_slopes(void **state)
{
    (void)state;
    fbk_map *map = map_with("", 0, WALLS(HILL "<object x='-50' y='40' width='200' height='9'/>"));
    fbk_body walker = { .x = -10, .y = 36, .w = 4, .h = 4 };
    for (int x = -8; x < 60; x += 2) {
        walker.dx = 2, walker.dy = 1;
        require(fbk_map_move(map, &walker).floor && walker.x == (float)x);
        assert_int_equal((int)walker.y, 36 - FBK_CLAMP(FBK_MIN(x + 4, 50 - x), 0, 20));
    }
    const fbk_point rest = end_of(map, (fbk_body){ .x = 6, .dy = 30 }),
                    slid = end_of(map, (fbk_body){ .x = 6, .dy = 30, .slip = 1 });
    require(rest.x == 6 && rest.y == 26 && slid.x == 2 && slid.y == 30);
    fbk_map_free(map);
    expect_stop(map_with("", 0, WALLS("<object><polygon points='0,0 30,0 30,30'/></object>")),
                (fbk_body){ .y = 10, .dx = 16 }, 16, 20);
}

static void objects_become_actors_and_paths(void **state)
{
    (void)state;
    fbk_map *map =
        map_with("", 0,
                 WALLS("<object class='post' gid='2147483649' x='10' y='50' width='16' height='32'/>"
                       "<object name='post' x='40' y='8' width='6' height='4'/>"
                       "<object name='round' x='5' y='5' rotation='90'><polygon points='0,0 4,0 0,3'/></object>"));
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map });
    assert_int_equal(fbk_spawn_objects(scene, "post", &(fbk_actor){ .kind = 3, .style.anchor = FBK_FEET }), 2);
    const fbk_actor *tall = fbk_scene_next(scene, NULL, 3), *zone = fbk_scene_next(scene, tall, 3);
    require(tall->x == 18 && tall->y == 50 && tall->style.flip == FBK_FLIP_X && tall->object == map->objects[0]);
    require(fbk_actor_box(tall).x == 10 && fbk_actor_box(tall).y == 18 && fbk_actor_box(zone).x == 40 &&
            zone->box.h == 4);
    require(!fbk_map_find(map, fbk_actor_box(zone), FBK_SOLID).layer && fbk_spawn_objects(scene, "none", NULL) == 0);
    const fbk_path *round = fbk_map_path(map, "round");
    const fbk_point points[] = { { 5, 5 }, { 5, 9 }, { 2, 5 }, { 5, 5 } };
    require(round && round->count == 4 && round == fbk_map_path(map, "round") && !fbk_map_path(map, "post"));
    assert_memory_equal(round->points, points, sizeof points);
    fbk_scene_free(scene);
    fbk_map_free(map);
}

static void tile_objects_sort_with_actors(void **state)
{
    (void)state;
    fbk_map *map = map_with(
        SHAPES("<object y='28' width='16' height='4'/>"), 0,
        "<objectgroup>" SET("Sort by Y", "true") "<object gid='1' y='40' width='16' height='32'/></objectgroup>");
    fbk_surface *screen = fbk_surface_new(16, 16), *block = fbk_surface_new(8, 30);
    fbk_clear(block, FBK_BLUE);
    fbk_sprite *sprite = fbk_sprite_new(block);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map });
    fbk_actor *actor = fbk_spawn(scene, &(fbk_actor){ .sprite = sprite });
    for (int feet = 39; feet <= 40; feet++) {
        actor->y = (float)feet - 30;
        fbk_scene_draw(screen, scene);
        require(fbk_get_pixel(screen, 0, 12) == (feet < 40 ? FBK_RED : FBK_BLUE) &&
                fbk_get_pixel(screen, 9, 12) == FBK_RED);
    }
    fbk_scene_free(scene);
    fbk_sprite_free(sprite);
    fbk_surface_free(screen);
    fbk_surface_free(block);
    expect_stop(map, (fbk_body){ .dy = 99 }, 0, 32);
}

int main(void)
{
    palette = fbk_palette_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_stop_things_by_their_shapes),
        cmocka_unit_test(objects_stop_things_by_their_shapes),
        cmocka_unit_test(bodies_follow_slopes),
        cmocka_unit_test(objects_become_actors_and_paths),
        cmocka_unit_test(tile_objects_sort_with_actors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
