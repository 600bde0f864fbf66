/* SDL's input events, as the library's. */
#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/display/window/sdl/sdl_window.h"

#include <fbkit/keys.h>
#include <linux/input-event-codes.h>

static void send_event(const struct sdl_window *it, struct fbk_window_event event)
{
    it->shared->send(&event);
}

/* `x` and `y` are fractions of the window. */
static void send_at(const struct sdl_window *it, struct fbk_window_event event, float x, float y)
{
    event.x = (x - it->place.x) / it->place.w;
    event.y = (y - it->place.y) / it->place.h;
    send_event(it, event);
}

static void pass_locks(struct sdl_window *it, unsigned modifiers)
{
    const int locks = (modifiers & KMOD_CAPS ? FBK_MOD_CAPS_LOCK : 0) | (modifiers & KMOD_NUM ? FBK_MOD_NUM_LOCK : 0) |
                      (modifiers & KMOD_SCROLL ? FBK_MOD_SCROLL_LOCK : 0);
    if (locks != it->locks) send_event(it, (struct fbk_window_event){ .type = FBK_WINDOW_LOCKS, .value = locks });
    it->locks = locks;
}

static void pass_key(struct sdl_window *it, const SDL_KeyboardEvent *key)
{
    pass_locks(it, key->keysym.mod);
    send_event(it, (struct fbk_window_event){ .type = FBK_WINDOW_KEY,
                                              .code = (int)key->keysym.scancode,
                                              .value = key->repeat  ? FBK_AGAIN
                                                       : key->state ? FBK_DOWN
                                                                    : FBK_UP,
                                              .letter = (char)(key->keysym.sym < 0x80 ? key->keysym.sym : 0) });
}

static void pass_text(const struct sdl_window *it, const char *text)
{
    for (struct fbk_utf8_stream stream = { 0 }; *text; text++)
        if (fbk_utf8_feed(&stream, (uint8_t)*text))
            send_event(it, (struct fbk_window_event){ .type = FBK_WINDOW_TEXT, .value = (int)stream.character });
}

static void pass_pointer(const struct sdl_window *it, int x, int y)
{
    int width = 1, height = 1;
    SDL_GetWindowSize(it->window, &width, &height);
    send_at(it, (struct fbk_window_event){ .type = FBK_WINDOW_POINTER }, ((float)x + 0.5F) / (float)width,
            ((float)y + 0.5F) / (float)height);
}

static void pass_button(const struct sdl_window *it, const SDL_MouseButtonEvent *button)
{
    static const int codes[] = { 0, BTN_LEFT, BTN_MIDDLE, BTN_RIGHT, BTN_SIDE, BTN_EXTRA };
    if (!button->button || button->button >= FBK_COUNT(codes)) return;
    pass_pointer(it, button->x, button->y);
    send_event(it, (struct fbk_window_event){ FBK_WINDOW_BUTTON, codes[button->button],
                                              .value = button->state ? FBK_DOWN : FBK_UP });
}

/* A finger keeps the lowest number that was free when it landed. */
static void pass_touch(struct sdl_window *it, const SDL_TouchFingerEvent *touch)
{
    const int change = touch->type == SDL_FINGERDOWN ? FBK_DOWN : touch->type == SDL_FINGERUP ? FBK_UP : FBK_AGAIN;
    for (int number = 0; number < FBK_TOUCHES; number++) {
        struct finger *finger = &it->fingers[number];
        const bool is_it = finger->down && finger->device == touch->touchId && finger->id == touch->fingerId;
        if (change == FBK_DOWN ? finger->down : !is_it) continue;
        *finger = (struct finger){ change != FBK_UP, touch->touchId, touch->fingerId };
        send_at(it, (struct fbk_window_event){ FBK_WINDOW_TOUCH, number, .value = change }, touch->x, touch->y);
        return;
    }
}

void sdl_window_pass_input(struct sdl_window *it, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: pass_key(it, &event->key); break;
    case SDL_TEXTINPUT: pass_text(it, event->text.text); break;
    case SDL_MOUSEMOTION: pass_pointer(it, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: pass_button(it, &event->button); break;
    case SDL_MOUSEWHEEL:
        send_event(
            it, (struct fbk_window_event){ FBK_WINDOW_WHEEL, .x = (float)event->wheel.x, .y = (float)event->wheel.y });
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: pass_touch(it, &event->tfinger); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            send_event(it, (struct fbk_window_event){ .type = FBK_WINDOW_UNFOCUSED });
        break;
    default: break;
    }
}
