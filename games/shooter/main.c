/* fbkit-shooter: Nova Lance. Three sectors of waves, and then the boss. */
#include "shooter.h"

#include <stdio.h>

struct mission mission;

static const fbk_sheet *icons;

static void load(void)
{
    mission.scene = arcade_scene(&(fbk_scene){ .overlay = true, .world = { 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT } });
    icons = arcade_sheet("icons.png", 12, 10);
    scenery_load();
    enemies_load();
    waves_load();
    blasts_load();
    ship_load();
}

static void start(void)
{
    fbk_scene_kill(mission.scene, FBK_ANY_KIND);
    mission = (struct mission){ .scene = mission.scene, .lives = 3, .power = 1, .bombs = 2 };
    ship_launch();
}

static void step(void)
{
    waves_step();
    fbk_scene_step(mission.scene);
    mission.ticks++;

    const bool flying = fbk_scene_actor(mission.scene, mission.ship);
    mission.waiting = flying && !mission.boss_beaten ? 0 : mission.waiting + 1;
    if (mission.boss_beaten && mission.waiting == 5 * SECOND) {
        arcade.score += 5000 * mission.lives + 1000 * mission.bombs;
        arcade_finish(true, "Mission complete");
    } else if (!mission.boss_beaten && mission.waiting == 80) {
        if (mission.lives)
            ship_launch();
        else
            arcade_finish(false, "Game over");
    }
}

static void draw(void)
{
    scenery_draw(mission.ticks);
    fbk_scene_draw(arcade.screen, mission.scene);
}

static void draw_hud(void)
{
    arcade_dim(0, 0, SCREEN_WIDTH, SKY_TOP - 1);
    arcade_text(4, 2, FACE_GOLD, FBK_ALIGN_LEFT, "%06d", arcade.score);
    arcade_text(SCREEN_WIDTH - 3, 2, FACE_DIM, FBK_ALIGN_RIGHT, "Best %06d", arcade_best_score());
    for (int i = 0; i < mission.lives; i++) fbk_blit(arcade.screen, icons->sprites[0], 58 + 13 * i, 2);
    for (int i = 0; i < mission.bombs; i++) fbk_blit(arcade.screen, icons->sprites[1], 100 + 9 * i, 2);
    arcade_text(152, 2, FACE_DIM, FBK_ALIGN_LEFT, "Power");
    for (int i = 0; i < MOST_POWER; i++)
        arcade_gauge((fbk_rect){ 194 + 8 * i, 3, 7, 7 }, 1, i < mission.power ? RAMP_TEAL : RAMP_NIGHT);

    const fbk_actor *boss = fbk_scene_actor(mission.scene, mission.boss);
    if (!boss || mission.boss_beaten) return;
    arcade_panel(78, 189, 164, 8);
    arcade_gauge((fbk_rect){ 80, 191, 160, 4 }, (float)boss->value[HEALTH] / BOSS_HEALTH, RAMP_RED);
}

static void report(void)
{
    printf("boss_beaten %d\nlives %d\npower %d\nkills %d\nenemies %d\n", mission.boss_beaten, mission.lives,
           mission.power, mission.kills, fbk_scene_count(mission.scene, KIND_ENEMY));
}

int main(int argc, char **argv)
{
    static const struct arcade_game shooter = {
        .name = "shooter",
        .modes = { { "Start", 1 } },
        .help = { "Fly: arrows    Fire: Space or Z    Bomb: X", "Pad: the lower button fires, the left one bombs" },
        .keys = { { KEY_A, KEY_D, KEY_W, KEY_S, { KEY_SPACE, KEY_LEFTSHIFT } }, { .buttons = { KEY_Z, KEY_X } } },
        .par = 48000,
        .load = load,
        .start = start,
        .step = step,
        .draw = draw,
        .draw_hud = draw_hud,
        .backdrop = scenery_draw_title,
        .autopilot = autopilot,
        .report = report,
    };
    return arcade_run(&shooter, argc, argv);
}
