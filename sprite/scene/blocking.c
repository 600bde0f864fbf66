/* Moves an actor's feet against the map and against other solid actors. */
#include "sprite/map/probe.h"
#include "sprite/scene/scene.h"

struct blockers {
    struct fbk_blockers blockers;
    struct fbk_index_search search;
    struct fbk_scene_state *state;
    const struct fbk_index *places;
    const fbk_actor *actor, *found;
    fbk_rect start; /* the actor's feet before the move */
};

/* Two that overlap already do not stop each other, so they can come apart. */
static void consider(struct fbk_index_search *search, int item)
{
    struct blockers *own = (struct blockers *)((char *)search - offsetof(struct blockers, search));
    const struct fbk_actor_slot *slot = fbk_item_slot(own->state, item);
    const fbk_actor *other = &slot->actor;
    if (!other->solid || other == own->actor || !fbk_actor_runs(&own->state->scene, other)) return;
    const fbk_rect feet = fbk_actor_feet(other);
    if (!fbk_overlap_rects(feet, search->box) || fbk_overlap_rects(feet, own->start)) return;
    own->found = other;
    search->end = slot->birth;
}

static bool overlap(struct fbk_blockers *blockers, fbk_rect rect)
{
    struct blockers *own = (struct blockers *)blockers;
    own->found = NULL;
    own->search = (struct fbk_index_search){ rect, own->actor->room, FBK_ANY_KIND, 0, UINT64_MAX, consider };
    fbk_index_search(own->places, &own->search);
    return own->found;
}

/* Adds whole pixels to a coordinate. Drops the fraction if rounding would carry it into the next pixel. */
static float offset_by(float position, int offset)
{
    const float moved = position + (float)offset;
    const int64_t pixel = (int64_t)fbk_floor(position) + offset;
    return fbk_floor(moved) == pixel ? moved : (float)pixel;
}

void fbk_actor_move_blocked(struct fbk_scene_state *state, fbk_actor *actor, const fbk_map *map)
{
    const fbk_rect feet = fbk_actor_feet_at(actor, (fbk_point){ 0 });
    fbk_body body = { offset_by(actor->x, feet.x),
                      offset_by(actor->y, feet.y),
                      feet.w,
                      feet.h,
                      actor->dx,
                      actor->dy,
                      actor->bounce,
                      actor->drop,
                      actor->slip };
    struct blockers others = { .blockers = { overlap }, .state = state, .actor = actor };
    if (actor->solid) {
        others.places = fbk_current_places(state);
        others.start = fbk_actor_feet(actor);
    }
    actor->contact = fbk_body_move(&body, map, actor->solid ? &others.blockers : NULL);
    actor->x = offset_by(body.x, -feet.x);
    actor->y = offset_by(body.y, -feet.y);
    actor->dx = body.dx;
    actor->dy = body.dy;
    actor->blocker = 0;
    for (unsigned side = 1; actor->solid && side < FBK_EVERY_SIDE; side *= 2)
        if (actor->contact.sides & side &&
            overlap(&others.blockers, fbk_edge_beside(fbk_actor_feet(actor), (enum fbk_side)side)))
            actor->blocker = others.found->id;
}
