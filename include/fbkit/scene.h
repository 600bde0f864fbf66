/*
 * The scene: a background, a map, and actors that move, collide and are drawn.
 *
 *     fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = sky });
 *     fbk_spawn(scene, &(fbk_actor){ .sprite = ship, .x = 20, .y = 90, .dx = 1, .hit = explode });
 *     while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);
 *
 * You may change the members of a scene or an actor at any time, except those marked read-only. Neither owns what it
 * points to. A callback may spawn, kill and query actors, but may not step, draw or free its own scene.
 *
 * When queries see a change. The queries are fbk_actor_would_hit and fbk_scene_find, _next, _count and _kill. The rule
 * is the same for any number of actors:
 *
 * - Outside callbacks, a query reads every actor, so it sees every change. That is slow if thousands ask: ask in their
 *   tasks instead. A `setup` counts as the place that called fbk_spawn.
 * - In callbacks, queries use an index. A change to an actor's position, size, kind or room reaches it by the time the
 *   callback returns, and at its next query, if the callback got that actor from the scene: as an argument, or from a
 *   call in this header. Spawning and killing show at once.
 * - A change through a pointer that you kept from earlier may be missed until that actor's own turn, the start of the
 *   hits or the end of the step, whichever is first. Even then no query returns an actor that does not match. To avoid
 *   the delay, keep the actor's id instead.
 */
#ifndef FBKIT_SCENE_H
#define FBKIT_SCENE_H

#include "map.h"
#include "path.h"

FBK_BEGIN_API

typedef struct fbk_scene fbk_scene;
typedef struct fbk_actor fbk_actor;

/* Names an actor from one step to the next, where a pointer may go stale. It is never 0, and never reused in a scene.
 */
typedef uint64_t fbk_actor_id;

enum { FBK_ANY_KIND = -1, FBK_EVERY_ROOM = -1 };

/* The part of an actor that collides with other actors. */
typedef enum fbk_shape {
    FBK_SHAPE_BOX,    /* its hit box */
    FBK_SHAPE_CIRCLE, /* the largest circle that fits in the middle of its hit box */
    FBK_SHAPE_PIXELS, /* its opaque pixels, as they are drawn */
    FBK_SHAPE_NONE    /* it collides with no actor */
} fbk_shape;

/* What an actor does at the end of its path, or at the edge of the world. */
typedef enum fbk_ending {
    FBK_GO_ON, /* It keeps going. At the end of a path, it flies straight on at the same speed. */
    FBK_STOP,
    FBK_WRAP,
    FBK_BOUNCE,
    FBK_DIE /* At an edge, it dies once it is wholly outside and not heading back. */
} fbk_ending;

struct fbk_actor {
    float x, y;    /* Its position in the world. style.anchor says which point of the picture this is. */
    float z;       /* Height above the ground. It lifts the picture and the hit box, but does not change the depth. */
    float dx, dy;  /* Added to x and y in each step. */
    float gravity; /* Added to dy in each step. */
    int kind;      /* Your own number, from 1. Two actors of one kind never collide. Kind 0 collides with all. */
    int layer;     /* Higher layers are drawn in front. */
    int room;      /* It is drawn, runs and collides only in this room, or in all with FBK_EVERY_ROOM. */
    fbk_shape shape;
    fbk_rect box; /* The hit box, relative to (x, y). Default: the sprite's, flipped, stretched and turned with it. */
    fbk_ending at_edge;
    int lifetime; /* Steps until it dies. Default: never. */
    bool hidden;  /* It is not drawn, but still collides. */
    bool walled;  /* The map stops its feet. `contact` says where. */
    bool solid;   /* Its feet and those of other solid actors stop each other, whatever their kinds. */
    bool drop;    /* It falls through one-way cells. */
    bool dead;    /* Read-only. It has been killed since this step began. */
    float bounce; /* The fraction of its speed that it keeps when it bounces off the map. */

    const fbk_sprite *sprite;
    const fbk_animation *animation; /* Sets `sprite` in each step. Setting a different animation restarts it. */
    fbk_style style;

    void (*setup)(fbk_actor *self);                 /* Called once, by fbk_spawn. */
    void (*task)(fbk_actor *self);                  /* Called in each step, before it moves. */
    void (*hit)(fbk_actor *self, fbk_actor *other); /* Called after all have moved, for each actor that it overlaps. */
    /* Called after its sprite is drawn, or instead if it has none. (x, y) is its position on the target. */
    void (*draw)(const fbk_actor *self, fbk_surface *target, int x, int y);

    const fbk_path *path;  /* It follows this path, and dx and dy are set to each move. */
    float path_speed;      /* Pixels a step. Negative goes backwards. Default in fbk_spawn: 1. */
    float path_distance;   /* How far along it is. Default: the start, or the end if it is spawned going backwards. */
    fbk_point path_offset; /* Shifts the path, for this actor only. */
    fbk_ending at_path_end;
    int animation_ticks; /* How long the animation has run. */

    fbk_rect feet; /* The box that meets walls and solid actors, relative to (x, y). Default: the hit box. */
    int slip;      /* For a view from above: it slips round corners that it meets by up to this many pixels. */
    const fbk_object *object; /* What fbk_spawn_objects made it from. */

    void *data; /* These three are for your own use. */
    int state;
    int value[4];

    /* The rest are read-only. */
    int age; /* How many steps it has run. */
    fbk_actor_id id;
    fbk_scene *scene;
    fbk_contact contact;  /* What stopped it in its last move. */
    fbk_actor_id blocker; /* The solid actor that stopped it then, or 0. */
};

/* Fill one in as a model for fbk_scene_new. All other calls need the scene that it returns. */
struct fbk_scene {
    fbk_surface *background; /* Its top left corner is the world's (0, 0). What you draw on it stays. */
    int color;               /* Shows where there is no background. */
    bool overlay;            /* Draws over what the target holds, with no background or colour. You clear the target. */
    fbk_map *map;
    fbk_rect world; /* The limits for `at_edge` and the camera. Default: the map, else the background, else the view. */

    fbk_point camera;    /* The point of the world at the target's top left corner. */
    fbk_actor_id follow; /* The camera keeps this actor within `slack` pixels of the middle, and stays in the world. */
    fbk_point slack;
    float shake; /* Shakes the view by up to this many pixels, and dies away by itself. `camera` is left alone. */

    int room;           /* The room that is shown. */
    bool run_all_rooms; /* Actors in other rooms run and collide too. */
    bool sort_by_y;     /* Within a layer, actors that stand lower are in front. Default: younger actors are. */
    float same_depth;   /* Actors collide only if their depths differ by less than this. Default: at any depth. */
    bool notify_one;    /* A collision calls only one `hit`: the older actor's, if it has one. */
    void *data;         /* For your own use. */
    void *self;         /* Private. */
    uint64_t ticks;     /* Steps so far. Animated tiles follow it. */
    fbk_point eye;      /* Read-only. `camera` with the shake added, as it was last drawn. */
};

fbk_scene *fbk_scene_new_sized(const fbk_scene *model, size_t size);
fbk_actor *fbk_spawn_sized(fbk_scene *scene, const fbk_actor *model, size_t size);
int fbk_spawn_objects_sized(fbk_scene *scene, const char *type, const fbk_actor *model, size_t size);

/* An empty scene, with the members of `model`. */
static inline fbk_scene *fbk_scene_new(const fbk_scene *model)
{
    return fbk_scene_new_sized(model, sizeof *model);
}

/* Frees the scene and its actors. */
void fbk_scene_free(fbk_scene *scene);

/* Adds a copy of the model. The next drawing shows it, and it first runs in the next step. It never moves in memory. */
static inline fbk_actor *fbk_spawn(fbk_scene *scene, const fbk_actor *model)
{
    return fbk_spawn_sized(scene, model, sizeof *model);
}

/*
 * Spawns the model at each of the map's objects that has this class or name, and returns how many. A model with no
 * picture takes a tile object's, or else the object's bounds as its box. The objects become `removed`.
 */
static inline int fbk_spawn_objects(fbk_scene *scene, const char *type, const fbk_actor *model)
{
    return fbk_spawn_objects_sized(scene, type, model, sizeof *model);
}

/* The actor gets no more callbacks and is not drawn. You can read it until the next step. Killing twice is harmless. */
void fbk_kill(fbk_actor *actor);

/* Runs each actor's task and moves it, oldest first, and then calls the hits. */
void fbk_scene_step(fbk_scene *scene);

/* Draws the background, the map and the actors. It replaces all that was within the target's clip. */
void fbk_scene_draw(fbk_surface *target, fbk_scene *scene);

/* Calls fbk_scene_step and then fbk_scene_draw. */
void fbk_scene_run(fbk_surface *target, fbk_scene *scene);

/* Draws the background and the map with no actors. */
void fbk_scene_draw_scenery(fbk_surface *target, fbk_scene *scene);

/* The actor with that id, or NULL once it is dead. */
fbk_actor *fbk_scene_actor(const fbk_scene *scene, fbk_actor_id id);

/* These three take a kind or FBK_ANY_KIND, and cover all rooms. `next` goes from the oldest: start with NULL. */
fbk_actor *fbk_scene_next(const fbk_scene *scene, const fbk_actor *after, int kind);
int fbk_scene_count(const fbk_scene *scene, int kind);
void fbk_scene_kill(fbk_scene *scene, int kind);

/* The oldest actor of a kind, or FBK_ANY_KIND, whose shape overlaps a rectangle of the world in the current room. */
fbk_actor *fbk_scene_find(fbk_scene *scene, fbk_rect rect, int kind);

/* The oldest actor that it would collide with if it moved by (dx, dy), or NULL. */
fbk_actor *fbk_actor_would_hit(const fbk_actor *actor, float dx, float dy);

/* Its hit box in the world. */
fbk_rect fbk_actor_box(const fbk_actor *actor);

/* The y at which it stands. That is the bottom edge of a picture anchored at its top left, and otherwise its own y. */
float fbk_actor_depth(const fbk_actor *actor);

/* Draws its sprite onto the scene's background, where it stays. */
void fbk_actor_stamp(const fbk_actor *actor);

FBK_END_API

#endif
