/* Calls the hit callbacks of the actors that overlap at the end of a step. */
#include "sprite/scene/scene.h"

/*
 * Only actors with a callback search, and only for higher items, so each pair is found once. Adding this to the item of
 * an actor without a callback lets every search find it.
 */
enum { PASSIVE = 1 << 30 };

/* An earlier callback may have moved, changed or killed either, so the pair is tested as it is now. */
static void call_pair(struct fbk_scene_state *state, struct fbk_actor_slot *first, struct fbk_actor_slot *second)
{
    fbk_actor *a = &first->actor, *b = &second->actor;
    if (!fbk_actors_collide(a, b)) return;
    state->running[0] = first;
    state->running[1] = second;
    const bool called = a->hit;
    if (called) a->hit(a, b);
    if (b->hit && !b->dead && !(called && state->scene.notify_one)) b->hit(b, a);
    fbk_watch_returned(state);
}

/* An entry's item is the actor's place in the order. Returns how many have a callback. */
static int list_entries(struct fbk_scene_state *state)
{
    const fbk_scene *scene = &state->scene;
    int count = 0, callers = 0;
    for (int i = 0; i < state->count; i++) {
        const fbk_actor *actor = &state->order[i]->actor;
        if (!fbk_actor_runs(scene, actor)) continue;
        struct fbk_grid_entry *entry = &state->hits.entries[count];
        entry->box = fbk_actor_extent(actor, fbk_actor_point(actor));
        if (entry->box.w <= 0 || entry->box.h <= 0) continue;
        entry->item = actor->hit ? i : i + PASSIVE;
        entry->kind = actor->kind;
        entry->room = scene->run_all_rooms ? actor->room : 0;
        callers += actor->hit != NULL;
        count++;
    }
    state->hits.count = count;
    return callers;
}

void fbk_scene_call_hits(struct fbk_scene_state *state)
{
    if (list_entries(state) == 0) return;
    fbk_grid_build(&state->hits, state->ranked, state->spare);
    for (int i = 0; i < state->hits.count; i++) {
        const int caller = state->hits.entries[i].item;
        if (caller >= PASSIVE) continue;
        const int count = fbk_grid_search(&state->hits, state->hits.entries[i], state->ranked);
        for (int j = 0; j < count; j++) state->ranked[j].rank = (uint64_t)(state->ranked[j].item % PASSIVE);
        if (count > 1) fbk_sort_ranked(state->ranked, state->spare, count);
        for (int j = 0; j < count; j++) call_pair(state, state->order[caller], state->order[state->ranked[j].rank]);
    }
}
