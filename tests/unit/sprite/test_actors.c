#include "tests/unit/sprite/pictures.h"

static char diary[64];

static void note(int letter)
{
    diary[strlen(diary)] = (char)letter;
}

static void expect_diary(const char *text)
{
    assert_string_equal(diary, text);
    memset(diary, 0, sizeof diary);
}

static void note_setup(fbk_actor *self)
{
    note('+');
    note(self->state);
}

static void note_task(fbk_actor *self)
{
    note(self->state);
}

static void note_hit(fbk_actor *self, fbk_actor *other)
{
    note(self->state - 'a' + 'A');
    note(other->state);
}

static fbk_actor *spawn_noting(fbk_scene *scene, int letter, int kind)
{
    return fbk_spawn(scene, &(fbk_actor){ .state = letter,
                                          .kind = kind,
                                          .box = { 0, 0, 4, 4 },
                                          .setup = note_setup,
                                          .task = note_task,
                                          .hit = note_hit });
}

static void callbacks_come_in_order_by_kind_and_room(void **state)
{
    (void)state;
    fbk_scene *scene = fbk_scene_new(NULL);
    fbk_actor *a = spawn_noting(scene, 'a', 1), *b = spawn_noting(scene, 'b', 2), *c = spawn_noting(scene, 'c', 2);
    fbk_scene_step(scene);
    expect_diary("+a+b+cabcAbBaAcCa");
    scene->notify_one = true;
    fbk_scene_step(scene);
    expect_diary("abcAbAc");
    a->hit = NULL;
    b->room = 1;
    fbk_scene_step(scene);
    expect_diary("acCa");
    scene->run_all_rooms = true;
    a->room = FBK_EVERY_ROOM;
    c->shape = FBK_SHAPE_NONE;
    fbk_scene_step(scene);
    expect_diary("abcBa");
    require(fbk_scene_count(scene, 2) == 2 && fbk_scene_next(scene, a, 2) == b && a->age == 4 && b->age == 3);
    fbk_scene_kill(scene, 2);
    require(fbk_scene_count(scene, FBK_ANY_KIND) == 1 && !fbk_scene_next(scene, a, FBK_ANY_KIND));
    fbk_scene_free(scene);
}

static void burst(fbk_actor *self, fbk_actor *other)
{
    note_hit(self, other);
    fbk_kill(self);
    fbk_kill(self);
    for (int i = 0; i < 500; i++) require(fbk_spawn(self->scene, &(fbk_actor){ .box = self->box, .lifetime = 2 }));
    require(self->dead && other->state);
}

static void killing_and_spawning_inside_callbacks_is_safe(void **state)
{
    (void)state;
    fbk_scene *scene = fbk_scene_new(NULL);
    const fbk_actor rocket = { .state = 'a', .box = { 0, 0, 4, 4 }, .hit = burst };
    const fbk_actor_id first = fbk_spawn(scene, &rocket)->id;
    fbk_spawn(scene, &rocket)->state = 'b';
    fbk_actor *last = fbk_spawn(scene, &rocket);
    require(fbk_scene_actor(scene, first) && !fbk_scene_actor(scene, 0) && !fbk_scene_actor(scene, UINT64_MAX));
    fbk_scene_step(scene);
    expect_diary("AbBa");
    require(fbk_scene_count(scene, FBK_ANY_KIND) == 1001 && !fbk_scene_actor(scene, first));
    fbk_kill(last);
    fbk_scene_step(scene);
    assert_int_equal(fbk_scene_count(scene, FBK_ANY_KIND), 1000);
    fbk_scene_step(scene);
    assert_int_equal(fbk_scene_count(scene, FBK_ANY_KIND), 0);
    fbk_scene_step(scene);
    for (int i = 0; i < 2000; i++) require(fbk_spawn(scene, NULL)->id != first);
    assert_null(fbk_scene_actor(scene, first));
    fbk_scene_free(scene);
}

static void expect_edge(fbk_ending ending, float x, float dx, float new_x, float new_dx, bool dead)
{
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .world = { 10, 0, 100, 100 } });
    const fbk_actor *actor =
        fbk_spawn(scene, &(fbk_actor){ .x = x, .dx = dx, .box = { -2, 0, 4, 4 }, .at_edge = ending });
    fbk_scene_step(scene);
    require(actor->x == new_x && actor->dx == new_dx && actor->dead == dead);
    fbk_scene_free(scene);
}

static void edges_stop_bounce_wrap_and_kill(void **state)
{
    (void)state;
    expect_edge(FBK_GO_ON, 106, 50, 156, 50, false);
    expect_edge(FBK_STOP, 106, 5, 108, 0, false);
    expect_edge(FBK_BOUNCE, 106, 5, 105, -5, false);
    expect_edge(FBK_BOUNCE, 13, -3, 14, 3, false);
    expect_edge(FBK_WRAP, 106, 5, 111, 5, false);
    expect_edge(FBK_WRAP, 106, 7, 9, 7, false);
    expect_edge(FBK_DIE, 106, 5, 111, 5, false);
    expect_edge(FBK_DIE, 106, 6, 112, 6, true);
    expect_edge(FBK_DIE, 300, -6, 294, -6, false);
}

static void faces_animate_and_carry_their_boxes(void **state)
{
    (void)state;
    fbk_sheet *sheet = fbk_sheet_new();
    for (int i = 0; i < 2; i++) fbk_sheet_add(sheet, NULL, solid_sprite(20, 10, i + 1));
    sheet->sprites[1]->box = (fbk_rect){ 14, 2, 6, 3 };
    fbk_scene *scene = fbk_scene_new(NULL);
    fbk_actor *actor =
        fbk_spawn(scene, &(fbk_actor){ .x = 100, .y = 50, .z = 5, .animation = fbk_sheet_animate(sheet, NULL, NULL) });
    for (int i = 0; i < 6; i++, fbk_scene_step(scene)) assert_ptr_equal(actor->sprite, sheet->sprites[0]);
    require(actor->sprite == sheet->sprites[1] && fbk_actor_depth(actor) == 60);
    actor->style = (fbk_style){ .flip = FBK_FLIP_X, .scale = 2, .anchor = FBK_FEET };
    const fbk_rect box = fbk_actor_box(actor);
    require(box.x == 80 && box.y == 29 && box.w == 12 && box.h == 6 && fbk_actor_depth(actor) == 50);
    require(fbk_scene_find(scene, (fbk_rect){ 91, 34, 1, 1 }, 0) == actor && !fbk_scene_find(scene, box, 1));
    actor->animation = fbk_sheet_animate(sheet, NULL, NULL);
    fbk_scene_step(scene);
    require(actor->sprite == sheet->sprites[0] && actor->animation_ticks == 0);
    fbk_scene_free(scene);
    fbk_sheet_free(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callbacks_come_in_order_by_kind_and_room),
        cmocka_unit_test(killing_and_spawning_inside_callbacks_is_safe),
        cmocka_unit_test(edges_stop_bounce_wrap_and_kill),
        cmocka_unit_test(faces_animate_and_carry_their_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
