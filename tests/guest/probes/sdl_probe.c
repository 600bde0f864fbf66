/* An SDL program that knows nothing of fbkit. It prints its events. Keys: R relative mouse, S another size, G OpenGL,
 * K to refuse to quit. */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

static bool refuses;

static void act(SDL_Window *window, SDL_Keycode key)
{
    if (key == SDLK_k) refuses = !refuses;
    if (key == SDLK_r) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (key == SDLK_s) SDL_SetWindowSize(window, 160, 160);
    if (key == SDLK_g) printf("opengl %d\n", SDL_GL_CreateContext(window) != NULL);
}

static void print(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        printf("key %s %d shift %d\n", SDL_GetKeyName(event->key.keysym.sym),
               SDL_GetKeyboardState(NULL)[event->key.keysym.scancode], (SDL_GetModState() & KMOD_SHIFT) != 0);
        break;
    case SDL_TEXTINPUT: printf("text %s\n", event->text.text); break;
    case SDL_MOUSEMOTION: printf("moved %d,%d\n", event->motion.xrel, event->motion.yrel); break;
    case SDL_MOUSEBUTTONDOWN:
        printf("click %d at %d,%d\n", event->button.button, event->button.x, event->button.y);
        break;
    case SDL_FINGERDOWN: printf("finger %.2f,%.2f\n", (double)event->tfinger.x, (double)event->tfinger.y); break;
    case SDL_CONTROLLERDEVICEADDED:
        printf("controller %d\n", SDL_GameControllerOpen(event->cdevice.which) != NULL);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        printf("button %s\n", SDL_GameControllerGetStringForButton(event->cbutton.button));
        break;
    case SDL_QUIT: puts("asked to quit"); break;
    default: break;
    }
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    SDL_DisplayMode desktop;
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) < 0 || SDL_GetDesktopDisplayMode(0, &desktop) < 0) return 1;
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 320, 240, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    printf("desktop %dx%d\n", desktop.w, desktop.h);
    for (bool quit = false; !quit; SDL_RenderPresent(renderer)) {
        for (SDL_Event event; SDL_PollEvent(&event); print(&event)) {
            quit |= event.type == SDL_QUIT && !refuses;
            if (event.type == SDL_KEYDOWN) act(window, event.key.keysym.sym);
        }
        SDL_SetRenderDrawColor(renderer, 0x12, 0x34, 0x56, 0xff);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 0xff, 0x80, 0x00, 0xff);
        SDL_RenderFillRect(renderer, &(SDL_Rect){ 10, 10, 20, 20 });
    }
    SDL_Quit();
    puts("ended");
    return 0;
}
