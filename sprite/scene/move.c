/* Moves an actor by its speed or along its path, against the map and the edges of the world. */
#include "sprite/map/map.h"
#include "sprite/scene/scene.h"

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

/* An actor whose distance is before its starting end waits there, so a wave can be spawned at once and leave in turn.
 */
static void follow_path(fbk_actor *actor)
{
    const float length = fbk_path_length(actor->path), old_x = actor->x, old_y = actor->y;
    actor->path_distance += actor->path_speed;
    const float beyond = actor->path_speed < 0 ? -actor->path_distance : actor->path_distance - length;
    const bool ended = beyond > 0 && actor->path_speed != 0;
    if (ended) pass_path_end(actor, length);
    fbk_actor_place_on_path(actor);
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

/*
 * Applies `at_edge` along one axis. `offset` and `size` give the actor's box from its position, and `start` and
 * `length` give the world. True if the actor should die.
 */
ALWAYS_INLINE bool meet_edges(fbk_ending ending, float *position, float *speed, int offset, int size, int start,
                              int length)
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

/* Stopping and bouncing go by the hit box. Wrapping and dying wait until the whole picture is outside. */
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

void fbk_actor_move(struct fbk_scene_state *state, fbk_actor *actor)
{
    if (actor->path && actor->path->count) {
        follow_path(actor);
        return;
    }
    actor->dy += actor->gravity;
    const fbk_map *map = actor->walled && fbk_map_state(state->scene.map) ? state->scene.map : NULL;
    if (map || actor->solid) {
        fbk_actor_move_blocked(state, actor, map);
    } else {
        actor->x += actor->dx;
        actor->y += actor->dy;
    }
    if (actor->at_edge == FBK_GO_ON) return;
    fbk_rect world = fbk_scene_world(&state->scene);
    if (world.w == 0) world = state->view;
    if (world.w > 0) keep_to_world(actor, world);
}
