/* The program around a game: its options and its loop. */
#include "cabinet.h"

#include <stdio.h>
#include <string.h>

enum { QUICK_SHARE = 31, QUICK_MUSIC_TICKS = 64 };

struct arcade arcade;
struct cabinet cabinet;

struct options {
    bool autoplay, random, quick, report;
};

static int usage(FILE *stream, int status)
{
    fprintf(stream,
            "Usage: fbkit-%s [--autoplay | --random] [--quick] [--report]\n"
            "  --autoplay  the computer plays one game on a made-up pad, which FBKIT_RECORD can record\n"
            "  --random    seeded random input\n"
            "  --quick     draw, and play music, only one part in %d of the time\n"
            "  --report    print the game's state at the end\n",
            cabinet.game->name, QUICK_SHARE);
    return status;
}

static void report(void)
{
    static const char *const pages[] = { "title", "play", "pause", "ending", "name", "scores", "controls" };
    printf("frames %llu\npage %s\ndemo %d\nplayers %d\nfinished %d\nwon %d\nscore %d\n",
           (unsigned long long)arcade.kit->ticks + 1, pages[cabinet.page], arcade.demo, arcade.players,
           cabinet.finished_games, cabinet.won, arcade.score);
    printf("stick %g %g\nfire %d\n", (double)arcade.controls[0].x, (double)arcade.controls[0].y,
           arcade.controls[0].held[BUTTON_A]);
    scores_report();
    cabinet.game->report();
}

float arcade_random(float low, float high)
{
    return fbk_random_float(arcade.kit->random, low, high);
}

int arcade_run(const struct arcade_game *game, int argc, char **argv)
{
    struct options options = { 0 };
    cabinet = (struct cabinet){ .game = game };
    arcade = (struct arcade){ 0 };
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--autoplay") == 0)
            options.autoplay = true;
        else if (strcmp(argv[i], "--random") == 0)
            options.random = true;
        else if (strcmp(argv[i], "--quick") == 0)
            options.quick = true;
        else if (strcmp(argv[i], "--report") == 0)
            options.report = true;
        else
            return strcmp(argv[i], "--help") == 0 ? usage(stdout, 0) : usage(stderr, 2);
    }

    char rehearsal[64]; /* a simulated player must not replace a real one's saves */
    snprintf(rehearsal, sizeof rehearsal, "fbkit-%s-rehearsal", game->name);
    if (options.autoplay || options.random) fbk_save_set_game(rehearsal);

    arcade.kit = fbk_open(
        &(fbk_config){ .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .keep_escape = true, .pause_hidden = true });
    if (!arcade.kit) return fbk_perror(game->name);
    arcade.screen = arcade.kit->screen;
    if (game->tints) fbk_palette_tint(arcade.kit->palette, 0, 0, 0);
    cabinet.ramps = arcade_image("palette.png");
    controls_bind();
    scores_load();
    pages_load();
    game->load();
    lettering_load(); /* last, as the panels' darkening table needs all the colours */
    pages_turn(PAGE_TITLE);

    while (fbk_frame(arcade.kit)) {
        pages_step();
        if (!options.quick || arcade.kit->ticks % QUICK_SHARE == 0) pages_draw();
        if (options.quick)
            fbk_group_pause(arcade.kit->mixer, FBK_MUSIC, arcade.kit->ticks / QUICK_MUSIC_TICKS % QUICK_SHARE != 0);
        if (options.autoplay) rehearse_autoplay();
        if (options.random) rehearse_random();
    }

    scores_close();
    if (options.report) report();
    if (game->unload) game->unload();
    pages_free();
    assets_free();
    return fbk_close(arcade.kit) < 0 ? fbk_perror(game->name) : 0;
}
