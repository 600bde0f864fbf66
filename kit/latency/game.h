/* FBKIT_LATENCY: a game's own report of the time from each press to its flip. Every call accepts NULL. */
#ifndef KIT_LATENCY_GAME_H
#define KIT_LATENCY_GAME_H

#include <fbkit/kit.h>

struct fbk_game_latency;

/* Opens the report's file. *result stays NULL if the setting is unset. */
int fbk_game_latency_open(struct fbk_game_latency **result);

/* Call these in each frame: after presenting, and after taking input. */
void fbk_game_latency_presented(struct fbk_game_latency *latency, const fbk_kit *kit);
void fbk_game_latency_took_input(struct fbk_game_latency *latency, const fbk_kit *kit);

/* Call the first before the display closes. The second writes the report, which may be for the terminal. */
void fbk_game_latency_stop(struct fbk_game_latency *latency, const fbk_kit *kit);
int fbk_game_latency_close(struct fbk_game_latency *latency);

#endif
