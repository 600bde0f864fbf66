/* The scene, collisions, paths, and making sprites. */
#include "tests/bench/sprite_stage.h"

struct work {
    struct sprite_stage stage;
    fbk_scene *scene;
    fbk_surface *target, *picture;
    fbk_style style;
    fbk_path *path;
    fbk_sheet *bank;
    const fbk_animation *animation;
    int results; /* so that no answer goes unused */
};

static void count_hit(fbk_actor *self, fbk_actor *other)
{
    self->state += other->value[0] + 1;
}

static void look_ahead(fbk_actor *self)
{
    self->state += fbk_actor_would_hit(self, self->dx, self->dy) != NULL;
}

static void dart_and_look(fbk_actor *self)
{
    self->x += self->age % 2 ? 50 : -50;
    look_ahead(self);
}

static void look_around(fbk_actor *self)
{
    self->state += fbk_scene_find(self->scene, (fbk_rect){ (int)self->x - 20, (int)self->y - 20, 48, 48 }, 1) != NULL;
}

static void look_everywhere(fbk_actor *self)
{
    self->state += fbk_scene_find(self->scene, (fbk_rect){ 0, 0, 2048, 2048 }, 2) != NULL;
}

static void count_and_pick(fbk_actor *self)
{
    self->state += fbk_scene_count(self->scene, 1) + (fbk_scene_next(self->scene, NULL, 3) != NULL);
}

static void vary_kind(fbk_actor *self)
{
    self->kind = 1 + (int)((uint32_t)self->id % 4 == 0);
}

static void join_crowd(fbk_actor *self)
{
    self->x = self->y = 100;
    self->dx = 1, self->dy = 0;
}

static void join_either_crowd(fbk_actor *self)
{
    self->kind = 1 + (int)(self->id % 2);
    self->box = (fbk_rect){ 0, 0, 8, 8 };
    self->x = (float)(87 + 10 * self->kind), self->y = 100;
    self->dx = self->dy = 0;
}

static void pick_room(fbk_actor *self)
{
    self->scene->run_all_rooms = true;
    self->room = (int)((uint32_t)self->id % 500);
}

static void become_beam(fbk_actor *self)
{
    self->y = (float)(fbk_scene_count(self->scene, FBK_ANY_KIND) % 5000 * 4);
    self->dx = self->dy = 0;
    self->at_edge = FBK_GO_ON;
    self->box = (fbk_rect){ 0, 0, 2000, 2 };
}

static void run_scene(void *context)
{
    const struct work *work = context;
    fbk_scene_run(work->target, work->scene);
}

static void time_alone(struct work *work, const char *name, bench_batch *run, double operations)
{
    bench_run(&(struct bench_case){
        .name = name, .context = work, .operations = operations, .fbkit = run, .one_level = true });
}

static void time_scene(struct work *work, const char *name, int count, fbk_point world, fbk_point view, fbk_actor model)
{
    fbk_random random = bench_random();
    fbk_surface *background = shaped_picture(&random, SHAPE_SOLID, world.x, world.y);
    work->target = fbk_surface_new(view.x, view.y);
    work->scene = fbk_scene_new(&(fbk_scene){ .background = background, .sort_by_y = true });
    model.sprite = work->stage.sprite.fbkit;
    model.at_edge = FBK_BOUNCE;
    for (int i = 0; i < count; i++) {
        model.x = fbk_random_float(&random, 0, (float)world.x);
        model.y = fbk_random_float(&random, 0, (float)world.y);
        model.dx = fbk_random_float(&random, -2, 2);
        model.dy = fbk_random_float(&random, -2, 2);
        bench_require(work->target && fbk_spawn(work->scene, &model), "the scene is made");
    }
    time_alone(work, name, run_scene, 1);
    fbk_scene_free(work->scene);
    fbk_surface_free(work->target);
    fbk_surface_free(background);
}

static void time_scenes(struct work *work, fbk_random *random)
{
    const fbk_point small = { 320, 200 }, full = { 1920, 1080 }, world = { 2048, 2048 }, tenfold = { 6476, 6476 };
    const fbk_actor hitting = { .hit = count_hit }, asking = { .task = look_ahead };
    bench_heading("A scene's step, hits, depth sort and drawing");
    sprite_stage_set(&work->stage, random, shaped_picture(random, SHAPE_DISC, 24, 24));
    time_scene(work, "20 of 24x24 on 320x200", 20, small, small, hitting);
    time_scene(work, "20 of 24x24 on 1920x1080", 20, full, full, hitting);
    sprite_stage_set(&work->stage, random, shaped_picture(random, SHAPE_DISC, 8, 8));
    time_scene(work, "10,000 of 8x8, 320x200 in view", 10000, world, small, hitting);
    time_scene(work, "100,000 of 8x8, 320x200 in view", 100000, tenfold, small, hitting);
    time_scene(work, "10,000, all 2048x2048 in view", 10000, world, world, hitting);
    time_scene(work, "100,000, all 6476x6476 in view", 100000, tenfold, tenfold, hitting);
    time_scene(work, "10,000 that each look ahead", 10000, world, small, asking);
    time_scene(work, "1,000 that each look ahead", 1000, (fbk_point){ 648, 648 }, small, asking);
    time_scene(work, "100,000 that each look ahead", 100000, tenfold, small, asking);
    time_scene(work, "10,000 that jump and look ahead", 10000, world, small, (fbk_actor){ .task = dart_and_look });
    time_scene(work, "10,000 that find a neighbour", 10000, world, small,
               (fbk_actor){ .setup = vary_kind, .task = look_around });
    time_scene(work, "10,000 that search the world", 10000, world, small,
               (fbk_actor){ .setup = vary_kind, .task = look_everywhere });
    time_scene(work, "10,000 that count and pick by kind", 10000, world, small,
               (fbk_actor){ .setup = vary_kind, .task = count_and_pick });
    time_scene(work, "10,000 of one kind on one spot", 10000, world, small,
               (fbk_actor){ .kind = 1, .setup = join_crowd, .task = look_ahead, .hit = count_hit });
    time_scene(work, "10,000 in two crowds 2 pixels apart", 10000, world, small,
               (fbk_actor){ .setup = join_either_crowd, .task = look_ahead, .hit = count_hit });
    time_scene(work, "10,000 in 500 rooms, all running", 10000, small, small,
               (fbk_actor){ .setup = pick_room, .hit = count_hit });
    time_scene(work, "10,000 boxes of 2000x2", 10000, world, small,
               (fbk_actor){ .setup = become_beam, .hit = count_hit });
}

static void overlap_pixels(void *context)
{
    struct work *work = context;
    const fbk_sprite *sprite = work->stage.sprite.fbkit;
    for (int i = 0; i < PLACES; i++) {
        const fbk_point at = work->stage.places[i];
        work->results +=
            fbk_overlap_sprites(sprite, 0, 0, NULL, sprite, at.x % sprite->width, at.y % sprite->height, &work->style);
    }
}

static void overlap_shapes(void *context)
{
    struct work *work = context;
    for (const fbk_point *at = work->stage.places; at < work->stage.places + PLACES; at++)
        work->results +=
            fbk_overlap_rects((fbk_rect){ 100, 50, 90, 90 }, (fbk_rect){ at->x, at->y, 9, 9 }) +
            fbk_overlap_circles((fbk_circle){ 150, 90, 50 }, (fbk_circle){ (float)at->x, (float)at->y, 9 });
}

static void compile_with_fbkit(void *context)
{
    const struct work *work = context;
    fbk_sprite_free(fbk_sprite_new(work->picture));
}

static void compile_with_allegro(void *context)
{
    const struct work *work = context;
    destroy_rle_sprite(get_rle_sprite(work->stage.sprite.allegro));
}

static void time_sprite(struct work *work, fbk_random *random, int size)
{
    char name[64];
    work->picture = shaped_picture(random, SHAPE_DISC, size, size);
    sprite_stage_set(&work->stage, random, shaped_picture(random, SHAPE_DISC, size, size));
    snprintf(name, sizeof name, "making a sprite of %dx%d", size, size);
    bench_run(&(struct bench_case){ .name = name,
                                    .context = work,
                                    .operations = 1,
                                    .fbkit = compile_with_fbkit,
                                    .one_level = true,
                                    .peers = { { "Allegro RLE", compile_with_allegro } } });
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        work->style.flip = mirrored ? FBK_FLIP_X : 0;
        time_alone(work, mirrored ? "  overlap by pixels, mirrored" : "  overlap by pixels", overlap_pixels, PLACES);
    }
    fbk_surface_free(work->picture);
}

static void find_places(void *context)
{
    struct work *work = context;
    const float length = fbk_path_length(work->path);
    for (int i = 0; i < PLACES; i++) work->results = fbk_path_at(work->path, length * (float)i / PLACES).point;
}

static void move_points(void *context)
{
    struct work *work = context;
    for (int i = 0; i < work->path->count; i++) fbk_path_set(work->path, i, i, work->results++ % 9);
}

static void name_frame(char name[32], int number)
{
    snprintf(name, 32, "hero %d.png", number);
}

static void find_by_name(void *context)
{
    struct work *work = context;
    char name[32];
    for (int i = 0; i < work->bank->count; i++) {
        name_frame(name, i);
        work->results = fbk_sheet_sprite(work->bank, name)->width;
    }
}

static void time_names(struct work *work)
{
    char name[32];
    fbk_surface *dot = fbk_surface_new(1, 1);
    work->bank = fbk_sheet_new();
    for (int i = 0; i < 10000; i++) {
        name_frame(name, i);
        bench_require(fbk_sheet_add(work->bank, name, fbk_sprite_new(dot)) == i, "the bank is made");
    }
    time_alone(work, "one of 10,000 sprites by name", find_by_name, work->bank->count);
    fbk_sheet_free(work->bank);
    fbk_surface_free(dot);
}

static void find_frames(void *context)
{
    struct work *work = context;
    for (uint64_t tick = 0; tick < PLACES; tick++) work->results = fbk_animation_sprite(work->animation, tick)->width;
}

static void cut_sheet(void *context)
{
    const struct work *work = context;
    fbk_sheet_free(fbk_sheet_cut(work->picture, &(fbk_sheet_options){ .width = 16, .height = 16 }));
}

int main(void)
{
    static struct work work;
    fbk_random random = bench_random();
    sprite_stage_open(&work.stage);
    time_scenes(&work, &random);

    bench_heading("Sprites, sheets, collisions and paths");
    time_sprite(&work, &random, 32);
    time_sprite(&work, &random, 128);
    time_alone(&work, "overlap by rectangle and by circle", overlap_shapes, PLACES);
    work.picture = shaped_picture(&random, SHAPE_RAGGED, 256, 256);
    time_alone(&work, "cutting 256 sprites of 16x16", cut_sheet, 1);
    fbk_sheet *sheet = fbk_sheet_cut(work.picture, &(fbk_sheet_options){ .columns = 8 });
    work.animation = fbk_sheet_animate(sheet, NULL, &(fbk_animation_options){ .ping_pong = true });
    work.path = fbk_path_new(NULL, 0);
    bench_require(work.animation && work.path, "the animation and the path are made");
    time_alone(&work, "an animation's frame", find_frames, PLACES);
    for (int count = 1000; count <= 10000; count *= 10) {
        while (work.path->count < count) fbk_path_add(work.path, work.path->count, fbk_random_int(&random, 0, 9));
        time_alone(&work, count == 1000 ? "a place on 1,000 points" : "a place on 10,000 points", find_places, PLACES);
    }
    time_alone(&work, "moving one of 10,000 points", move_points, work.path->count);
    time_names(&work);
    fbk_path_free(work.path);
    fbk_sheet_free(sheet);
    fbk_surface_free(work.picture);
    sprite_stage_close(&work.stage);
    return 0;
}
