/* A scene's private state. Spawning may move any of its arrays, so no pointer into one is kept across a callback. */
#ifndef SPRITE_SCENE_SCENE_H
#define SPRITE_SCENE_SCENE_H

#include "core/made.h"
#include "core/simd/inline.h"
#include "sprite/blit/place.h"
#include "sprite/collide.h"
#include "sprite/index/index.h"
#include "sprite/scene/grid.h"

#include <fbkit/math.h>
#include <fbkit/scene.h>

enum { FBK_CHUNK_SLOTS = 64 };

/* Lists of actors that a callback may have changed, since it got them from the scene. */
enum fbk_watch { FBK_UNTIL_QUERY, FBK_UNTIL_RETURN, FBK_WATCHES };

struct fbk_actor_slot {
    _Alignas(FBK_CACHE_LINE) fbk_actor actor;
    const fbk_animation *playing; /* to notice when the game sets another */
    uint64_t birth;               /* counts up from 1 in each scene */
    int place;                    /* in the scene's order */
    int dead_run;                 /* if dead: at least this many are, in a row from here */
    bool watched[FBK_WATCHES];
    struct fbk_actor_slot *next_free;
};

/* An actor to draw. Plain ones are drawn from this alone, since reading actors in depth order would miss the cache. */
struct fbk_shown {
    const fbk_sprite *plain; /* NULL if it needs more than fbk_blit */
    fbk_point at;
};

struct fbk_scene_state {
    fbk_scene scene;

    struct fbk_actor_slot **chunks; /* slots never move */
    size_t chunk_count, chunk_capacity;
    struct fbk_actor_slot *first_free, *last_free; /* a queue, so a stale pointer reads "dead" for a long time */

    struct fbk_actor_slot **order; /* oldest first; the dead stay until the next step */
    int count, living;
    int capacity; /* of all the arrays and indexes here */
    uint64_t births;

    bool in_callbacks;                  /* stepping or drawing: queries use the indexes */
    bool places_current, kinds_current; /* false until the first query reads all actors into that index */
    struct fbk_actor_slot *running[2];  /* the current callback's arguments, or NULL */
    int *watched[FBK_WATCHES], watched_count[FBK_WATCHES];

    struct fbk_ranked *ranked, *spare;
    fbk_rect view;           /* the part of the world that was drawn last */
    struct fbk_shown *shown; /* by place in the order */

    struct fbk_index places, kinds; /* for queries */
    struct fbk_grid hits;           /* where the actors were when the hits began */
};

/* NULL if the scene is, or if the library did not make it. Even queries of a const scene update its indexes. */
static inline struct fbk_scene_state *fbk_scene_state(const fbk_scene *scene)
{
    return FBK_MADE_BY(scene, "fbk_scene_new") ? scene->self : NULL;
}

/* An actor's item number in the indexes is the low half of its id. */
static inline int fbk_slot_item(const struct fbk_actor_slot *slot)
{
    return (int)(uint32_t)slot->actor.id;
}

static inline struct fbk_actor_slot *fbk_item_slot(const struct fbk_scene_state *state, int item)
{
    return &state->chunks[(unsigned)(item - 1) / FBK_CHUNK_SLOTS][(unsigned)(item - 1) % FBK_CHUNK_SLOTS];
}

/* The slot that has an id's item number, or NULL. */
static inline struct fbk_actor_slot *fbk_id_slot(const struct fbk_scene_state *state, fbk_actor_id id)
{
    const uint32_t item = (uint32_t)id;
    return state && (item - 1) / FBK_CHUNK_SLOTS < state->chunk_count ? fbk_item_slot(state, (int)item) : NULL;
}

/* NULL if the actor is not one of this scene's own. */
static inline struct fbk_actor_slot *fbk_actor_slot(const struct fbk_scene_state *state, const fbk_actor *actor)
{
    struct fbk_actor_slot *slot = fbk_id_slot(state, actor->id);
    return slot && &slot->actor == actor ? slot : NULL;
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

ALWAYS_INLINE fbk_rect fbk_actor_box_at(const fbk_actor *actor, fbk_point at)
{
    const fbk_rect box = actor->box;
    if (box.w > 0 && box.h > 0) return fbk_clamp_rect((int64_t)at.x + box.x, (int64_t)at.y + box.y, box.w, box.h);
    if (!actor->sprite) return (fbk_rect){ at.x, at.y, 0, 0 };
    return fbk_styled_rect(actor->sprite, actor->sprite->box, at.x, at.y, &actor->style);
}

static inline fbk_rect fbk_actor_feet_at(const fbk_actor *actor, fbk_point at)
{
    const fbk_rect feet = actor->feet;
    if (feet.w <= 0 || feet.h <= 0) return fbk_actor_box_at(actor, at);
    return fbk_clamp_rect((int64_t)at.x + feet.x, (int64_t)at.y + feet.y, feet.w, feet.h);
}

/* They stay on the ground, whatever its z. */
static inline fbk_rect fbk_actor_feet(const fbk_actor *actor)
{
    return fbk_actor_feet_at(actor, (fbk_point){ fbk_floor(actor->x), fbk_floor(actor->y) });
}

/* The bounds of its collision shape. Empty if it has none. */
ALWAYS_INLINE fbk_rect fbk_actor_extent(const fbk_actor *actor, fbk_point at)
{
    if (actor->shape == FBK_SHAPE_PIXELS) return fbk_sprite_bounds(actor->sprite, at.x, at.y, &actor->style);
    return actor->shape == FBK_SHAPE_NONE ? (fbk_rect){ 0 } : fbk_actor_box_at(actor, at);
}

/* The world as the game gave it, or the map's or the background's. It may be empty. */
static inline fbk_rect fbk_scene_world(const fbk_scene *scene)
{
    if (scene->world.w > 0 && scene->world.h > 0) return scene->world;
    if (scene->map && scene->map->bounds.w > 0) return scene->map->bounds;
    return scene->background ? fbk_surface_bounds(scene->background) : (fbk_rect){ 0 };
}

/* actor.c: these bring the sprite, and the place on a path, up to date with what the game has set. */
void fbk_actor_show_frame(struct fbk_actor_slot *slot);
void fbk_actor_place_on_path(fbk_actor *actor);

/* watch.c: keeps the indexes up to date with what callbacks do. */

/* Starts or ends a run of callbacks. The first query in it will read all actors. */
void fbk_watch_callbacks(struct fbk_scene_state *state, bool on);

/* Notes that the game has got an actor, and returns it. NULL gives NULL. */
fbk_actor *fbk_watch_actor(struct fbk_scene_state *state, struct fbk_actor_slot *slot);

/* Call this when the callbacks of the `running` actors have returned. */
void fbk_watch_returned(struct fbk_scene_state *state);

const struct fbk_index *fbk_current_places(struct fbk_scene_state *state);
const struct fbk_index *fbk_current_kinds(struct fbk_scene_state *state);

/* query.c: whether two actors collide where they are. */
bool fbk_actors_collide(const fbk_actor *actor, const fbk_actor *other);

/* scene.c: frees the slots of the dead. */
void fbk_scene_free_dead(struct fbk_scene_state *state);

/* blocking.c: adds its speed, as far as `map` and solid actors allow. `map` may be NULL. */
void fbk_actor_move_blocked(struct fbk_scene_state *state, fbk_actor *actor, const fbk_map *map);

/* move.c: one step of an actor's own movement. */
void fbk_actor_move(struct fbk_scene_state *state, fbk_actor *actor);

/* layers.c */

/* How many of the map's layers are drawn, and to what depth on the target the sorted ones after them are. */
struct fbk_layer_progress {
    int layers, depth;
};

/* Draws what is behind an actor of this layer and depth on the target, and is not drawn yet. */
void fbk_draw_layers_behind(fbk_surface *target, const struct fbk_scene_state *state, struct fbk_layer_progress *done,
                            int actor_layer, int depth);

/* hits.c */
void fbk_scene_call_hits(struct fbk_scene_state *state);

#endif
