/* One actor's picture, box and depth. */
#include "sprite/scene/scene.h"

#include "sprite/path/path.h"

void fbk_actor_show_frame(struct fbk_actor_slot *slot)
{
    fbk_actor *actor = &slot->actor;
    if (actor->animation != slot->playing) actor->animation_ticks = 0;
    slot->playing = actor->animation;
    if (actor->animation)
        actor->sprite = fbk_animation_sprite(actor->animation, (uint64_t)FBK_MAX(actor->animation_ticks, 0));
}

void fbk_actor_place_on_path(fbk_actor *actor)
{
    const fbk_path_place place = fbk_path_position(actor->path, actor->path_distance);
    actor->x = place.x + (float)actor->path_offset.x;
    actor->y = place.y + (float)actor->path_offset.y;
}

fbk_rect fbk_actor_box(const fbk_actor *actor)
{
    return actor ? fbk_actor_box_at(actor, fbk_actor_point(actor)) : (fbk_rect){ 0 };
}

float fbk_actor_depth(const fbk_actor *actor)
{
    if (!actor) return 0;
    const fbk_style *style = &actor->style;
    if (!actor->sprite || style->anchor != FBK_TOP_LEFT || style->pivot.x || style->pivot.y) return actor->y;
    if (fbk_style_is_rigid(style)) return actor->y + (float)actor->sprite->height;
    struct fbk_place place;
    return actor->y + (fbk_place_sprite(actor->sprite, 0, 0, style, &place) ? (float)place.y.drawn : 0);
}
