/*
 * The scene: a background, a map, and actors that move, collide and are drawn.
 *
 *     fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = sky });
 *     fbk_spawn(scene, &(fbk_actor){ .sprite = ship, .x = 20, .y = 90, .dx = 1, .hit = explode });
 *     while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);
 *
 * Change the members of scenes and actors at any time, but for those marked read-only. They own nothing that they
 * point to. Callbacks may spawn, kill and ask anything, but not step, draw or free their own scene.
 */
#ifndef FBKIT_SCENE_H
#define FBKIT_SCENE_H

#include "map.h"
#include "path.h"

FBK_BEGIN_API

typedef struct fbk_scene fbk_scene;
typedef struct fbk_actor fbk_actor;

/* Keep this, and not a pointer, from one step to the next. It is never 0, and never used again in its scene. */
typedef uint64_t fbk_actor_id;

enum { FBK_ANY_KIND = -1, FBK_EVERY_ROOM = -1 };

typedef enum fbk_shape {
    FBK_SHAPE_BOX,
    FBK_SHAPE_CIRCLE, /* the largest in the middle of the box */
    FBK_SHAPE_PIXELS, /* the opaque pixels, as they are drawn */
    FBK_SHAPE_NONE    /* collides with no actor */
} fbk_shape;

/* What an actor does at the end of its path, or the edge of the world. */
typedef enum fbk_ending {
    FBK_GO_ON, /* a path lets it go, with the speed that it had */
    FBK_STOP,
    FBK_WRAP,
    FBK_BOUNCE,
    FBK_DIE /* at an edge: once it is wholly outside and not heading back */
} fbk_ending;

struct fbk_actor {
    float x, y;    /* in the world; style.anchor says which point of the picture this is */
    float z;       /* height above the ground: lifts the picture and the box, but leaves the depth */
    float dx, dy;  /* added to x and y in each step */
    float gravity; /* added to dy in each step */
    int kind;      /* yours, from 1. Two of one kind never collide; kind 0 collides with all */
    int layer;     /* higher is in front */
    int room;      /* it shows, runs and collides only there */
    fbk_shape shape;
    fbk_rect box; /* the hit box, from (x, y). If it is empty: the sprite's, flipped, stretched and turned with it */
    fbk_ending at_edge;
    int lifetime; /* steps until it dies: for ever */
    bool hidden;  /* it still collides */
    bool walled;  /* the map stops its box; see `contact` */
    bool drop;    /* it falls through one-way cells */
    bool dead;    /* read-only: killed in this step */
    float bounce; /* off the map: the share of its speed that it keeps */

    const fbk_sprite *sprite;
    const fbk_animation *animation; /* sets the sprite, and starts afresh when you change it */
    fbk_style style;

    void (*setup)(fbk_actor *self);                 /* once, within fbk_spawn */
    void (*task)(fbk_actor *self);                  /* in each step, before it moves */
    void (*hit)(fbk_actor *self, fbk_actor *other); /* in each step, for each that it overlaps after all have moved */
    void (*draw)(const fbk_actor *self, fbk_surface *target, int x, int y); /* after its sprite, even if none */

    const fbk_path *path; /* takes the place of dx and dy, and sets them to each move */
    float path_speed;     /* pixels a step, backwards if negative. It is 1 if it was 0 in fbk_spawn */
    float path_distance;  /* how far along it is. From 0, an actor that is spawned going backwards starts at the end */
    fbk_point path_offset;
    fbk_ending at_path_end;
    int animation_ticks; /* how far the animation has run */

    void *data;   /* yours */
    int state;    /* yours */
    int value[4]; /* yours */

    int age; /* read-only from here on: steps that it has run */
    fbk_actor_id id;
    fbk_scene *scene;
    fbk_contact contact; /* what the map stopped it against in its last move */
};

struct fbk_scene {
    fbk_surface *background; /* its top left is the world's (0, 0). Draw on it to change it for good */
    int color;               /* shows where there is no background */
    bool overlay;            /* draws over what the target holds, with no background or colour: you wipe it */
    fbk_map *map;
    fbk_rect world; /* for edges and the camera. If it is empty: the map's, the background's, or else the last view */

    fbk_point camera;    /* the world's point at the target's top left */
    fbk_actor_id follow; /* the camera keeps this actor within `slack` of the middle, and stays in the world */
    fbk_point slack;

    int room;
    bool run_all_rooms; /* actors that are not shown run and collide too */
    bool sort_by_y;     /* within a layer, deeper actors are in front; otherwise, and at one depth, younger ones */
    float same_depth;   /* only actors whose depths differ by less than this collide: any */
    bool notify_one;    /* a collision calls only one `hit`: the older actor's, if it has one */
    void *data;         /* yours */
    uint64_t ticks;     /* steps so far; animated tiles follow it */
};

fbk_scene *fbk_scene_new_sized(const fbk_scene *model, size_t size);
fbk_actor *fbk_spawn_sized(fbk_scene *scene, const fbk_actor *model, size_t size);

static inline fbk_scene *fbk_scene_new(const fbk_scene *model)
{
    return fbk_scene_new_sized(model, sizeof *model);
}

void fbk_scene_free(fbk_scene *scene);

/* Adds a copy of the model, which is drawn at once and first runs in the next step. It never moves in memory. */
static inline fbk_actor *fbk_spawn(fbk_scene *scene, const fbk_actor *model)
{
    return fbk_spawn_sized(scene, model, sizeof *model);
}

/* It gets no more calls and is not drawn. Its members can be read until the next step. NULL and the dead are ignored.
 */
void fbk_kill(fbk_actor *actor);

/* Runs each actor's task and moves it, oldest first, and then calls the hits. */
void fbk_scene_step(fbk_scene *scene);

/* Draws within the target's clip, and wipes whatever was there. */
void fbk_scene_draw(fbk_surface *target, fbk_scene *scene);

/* A step, and then drawing. */
void fbk_scene_run(fbk_surface *target, fbk_scene *scene);

/* Draws the background and the map with no actors. */
void fbk_scene_draw_scenery(fbk_surface *target, fbk_scene *scene);

/* NULL once the actor is dead. */
fbk_actor *fbk_scene_actor(const fbk_scene *scene, fbk_actor_id id);

/* These three take a kind or FBK_ANY_KIND, and cover all rooms. The next after NULL is the oldest. */
fbk_actor *fbk_scene_next(const fbk_scene *scene, const fbk_actor *after, int kind);
int fbk_scene_count(const fbk_scene *scene, int kind);
void fbk_scene_kill(fbk_scene *scene, int kind);

/* The oldest actor of a kind, or FBK_ANY_KIND, whose shape overlaps a rectangle of the world in the current room. */
fbk_actor *fbk_scene_find(fbk_scene *scene, fbk_rect rect, int kind);

/* The oldest actor that it would collide with if it moved by (dx, dy), or NULL. */
fbk_actor *fbk_actor_would_hit(const fbk_actor *actor, float dx, float dy);

/* Its hit box in the world. */
fbk_rect fbk_actor_box(const fbk_actor *actor);

/* Where it stands: its y, or its picture's bottom edge if that is anchored at the top left with no pivot. */
float fbk_actor_depth(const fbk_actor *actor);

/* Draws its sprite on the scene's background, for good. */
void fbk_actor_stamp(const fbk_actor *actor);

FBK_END_API

#endif
