/*
 * What the library and the window module agree on. The module runs a window on a thread of the library's, and the
 * library sees it as a screen of a fixed size, which the module scales to the window.
 */
#ifndef FB_DISPLAY_WINDOW_MODULE_H
#define FB_DISPLAY_WINDOW_MODULE_H

#include "core/console/window.h"
#include "core/error.h"

#include <fbkit/display.h>
#include <semaphore.h>

/* The number changes whenever this file does, so that a module of another version is not loaded. */
#define FBK_WINDOW_MODULE fbk_window_module_2
#define FBK_WINDOW_MODULE_NAME "fbk_window_module_2"

struct fbk_window_page {
    uint8_t *pixels;
    int width, height, pitch;
    int bits;            /* 8, 15, 16, 24 or 32, in the memory display's formats */
    const uint32_t *rgb; /* the palette, for 8 bits */
    fbk_scale scale;
    int rotate; /* how the picture on it is rotated, which decides which way 4:3 lies */
};

struct fbk_window {
    /* The library sets these before `run`. */
    const char *title;
    bool full_screen;
    fbk_rect place; /* on the desktop; empty for the usual one. When it closes, the module puts the last one here */
    void (*send)(const struct fbk_window_event *event);

    /* The module posts `done` once it has connected, and again after each request. It sets the rest before that. */
    sem_t done;
    char failure[FBK_ERROR_SIZE]; /* empty if all went well */
    const char *driver;           /* "x11" or "wayland" */
    double refresh_hz;
};

struct fbk_window_module {
    /* Connects to the desktop, and serves it and the requests until told to close. It returns at once if it cannot. */
    void (*run)(struct fbk_window *window);
    /* From another thread: asks for a page to be shown, or with NULL for the window to close. False if it cannot ask.
     */
    bool (*request)(struct fbk_window_page *page);
};

#endif
