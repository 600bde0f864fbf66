/* The demo's pilot. It tries each of the nine ways to move, and takes the one that looks best a little later. */
#include "shooter.h"

enum { LOOK_AHEAD = 24, LOOK_STEP = 3, MOVE_TICKS = 14 };

static float danger_from(enum kind kind, const fbk_actor *ship, float dx, float dy)
{
    float danger = 0;
    for (const fbk_actor *it = NULL; (it = fbk_scene_next(mission.scene, it, (int)kind));) {
        if (!it->sprite) continue;
        const float reach_x = (float)it->sprite->box.w / 2 + 18, reach_y = (float)it->sprite->box.h / 2 + 11;
        for (int tick = 1; tick < LOOK_AHEAD; tick += LOOK_STEP) {
            const float time = (float)tick, moving = arcade_clamp(time, 0, MOVE_TICKS);
            const float x = arcade_clamp(ship->x + dx * moving, 16, SCREEN_WIDTH - 16);
            const float y = arcade_clamp(ship->y + dy * moving, SKY_TOP + 8, SKY_BOTTOM - 4);
            if (arcade_abs(it->x + it->dx * time - x) < reach_x && arcade_abs(it->y + it->dy * time - y) < reach_y)
                danger += 3000 / (time + 2);
        }
    }
    return danger;
}

/* At a pickup, or else level with the oldest enemy ahead. */
static fbk_point where_to_be(const fbk_actor *ship)
{
    const fbk_actor *it = fbk_scene_next(mission.scene, NULL, KIND_PICKUP);
    if (it && it->x < 230) return (fbk_point){ fbk_round(it->x), fbk_round(it->y) };
    for (it = NULL; (it = fbk_scene_next(mission.scene, it, KIND_ENEMY));)
        if (it->x > ship->x + 30 && it->x < 270) return (fbk_point){ 64, fbk_round(it->y + 10 * it->dy) };
    return (fbk_point){ 64, 96 };
}

struct arcade_controls autopilot(void)
{
    struct arcade_controls best = { 0 };
    const fbk_actor *ship = fbk_scene_actor(mission.scene, mission.ship);
    if (!ship) return best;
    const fbk_point goal = where_to_be(ship);
    float least = 1e9F;
    for (int move = 0; move < 9; move++) {
        const int right = move % 3 - 1, down = move / 3 - 1;
        const float dx = 2 * (float)right, dy = 2 * (float)down;
        const float cost = danger_from(KIND_BULLET, ship, dx, dy) + danger_from(KIND_ENEMY, ship, dx, dy) +
                           arcade_abs(ship->x + 5 * dx - (float)goal.x) / 2 +
                           arcade_abs(ship->y + 5 * dy - (float)goal.y);
        if (cost >= least) continue;
        least = cost;
        best = (struct arcade_controls){ .x = (float)right, .y = (float)down };
    }
    best.held[BUTTON_A] = fbk_scene_find(mission.scene, (fbk_rect){ 0, 0, 270, SCREEN_HEIGHT }, KIND_ENEMY);
    best.held[BUTTON_B] = least > 1200 && !mission.safe_ticks && !mission.shielded;
    return best;
}
