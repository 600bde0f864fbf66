/* Where actors are, and putting them there. Each stands at the foot of its picture, just below its shadow. */
#include "quest.h"

const fbk_rect figure_feet = { -5, -9, 10, 7 }, figure_body = { -6, -22, 12, 19 };

float angle_to(const fbk_actor *from, const fbk_actor *to)
{
    return fbk_atan2(to->y - from->y, to->x - from->x);
}

float distance_to(const fbk_actor *from, const fbk_actor *to)
{
    const float across = to->x - from->x, down = to->y - from->y;
    return fbk_sqrt(across * across + down * down);
}

fbk_point feet_of(const fbk_actor *actor)
{
    return (fbk_point){ fbk_floor(actor->x), fbk_floor(actor->y) };
}

float way_to(const fbk_actor *walker, fbk_point goal, fbk_rect feet)
{
    const fbk_point start = feet_of(walker);
    arcade_require(fbk_map_route(quest.scene->map, quest.route, start, goal, feet) >= 0);
    const fbk_path_place next = fbk_path_at(quest.route, 6);
    if (fbk_path_length(quest.route) < 4) return fbk_atan2((float)(goal.y - start.y), (float)(goal.x - start.x));
    return fbk_atan2(next.y - (float)start.y, next.x - (float)start.x);
}

void head(fbk_actor *actor, float angle, float speed)
{
    actor->dx = speed * fbk_cos(angle);
    actor->dy = speed * fbk_sin(angle);
}

void spawn_all(const char *type, fbk_actor model)
{
    model.style.anchor = FBK_FEET;
    arcade_require(fbk_spawn_objects(quest.scene, type, &model) >= 0);
}

fbk_actor *spawn_at(const fbk_actor *place, fbk_actor model)
{
    model.x += place->x;
    model.y += place->y;
    model.layer = LAYER_UPRIGHT;
    if (model.style.anchor == FBK_TOP_LEFT) model.style.anchor = FBK_FEET;
    fbk_actor *actor = fbk_spawn(place->scene, &model);
    arcade_require(actor);
    return actor;
}
