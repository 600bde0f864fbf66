/* Packs give what their files give, and are the same on every CPU. */
#include "core/files/checksum.h"
#include "core/memory.h"
#include "fb/image/picture.h"
#include "fb/palette.h"
#include "tests/support/check.h"
#include "tests/support/mutate.h"
#include "tests/unit/load/fixtures.h"

#include <glob.h>

FBK_LINK_PACK(open_linked, "tests/unit/load/version-1.pack")

static const char *make_pack(const char *source)
{
    need_libraries();
    setenv("SOURCE", source, 1);
    /* NOLINTNEXTLINE(cert-env33-c): the shell splits EMULATOR into its words */
    require(system("$EMULATOR \"$BUILD/bin/fbkit\" pack \"$SOURCE\" \"$SCRATCH/made.pack\"") == 0);
    return scratch_path("made.pack");
}

static void the_same_files_give_the_same_bytes(void **state)
{
    (void)state;
    const struct fbk_bytes first = read_fixture(make_pack(DATA)), second = read_fixture(make_pack("./" DATA));
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    /* As on x86-64. When the packer or these files change, take the new value from there. */
    assert_int_equal(fbk_crc32(0, first.data, first.size), 0x17848a68);
    free(first.data);
    free(second.data);
}

static void a_linked_pack_of_version_1_opens_whole(void **state)
{
    (void)state;
    fbk_pack *pack = open_linked();
    assert_int_equal(try_everything(), 0);
    fbk_palette *palette = fbk_palette_new();
    fbk_sprite *tree = fbk_sprite_load("./Art\\tree.PNG", palette);
    fbk_sound *sound = fbk_sound_load("art/../beep.wav");
    fbk_music *music = fbk_music_load("beep.wav");
    assert_int_equal(fbk_palette_load(palette, "colors.hex", 16), 2);
    assert_null(fbk_font_load("hero.png"));
    assert_error_mentions("is no font");
    fbk_pack_close(pack);
    require(tree && sound && music);
    assert_int_equal(sprite_rgb(tree, palette, 1, 3), 0x00c81e);
    assert_int_equal(fbk_palette_color(palette, 17), 0x405060);
    assert_int_equal(fbk_sound_rate(sound), 8000);
    assert_int_equal(fbk_sound_frames(sound), 64);
    assert_int_equal(fbk_sound_samples(sound)[63], 15500);
    assert_null(fbk_sound_load("beep.wav"));
    fbk_sprite_free(tree);
    fbk_sound_free(sound);
    fbk_music_free(music);
    fbk_palette_free(palette);
}

static void the_sharing_rule_holds(void **state)
{
    (void)state;
    fbk_pack *pack = fbk_pack_open(STORED_PACK);
    fbk_palette *palette = fbk_palette_new();
    fbk_palette_set(palette, 255, 0x643207);
    const int claimed = fbk_palette_claim(palette, 0x653207);
    fbk_sprite *hero = fbk_sprite_load("hero.png", palette);
    require(hero);
    assert_int_equal(sprite_rgb(hero, palette, 0, 0), 0x643207);
    assert_int_not_equal(fbk_sprite_pixel(hero, 0, 0), 255);
    assert_int_equal(fbk_sprite_pixel(hero, 1, 0), claimed);
    assert_int_equal(fbk_sprite_pixel(hero, 5, 1), FBK_BLACK);

    /* With the pack's own palette, no image needs another entry. */
    fbk_palette_reset(palette);
    require(fbk_palette_load(palette, FBK_PACK_PALETTE, 16) > 0);
    const int unused = fbk_palette_count(palette, FBK_ENTRY_FREE);
    fbk_sprite_free(fbk_sprite_load("hero.png", palette));
    fbk_sprite_free(fbk_sprite_load("art/tiles.png", palette));
    assert_int_equal(fbk_palette_count(palette, FBK_ENTRY_FREE), unused);
    fbk_sprite_free(hero);
    fbk_palette_free(palette);
    fbk_pack_close(pack);
}

static void assert_same_sprite(const char *name, fbk_palette *palette, const fbk_surface *wanted)
{
    fbk_sprite *sprite = fbk_sprite_load(name, palette);
    require(sprite && sprite->width == wanted->width && sprite->height == wanted->height);
    for (int i = 0; i < wanted->width * wanted->height; i++)
        if (fbk_sprite_pixel(sprite, i % wanted->width, i / wanted->width) != wanted->pixels[i])
            fail_msg("%s differs as a sprite", name);
    fbk_sprite_free(sprite);
}

static void assert_same_image(const char *path, const char *name, fbk_palette *const palettes[2],
                              const fbk_image_options *options)
{
    fbk_palette *before = fbk_palette_new();
    fbk_palette_copy(before, palettes[0]);
    fbk_surface *loose = fbk_image_load(path, palettes[0], options),
                *packed = fbk_image_load(name, palettes[1], options);
    require(loose && packed && loose->width == packed->width && loose->height == packed->height);
    if (memcmp(loose->pixels, packed->pixels, (size_t)loose->width * (size_t)loose->height) != 0 ||
        memcmp(palettes[0]->rgb, palettes[1]->rgb, sizeof palettes[0]->rgb) != 0)
        fail_msg("%s differs in a pack", path);
    if (!options->own_palette && !options->dither) assert_same_sprite(name, before, loose);
    fbk_palette_free(before);
    fbk_surface_free(loose);
    fbk_surface_free(packed);
}

static void sample_images_get_the_same_indices_as_from_files(void **state)
{
    (void)state;
    glob_t found;
    require(
        glob(sample_path("{png/pngsuite/{bas,t}[nbp]*.png,png/freedoom/*.png,gif/sdl_image/*.gif,pcx/allegro/*.pcx}"),
             GLOB_BRACE, NULL, &found) == 0 &&
        found.gl_pathc > 20);
    FILE *list = fopen(scratch_path("list"), "w");
    require(list);
    for (size_t i = 0; i < found.gl_pathc; i++) fprintf(list, "%s\n", found.gl_pathv[i]);
    fclose(list);
    fbk_pack *pack = fbk_pack_open(make_pack(scratch_path("list")));
    fbk_palette *const palettes[2] = { fbk_palette_new(), fbk_palette_new() };
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* A full path finds the file; by way of a folder that does not exist, only the pack has it. */
        char *name = fbk_format("/no such folder/..%s", found.gl_pathv[i]);
        const fbk_image_options options[] = { { .magenta_key = true },
                                              { .own_palette = true },
                                              { .keep_magenta = true, .dither = true } };
        for (int o = 0; o < FBK_COUNT(options); o++) {
            fbk_palette_reset(palettes[0]), fbk_palette_reset(palettes[1]);
            assert_same_image(found.gl_pathv[i], name, palettes, &options[o]);
        }
        fbk_palette_fill(palettes[0]), fbk_palette_fill(palettes[1]);
        assert_same_image(found.gl_pathv[i], name, palettes, options);
        free(name);
    }
    fbk_palette_free(palettes[0]);
    fbk_palette_free(palettes[1]);
    fbk_pack_close(pack);
    globfree(&found);
}

static void damage_is_named(void **state)
{
    (void)state;
    const struct fbk_bytes bytes = read_fixture(STORED_PACK);
    assert_null(fbk_pack_open_memory(bytes.data, bytes.size - 1));
    assert_error_mentions("truncated");
    assert_null(fbk_pack_open(DATA "hero.png"));
    assert_error_mentions("hero.png is no pack");
    bytes.data[bytes.size - 2] ^= 1;
    fbk_pack *pack = fbk_pack_open_memory(bytes.data, bytes.size);
    assert_false(try_sheet("SPRITES.DAT"));
    assert_error_mentions("SPRITES.DAT in it fails its checksum");
    fbk_pack_close(pack);
    bytes.data[sizeof(struct fbk_pack_header) + 9] ^= 1;
    assert_null(fbk_pack_open_memory(bytes.data, bytes.size));
    assert_error_mentions("directory");
    bytes.data[offsetof(struct fbk_pack_header, version)] = 2;
    assert_null(fbk_pack_open_memory(bytes.data, bytes.size));
    assert_error_mentions("version 2");
    free(bytes.data);
}

static void mutated_packs_with_right_checksums_do_no_harm(void **state)
{
    (void)state;
    const struct fbk_bytes good = read_fixture(STORED_PACK);
    scratch_file("seed.pack", good.data, good.size);
    fbk_random random = seeded_random();
    int refused = 0;
    for (int round = 0; round < 100; round++) {
        size_t size;
        uint8_t *bad = mutated_copy(&random, good.data, good.size, &size);
        for (int i = 0; size && i < 8; i++) bad[fbk_random_int(&random, 0, (int)size - 1)] ^= (uint8_t)(1 << i);
        mend_checksums(bad, size);
        fbk_pack *pack = fbk_pack_open_memory(bad, size);
        refused += pack && try_everything();
        fbk_pack_close(pack);
        free(bad);
    }
    assert_true(refused > 0);
    free(good.data);
}

static void checksums_are_the_same_at_every_level(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    uint32_t words[300];
    for (int i = 0; i < FBK_COUNT(words); i++) words[i] = (uint32_t)fbk_random_bits(&random);
    FOR_EACH_CPU_LEVEL (level) {
        uint64_t sums[4] = { 0 };
        for (size_t count = 0; count < FBK_COUNT(words); count++) {
            const struct fbk_sums got = FBK_KERNELS(fbk_checksum_kernels)->sums(words, count);
            assert_memory_equal(&got, sums, sizeof sums);
            sums[0] += words[count];
            for (int i = 1; i < 4; i++) sums[i] += sums[i - 1];
        }
    }
}

/* Packed sprites skip steps of compiling, and are recoloured by a table that is mostly zeros. */
static void packed_sprites_draw_as_their_files_do(void **state)
{
    (void)state;
    need_libraries();
    enum { COUNT = 24, SIZE = 200 };
    fbk_random random = seeded_random();
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *wanted = fbk_surface_new(SIZE, SIZE), *got = fbk_surface_new(SIZE, SIZE);
    fbk_sprite *loose[COUNT];
    char name[16];
    fbk_palette_fill(palette);
    FILE *list = fopen(scratch_path("shapes"), "w");
    require(list && wanted && got);
    for (int i = 0; i < COUNT; i++) {
        fbk_surface *image = fbk_surface_new(3 + i * 8, 30);
        for (int dot = 0; dot <= i % 7; dot++)
            fbk_fill_circle(image, fbk_random_int(&random, 0, 2 + i * 8), fbk_random_int(&random, 0, 29), 9,
                            fbk_random_int(&random, 1, 255));
        snprintf(name, sizeof name, "%d.png", i);
        fprintf(list, "%s\n", name);
        assert_int_equal(fbk_image_save(scratch_path(name), image, palette), 0);
        loose[i] = fbk_sprite_load(scratch_path(name), palette);
        fbk_surface_free(image);
    }
    fclose(list);
    fbk_pack *pack = fbk_pack_open(make_pack(scratch_path("shapes")));
    FOR_EACH_CPU_LEVEL (level) {
        for (int i = 0; i < COUNT; i++) {
            snprintf(name, sizeof name, "%d.png", i);
            fbk_sprite *packed = fbk_sprite_load(name, palette);
            require(packed && loose[i]);
            assert_memory_equal(packed, loose[i], offsetof(fbk_sprite, self));
            fbk_clear(wanted, 1), fbk_clear(got, 1);
            fbk_blit(wanted, loose[i], 2, 2), fbk_blit(got, packed, 2, 2);
            assert_int_equal(memcmp(wanted->pixels, got->pixels, (size_t)SIZE * SIZE), 0);
            fbk_sprite_free(packed);
        }
    }
    for (int i = 0; i < COUNT; i++) fbk_sprite_free(loose[i]);
    fbk_pack_close(pack);
    fbk_surface_free(wanted), fbk_surface_free(got);
    fbk_palette_free(palette);
}

static void names_are_normalised(void **state)
{
    (void)state;
    static const char *const cases[][2] = { { "./a//b\\c/", "a/b/c" }, { "a/b/../../c", "c" },
                                            { "a/../../b", "../b" },   { "../a/../../b", "../../b" },
                                            { "/a/./../b", "/b" },     { "..a/.b", "..a/.b" } };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        char *name = fbk_format("%s", cases[i][0]);
        fbk_normalise_name(name);
        assert_string_equal(name, cases[i][1]);
        free(name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutated_packs_with_right_checksums_do_no_harm),
        cmocka_unit_test(the_same_files_give_the_same_bytes),
        cmocka_unit_test(a_linked_pack_of_version_1_opens_whole),
        cmocka_unit_test(the_sharing_rule_holds),
        cmocka_unit_test(sample_images_get_the_same_indices_as_from_files),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(checksums_are_the_same_at_every_level),
        cmocka_unit_test(packed_sprites_draw_as_their_files_do),
        cmocka_unit_test(names_are_normalised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
