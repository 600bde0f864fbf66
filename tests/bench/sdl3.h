/* SDL3, where pkg-config found it. Its names clash with SDL2's, so it is loaded at run time, and shares their pixels.
 */
#ifndef TESTS_BENCH_SDL3_H
#define TESTS_BENCH_SDL3_H

#include "tests/bench/harness.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

struct sdl3_surface;

/* The peer, or none if there is no SDL3: so it goes last in a case's list. */
struct bench_peer sdl3_peer(const char *name, bench_batch *run);

/* Of all 8-bit views. */
void sdl3_set_colors(const SDL_Palette *palette);

/* NULL if there is no SDL3. A sprite has index 0 as its key, and is run-length encoded. */
struct sdl3_surface *sdl3_view(const SDL_Surface *surface, bool is_sprite);
void sdl3_free(struct sdl3_surface *surface);

void sdl3_blit(struct sdl3_surface *from, struct sdl3_surface *to, int x, int y);
void sdl3_stretch(struct sdl3_surface *from, struct sdl3_surface *to);

#endif
