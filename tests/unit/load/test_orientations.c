/* Isometric, staggered and hexagonal maps. */
#include "core/memory.h"
#include "fb/image/picture.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

static const char *const names[] = { "isometric", "staggered-rows", "staggered-columns", "hexagonal-rows",
                                     "hexagonal-columns" };

static fbk_map *load(int number, fbk_palette *palette, struct fbk_picture *reference)
{
    char path[100];
    snprintf(path, sizeof path, "./tests/unit/load/orientations/%s.png", names[number]);
    require(!reference || fbk_picture_load(path, reference) == 0);
    memcpy(strrchr(path, '.'), ".tmx", 4);
    fbk_map *map = fbk_map_load(path, palette, NULL);
    require(map);
    return map;
}

/* Through a small window, so that every tile is cut by its edges somewhere. */
static void they_are_drawn_as_tiled_draws_them(void **state)
{
    (void)state;
    need_libraries();
    fbk_surface *window = fbk_surface_new(7, 5);
    for (int i = 0; i < FBK_COUNT(names); i++) {
        fbk_palette *palette = fbk_palette_new();
        struct fbk_picture wanted;
        fbk_map *map = load(i, palette, &wanted);
        const fbk_rect world = map->bounds;
        require(world.w == wanted.frames->width && world.h == wanted.frames->height);
        for (int at = 0; at < world.w * world.h; at++) {
            const int x = at % world.w, y = at / world.w;
            if (x % 7 == 0) {
                fbk_clear(window, 0);
                fbk_map_draw(window, map, (fbk_point){ world.x + x, world.y + y - y % 5 }, 0);
            }
            const int index = fbk_get_pixel(window, x % 7, y % 5);
            const uint32_t argb = fbk_picture_argb(&wanted, (size_t)at);
            if ((index ? FBK_OPAQUE | fbk_palette_color(palette, index) : 0) != (argb >> 24 ? argb : 0))
                fail_msg("%s differs at %d, %d", names[i], x, y);
        }
        fbk_picture_release(&wanted);
        fbk_map_free(map);
        fbk_palette_free(palette);
    }
    fbk_surface_free(window);
}

/* How far outside a cell's diamond or hexagon the middle of a pixel is. At most 0 inside. */
static double outside(const fbk_map *map, fbk_point cell, int x, int y)
{
    const fbk_rect box = fbk_map_cell_rect(map, cell.x, cell.y);
    const bool columns = map->stagger & FBK_STAGGER_COLUMNS;
    const double dx = abs(2 * (x - box.x) + 1 - box.w) / 2.0, dy = abs(2 * (y - box.y) + 1 - box.h) / 2.0;
    const double across = columns ? dy : dx, along = columns ? dx : dy;
    const double width = (columns ? box.h : box.w) / 2.0, length = (columns ? box.w : box.h) / 2.0;
    const double tip = length - (map->orientation == FBK_HEXAGONAL ? map->hex_side / 2.0 : 0);
    return FBK_MAX(across - width, along - (length - tip * across / width));
}

static void pixels_belong_to_the_cell_that_holds_them(void **state)
{
    (void)state;
    for (int kind = 0; kind < 9; kind++) {
        fbk_map *map = fbk_map_new(20, 14);
        map->orientation = kind == 8 ? FBK_ISOMETRIC : kind < 4 ? FBK_STAGGERED : FBK_HEXAGONAL;
        map->stagger = (unsigned)kind % 4;
        map->hex_side = 6;
        map->origin = (fbk_point){ 3, -5 };
        fbk_layer *layer = fbk_map_add_layer(map, NULL, (fbk_rect){ -2, -2, 4, 4 });
        fbk_map_set_flags(map, 1, 1, FBK_SOLID);
        fbk_layer_set(layer, -1, 1, 1);
        for (int y = -50; y < 50; y++) {
            for (int x = -50; x < 50; x++) {
                require(outside(map, fbk_map_cell_at(map, x, y), x, y) <= 1e-9);
                const double distance = outside(map, (fbk_point){ -1, 1 }, x, y);
                const bool found = fbk_map_find(map, (fbk_rect){ x, y, 1, 1 }, FBK_SOLID).layer;
                require(found ? distance < 1.5 : distance >= 0);
            }
        }
        fbk_map_free(map);
    }
    fbk_map *plain = fbk_map_new(8, 4);
    require(fbk_map_cell_at(plain, -1, 9).x == -1 && fbk_map_cell_at(plain, -1, 9).y == 2);
    require(fbk_map_cell_rect(plain, -1, 2).x == -8 && fbk_map_cell_rect(plain, -1, 2).y == 8);
    fbk_map_free(plain);
}

static void isometric_objects_are_projected(void **state)
{
    (void)state;
    need_libraries();
    static const char text[] =
        "<map orientation='isometric' width='4' height='3' tilewidth='32' tileheight='16'>"
        "<objectgroup><object name='room' x='16' y='32' width='32' height='16'/></objectgroup></map>";
    fbk_map *map = fbk_map_load(scratch_file("a.tmx", text, strlen(text)), NULL, NULL);
    const fbk_object *room = fbk_map_object(map, "room");
    require(room && room->shape == FBK_OBJECT_POLYGON && room->x == 32 && room->y == 24);
    const fbk_point corners[] = { { 16, 24 }, { -16, 8 }, { 0, 0 }, { 32, 16 } }, cell = fbk_map_cell_at(map, 32, 26);
    assert_memory_equal(room->points, corners, sizeof corners);
    require(cell.x == 1 && cell.y == 2);
    fbk_map_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_are_drawn_as_tiled_draws_them),
        cmocka_unit_test(pixels_belong_to_the_cell_that_holds_them),
        cmocka_unit_test(isometric_objects_are_projected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
