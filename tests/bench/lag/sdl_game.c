/*
 * tests/guest/programs/lag_game.c, written with SDL_Renderer and vsync. The guest has no GPU, and scaling a whole
 * picture in Mesa's software would make SDL miss blanks. So it draws only the two patches, which costs about what a GPU
 * would.
 */
#include "tests/support/workload.h"

#include <SDL.h>

static void fill_patch(SDL_Renderer *renderer, int x, int count)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)count, (Uint8)count, (Uint8)count, SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(renderer, &(SDL_Rect){ x, 224, 32, 32 });
}

int main(int argc, char **argv)
{
    (void)argc;
    struct workload load = workload_read(argv);
    SDL_Init(SDL_INIT_VIDEO);
    SDL_ShowCursor(SDL_DISABLE);
    SDL_Window *window = SDL_CreateWindow("lag", 0, 0, 640, 480, SDL_WINDOW_FULLSCREEN_DESKTOP);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    for (int frame = 0, presses = 0;; frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            presses += event.type == SDL_KEYDOWN && !event.key.repeat;
            if (event.type != SDL_QUIT) continue;
            SDL_Quit();
            return 0;
        }
        workload_run(&load, frame);
        fill_patch(renderer, 288, presses);
        fill_patch(renderer, 320, frame);
        SDL_RenderPresent(renderer);
    }
}
