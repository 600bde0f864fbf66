/* Every allocation is made to fail in turn, and a running game makes none. */
#include "core/memory.h"
#include "tests/support/check.h"
#include "tests/unit/load/fixtures.h"

#include <unistd.h>

static long calls, failing_call;

/* The linker sends the library's calls to counted_NAME, and real_NAME to the C library. */
#define WRAP(type, name, ...)                               \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
    type counted_##name(__VA_ARGS__) __asm__("__wrap_" #name)

WRAP(void *, calloc, size_t count, size_t size);
WRAP(void *, realloc, void *block, size_t size);
WRAP(void *, reallocarray, void *block, size_t count, size_t size);
WRAP(int, posix_memalign, void **block, size_t alignment, size_t size);
WRAP(int, vasprintf, char **text, const char *format, va_list arguments);

static bool fails_now(void)
{
    if (++calls != failing_call) return false;
    errno = ENOMEM;
    return true;
}

void *counted_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : real_calloc(count, size);
}

void *counted_realloc(void *block, size_t size)
{
    return fails_now() ? NULL : real_realloc(block, size);
}

void *counted_reallocarray(void *block, size_t count, size_t size)
{
    return fails_now() ? NULL : real_reallocarray(block, count, size);
}

int counted_posix_memalign(void **block, size_t alignment, size_t size)
{
    return fails_now() ? ENOMEM : real_posix_memalign(block, alignment, size);
}

int counted_vasprintf(char **text, const char *format, va_list arguments)
{
    return fails_now() ? -1 : real_vasprintf(text, format, arguments);
}

static fbk_palette *palette;
static fbk_surface *picture;

static bool open_and_play(void)
{
    setenv("FBKIT_RECORD", scratch_path("run.rec"), 1);
    setenv("FBKIT_SHOT", scratch_path("shot.png"), 1);
    setenv("FBKIT_AUDIO", scratch_path("run.wav"), 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 32, .height = 20, .rotate = 90 });
    const bool played =
        kit && fbk_action_bind_key(kit->input, 0, "jump", KEY_A) >= 0 && fbk_frame(kit) && fbk_frame(kit);
    const bool closed = fbk_close(kit) == 0;
    unsetenv("FBKIT_RECORD");
    unsetenv("FBKIT_SHOT");
    unsetenv("FBKIT_AUDIO");
    return played && closed;
}

static bool shrink(void)
{
    fbk_display *display = fbk_display_open(&(fbk_display_options){ .width = 640, .height = 20 });
    fbk_display_close(display);
    return display;
}

static bool save_and_load_images(void)
{
    if (fbk_image_save(scratch_path("a.png"), picture, palette) < 0) return false;
    fbk_sheet *sheet = fbk_sheet_load(scratch_path("a.png"), palette, &(fbk_sheet_options){ .width = 8, .height = 8 });
    fbk_sprite *sprite = sheet ? fbk_sprite_load("./games/examples/data/ringed_planet.bmp", palette) : NULL;
    const bool loaded = sprite && fbk_sheet_animate(sheet, "all", NULL);
    fbk_sheet_free(sheet);
    fbk_sprite_free(sprite);
    return loaded;
}

static bool make_fonts_and_tables(void)
{
    fbk_font *font = fbk_font_new(picture, 8, 8, NULL);
    fbk_blend *blend = font ? fbk_blend_new(palette, FBK_BLEND_MIX, 0.5F) : NULL;
    fbk_font_free(font);
    fbk_blend_free(blend);
    return blend;
}

static bool make_sounds(void)
{
    fbk_sound *tone = fbk_sound_new_tone(&(fbk_tone){ .seconds = 0.01F });
    fbk_sound *loaded =
        tone && fbk_sound_save(tone, scratch_path("a.wav")) == 0 ? fbk_sound_load(scratch_path("a.wav")) : NULL;
    fbk_music *music = loaded ? fbk_music_load("./games/examples/data/night_drive.tune") : NULL;
    fbk_sound_free(tone);
    fbk_sound_free(loaded);
    fbk_music_free(music);
    return music;
}

static bool save_and_load_paths(void)
{
    fbk_paths *paths = fbk_paths_new(0);
    fbk_path *path = paths ? fbk_paths_add(paths, "loop") : NULL;
    bool made = path;
    for (int i = 0; made && i < 40; i++) made = fbk_path_add(path, i * i, i) >= 0;
    made = made && fbk_path_smooth(path, 0, 40) >= 0 &&
           fbk_paths_save(scratch_path("a.paths"), paths, FBK_PATH_FBKIT) == 0;
    fbk_paths *loaded = made ? fbk_paths_load(scratch_path("a.paths")) : NULL;
    fbk_paths_free(paths);
    fbk_paths_free(loaded);
    return loaded;
}

static bool load_maps_and_sheets(void)
{
    return try_map(DATA "level.tmx") && try_map(DATA "level.tmj") && try_map(DATA "plain.txt") &&
           try_sheet(DATA "hero.json") && try_sheet(DATA "SPRITES.DAT");
}

static bool load_from_a_pack(void)
{
    fbk_pack *pack = fbk_pack_open(STORED_PACK);
    fbk_sprite *sprite = pack ? fbk_sprite_load("hero.png", palette) : NULL;
    fbk_sound *sound = sprite ? fbk_sound_load("beep.wav") : NULL;
    const bool loaded = sound && try_map("level.tmx");
    fbk_sprite_free(sprite);
    fbk_sound_free(sound);
    fbk_pack_close(pack);
    return loaded;
}

static bool save_and_load_records(void)
{
    int score = 7;
    return fbk_save_write("score", 1, &score, sizeof score) == 0 && fbk_save_read("score", 1, &score, sizeof score) > 0;
}

static void bounce(fbk_actor *self, fbk_actor *other)
{
    self->dx = other->dy;
}

struct world {
    fbk_sheet *sheet;
    fbk_map *map;
    fbk_scene *scene;
};

static bool make_world(struct world *world, int actors)
{
    *world = (struct world){ .sheet = fbk_sheet_cut(picture, &(fbk_sheet_options){ .width = 8, .height = 8 }) };
    world->map = world->sheet ? fbk_map_new(8, 8) : NULL;
    fbk_layer *layer = world->map ? fbk_map_add_layer(world->map, "ground", (fbk_rect){ 0, 0, 50, 30 }) : NULL;
    if (!layer || fbk_map_add_tiles(world->map, world->sheet) < 0) return false;
    for (int i = 0; i < 30; i++) fbk_layer_set(layer, i, i, 1);
    world->scene = fbk_scene_new(&(fbk_scene){ .map = world->map, .sort_by_y = true });
    for (int i = 0; world->scene && i < actors; i++) {
        const fbk_actor model = { .x = (float)(i * 7 % 300),
                                  .y = (float)(i * 13 % 190),
                                  .dx = 1,
                                  .dy = (float)(i % 3),
                                  .sprite = world->sheet->sprites[0],
                                  .at_edge = FBK_BOUNCE,
                                  .hit = bounce };
        if (!fbk_spawn(world->scene, &model)) return false;
    }
    return world->scene;
}

static void free_world(const struct world *world)
{
    fbk_scene_free(world->scene);
    fbk_map_free(world->map);
    fbk_sheet_free(world->sheet);
}

static bool run_a_scene(void)
{
    struct world world;
    fbk_surface *target = make_world(&world, 100) ? fbk_surface_new(64, 64) : NULL;
    for (int i = 0; target && i < 3; i++) fbk_scene_run(target, world.scene);
    free_world(&world);
    fbk_surface_free(target);
    return target;
}

/* Leaks are for the sanitizer's build to find. */
static void every_allocation_may_fail(void **state)
{
    (void)state;
    static bool (*const jobs[])(void) = { open_and_play,         shrink,      save_and_load_images,
                                          make_fonts_and_tables, make_sounds, save_and_load_paths,
                                          save_and_load_records, run_a_scene, load_maps_and_sheets,
                                          load_from_a_pack };
    setenv("FBKIT_DISPLAY", "memory:64x64", 1);
    const int descriptors = count_descriptors();
    for (int job = 0; job < FBK_COUNT(jobs); job++) {
        failing_call = calls = 0;
        require(jobs[job]());
        const long needed = calls;
        int failures = 0;
        for (failing_call = 1; failing_call <= needed; failing_call++) {
            calls = 0;
            const bool failed = !jobs[job]();
            if (failed && !strstr(fbk_error(), "memory"))
                fail_msg("job %d, call %ld: %s", job, failing_call, fbk_error());
            failures += failed;
            assert_int_equal(count_descriptors(), descriptors);
        }
        assert_true(failures > 0);
    }
    failing_call = 0;
}

static void a_running_game_allocates_nothing(void **state)
{
    (void)state;
    struct world world;
    setenv("FBKIT_DISPLAY", "memory:640x400x16", 1);
    setenv("FBKIT_RECORD", scratch_path("run.rec"), 1);
    setenv("FBKIT_GIF", "1", 1);
    fbk_kit *kit = fbk_open(NULL);
    fbk_sound *beep = fbk_sound_new_tone(NULL);
    fbk_music *music = fbk_music_load("./games/examples/data/night_drive.tune");
    require(kit && beep && music && make_world(&world, 200));
    fbk_music_play(kit->mixer, music, NULL);
    fbk_set_overlay(kit, true);
    while (fbk_frame(kit) && kit->ticks < 40) {
        const int tick = (int)kit->ticks;
        if (tick == 2) calls = 0;
        fbk_inject_key(kit->input, KEY_A, tick % 2);
        fbk_play(kit->mixer, beep, NULL);
        const fbk_actor model = *fbk_scene_next(world.scene, NULL, FBK_ANY_KIND);
        fbk_kill(fbk_scene_next(world.scene, NULL, FBK_ANY_KIND));
        fbk_spawn(world.scene, &model);
        fbk_scene_run(kit->screen, world.scene);
        fbk_blit_styled(kit->screen, model.sprite, 99, 99, &(fbk_style){ .angle = (float)tick, .scale = (float)tick });
        fbk_fill_polygon(kit->screen, (const fbk_point[]){ { 0, 0 }, { tick, 90 }, { 90, tick } }, 3, FBK_RED);
        fbk_flood_fill(kit->screen, 300, 5, tick);
        fbk_text_with(kit->screen, 5, 5, &(fbk_text_options){ .wrap = 50, .scale = 2 }, "tick %d of a few", tick);
        fbk_raster_gradient(kit->raster, tick, 50, 0, 0, 0xffffff);
        fbk_palette_fade(kit->palette, 0, 0.5F, 20);
    }
    assert_int_equal(calls, 0);
    fbk_close(kit);
    fbk_sound_free(beep);
    fbk_music_free(music);
    free_world(&world);
}

static void the_audio_thread_allocates_nothing(void **state)
{
    (void)state;
    const char config[] = "pcm.default { type null }";
    setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", config, strlen(config)), 1);
    fbk_mixer *mixer = fbk_mixer_new(0, 4);
    fbk_audio *audio = fbk_audio_open(mixer, &(fbk_audio_options){ .device = "default" });
    fbk_sound *beep = fbk_sound_new_tone(&(fbk_tone){ .seconds = 0.01F });
    fbk_music *music = fbk_music_load("./games/examples/data/night_drive.tune");
    require(audio && beep && fbk_audio_query(audio).playing && fbk_music_play(mixer, music, NULL));
    calls = 0;
    for (int i = 0; i < 8; i++) fbk_play(mixer, beep, &(fbk_play_options){ .loop = true, .fade = 0.01F });
    fbk_voice_wait(mixer, fbk_play(mixer, beep, NULL));
    fbk_sound_free(beep);
    assert_int_equal(calls, 0);
    fbk_music_free(music);
    fbk_audio_close(audio);
    fbk_mixer_free(mixer);
}

int main(void)
{
    palette = fbk_palette_new();
    picture = fbk_surface_new(24, 16);
    if (!palette || !picture) return 1;
    fbk_fill_circle(picture, 9, 7, 7, FBK_RED);
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_allocation_may_fail),
                                        cmocka_unit_test(a_running_game_allocates_nothing),
                                        cmocka_unit_test(the_audio_thread_allocates_nothing) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
