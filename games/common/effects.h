/* Particles, shakes, flashes and messages. Places are in the world, as arcade.camera sees it. None affects play. */
#ifndef GAMES_COMMON_EFFECTS_H
#define GAMES_COMMON_EFFECTS_H

#include "assets.h"

/* Particles that fly apart and fade down their ramp. Zero means the default. */
struct burst {
    float x, y;
    int count; /* Default: 12. */
    enum ramp ramp;
    float speed;         /* The top speed, in pixels a tick. Default: 2. */
    float angle, spread; /* Their direction, and how far to either side of it. Default: all round. */
    float gravity;
    int ticks;    /* The longest lifetime. Default: 30. */
    int size;     /* Their size at first. Default: 1. */
    bool streaks; /* sparks, drawn as lines */
};

void arcade_burst(struct burst burst);

/* A ring that grows to a radius. */
void arcade_ring(float x, float y, float radius, enum ramp ramp);

/* A few words or a number that float up. */
void arcade_popup(float x, float y, const char *format, ...) FBK_PRINTF(3);

/* A headline that sweeps across the screen, with an optional second line. The texts are copied. */
void arcade_banner(const char *headline, const char *detail);

/* Draws a pool of light or shadow: sends an oval of the screen through a table from arcade_lighter. */
void arcade_light(int x, int y, int radius_x, int radius_y, const fbk_remap *table);

void arcade_shake(float pixels);
void arcade_flash(uint32_t rgb, float amount, int ticks);

/* Hit-stop: freezes the game for a few ticks, so that a blow feels heavy. Presses made meanwhile are kept. */
void arcade_freeze(int ticks);

#endif
