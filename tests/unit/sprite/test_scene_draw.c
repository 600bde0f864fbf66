/* The scene's drawing against a fresh picture, painted from the back. */
#include "tests/unit/sprite/styles.h"

enum { WIDTH = 200, HEIGHT = 120, SPRITES = 4, MOST = 400 };

static bool behind(const fbk_actor *a, const fbk_actor *b)
{
    if (a->layer != b->layer) return a->layer < b->layer;
    return a->scene->sort_by_y && fbk_floor(fbk_actor_depth(a)) < fbk_floor(fbk_actor_depth(b));
}

static void paint_afresh(fbk_surface *target, const fbk_scene *scene)
{
    fbk_clear(target, scene->color);
    if (scene->background) fbk_copy(target, scene->background, NULL, -scene->camera.x, -scene->camera.y);
    const fbk_actor *sorted[MOST];
    int count = 0;
    for (const fbk_actor *actor = NULL; (actor = fbk_scene_next(scene, actor, FBK_ANY_KIND));) {
        if (actor->hidden || actor->room != scene->room) continue;
        int place = count++;
        for (; place > 0 && behind(actor, sorted[place - 1]); place--) sorted[place] = sorted[place - 1];
        sorted[place] = actor;
    }
    for (int i = 0; i < count; i++)
        fbk_blit_styled(target, sorted[i]->sprite, fbk_floor(sorted[i]->x) - scene->camera.x,
                        fbk_floor(sorted[i]->y - sorted[i]->z) - scene->camera.y, &sorted[i]->style);
}

static void spawn_some(fbk_scene *scene, fbk_random *random, fbk_sprite *const *sprites, int count)
{
    for (int i = 0; i < count && fbk_scene_count(scene, FBK_ANY_KIND) < MOST; i++) {
        fbk_actor *actor = fbk_spawn(scene, &(fbk_actor){ .sprite = sprites[fbk_random_int(random, 0, SPRITES - 1)] });
        actor->x = fbk_random_float(random, -20, WIDTH), actor->y = fbk_random_float(random, -20, HEIGHT);
        actor->dx = fbk_random_float(random, -9, 9), actor->dy = fbk_random_float(random, -4, 4);
        actor->layer = fbk_random_int(random, -1, 1) * 300, actor->z = (float)fbk_random_int(random, 0, 9);
        actor->room = one_in(random, 5), actor->lifetime = fbk_random_int(random, 1, 25);
        if (one_in(random, 3)) actor->style = random_style(random);
    }
}

/* Each way in which a game can draw over the screen or the background. */
static void scribble(fbk_surface *surface, const fbk_sprite *sprite, int how)
{
    static const fbk_point corners[] = { { 70, 40 }, { 110, 45 }, { 90, 70 } };
    static const fbk_remap black;
    fbk_surface *view = fbk_surface_view(surface, 60, 30, 60, 40);
    switch (how) {
    case 0: fbk_text(surface, 80, 50, 9, "SCORE"); break;
    case 1: fbk_put_pixel(surface, 90, 60, 9); break;
    case 2: fbk_line(surface, 0, 0, 150, 90, 9); break;
    case 3: fbk_draw_rect(surface, 80, 50, 9, 9, 9); break;
    case 4: fbk_fill_circle(surface, 90, 60, 9, 9); break;
    case 5: fbk_draw_ellipse(surface, 90, 60, 9, 5, 9); break;
    case 6: fbk_fill_polygon(surface, corners, 3, 9); break;
    case 7: fbk_flood_fill(surface, 90, 60, 9); break;
    case 8: fbk_scroll(surface, 3, 0, FBK_SCROLL_WRAP); break;
    case 9: fbk_copy(surface, view, NULL, 70, 45); break;
    case 10: fbk_remap_rect(surface, 80, 50, 9, 9, black.to); break;
    case 11: fbk_blit(surface, sprite, 90, 60); break;
    case 12: fbk_blit_styled(surface, sprite, 90, 60, &(fbk_style){ .angle = 30 }); break;
    default: fbk_clear(view, 9); break;
    }
    fbk_surface_free(view);
}

static void change_something(fbk_scene *scene, fbk_surface *screen, fbk_surface *sky, const fbk_sprite *sprite,
                             fbk_random *random)
{
    fbk_actor *actor = fbk_scene_next(scene, NULL, FBK_ANY_KIND);
    switch (fbk_random_int(random, 0, 24)) {
    case 0: scene->camera.x = fbk_random_int(random, -20, 20); break;
    case 1: scene->camera.y = fbk_random_int(random, -20, 20); break;
    case 2: scene->room = !scene->room; break;
    case 3: scene->color++; break;
    case 4: scene->background = scene->background ? NULL : sky; break;
    case 5: fbk_clip(screen, &(fbk_rect){ fbk_random_int(random, 0, 30), 3, 160, 100 }); break;
    case 6: scribble(sky, sprite, fbk_random_int(random, 0, 13)); break;
    case 7:
    case 8:
    case 9: scribble(screen, sprite, fbk_random_int(random, 0, 13)); break;
    case 10:
        if (actor) fbk_actor_stamp(actor);
        break;
    case 11:
        if (actor) actor->hidden = true;
        break;
    case 12:
    case 13: ++*pixel_of(one_in(random, 2) ? screen : sky, 90, 60); break;
    default: break;
    }
}

static void each_frame_equals_a_fresh_picture(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    for (int round = 0; round < 12; round++) {
        fbk_sprite *sprites[SPRITES] = { solid_sprite(9, 7, 200) };
        for (int i = 1; i < SPRITES; i++) sprites[i] = random_sprite(&random, 30);
        fbk_surface *screen = random_target(&random, WIDTH, HEIGHT), *sky = random_target(&random, 190, 130);
        fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = sky, .sort_by_y = round % 2 });
        for (int frame = 0; frame < 120; frame++) {
            spawn_some(scene, &random, sprites, frame == 90 ? 200 : frame % 2);
            change_something(scene, screen, sky, sprites[0], &random);
            fbk_surface *expected = twin_of(screen);
            fbk_scene_run(screen, scene);
            paint_afresh(expected, scene);
            require(same_picture(screen, expected));
            fbk_surface_free(expected);
        }
        fbk_scene_free(scene);
        fbk_surface_free(screen);
        fbk_surface_free(sky);
        for (int i = 0; i < SPRITES; i++) fbk_sprite_free(sprites[i]);
    }
}

static void scenery_has_no_actors_and_an_overlay_no_background(void **state)
{
    (void)state;
    fbk_sprite *block = solid_sprite(30, 30, 7);
    fbk_surface *screen = fbk_surface_new(WIDTH, HEIGHT);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .color = 1 });
    uint8_t *witness = pixel_of(screen, 150, 100);
    fbk_spawn(scene, &(fbk_actor){ .sprite = block, .dx = 1 });
    fbk_scene_run(screen, scene);
    require(*witness == 1 && *pixel_of(screen, 0, 0) == 1 && *pixel_of(screen, 2, 0) == 7);
    fbk_scene_draw_scenery(screen, scene);
    require(*pixel_of(screen, 2, 0) == 1);
    fbk_clear(screen, 5);
    scene->overlay = true;
    fbk_scene_draw(screen, scene);
    require(*witness == 5 && *pixel_of(screen, 2, 0) == 7);
    fbk_scene_free(scene);
    fbk_surface_free(screen);
    fbk_sprite_free(block);
}

static void poke(const fbk_actor *self, fbk_surface *target, int x, int y)
{
    *pixel_of(target, x, y) = (uint8_t)self->state;
}

static void layers_go_round_actors_and_the_camera_follows(void **state)
{
    (void)state;
    fbk_map *map = fbk_map_new(1, 1);
    fbk_map_set_tile(map, 1, &(fbk_tile){ .color = 'b' });
    fbk_map_set_tile(map, 2, &(fbk_tile){ .color = 'f' });
    map->color = '.';
    fbk_layer *back = fbk_map_add_layer(map, NULL, (fbk_rect){ 0, 0, 20, 1 });
    fbk_layer *front = fbk_map_add_layer(map, NULL, back->area);
    front->actor_layer = 1;
    back->cells[13] = back->cells[15] = 1;
    front->cells[16] = front->cells[17] = 2;
    fbk_sprite *bar = solid_sprite(4, 1, 'a');
    fbk_surface *screen = fbk_surface_new(8, 1);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .map = map });
    scene->follow = fbk_spawn(scene, &(fbk_actor){ .x = 17, .layer = 1, .state = 'd', .draw = poke })->id;
    fbk_spawn(scene, &(fbk_actor){ .x = 15, .sprite = bar });
    fbk_scene_draw(screen, scene);
    assert_memory_equal(screen->pixels, ".b.afda.", 8);
    fbk_scene_free(scene);
    fbk_surface_free(screen);
    fbk_sprite_free(bar);
    fbk_map_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_equals_a_fresh_picture),
        cmocka_unit_test(scenery_has_no_actors_and_an_overlay_no_background),
        cmocka_unit_test(layers_go_round_actors_and_the_camera_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
