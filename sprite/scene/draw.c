/* Drawing a scene: restoring the background, and then the map's layers and the actors in their order. */
#include "sprite/scene/scene.h"

#include "sprite/blit/blit.h"

#include <fbkit/draw.h>

/* What restoring a rectangle costs beyond its pixels, as a number of pixels copied in bulk. */
enum { ROW_COST = 96, RECT_COST = 512 };

/* Flipping it makes signed numbers sort as unsigned ones. */
#define SIGN (UINT32_C(1) << 31)

static const void **painter_of(fbk_surface *surface)
{
    return &(surface->parent ? surface->parent : surface)->painter;
}

static int color_of(const fbk_scene *scene)
{
    return scene->color || !scene->map ? scene->color : scene->map->color;
}

/* The area is the target's, and lies within its clip. */
static void restore(fbk_surface *target, const fbk_scene *scene, fbk_rect area)
{
    const fbk_surface *background = scene->background;
    const int64_t left = -(int64_t)scene->camera.x, top = -(int64_t)scene->camera.y;
    fbk_rect part = { 0 };
    if (background) fbk_clip_to(area, left, top, background->width, background->height, &part);
    if (part.w != area.w || part.h != area.h) fbk_fill_rect(target, area.x, area.y, area.w, area.h, color_of(scene));
    if (!background || part.w == 0) return;
    const fbk_rect from = { (int)(part.x - left), (int)(part.y - top), part.w, part.h };
    fbk_copy(target, background, &from, part.x, part.y);
}

static bool same_rect(fbk_rect a, fbk_rect b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static bool only_actors_changed(fbk_surface *target, const struct fbk_scene_state *state, const struct fbk_drawn *now)
{
    const struct fbk_drawn *then = &state->drawn;
    fbk_surface *background = state->scene.background;
    return then->reusable && now->reusable && *painter_of(target) == state && then->pixels == now->pixels &&
           then->background == background && (!background || *painter_of(background) == state) &&
           then->color == now->color && same_rect(then->view, now->view) && same_rect(then->clip, now->clip);
}

static bool quicker_in_parts(const struct fbk_scene_state *state, fbk_rect clip)
{
    int64_t left = (int64_t)(clip.w + ROW_COST) * clip.h;
    for (int i = 0; i < state->covered_count && left > 0; i++)
        left -= (state->covered[i].w + ROW_COST) * state->covered[i].h + RECT_COST;
    return left > 0;
}

static void aim_camera(const fbk_surface *target, fbk_scene *scene)
{
    const fbk_actor *actor = fbk_scene_actor(scene, scene->follow);
    if (!actor) return;
    /* By its position, and not its box, which would shake the view as it animates. */
    const fbk_rect view = { scene->camera.x, scene->camera.y, target->width, target->height };
    const fbk_point subject = { fbk_floor(actor->x), fbk_floor(actor->y) };
    scene->camera = fbk_camera_follow(view, subject, scene->slack, fbk_scene_world(scene));
}

static void begin(fbk_surface *target, struct fbk_scene_state *state)
{
    fbk_scene *scene = &state->scene;
    aim_camera(target, scene);
    const struct fbk_drawn now = {
        .reusable = scene->no_pixel_writes && !scene->map && !scene->overlay,
        .pixels = target->pixels,
        .background = scene->background,
        .view = { scene->camera.x, scene->camera.y, target->width, target->height },
        .clip = target->clip,
        .color = color_of(scene),
    };
    if (only_actors_changed(target, state, &now) && quicker_in_parts(state, target->clip))
        for (int i = 0; i < state->covered_count; i++) restore(target, scene, state->covered[i]);
    else if (!scene->overlay)
        restore(target, scene, target->clip);
    state->drawn = now;
    state->covered_count = 0;
}

/* Draws the map's layers, from the `next`, that are behind actors of a layer. Returns the one after them. */
static int draw_layers(fbk_surface *target, const fbk_scene *scene, int next, int actor_layer)
{
    const fbk_map *map = scene->map;
    for (; map && next < map->layer_count && map->layers[next]->actor_layer <= actor_layer; next++)
        fbk_map_draw_layer(target, map, map->layers[next], scene->camera, scene->ticks);
    return next;
}

static void finish(fbk_surface *target, struct fbk_scene_state *state, int next_layer)
{
    draw_layers(target, &state->scene, next_layer, INT32_MAX);
    *painter_of(target) = state;
    if (state->scene.background) *painter_of(state->scene.background) = state;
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

/* Lists the actors that show, from the back, and notes what they will cover. */
static int list_shown(const fbk_surface *target, struct fbk_scene_state *state)
{
    const fbk_scene *scene = &state->scene;
    int count = 0, covered = 0;
    for (int i = 0; i < state->count; i++) {
        struct fbk_actor_slot *slot = fbk_slot_in_turn(state, i);
        const fbk_actor *actor = &slot->actor;
        if (actor->dead || actor->hidden || !fbk_rooms_meet(actor->room, scene->room)) continue;
        if (actor->animation) fbk_actor_show_frame(slot);
        const fbk_point at = on_target(scene, actor);
        fbk_rect ink = { 0 }, bounds = { 0 };
        if (actor->sprite) {
            ink = fbk_compiled(actor->sprite)->ink;
            bounds = fbk_styled_rect(actor->sprite, ink, at.x, at.y, &actor->style);
        }
        const bool shows = fbk_clip_to(target->clip, bounds.x, bounds.y, bounds.w, bounds.h, &state->covered[covered]);
        if (!shows && !actor->draw) continue;
        covered += shows;
        const fbk_style *style = &actor->style;
        const bool plain = !actor->draw && !style->flip && fbk_style_is_rigid(style) && !fbk_style_recolors(style);
        state->shown[i] = (struct fbk_shown){ plain ? actor->sprite : NULL, { bounds.x - ink.x, bounds.y - ink.y } };
        state->ranked[count++] = (struct fbk_ranked){ rank_of(scene, actor), i };
    }
    state->covered_count = covered;
    fbk_sort_ranked(state->ranked, state->spare, count);
    return count;
}

static void draw_actor(fbk_surface *target, struct fbk_scene_state *state, int place)
{
    const struct fbk_shown *shown = &state->shown[place];
    if (shown->plain) {
        fbk_blit_touched(target, shown->plain, shown->at.x, shown->at.y);
        return;
    }
    const fbk_actor *actor = &state->order[place]->actor;
    if (actor->dead) return;
    const fbk_point at = on_target(&state->scene, actor);
    fbk_blit_styled(target, actor->sprite, at.x, at.y, &actor->style);
    if (!actor->draw) return;
    actor->draw(actor, target, at.x, at.y);
    state->drawn.reusable = false; /* it may have drawn anywhere */
}

void fbk_scene_draw(fbk_surface *target, fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    begin(target, state);
    const int count = list_shown(target, state);
    int next_layer = 0;
    for (int i = 0; i < count; i++) {
        const struct fbk_ranked next = state->ranked[i];
        if (i + FBK_AHEAD < count) __builtin_prefetch(&state->shown[state->ranked[i + FBK_AHEAD].item]);
        if (scene->map) next_layer = draw_layers(target, scene, next_layer, (int)((uint32_t)(next.rank >> 32) ^ SIGN));
        draw_actor(target, state, next.item);
    }
    finish(target, state, next_layer);
}

void fbk_scene_draw_scenery(fbk_surface *target, fbk_scene *scene)
{
    begin(target, fbk_scene_state(scene));
    finish(target, fbk_scene_state(scene), 0);
}

void fbk_scene_refresh(fbk_scene *scene)
{
    fbk_scene_state(scene)->drawn.reusable = false;
}

void fbk_actor_stamp(const fbk_actor *actor)
{
    const fbk_point at = fbk_actor_point(actor);
    if (actor->scene->background) fbk_blit_styled(actor->scene->background, actor->sprite, at.x, at.y, &actor->style);
}
