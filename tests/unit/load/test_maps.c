/*
 * Maps and sheets, from their files and from a pack. In art/tiles.png, tile n has the red 16n, and its pixels by rows
 * have the greens 16, 32, 48 and 64. In hero.png, (x, y) has the red 100 + x and the green 50 + y.
 */
#include "core/memory.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

static fbk_palette *palette;

static int drawn_rgb(const fbk_map *map, const char *layer, int x, int y, uint64_t ticks)
{
    fbk_surface *dot = fbk_surface_new(1, 1);
    require(dot);
    fbk_map_draw_layer(dot, map, fbk_map_layer(map, layer), (fbk_point){ x, y }, ticks);
    const int index = dot->pixels[0];
    fbk_surface_free(dot);
    return index ? (int)fbk_palette_color(palette, index) : -1;
}

static void check_objects(const fbk_map *map)
{
    const fbk_object *door = fbk_map_object(map, "door"), *route = fbk_map_object(map, "route");
    const fbk_object *sign = fbk_map_object(map, "sign"), *leaning = fbk_map_object(map, "leaning");
    require(door && route && sign && leaning && map->object_count == 5);
    assert_true(door->cell == 1 && door->x == 21 && door->y == 34 && door->w == 4 && door->h == 6);
    assert_string_equal(door->type, "wall");
    assert_string_equal(fbk_property_text(door->properties, "key", ""), "blue");
    assert_true(fbk_property_number(door->properties, "locked", 0) == 1);
    assert_true(route->shape == FBK_OBJECT_POLYLINE && route->x == 2.5F && route->point_count == 2);
    assert_true(route->points[1].x == 4 && route->points[1].y == -4);
    assert_true(sign->hidden && sign->shape == FBK_OBJECT_TEXT);
    assert_string_equal(sign->text, "Hello & bye");
    assert_int_equal(fbk_map_object(map, "start")->shape, FBK_OBJECT_POINT);
    assert_true(leaning->x == 14 && leaning->y == 20 && leaning->h == 4);
}

static void check_level(const char *name)
{
    fbk_map *map = fbk_map_load(name, palette, NULL);
    if (!map) fail_msg("%s", fbk_error());
    require(map && map->layer_count == 4 && map->bounds.w == 6 && map->bounds.h == 4);
    assert_int_equal(fbk_palette_color(palette, map->color), 0x123456);
    assert_string_equal(fbk_property_text(map->properties, "story", ""), "two\nlines");
    assert_true(fbk_property_number(map->properties, "weapon.damage", 0) == 2.5);
    assert_int_equal(drawn_rgb(map, "ground", 3, 1, 0), 0x204000);
    assert_int_equal(drawn_rgb(map, "ground", 4, 0, 0), 0x302000); /* mirrored */
    assert_int_equal(drawn_rgb(map, "ground", 5, 2, 0), 0x103000); /* transposed */
    assert_int_equal(drawn_rgb(map, "ground", 0, 2, 0), -1);
    assert_int_equal(drawn_rgb(map, "ground", 2, 2, 5), 0x401000);
    assert_int_equal(drawn_rgb(map, "ground", 2, 2, 6), 0x101000);
    assert_int_equal(fbk_map_tile(map, 1)->flags, FBK_SOLID);
    assert_int_equal(fbk_map_tile(map, 2)->flags, FBK_ONE_WAY);
    assert_true(fbk_map_tile(map, 3)->flags == FBK_RAMP && fbk_map_tile(map, 3)->ramp_right == 1);

    const fbk_layer *trees = map->layers[1], *sky = map->layers[3];
    assert_true(trees->hidden && trees->x == 0 && trees->parallax_x == 0.25F && trees->actor_layer == 1);
    assert_int_equal(fbk_layer_cell(trees, 2, 1), 12);
    assert_int_equal(sprite_rgb(fbk_map_tile(map, 12)->sprite, palette, 0, 0), -1);
    assert_int_equal(sprite_rgb(fbk_map_tile(map, 12)->sprite, palette, 1, 3), 0x00c81e);
    require(sky->image && sky->remap && sky->blend && sky->wrap_x && !sky->wrap_y && sky->y == 9);
    assert_int_equal(fbk_palette_color(palette, sky->remap->to[fbk_sprite_pixel(sky->image, 0, 0)]), 0x641900);
    assert_int_equal(sky->blend->to[FBK_WHITE][FBK_BLACK], FBK_GRAY);
    check_objects(map);
    fbk_map_free(map);
}

static void check_hero(const char *name)
{
    fbk_sheet *sheet = fbk_sheet_load(name, palette, NULL);
    require(sheet && sheet->count == 3);
    const fbk_sprite *last = fbk_sheet_sprite(sheet, "hero 2.ase");
    require(last == sheet->sprites[2] && last->width == 4 && last->height == 3);
    assert_int_equal(sprite_rgb(last, palette, 2, 1), 0x683207);
    assert_int_equal(sprite_rgb(last, palette, 3, 2), 0);
    assert_int_equal(sprite_rgb(last, palette, 1, 1), -1);
    assert_int_equal(fbk_animation_ticks(fbk_sheet_animation(sheet, "all")), 18);
    assert_ptr_equal(fbk_animation_sprite(fbk_sheet_animation(sheet, "back"), 8), last);
    assert_ptr_equal(fbk_animation_sprite(fbk_sheet_animation(sheet, "back"), 9), sheet->sprites[1]);
    assert_int_equal(fbk_animation_ticks(fbk_sheet_animation(sheet, "wave")), 27);
    fbk_sheet_free(sheet);
}

static void check_list(const char *name)
{
    fbk_sheet *sheet = fbk_sheet_load(name, palette, NULL);
    require(sheet && sheet->count == 2 && fbk_sheet_sprite(sheet, "SHIP") == sheet->sprites[1]);
    assert_int_equal(fbk_sprite_pixel(sheet->sprites[0], 2, 0), 31);
    assert_int_equal(fbk_sprite_pixel(sheet->sprites[1], 0, 1), 21);
    fbk_sheet_free(sheet);
}

static void files_give_all_that_they_describe(void **state)
{
    (void)state;
    check_list(DATA "sprites.dat");
    need_libraries();
    check_level(DATA "level.tmx");
    check_level(DATA "level.tmj");
    check_hero(DATA "hero.json");
}

static void a_pack_gives_the_same(void **state)
{
    (void)state;
    fbk_pack *pack = fbk_pack_open(STORED_PACK);
    check_list("sprites.dat");
    check_level("level.tmx");
    check_level("level.tmj");
    check_hero("hero.json");
    fbk_pack_close(pack);
}

static fbk_map *map_from(const char *text, size_t size, const fbk_map_options *options)
{
    const struct fbk_bytes bytes = pack_with("plain.txt", text, size);
    fbk_pack *pack = fbk_pack_open_memory(bytes.data, bytes.size);
    fbk_map *map = fbk_map_load("plain.txt", palette, options);
    fbk_pack_close(pack);
    free(bytes.data);
    if (!map) fail_msg("%s: %s", text, fbk_error());
    require(map);
    return map;
}

static void assert_cells(const char *text, const fbk_map_options *options, fbk_point corner)
{
    fbk_map *map = map_from(text, strlen(text), options);
    const fbk_rect area = map->layers[0]->area;
    assert_true(area.x == corner.x && area.y == corner.y && area.w == 2 && area.h == 2 && map->tile_count >= 3);
    assert_memory_equal(map->layers[0]->cells, ((const fbk_cell[]){ 1, 0, 2, 3 }), 4 * sizeof(fbk_cell));
    fbk_map_free(map);
}

static void plain_maps_may_be_typed_in_any_way(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "1 0\n2 3",
        "1\t0\r\n\r\n2\t3\r\n\x1a",
        "1;0\r2;3\r",
        "\xef\xbb\xbf 1, 0,\n 2, 3,\n",
        "Level 1\n# by rows\n\"1\",\"0\"\n2.0,03 # the floor\n",
        "1st level\n1 0\n2 3\n",
    };
    for (int i = 0; i < FBK_COUNT(texts); i++) assert_cells(texts[i], NULL, (fbk_point){ 0 });
    assert_cells("0,-1\n1,2\n", &(fbk_map_options){ .from_zero = true }, (fbk_point){ 0 });

    static const char exported[] = "-2147483648,536870913,-1073741823,-1\n";
    fbk_map *map = map_from(exported, strlen(exported), &(fbk_map_options){ .from_zero = true });
    const fbk_cell flipped[] = { 1 | FBK_CELL_FLIP_X, 2 | FBK_CELL_FLIP_DIAGONAL, 2 | FBK_CELL_FLIP_X | FBK_CELL_FLIP_Y,
                                 0 };
    assert_memory_equal(map->layers[0]->cells, flipped, sizeof flipped);
    fbk_map_free(map);
}

#define TMX(attributes, data)                                                                                     \
    "<map orientation='orthogonal' tilewidth='2' tileheight='2' " attributes "><tileset source='art/tiles.tsx'/>" \
    "<layer width='2' height='2'>" data "</layer></map>"

static void every_encoding_gives_the_same_cells(void **state)
{
    (void)state;
    need_libraries();
    static const char *const texts[] = {
        TMX("", "<data><tile gid='1'/><tile/><tile gid='2'/><tile gid='3'/></data>"),
        "\xef\xbb\xbf\r\n<?xml version='1.0'?>" TMX("",
                                                    "<data encoding='base64'>\r\n AQAAAAAAAAACAAAAAwAAAA==\r\n</data>"),
        TMX("", "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmIGYGYgBXckMSEAAAAA==</data>"),
    };
    for (int i = 0; i < FBK_COUNT(texts); i++) assert_cells(texts[i], NULL, (fbk_point){ 0 });
    if (CONFIG_ZSTD)
        assert_cells(
            TMX("", "<data encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAACAAAAAwAAACJCndQ=</data>"), NULL,
            (fbk_point){ 0 });
    assert_cells(TMX("infinite='1'", "<data encoding='csv'><chunk x='-1' y='-5' width='1' height='2'>1,2</chunk>"
                                     "<chunk x='0' y='-4' width='1' height='1'>3</chunk></data>"),
                 NULL, (fbk_point){ -1, -5 });
    assert_cells("\xef\xbb\xbf{\"orientation\":\"orthogonal\",\"infinite\":true,\"tilewidth\":2,\"tileheight\":2,"
                 "\"tilesets\":[{\"source\":\"art/tiles.tsx\"}],\"layers\":[{\"type\":\"tilelayer\",\"chunks\":["
                 "{\"x\":4,\"y\":0,\"width\":2,\"height\":2,\"data\":[1,0,2,3]}]}]}",
                 NULL, (fbk_point){ 4, 0 });
}

static void tilesets_from_before_tiled_1_2_describe_their_tiles(void **state)
{
    (void)state;
    static const char text[] =
        "{\"orientation\":\"orthogonal\",\"tilewidth\":2,\"tileheight\":2,\"tilesets\":[{\"firstgid\":1,"
        "\"tilewidth\":2,\"tileheight\":2,\"margin\":1,\"spacing\":1,\"image\":\"art/tiles.png\","
        "\"tileproperties\":{\"0\":{\"solid\":true,\"id\":7},\"1\":{\"name\":\"ice\"}},"
        "\"tilepropertytypes\":{\"0\":{\"solid\":\"bool\",\"id\":\"int\"}},"
        "\"tiles\":{\"1\":{\"type\":\"movable\",\"animation\":[{\"tileid\":3,\"duration\":100}]}}},"
        "{\"firstgid\":20,\"tilewidth\":2,\"tileheight\":4,\"tiles\":{\"2\":{\"image\":\"art/tree.png\"}}}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"a\",\"width\":2,\"height\":1,\"data\":[2,22]}]}";
    fbk_map *map = map_from(text, strlen(text), NULL);
    assert_int_equal(fbk_map_tile(map, 1)->flags, FBK_SOLID);
    assert_int_equal(fbk_map_tile(map, 2)->flags, FBK_MOVABLE);
    assert_string_equal(fbk_property_text(fbk_map_tile(map, 2)->properties, "name", ""), "ice");
    assert_int_equal(drawn_rgb(map, "a", 0, 0, 0), 0x401000);
    assert_int_equal(sprite_rgb(fbk_map_tile(map, 22)->sprite, palette, 1, 3), 0x00c81e);
    fbk_map_free(map);
}

static void assert_rows(const char *text, int columns, const char *digits)
{
    fbk_map *map = map_from(text, strlen(text), NULL);
    const fbk_layer *layer = map->layers[0];
    require(layer->area.w == columns && layer->area.w * layer->area.h == (int)strlen(digits));
    for (int i = 0; digits[i]; i++) assert_int_equal(layer->cells[i], digits[i] - '0');
    fbk_map_free(map);
}

static void empty_rows_and_bare_digits_keep_their_places(void **state)
{
    (void)state;
    assert_rows("1,2\n,\n\n# air\n\"\",\"\"\r\n3,4\n", 2, "12000034");
    assert_rows("\xef\xbb\xbf;;\r\n1;2;3\r\n", 3, "000123");
    assert_rows("\t\t\n1\t2\t3\n\t\t\n\t\n4\t5\t6\n", 3, "000123000456");
    assert_rows("1 2\n\t\n3 4\n", 2, "1234");
    assert_rows("Level 2\n7777\n# the hall\n1002 # door\n", 4, "77771002");
    assert_rows("Caves,\n,\n1,2\n", 2, "12");
    assert_rows("\"0123\"\n\"4567\"\n", 4, "01234567");
    assert_rows("# 0 1\n#5,6\n\t1,\t2\t\t# a\n", 2, "12");
    assert_rows("01\n23\n", 2, "0123");
    assert_rows("1\n2\n", 1, "12");
}

static void assert_lists(const char *text)
{
    fbk_map *map = map_from(text, strlen(text), NULL);
    char all[400] = "", *end = all;
    const fbk_object *pill = fbk_map_object(map, "pill");
    require(pill && pill->shape == FBK_OBJECT_CAPSULE && pill->w == 8);
    for (int i = 0; i < pill->properties.count; i++)
        end += sprintf(end, "%s=%s ", pill->properties.items[i].name, pill->properties.items[i].text);
    assert_string_equal(all, "loot=4 loot.0=3 loot.1=gold loot.2=1 loot.2.0=true loot.3.tags=2 loot.3.tags.0=a "
                             "loot.3.tags.1=b loot.3.x=2 none=0 ");
    assert_true(fbk_property_number(pill->properties, "loot.3.x", 0) == 2);
    fbk_map_free(map);
}

static void lists_and_capsules_of_tiled_1_12_load(void **state)
{
    (void)state;
    need_libraries();
    assert_lists(
        "<map orientation='orthogonal' tilewidth='2' tileheight='2'><objectgroup><object name='pill' width='8'>"
        "<properties><property name='loot' type='list'><item type='int' value='3'/><item>gold</item>"
        "<item type='list'><item type='bool' value='true'/></item>"
        "<item type='class' propertytype='P'><properties><property name='x' type='int' value='2'/>"
        "<property name='tags' type='list'><item value='a'/><item value='b'/></property></properties></item>"
        "</property><property name='none' type='list'/></properties><capsule/></object></objectgroup></map>");
    char json[] = "{'orientation':'orthogonal','tilewidth':2,'tileheight':2,'layers':[{'type':'objectgroup','objects':["
                  "{'name':'pill','width':8,'capsule':true,'properties':[{'name':'loot','type':'list','value':["
                  "{'type':'int','value':3},{'type':'string','value':'gold'},"
                  "{'type':'list','value':[{'type':'bool','value':true}]},{'propertytype':'P','type':'class','value':"
                  "{'tags':[{'type':'string','value':'a'},{'type':'string','value':'b'}],'x':2}}]},"
                  "{'name':'none','type':'list','value':[]}]}]}]}";
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    assert_lists(json);

    static const char nested[] = "<map orientation='orthogonal' tilewidth='2' tileheight='2'><group><properties>"
                                 "<property name='a' type='list'><item value='1'/><item value='2'/></property>"
                                 "<property name='ab' value='5'/></properties><objectgroup><properties>"
                                 "<property name='a' type='list'><item value='7'/></property>"
                                 "</properties></objectgroup></group></map>";
    fbk_map *map = map_from(nested, strlen(nested), NULL);
    const fbk_properties own = map->layers[0]->properties;
    require(own.count == 3 && fbk_property_number(own, "a.0", 0) == 7 && fbk_property_number(own, "ab", 0) == 5);
    fbk_map_free(map);
}

int main(void)
{
    palette = fbk_palette_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_give_all_that_they_describe),
        cmocka_unit_test(a_pack_gives_the_same),
        cmocka_unit_test(tilesets_from_before_tiled_1_2_describe_their_tiles),
        cmocka_unit_test(plain_maps_may_be_typed_in_any_way),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(empty_rows_and_bare_digits_keep_their_places),
        cmocka_unit_test(lists_and_capsules_of_tiled_1_12_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
