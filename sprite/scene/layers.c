/* Draws a map's layers in step with a scene's actors. */
#include "sprite/map/map.h"
#include "sprite/scene/scene.h"

/* Sorted layers in a row are sorted with each other too. A layer that draws nothing does not part them. */
static int end_of_sorted(const fbk_map *map, int first)
{
    int end = first + 1;
    for (int i = end; i < map->layer_count; i++) {
        const fbk_layer *layer = map->layers[i];
        if (layer->sort_by_y && layer->actor_layer == map->layers[first]->actor_layer)
            end = i + 1;
        else if (!layer->hidden && (layer->sort_by_y || layer->image || layer->area.w))
            break;
    }
    return end;
}

/* Several layers take turns, one pixel of depth at a time across the target. */
static void draw_sorted(fbk_surface *target, const struct fbk_scene_state *state, struct fbk_layer_progress *done,
                        int end, int to)
{
    const fbk_map *map = state->scene.map;
    const int last = fbk_map_last_depth(target, map);
    while (done->depth < to) {
        const bool in_turns = end > done->layers + 1 && done->depth < last;
        const int next = in_turns ? FBK_MIN(FBK_MAX(done->depth + 1, target->clip.y), to) : to;
        for (int i = done->layers; i < end; i++)
            fbk_map_draw_depths(target, map, map->layers[i], state->scene.eye, state->scene.ticks, done->depth, next);
        done->depth = next;
    }
}

void fbk_draw_layers_behind(fbk_surface *target, const struct fbk_scene_state *state, struct fbk_layer_progress *done,
                            int actor_layer, int depth)
{
    const fbk_map *map = state->scene.map;
    if (!fbk_map_state(map)) return;
    while (done->layers < map->layer_count && map->layers[done->layers]->actor_layer <= actor_layer) {
        const fbk_layer *layer = map->layers[done->layers];
        const bool among_actors = layer->sort_by_y && layer->actor_layer == actor_layer && depth < FBK_FAR;
        const int end = layer->sort_by_y ? end_of_sorted(map, done->layers) : done->layers + 1;
        draw_sorted(target, state, done, end, among_actors ? depth : FBK_FAR);
        if (among_actors) return;
        *done = (struct fbk_layer_progress){ end, -FBK_FAR };
    }
}
