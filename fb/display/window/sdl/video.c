/* The window module: connecting to the desktop, showing pages, and the loop that serves both. */
#include "core/memory.h"
#include "fb/display/layout.h"
#include "fb/display/window/sdl/sdl_window.h"

static bool fail(struct sdl_window *it)
{
    SDL_strlcpy(it->shared->failure, *SDL_GetError() ? SDL_GetError() : "SDL failed", sizeof it->shared->failure);
    return false;
}

/* Left to choose, SDL could take the console, or draw nowhere. X11 comes first since it always gives a title bar. */
static bool connect_to_desktop(struct sdl_window *it)
{
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_TOUCH_MOUSE_EVENTS, "0", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_SCALE_QUALITY, "nearest", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    const bool wayland_first = asked && SDL_strcasecmp(asked, "wayland") == 0;
    for (int attempt = 0; attempt < 2; attempt++) {
        const bool wayland = attempt != wayland_first;
        const char *address = SDL_getenv(wayland ? "WAYLAND_DISPLAY" : "DISPLAY");
        it->shared->driver = wayland ? "wayland" : "x11";
        if (!address || !*address || SDL_VideoInit(it->shared->driver) < 0) continue;
        SDL_DisplayMode mode;
        if (SDL_GetDesktopDisplayMode(0, &mode) == 0) it->shared->refresh_hz = mode.refresh_rate;
        SDL_ShowCursor(SDL_DISABLE); /* as on the console, a game draws its own pointer */
        SDL_StartTextInput();
        return true;
    }
    SDL_SetError("no desktop answers at DISPLAY or WAYLAND_DISPLAY");
    return fail(it);
}

static fbk_rect area_in(const struct fbk_window_page *page, struct fbk_size room)
{
    const struct fbk_size upright = fbk_size_rotated((struct fbk_size){ page->width, page->height }, page->rotate);
    return fbk_layout_area(upright, room, 0, page->rotate, page->scale);
}

/* It starts as large as fits in most of the desktop. */
static bool open_window(struct sdl_window *it, const struct fbk_window_page *page)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) < 0 || desktop.w < 2 || desktop.h < 2)
        desktop = (SDL_Rect){ 0, 0, 1280, 720 };
    const fbk_rect size = area_in(page, (struct fbk_size){ desktop.w * 7 / 8, desktop.h * 7 / 8 });
    const fbk_rect place = it->shared->place.w > 0
                               ? it->shared->place
                               : (fbk_rect){ SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.w, size.h };
    const Uint32 flags =
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (it->shared->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (!it->window) it->window = SDL_CreateWindow(it->shared->title, place.x, place.y, place.w, place.h, flags);
    it->renderer = it->window ? SDL_CreateRenderer(it->window, -1, 0) : NULL;
    return it->renderer;
}

static void draw(struct sdl_window *it)
{
    struct fbk_size room;
    if (!it->texture || SDL_GetRendererOutputSize(it->renderer, &room.width, &room.height) < 0 || room.width < 1 ||
        room.height < 1)
        return;
    const fbk_rect area = area_in(&it->page, room);
    const float width = (float)room.width, height = (float)room.height;
    it->place =
        (SDL_FRect){ (float)area.x / width, (float)area.y / height, (float)area.w / width, (float)area.h / height };
    SDL_SetRenderDrawColor(it->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(it->renderer);
    SDL_RenderCopy(it->renderer, it->texture, NULL, &(SDL_Rect){ area.x, area.y, area.w, area.h });
    SDL_RenderPresent(it->renderer);
}

static Uint32 format_of(int bits)
{
    switch (bits) {
    case 8: return SDL_PIXELFORMAT_INDEX8;
    case 15: return SDL_PIXELFORMAT_RGB555;
    case 16: return SDL_PIXELFORMAT_RGB565;
    case 24: return SDL_PIXELFORMAT_BGR24;
    default: return SDL_PIXELFORMAT_RGB888;
    }
}

static bool copy_to_texture(struct sdl_window *it, const struct fbk_window_page *page)
{
    SDL_Surface *to, *from = SDL_CreateRGBSurfaceWithFormatFrom(page->pixels, page->width, page->height, page->bits,
                                                                page->pitch, format_of(page->bits));
    if (from && from->format->palette) {
        SDL_Color colors[FBK_COLORS];
        for (int i = 0; i < FBK_COLORS; i++)
            colors[i] = (SDL_Color){ (Uint8)(page->rgb[i] >> 16), (Uint8)(page->rgb[i] >> 8), (Uint8)page->rgb[i],
                                     SDL_ALPHA_OPAQUE };
        SDL_SetPaletteColors(from->format->palette, colors, 0, FBK_COLORS);
    }
    const bool locked = from && SDL_LockTextureToSurface(it->texture, NULL, &to) == 0;
    const bool copied = locked && SDL_BlitSurface(from, NULL, to, NULL) == 0;
    if (locked) SDL_UnlockTexture(it->texture);
    SDL_FreeSurface(from);
    return copied;
}

static bool show(struct sdl_window *it, const struct fbk_window_page *page)
{
    *it->shared->failure = 0;
    if (!it->renderer && !open_window(it, page)) return fail(it);
    if (!it->texture || page->width != it->page.width || page->height != it->page.height) {
        if (it->texture) SDL_DestroyTexture(it->texture);
        it->texture = SDL_CreateTexture(it->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, page->width,
                                        page->height);
    }
    it->page = *page;
    if (!it->texture || !copy_to_texture(it, page)) return fail(it);
    draw(it);
    return true;
}

static bool is_full_screen_key(const SDL_Event *event)
{
    const SDL_Keysym key = event->key.keysym;
    return event->type == SDL_KEYDOWN && key.scancode == SDL_SCANCODE_RETURN && key.mod & KMOD_LALT;
}

static void serve(struct sdl_window *it, const SDL_Event *event)
{
    if (event->type == SDL_USEREVENT) {
        show(it, event->user.data1);
        sem_post(&it->shared->done);
    } else if (is_full_screen_key(event)) {
        const bool is_full = SDL_GetWindowFlags(it->window) & SDL_WINDOW_FULLSCREEN;
        if (!event->key.repeat) SDL_SetWindowFullscreen(it->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (event->type == SDL_WINDOWEVENT && (event->window.event == SDL_WINDOWEVENT_EXPOSED ||
                                                  event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)) {
        draw(it);
    } else if (event->type == SDL_QUIT) {
        it->shared->send(&(struct fbk_window_event){ .type = FBK_WINDOW_CLOSE });
    } else {
        sdl_window_pass_input(it, event);
    }
}

static void report_place(const struct sdl_window *it)
{
    fbk_rect *place = &it->shared->place;
    if (!it->window || SDL_GetWindowFlags(it->window) & SDL_WINDOW_FULLSCREEN) return;
    SDL_GetWindowPosition(it->window, &place->x, &place->y);
    SDL_GetWindowSize(it->window, &place->w, &place->h);
    /* A new window is placed by its frame's corner. */
    int top = 0, left = 0;
    SDL_GetWindowBordersSize(it->window, &top, &left, NULL, NULL);
    place->x -= left;
    place->y -= top;
}

static void run(struct fbk_window *shared)
{
    struct sdl_window it = { .shared = shared, .place = { 0, 0, 1, 1 } };
    const bool connected = connect_to_desktop(&it);
    sem_post(&shared->done);
    for (SDL_Event event; connected;) {
        if (!SDL_WaitEvent(&event)) continue;
        if (event.type == SDL_USEREVENT && !event.user.data1) break;
        serve(&it, &event);
    }
    report_place(&it);
    if (it.renderer) SDL_DestroyRenderer(it.renderer);
    if (it.window) SDL_DestroyWindow(it.window);
    SDL_VideoQuit();
}

static bool request(struct fbk_window_page *page)
{
    return SDL_PushEvent(&(SDL_Event){ .user = { .type = SDL_USEREVENT, .data1 = page } }) > 0;
}

__attribute__((visibility("default"))) const struct fbk_window_module FBK_WINDOW_MODULE = { run, request };
