/*
 * Keeps the query indexes up to date. A game changes actors by writing to them, which the scene cannot see. So it reads
 * again those that a callback was given. fbkit/scene.h states the rule.
 */
#include "sprite/map/map.h"
#include "sprite/scene/scene.h"

static void file_place(struct fbk_scene_state *state, const struct fbk_actor_slot *slot)
{
    const fbk_actor *actor = &slot->actor;
    if (actor->dead) return;
    fbk_rect box = fbk_actor_extent(actor, fbk_actor_point(actor));
    if (actor->solid) box = fbk_rect_union(box, fbk_actor_feet(actor));
    fbk_index_put(&state->places, fbk_slot_item(slot), box, actor->room, actor->kind, slot->birth);
}

static void file_kind(struct fbk_scene_state *state, const struct fbk_actor_slot *slot)
{
    if (!slot->actor.dead) fbk_index_put_kind(&state->kinds, fbk_slot_item(slot), slot->actor.kind, slot->birth);
}

static void file_again(struct fbk_scene_state *state, const struct fbk_actor_slot *slot)
{
    if (slot && state->places_current) file_place(state, slot);
    if (slot && state->kinds_current) file_kind(state, slot);
}

static void read_watched(struct fbk_scene_state *state, enum fbk_watch watch)
{
    file_again(state, state->running[0]);
    file_again(state, state->running[1]);
    while (state->watched_count[watch] > 0) {
        struct fbk_actor_slot *slot = fbk_item_slot(state, state->watched[watch][--state->watched_count[watch]]);
        slot->watched[watch] = false;
        file_again(state, slot);
    }
}

void fbk_watch_callbacks(struct fbk_scene_state *state, bool on)
{
    state->in_callbacks = on;
    state->places_current = state->kinds_current = false;
}

fbk_actor *fbk_watch_actor(struct fbk_scene_state *state, struct fbk_actor_slot *slot)
{
    if (!slot) return NULL;
    for (int watch = 0; state->in_callbacks && watch < FBK_WATCHES; watch++) {
        if (!slot->watched[watch]) state->watched[watch][state->watched_count[watch]++] = fbk_slot_item(slot);
        slot->watched[watch] = true;
    }
    return &slot->actor;
}

void fbk_watch_returned(struct fbk_scene_state *state)
{
    if (state->places_current || state->kinds_current || state->watched_count[FBK_UNTIL_RETURN])
        read_watched(state, FBK_UNTIL_RETURN);
    state->running[0] = state->running[1] = NULL;
    if (state->watched_count[FBK_UNTIL_QUERY]) read_watched(state, FBK_UNTIL_QUERY);
}

const struct fbk_index *fbk_current_places(struct fbk_scene_state *state)
{
    read_watched(state, FBK_UNTIL_QUERY);
    for (int i = 0; !state->places_current && i < state->count; i++) file_place(state, state->order[i]);
    state->places_current = true;
    return &state->places;
}

const struct fbk_index *fbk_current_kinds(struct fbk_scene_state *state)
{
    read_watched(state, FBK_UNTIL_QUERY);
    for (int i = 0; !state->kinds_current && i < state->count; i++) file_kind(state, state->order[i]);
    state->kinds_current = true;
    return &state->kinds;
}
