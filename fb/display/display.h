/*
 * The inside of a display. The game's thread keeps each frame, and paints it if a page is free. The flip thread shows
 * it, paints when no page was free, and finds the screen again when it has gone.
 */
#ifndef FB_DISPLAY_DISPLAY_H
#define FB_DISPLAY_DISPLAY_H

#include "core/console/console.h"
#include "core/error.h"
#include "fb/display/screens/screen.h"

#include <pthread.h>

enum { FBK_NO_PAGE = -1, FBK_NO_ROTATION_ASKED = -1 };

struct fbk_display_texts {
    char device[FBK_NAME_SIZE], driver[FBK_NAME_SIZE], note[FBK_NOTE_SIZE];
};

struct fbk_display {
    struct fbk_console_listener listener;
    char *name;
    int pages_asked, rotate_asked;
    fbk_scale scale;
    bool has_console, has_thread;
    pthread_t thread;

    pthread_mutex_t screen_lock; /* held through every call to the screen, and taken first */
    struct fbk_screen *screen;   /* NULL while it is missing */
    bool avoid_kms;
    int failure; /* why the screen could not be used, last time */
    char failure_text[FBK_ERROR_SIZE];

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t wake;
    struct fbk_kept_frame frame;
    struct fbk_painter *painter; /* NULL while there is nothing to paint on */
    struct fbk_pages pages;
    bool shown, closing, asleep, needs_check;
    bool line_colors;
    int on_screen, pending, ready; /* pages */
    bool unpainted;                /* the kept frame is on no page yet */
    uint64_t newest;               /* the number of the last frame that changed anything */
    fbk_display_info info;
    struct fbk_display_texts texts, queried_texts; /* a query's pointers must not see the other thread write */
    bool texts_changed;
};

/* open.c: fbk_display_open in two steps, so that input can fail before the console is touched. */
fbk_display *fbk_display_prepare(const fbk_display_options *options);
int fbk_display_start(fbk_display *display);

/* The first step, for a screen that the caller made and that needs no console. It takes the screen over. */
fbk_display *fbk_display_prepare_on(const fbk_display_options *options, struct fbk_screen *screen);

/* attach.c: all three need screen_lock. */

void fbk_display_describe(fbk_display *display);

/* Starts to paint on the screen. If there is none, or it has gone, looks for it. */
void fbk_display_attach(fbk_display *display);
void fbk_display_detach(fbk_display *display);

/* flip.c */

void fbk_display_set_shown(fbk_display *display, bool shown);
int fbk_display_start_thread(fbk_display *display);
void fbk_display_stop_thread(fbk_display *display);

/* Turns the screen off, where it can be, or on. */
void fbk_display_set_asleep(fbk_display *display, bool asleep);

/* Blends the frames that follow towards black, from 0 to 1. */
void fbk_display_set_darkness(fbk_display *display, float darkness);

/* Writes the last frame as a PNG, at the picture's size. */
int fbk_display_save(fbk_display *display, const char *path);

/* What was asked for, or else what the panel hints. */
static inline int fbk_display_rotation(const struct fbk_display *display)
{
    return display->rotate_asked == FBK_NO_ROTATION_ASKED ? display->screen->rotate_hint : display->rotate_asked;
}

#endif
