/* fbkit-brawl: Iron Alley. One player fights through three rooms; two fight each other, a round in each. */
#include "brawl.h"

#include <stdio.h>

static void load(void)
{
    bout_load();
    draw_load();
}

static struct arcade_controls autopilot(void)
{
    return computer_play(&brawl.fighters[0], 90);
}

static void report(void)
{
    printf("room %d\nknockouts %d\nhealth %d\nrounds %d %d\n", brawl.scene->room, brawl.knockouts,
           brawl.fighters[0].health, brawl.rounds_won[0], brawl.rounds_won[1]);
}

int main(int argc, char **argv)
{
    static const struct arcade_game game = {
        .name = "brawl",
        .modes = { { "1 player", 1 }, { "2 players", 2 } },
        .help = { "Move, punch, kick, jump: WASD F G H or arrows J K L",
                  "Back away to block. Keep punching for a combination" },
        .keys = { { KEY_A, KEY_D, KEY_W, KEY_S, { KEY_F, KEY_G, KEY_H } }, { .buttons = { KEY_J, KEY_K, KEY_L } } },
        .par = 24000,
        .load = load,
        .start = bout_start,
        .step = bout_step,
        .draw = draw_fight,
        .draw_hud = draw_gauges,
        .backdrop = draw_title,
        .autopilot = autopilot,
        .report = report,
    };
    return arcade_run(&game, argc, argv);
}
