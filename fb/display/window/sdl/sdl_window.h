/* The inside of the window module. All of it runs on the window's thread. */
#ifndef FB_DISPLAY_WINDOW_SDL_SDL_WINDOW_H
#define FB_DISPLAY_WINDOW_SDL_SDL_WINDOW_H

#include "fb/display/window/module.h"

#include <SDL.h>
#include <fbkit/palette.h>
#include <fbkit/pointer.h>

struct sdl_window {
    struct fbk_window *shared;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    struct fbk_window_page page; /* the last one. Its pointers are no longer valid */
    SDL_FRect place;             /* of the page, as fractions of the window */

    int locks;
    struct finger {
        bool down;
        SDL_TouchID device;
        SDL_FingerID id;
    } fingers[FBK_TOUCHES];
};

/* Tells the library of an event from the keyboard, mouse or touch screen, or of the focus. Ignores other events. */
void sdl_window_pass_input(struct sdl_window *it, const SDL_Event *event);

#endif
