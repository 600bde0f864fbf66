/* fbkit-pong: first to 11. A bat that moves as it strikes puts spin on the ball, which then curves. */
#include "pong.h"

#include <stdio.h>

static void load(void)
{
    match_load();
    draw_load();
}

static void report(void)
{
    printf("points %d %d\nlongest_rally %d\nbats %d %d\n", match.bats[LEFT].points, match.bats[RIGHT].points,
           match.longest_rally, fbk_round(match.bats[LEFT].y), fbk_round(match.bats[RIGHT].y));
}

int main(int argc, char **argv)
{
    static const struct arcade_game pong = {
        .name = "pong",
        .modes = { { "1 player", 1 }, { "2 players", 2 } },
        .help = { "Left bat: A Z    Right bat: K M    or pads", "Strike on the move to bend the ball" },
        .keys = { { .up = KEY_A, .down = KEY_Z }, { .up = KEY_K, .down = KEY_M } },
        .par = 4000,
        .load = load,
        .start = match_start,
        .step = match_step,
        .draw = draw_court,
        .draw_hud = draw_scoreboard,
        .backdrop = draw_backdrop,
        .autopilot = computer_autopilot,
        .report = report,
    };
    return arcade_run(&pong, argc, argv);
}
