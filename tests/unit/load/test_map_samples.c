/* Other people's maps and sheets, against Tiled's own pictures of them and the authors' exports. */
#include "core/memory.h"
#include "fb/image/picture.h"
#include "sprite/load/files.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

#include <glob.h>
#include <unistd.h>

static const char *sample(const char *name)
{
    const char *path = sample_path(name);
    need_libraries();
    return path;
}

/* The picture without objects, if there is one. A JSON export has its TMX's. */
static void load_reference(const char *path, struct fbk_picture *picture)
{
    const char *exported = strstr(path, ".exported.tmj");
    const int length = (int)(exported ? (size_t)(exported - path) : strlen(path));
    char *name = fbk_format("%.*s%s.noobj.png", length, path, exported ? ".tmx" : "");
    if (access(name, F_OK) < 0) memcpy(strstr(name, ".noobj.png"), ".ref.png", sizeof ".ref.png");
    require(fbk_picture_load(name, picture) == 0);
    free(name);
}

static int difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = a >> 24 || b >> 24 ? 0 : 24; shift < 32; shift += 8)
        most = FBK_MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

/* The largest difference in a channel, over every 7th row so that the large maps are quick. */
static int drawn_difference(const fbk_map *map, const fbk_palette *palette, const struct fbk_picture *wanted)
{
    require(map->bounds.w == wanted->frames->width && map->bounds.h == wanted->frames->height);
    fbk_surface *row = fbk_surface_new(map->bounds.w, 1);
    int most = 0;
    for (int y = 0; row && y < map->bounds.h; y += 7) {
        fbk_clear(row, 0);
        fbk_map_draw(row, map, (fbk_point){ map->bounds.x, map->bounds.y + y }, 0);
        for (int x = 0; x < row->width; x++) {
            const uint32_t got = row->pixels[x] ? FBK_OPAQUE | fbk_palette_color(palette, row->pixels[x]) : 0;
            const uint32_t argb = fbk_picture_argb(wanted, (size_t)y * row->width + x);
            if (got != argb) most = FBK_MAX(most, difference(got, argb));
        }
    }
    fbk_surface_free(row);
    return most;
}

static void tile_layers_look_as_in_tiled(void **state)
{
    (void)state;
    glob_t found;
    require(
        glob(sample("tiled/{rs-tiled/*.tm[xj],tiled-examples/[dho]*.tm[xj],tileson/*/*.json,pytiled/*/b64*/map.json}"),
             GLOB_BRACE, NULL, &found) == 0 &&
        found.gl_pathc == 18);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        fbk_palette *palette = fbk_palette_new();
        fbk_map *map = fbk_map_load(path, palette, NULL);
        if (!map) fail_msg("%s", fbk_error());
        struct fbk_picture wanted;
        load_reference(path, &wanted);
        /* These tilesets have more colours than a palette. */
        const int allowed = strstr(path, "desert") || strstr(path, "hexagonal") || strstr(path, "pytiled") ? 14 : 0;
        require(map);
        if (drawn_difference(map, palette, &wanted) > allowed)
            fail_msg("%s differs from its reference by %d", path, drawn_difference(map, palette, &wanted));
        fbk_picture_release(&wanted);
        fbk_map_free(map);
        fbk_palette_free(palette);
    }
    globfree(&found);
}

static void convert_gives_tiled_s_own_colors(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        int rounding; /* by tints, opacity or a JPEG decoder */
    } maps[] = {
        { "tiled/tiled-examples/desert.tmx", 0 },
        { "tiled/tiled-examples/hexagonal-mini.tmx", 0 },
        { "tiled/pytiled/layer_tests/all_layer_types/map.json", 1 },
        { "tiled/libtmx/b64zstd.tmx", 1 },
        { "tiled/libtmx/csv.tmx", 1 },
        { "tiled/libtmx/csv.exported.tmj", 1 },
        { "tiled/libtmx/externtileset.tmx", 1 },
    };
    for (int i = 0; i < FBK_COUNT(maps); i++) {
        if ((!CONFIG_JPEG && strstr(maps[i].name, "libtmx")) || (!CONFIG_ZSTD && strstr(maps[i].name, "zstd")))
            continue;
        setenv("SOURCE", sample(maps[i].name), 1);
        /* NOLINTNEXTLINE(cert-env33-c): the shell splits EMULATOR into its words */
        require(system("$EMULATOR \"$BUILD/bin/fbkit\" convert \"$SOURCE\" \"$SCRATCH/map.png\"") == 0);
        struct fbk_picture got, wanted;
        load_reference(sample(maps[i].name), &wanted);
        require(fbk_picture_load(scratch_path("map.png"), &got) == 0 && got.pixel_count == wanted.pixel_count);
        for (size_t at = 0; at < got.pixel_count; at++)
            if (difference(fbk_picture_argb(&got, at), fbk_picture_argb(&wanted, at)) > maps[i].rounding)
                fail_msg("%s, pixel %zu: %08x, not %08x", maps[i].name, at, fbk_picture_argb(&got, at),
                         fbk_picture_argb(&wanted, at));
        fbk_picture_release(&got);
        fbk_picture_release(&wanted);
    }
}

static int compare_depth(const void *first, const void *second)
{
    const fbk_object *a = *(fbk_object *const *)first, *b = *(fbk_object *const *)second;
    return (a->y + a->h > b->y + b->h) - (a->y + a->h < b->y + b->h);
}

/* As a game would, each layer's from the top down. */
static void draw_objects(fbk_surface *image, fbk_map *map)
{
    for (int first = 0, end = 0; first < map->object_count; first = end) {
        while (end < map->object_count && map->objects[end]->layer == map->objects[first]->layer) end++;
        qsort(map->objects + first, (size_t)(end - first), sizeof(fbk_object *), compare_depth);
    }
    for (int i = 0; i < map->object_count; i++) {
        const fbk_object *object = map->objects[i];
        /* The reference has only markers for this layer's objects, which come from templates. */
        if (object->hidden || object->layer->hidden || strcmp(object->layer->name, "game") == 0) continue;
        fbk_blit_styled(image, fbk_map_tile(map, object->cell)->sprite, fbk_round(object->x), fbk_round(object->y),
                        &(fbk_style){ .flip = object->cell >> 29,
                                      .width = fbk_round(object->w),
                                      .height = fbk_round(object->h),
                                      .angle = object->angle,
                                      .blend = object->layer->blend });
    }
}

/* Their art has soft edges and translucent parts, which 8 bits cannot match, so a few pixels may be far off. */
static void tile_objects_stand_where_tiled_draws_them(void **state)
{
    (void)state;
    static const char *const names[] = { "tiled/tiled-examples/sticker-knight/map/sandbox.tmx",
                                         "tiled/tiled-examples/sticker-knight/ui/title.json" };
    for (int i = 0; i < FBK_COUNT(names); i++) {
        struct fbk_picture wanted;
        load_reference(sample(names[i]), &wanted);
        fbk_palette *palette = fbk_palette_new();
        fbk_palette_fill(palette);
        fbk_map *map = fbk_map_load(sample(names[i]), palette, NULL);
        fbk_surface *image = map ? fbk_surface_new(map->bounds.w, map->bounds.h) : NULL;
        require(image && (size_t)image->width * image->height == wanted.pixel_count);
        const fbk_object *hero = fbk_map_object(map, "hero");
        require(i || (hero && hero->cell == 22 && hero->w == 128 && hero->h == 160));
        draw_objects(image, map);
        size_t compared = 0, wrong = 0;
        for (size_t at = 0; at < wanted.pixel_count; at += 7) {
            const uint32_t argb = fbk_picture_argb(&wanted, at);
            if (argb >> 24 && argb < FBK_OPAQUE) continue;
            compared++;
            wrong += difference(image->pixels[at] ? FBK_OPAQUE | fbk_palette_color(palette, image->pixels[at]) : 0,
                                argb) > 48;
        }
        if (wrong * 50 > compared) fail_msg("%s: %zu of %zu pixels differ", names[i], wrong, compared);
        fbk_surface_free(image);
        fbk_map_free(map);
        fbk_palette_free(palette);
        fbk_picture_release(&wanted);
    }
}

static void the_other_maps_load_or_are_refused_by_name(void **state)
{
    (void)state;
    assert_int_equal(try_map(sample("tiled/libtmx/csv.tmx")), CONFIG_JPEG);
    assert_int_equal(try_map(sample("tiled/libtmx/b64zstd.tmx")), CONFIG_JPEG && CONFIG_ZSTD);
    fbk_palette *palette = fbk_palette_new();
    fbk_map *map = fbk_map_load(sample("tiled/tiled-examples/forest/forest.tmx"), palette, NULL);
    require(map && map->object_count == 13 && fbk_map_tile(map, 14)->animation);
    assert_int_equal(fbk_map_tile(map, 7)->sprite->height, 208);
    assert_int_equal(fbk_animation_ticks(fbk_map_tile(map, 14)->animation), 18);
    fbk_map_free(map);
    fbk_palette_free(palette);
}

static void aseprite_frames_are_the_parts_of_their_image(void **state)
{
    (void)state;
    static const struct {
        const char *stem, *tag;
        int count, ticks;
    } sheets[] = {
        { "ggez/boonga", "all", 2, 30 },
        { "goaseprite/16x16Deliveryman", "idle", 6, 63 },
        { "peachy/countAndColours", "Numbers", 19, 120 },
        { "peachy/faces", "all", 1, 6 },
        { "peachy/spinner", "Spin", 9, 54 },
    };
    for (int i = 0; i < FBK_COUNT(sheets); i++) {
        char name[80];
        snprintf(name, sizeof name, "aseprite/sheets-%s.json", sheets[i].stem);
        const char *path = sample(name); /* first, as it may skip the test */
        fbk_palette *palette = fbk_palette_new();
        fbk_sheet *sheet = fbk_sheet_load(path, palette, NULL);
        snprintf(name, sizeof name, "aseprite/sheets-%s.png", sheets[i].stem);
        fbk_surface *image = fbk_image_load(sample(name), palette, NULL);
        require(sheet && image && sheet->count == sheets[i].count);
        assert_int_equal(fbk_animation_ticks(fbk_sheet_animation(sheet, sheets[i].tag)), sheets[i].ticks);
        const int width = image->width / sheet->count;
        for (int at = 0; at < image->width * image->height; at++)
            require(fbk_sprite_pixel(sheet->sprites[at % image->width / width], at % width, at / image->width) ==
                    image->pixels[at]);
        fbk_surface_free(image);
        fbk_sheet_free(sheet);
        fbk_palette_free(palette);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tile_layers_look_as_in_tiled),
        cmocka_unit_test(convert_gives_tiled_s_own_colors),
        cmocka_unit_test(tile_objects_stand_where_tiled_draws_them),
        cmocka_unit_test(the_other_maps_load_or_are_refused_by_name),
        cmocka_unit_test(aseprite_frames_are_the_parts_of_their_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
