/* The kit's events wait in a queue, and become SDL's on the program's own thread, whenever it pumps. */
#include "core/text/utf8.h"
#include "tools/run/sdl/sdl.h"

enum { QUEUE_LENGTH = 1024, FIRST_MODIFIER = SDL_SCANCODE_LCTRL };

static fbk_event queue[QUEUE_LENGTH];
static unsigned queued, delivered;

static void enqueue(const fbk_event *event, const fbk_event *next)
{
    (void)next;
    bridge_lock();
    /* A program that does not pump loses motion first, so that no key stays down. */
    const unsigned room =
        event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_QUIT ? QUEUE_LENGTH : QUEUE_LENGTH / 2;
    if (queued - delivered < room) queue[queued++ % QUEUE_LENGTH] = *event;
    bridge_unlock();
}

static bool dequeue(fbk_event *event)
{
    bridge_lock();
    const bool any = delivered != queued;
    if (any) *event = queue[delivered++ % QUEUE_LENGTH];
    bridge_unlock();
    return any;
}

void start_bridge(void)
{
    bridge_start(&(struct bridge_hooks){ .event = enqueue });
}

void announce_window(void)
{
    static const Uint8 news[] = { SDL_WINDOWEVENT_ENTER, SDL_WINDOWEVENT_FOCUS_GAINED, SDL_WINDOWEVENT_EXPOSED };
    for (size_t i = 0; i < sizeof news; i++)
        sdl.PushEvent(&(SDL_Event){
            .window = { .type = SDL_WINDOWEVENT, .windowID = sdl.GetWindowID(shown_window()), .event = news[i] } });
    adapted_ShowCursor(adapted_ShowCursor(SDL_QUERY));
}

static void set_modifiers(unsigned mask, bool on)
{
    sdl.SetModState((SDL_Keymod)(on ? sdl.GetModState() | mask : sdl.GetModState() & ~mask));
}

static void deliver_key(const fbk_event *event)
{
    static const unsigned modifiers[] = { KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                          KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI };
    const SDL_Scancode scancode = (SDL_Scancode)fbk_key_to_usage(event->code);
    if (!scancode) return;
    const bool down = event->value != FBK_UP;
    /* Programs keep the pointer to SDL's own array, so that is the one to change. */
    const Uint8 *given = sdl.GetKeyboardState(NULL);
    Uint8 *held;
    memcpy(&held, &given, sizeof held);
    held[scancode] = down;
    if ((int)scancode >= FIRST_MODIFIER) set_modifiers(modifiers[scancode - FIRST_MODIFIER], down);
    sdl.PushEvent(&(SDL_Event){ .key = { .type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                         .windowID = sdl.GetWindowID(shown_window()),
                                         .state = down,
                                         .repeat = event->value == FBK_AGAIN,
                                         .keysym = { .scancode = scancode,
                                                     .sym = sdl.GetKeyFromScancode(scancode),
                                                     .mod = (Uint16)sdl.GetModState() } } });
}

static void deliver_text(const fbk_event *event)
{
    SDL_Event text = { .text = { .type = SDL_TEXTINPUT, .windowID = sdl.GetWindowID(shown_window()) } };
    fbk_utf8_encode((uint32_t)event->value, text.text.text);
    if (sdl.EventState(SDL_TEXTINPUT, SDL_QUERY)) sdl.PushEvent(&text);
}

static void deliver(const fbk_event *event)
{
    switch (event->type) {
    case FBK_EVENT_KEY: (bridge_mouse_button(event->code) ? deliver_mouse_event : deliver_key)(event); break;
    case FBK_EVENT_TEXT: deliver_text(event); break;
    case FBK_EVENT_LOCKS:
        set_modifiers(KMOD_CAPS, bridge_locks(event).caps);
        set_modifiers(KMOD_NUM, bridge_locks(event).num);
        break;
    case FBK_EVENT_POINTER:
    case FBK_EVENT_WHEEL: deliver_mouse_event(event); break;
    case FBK_EVENT_TOUCH: deliver_touch(event); break;
    case FBK_EVENT_QUIT: sdl.PushEvent(&(SDL_Event){ .type = SDL_QUIT }); break;
    default: break;
    }
}

static void deliver_all(void)
{
    for (fbk_event event; sdl.WasInit(SDL_INIT_EVENTS) && dequeue(&event);) deliver(&event);
    update_pads();
}

void adapted_PumpEvents(void)
{
    deliver_all();
    sdl.PumpEvents();
}

int adapted_PollEvent(SDL_Event *event)
{
    deliver_all();
    return sdl.PollEvent(event);
}

int adapted_WaitEventTimeout(SDL_Event *event, int timeout)
{
    for (const Uint32 start = sdl.GetTicks();;) {
        deliver_all();
        if (sdl.WaitEventTimeout(event, timeout != 0)) return 1;
        if (!sdl.WasInit(SDL_INIT_EVENTS) || (timeout >= 0 && sdl.GetTicks() - start >= (Uint32)timeout)) return 0;
    }
}

int adapted_WaitEvent(SDL_Event *event)
{
    return adapted_WaitEventTimeout(event, -1);
}

SDL_Window *adapted_GetKeyboardFocus(void)
{
    return shown_window();
}
