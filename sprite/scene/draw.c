/* Draws a scene: the background, and then the map's layers and the actors from back to front. */
#include "sprite/scene/scene.h"

#include "sprite/blit/blit.h"

#include <fbkit/draw.h>

/* Flipping it makes signed numbers sort as unsigned ones. */
#define SIGN (UINT32_C(1) << 31)

static int color_of(const fbk_scene *scene)
{
    return scene->color || !scene->map ? scene->color : scene->map->color;
}

static void draw_background(fbk_surface *target, const fbk_scene *scene)
{
    const fbk_rect area = target->clip;
    const fbk_surface *background = scene->background;
    const int64_t left = -(int64_t)scene->camera.x, top = -(int64_t)scene->camera.y;
    fbk_rect part = { 0 };
    if (background) fbk_clip_to(area, left, top, background->width, background->height, &part);
    if (part.w != area.w || part.h != area.h) fbk_fill_rect(target, area.x, area.y, area.w, area.h, color_of(scene));
    if (!background || part.w == 0) return;
    const fbk_rect from = { (int)(part.x - left), (int)(part.y - top), part.w, part.h };
    fbk_copy(target, background, &from, part.x, part.y);
}

static void aim_camera(const fbk_surface *target, fbk_scene *scene)
{
    const fbk_actor *actor = fbk_scene_actor(scene, scene->follow);
    if (!actor) return;
    /* Following the box instead of the position would shake the view as the actor animates. */
    const fbk_rect view = { scene->camera.x, scene->camera.y, target->width, target->height };
    const fbk_point subject = { fbk_floor(actor->x), fbk_floor(actor->y) };
    scene->camera = fbk_camera_follow(view, subject, scene->slack, fbk_scene_world(scene));
}

static void begin(fbk_surface *target, struct fbk_scene_state *state)
{
    fbk_scene *scene = &state->scene;
    aim_camera(target, scene);
    state->view = (fbk_rect){ scene->camera.x, scene->camera.y, target->width, target->height };
    if (!scene->overlay) draw_background(target, scene);
}

/* Draws the map's layers from `next` on that are behind `actor_layer`. Returns the first that it did not draw. */
static int draw_layers(fbk_surface *target, const fbk_scene *scene, int next, int actor_layer)
{
    const fbk_map *map = scene->map;
    for (; map && next < map->layer_count && map->layers[next]->actor_layer <= actor_layer; next++)
        fbk_map_draw_layer(target, map, map->layers[next], scene->camera, scene->ticks);
    return next;
}

static inline fbk_point on_target(const fbk_scene *scene, const fbk_actor *actor)
{
    const fbk_point at = fbk_actor_point(actor);
    return (fbk_point){ fbk_clamp_coordinate((int64_t)at.x - scene->camera.x),
                        fbk_clamp_coordinate((int64_t)at.y - scene->camera.y) };
}

static inline uint64_t rank_of(const fbk_scene *scene, const fbk_actor *actor)
{
    const int depth = scene->sort_by_y ? fbk_floor(fbk_actor_depth(actor)) : 0;
    return (uint64_t)((uint32_t)actor->layer ^ SIGN) << 32 | ((uint32_t)depth ^ SIGN);
}

/* Lists the actors that show, from the back. */
static int list_shown(const fbk_surface *target, struct fbk_scene_state *state)
{
    const fbk_scene *scene = &state->scene;
    int count = 0;
    for (int i = 0; i < state->count; i++) {
        struct fbk_actor_slot *slot = state->order[i];
        const fbk_actor *actor = &slot->actor;
        if (actor->dead || actor->hidden || !fbk_rooms_meet(actor->room, scene->room)) continue;
        if (actor->animation) fbk_actor_show_frame(slot);
        const fbk_point at = on_target(scene, actor);
        fbk_rect ink = { 0 }, bounds = { 0 }, visible;
        if (actor->sprite) {
            ink = fbk_compiled(actor->sprite)->ink;
            bounds = fbk_styled_rect(actor->sprite, ink, at.x, at.y, &actor->style);
        }
        const bool shows = fbk_clip_to(target->clip, bounds.x, bounds.y, bounds.w, bounds.h, &visible);
        if (!shows && !actor->draw) continue;
        const fbk_style *style = &actor->style;
        const bool plain = !actor->draw && !style->flip && fbk_style_is_rigid(style) && !fbk_style_recolors(style);
        state->shown[i] = (struct fbk_shown){ plain ? actor->sprite : NULL, { bounds.x - ink.x, bounds.y - ink.y } };
        state->ranked[count++] = (struct fbk_ranked){ rank_of(scene, actor), i };
    }
    fbk_sort_ranked(state->ranked, state->spare, count);
    return count;
}

static void draw_actor(fbk_surface *target, struct fbk_scene_state *state, int place)
{
    const struct fbk_shown *shown = &state->shown[place];
    if (shown->plain) {
        fbk_blit_inline(target, shown->plain, shown->at.x, shown->at.y);
        return;
    }
    const fbk_actor *actor = &state->order[place]->actor;
    if (actor->dead) return;
    const fbk_point at = on_target(&state->scene, actor);
    fbk_blit_styled(target, actor->sprite, at.x, at.y, &actor->style);
    if (!actor->draw) return;
    actor->draw(actor, target, at.x, at.y);
    fbk_watch_returned(state);
}

void fbk_scene_draw(fbk_surface *target, fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!target || !state || state->in_callbacks) return;
    begin(target, state);
    fbk_watch_callbacks(state, true);
    const int count = list_shown(target, state);
    int next_layer = 0;
    for (int i = 0; i < count; i++) {
        const struct fbk_ranked next = state->ranked[i];
        if (scene->map) next_layer = draw_layers(target, scene, next_layer, (int)((uint32_t)(next.rank >> 32) ^ SIGN));
        draw_actor(target, state, next.item);
    }
    fbk_watch_callbacks(state, false);
    draw_layers(target, scene, next_layer, INT32_MAX);
}

void fbk_scene_draw_scenery(fbk_surface *target, fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!target || !state) return;
    begin(target, state);
    draw_layers(target, scene, 0, INT32_MAX);
}

void fbk_actor_stamp(const fbk_actor *actor)
{
    if (!actor || !actor->scene) return;
    const fbk_point at = fbk_actor_point(actor);
    if (actor->scene->background) fbk_blit_styled(actor->scene->background, actor->sprite, at.x, at.y, &actor->style);
}
