#include "tests/bench/sdl3.h"

#include <dlfcn.h>

enum { NEAREST = 0 };

struct sdl3_palette;

static struct {
    struct sdl3_palette *palette;
    struct sdl3_palette *(*CreatePalette)(int count);
    bool (*SetPaletteColors)(struct sdl3_palette *palette, const SDL_Color *colors, int first, int count);
    struct sdl3_surface *(*CreateSurfaceFrom)(int width, int height, uint32_t format, void *pixels, int pitch);
    void (*DestroySurface)(struct sdl3_surface *surface);
    bool (*SetSurfacePalette)(struct sdl3_surface *surface, struct sdl3_palette *palette);
    bool (*SetSurfaceColorKey)(struct sdl3_surface *surface, bool on, uint32_t key);
    bool (*SetSurfaceRLE)(struct sdl3_surface *surface, bool on);
    bool (*BlitSurface)(struct sdl3_surface *from, const SDL_Rect *part, struct sdl3_surface *to, const SDL_Rect *at);
    bool (*BlitSurfaceScaled)(struct sdl3_surface *from, const SDL_Rect *part, struct sdl3_surface *to,
                              const SDL_Rect *at, int mode);
} sdl3;

static void find(void *library, const char *name, void *function)
{
    const void *symbol = library ? dlsym(library, name) : NULL;
    bench_require(symbol, name);
    memcpy(function, &symbol, sizeof symbol);
}

#define FIND(name) find(library, "SDL_" #name, &sdl3.name)

__attribute__((constructor)) static void load(void)
{
    const char *path = getenv("SDL3_LIBRARY");
    if (!path || !*path) return;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    FIND(CreatePalette);
    FIND(SetPaletteColors);
    FIND(CreateSurfaceFrom);
    FIND(DestroySurface);
    FIND(SetSurfacePalette);
    FIND(SetSurfaceColorKey);
    FIND(SetSurfaceRLE);
    FIND(BlitSurface);
    FIND(BlitSurfaceScaled);
    sdl3.palette = sdl3.CreatePalette(FBK_COLORS);
}

struct bench_peer sdl3_peer(const char *name, bench_batch *run)
{
    return (struct bench_peer){ name, sdl3.palette ? run : NULL };
}

void sdl3_set_colors(const SDL_Palette *palette)
{
    if (sdl3.palette) sdl3.SetPaletteColors(sdl3.palette, palette->colors, 0, palette->ncolors);
}

struct sdl3_surface *sdl3_view(const SDL_Surface *surface, bool is_sprite)
{
    if (!sdl3.palette) return NULL;
    struct sdl3_surface *view =
        sdl3.CreateSurfaceFrom(surface->w, surface->h, surface->format->format, surface->pixels, surface->pitch);
    bench_require(view, "an SDL3 surface");
    if (surface->format->palette) sdl3.SetSurfacePalette(view, sdl3.palette);
    if (is_sprite)
        bench_require(sdl3.SetSurfaceColorKey(view, true, 0) && sdl3.SetSurfaceRLE(view, true), "an SDL3 sprite");
    return view;
}

void sdl3_free(struct sdl3_surface *surface)
{
    if (surface) sdl3.DestroySurface(surface);
}

void sdl3_blit(struct sdl3_surface *from, struct sdl3_surface *to, int x, int y)
{
    sdl3.BlitSurface(from, NULL, to, &(SDL_Rect){ x, y, 0, 0 });
}

void sdl3_stretch(struct sdl3_surface *from, struct sdl3_surface *to)
{
    sdl3.BlitSurfaceScaled(from, NULL, to, NULL, NEAREST);
}
