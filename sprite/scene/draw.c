/* Draws a scene: the background, and then the map's layers and the actors from back to front. */
#include "sprite/scene/scene.h"

#include "sprite/blit/blit.h"

#include <fbkit/draw.h>
#include <fbkit/random.h>

/* Flipping it makes signed numbers sort as unsigned ones. */
#define SIGN (UINT32_C(1) << 31)

static int color_of(const fbk_scene *scene)
{
    return scene->color || !scene->map ? scene->color : scene->map->color;
}

static void draw_background(fbk_surface *target, const fbk_scene *scene, fbk_point eye)
{
    const fbk_rect area = target->clip;
    const fbk_surface *background = scene->background;
    const int64_t left = -(int64_t)eye.x, top = -(int64_t)eye.y;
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

/* It has its own random numbers, so that a shake changes nothing else in a replay. */
static fbk_point shaken_camera(const fbk_scene *scene)
{
    const int reach = scene->shake > 0 ? fbk_round(FBK_MIN(scene->shake, FBK_MAX_SIZE)) : 0;
    if (reach == 0) return scene->camera;
    fbk_random random = { scene->ticks };
    const int64_t across = fbk_random_int(&random, (reach + 1) / 2, reach),
                  down = fbk_random_int(&random, -reach, reach);
    return (fbk_point){ fbk_clamp_coordinate(scene->camera.x + (scene->ticks % 2 ? across : -across)),
                        fbk_clamp_coordinate(scene->camera.y + down) };
}

static void begin(fbk_surface *target, struct fbk_scene_state *state)
{
    fbk_scene *scene = &state->scene;
    aim_camera(target, scene);
    state->view = (fbk_rect){ scene->camera.x, scene->camera.y, target->width, target->height };
    scene->eye = shaken_camera(scene);
    if (!scene->overlay) draw_background(target, scene, scene->eye);
}

static inline fbk_point on_target(const struct fbk_scene_state *state, const fbk_actor *actor)
{
    const fbk_point at = fbk_actor_point(actor);
    return (fbk_point){ fbk_clamp_coordinate((int64_t)at.x - state->scene.eye.x),
                        fbk_clamp_coordinate((int64_t)at.y - state->scene.eye.y) };
}

static bool sorts_by_depth(const fbk_scene *scene)
{
    for (int i = 0; scene->map && i < scene->map->layer_count; i++)
        if (scene->map->layers[i]->sort_by_y) return true;
    return scene->sort_by_y;
}

static inline uint64_t rank_of(const fbk_actor *actor, bool by_depth)
{
    const int depth = by_depth ? fbk_floor(fbk_actor_depth(actor)) : 0;
    return (uint64_t)((uint32_t)actor->layer ^ SIGN) << 32 | ((uint32_t)depth ^ SIGN);
}

/* Lists the actors that show, from the back. */
static int list_shown(const fbk_surface *target, struct fbk_scene_state *state)
{
    const fbk_scene *scene = &state->scene;
    const bool by_depth = sorts_by_depth(scene);
    int count = 0;
    for (int i = 0; i < state->count; i++) {
        struct fbk_actor_slot *slot = state->order[i];
        const fbk_actor *actor = &slot->actor;
        if (actor->dead || actor->hidden || !fbk_rooms_meet(actor->room, scene->room)) continue;
        if (actor->animation) fbk_actor_show_frame(slot);
        const fbk_point at = on_target(state, actor);
        fbk_rect ink = { 0 }, bounds = { 0 }, visible;
        if (fbk_is_sprite(actor->sprite)) {
            ink = fbk_compiled(actor->sprite)->ink;
            bounds = fbk_styled_rect(actor->sprite, ink, at.x, at.y, &actor->style);
        }
        const bool shows = fbk_clip_to(target->clip, bounds.x, bounds.y, bounds.w, bounds.h, &visible);
        if (!shows && !actor->draw) continue;
        const fbk_style *style = &actor->style;
        const bool plain = !actor->draw && !style->flip && fbk_style_is_rigid(style) && !fbk_style_recolors(style);
        state->shown[i] = (struct fbk_shown){ plain ? actor->sprite : NULL, { bounds.x - ink.x, bounds.y - ink.y } };
        state->ranked[count++] = (struct fbk_ranked){ rank_of(actor, by_depth), i };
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
    const fbk_point at = on_target(state, actor);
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
    struct fbk_layer_progress done = { 0, -FBK_FAR };
    for (int i = 0; i < count; i++) {
        const struct fbk_ranked next = state->ranked[i];
        const int layer = (int)((uint32_t)(next.rank >> 32) ^ SIGN), depth = (int)((uint32_t)next.rank ^ SIGN);
        if (scene->map)
            fbk_draw_layers_behind(target, state, &done, layer, fbk_clamp_coordinate((int64_t)depth - scene->eye.y));
        draw_actor(target, state, next.item);
    }
    fbk_watch_callbacks(state, false);
    fbk_draw_layers_behind(target, state, &done, INT32_MAX, FBK_FAR);
}

void fbk_scene_draw_scenery(fbk_surface *target, fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!target || !state) return;
    begin(target, state);
    fbk_draw_layers_behind(target, state, &(struct fbk_layer_progress){ 0, -FBK_FAR }, INT32_MAX, FBK_FAR);
}

void fbk_actor_stamp(const fbk_actor *actor)
{
    if (!actor || !actor->scene) return;
    const fbk_point at = fbk_actor_point(actor);
    if (actor->scene->background) fbk_blit_styled(actor->scene->background, actor->sprite, at.x, at.y, &actor->style);
}
