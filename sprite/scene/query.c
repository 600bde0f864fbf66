/* Finding actors by id, kind and place. Callbacks use the indexes; other callers may have changed any actor. */
#include "sprite/scene/scene.h"

/* What is being looked for. With no `actor`, it is any of `search.kind` in `search.room`. */
struct query {
    struct fbk_index_search search;
    const struct fbk_scene_state *state;
    const fbk_actor *actor;
    struct fbk_figure figure;
    float dy;
    struct fbk_actor_slot *oldest;
};

fbk_actor *fbk_scene_actor(const fbk_scene *scene, fbk_actor_id id)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    struct fbk_actor_slot *slot = fbk_id_slot(state, id);
    return slot && slot->actor.id == id && !slot->actor.dead ? fbk_watch_actor(state, slot) : NULL;
}

/* The first living actor from a place in the order. A run of the dead is crossed only once. */
static struct fbk_actor_slot *living_from(const struct fbk_scene_state *state, int first)
{
    int place = first;
    while (place < state->count && state->order[place]->actor.dead) place += state->order[place]->dead_run;
    if (place > first) state->order[first]->dead_run = place - first;
    return place < state->count ? state->order[place] : NULL;
}

static struct fbk_actor_slot *next_of_kind(struct fbk_scene_state *state, const struct fbk_actor_slot *after, int kind)
{
    for (;;) {
        struct fbk_actor_slot *next;
        if (kind == FBK_ANY_KIND || !state->in_callbacks) {
            next = living_from(state, after ? after->place + 1 : 0);
        } else {
            const int item = fbk_index_next(fbk_current_kinds(state), kind, after ? after->birth : 0);
            next = item ? fbk_item_slot(state, item) : NULL;
        }
        if (!next || kind == FBK_ANY_KIND || next->actor.kind == kind) return next;
        after = next;
    }
}

fbk_actor *fbk_scene_next(const fbk_scene *scene, const fbk_actor *after, int kind)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state) return NULL;
    const struct fbk_actor_slot *slot = after ? fbk_actor_slot(state, after) : NULL;
    if (after && !slot) return FBK_FAIL_NULL(EINVAL, "fbk_scene_next was given an actor that is not in this scene");
    return fbk_watch_actor(state, next_of_kind(state, slot, kind));
}

int fbk_scene_count(const fbk_scene *scene, int kind)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state) return 0;
    if (kind == FBK_ANY_KIND) return state->living;
    if (state->in_callbacks) return fbk_index_count(fbk_current_kinds(state), kind);
    int count = 0;
    for (int i = 0; i < state->count; i++) count += !state->order[i]->actor.dead && state->order[i]->actor.kind == kind;
    return count;
}

ALWAYS_INLINE struct fbk_figure figure_at(const fbk_actor *actor, fbk_point at)
{
    return (struct fbk_figure){ actor->shape, fbk_actor_extent(actor, at), actor->sprite, at.x, at.y, &actor->style };
}

static bool same_depth(const fbk_scene *scene, float depth, const fbk_actor *other)
{
    const float apart = depth - fbk_actor_depth(other);
    return apart < scene->same_depth && -apart < scene->same_depth;
}

/* Whether `actor`, moved down by `dy`, may collide with `other` if their shapes overlap. */
static inline bool may_collide(const fbk_actor *actor, float dy, const fbk_actor *other)
{
    const fbk_scene *scene = actor->scene;
    return other != actor && fbk_rooms_meet(other->room, actor->room) && !(actor->kind && actor->kind == other->kind) &&
           fbk_actor_runs(scene, other) &&
           (!(scene->same_depth > 0) || same_depth(scene, fbk_actor_depth(actor) + dy, other));
}

ALWAYS_INLINE bool overlaps(const struct fbk_figure *figure, const fbk_actor *other)
{
    const struct fbk_figure own = figure_at(other, fbk_actor_point(other));
    if (figure->shape == FBK_SHAPE_BOX && own.shape == FBK_SHAPE_BOX)
        return own.box.w > 0 && own.box.h > 0 && fbk_boxes_overlap(figure->box, own.box);
    return fbk_figures_overlap(figure, &own);
}

bool fbk_actors_collide(const fbk_actor *actor, const fbk_actor *other)
{
    const struct fbk_figure figure = figure_at(actor, fbk_actor_point(actor));
    return !actor->dead && figure.box.w > 0 && figure.box.h > 0 && may_collide(actor, 0, other) &&
           overlaps(&figure, other);
}

static void consider(struct query *query, struct fbk_actor_slot *slot)
{
    const fbk_actor *other = &slot->actor;
    const int kind = query->search.kind;
    const bool wanted = query->actor ? may_collide(query->actor, query->dy, other)
                                     : !other->dead && fbk_rooms_meet(other->room, query->search.room) &&
                                           (kind == FBK_ANY_KIND || other->kind == kind);
    if (!wanted || !overlaps(&query->figure, other)) return;
    query->oldest = slot;
    query->search.end = slot->birth;
}

static void consider_found(struct fbk_index_search *search, int item)
{
    struct query *query = (struct query *)search;
    consider(query, fbk_item_slot(query->state, item));
}

/*
 * A large rectangle covers many cells, but is likely to hold one of the first few actors of its kind. So those are
 * tried first, for about as long as the cells would take. True if that settled it.
 */
static bool try_oldest_first(struct fbk_scene_state *state, struct query *query)
{
    enum { PIXELS_PER_TRY = 8192 };
    const fbk_rect box = query->figure.box;
    struct fbk_actor_slot *slot = NULL;
    for (int64_t tries = (int64_t)box.w * box.h / PIXELS_PER_TRY; tries > 0; tries--) {
        slot = next_of_kind(state, slot, query->search.kind);
        if (!slot) return true;
        if (fbk_index_matches(&state->places, fbk_slot_item(slot), &query->search)) consider(query, slot);
        if (query->oldest) return true;
    }
    return false;
}

static fbk_actor *find_oldest(struct fbk_scene_state *state, struct query *query)
{
    if (query->figure.box.w <= 0 || query->figure.box.h <= 0) return NULL;
    query->state = state;
    query->search.box = query->figure.box;
    query->search.end = UINT64_MAX;
    query->search.visit = consider_found;
    if (state->in_callbacks) {
        const struct fbk_index *places = fbk_current_places(state);
        if (!try_oldest_first(state, query)) fbk_index_search(places, &query->search);
    } else {
        for (int i = 0; i < state->count && !query->oldest; i++) consider(query, state->order[i]);
    }
    return fbk_watch_actor(state, query->oldest);
}

fbk_actor *fbk_actor_would_hit(const fbk_actor *actor, float dx, float dy)
{
    struct fbk_scene_state *state = actor ? fbk_scene_state(actor->scene) : NULL;
    if (!state) return NULL;
    const int room = actor->room == FBK_EVERY_ROOM && !state->scene.run_all_rooms ? state->scene.room : actor->room;
    struct query query = {
        .search = { .room = room, .kind = FBK_ANY_KIND, .other_than = actor->kind },
        .actor = actor,
        .figure = figure_at(actor, (fbk_point){ fbk_floor(actor->x + dx), fbk_floor(actor->y + dy - actor->z) }),
        .dy = dy,
    };
    return find_oldest(state, &query);
}

fbk_actor *fbk_scene_find(fbk_scene *scene, fbk_rect rect, int kind)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state) return NULL;
    struct query query = { .search = { .room = scene->room, .kind = kind } };
    const fbk_rect reach = { -FBK_FAR, -FBK_FAR, 2 * FBK_FAR, 2 * FBK_FAR };
    fbk_clip_to(reach, rect.x, rect.y, rect.w, rect.h, &query.figure.box);
    return find_oldest(state, &query);
}
