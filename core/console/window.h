/* The way from a desktop window to input. `fb` owns the window and `input` wants its events, but neither knows the
 * other. */
#ifndef CORE_CONSOLE_WINDOW_H
#define CORE_CONSOLE_WINDOW_H

#include <fbkit/input.h>

enum fbk_window_event_type {
    FBK_WINDOW_KEY,     /* code: a USB HID usage. value: fbk_change. letter */
    FBK_WINDOW_BUTTON,  /* code: BTN_. value: fbk_change */
    FBK_WINDOW_TEXT,    /* value: a Unicode character */
    FBK_WINDOW_LOCKS,   /* value: the FBK_MOD_ locks that are on */
    FBK_WINDOW_POINTER, /* x, y */
    FBK_WINDOW_WHEEL,   /* x, y: notches right and up */
    FBK_WINDOW_TOUCH,   /* code: the finger, from 0. value: fbk_change. x, y */
    FBK_WINDOW_UNFOCUSED,
    FBK_WINDOW_CLOSE
};

struct fbk_window_event {
    enum fbk_window_event_type type;
    int code, value;
    char letter; /* what the desktop's layout calls the key, if that is ASCII; else 0 */
    float x, y;  /* a place runs from 0 to 1 across the screen that the window shows */
};

struct fbk_window_listener {
    /* It runs on the window's thread. */
    void (*on_event)(struct fbk_window_listener *listener, const struct fbk_window_event *event);
};

/* There is one listener at a time: the last that was given. After fbk_window_unlisten returns, it is not called. */
void fbk_window_listen(struct fbk_window_listener *listener);
void fbk_window_unlisten(struct fbk_window_listener *listener);

/* If nothing listens, the close button sends SIGTERM, and other events are lost. */
void fbk_window_send(const struct fbk_window_event *event);

#endif
