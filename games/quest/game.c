/* What the shared screens need to know of the game. */
#include "quest.h"

#include <stdio.h>

static void load(void)
{
    sounds_load();
    art_load();
    play_load();
}

static void report(void)
{
    const struct progress *progress = &quest.progress;
    printf("land %s\nnight %d\nnights %d\nhearts %d\ncoins %d\n", progress->land == ISLAND ? "island" : "temple",
           sky_is_night(), quest.nights, quest.hearts, (int)progress->coins);
    printf("sword %d\nflowers %d\nbraziers %d\nmoon %d\n", (int)progress->has_sword, progress_count(progress->flowers),
           progress_count(progress->braziers), (int)progress->has_moon);
    printf("foes_beaten %d\nbushes_cut %d\npages_read %d\n", quest.foes_beaten, quest.bushes_cut, quest.pages_read);
    if (quest.hero) printf("hero %d %d\n", feet_of(quest.hero).x, feet_of(quest.hero).y);
}

/* A player who just presses fire must not lose the saved game to a new one. */
static int usual_mode(void)
{
    return progress_is_saved() ? CONTINUE : NEW_GAME;
}

const struct arcade_game moonwell = {
    .name = "quest",
    .modes = { { "New game", 1 }, { "Continue", 1 } },
    .help = { "Walk: arrows    Talk and sword: Space    or a pad", "Bring the stolen moon back to the well" },
    .keys = { { KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, { KEY_SPACE } }, { KEY_A, KEY_D, KEY_W, KEY_S, { 0 } } },
    .buttons = { "Sword" },
    .tints = true,
    .par = 12000,
    .load = load,
    .unload = play_unload,
    .start = play_start,
    .step = play_step,
    .draw = draw_world,
    .draw_hud = draw_hud,
    .backdrop = play_draw_backdrop,
    .usual_mode = usual_mode,
    .autopilot = autopilot,
    .report = report,
};
