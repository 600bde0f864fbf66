/* The mouse, its cursor, and touch. SDL's dummy driver has none of them, so their state is kept here. */
#include "tools/run/sdl/sdl.h"

#include <fbkit/pointer.h>

enum { TOUCH_DEVICE = 1 };

/* The bridge draws every cursor as an arrow. All that matters of one is whether it is blank. */
struct SDL_Cursor {
    char unused;
};

static SDL_Cursor arrow, blank;
static struct {
    fbk_point at, moved;
    Uint32 buttons;
    bool relative, hidden, blank;
} mouse;

void deliver_mouse_event(const fbk_event *event)
{
    static const Uint8 buttons[] = { 0, SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE };
    const Uint32 id = sdl.GetWindowID(shown_window());
    SDL_Event out;
    if (event->type == FBK_EVENT_WHEEL) {
        out = (SDL_Event){ .wheel = { .type = SDL_MOUSEWHEEL, .windowID = id, .x = event->dx, .y = event->dy } };
#if SDL_VERSION_ATLEAST(2, 0, 18)
        out.wheel.preciseX = (float)event->dx;
        out.wheel.preciseY = (float)event->dy;
#endif
    } else if (event->type == FBK_EVENT_POINTER) {
        /* An event with no time is the program's own warp, which is no motion of the hand. */
        const fbk_point by = { event->time ? event->dx : 0, event->time ? event->dy : 0 };
        mouse.at = (fbk_point){ event->x, event->y };
        mouse.moved = (fbk_point){ mouse.moved.x + by.x, mouse.moved.y + by.y };
        out = (SDL_Event){ .motion = { SDL_MOUSEMOTION, 0, id, 0, mouse.buttons, event->x, event->y, by.x, by.y } };
    } else {
        const Uint8 button = buttons[bridge_mouse_button(event->code)];
        const bool down = event->value != FBK_UP;
        mouse.at = (fbk_point){ event->x, event->y };
        mouse.buttons = down ? mouse.buttons | SDL_BUTTON(button) : mouse.buttons & ~(Uint32)SDL_BUTTON(button);
        out = (SDL_Event){ .button = { down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, 0, id, 0, button, down, 1, 0,
                                       event->x, event->y } };
    }
    sdl.PushEvent(&out);
}

void deliver_touch(const fbk_event *event)
{
    static const Uint32 types[] = {
        [FBK_UP] = SDL_FINGERUP, [FBK_DOWN] = SDL_FINGERDOWN, [FBK_AGAIN] = SDL_FINGERMOTION
    };
    static fbk_point last[FBK_TOUCHES];
    int w = 1, h = 1;
    sdl.GetWindowSize(shown_window(), &w, &h);
    const fbk_point from = event->value == FBK_DOWN ? (fbk_point){ event->x, event->y } : last[event->code];
    last[event->code] = (fbk_point){ event->x, event->y };
    sdl.PushEvent(
        &(SDL_Event){ .tfinger = { types[event->value], 0, TOUCH_DEVICE, event->code, (float)event->x / (float)w,
                                   (float)event->y / (float)h, (float)(event->x - from.x) / (float)w,
                                   (float)(event->y - from.y) / (float)h, 1, sdl.GetWindowID(shown_window()) } });
}

int adapted_GetNumTouchDevices(void)
{
    return bridge_has_touch();
}

SDL_TouchID adapted_GetTouchDevice(int index)
{
    return index == 0 && bridge_has_touch() ? TOUCH_DEVICE : 0;
}

static Uint32 report(fbk_point point, int *x, int *y)
{
    if (x) *x = point.x;
    if (y) *y = point.y;
    return mouse.buttons;
}

Uint32 adapted_GetMouseState(int *x, int *y)
{
    return report(mouse.at, x, y);
}

Uint32 adapted_GetGlobalMouseState(int *x, int *y)
{
    return report(mouse.at, x, y);
}

Uint32 adapted_GetRelativeMouseState(int *x, int *y)
{
    const fbk_point moved = mouse.moved;
    mouse.moved = (fbk_point){ 0 };
    return report(moved, x, y);
}

SDL_Window *adapted_GetMouseFocus(void)
{
    return shown_window();
}

void adapted_WarpMouseInWindow(SDL_Window *window, int x, int y)
{
    (void)window;
    mouse.at = (fbk_point){ x, y };
    bridge_move_pointer(x, y);
}

static void update_cursor(void)
{
    bridge_lock();
    bridge_show_cursor(!mouse.hidden && !mouse.relative && !mouse.blank);
    bridge_unlock();
}

int adapted_SetRelativeMouseMode(SDL_bool relative)
{
    mouse.relative = relative;
    update_cursor();
    return 0;
}

SDL_bool adapted_GetRelativeMouseMode(void)
{
    return mouse.relative ? SDL_TRUE : SDL_FALSE;
}

int adapted_ShowCursor(int toggle)
{
    const bool was_shown = !mouse.hidden;
    if (toggle != SDL_QUERY) mouse.hidden = !toggle;
    update_cursor();
    return was_shown;
}

SDL_Cursor *adapted_CreateCursor(const Uint8 *data, const Uint8 *mask, int w, int h, int hot_x, int hot_y)
{
    (void)hot_x, (void)hot_y;
    for (int i = 0; i < (w + 7) / 8 * h; i++)
        if (data[i] | mask[i]) return &arrow;
    return &blank;
}

SDL_Cursor *adapted_CreateColorCursor(SDL_Surface *picture, int hot_x, int hot_y)
{
    (void)hot_x, (void)hot_y;
    if (!picture || picture->format->BytesPerPixel != 4 || !picture->format->Amask) return &arrow;
    for (int i = 0; i < picture->h * picture->pitch / 4; i++)
        if (((const Uint32 *)picture->pixels)[i] & picture->format->Amask) return &arrow;
    return &blank;
}

SDL_Cursor *adapted_CreateSystemCursor(SDL_SystemCursor shape)
{
    (void)shape;
    return &arrow;
}

void adapted_SetCursor(SDL_Cursor *cursor)
{
    if (cursor) mouse.blank = cursor == &blank;
    update_cursor();
}

void adapted_FreeCursor(SDL_Cursor *cursor)
{
    (void)cursor;
}
