/* One step: tasks, movement, animation and lifetimes. */
#include "sprite/scene/scene.h"

#include "sprite/path/path.h"

#include <limits.h>

void fbk_actor_show_frame(struct fbk_actor_slot *slot)
{
    fbk_actor *actor = &slot->actor;
    if (actor->animation != slot->playing) actor->animation_ticks = 0;
    slot->playing = actor->animation;
    if (actor->animation)
        actor->sprite = fbk_animation_sprite(actor->animation, (uint64_t)FBK_MAX(actor->animation_ticks, 0));
}

static void place_on_path(fbk_actor *actor)
{
    const fbk_path_place place = fbk_path_position(actor->path, actor->path_distance);
    actor->x = place.x + (float)actor->path_offset.x;
    actor->y = place.y + (float)actor->path_offset.y;
}

void fbk_actor_join_path(fbk_actor *actor)
{
    if (!actor->path || actor->path->count == 0) return;
    if (actor->path_speed < 0 && actor->path_distance == 0) actor->path_distance = fbk_path_length(actor->path);
    place_on_path(actor);
}

static void pass_path_end(fbk_actor *actor, float length)
{
    const int64_t rounds = length > 0 ? fbk_floor_wide((double)actor->path_distance / length) : 0;
    const float rest = (float)(actor->path_distance - (double)rounds * length);
    if (actor->at_path_end == FBK_WRAP || (actor->at_path_end == FBK_BOUNCE && !(rounds & 1))) {
        actor->path_distance = rest;
    } else if (actor->at_path_end == FBK_BOUNCE) {
        actor->path_distance = length - rest;
        actor->path_speed = -actor->path_speed;
    }
    actor->path_distance = FBK_CLAMP(actor->path_distance, 0, length);
    if (actor->at_path_end == FBK_DIE) fbk_kill(actor);
}

/* Before the end that it starts from, it waits there: so a wave can be spawned at once and set off in turn. */
static void follow_path(fbk_actor *actor)
{
    const float length = fbk_path_length(actor->path), old_x = actor->x, old_y = actor->y;
    actor->path_distance += actor->path_speed;
    const float beyond = actor->path_speed < 0 ? -actor->path_distance : actor->path_distance - length;
    const bool ended = beyond > 0 && actor->path_speed != 0;
    if (ended) pass_path_end(actor, length);
    place_on_path(actor);
    actor->dx = actor->x - old_x;
    actor->dy = actor->y - old_y;
    if (!ended || actor->at_path_end != FBK_GO_ON) return;
    const float angle = fbk_path_at(actor->path, actor->path_distance).angle;
    actor->dx = fbk_cos(angle) * actor->path_speed;
    actor->dy = fbk_sin(angle) * actor->path_speed;
    actor->x += fbk_cos(angle) * (actor->path_speed < 0 ? -beyond : beyond);
    actor->y += fbk_sin(angle) * (actor->path_speed < 0 ? -beyond : beyond);
    actor->path = NULL;
}

/* Moves a coordinate to another pixel and fraction, without rounding carrying it into the next pixel. */
static float offset_by(float position, int offset)
{
    const float moved = position + (float)offset;
    const int64_t pixel = (int64_t)fbk_floor(position) + offset;
    return fbk_floor(moved) == pixel ? moved : (float)pixel;
}

static void move_against_map(fbk_actor *actor, const fbk_map *map)
{
    const fbk_rect box = fbk_actor_box_at(actor, (fbk_point){ 0 });
    fbk_body body = { offset_by(actor->x, box.x),
                      offset_by(actor->y, box.y),
                      box.w,
                      box.h,
                      actor->dx,
                      actor->dy,
                      actor->bounce,
                      actor->drop,
                      0 };
    actor->contact = fbk_map_move(map, &body);
    actor->x = offset_by(body.x, -box.x);
    actor->y = offset_by(body.y, -box.y);
    actor->dx = body.dx;
    actor->dy = body.dy;
}

/* One axis: the actor's position and speed, its box from there, and the world. True if it should die. */
static bool meet_edges(fbk_ending ending, float *position, float *speed, int offset, int size, int start, int length)
{
    const float low = (float)start - (float)offset, high = low + (float)length - (float)size;
    if (*position >= low && *position <= high) return false;
    const bool before = *position < low, leaving = before ? *speed < 0 : *speed > 0;
    const bool gone = *position <= low - (float)size || *position >= high + (float)size;
    const float edge = before ? low : high;
    if (ending == FBK_STOP) {
        *position = edge;
        if (leaving) *speed = 0;
    } else if (ending == FBK_BOUNCE && leaving) {
        *position = FBK_CLAMP(2 * edge - *position, low, high);
        *speed = -*speed;
    } else if (ending == FBK_WRAP && gone && leaving) {
        *position += (before ? 1.0F : -1.0F) * ((float)length + (float)size);
    }
    return ending == FBK_DIE && gone && (leaving || *speed == 0);
}

/* Walls stop the hit box, but wrapping and dying wait until the picture has gone. */
static void keep_to_world(fbk_actor *actor, fbk_rect world)
{
    const bool by_picture = actor->sprite && (actor->at_edge == FBK_WRAP || actor->at_edge == FBK_DIE);
    const int lift = -fbk_round(actor->z);
    const fbk_rect box = by_picture ? fbk_sprite_bounds(actor->sprite, 0, lift, &actor->style)
                                    : fbk_actor_box_at(actor, (fbk_point){ 0, lift });
    const bool off_side = meet_edges(actor->at_edge, &actor->x, &actor->dx, box.x, FBK_MAX(box.w, 1), world.x, world.w);
    if (meet_edges(actor->at_edge, &actor->y, &actor->dy, box.y, FBK_MAX(box.h, 1), world.y, world.h) || off_side)
        fbk_kill(actor);
}

static void move(struct fbk_scene_state *state, fbk_actor *actor)
{
    if (actor->path && actor->path->count) {
        follow_path(actor);
        return;
    }
    actor->dy += actor->gravity;
    if (actor->walled && state->scene.map) {
        move_against_map(actor, state->scene.map);
    } else {
        actor->x += actor->dx;
        actor->y += actor->dy;
    }
    if (actor->at_edge == FBK_GO_ON) return;
    fbk_rect world = fbk_scene_world(&state->scene);
    if (world.w == 0) world = state->view;
    if (world.w > 0) keep_to_world(actor, world);
}

static void step_actor(struct fbk_scene_state *state, struct fbk_actor_slot *slot)
{
    fbk_actor *actor = &slot->actor;
    if (actor->animation) actor->animation_ticks = actor->animation_ticks < INT_MAX ? actor->animation_ticks + 1 : 0;
    if (actor->task) actor->task(actor);
    if (actor->dead) return;
    if (actor->animation || slot->playing) fbk_actor_show_frame(slot);
    move(state, actor);
    actor->age += actor->age < INT_MAX;
    if (actor->lifetime > 0 && --actor->lifetime == 0) fbk_kill(actor);
}

void fbk_scene_step(fbk_scene *scene)
{
    if (!scene) return;
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (state->stepping) return;
    fbk_scene_bury(state);
    state->stepping = true;
    const int count = state->count;
    for (int i = 0; i < count; i++) {
        if (fbk_actor_runs(scene, &fbk_slot_in_turn(state, i)->actor)) step_actor(state, state->order[i]);
    }
    fbk_scene_call_hits(state);
    state->stepping = false;
    scene->ticks++;
}

void fbk_scene_run(fbk_surface *target, fbk_scene *scene)
{
    fbk_scene_step(scene);
    fbk_scene_draw(target, scene);
}
