/* Aseprite's own files: some written here from the format's description, and other people's against their exports. */
#include "core/memory.h"
#include "fb/image/formats/aseprite/blend.h"
#include "fb/image/picture.h"
#include "tests/support/check.h"
#include "tests/support/mutate.h"
#include "tests/unit/load/fixtures.h"

#include <glob.h>

static uint8_t file[4096];
static size_t size, frame_start;

/* Each letter of the layout takes one argument: a byte, word or long, that many zeros, or a string. */
static void put_list(const char *layout, va_list arguments)
{
    for (; *layout; layout++) {
        if (*layout == 's') {
            const char *text = va_arg(arguments, const char *);
            file[size] = (uint8_t)strlen(text);
            size = (size_t)((uint8_t *)stpcpy((char *)file + size + 2, text) - file);
            continue;
        }
        const uint32_t value = va_arg(arguments, uint32_t);
        if (*layout != 'z') memcpy(file + size, &value, *layout == 'b' ? 1 : *layout == 'w' ? 2 : 4);
        size += *layout == 'z' ? value : *layout == 'b' ? 1 : *layout == 'w' ? 2 : 4;
    }
}

static size_t chunk_start;

static void set_size(size_t start)
{
    memcpy(file + start, &(uint32_t){ (uint32_t)(size - start) }, 4);
}

static void put(const char *layout, ...)
{
    va_list arguments;
    va_start(arguments, layout);
    put_list(layout, arguments);
    va_end(arguments);
    set_size(chunk_start), set_size(frame_start), set_size(0);
}

static void begin(int frames, int width, int height, int depth, int flags)
{
    memset(file, 0, sizeof file);
    size = frame_start = chunk_start = 0;
    put("lwwwwwlz", 0, 0xa5e0, frames, width, height, depth, flags, 110);
}

static void frame(int milliseconds)
{
    frame_start = chunk_start = size;
    put("lwwwz", 0, 0xf1fa, 0, milliseconds, 6);
}

static void chunk(int type)
{
    chunk_start = size;
    put("lw", 0, type);
}

static void layer(int flags, int type, int depth, int mode, int opacity)
{
    chunk(0x2004);
    put("wwwzwbzs", flags, type, depth, 4, mode, opacity, 3, "a layer");
    if (type == 2) put("l", 7);
}

static void cel(int number, int x, int type, int z_index)
{
    chunk(0x2005);
    put("wwwbwwz", number, x, 0, 255, type, z_index, 5);
}

/* One pixel, as 0xAABBGGRR. */
static void dot(int number, int x, int z_index, uint32_t abgr)
{
    cel(number, x, 0, z_index);
    put("wwl", 1, 1, abgr);
}

/* A zlib stream of one stored block. */
static void put_stored(const uint8_t *bytes, uint32_t count)
{
    uint32_t low = 1, high = 0;
    put("wbww", 0x0178, 1, count, ~count);
    for (uint32_t i = 0; i < count; i++) put("b", bytes[i]), low += bytes[i], high = (high + low) % 65521;
    put("l", __builtin_bswap32(high << 16 | low));
}

static void expect_pixels(const uint32_t *argb, size_t count)
{
    struct fbk_picture picture;
    require(fbk_picture_decode((struct fbk_source){ file, size, "a" }, &picture) == 0 && picture.pixel_count == count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t got = fbk_picture_argb(&picture, i);
        assert_int_equal(got >> 24 ? got : 0, argb[i]);
    }
    fbk_picture_release(&picture);
}

#define RED 0xff0000ffU
#define BLUE 0xffff0000U

static void write_layers(int flags)
{
    begin(2, 4, 1, 32, flags);
    frame(50);
    layer(1, 0, 0, 0, 255);
    layer(0, 1, 0, 0, 255); /* a hidden group, with a visible layer */
    layer(1, 0, 1, 0, 255);
    layer(1, 1, 0, 0, 51); /* a faint group of two */
    layer(1, 0, 1, 0, 255);
    layer(1, 0, 1, 0, 255);
    layer(65, 0, 0, 0, 255); /* a reference */
    dot(0, 0, 0, RED), dot(2, 1, 0, RED), dot(4, 2, 0, RED), dot(5, 2, 0, BLUE), dot(6, 3, 0, RED);
    chunk(0x2018);
    put("wzwwbwzswwbwzs", 2, 8, 0, 1, 1, 1, 10, "back", 1, 0, 0, 0, 10, "empty");
    chunk(0x2022);
    put("llzs", 2, 3, 4, "hit");
    put("lllllllllll", 0, -1, 0, 3, 1, 1, 0, 1, 1, 2, 1);
    put("lllllllllll", 1, 2, 0, 1, 1, 0, 0, 1, 1, 0, 0);
    frame(200);
    cel(0, 1, 1, 0), put("w", 0);
    dot(4, 2, 1, RED), dot(5, 2, 0, BLUE);
}

static void groups_links_and_z_indices_compose(void **state)
{
    (void)state;
    write_layers(1);
    expect_pixels((uint32_t[]){ 0xffff0000, 0, 0xff0000ff, 0, 0, 0xffff0000, 0xffff0000, 0 }, 8);
    write_layers(3);
    expect_pixels((uint32_t[]){ 0xffff0000, 0, 0x330000ff, 0, 0, 0xffff0000, 0x33ff0000, 0 }, 8);
}

static void check_sheet(const char *name)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_sheet *sheet = fbk_sheet_load(name, palette, NULL);
    require(sheet && sheet->count == 2 && !fbk_sheet_animation(sheet, "empty"));
    require(sprite_rgb(sheet->sprites[0], palette, 2, 0) == 0x0000ff &&
            sprite_rgb(sheet->sprites[1], palette, 0, 0) < 0);
    const fbk_animation *back = fbk_sheet_animation(sheet, "back");
    require(fbk_animation_ticks(back) == 15 && fbk_animation_sprite(back, 11) == sheet->sprites[1]);
    require(fbk_animation_sprite(back, 99) == sheet->sprites[0]);
    require(fbk_animation_sprite(fbk_sheet_animation(sheet, "all"), 19) == sheet->sprites[1]);
    const fbk_slice first = fbk_sheet_slice(sheet, "hit", 0), wanted = { { -1, 0, 3, 1 }, { 1, 0, 1, 1 }, { 2, 1 } };
    assert_memory_equal(&first, &wanted, sizeof wanted);
    require(fbk_sheet_slice(sheet, "hit", 1).bounds.x == 2 && fbk_sheet_slice(sheet, "miss", 0).bounds.w == 0);
    fbk_sheet_free(sheet);
    fbk_palette_free(palette);
}

static fbk_pack *packed(const char *source)
{
    setenv("SOURCE", source, 1);
    /* NOLINTNEXTLINE(cert-env33-c): the shell splits EMULATOR into its words */
    require(system("$EMULATOR \"$BUILD/bin/fbkit\" pack \"$SOURCE\" \"$SCRATCH/a.pack\" >/dev/null") == 0);
    return fbk_pack_open(scratch_path("a.pack"));
}

static void tags_and_slices_load_loose_and_packed(void **state)
{
    (void)state;
    write_layers(1);
    check_sheet(scratch_file("hero.aseprite", file, size));
    fbk_pack *pack = packed(scratch_file("list.txt", "hero.aseprite", 13));
    check_sheet("hero.aseprite");
    fbk_pack_close(pack);
    const struct fbk_bytes bytes = read_fixture(scratch_path("a.pack"));
    assert_null(memmem(bytes.data, bytes.size, "a layer", 7));
    free(bytes.data);
}

static void write_tiles(void)
{
    begin(1, 6, 2, 8, 1);
    frame(1);
    chunk(0x0011);
    put("wbb", 1, 1, 4);
    for (int i = 1; i <= 4; i++) put("bbb", 0, 0, i);
    chunk(0x2023);
    put("lllwwzsl", 7, 6, 2, 2, 2, 16, "", 19);
    put_stored((uint8_t[]){ 0, 0, 0, 0, 1, 2, 3, 4 }, 8);
    layer(1, 2, 0, 0, 255);
    cel(0, 0, 3, 0);
    put("wwwllllz", 3, 1, 8, 31, 128, 64, 32, 10);
    put_stored((uint8_t[]){ 1 | 128, 0, 1 | 32 | 64 }, 3);
}

static void tile_maps_flip(void **state)
{
    (void)state;
    if (!CONFIG_PNG) skip_because("zlib comes with CONFIG_PNG");
    write_tiles();
    const uint32_t a = 0xff000004, b = 0xff000008, c = 0xff00000c, d = 0xff000010;
    expect_pixels((uint32_t[]){ b, a, 0, 0, b, d, d, c, 0, 0, a, c }, 12);
}

/* Worked from the W3C's formulas, for 0x3399cc on 0xcc6633. */
static void blend_modes_give_the_standard_colors(void **state)
{
    (void)state;
    static const uint32_t wanted[FBK_ASE_MODES] = {
        0x3399cc, 0x293d29, 0xd6c2d6, 0xad7a52, 0x336633, 0xcc99cc, 0xffffff, 0x000000, 0x5285ad, 0xb47259,
        0x993399, 0xad85ad, 0x3298cb, 0xcc6633, 0x3298cb, 0xcd6734, 0xffffff, 0x990000, 0xffaa40,
    };
    for (int mode = 0; mode < FBK_ASE_MODES; mode++) {
        assert_int_equal(fbk_ase_blend(0xffcc6633, 0xff3399cc, (enum fbk_ase_mode)mode, 255),
                         0xff000000 | wanted[mode]);
        assert_int_equal(fbk_ase_blend(0, 0xff3399cc, (enum fbk_ase_mode)mode, 128), 0x803399cc);
    }
}

static void damaged_files_load_or_are_named(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        round % 2 ? write_tiles() : write_layers(3);
        if (round < 2) scratch_file(round ? "tiles.ase" : "layers.ase", file, size);
        size_t length;
        uint8_t *bad = mutated_copy(&random, file, size, &length);
        if (!try_sheet(scratch_file("bad.ase", bad, length)) && ++refused) assert_error_mentions("bad.ase");
        free(bad);
    }
    require(refused > 50);
    begin(65535, 4000, 4000, 32, 1);
    frame(1);
    require(!try_sheet(scratch_file("bad.ase", file, size)));
    begin(1, 16000, 16000, 32, 1);
    frame(1);
    require(!try_sheet(scratch_file("bad.ase", file, size)) && strstr(fbk_error(), "far larger"));
}

/* The reference has `count` frames from `first`, side by side. */
static void compare(const char *name, int first, int count, const char *reference)
{
    struct fbk_picture got, wanted;
    require(fbk_picture_load(name, &got) == 0 && fbk_picture_load(reference, &wanted) == 0);
    const int width = got.frames->width, height = got.frames->height;
    if (!count) count = got.frame_count;
    require(wanted.frames->width == width * count && wanted.frames->height == height);
    for (int at = 0; at < (int)wanted.pixel_count; at++) {
        const int x = at % (width * count), y = at / (width * count);
        const uint32_t ours =
            fbk_picture_argb(&got, got.frames[first + x / width].first + (size_t)(y * width + x % width));
        const uint32_t theirs = fbk_picture_argb(&wanted, (size_t)at);
        if (ours != theirs && (ours | theirs) >> 24) fail_msg("%s at %d, %d: %08x, not %08x", name, x, y, ours, theirs);
    }
    fbk_picture_release(&got);
    fbk_picture_release(&wanted);
}

/* Beside NAME.aseprite, NAME.png has all its frames and NAME_01.png the first. */
static void samples_equal_their_exports_loose_and_packed(void **state)
{
    (void)state;
    glob_t files, pictures;
    const char *pattern = sample_path("aseprite/*/*.ase*");
    need_libraries();
    require(glob(pattern, 0, NULL, &files) == 0 && files.gl_pathc == 19);
    fbk_pack *pack = packed(sample_path("aseprite"));
    int compared = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i], *in_pack = strstr(path, "/aseprite/") + strlen("/aseprite/");
        require(try_sheet(path) && try_sheet(in_pack));
        char *twins = fbk_format("%.*s{,_0?}.png", (int)(strrchr(path, '.') - path), path);
        for (size_t j = 0, count = glob(twins, GLOB_BRACE, NULL, &pictures) ? 0 : pictures.gl_pathc; j < count; j++) {
            const char *picture = pictures.gl_pathv[j], *digit = strrchr(picture, '.') - 1;
            const bool single = digit[-2] == '_' && digit[-1] == '0';
            compare(path, single ? *digit - '1' : 0, single, picture);
            compare(in_pack, single ? *digit - '1' : 0, single, picture);
            compared++;
        }
        globfree(&pictures);
        free(twins);
    }
    assert_int_equal(compared, 17);
    fbk_pack_close(pack);
    globfree(&files);

    fbk_palette *palette = fbk_palette_new();
    fbk_sheet *own = fbk_sheet_load(sample_path("aseprite/sheets-peachy/countAndColours.aseprite"), palette, NULL);
    assert_int_equal(fbk_animation_ticks(fbk_sheet_animation(own, "Numbers")), 120); /* as in its JSON */
    fbk_sheet_free(own);
    fbk_palette_free(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_links_and_z_indices_compose),
        cmocka_unit_test(tags_and_slices_load_loose_and_packed),
        cmocka_unit_test(tile_maps_flip),
        cmocka_unit_test(blend_modes_give_the_standard_colors),
        cmocka_unit_test(damaged_files_load_or_are_named),
        cmocka_unit_test(samples_equal_their_exports_loose_and_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
