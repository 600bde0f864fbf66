/* Making scenes, and spawning and killing actors. */
#include "sprite/scene/scene.h"

enum { MOST_ACTORS = 1 << 24 };

/* An id's low half is the slot's item number, and its high half counts how often the slot has been used. */
#define ONE_USE (UINT64_C(1) << 32)

/* A program goes on writing to its scenes and actors, so ours must have every member that its own do. */
static int take_model(void *own, size_t own_size, const void *model, size_t size)
{
    if (size > own_size) return fbk_fail_newer_program();
    fbk_copy_sized(own, own_size, model, size);
    return 0;
}

fbk_scene *fbk_scene_new_sized(const fbk_scene *model, size_t size)
{
    struct fbk_scene_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    if (take_model(&state->scene, sizeof state->scene, model, size) == 0) return state->scene.self = state;
    free(state);
    return NULL;
}

void fbk_scene_free(fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state) return;
    for (size_t i = 0; i < state->chunk_count; i++) free(state->chunks[i]);
    for (int watch = 0; watch < FBK_WATCHES; watch++) free(state->watched[watch]);
    fbk_index_release(&state->places);
    fbk_index_release(&state->kinds);
    free(state->hits.entries);
    free(state->hits.filed);
    free(state->hits.run_bounds);
    free(state->hits.bucket_start);
    free(state->chunks);
    free(state->order);
    free(state->ranked);
    free(state->spare);
    free(state->shown);
    free(state);
}

/* Lengthens an array, or leaves it as it is and clears `ok`. */
static void *lengthen(void *items, int count, size_t size, bool *ok)
{
    size_t capacity = 0;
    void *longer = fbk_grow(items, &capacity, (size_t)count, size);
    if (!longer) *ok = false;
    return longer ? longer : items;
}

/* Allocates all that stepping and drawing will need, so that neither can fail. */
static int make_room(struct fbk_scene_state *state)
{
    const int capacity = FBK_MAX(2 * state->capacity, FBK_CHUNK_SLOTS);
    if (capacity > MOST_ACTORS) return FBK_FAIL(E2BIG, "a scene holds at most %d actors", MOST_ACTORS);
    bool ok = fbk_index_reserve(&state->places, capacity) == 0 && fbk_index_reserve(&state->kinds, capacity) == 0;
    struct fbk_grid *hits = &state->hits;
    hits->entries = lengthen(hits->entries, capacity, sizeof *hits->entries, &ok);
    hits->filed = lengthen(hits->filed, capacity, sizeof *hits->filed, &ok);
    hits->run_bounds = lengthen(hits->run_bounds, capacity, sizeof *hits->run_bounds, &ok);
    hits->bucket_start = lengthen(hits->bucket_start, capacity * FBK_GRID_BUCKETS_PER_ENTRY + 1, sizeof(uint32_t), &ok);
    state->order = lengthen(state->order, capacity, sizeof(struct fbk_actor_slot *), &ok);
    state->ranked = lengthen(state->ranked, capacity, sizeof *state->ranked, &ok);
    state->spare = lengthen(state->spare, capacity, sizeof *state->spare, &ok);
    state->shown = lengthen(state->shown, capacity, sizeof *state->shown, &ok);
    for (int watch = 0; watch < FBK_WATCHES; watch++)
        state->watched[watch] = lengthen(state->watched[watch], capacity, sizeof(int), &ok);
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
        struct fbk_actor_slot *chunk = fbk_alloc_aligned(FBK_CHUNK_SLOTS, sizeof *chunk);
        if (!chunk) return NULL;
        for (size_t i = 0; i < FBK_CHUNK_SLOTS; i++) {
            chunk[i].actor.id = state->chunk_count * FBK_CHUNK_SLOTS + i + 1;
            chunk[i].actor.dead = true;
            release_slot(state, &chunk[i]);
        }
        chunks[state->chunk_count++] = chunk;
    }
    struct fbk_actor_slot *slot = state->first_free;
    state->first_free = slot->next_free;
    return slot;
}

static void join_path(fbk_actor *actor)
{
    if (!actor->path || actor->path->count == 0) return;
    if (actor->path_speed < 0 && actor->path_distance == 0) actor->path_distance = fbk_path_length(actor->path);
    fbk_actor_place_on_path(actor);
}

fbk_actor *fbk_spawn_sized(fbk_scene *scene, const fbk_actor *model, size_t size)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    fbk_actor own;
    if (!state || take_model(&own, sizeof own, model, size) < 0) return NULL;
    if (state->count == state->capacity && make_room(state) < 0) return NULL;
    struct fbk_actor_slot *slot = take_slot(state);
    if (!slot) return NULL;
    fbk_actor *actor = &slot->actor;
    const fbk_actor_id id = actor->id + ONE_USE;
    *actor = own;
    actor->id = id;
    actor->scene = scene;
    actor->dead = false;
    actor->age = 0;
    actor->contact = (fbk_contact){ 0 };
    actor->blocker = 0;
    if (actor->path_speed == 0) actor->path_speed = 1;
    slot->playing = actor->animation;
    slot->birth = ++state->births;
    slot->place = state->count;
    state->order[state->count++] = slot;
    state->living++;

    fbk_actor_show_frame(slot);
    join_path(actor);
    fbk_watch_actor(state, slot);
    if (!actor->setup) return actor;
    actor->setup(actor);
    if (!slot->playing) slot->playing = actor->animation;
    fbk_actor_show_frame(slot);
    join_path(actor);
    return fbk_watch_actor(state, slot);
}

void fbk_kill(fbk_actor *actor)
{
    if (!actor || actor->dead) return;
    struct fbk_scene_state *state = fbk_scene_state(actor->scene);
    struct fbk_actor_slot *slot = fbk_actor_slot(state, actor);
    if (!slot) {
        fbk_fail_not_made("fbk_spawn");
        return;
    }
    actor->dead = true;
    slot->dead_run = 1;
    state->living--;
    fbk_index_remove(&state->places, fbk_slot_item(slot));
    fbk_index_remove(&state->kinds, fbk_slot_item(slot));
}

void fbk_scene_kill(fbk_scene *scene, int kind)
{
    for (fbk_actor *actor = NULL; (actor = fbk_scene_next(scene, actor, kind));) fbk_kill(actor);
}

void fbk_scene_free_dead(struct fbk_scene_state *state)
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
