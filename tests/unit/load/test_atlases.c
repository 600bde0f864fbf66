/* Atlases in JSON and XML. In hero.png, which is 6×2, the pixel (x, y) has the red 100 + x and the green 50 + y. */
#include "core/memory.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

static fbk_palette *palette;

/* Single quotes stand for double ones. */
static fbk_sheet *sheet_from(const char *model, const fbk_sheet_options *options)
{
    need_libraries();
    char *text = strdup(model);
    require(text);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_file(*text == '<' ? "atlas.xml" : "atlas.json", text, strlen(text));
    const struct fbk_bytes bytes = pack_with("hero.json", text, strlen(text));
    fbk_pack *pack = fbk_pack_open_memory(bytes.data, bytes.size);
    fbk_sheet *sheet = fbk_sheet_load("hero.json", palette, options);
    fbk_pack_close(pack);
    free(bytes.data);
    free(text);
    return sheet;
}

/* Three frames, and the tags "a" and "run". Each tag's frames are digits, or NULL if it should give no animation. */
static void expect_tags(const char *names, const int ranges[4], const char *a, const char *run)
{
    char name[3][20], text[600];
    require(sscanf(names, "%19[^,],%19[^,],%19[^,]", name[0], name[1], name[2]) == 3);
    snprintf(text, sizeof text,
             "{'frames':{'%s':{'frame':{'w':2,'h':2}},'%s':{'frame':{'x':2,'w':2,'h':2}},'%s':{'frame':{'x':4,'w':2,'h'"
             ":2}}},"
             "'meta':{'frameTags':[{'name':'a','from':%d,'to':%d},{'name':'run','from':%d,'to':%d}]}}",
             name[0], name[1], name[2], ranges[0], ranges[1], ranges[2], ranges[3]);
    fbk_sheet *sheet = sheet_from(text, NULL);
    require(sheet || (!a && !run && strstr(fbk_error(), "{frame}")));
    for (int tag = 0; tag < 2; tag++) {
        const fbk_animation *animation = fbk_sheet_animation(sheet, tag ? "run" : "a");
        const char *frames = tag ? run : a;
        assert_int_equal(fbk_animation_ticks(animation), frames ? 6 * strlen(frames) : 0);
        for (size_t i = 0; sheet && frames && frames[i]; i++)
            assert_ptr_equal(fbk_animation_sprite(animation, 6 * i), sheet->sprites[frames[i] - '0']);
    }
    fbk_sheet_free(sheet);
}

static void stale_and_empty_tags_load(void **state)
{
    (void)state;
    expect_tags("x2 0.ase,x2 3.ase,x2 11.ase", (int[]){ 0, 1, 2, 11 }, "0", "12");
    expect_tags("x7,x8,x9", (int[]){ 0, 6, 7, 9 }, NULL, "012");
    expect_tags("run_0.png,run_1.png,run_2.png", (int[]){ 0, 6, 7, 9 }, NULL, "012");
    expect_tags("x 0,x 4,x 5", (int[]){ 0, -1, 0, 2 }, NULL, "012");
    expect_tags("one,two,three", (int[]){ 0, 1, 2, 9 }, NULL, NULL);
}

static void json_slices_load(void **state)
{
    (void)state;
    fbk_sheet *sheet = sheet_from("{'frames':[{'frame':{'w':6,'h':2}}],'meta':{'slices':[{'name':'box','keys':["
                                  "{'frame':1,'bounds':{'x':1,'y':0,'w':4,'h':2},'center':{'x':1,'y':1,'w':2,'h':1},"
                                  "'pivot':{'x':3,'y':2}}]}]}}",
                                  NULL);
    const fbk_slice got = fbk_sheet_slice(sheet, "box", 5), wanted = { { 1, 0, 4, 2 }, { 1, 1, 2, 1 }, { 3, 2 } };
    assert_memory_equal(&got, &wanted, sizeof got);
    assert_int_equal(fbk_sheet_slice(sheet, "box", 0).bounds.w, 0);
    fbk_sheet_free(sheet);
}

static void xml_atlases_load(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "<TextureAtlas imagePath='sheet.png'><SubTexture name='a.png' x='0' y='0' width='2' height='2'/>"
        "<SubTexture name='b' x='4' y='0' width='1' height='1' frameX='-2' frameY='-1' frameWidth='5' frameHeight='3'/>"
        "</TextureAtlas>",
        "<TextureAtlas imagePath='hero.png'><sprite n='a.png' x='0' y='0' w='2' h='2'/>"
        "<sprite n='b' x='4' y='0' w='1' h='1' oX='2' oY='1' oW='5' oH='3'/></TextureAtlas>",
    };
    for (int i = 0; i < FBK_COUNT(texts); i++) {
        fbk_sheet *sheet = sheet_from(texts[i], NULL);
        const fbk_sprite *trimmed = fbk_sheet_sprite(sheet, "b");
        require(sheet && sheet->count == 2 && fbk_sheet_sprite(sheet, "a.png") == sheet->sprites[0]);
        require(trimmed && trimmed->width == 5 && trimmed->height == 3 &&
                sprite_rgb(trimmed, palette, 2, 1) == 0x683207);
        assert_int_equal(sprite_rgb(trimmed, palette, 1, 1), -1);
        fbk_sheet_free(sheet);
    }
    assert_null(sheet_from("<TextureAtlas><sprite n='a' w='2' h='2' r='y'/></TextureAtlas>", NULL));
    assert_error_mentions("rotated");
}

static int colors_in(const fbk_sprite *sprite)
{
    bool seen[FBK_COLORS] = { true };
    int count = 0;
    for (int at = 0; at < sprite->width * sprite->height; at++) {
        const int index = fbk_sprite_pixel(sprite, at % sprite->width, at / sprite->width);
        count += !seen[index] && index >= 16;
        seen[index] = true;
    }
    return count;
}

static void sheets_and_maps_take_image_options(void **state)
{
    (void)state;
    const fbk_image_options one = { .max_colors = 1 };
    for (int limited = 0; limited < 2; limited++) {
        const fbk_sheet_options options = { .image = limited ? &one : NULL };
        fbk_palette *own = fbk_palette_new();
        fbk_palette_reset(palette);
        fbk_sheet *atlas = sheet_from("<TextureAtlas><sprite w='6' h='2'/></TextureAtlas>", &options);
        fbk_sheet *cut = fbk_sheet_load(DATA "hero.png", own, &options);
        fbk_map *map = fbk_map_load(DATA "level.tmx", own, &(fbk_map_options){ .image = options.image });
        require(atlas && cut && map);
        require((colors_in(atlas->sprites[0]) <= 1) == limited && (colors_in(cut->sprites[0]) <= 1) == limited);
        require((colors_in(fbk_map_tile(map, 4)->sprite) <= 2) == limited);
        fbk_sheet_free(atlas);
        fbk_sheet_free(cut);
        fbk_map_free(map);
        fbk_palette_free(own);
    }
}

int main(void)
{
    palette = fbk_palette_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_and_empty_tags_load),
        cmocka_unit_test(json_slices_load),
        cmocka_unit_test(xml_atlases_load),
        cmocka_unit_test(sheets_and_maps_take_image_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
