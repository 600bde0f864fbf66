/* Collisions between actors: the hit callbacks, and questions about who is where. */
#include "sprite/scene/scene.h"

#include "sprite/collide.h"

#include <limits.h>

enum { WAITING_PAIRS = 32 };

/* Who is asking, and about where. With no actor, any of `kind` in the current room answers. */
struct question {
    const fbk_actor *actor;
    struct fbk_figure figure;
    float depth;
    int kind;
};

static inline struct fbk_figure figure_at(const fbk_actor *actor, fbk_point at)
{
    const bool pixels = actor->shape == FBK_SHAPE_PIXELS;
    const fbk_rect box =
        pixels ? fbk_sprite_bounds(actor->sprite, at.x, at.y, &actor->style) : fbk_actor_box_at(actor, at);
    return (struct fbk_figure){ actor->shape, box, actor->sprite, at.x, at.y, &actor->style };
}

static inline fbk_rect extent_of(const fbk_actor *actor)
{
    return actor->shape == FBK_SHAPE_NONE ? (fbk_rect){ 0 } : figure_at(actor, fbk_actor_point(actor)).box;
}

static struct question question_from(const fbk_actor *actor, float dx, float dy)
{
    const fbk_point at = { fbk_floor(actor->x + dx), fbk_floor(actor->y + dy - actor->z) };
    return (struct question){ actor, figure_at(actor, at), fbk_actor_depth(actor) + dy, FBK_ANY_KIND };
}

static bool answers(const fbk_scene *scene, const struct question *question, const fbk_actor *other)
{
    const fbk_actor *actor = question->actor;
    if (other->dead || other == actor || !fbk_rooms_meet(other->room, actor ? actor->room : scene->room)) return false;
    if (question->kind != FBK_ANY_KIND && other->kind != question->kind) return false;
    if (actor && ((actor->kind && actor->kind == other->kind) || !fbk_actor_runs(scene, other))) return false;
    if (actor && scene->same_depth > 0) {
        const float apart = question->depth - fbk_actor_depth(other);
        if (!(apart < scene->same_depth && -apart < scene->same_depth)) return false;
    }
    const struct fbk_figure figure = figure_at(other, fbk_actor_point(other));
    return fbk_figures_overlap(&question->figure, &figure);
}

/* An earlier callback may have moved, changed or killed either, so the pair is judged as it is now. */
static void call_pair(struct fbk_scene_state *state, struct fbk_actor_slot *first, struct fbk_actor_slot *second)
{
    fbk_actor *a = &first->actor, *b = &second->actor;
    const struct question question = question_from(a, 0, 0);
    if (a->dead || !answers(&state->scene, &question, b)) return;
    const bool called = a->hit;
    if (called) a->hit(a, b);
    if (b->hit && !b->dead && !(called && state->scene.notify_one)) b->hit(b, a);
}

struct pair {
    struct fbk_actor_slot *first, *second;
};

/* A crowd's actors are not in the cache, and sending for several at once takes little longer than for one. */
static void call_pairs(struct fbk_scene_state *state, const struct pair *pairs, int count)
{
    for (int i = 0; i < count; i++) {
        fbk_slot_prefetch(pairs[i].first);
        fbk_slot_prefetch(pairs[i].second);
    }
    for (int i = 0; i < count; i++) call_pair(state, pairs[i].first, pairs[i].second);
}

/*
 * Only actors with a callback search, and each pair is found once: by the older, or by the one that has a callback. So
 * those with none are filed above all the rest, where every search finds them.
 */
void fbk_scene_call_hits(struct fbk_scene_state *state)
{
    enum { PASSIVE = 1 << 30 };
    struct fbk_grid *grid = &state->hits;
    int count = 0, callers = 0;
    for (int i = 0; i < state->count; i++) {
        const fbk_actor *actor = &fbk_slot_in_turn(state, i)->actor;
        if (!fbk_actor_runs(&state->scene, actor)) continue;
        const fbk_rect box = extent_of(actor);
        if (box.w <= 0 || box.h <= 0) continue;
        grid->entries[count++] = (struct fbk_grid_entry){ box, actor->hit ? i : i + PASSIVE, actor->kind };
        callers += actor->hit != NULL;
    }
    if (callers == 0) return;
    grid->count = count;
    fbk_grid_build(grid);
    struct pair pairs[WAITING_PAIRS];
    int waiting = 0;
    for (int i = 0; i < count; i++) {
        fbk_grid_prefetch(grid, i);
        const struct fbk_grid_entry caller = grid->entries[i];
        if (caller.item >= PASSIVE) continue;
        const int found = fbk_grid_search(grid, &(struct fbk_grid_entry){ caller.box, caller.item + 1, caller.kind });
        for (int j = 0; j < found; j++) grid->found[j].rank %= PASSIVE;
        if (found > 1) fbk_sort_ranked(grid->found, state->spare, found);
        for (int j = 0; j < found; j++) {
            pairs[waiting++] = (struct pair){ state->order[caller.item], state->order[grid->found[j].rank] };
            if (waiting < WAITING_PAIRS) continue;
            call_pairs(state, pairs, waiting);
            waiting = 0;
        }
    }
    call_pairs(state, pairs, waiting);
}

static fbk_actor *oldest_answer(struct fbk_scene_state *state, const struct question *question)
{
    if (question->figure.box.w <= 0 || question->figure.box.h <= 0) return NULL;
    for (int i = 0; i < state->count; i++)
        if (answers(&state->scene, question, &state->order[i]->actor)) return &state->order[i]->actor;
    return NULL;
}

fbk_actor *fbk_actor_would_hit(const fbk_actor *actor, float dx, float dy)
{
    if (!actor) return NULL;
    const struct question question = question_from(actor, dx, dy);
    return oldest_answer(fbk_scene_state(actor->scene), &question);
}

fbk_actor *fbk_scene_find(fbk_scene *scene, fbk_rect rect, int kind)
{
    struct question question = { .kind = kind };
    const fbk_rect reach = { -FBK_FAR, -FBK_FAR, 2 * FBK_FAR, 2 * FBK_FAR };
    if (!fbk_clip_to(reach, rect.x, rect.y, rect.w, rect.h, &question.figure.box)) return NULL;
    return oldest_answer(fbk_scene_state(scene), &question);
}
