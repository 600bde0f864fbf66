/* One step: tasks, movement, animation and lifetimes, and then the hits. */
#include "sprite/scene/scene.h"

#include <limits.h>

static void step_actor(struct fbk_scene_state *state, struct fbk_actor_slot *slot)
{
    fbk_actor *actor = &slot->actor;
    if (actor->animation) actor->animation_ticks = actor->animation_ticks < INT_MAX ? actor->animation_ticks + 1 : 0;
    if (actor->task) actor->task(actor);
    if (actor->dead) return;
    if (actor->animation || slot->playing) fbk_actor_show_frame(slot);
    fbk_actor_move(state, actor);
    actor->age += actor->age < INT_MAX;
    if (actor->lifetime > 0 && --actor->lifetime == 0) fbk_kill(actor);
}

void fbk_scene_step(fbk_scene *scene)
{
    struct fbk_scene_state *state = fbk_scene_state(scene);
    if (!state || state->in_callbacks) return;
    fbk_scene_free_dead(state);
    scene->shake = scene->shake > 0.5F ? scene->shake * 0.85F : 0;
    fbk_watch_callbacks(state, true);
    const int count = state->count;
    for (int i = 0; i < count; i++) {
        struct fbk_actor_slot *slot = state->order[i];
        if (!fbk_actor_runs(scene, &slot->actor)) continue;
        state->running[0] = slot;
        step_actor(state, slot);
        fbk_watch_returned(state);
    }
    fbk_watch_callbacks(state, true);
    fbk_scene_call_hits(state);
    fbk_watch_callbacks(state, false);
    scene->ticks++;
}

void fbk_scene_run(fbk_surface *target, fbk_scene *scene)
{
    fbk_scene_step(scene);
    fbk_scene_draw(target, scene);
}
