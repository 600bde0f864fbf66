/* The scene's collisions against trying every pair. */
#include "tests/unit/sprite/styles.h"

enum { MOST = 260, SPRITES = 5 };

static struct {
    fbk_random random;
    fbk_sprite *sprites[SPRITES];
    fbk_actor *actors[MOST];
    int count, calls, answers;
    uint8_t called[MOST][MOST];
} world;

static fbk_circle circle_of(fbk_rect box)
{
    return (fbk_circle){ (float)box.x + (float)box.w / 2, (float)box.y + (float)box.h / 2,
                         (float)(box.w < box.h ? box.w : box.h) / 2 };
}

static bool pixels_meet_circle(const fbk_actor *a, fbk_rect box)
{
    for (int y = box.y; y < box.y + box.h; y++)
        for (int x = box.x; x < box.x + box.w; x++)
            if (fbk_overlap_circle_rect(circle_of(box), (fbk_rect){ x, y, 1, 1 }) &&
                fbk_overlap_sprite_rect(a->sprite, fbk_floor(a->x), fbk_floor(a->y), &a->style,
                                        (fbk_rect){ x, y, 1, 1 }))
                return true;
    return false;
}

static bool shapes_meet(const fbk_actor *a, const fbk_actor *b)
{
    if (a->shape < b->shape) return shapes_meet(b, a);
    const fbk_rect own = fbk_actor_box(a), box = fbk_actor_box(b);
    const int x = fbk_floor(a->x), y = fbk_floor(a->y);
    if (a->shape == FBK_SHAPE_NONE) return false;
    if (a->shape == FBK_SHAPE_BOX) return fbk_overlap_rects(own, box);
    if (a->shape == FBK_SHAPE_CIRCLE)
        return b->shape == FBK_SHAPE_BOX ? fbk_overlap_circle_rect(circle_of(own), box)
                                         : fbk_overlap_circles(circle_of(own), circle_of(box));
    if (b->shape == FBK_SHAPE_PIXELS)
        return fbk_overlap_sprites(a->sprite, x, y, &a->style, b->sprite, fbk_floor(b->x), fbk_floor(b->y), &b->style);
    return fbk_overlap_sprite_rect(a->sprite, x, y, &a->style, box) &&
           (b->shape == FBK_SHAPE_BOX || pixels_meet_circle(a, box));
}

static bool rooms_meet(int a, int b)
{
    return a == b || a == FBK_EVERY_ROOM || b == FBK_EVERY_ROOM;
}

static bool runs(const fbk_actor *actor)
{
    return actor->scene->run_all_rooms || rooms_meet(actor->room, 0);
}

static bool collide(const fbk_actor *a, const fbk_actor *b)
{
    const float limit = a->scene->same_depth;
    if (a->id == b->id || (a->kind && a->kind == b->kind) || !rooms_meet(a->room, b->room) || !runs(b)) return false;
    const float apart = limit > 0 ? fbk_actor_depth(a) - fbk_actor_depth(b) : 0;
    return (limit == 0 || (apart < limit && apart > -limit)) && shapes_meet(a, b);
}

static void count_hit(fbk_actor *self, fbk_actor *other)
{
    world.called[self->state][other->state]++;
    world.calls++;
}

static void check_other_queries(const fbk_actor *self)
{
    const int kind = fbk_random_int(&world.random, FBK_ANY_KIND, 3), side = 1 << fbk_random_int(&world.random, 0, 11);
    const fbk_actor area = { .box = { fbk_floor(self->x), fbk_floor(self->y), side, side / 2 + 1 } };
    const fbk_actor *found = NULL, *next = NULL;
    int count = 0;
    for (int i = world.count - 1; i >= 0; i--) {
        const fbk_actor *other = world.actors[i];
        if (kind != FBK_ANY_KIND && other->kind != kind) continue;
        count++;
        if (i > self->state) next = other;
        if (rooms_meet(other->room, 0) && shapes_meet(other, &area)) found = other;
    }
    assert_ptr_equal(fbk_scene_find(self->scene, area.box, kind), found);
    assert_ptr_equal(fbk_scene_next(self->scene, self, kind), next);
    assert_int_equal(fbk_scene_count(self->scene, kind), count);
}

static void look_ahead(fbk_actor *self)
{
    if (one_in(&world.random, 3)) self->x = world.actors[fbk_random_int(&world.random, 0, world.count - 1)]->x;
    if (one_in(&world.random, 3)) {
        fbk_actor *pulled =
            fbk_scene_actor(self->scene, world.actors[fbk_random_int(&world.random, 0, world.count - 1)]->id);
        pulled->x = self->x, pulled->y = self->y;
        pulled->kind = fbk_random_int(&world.random, 0, 3);
        if (one_in(&world.random, 4)) pulled->room = fbk_random_int(&world.random, FBK_EVERY_ROOM, 2);
    }
    fbk_actor moved = *self;
    moved.x += 3;
    const fbk_actor *oldest = NULL;
    for (int i = 0; i < world.count && !oldest; i++)
        if (collide(&moved, world.actors[i])) oldest = world.actors[i];
    assert_ptr_equal(fbk_actor_would_hit(self, 3, 0), oldest);
    world.answers += oldest != NULL;
    check_other_queries(self);
}

static fbk_actor random_actor(fbk_random *random, float spread)
{
    fbk_actor actor = { .sprite = world.sprites[fbk_random_int(random, 0, SPRITES - 1)] };
    actor.x = fbk_random_float(random, -spread, spread) + (one_in(random, 20) ? 1e6F : 0);
    actor.y = fbk_random_float(random, -80, 80);
    actor.dx = fbk_random_float(random, -20, 20);
    actor.kind = fbk_random_int(random, 0, 3);
    if (one_in(random, 4)) actor.room = fbk_random_int(random, FBK_EVERY_ROOM, 2);
    if (one_in(random, 4)) actor.x = actor.y = actor.dx = 0, actor.kind = 1;
    if (one_in(random, 3)) actor.shape = (fbk_shape)fbk_random_int(random, 0, 3);
    if (one_in(random, 12)) actor.style = random_style(random);
    if (one_in(random, 4)) actor.box = (fbk_rect){ -3, 2, 5, 7 };
    if (one_in(random, 40) && actor.shape == FBK_SHAPE_BOX)
        actor.box.w = actor.box.h = 1 << fbk_random_int(random, 5, 24);
    if (one_in(random, 20) && actor.shape == FBK_SHAPE_BOX)
        actor.box = one_in(random, 2) ? (fbk_rect){ 0, 0, 900, 2 } : (fbk_rect){ 0, 0, 1, 300 };
    if (!one_in(random, 4)) actor.hit = count_hit;
    if (one_in(random, 2)) actor.task = look_ahead;
    return actor;
}

static void check_step(fbk_scene *scene)
{
    memset(world.called, 0, sizeof world.called);
    fbk_scene_step(scene);
    for (int i = 0; i < world.count; i++) {
        for (int j = i; j < world.count; j++) {
            const fbk_actor *older = world.actors[i], *younger = world.actors[j];
            const bool hit = runs(older) && collide(older, younger);
            require(world.called[i][j] == (hit && older->hit));
            require(world.called[j][i] == (hit && younger->hit && !(scene->notify_one && older->hit)));
        }
    }
}

static void hits_and_look_aheads_equal_all_pairs(void **state)
{
    (void)state;
    fbk_random *random = &world.random;
    *random = seeded_random();
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < SPRITES; i++) world.sprites[i] = random_sprite(random, 9 + 8 * i);
        fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .notify_one = round % 3 == 0, .same_depth = round % 5 ? 0 : 6 });
        scene->run_all_rooms = round % 8 < 4;
        world.count = round % 2 ? fbk_random_int(random, 150, MOST) : round + 1;
        for (int i = 0; i < world.count; i++) {
            const fbk_actor actor = random_actor(random, round % 4 == 1 ? 3000 : 200);
            world.actors[i] = fbk_spawn(scene, &actor);
            world.actors[i]->state = i;
        }
        check_step(scene);
        check_step(scene);
        if (!world.actors[0]->room) look_ahead(world.actors[0]);
        fbk_scene_free(scene);
        for (int i = 0; i < SPRITES; i++) fbk_sprite_free(world.sprites[i]);
    }
    require(world.calls > 2000 && world.answers > 300);
}

static fbk_actor *kept;
static char seen[8];

static void note_sighting(fbk_actor *self)
{
    seen[strlen(seen)] = fbk_scene_find(self->scene, (fbk_rect){ 500, 0, 1, 1 }, 7) ? 'y' : 'n';
    require(kept->x == 0 || !fbk_scene_find(self->scene, (fbk_rect){ 0, 0, 1, 1 }, 7));
}

static void move_the_kept(fbk_actor *self)
{
    note_sighting(self);
    (self->state ? fbk_scene_actor(self->scene, kept->id) : kept)->x = 500;
}

static void one_rule_holds_at_every_size(void **state)
{
    (void)state;
    for (int round = 0; round < 6; round++) {
        const bool by_id = round % 2;
        fbk_scene *scene = fbk_scene_new(NULL);
        fbk_spawn(scene, &(fbk_actor){ .task = move_the_kept, .state = by_id });
        fbk_spawn(scene, &(fbk_actor){ .task = note_sighting });
        kept = fbk_spawn(scene, &(fbk_actor){ .kind = 7, .box = { 0, 0, 4, 4 } });
        fbk_spawn(scene, &(fbk_actor){ .task = note_sighting });
        for (int i = 0; i < round / 2 * 700; i++) fbk_spawn(scene, &(fbk_actor){ .x = (float)i, .box = kept->box });
        memset(seen, 0, sizeof seen);
        fbk_scene_step(scene);
        assert_string_equal(seen, by_id ? "nyy" : "nny");
        fbk_scene_free(scene);
    }
}

/* Spawning makes the indexes grow while they are in use. */
static void breed_and_cull(fbk_actor *self)
{
    fbk_scene *scene = self->scene;
    for (int i = 0; i < 600; i++) {
        fbk_actor *child = fbk_spawn(scene, &(fbk_actor){ .kind = 2, .box = { 0, 0, 4, 4 } });
        child->x = (float)(i * 10);
        require(fbk_scene_count(scene, 2) == i + 1 && fbk_scene_find(scene, fbk_actor_box(child), 2) == child);
    }
    for (int i = 0; i < 600; i++) {
        fbk_actor *oldest = fbk_scene_next(scene, self, i % 2 ? 2 : FBK_ANY_KIND);
        require(oldest->x == (float)(i * 10) && fbk_scene_find(scene, (fbk_rect){ 0, 0, 9000, 4 }, 2) == oldest);
        fbk_kill(oldest);
        assert_int_equal(fbk_scene_count(scene, 2), 599 - i);
    }
}

static void queries_see_spawning_and_killing_at_once(void **state)
{
    (void)state;
    fbk_scene *scene = fbk_scene_new(NULL);
    const fbk_actor *parent = fbk_spawn(scene, &(fbk_actor){ .task = breed_and_cull });
    fbk_scene_step(scene);
    fbk_scene_step(scene);
    require(parent->age == 2 && fbk_scene_count(scene, FBK_ANY_KIND) == 1);
    fbk_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_and_look_aheads_equal_all_pairs),
        cmocka_unit_test(one_rule_holds_at_every_size),
        cmocka_unit_test(queries_see_spawning_and_killing_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
