/* Structs that only the library may make, declared or copied by the program. */
#include "tests/unit/sprite/pictures.h"

/* Checks that the last call was refused, and leaves another error in its place. */
static void expect_refusal(const char *maker)
{
    require(fbk_error_code() == -EINVAL && strstr(fbk_error(), maker));
    fbk_surface_new(0, 0);
}

#define REFUSED(call, maker) ((void)(call), expect_refusal(maker))

static void scenes_and_actors_are_refused(void **state)
{
    (void)state;
    fbk_surface *screen = fbk_surface_new(8, 8);
    fbk_scene *real = fbk_scene_new(NULL), fakes[] = { { .color = 3 }, *real };
    for (fbk_scene *fake = fakes; fake < fakes + 2; fake++) {
        assert_null(fbk_spawn(fake, NULL));
        expect_refusal("fbk_scene_new");
        REFUSED(fbk_scene_step(fake), "fbk_scene_new");
        REFUSED(fbk_scene_draw(screen, fake), "fbk_scene_new");
        REFUSED(fbk_scene_draw_scenery(screen, fake), "fbk_scene_new");
        REFUSED(fbk_scene_actor(fake, 1), "fbk_scene_new");
        REFUSED(fbk_scene_count(fake, 1), "fbk_scene_new");
        REFUSED(fbk_scene_kill(fake, 1), "fbk_scene_new");
        REFUSED(fbk_scene_find(fake, screen->clip, 1), "fbk_scene_new");
        REFUSED(fbk_actor_would_hit(&(fbk_actor){ .scene = fake }, 0, 0), "fbk_scene_new");
        REFUSED(fbk_scene_free(fake), "fbk_scene_new");
    }
    fbk_actor copy = *fbk_spawn(real, NULL);
    REFUSED(fbk_kill(&copy), "fbk_spawn");
    REFUSED(fbk_kill(&(fbk_actor){ 0 }), "fbk_spawn");
    REFUSED(fbk_scene_next(real, &copy, 0), "not in this scene");
    assert_int_equal(fbk_scene_count(real, FBK_ANY_KIND), 1);
    fbk_scene_free(real);
    fbk_surface_free(screen);
}

static void maps_sheets_and_paths_are_refused(void **state)
{
    (void)state;
    fbk_map map = { .cell_width = 8, .cell_height = 8 };
    fbk_surface *screen = fbk_surface_new(8, 8);
    REFUSED(fbk_map_add_layer(&map, NULL, screen->clip), "fbk_map_new");
    REFUSED(fbk_map_set_flags(&map, 1, 1, FBK_SOLID), "fbk_map_new");
    REFUSED(fbk_map_set_tile(&map, 1, NULL), "fbk_map_new");
    REFUSED(fbk_map_tile(&map, 1), "fbk_map_new");
    REFUSED(fbk_map_object(&map, "door"), "fbk_map_new");
    REFUSED(fbk_map_draw(screen, &map, (fbk_point){ 0 }, 0), "fbk_map_new");
    REFUSED(fbk_map_move(&map, &(fbk_body){ .dx = 1 }), "fbk_map_new");
    REFUSED(fbk_map_find(&map, screen->clip, FBK_SOLID), "fbk_map_new");
    REFUSED(fbk_map_free(&map), "fbk_map_new");
    fbk_surface_free(screen);

    fbk_sheet sheet = { .count = 1 };
    REFUSED(fbk_sheet_add(&sheet, "a", solid_sprite(1, 1, 1)), "fbk_sheet_new");
    REFUSED(fbk_sheet_sprite(&sheet, "a"), "fbk_sheet_new");
    REFUSED(fbk_sheet_name(&sheet, 0), "fbk_sheet_new");
    REFUSED(fbk_sheet_animate(&sheet, "a", NULL), "fbk_sheet_new");
    REFUSED(fbk_sheet_animation(&sheet, "a"), "fbk_sheet_new");
    REFUSED(fbk_sheet_free(&sheet), "fbk_sheet_new");

    fbk_path path = { .points = (fbk_point[]){ { 0, 0 }, { 1, 1 }, { 2, 0 } }, .count = 3 };
    REFUSED(fbk_path_add(&path, 1, 1), "fbk_path_new");
    REFUSED(fbk_path_set(&path, 0, 1, 1), "fbk_path_new");
    REFUSED(fbk_path_keep(&path, 0, 1), "fbk_path_new");
    REFUSED(fbk_path_reverse(&path), "fbk_path_new");
    REFUSED(fbk_path_smooth(&path, 0, 3), "fbk_path_new");
    REFUSED(fbk_path_length(&path), "fbk_path_new");
    REFUSED(fbk_path_at(&path, 1), "fbk_path_new");
    REFUSED(fbk_path_free(&path), "fbk_path_new");
    REFUSED(fbk_paths_add(&(fbk_paths){ 0 }, NULL), "fbk_paths_new");
    REFUSED(fbk_paths_free(&(fbk_paths){ 0 }), "fbk_paths_new");
}

static void a_copied_sprite_is_refused(void **state)
{
    (void)state;
    fbk_sprite *real = solid_sprite(4, 4, 7), copy = *real;
    fbk_surface *screen = fbk_surface_new(8, 8);
    REFUSED(fbk_blit(screen, &copy, 0, 0), "fbk_sprite_new");
    REFUSED(fbk_blit_styled(screen, &copy, 0, 0, &(fbk_style){ .angle = 30 }), "fbk_sprite_new");
    REFUSED(fbk_blit_panel(screen, &copy, screen->clip, (fbk_rect){ 1, 1, 2, 2 }), "fbk_sprite_new");
    REFUSED(fbk_sprite_pixel(&copy, 0, 0), "fbk_sprite_new");
    REFUSED(fbk_overlap_sprites(real, 0, 0, NULL, &copy, 1, 1, NULL), "fbk_sprite_new");
    REFUSED(fbk_sprite_free(&copy), "fbk_sprite_new");
    fbk_sheet *sheet = fbk_sheet_new();
    REFUSED(fbk_sheet_add(sheet, "a", &copy), "fbk_sprite_new");

    fbk_scene *scene = fbk_scene_new(NULL);
    fbk_spawn(scene, &(fbk_actor){ .sprite = &copy });
    REFUSED(fbk_scene_draw(screen, scene), "fbk_sprite_new");
    fbk_map *map = fbk_map_new(4, 4);
    fbk_layer_set(fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 1, 1 }), 0, 0, 1);
    require(fbk_map_set_tile(map, 1, &(fbk_tile){ .sprite = &copy }) == 0);
    REFUSED(fbk_map_draw(screen, map, (fbk_point){ 0 }, 0), "fbk_sprite_new");
    assert_int_equal(fbk_get_pixel(screen, 0, 0), 0);
    fbk_map_free(map);
    fbk_scene_free(scene);
    fbk_sheet_free(sheet);
    fbk_surface_free(screen);
    fbk_sprite_free(real);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_and_actors_are_refused),
        cmocka_unit_test(maps_sheets_and_paths_are_refused),
        cmocka_unit_test(a_copied_sprite_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
