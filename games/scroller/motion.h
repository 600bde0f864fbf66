/* How the fox runs and jumps. It changes nothing but its own struct, so the autopilot can try moves on a copy. */
#ifndef GAMES_SCROLLER_MOTION_H
#define GAMES_SCROLLER_MOTION_H

#include "../common/controls.h"

#include <fbkit.h>

/* The `flags` property of tiles in common.tsx. */
enum { TILE_WATER = FBK_OWN_FLAG, TILE_SPIKES = 512, TILE_SPRING = 1024, TILE_GEM = 2048, TILE_HEART = 4096 };

enum { FOX_WIDTH = 10, FOX_HEIGHT = 20 };

struct motion {
    fbk_body body;
    fbk_contact contact;
    int coyote_ticks; /* for which a jump still works after running off an edge */
    int buffer_ticks; /* for which a press that came too early is remembered */
    bool sprung;      /* rising, at a height that the button does not decide */

    /* What happened in the last step. */
    bool jumped;
    float landing_speed;
    fbk_spot spring;
};

struct motion motion_standing_at(fbk_point feet);
void motion_step(struct motion *motion, const fbk_map *map, const struct arcade_controls *controls);
bool motion_grounded(const struct motion *motion);
fbk_rect motion_box(const struct motion *motion);

/* Water and spikes only count once the feet are well into their cell. */
bool motion_sunk_in(const struct motion *motion, const fbk_map *map, unsigned flags);

#endif
