/* Windows and the desktop. A window keeps the size that was asked for, even in full screen, since the kit does the
 * scaling. */
#include "tools/run/sdl/sdl.h"

static SDL_Window *window;
static Uint32 fullscreen;
static bool vsync;

/* Offered after the screen's own size. */
static const fbk_point usual_modes[] = { { 1280, 720 }, { 1024, 768 }, { 800, 600 }, { 640, 480 }, { 320, 240 } };

SDL_Window *shown_window(void)
{
    return window;
}

SDL_Window *adapted_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    (void)x, (void)y;
    start_bridge();
    if (w <= 0 || h <= 0) w = bridge_screen_size().x, h = bridge_screen_size().y;
    SDL_Window *made =
        sdl.CreateWindow(title, 0, 0, w, h, flags & ~(Uint32)(SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_OPENGL));
    if (!made) return NULL;
    window = made;
    fullscreen = flags & SDL_WINDOW_FULLSCREEN_DESKTOP;
    announce_window();
    return made;
}

void adapted_DestroyWindow(SDL_Window *ended)
{
    if (ended == window) window = NULL;
    sdl.DestroyWindow(ended);
}

int adapted_SetWindowFullscreen(SDL_Window *changed, Uint32 flags)
{
    if (changed == window) fullscreen = flags & SDL_WINDOW_FULLSCREEN_DESKTOP;
    return 0;
}

Uint32 adapted_GetWindowFlags(SDL_Window *asked)
{
    const Uint32 added = fullscreen | SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS;
    return sdl.GetWindowFlags(asked) | (asked && asked == window ? added : 0);
}

/* pygame raises an error when a game asks for full screen, unless this names a system with no windows. */
SDL_bool adapted_GetWindowWMInfo(SDL_Window *asked, SDL_SysWMinfo *info)
{
    if (info) *info = (SDL_SysWMinfo){ .version = info->version, .subsystem = SDL_SYSWM_DIRECTFB };
    return asked && info ? SDL_TRUE : SDL_FALSE;
}

SDL_Renderer *adapted_CreateRenderer(SDL_Window *target, int index, Uint32 flags)
{
    (void)index;
    vsync = flags & SDL_RENDERER_PRESENTVSYNC;
    sdl.SetHint(SDL_HINT_RENDER_DRIVER, "software");
    sdl.SetHint(SDL_HINT_RENDER_VSYNC, "0");
    return sdl.CreateRenderer(target, -1, SDL_RENDERER_SOFTWARE);
}

int adapted_CreateWindowAndRenderer(int w, int h, Uint32 flags, SDL_Window **made, SDL_Renderer **renderer)
{
    *made = adapted_CreateWindow(NULL, 0, 0, w, h, flags);
    *renderer = *made ? adapted_CreateRenderer(*made, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

SDL_GLContext adapted_GL_CreateContext(SDL_Window *target)
{
    fputs("fbkit run: this program asks for OpenGL, which fbkit does not have. Try its software mode, if it has one\n",
          stderr);
    return sdl.GL_CreateContext(target);
}

/* NULL rectangles stand for all of it. */
static void copy_window(SDL_Window *source, const SDL_Rect *rects, int count)
{
    const SDL_Surface *surface = source && source == window ? sdl.GetWindowSurface(source) : NULL;
    if (!surface) return;
    const SDL_Rect whole = { 0, 0, surface->w, surface->h };
    bridge_lock();
    uint8_t *picture = bridge_picture(whole.w, whole.h, FBK_PIXELS_XRGB8888);
    bool is_whole = false;
    for (int i = 0; picture && i < count; i++) {
        const SDL_Rect *rect = rects ? &rects[i] : &whole;
        const int left = SDL_max(rect->x, 0), top = SDL_max(rect->y, 0);
        const int w = SDL_min(rect->x + rect->w, whole.w) - left, h = SDL_min(rect->y + rect->h, whole.h) - top;
        if (w <= 0 || h <= 0) continue;
        is_whole |= w == whole.w && h == whole.h;
        sdl.ConvertPixels(w, h, surface->format->format,
                          (const uint8_t *)surface->pixels + top * surface->pitch +
                              left * surface->format->BytesPerPixel,
                          surface->pitch, SDL_PIXELFORMAT_RGB888, picture + (top * whole.w + left) * 4, whole.w * 4);
    }
    bridge_unlock();
    bridge_end_frame(is_whole && vsync && sdl.GetRenderer(source));
}

int adapted_UpdateWindowSurface(SDL_Window *source)
{
    copy_window(source, NULL, 1);
    return sdl.UpdateWindowSurface(source);
}

int adapted_UpdateWindowSurfaceRects(SDL_Window *source, const SDL_Rect *rects, int count)
{
    copy_window(source, rects, count);
    return sdl.UpdateWindowSurfaceRects(source, rects, count);
}

void adapted_RenderPresent(SDL_Renderer *renderer)
{
    sdl.RenderPresent(renderer);
    if (window && renderer == sdl.GetRenderer(window)) copy_window(window, NULL, 1);
}

static int describe_mode(fbk_point size, SDL_DisplayMode *mode)
{
    if (mode) *mode = (SDL_DisplayMode){ SDL_PIXELFORMAT_RGB888, size.x, size.y, 60, NULL };
    return 0;
}

/* Largest first. Many games insist on 640x480, so that comes before a smaller screen's size. Returns how many there
 * are. */
static int find_mode(int index, SDL_DisplayMode *mode)
{
    start_bridge();
    const fbk_point screen = bridge_screen_size();
    fbk_point sizes[SDL_arraysize(usual_modes) + 2];
    int count = 0;
    if (screen.x < 640 || screen.y < 480)
        sizes[count++] = (fbk_point){ SDL_max(screen.x, 640), SDL_max(screen.y, 480) };
    sizes[count++] = screen;
    for (const fbk_point *usual = usual_modes; usual < usual_modes + SDL_arraysize(usual_modes); usual++)
        if (usual->x <= screen.x && usual->y <= screen.y && (usual->x < screen.x || usual->y < screen.y))
            sizes[count++] = *usual;
    if (index < count) describe_mode(sizes[index], mode);
    return count;
}

int adapted_GetNumDisplayModes(int display)
{
    return sdl.GetNumDisplayModes(display) < 0 ? -1 : find_mode(0, NULL);
}

int adapted_GetDisplayMode(int display, int index, SDL_DisplayMode *mode)
{
    return sdl.GetNumDisplayModes(display) < 0 || index < 0 || index >= find_mode(index, mode) ? -1 : 0;
}

int adapted_GetDesktopDisplayMode(int display, SDL_DisplayMode *mode)
{
    return adapted_GetNumDisplayModes(display) < 0 ? -1 : describe_mode(bridge_screen_size(), mode);
}

int adapted_GetCurrentDisplayMode(int display, SDL_DisplayMode *mode)
{
    return adapted_GetDesktopDisplayMode(display, mode);
}

int adapted_GetDisplayBounds(int display, SDL_Rect *bounds)
{
    SDL_DisplayMode mode;
    if (adapted_GetDesktopDisplayMode(display, &mode) < 0) return -1;
    if (bounds) *bounds = (SDL_Rect){ 0, 0, mode.w, mode.h };
    return 0;
}

int adapted_GetDisplayUsableBounds(int display, SDL_Rect *bounds)
{
    return adapted_GetDisplayBounds(display, bounds);
}
