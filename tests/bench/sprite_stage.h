/* The same screen and sprite for fbkit, SDL2 and Allegro 4, and seeded places to draw at. */
#ifndef TESTS_BENCH_SPRITE_STAGE_H
#define TESTS_BENCH_SPRITE_STAGE_H

#include "tests/bench/sdl3.h"

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>

enum { STAGE_WIDTH = 320, STAGE_HEIGHT = 200, PLACES = 512 };

enum sprite_shape { SHAPE_SOLID, SHAPE_DISC, SHAPE_RAGGED, SHAPE_SPARSE };

struct peer_sprite {
    fbk_surface *picture;
    fbk_sprite *fbkit;
    SDL_Surface *sdl_rle, *sdl_plain;
    struct sdl3_surface *sdl3;
    BITMAP *allegro;
    RLE_SPRITE *allegro_rle;
};

struct sprite_stage {
    fbk_surface *screen;
    SDL_Surface *sdl_screen;
    struct sdl3_surface *sdl3_screen;
    BITMAP *allegro_screen;
    struct peer_sprite sprite;
    fbk_point places[PLACES];
};

void sprite_stage_open(struct sprite_stage *stage);
void sprite_stage_close(struct sprite_stage *stage);

fbk_surface *shaped_picture(fbk_random *random, enum sprite_shape shape, int width, int height);

/* Takes over the picture. */
struct peer_sprite peer_sprite_new(const struct sprite_stage *stage, fbk_surface *picture);
void peer_sprite_free(struct peer_sprite *sprite);

/* A sprite is compiled to suit the CPU level, which a game never changes. */
void peer_sprite_recompile(struct peer_sprite *sprite);

/* Gives the stage a new sprite and new places, some of them across the screen's edge. */
void sprite_stage_set(struct sprite_stage *stage, fbk_random *random, fbk_surface *picture);

/*
 * Checks every peer's pixels against ours, and then times the case. Where they are `sampled`, each has its own rule for
 * rounding, so 98% of a peer's pixels must be within a pixel of one of ours. The context begins with a stage. Peers
 * whose names begin with SDL draw on its SDL screen, the others on Allegro's.
 */
void sprite_stage_run(const struct bench_case *work, bool sampled);

#endif
