#include "sprite/map/map.h"
#include "tests/unit/sprite/styles.h"

#include <limits.h>
#include <math.h>

enum { TILES = 6, REPEATS = 30 };

static fbk_map *random_map(fbk_random *random)
{
    const int width = fbk_random_int(random, 7, 34);
    fbk_map *map = fbk_map_new(width, one_in(random, 2) ? width : fbk_random_int(random, 7, 20));
    fbk_sheet *sheet = fbk_map_own_sheet(map, fbk_sheet_new());
    const bool regular = one_in(random, 2);
    for (int i = 0; i < TILES; i++) {
        fbk_surface *picture = random_picture(random, map->cell_width, map->cell_height);
        fbk_sheet_add(sheet, NULL, regular || i > 2 ? fbk_sprite_new(picture) : random_sprite(random, 45));
        fbk_surface_free(picture);
    }
    require(fbk_map_add_tiles(map, sheet) == 1);
    fbk_map_set_tile(map, TILES + 1, &(fbk_tile){ .animation = fbk_sheet_animate(sheet, NULL, NULL) });
    fbk_map_set_tile(map, TILES + 2, &(fbk_tile){ .color = 77 });
    if (!regular) {
        const int shift = fbk_random_int(random, -20, 20);
        fbk_map_set_tile(map, 5, &(fbk_tile){ .sprite = sheet->sprites[4], .offset = { shift, -shift }, .width = 30 });
    }
    map->draw_from = (unsigned)fbk_random_int(random, 0, 15);
    map->parallax_origin.x = fbk_random_int(random, -9, 9);
    for (int i = 0; i < 2; i++) {
        fbk_rect area = { .w = fbk_random_int(random, 4, 9) };
        area.h = fbk_random_int(random, 4, 7);
        area.x = area.y = fbk_random_int(random, -5, 2);
        fbk_layer *layer = fbk_map_add_layer(map, NULL, area);
        for (int j = 0; j < area.w * area.h; j++) {
            layer->cells[j] = (fbk_cell)fbk_random_int(random, 0, TILES + 3);
            if (one_in(random, 3)) layer->cells[j] |= fbk_random_bits(random) & ~FBK_CELL_TILE;
        }
        const fbk_style tables = random_style(random);
        layer->remap = tables.remap, layer->blend = tables.blend;
        layer->x = fbk_random_float(random, -20, 20), layer->y = -layer->x;
        layer->parallax_x = (float)fbk_random_int(random, 0, 5) / 4, layer->parallax_y = 1 - (float)i / 2;
        layer->wrap_x = one_in(random, 2), layer->wrap_y = one_in(random, 3), layer->hidden = one_in(random, 9);
        if (one_in(random, 6)) layer->image = sheet->sprites[5];
    }
    return map;
}

static void plain_cell(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_cell cell, fbk_point at,
                       uint64_t ticks)
{
    const fbk_tile *tile = fbk_map_tile(map, cell);
    fbk_sprite *fill = tile->color ? solid_sprite(map->cell_width, map->cell_height, tile->color) : NULL;
    const fbk_sprite *sprite = fill              ? fill
                               : tile->animation ? fbk_animation_sprite(tile->animation, ticks)
                                                 : tile->sprite;
    if (!sprite) return;
    const bool swap = !fill && cell & FBK_CELL_FLIP_DIAGONAL;
    const int width = tile->width ? tile->width : sprite->width;
    const fbk_style style = { .flip = (cell & FBK_CELL_FLIP_X ? FBK_FLIP_X : 0U) |
                                      (cell & FBK_CELL_FLIP_Y ? FBK_FLIP_Y : 0U) | (swap ? FBK_FLIP_DIAGONAL : 0U),
                              .width = swap ? sprite->height : width,
                              .height = swap ? width : sprite->height,
                              .remap = layer->remap,
                              .blend = layer->blend };
    fbk_blit_styled(target, sprite, at.x + tile->offset.x, at.y + tile->offset.y + map->cell_height - style.height,
                    &style);
    fbk_sprite_free(fill);
}

/* Draws every cell for a long way round, seen or not. */
static void plain_layer(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                        uint64_t ticks)
{
    const int origin = map->parallax_origin.x;
    const int left = (int)(floor((double)layer->x) - origin - floor((double)(camera.x - origin) * layer->parallax_x));
    const int top = (int)(floor((double)layer->y) - floor((double)camera.y * layer->parallax_y));
    const fbk_rect area = layer->image ? (fbk_rect){ 0, 0, 1, 1 } : layer->area;
    for (int i = -REPEATS; i <= REPEATS && !layer->hidden; i++) {
        for (int j = -REPEATS; j <= REPEATS; j++) {
            const int row = map->draw_from & FBK_BOTTOM ? -i : i, column = map->draw_from & FBK_RIGHT ? -j : j;
            const int x = layer->wrap_x ? (column - area.x + 99 * area.w) % area.w : column - area.x;
            const int y = layer->wrap_y ? (row - area.y + 99 * area.h) % area.h : row - area.y;
            const fbk_point at = { left + column * map->cell_width, top + row * map->cell_height };
            if (x < 0 || y < 0 || x >= area.w || y >= area.h || abs(at.x) > 200 || abs(at.y) > 150) continue;
            if (layer->image)
                fbk_blit_styled(target, layer->image, at.x, at.y,
                                &(fbk_style){ .remap = layer->remap, .blend = layer->blend });
            else
                plain_cell(target, map, layer, layer->cells[y * area.w + x], at, ticks);
        }
    }
}

static void drawing_what_is_visible_equals_drawing_everything(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 200; round++) {
        fbk_map *map = random_map(&random);
        fbk_surface *before = random_target(&random, 100, 70), *expected = twin_of(before);
        const int x = fbk_random_int(&random, -40, 20);
        const fbk_point camera = { x, fbk_random_int(&random, -40, 20) };
        for (int i = 0; i < 2; i++) plain_layer(expected, map, map->layers[i], camera, (uint64_t)round);
        FOR_EACH_CPU_LEVEL (level) {
            fbk_surface *target = twin_of(before);
            fbk_map_draw(target, map, camera, (uint64_t)round);
            require(same_picture(target, expected));
            fbk_surface_free(target);
        }
        fbk_map_draw(before, map, (fbk_point){ INT_MAX, INT_MIN }, UINT64_MAX);
        fbk_map_free(map);
        fbk_surface_free(before);
        fbk_surface_free(expected);
    }
}

static void layers_objects_and_properties(void **state)
{
    (void)state;
    fbk_map *map = fbk_map_new(29, 20);
    fbk_layer *ground = fbk_map_add_layer(map, "ground", (fbk_rect){ 0, 0, 250, 28 });
    fbk_layer *sky = fbk_map_add_layer(map, "sky", (fbk_rect){ -2, -1, 4, 2 });
    assert_memory_equal(&map->bounds, (&(fbk_rect){ -58, -20, 7308, 580 }), sizeof(fbk_rect));
    require(fbk_map_layer(map, "sky") == sky && !fbk_map_layer(map, "sea"));
    require(!fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 65536, 65536 }) && map->layer_count == 2);
    require(fbk_map_set_flags(map, 0, 1, 1) == -ERANGE && fbk_map_tile(map, 9)->flags == 0);
    fbk_layer_set(sky, -2, -1, 5);
    fbk_layer_set(sky, 2, -1, 6);
    require(sky->cells[0] == 5 && sky->cells[4] == 0 && fbk_layer_cell(sky, 2, -1) == 0);
    sky->wrap_x = true;
    require(fbk_layer_cell(sky, 2, -1) == 5 && fbk_layer_cell(sky, INT_MIN + 2, -1) == 5);

    fbk_object *door = fbk_map_add_object(map, ground, "door");
    const fbk_property given[] = {
        { "speed", "2.5", 0 }, { "key", "red", 0 }, { "open", "true", 0 }, { "speed", "-4", 0 }
    };
    require(fbk_map_add_properties(map, &door->properties, given, 3) == 0);
    const fbk_properties shared = door->properties;
    require(fbk_map_add_properties(map, &door->properties, given + 3, 1) == 0 && door->properties.count == 3);
    require(fbk_map_object(map, "door") == door && fbk_property_number(shared, "speed", 0) == 2.5);
    require(fbk_property_number(door->properties, "speed", 0) == -4 && fbk_property_number(shared, "open", 0) == 1);
    assert_string_equal(fbk_property_text(shared, "key", ""), "red");
    assert_string_equal(fbk_property_text(shared, "lock", "none"), "none");
    fbk_map_free(map);
}

static void expect_camera(fbk_point subject, fbk_rect world, int x, int y)
{
    const fbk_point camera = fbk_camera_follow((fbk_rect){ 100, 100, 320, 200 }, subject, (fbk_point){ 30, 0 }, world);
    require(camera.x == x && camera.y == y);
}

static void the_camera_follows_within_the_world(void **state)
{
    (void)state;
    const fbk_rect world = { 0, 0, 7249, 529 };
    expect_camera((fbk_point){ 285, 210 }, world, 100, 110);
    expect_camera((fbk_point){ 300, 20 }, world, 110, 0);
    expect_camera((fbk_point){ 7240, 520 }, world, 6929, 329);
    expect_camera((fbk_point){ -500, -500 }, (fbk_rect){ 0 }, -630, -600);
    expect_camera((fbk_point){ 9, 9 }, (fbk_rect){ 0, 0, 300, 100 }, -10, -50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_what_is_visible_equals_drawing_everything),
        cmocka_unit_test(layers_objects_and_properties),
        cmocka_unit_test(the_camera_follows_within_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
