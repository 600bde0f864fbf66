/* Scenes, and the birth, death and finding of actors. */
#include "sprite/scene/scene.h"

#include "core/error.h"

enum { CHUNK = 64, MOST_ACTORS = 1 << 24 };

/* An id is the slot's number in its low half, and how often the slot has been used in its high half. */
#define ONE_USE (UINT64_C(1) << 32)

fbk_scene *fbk_scene_new_sized(const fbk_scene *model, size_t size)
{
    struct fbk_scene_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    fbk_copy_sized(&state->scene, sizeof state->scene, model, size);
    return &state->scene;
}

void fbk_scene_free(fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state) return;
    for (size_t i = 0; i < state->chunk_count; i++) free(state->chunks[i]);
    fbk_grid_release(&state->hits);
    free(state->chunks);
    free(state->order);
    free(state->ranked);
    free(state->spare);
    free(state->shown);
    free(state);
}

fbk_rect fbk_scene_world(const fbk_scene *scene)
{
    if (scene->world.w > 0 && scene->world.h > 0) return scene->world;
    if (scene->map && scene->map->bounds.w > 0) return scene->map->bounds;
    return scene->background ? fbk_surface_bounds(scene->background) : (fbk_rect){ 0 };
}

/* All that stepping and drawing will need, so that neither allocates or can fail. */
static int make_room(struct fbk_scene_state *state)
{
    const size_t capacity = FBK_MAX(2 * state->capacity, CHUNK);
    if (capacity > MOST_ACTORS) return FBK_FAIL(E2BIG, "a scene holds at most %d actors", MOST_ACTORS);
    bool ok = fbk_grid_reserve(&state->hits, capacity) == 0;
    state->order = fbk_lengthen(state->order, capacity, sizeof(struct fbk_actor_slot *), &ok);
    state->ranked = fbk_lengthen(state->ranked, capacity, sizeof *state->ranked, &ok);
    state->spare = fbk_lengthen(state->spare, capacity, sizeof *state->spare, &ok);
    state->shown = fbk_lengthen(state->shown, capacity, sizeof *state->shown, &ok);
    if (!ok) return fbk_failure();
    state->capacity = capacity;
    return 0;
}

static void release_slot(struct fbk_scene_state *state, struct fbk_actor_slot *slot)
{
    slot->next_free = NULL;
    *(state->first_free ? &state->last_free->next_free : &state->first_free) = slot;
    state->last_free = slot;
}

static struct fbk_actor_slot *take_slot(struct fbk_scene_state *state)
{
    if (!state->first_free) {
        struct fbk_actor_slot **chunks =
            fbk_grow(state->chunks, &state->chunk_capacity, state->chunk_count + 1, sizeof(struct fbk_actor_slot *));
        if (!chunks) return NULL;
        state->chunks = chunks;
        struct fbk_actor_slot *chunk = fbk_alloc_aligned(CHUNK, sizeof *chunk);
        if (!chunk) return NULL;
        for (size_t i = 0; i < CHUNK; i++) {
            chunk[i].actor.id = state->chunk_count * CHUNK + i;
            chunk[i].actor.dead = true;
            release_slot(state, &chunk[i]);
        }
        chunks[state->chunk_count++] = chunk;
    }
    struct fbk_actor_slot *slot = state->first_free;
    state->first_free = slot->next_free;
    return slot;
}

fbk_actor *fbk_spawn_sized(fbk_scene *scene, const fbk_actor *model, size_t size)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state || ((size_t)state->count == state->capacity && make_room(state) < 0)) return NULL;
    struct fbk_actor_slot *slot = take_slot(state);
    if (!slot) return NULL;
    fbk_actor *actor = &slot->actor;
    const fbk_actor_id id = actor->id + ONE_USE;
    if (model != actor) fbk_copy_sized(actor, sizeof *actor, model, size);
    actor->id = id;
    actor->scene = scene;
    actor->dead = false;
    actor->age = 0;
    actor->contact = (fbk_contact){ 0 };
    if (actor->path_speed == 0) actor->path_speed = 1;
    slot->playing = actor->animation;
    slot->place = state->count;
    state->order[state->count++] = slot;
    state->living++;

    fbk_actor_show_frame(slot);
    fbk_actor_join_path(actor);
    if (!actor->setup) return actor;
    actor->setup(actor);
    if (!slot->playing) slot->playing = actor->animation;
    fbk_actor_show_frame(slot);
    fbk_actor_join_path(actor);
    return actor;
}

void fbk_kill(fbk_actor *actor)
{
    if (!actor || actor->dead) return;
    actor->dead = true;
    fbk_scene_state(actor->scene)->living--;
}

void fbk_scene_bury(struct fbk_scene_state *state)
{
    if (state->living == state->count) return;
    int kept = 0;
    for (int i = 0; i < state->count; i++) {
        struct fbk_actor_slot *slot = state->order[i];
        slot->place = kept;
        if (slot->actor.dead)
            release_slot(state, slot);
        else
            state->order[kept++] = slot;
    }
    state->count = state->living = kept;
}

fbk_actor *fbk_scene_actor(const fbk_scene *scene, fbk_actor_id id)
{
    if (!scene) return NULL;
    const struct fbk_scene_state *state = (const struct fbk_scene_state *)scene;
    const uint32_t number = (uint32_t)id;
    if (number / CHUNK >= state->chunk_count) return NULL;
    fbk_actor *actor = &state->chunks[number / CHUNK][number % CHUNK].actor;
    return actor->id == id && !actor->dead ? actor : NULL;
}

fbk_actor *fbk_scene_next(const fbk_scene *scene, const fbk_actor *after, int kind)
{
    if (!scene) return NULL;
    const struct fbk_scene_state *state = (const struct fbk_scene_state *)scene;
    for (int i = after ? ((const struct fbk_actor_slot *)after)->place + 1 : 0; i < state->count; i++) {
        fbk_actor *actor = &state->order[i]->actor;
        if (!actor->dead && (kind == FBK_ANY_KIND || actor->kind == kind)) return actor;
    }
    return NULL;
}

int fbk_scene_count(const fbk_scene *scene, int kind)
{
    if (!scene) return 0;
    if (kind == FBK_ANY_KIND) return ((const struct fbk_scene_state *)scene)->living;
    int count = 0;
    for (const fbk_actor *actor = NULL; (actor = fbk_scene_next(scene, actor, kind));) count++;
    return count;
}

void fbk_scene_kill(fbk_scene *scene, int kind)
{
    for (fbk_actor *actor = NULL; (actor = fbk_scene_next(scene, actor, kind));) fbk_kill(actor);
}

fbk_rect fbk_actor_box(const fbk_actor *actor)
{
    if (!actor) return (fbk_rect){ 0 };
    return fbk_actor_box_at(actor, fbk_actor_point(actor));
}

float fbk_actor_depth(const fbk_actor *actor)
{
    if (!actor) return 0;
    const fbk_style *style = &actor->style;
    if (!actor->sprite || style->anchor != FBK_TOP_LEFT || style->pivot.x || style->pivot.y) return actor->y;
    if (fbk_style_is_rigid(style)) return actor->y + (float)actor->sprite->height;
    struct fbk_place place;
    return actor->y + (fbk_place_sprite(actor->sprite, 0, 0, style, &place) ? (float)place.y.drawn : 0);
}
