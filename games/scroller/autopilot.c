/* Plays for the demo. It knows no level: it tries a few moves on a copy of the fox, and takes the best. */
#include "scroller.h"

enum { SHORTEST_TRIAL = 2, LONGEST_TRIAL = 100, ALWAYS = LONGEST_TRIAL };

struct plan {
    bool jump;     /* the button is held throughout */
    int run_ticks; /* and after them the stick is let go */
};

static struct arcade_controls controls_of(struct plan plan, int tick)
{
    return (struct arcade_controls){ .x = tick < plan.run_ticks ? 1.0F : 0.0F,
                                     .held[BUTTON_A] = plan.jump,
                                     .pressed[BUTTON_A] = plan.jump && !tick && !arcade.controls[0].held[BUTTON_A] };
}

/* Scores a plan up to the next landing, by distance, gems and survival. */
static float try_plan(struct plan plan)
{
    struct motion motion = fox.motion;
    float worth = plan.jump && motion_grounded(&motion) ? -0.3F : 0;
    int tick = 0;
    for (; tick < LONGEST_TRIAL && (tick < SHORTEST_TRIAL || !motion_grounded(&motion)); tick++) {
        const struct arcade_controls controls = controls_of(plan, tick);
        motion_step(&motion, game.map, &controls);
        if (motion_sunk_in(&motion, game.map, TILE_WATER)) return (float)tick - 1000;
        if (motion_sunk_in(&motion, game.map, TILE_SPIKES)) return (float)tick - 500;
        if (fbk_map_find(game.map, motion_box(&motion), TILE_GEM | TILE_HEART).layer) worth += 0.06F;
    }
    const bool walking = !plan.jump && motion_grounded(&fox.motion), blocked = motion.contact.right;
    const float speed = walking ? (blocked ? -1.0F : 2.0F) : (motion.body.x - fox.motion.body.x) / (float)tick;
    const float climb = (fox.motion.body.y - motion.body.y) / CELL;
    return worth + speed + 0.15F * climb;
}

static bool can_push_crate(void)
{
    const fbk_rect box = motion_box(&fox.motion);
    const fbk_spot crate = fbk_map_find(game.map, (fbk_rect){ box.x, box.y + box.h - 1, 2 * CELL, 1 }, FBK_MOVABLE);
    return motion_grounded(&fox.motion) && crate.layer && !fbk_layer_cell(crate.layer, crate.column + 1, crate.row);
}

static bool wants_to_spin(void)
{
    const fbk_rect reach = fox_spin_box(), near = { reach.x, reach.y - 8, reach.w + 6, reach.h + 18 };
    const fbk_rect ahead = { reach.x + reach.w / 2, reach.y, reach.w / 2, reach.h };
    return fbk_scene_find(game.scene, near, KIND_ENEMY) || fbk_map_find(game.map, ahead, FBK_BREAKABLE).layer;
}

struct arcade_controls autopilot(void)
{
    static const int runs[] = { ALWAYS, 32, 24, 16, 10, 4, 0 };
    struct plan best = { false, ALWAYS };
    float most = try_plan(best);
    for (int i = 0; i < 14 && !can_push_crate(); i++) {
        const struct plan plan = { i % 2, runs[i / 2] };
        /* On the ground, standing still would always look safer than the next step. */
        if (motion_grounded(&fox.motion) && !plan.jump) continue;
        const float worth = try_plan(plan);
        if (worth > most) {
            best = plan;
            most = worth;
        }
    }
    struct arcade_controls controls = controls_of(best, 0);
    controls.held[BUTTON_B] = wants_to_spin() && !arcade.controls[0].held[BUTTON_B];
    return controls;
}
