/* Damaged and oversized maps and sheets. */
#include "core/memory.h"
#include "sprite/load/files.h"
#include "tests/support/check.h"
#include "tests/support/mutate.h"
#include "tests/unit/load/fixtures.h"

static bool loads(const char *replaced, const void *data, size_t size, const char *loaded)
{
    const struct fbk_bytes bytes = pack_with(replaced, data, size);
    fbk_pack *pack = fbk_pack_open_memory(bytes.data, bytes.size);
    const bool result = pack && (*loaded == 'l' || *loaded == 'p' ? try_map : try_sheet)(loaded);
    fbk_pack_close(pack);
    free(bytes.data);
    return result;
}

static void mutated_files_load_or_are_named(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        { "level.tmx", "level.tmx" },     { "level.tmj", "level.tmj" },   { "art/tiles.tsx", "level.tmx" },
        { "art/tiles.tsj", "level.tmj" }, { "art/door.tx", "level.tmx" }, { "art/door.tj", "level.tmj" },
        { "plain.txt", "plain.txt" },     { "hero.json", "hero.json" },   { "SPRITES.DAT", "SPRITES.DAT" },
    };
    need_libraries();
    fbk_random random = seeded_random();
    for (int f = 0; f < FBK_COUNT(files); f++) {
        char path[80];
        snprintf(path, sizeof path, DATA "%s", files[f][0]);
        const struct fbk_bytes good = read_fixture(path);
        scratch_file(fbk_last_name(path), good.data, good.size);
        require(loads(files[f][0], good.data, good.size, files[f][1]));
        int refused = 0;
        for (int round = 0; round < 60; round++) {
            size_t size;
            uint8_t *bad = mutated_copy(&random, good.data, good.size, &size);
            if (size && !loads(files[f][0], bad, size, files[f][1]) && ++refused &&
                !strstr(fbk_error(), "(linked pack"))
                fail_msg("%s: %s", path, fbk_error());
            free(bad);
        }
        assert_true(refused > 0);
        free(good.data);
    }
}

static void assert_refused(const char *name, const char *text, const char *words)
{
    if (loads(name, text, strlen(text), name) || !strstr(fbk_error(), words) || !strstr(fbk_error(), name))
        fail_msg("wanted \"%s\", not: %s", words, fbk_error());
}

#define MAP(attributes, inside)                                              \
    "<map orientation='orthogonal' tilewidth='2' tileheight='2' " attributes \
    "><tileset source='art/tiles.tsx'/>" inside "</map>"
#define LAYER(size, data) "<layer name='a' width='" size "' height='" size "'>" data "</layer>"

static void what_cannot_be_drawn_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "<map orientation='oblique' tilewidth='2' tileheight='2'/>", "is oblique" },
        { "<map orientation='orthogonal' tilewidth='2.x' tileheight='2'/>", "tilewidth is \"2.x\"" },
        { "<map orientation='orthogonal'>\n<layer", "line 2" },
        { "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "entities" },
        { "{\"orientation\":\n\n", "JSON" },
        { MAP("", LAYER("1", "<data encoding='base64' compression='lzma'>AAAA</data>")), "lzma" },
        { MAP("", LAYER("2", "<data encoding='csv'>1,2,3</data>")), "layer \"a\"" },
        { MAP("", LAYER("1", "<data encoding='csv'>1,2</data>")), "layer \"a\"" },
        { MAP("", LAYER("1", "<data encoding='csv'>5</data>")), "tile 5" },
        { MAP("", LAYER("8000", "<data encoding='base64' compression='zlib'>AAAA</data>")), "layer \"a\"" },
        { MAP("", LAYER("99999", "<data/>")), "limit" },
        { MAP("infinite='1'", LAYER("1", "<data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                                         "<chunk x='99999' y='99999' width='1' height='1'>1</chunk></data>")),
          "limit" },
        { MAP("", "<imagelayer mode='screen'/>"), "\"screen\"" },
        { MAP("", "<imagelayer><image source='gone.png'/></imagelayer>"), "gone.png" },
        { MAP("", "<tileset firstgid='9' source='level.tmx'/>"), "needs a tileset" },
        { MAP("", "<objectgroup><object template='level.tmx'/></objectgroup>"), "no template" },
    };
    need_libraries();
    for (int i = 0; i < FBK_COUNT(cases); i++) assert_refused("level.tmx", cases[i][0], cases[i][1]);
    char deep[1000] = "";
    for (char *end = deep; end < deep + 900;) end = stpcpy(end, "<group>");
    assert_refused("level.tmx", deep, "64 levels");
    assert_refused("hero.json", "{\"frames\":[{\"frame\":{\"x\":5,\"w\":2,\"h\":2}}]}", "only 6×2");
    assert_refused("hero.json", "{\"frames\":[{\"frame\":{\"w\":2,\"h\":2},\"rotated\":true}]}", "rotated");
}

static void plain_files_name_the_line(void **state)
{
    (void)state;
    assert_refused("plain.txt", "1 2\n\n3\n", "line 3 has 1 values, but line 1 has 2");
    assert_refused("plain.txt", "1 2\n3 x\n", "line 2, value 2");
    assert_refused("plain.txt", "1.5 2\n", "whole number");
    assert_refused("plain.txt", "NaN,2,3\n1,2,3\n", "line 1");
    assert_refused("plain.txt", "1,2,3\n#REF!,2,3\n", "line 2");
    assert_refused("plain.txt", "P,0,0,0,X\n1,1,1,1,1\n", "line 1, value 1");
    assert_refused("plain.txt", "1,1,1\n#,0,#\n", "line 2, value 1");
    assert_refused("plain.txt", "111\n101\n", "one cell or several");
    assert_refused("plain.txt", "1111\n101\n", "line 2 has 3");
    assert_refused("plain.txt", "Caves,,\n,,\n,,\n1,2,3\n", "empty rows before line 4");
    assert_refused("plain.txt", "1,2\n3,4\n,\n,", "empty rows after line 2");
    assert_refused("plain.txt", "1\t2\n\t", "empty rows after line 1");
    assert_refused("plain.txt", "1P001\n10001\n11111", "line 1, value 2");
    assert_refused("plain.txt", "1111\n1001\n#00#\n", "line 3, value 1");
    assert_refused("plain.txt", "P,1\n1,1\n", "line 1, value 1");
    assert_refused("plain.txt", "W,W,W\n1,0,1\n", "line 1, value 1");
    assert_refused("plain.txt", "1,0,1\n#,#,#\n", "line 2, value 1");
    assert_refused("plain.txt", "1\t\t3\n4\t\t6\n", "line 1, value 2: it is missing");
    assert_refused("plain.txt", "\t2\t3\n\t5\t6\n", "line 1, value 1: it is missing");
    assert_refused("plain.txt", "1,,2\n", "missing");
    assert_refused("plain.txt", "1,-1\n", "from_zero");
    assert_refused("plain.txt", "99999999999999\n", "limit");
    assert_refused("plain.txt", "words\n", "no map");
    assert_refused("SPRITES.DAT", "SHIP.SPF\nGONE.SPF\n", "line 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(mutated_files_load_or_are_named),
                                        cmocka_unit_test(what_cannot_be_drawn_is_refused_by_name),
                                        cmocka_unit_test(plain_files_name_the_line) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
