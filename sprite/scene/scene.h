/* What a scene is made of. Spawning may move any of its arrays, so no pointer into one is kept across a callback. */
#ifndef SPRITE_SCENE_SCENE_H
#define SPRITE_SCENE_SCENE_H

#include "core/simd/inline.h"
#include "sprite/blit/place.h"
#include "sprite/scene/grid.h"

#include <fbkit/math.h>
#include <fbkit/scene.h>

struct fbk_actor_slot {
    _Alignas(FBK_CACHE_LINE) fbk_actor actor;
    const fbk_animation *playing; /* to notice when the game sets another */
    int place;                    /* in the scene's order */
    struct fbk_actor_slot *next_free;
};

/* An actor to draw. Plain ones are drawn from this alone, as a crowd in depth order would miss the cache. */
struct fbk_shown {
    const fbk_sprite *plain; /* NULL if it needs more than fbk_blit */
    fbk_point at;
};

struct fbk_scene_state {
    fbk_scene scene;

    struct fbk_actor_slot **chunks; /* slots never move */
    size_t chunk_count, chunk_capacity;
    struct fbk_actor_slot *first_free, *last_free; /* reused in turn, so that a stale pointer reads "dead" for long */

    struct fbk_actor_slot **order; /* oldest first; the dead stay until the next step */
    int count, living;
    size_t capacity; /* of all the arrays here */
    bool stepping;

    struct fbk_grid hits;
    struct fbk_ranked *ranked, *spare;

    fbk_rect view;           /* the part of the world that was drawn last */
    struct fbk_shown *shown; /* by place in the order */
};

static inline struct fbk_scene_state *fbk_scene_state(fbk_scene *scene)
{
    return (struct fbk_scene_state *)scene;
}

/* Sends for the busy part of an actor. */
ALWAYS_INLINE void fbk_slot_prefetch(const struct fbk_actor_slot *slot)
{
    for (size_t at = 0; at < offsetof(fbk_actor, path_speed); at += FBK_CACHE_LINE)
        __builtin_prefetch((const char *)slot + at);
}

/* For loops over all actors: it also sends for one that is soon to come. */
static inline struct fbk_actor_slot *fbk_slot_in_turn(const struct fbk_scene_state *state, int place)
{
    if (place + FBK_AHEAD < state->count) fbk_slot_prefetch(state->order[place + FBK_AHEAD]);
    return state->order[place];
}

static inline bool fbk_rooms_meet(int a, int b)
{
    return a == b || a == FBK_EVERY_ROOM || b == FBK_EVERY_ROOM;
}

static inline bool fbk_actor_runs(const fbk_scene *scene, const fbk_actor *actor)
{
    return !actor->dead && (fbk_rooms_meet(actor->room, scene->room) || scene->run_all_rooms);
}

/* The pixel of the world at which it is drawn. */
static inline fbk_point fbk_actor_point(const fbk_actor *actor)
{
    return (fbk_point){ fbk_floor(actor->x), fbk_floor(actor->y - actor->z) };
}

static inline fbk_rect fbk_actor_box_at(const fbk_actor *actor, fbk_point at)
{
    const fbk_rect box = actor->box;
    if (box.w > 0 && box.h > 0) return fbk_clamp_rect((int64_t)at.x + box.x, (int64_t)at.y + box.y, box.w, box.h);
    if (!actor->sprite) return (fbk_rect){ at.x, at.y, 0, 0 };
    return fbk_styled_rect(actor->sprite, actor->sprite->box, at.x, at.y, &actor->style);
}

/* The world as the game gave it, or the map's or the background's. It may be empty. */
fbk_rect fbk_scene_world(const fbk_scene *scene);

/* scene.c: frees the slots of the dead. */
void fbk_scene_bury(struct fbk_scene_state *state);

/* step.c: brings the sprite, and the place on a path, up to date with what the game has set. */
void fbk_actor_show_frame(struct fbk_actor_slot *slot);
void fbk_actor_join_path(fbk_actor *actor);

/* hits.c */
void fbk_scene_call_hits(struct fbk_scene_state *state);

#endif
