/* The Warden: a hull with two gun pods. It changes its attack as it weakens. */
#include "shooter.h"

enum { ARRIVAL_TICKS = 3 * SECOND, BREAK_UP_TICKS = 3 * SECOND, EYE_X = -22, STATION = 256 };

void boss_spawn(void)
{
    mission.boss = enemy_spawn(BOSS, (fbk_actor){ .x = SCREEN_WIDTH + 80, .y = 96 })->id;
    for (int side = -1; side <= 1; side += 2)
        enemy_spawn(BOSS_POD, (fbk_actor){ .x = SCREEN_WIDTH + 80, .value[CARGO] = side });
}

void boss_fight(fbk_actor *boss)
{
    const int time = boss->age - ARRIVAL_TICKS, thirds_left = 3 * boss->value[HEALTH] / (BOSS_HEALTH + 1);
    boss->dx = (STATION + 14 * fbk_sin((float)time * 0.7F) - boss->x) * 0.025F;
    boss->dy = (96 + 26 * fbk_sin((float)time * 1.1F) - boss->y) * 0.05F;
    if (time < 0) return;

    const float x = boss->x + EYE_X, y = boss->y;
    if (thirds_left == 2 && time % 80 == 0) enemy_fire(x, y, angle_to_ship(x, y), 1.6F, 5, 20);
    if (thirds_left == 1 && time % 64 == 0) enemy_fire(x, y, (float)time, 1.2F, 14, 360.0F / 14);
    if (thirds_left == 0 && time % 14 == 0 && time % 200 < 150)
        enemy_fire(x, y, 180 + 30 * fbk_sin((float)time * 2.4F), 1.7F, 3, 44);
    if (thirds_left < 2 && time % 6 == 0)
        arcade_burst((struct burst){ boss->x + 10, y + (time % 12 ? 24.0F : -20.0F), 3, RAMP_FIRE, .angle = -20,
                                     .spread = 30, .size = 5 });
}

/* A pod's cargo is its side: -1 above, 1 below. */
void boss_pod_fight(fbk_actor *pod)
{
    const fbk_actor *boss = fbk_scene_actor(mission.scene, mission.boss);
    if (!boss || mission.boss_beaten) {
        enemy_hurt(pod, pod->value[HEALTH]);
        return;
    }
    const int side = pod->value[CARGO];
    pod->dx = boss->x - 34 + 8 * fbk_sin((float)(pod->age * 3 * side)) - pod->x;
    pod->dy = boss->y + (float)side * 46 - pod->y;
    if (pod->age > ARRIVAL_TICKS && (pod->age + 25 * side) % 100 == 0)
        enemy_fire(pod->x - 18, pod->y, angle_to_ship(pod->x, pod->y), 2, 1, 0);
}

static void burn(fbk_actor *boss)
{
    if (mission.waiting % 9 == 0) {
        const float x =
            boss->x +
            arcade_random(-50,
                          50); /* a separate statement, as C does not fix the order in which arguments are evaluated */
        blast(x, boss->y + arcade_random(-40, 40), mission.waiting % 27 == 0);
    }
    if (mission.waiting < BREAK_UP_TICKS) return;
    for (int i = 0; i < 6; i++)
        blast(boss->x + 34 * fbk_cos((float)i * 60), boss->y + 28 * fbk_sin((float)i * 60), true);
    arcade_ring(boss->x, boss->y, 260, RAMP_GOLD);
    arcade_flash(0xffffff, 0.9F, SECOND);
    arcade_shake(10);
    fbk_kill(boss);
}

void boss_break_up(fbk_actor *boss)
{
    mission.boss_beaten = true;
    mission.waiting = 0;
    boss->task = burn;
    boss->shape = FBK_SHAPE_NONE;
    boss->style.remap = NULL;
    boss->dx = -0.2F;
    boss->dy = 0.15F;
    fbk_scene_kill(mission.scene, KIND_BULLET);
    fbk_music_stop(arcade.kit->mixer, 2);
}
