/* Makes actors of a map's objects. */
#include "sprite/map/outline.h"
#include "sprite/scene/scene.h"

/* The model's anchor says which point of the object the actor's position is. */
static void fit_to_object(fbk_actor *actor, fbk_object *object, const fbk_map *map)
{
    const fbk_point halves = fbk_anchor_halves(actor->style.anchor);
    const struct fbk_vertex anchor = { object->w * (double)halves.x / 2, object->h * (double)halves.y / 2 };
    const struct fbk_transform by = fbk_object_transform(object, 1, 1);
    actor->x = (float)(by.xx * anchor.x + by.xy * anchor.y + by.to.x);
    actor->y = (float)(by.yx * anchor.x + by.yy * anchor.y + by.to.y);
    actor->object = object;
    if (!actor->layer && object->layer->sort_by_y) actor->layer = object->layer->actor_layer;
    if (actor->sprite || actor->animation) {
        actor->style.flip ^= fbk_cell_flip(object->cell);
    } else if (object->shape == FBK_OBJECT_TILE) {
        const fbk_tile *tile = fbk_tile_of(map, object->cell);
        actor->sprite = tile->sprite;
        actor->animation = tile->animation;
        fbk_style_as_object(&actor->style, object, tile->sprite);
    } else if (actor->box.w <= 0 || actor->box.h <= 0) {
        const fbk_rect bounds = fbk_object_state(object)->bounds;
        actor->box = fbk_clamp_rect((int64_t)bounds.x - fbk_floor(actor->x), (int64_t)bounds.y - fbk_floor(actor->y),
                                    bounds.w, bounds.h);
    }
}

int fbk_spawn_objects_sized(fbk_scene *scene, const char *type, const fbk_actor *model, size_t size)
{
    if (!fbk_scene_state(scene)) return fbk_failure();
    const fbk_map *map = scene->map;
    if (!type || !fbk_map_state(map))
        return FBK_FAIL(EINVAL, "fbk_spawn_objects needs a class, and a scene with a map");
    if (size > sizeof(fbk_actor)) return fbk_fail_newer_program();
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        fbk_object *object = map->objects[i];
        if (strcmp(object->type, type) != 0 && strcmp(object->name, type) != 0) continue;
        fbk_actor actor;
        fbk_copy_sized(&actor, sizeof actor, model, size);
        fit_to_object(&actor, object, map);
        object->removed = true;
        if (!fbk_spawn(scene, &actor)) return fbk_failure();
        count++;
    }
    return count;
}
