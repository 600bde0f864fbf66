/* fbkit-scroller: Foxfire. A fox crosses three Tiled maps to light the beacon at the end of each. */
#include "scroller.h"

#include <stdio.h>

static void load(void)
{
    sounds_load();
    scenery_load();
    draw_load();
    level_load();
}

static void unload(void)
{
    level_unload();
    draw_unload();
}

static void report(void)
{
    printf("level %d\nlevels_finished %d\nlives %d\nhearts %d\ngems %d\n", game.level + 1, game.levels_finished,
           game.lives, fox.hearts, game.gems);
    printf("enemies_beaten %d\nbricks_broken %d\ncrates_pushed %d\nfox %d %d\n", game.enemies_beaten,
           game.bricks_broken, game.crates_pushed, motion_box(&fox.motion).x, motion_box(&fox.motion).y);
}

int main(int argc, char **argv)
{
    static const struct arcade_game foxfire = {
        .name = "scroller",
        .modes = { { "New game", 1 }, { "Level 2", 1 }, { "Level 3", 1 } },
        .help = { "Run: arrows    Jump: Space    Spin: X    or a pad", "Light the beacon at the end of each land" },
        .keys = { { KEY_A, KEY_D, KEY_W, KEY_S, { KEY_SPACE, KEY_X } }, { .buttons = { KEY_Z, KEY_LEFTSHIFT } } },
        .par = 12000,
        .load = load,
        .unload = unload,
        .start = level_start_game,
        .step = level_step,
        .draw = draw_world,
        .draw_hud = draw_hud,
        .backdrop = draw_backdrop,
        .autopilot = autopilot,
        .report = report,
    };
    return arcade_run(&foxfire, argc, argv);
}
