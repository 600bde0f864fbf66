/* Runs a game under a script, which stands in for all its drawing and so gets a turn in every frame. */
#ifndef TESTS_UNIT_GAMES_SCRIPT_H
#define TESTS_UNIT_GAMES_SCRIPT_H

#include "games/common/cabinet.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <unistd.h>

static inline void draw_nothing(void)
{
}

/* It uses the files of the game named `game.name`, and keeps its saves in a home of that name. */
static inline void run_script(struct arcade_game game, void (*script)(void), const char *home)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/share/fbkit-%s", getenv("BUILD"), game.name);
    assert_int_equal(chdir(path), 0);
    snprintf(path, sizeof path, "%s/%s", getenv("SCRATCH"), home);
    setenv("XDG_DATA_HOME", path, 1);
    game.draw = game.backdrop = script;
    game.draw_hud = draw_nothing;
    assert_int_equal(arcade_run(&game, 1, NULL), 0);
}

static inline void tap_key(int key)
{
    fbk_inject_key(arcade.kit->input, key, true);
    fbk_inject_key(arcade.kit->input, key, false);
}

static inline void tap_button(int player, fbk_button button)
{
    fbk_inject_button(arcade.kit->input, player, (int)button, true);
    fbk_inject_button(arcade.kit->input, player, (int)button, false);
}

#endif
